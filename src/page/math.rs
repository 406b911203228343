//! A line without the marks of TeX and Markdown, so that each formula has one spelling.

use crate::text::pattern;

/// TeX's commands, and what each becomes. Any other becomes its name, as `\min` does.
const COMMANDS: [(&str, &str); 20] = [
    ("le leq leqq leqslant", "≤"),
    ("ge geq geqq geqslant", "≥"),
    ("ne neq", "≠"),
    ("lt", "<"),
    ("gt", ">"),
    ("times cdot ast", "×"),
    ("div", "/"),
    ("dots ldots cdots vdots dotsc dotsb ddots", "…"),
    ("lvert rvert vert mid", "|"),
    ("lbrace", "{"),
    ("rbrace", "}"),
    ("lfloor", "("),
    ("rfloor", ")"),
    ("in", "∈"),
    ("sum", "∑"),
    ("ell", "l"),
    ("sim", "~"),
    ("bmod", "%"),
    ("Rightarrow implies Longrightarrow", "implies"),
    ("left right displaystyle textstyle limits rm it bf tt quad qquad big bigl bigr noindent newline", " "),
];

/// Each pattern with what takes its place, in order. They apply before the commands do.
const BEFORE: [(&str, &str); 10] = [
    (r"(\d)(?:\\[,;! ] ?|\{,\}|~|[\u{2009}\u{202f}])(\d{3})\b", "$1$2"),
    (r"(\d)(?:\\[,;! ] ?|\{,\}|~|[\u{2009}\u{202f}])(\d{3})\b", "$1$2"),
    (r"\\not ?=", "≠"),
    (r"\\[hv]space\*?\{[^{}]*\}|\\[,;:!]|\\\\|\\ ", " "),
    (r"\\(?:text\w*|math\w+|operatorname|emph|mbox|underline|bm|boldsymbol) ?\{([^{}]*)\}", "$1"),
    (r"\{\\(?:rm|it|bf|tt) ([^{}]*)\}", "$1"),
    (r"(\\[dt]?frac ?\{(?:[^{}]|\{[^{}]*\})*\}) ?(\w)", "$1{$2}"),
    (r"\\[dt]?frac ?\{((?:[^{}]|\{[^{}]*\})*)\} ?\{([^{}]*)\}", "(($1) / ($2))"),
    (r"\\[()\[\]]", ""),
    (r"\\([{}%#&_*<>.-])", "$1"),
];
const AFTER: [(&str, &str); 16] = [
    (
        r"(?i) ?\([^()]*\b(added|fixed|updated|corrected)\b[^()]*\d:\d\d[^()]*\)| ?\(\d\d:\d\d[^()]*\b(added|fixed)\)",
        "",
    ),
    (r"\b(min|max) ?\{([^{}]*)\}", "$1($2)"),
    (r"\|(\w)_1\| ?\+[^≤≦<]*…[^≤≦<]*\|\w_\{?\w\}?\|", "the sum of |${1}_i|"),
    (r"∑ ?(?:_(?:\{[^{}]*\}|\w))? ?(?:\^(?:\{[^{}]*\}|\w))?", "the sum of "),
    (r"(the sum of) +\{([^{}]*)\}", "$1 $2"),
    (r" ?([_^]) ?\{ ?(\w+) ?\}", "$1$2"),
    (r" ?_ ?\{ ?", "_{"),
    (r"(\w) ([_^]) (\w)", "$1$2$3"),
    (r"\*\*([^*\d][^*]*)\*\*", "$1"),
    (r"^#+ ", ""),
    (r"\[([^\[\]]+)\]\(http[^()]*\)", "$1"),
    (r"< =", "<="),
    (r"([≤<] ?\d{1,3}),? (\d{3})(?: (\d{3}))?( ?\))", "$1$2$3$4"),
    (r"(\d) (000)\b(?: (000)\b)?(?: (000)\b)?(?: (000)\b)?(?: (000)\b)?", "$1$2$3$4$5$6"),
    (r"(^|[^.])\.\.([^.]|$)|···", "$1…$2"),
    (r" --+ | – ", " — "),
];

/// Puts quotes around what is set as code, where that marks the characters of an input.
pub fn with_code_quoted(line: &str) -> String {
    let line = pattern(r"\\(?:texttt|mathtt) ?\{([^{}]*)\}").replace_all(line, "`$1`");
    pattern(r#"["'“‘«]?`+([^` ]{1,20}| )`+["'”’»]?"#).replace_all(&line, "“$1”").into_owned()
}

pub fn plain(line: &str) -> String {
    let replaced = |text: String, (old, new): &(&str, &str)| pattern(old).replace_all(&text, *new).into_owned();
    let mut text = line.replace('\u{200b}', "").replace("``", "\"").replace("''", "\"").replace("'\"", "'''");
    if text.contains(['\\', '{', '~', '\u{2009}', '\u{202f}']) {
        text = BEFORE.iter().fold(text, replaced);
        text = pattern(r"\\([a-zA-Z]+)").replace_all(&text, command).into_owned();
    }
    // A lone dollar, or one in quotes, is a character, and not the start of a formula.
    let marks = if text.matches('$').count() == 1 { "()`" } else { r#"(['"]\$['"])|[$`]"# };
    text = pattern(marks).replace_all(&text, "$1").into_owned();
    text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    AFTER.iter().fold(text, replaced)
}

fn command(found: &regex_lite::Captures) -> String {
    let known = COMMANDS.iter().find(|(names, _)| names.split(' ').any(|name| name == &found[1]));
    known.map_or(format!(" {}", &found[1]), |(_, sign)| format!(" {sign} "))
}

//! The constraint section of a README, as plain lines.

use html5gum::{Token, Tokenizer};

pub struct Item {
    pub text: String,
    /// How many lists enclose it.
    pub level: usize,
}

impl Item {
    /// Outside HTML's lists, a line may be an item of one of Markdown's.
    fn at(level: usize, line: &str) -> Item {
        if level == 0 && ["- ", "* "].iter().any(|bullet| line.trim_start().starts_with(bullet)) {
            let Item { text, level } = Item::pasted(&line.replace('`', ""));
            return Item { text, level: level + 1 };
        }
        Item { text: plain(line), level }
    }

    pub fn pasted(line: &str) -> Item {
        let text = line.trim_start();
        let bare = ["- ", "* ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet));
        Item { text: plain(bare.unwrap_or(text)), level: line.len() - text.len() }
    }
}

fn starts_with_tag(text: &str) -> bool {
    pattern!(
        r"^</?(?:(?:[abiup]|h\d|[bh]r|[uo]l|li|t[dhr]|t(?:able|head|body)|em|su[bp]|code|pre|div|span|strong|font|img|var",
        r"|meta|blockquote|small|big|del|tt|center)(?:/?>|\s+/>|\s+[\w-]+=)|mjx-|math|m[a-z]{1,9}(?:>|\s+[\w-]+=))"
    ).is_match(text)
}

fn opens_constraints(text: &str) -> bool {
    pattern!(
        r"(?i)^[#\[ ]*(?:(?:입력 ?)?제한 ?(?:사항|조건)?|제약 ?(?:사항|조건)|입력(?: ?형식)?|매개변수 설명|constraints|input|효율성.{0,16} 제한 ?사항)[\]: ]*$").is_match(text)
}

fn closes_constraints(text: &str) -> bool {
    pattern!(
        r"(?i)^(?:#|[\[ ]*(?:입출력|예제|출력 ?형식|제한 ?시간 안내|테스트 ?케이스 구성|follow.?up|example|> ?출처))"
    )
    .is_match(text)
}

const INLINE: [&str; 11] = ["code", "strong", "b", "em", "i", "span", "a", "u", "font", "var", "tt"];

/// The description, and the lines that constrain the input.
pub fn split(html: &str) -> (Vec<Item>, Vec<Item>) {
    let (mut description, mut constraints) = (Vec::new(), Vec::new());
    let mut inside = false;
    for item in items(html) {
        let short = item.text.len() < 100;
        if short && item.level == 0 && opens_constraints(&item.text) {
            inside = true;
        } else if item.level == 0 && closes_constraints(&item.text) {
            inside = false;
        } else if inside && item.text.chars().any(|c| !"- ".contains(c)) {
            constraints.push(item);
        } else if constraints.is_empty() {
            description.push(item);
        }
    }
    (description, constraints)
}

/// Baekjoon leaves `<` unescaped, and `1<N` must not open a tag.
fn escape(html: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in html.char_indices() {
        if c == '<' && !starts_with_tag(&html[at..html.floor_char_boundary(at + 60)]) {
            escaped += "&lt;";
        } else {
            escaped.push(c);
        }
    }
    escaped
}

pub fn items(html: &str) -> Vec<Item> {
    let (mut items, mut text) = (Vec::new(), String::new());
    let (mut level, mut hidden) = (0usize, false);
    let mut flush = |text: &mut String, level| {
        items.extend(text.lines().map(|line| Item::at(level, line)).filter(|item| !item.text.is_empty()));
        text.clear();
    };
    let mut in_row = false;
    for token in Tokenizer::new(&escape(html)).flatten() {
        let (name, opens) = match token {
            Token::String(piece) if !hidden => {
                text += &String::from_utf8_lossy(&piece).replace('\n', if in_row { " " } else { "\n" });
                continue;
            }
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            _ => continue,
        };
        match &*String::from_utf8_lossy(&name) {
            // MathJax writes each formula again, as TeX.
            "mjx-math" | "mjx-assistive-mml" => hidden = opens,
            "sup" => text += if opens { "^{" } else { "}" },
            "sub" => text += if opens { "_{" } else { "}" },
            "td" | "th" => text += if opens { "" } else { " ; " },
            name if hidden || name.starts_with("mjx-") || INLINE.contains(&name) => {}
            name => {
                flush(&mut text, level);
                in_row = name == "tr" && opens;
                match name {
                    "ul" | "ol" => level = if opens { level + 1 } else { level.saturating_sub(1) },
                    "h1" | "h2" | "h3" | "h4" | "h5" | "h6" if opens => text += "# ",
                    _ => {}
                }
            }
        }
    }
    flush(&mut text, level);
    items
}

const TEX: [(&str, &str); 17] = [
    ("\\left", ""),
    ("\\right", ""),
    ("\\leq", "≤"),
    ("\\le", "≤"),
    ("\\geq", "≥"),
    ("\\ge", "≥"),
    ("\\neq", "≠"),
    ("\\ne", "≠"),
    ("\\lt", "<"),
    ("\\gt", ">"),
    ("\\times", "×"),
    ("\\cdots", "…"),
    ("\\ldots", "…"),
    ("\\dots", "…"),
    ("\\cdot", "×"),
    ("\\m", "m"),
    ("\\ ", " "),
];

fn plain(line: &str) -> String {
    let thin = || pattern!(r"\\[,;!] ?|\{,\}");
    let script = || pattern!(r"([_^])\{(\w+)(?:, ?(\w+))? ?\}");
    let power = || pattern!(r"\^\{([^{}]{1,20})\}");
    let math = || pattern!(r#"\$([^$"']{1,200})\$"#);
    let mut text = line.replace('\u{200b}', "");
    if text.contains(['\\', '$', '{']) {
        text = TEX.iter().fold(text, |text, (tex, sign)| text.replace(tex, sign));
        for (pattern, to) in [(thin(), ""), (script(), "$1$2$3"), (power(), "^($1)"), (math(), "$1")] {
            text = pattern.replace_all(&text, to).into_owned();
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let (mut before, mut open) = ([' '; 2], 0usize);
    // Bounds in brackets after a full stop are a sentence of their own.
    let (mut fresh, mut aside) = (true, false);
    let ends = move |c: char| {
        let stop = before[1] == '.' && (before[0].is_alphanumeric() || before[0] == ')');
        let ends = c == ' ' && open == 0 && (stop || (aside && before[1] == ')'));
        aside = if fresh { c == '(' } else { aside && (open > 0) };
        fresh = ends;
        open = (open + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        before = [before[1], c];
        ends
    };
    text.split(ends)
}

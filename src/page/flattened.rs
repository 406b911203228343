//! Giving copied formulas their exponents and subscripts back: `1≤ai≤2⋅105` is `1≤a_i≤2⋅10^5`.

use regex_lite::Captures;
use unicode_normalization::UnicodeNormalization;

use crate::text::pattern;

/// `105` may be meant as it stands, so it is a power only in a text with one of these or a `FLAT_SUBSCRIPT`.
const SIGNS: &str = r"[⋅×·] ?10\d\b|[𝐴-𝑧]|\n\u{200b}\n|10 \n\d+\n|time limit per test|[≤≦] ?10(9|18)\b";
const FLAT_SUBSCRIPT: &str = r"[a-zA-Z]1, ?[a-zA-Z]2,|[≤≦] ?[a-zA-Z][ij] ?[≤≦]";

/// Each pattern with what takes its place, in order.
const BROKEN_LINES: [(&str, &str); 4] = [
    // KaTeX puts each script on a line of its own, and an invisible mark after a subscript.
    (r"(\w) ?\n(\S[^\n]*)\n\u{200b}\n ?", "${1}_{$2}"),
    (r"(\w) \n([\w+−-]{1,6})\n(?: |$)", "$1^{$2}"),
    // MathJax ends a line after each formula.
    (r"\n([ ),.;-][^\n]*[^\s\d]|[),.]+)", "$1"),
    (r"([,(a-z]) \n", "$1 "),
];
const POWERS: [(&str, &str); 4] = [
    (r"(^|[^\w.,^])10([2-9]|1[0-8])\b([^,.]|[,.]\D|[,.]?$)", "${1}10^$2$3"),
    (r"([≤≦,] ?)10([2-9]|1[0-8])\b([^,.]|[,.]\D|[,.]?$)", "${1}10^$2$3"),
    (r"10[−-](\d{1,2})\b", "10^{-$1}"),
    (r"< ?2([1-6]\d)\b", "<2^$1"),
];
const SUBSCRIPTS: [(&str, &str); 2] =
    [(r"\b([a-zA-Z])([ij1-9])\b", "${1}_$2"), (r"(…|\.\.\.)(,? ?[a-zA-Z])([a-zA-Z])\b", "$1${2}_$3")];

/// What a text lost on the way.
#[derive(Clone, Copy)]
pub enum Loss {
    Nothing,
    /// Whoever types `10^9` often leaves `a1, a2` as it is.
    Subscripts,
    Everything,
}

pub fn loss(text: &str) -> Loss {
    let has = |sign| pattern(sign).is_match(text);
    match (text.contains("\\le"), text.contains("10^")) {
        (false, false) if has(SIGNS) || has(FLAT_SUBSCRIPT) => Loss::Everything,
        (false, true) if has(FLAT_SUBSCRIPT) => Loss::Subscripts,
        _ => Loss::Nothing,
    }
}

pub fn restored(text: String, loss: Loss) -> String {
    match loss {
        Loss::Nothing => text,
        Loss::Subscripts => replaced(text, &SUBSCRIPTS),
        Loss::Everything => replaced(replaced(rejoined(&text), &POWERS), &SUBSCRIPTS),
    }
}

fn replaced(mut text: String, table: &[(&'static str, &str)]) -> String {
    for (old, new) in table {
        text = pattern(old).replace_all(&text, *new).into_owned();
    }
    text
}

/// Each formula in plain letters, on its line, and only once.
fn rejoined(text: &str) -> String {
    let is_italic = |letter: char| ('𝐀'..='𝟿').contains(&letter) || letter == 'ℎ';
    let upright = |letter: char| if is_italic(letter) { letter.nfkc().next().unwrap_or(letter) } else { letter };
    let mut text: String = text.chars().map(upright).collect();
    text = replaced(text, &BROKEN_LINES);
    if text.split_whitespace().any(|word| word.contains(['≤', '≥']) && single(word).is_some()) {
        let once = |word: &Captures| single(&word[0]).unwrap_or_else(|| word[0].to_owned());
        text = pattern(r"\S+").replace_all(&text, once).into_owned();
    }
    text
}

/// A formula that is there twice, as in `(1≤n≤91≤n≤9).`, written once.
fn single(word: &str) -> Option<String> {
    let inner = word.trim_start_matches('(');
    let start = word.len() - inner.len();
    let shortest = inner.trim_end_matches("-th").trim_end_matches([')', ',', '.', ';', ':']).len();
    // Its own brackets may be doubled with it.
    for start in [start, 0] {
        for end in (word.len() - inner.len() + shortest..=word.len()).take(4) {
            let (first, second) = word.get(start..end)?.split_at_checked((end - start) / 2).unwrap_or(("", "x"));
            if first == second && !first.is_empty() {
                return Some(format!("{}{first}{}", &word[..start], &word[end..]));
            }
        }
    }
    None
}

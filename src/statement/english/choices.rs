//! Lists of what a value may be, or what a string is made of.

use super::reader::Reader;
use crate::text::quoted;

#[derive(PartialEq)]
enum Piece {
    Literal(String),
    /// Characters and ranges of them.
    Class(&'static [&'static str]),
    Range(String),
    /// A noun that the characters in quotes beside it spell out, such as "operators".
    Label,
    To,
    Separator,
}

const LETTERS: &[&str] = &["a-z", "A-Z"];
const DIGITS: &[&str] = &["0-9"];
const SYMBOLS: &[&str] = &["!-/", ":-@", "[-`", "{-~"];

fn pieces(text: &str) -> Option<Vec<Piece>> {
    let token = pattern!(
        r#"(?i)^(?:'(.|[^']*)'(?:s\b)?|"([^"]*)"|(-?\d+)(?:'?s\b)?|(?:lower|upper|small|capital)(?:[- ]?case)?|and/or"#,
        r"|(?:round|square|curly) brackets|[a-z]+|[-,:()\[\]{} ])"
    );
    let (mut rest, mut all) = (text, Vec::new());
    while !rest.is_empty() {
        let found = token.captures(rest)?;
        rest = &rest[found[0].len()..];
        let word = found[0].to_lowercase();
        let literal = found.iter().skip(1).flatten().next().map(|literal| literal.as_str());
        let piece = match (literal, word.trim_end_matches('s')) {
            // The dash of `0-9` is no sign.
            (Some(end), _)
                if word.starts_with('-')
                    && text[..text.len() - rest.len() - word.len()].ends_with(char::is_numeric) =>
            {
                all.push(Piece::To);
                Piece::Literal(end[1..].into())
            }
            (Some(literal), _) => Piece::Literal(literal.into()),
            _ if word.starts_with("lower") || word.starts_with("small") => Piece::Class(&["a-z"]),
            _ if word.starts_with("upper") || word.starts_with("capital") => Piece::Class(&["A-Z"]),
            (_, "letter" | "alphabet") => Piece::Class(LETTERS),
            (_, "digit") => Piece::Class(DIGITS),
            (_, "space") => Piece::Class(&[" "]),
            (_, "comma") => Piece::Class(&[","]),
            (_, "dot" | "period") => Piece::Class(&["."]),
            (_, "parenthese" | "round bracket") => Piece::Class(&["(", ")"]),
            (_, "square bracket") => Piece::Class(&["[", "]"]),
            (_, "curly bracket") => Piece::Class(&["{", "}"]),
            (_, "symbol") => Piece::Class(SYMBOLS),
            (_, "ascii") => Piece::Class(&[" -~"]),
            (
                _,
                "operator" | "sign" | "slash" | "plu" | "minu" | "special" | "bar" | "asterisk" | "dashe" | "dash"
                | "hyphen",
            ) => Piece::Label,
            (_, "underscore" | "bracket" | "star" | "mark" | "vowel" | "integer" | "number") => Piece::Label,
            (_, "to" | "through" | "-") => Piece::To,
            (_, "," | "and" | "or" | "and/or") => Piece::Separator,
            (
                _,
                "english" | "character" | "the" | "a" | "an" | "of" | "either" | "one" | "from" | "in" | "value"
                | "following",
            ) => continue,
            (
                _,
                "printable" | "any" | "valid" | "vertical" | "negative" | "question" | "inclusive" | "both" | "string",
            ) => continue,
            (_, " " | ":" | "(" | ")" | "[" | "]" | "{" | "}") => continue,
            _ => return None,
        };
        all.push(piece);
        if let [.., Piece::Literal(first), Piece::To, Piece::Literal(last)] = &all[..] {
            (first.len() == 1 && last.len() == 1).then_some(())?;
            let range = Piece::Range(format!("{first}-{last}"));
            all.truncate(all.len() - 3);
            all.push(range);
        }
    }
    Some(all)
}

fn covers(range: &str, letter: char) -> bool {
    range.chars().next().zip(range.chars().last()).is_some_and(|(first, last)| (first..=last).contains(&letter))
}

/// The literals, and the classes of characters.
fn options(text: &str) -> Option<(Vec<String>, Vec<String>)> {
    let text = pattern!(r"in the range \[('.'), ?('.')\]").replace(text, "$1 to $2");
    let mut all = pieces(&text)?;
    if all.iter().any(|piece| matches!(piece, Piece::Class(["a-z" | "A-Z"]))) {
        all.retain(|piece| *piece != Piece::Class(LETTERS));
    }
    let (mut literals, mut classes) = (Vec::new(), Vec::new());
    for item in all.split(|piece| *piece == Piece::Separator) {
        let first = item.iter().find_map(|piece| match piece {
            Piece::Literal(text) | Piece::Range(text) => text.chars().next(),
            _ => None,
        });
        for piece in item {
            match piece {
                Piece::Literal(text) => literals.push(text.clone()),
                Piece::Range(range) => classes.push(range.clone()),
                // In "digits '1' to '8'" the class only introduces those that are meant.
                Piece::Class(class)
                    if first.is_some_and(|first| {
                        *class == LETTERS
                            || class.len() > 2
                            || class.iter().any(|range| range.len() > 1 && covers(range, first))
                    }) => {}
                Piece::Class(class) => classes.extend(class.iter().map(|range| range.to_string())),
                Piece::Label if first.is_some() => {}
                _ => return None,
            }
        }
    }
    (!literals.is_empty() || !classes.is_empty()).then_some((literals, classes))
}

/// Limits a path to the options in `text`, which it either `is_one` of or is made of.
pub fn state(reader: &mut Reader, path: &str, text: &str, is_one: bool) -> Option<()> {
    let ((literals, mut classes), leaf, depth) = (options(text)?, reader.leaf(path), reader.depth(path));
    if !reader.is_text(path) {
        let are_numbers = classes.is_empty() && literals.iter().all(|literal| literal.parse::<i64>().is_ok());
        // A number that is made of 6 and 9 has those digits.
        (are_numbers && (is_one || depth > 0)).then_some(())?;
        return reader.state(&match &literals[..] {
            [only] => format!("{leaf} == {only}"),
            _ => format!("{leaf} in {{{}}}", literals.join(", ")),
        });
    }
    let set =
        format!("{leaf} in {{{}}}", literals.iter().map(|literal| quoted(literal)).collect::<Vec<_>>().join(", "));
    if classes.is_empty() && (depth > 0 || (depth == 0 && is_one)) && reader.state(&set).is_some() {
        return Some(());
    }
    // Several symbols in one pair of quotes are each a choice, but a word is not its letters.
    literals
        .iter()
        .all(|literal| literal.chars().count() == 1 || !literal.contains(char::is_alphanumeric))
        .then_some(())?;
    classes.extend(literals.iter().flat_map(|literal| literal.chars()).map(String::from));
    classes.sort_by_key(|class| class == "-");
    let mut alphabet = Vec::new();
    classes.into_iter().for_each(|class| alphabet.extend((!alphabet.contains(&class)).then_some(class)));
    reader.state(&format!("chars({leaf}, {})", quoted(&alphabet.concat())))?;
    if is_one && depth == 0 {
        // "Is lowercase letters" and "is 'a' or 'b'" are also said of whole words.
        let is_single = reader.state(&format!("len({leaf}) == 1")).is_some();
        (is_single || !literals.is_empty() || pattern!(r"(letter|digit|character)s\b").is_match(text)).then_some(())?;
    }
    reader.known.alphabets.push((leaf, alphabet));
    Some(())
}

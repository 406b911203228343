//! The form of a string: no leading zeros, words between single spaces, a time or a date.

use super::reader::Reader;
use crate::text::quoted;

/// What the string is made of, without one character, as a class of a pattern.
fn class_without(reader: &Reader, leaf: &str, left_out: &str) -> Option<String> {
    let (_, alphabet) = reader.known.alphabets.iter().find(|(own, _)| own == leaf)?;
    let part = |part: &String| match (part.split_at_checked(1)?, left_out) {
        _ if part == left_out => None,
        (("0", end), "0") => Some(format!("1{end}")),
        ((" ", end), " ") => Some(format!("!{end}")),
        ((first @ ("\\" | "[" | "]" | "^" | "-" | "&" | "~"), end), _) => Some(format!("\\{first}{end}")),
        _ => Some(part.clone()),
    };
    Some(format!("[{}]", alphabet.iter().filter_map(part).collect::<String>()))
}

pub fn read(reader: &mut Reader, path: &str, predicate: &str) -> Option<()> {
    let leaf = Some(reader.leaf(path)).filter(|_| reader.is_text(path))?;
    let zeros =
        whole!(r"has no leading zero(?:e?s)?(,? except (?:for )?(?:the )?(?:number )?(?:zero|0|.0.)(?: itself)?)?");
    let spaces = whole!(
        r"has no (leading|trailing)( (or|and) (leading|trailing))? (white)?spaces?",
        r"|(is|has words( that is)?) separated by (a single|exactly one|single|one) spaces?",
        r"( (without any|with no) leading (or|and) trailing spaces)?"
    );
    let patterns = if let Some(found) = zeros.captures(predicate) {
        let (first, later) = class_without(reader, &leaf, "0")
            .zip(class_without(reader, &leaf, ""))
            .unwrap_or(("[1-9]".into(), "[0-9]".into()));
        let forms = [format!("{first}{later}*"), format!("0|{first}{later}*")];
        forms[usize::from(found.get(1).is_some())..].to_vec()
    } else if spaces.is_match(predicate) {
        // Both promises get the one pattern that keeps them both, since a string is drawn from only one.
        match class_without(reader, &leaf, " ") {
            Some(letter) => vec![format!("{letter}+( {letter}+)*"), format!("{letter}({letter}| )*{letter}")]
                [..if predicate.contains("separated") { 1 } else { 2 }]
                .to_vec(),
            None => return None,
        }
    } else {
        let found = whole!(r#"(?:is|follows|has) (?:a valid (?:24-hour )?(?:time|date) )?(?:in |of )?(?:the )?(?:format |form )?"?(hh:mm|hh:mm:ss)"?(?: format)?"#).captures(predicate)?;
        vec![format!("([01][0-9]|2[0-3]){}", ":[0-5][0-9]".repeat(found[1].matches(':').count()))]
    };
    reader.state_first(patterns.iter().map(|pattern| format!("matches({leaf}, {})", quoted(pattern))))
}

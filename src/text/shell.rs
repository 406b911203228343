//! Commands that are shown for the user to run. rj itself never gives one to a shell.

use super::display::{escape_line, list};

/// A flag with its value, which must not be taken for another flag.
pub fn flag(name: &str, value: &str) -> Vec<String> {
    if value.starts_with('-') { vec![format!("{name}={value}")] } else { vec![name.into(), value.into()] }
}

/// A command as a POSIX shell must be given it, on one line and in visible characters.
pub fn command_line(words: &[String]) -> String {
    list(words.iter().map(|word| quoted(word)), " ")
}

fn quoted(word: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || "-_./=+,:@%".contains(c);
    if !word.is_empty() && word.chars().all(is_bare) {
        return word.to_owned();
    }
    // Reports would rewrite a control code, and the `##[` that GitHub's runner obeys.
    if escape_line(word) == word && !word.contains("##[") {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    let spelt = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"./_".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("\\{byte:03o}")
        }
    };
    // `$(…)` drops the newlines at its end. Not every shell has `$'…'`, so only those use it.
    let body = word.trim_end_matches('\n');
    format!(
        "\"$(printf '{}')\"{}",
        body.bytes().map(spelt).collect::<String>(),
        r"$'\n'".repeat(word.len() - body.len())
    )
}

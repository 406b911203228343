//! `--solver` and `--case`: an exact name or group first, and otherwise a glob.

use crate::error::{Error, Result, suggestion};
use crate::text;

/// Which of `names` the pattern picks.
pub fn matches(pattern: &str, names: &[&str]) -> Vec<bool> {
    let pattern = text::nfc(pattern);
    let group = pattern.trim_end_matches('/');
    let exact = |name: &&str| name.strip_prefix(group).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    if names.iter().any(exact) {
        return names.iter().map(exact).collect();
    }
    if fast_glob::validate(&pattern).is_err() {
        return vec![false; names.len()];
    }
    // The matcher would take a leading `!` for "not".
    let pattern = if pattern.starts_with('!') { format!("\\{pattern}") } else { pattern };
    let wide: Vec<char> = pattern.chars().filter(|c| !c.is_ascii()).take(MOST_WIDE).collect();
    // With the slashes hidden a `*` crosses them; with them left in, `**/` can match no folder at all.
    let forms = [HIDDEN_SLASH, b'/'].map(|slash| (as_bytes(&pattern, &wide, slash), slash));
    let is_match =
        |name: &&str| forms.iter().any(|(glob, slash)| fast_glob::glob_match(glob, as_bytes(name, &wide, *slash)));
    names.iter().map(is_match).collect()
}

/// No name holds this byte.
const HIDDEN_SLASH: u8 = 0;
/// There are 128 bytes above ASCII, and the last stands for every character that the pattern lacks.
const MOST_WIDE: usize = 127;

/// The matcher works on bytes, so each of the pattern's `wide` characters is given one byte above ASCII.
fn as_bytes(text: &str, wide: &[char], slash: u8) -> Vec<u8> {
    let byte = |c: char| match c {
        '/' => slash,
        _ if c.is_ascii() => c as u8,
        _ => 128 + wide.iter().position(|&known| known == c).unwrap_or(MOST_WIDE) as u8,
    };
    text.chars().map(byte).collect()
}

/// Patterns that may be applied to many problems, and must each match in some.
pub struct Filter {
    noun: &'static str,
    patterns: Vec<(String, bool)>,
    examples: Vec<String>,
}

impl Filter {
    pub fn new(noun: &'static str, patterns: &[String]) -> Self {
        Self { noun, patterns: patterns.iter().map(|pattern| (pattern.clone(), false)).collect(), examples: Vec::new() }
    }

    pub fn is_active(&self) -> bool {
        !self.patterns.is_empty()
    }

    pub fn pick(&mut self, names: &[&str]) -> Vec<bool> {
        let mut picked = vec![!self.is_active(); names.len()];
        for (pattern, used) in &mut self.patterns {
            for (picked, matched) in picked.iter_mut().zip(matches(pattern, names)) {
                *picked |= matched;
                *used |= matched;
            }
        }
        if self.is_active() && self.examples.is_empty() {
            self.examples = names.iter().take(1000).map(|&name| name.to_owned()).collect();
        }
        picked
    }

    pub fn check_used(&self, looked_in: &str) -> Result<()> {
        let Some((pattern, _)) = self.patterns.iter().find(|(_, used)| !used) else { return Ok(()) };
        let mut hint = suggestion(pattern, self.examples.iter().map(String::as_str));
        if hint.is_empty() && !self.examples.is_empty() {
            hint = format!("; the names look like {}", text::list(self.examples.iter().take(5), ", "));
        }
        Err(Error::new(format!("no {} in {looked_in} matches `{pattern}`{hint}", self.noun)))
    }
}

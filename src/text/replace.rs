//! Replacing fixed pieces of a text.

/// Each piece with what stands in for it, applied in order.
#[derive(Clone, Debug, Default)]
pub struct Replacements(pub Vec<(String, String)>);

impl Replacements {
    pub fn apply(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (old, new)| if text.contains(old) { text.replace(old, new) } else { text })
    }
}

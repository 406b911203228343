//! The names in a piece of code.

pub fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !in_name(c)).filter(|word| !word.is_empty())
}

pub fn mentions(code: &str, name: &str) -> bool {
    code.contains(name) && words(code).any(|word| word == name)
}

//! Guesses the layout of a problem's input from its examples alone.

mod cost;
mod moves;
mod read;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod text;
mod write;

use text::Example;

/// The layout that fits all the examples best, as text, or None.
pub fn guess(examples: &[&str]) -> Option<String> {
    // A blank example says nothing, and a repeated one would count twice as evidence.
    let mut texts: Vec<&str> = examples.iter().map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
    texts.sort_unstable();
    texts.dedup();
    let mut examples: Vec<Example> = texts.into_iter().map(Example::new).collect();
    examples.sort_by_key(Example::height);
    let marker = examples.first()?.last_line();
    let (items, seen) = search::search(&examples)?;
    Some(write::write(&items, &seen, marker))
}

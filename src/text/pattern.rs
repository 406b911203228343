//! Regular expressions that are fixed in the source.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex_lite::Regex;

/// A tree of problems asks for the same few patterns thousands of times.
pub fn pattern(text: &str) -> Rc<Regex> {
    thread_local!(static KNOWN: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default());
    let compile = || Rc::new(Regex::new(text).expect("a fixed pattern"));
    KNOWN.with_borrow_mut(|known| known.entry(text.into()).or_insert_with(compile).clone())
}

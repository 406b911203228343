//! Which parameters of a C function take an argument, and which only a length.

use crate::language::names::words;
use crate::language::signature::{Parameter, Signature};

/// A value's parameter, with those after it that take its lengths.
pub struct Value<'a> {
    pub param: &'a Parameter,
    /// How many of `rows` and `columns` follow, which is its levels of array.
    pub depth: usize,
    /// Whether `columns` is an array with each row's length, and not one number.
    pub is_ragged: bool,
}

pub fn pointers(written: &str) -> usize {
    written.matches(['*', '[']).count()
}

/// The pointers that belong to one element: a string's or a node's.
fn own_pointers(written: &str) -> usize {
    usize::from(words(written).any(|word| word == "char" || word.ends_with("Node")))
}

pub fn is_for_result(param: &Parameter) -> bool {
    let name = param.name.to_lowercase();
    pointers(&param.declared) > 0 && name.starts_with("ret") && name.contains("size")
}

pub fn read(params: &[Parameter]) -> Vec<Value<'_>> {
    let mut values = Vec::new();
    let mut rest = params;
    while let Some((param, after)) = rest.split_first().filter(|(param, _)| !is_for_result(param)) {
        let levels = pointers(&param.declared).saturating_sub(own_pointers(&param.declared));
        let is_length = |(at, next): &(usize, &Parameter)| {
            let is_named =
                ["size", "sizes", "_len", "_rows", "_cols"].iter().any(|end| next.name.to_lowercase().ends_with(end));
            let is_own = *at < levels || (is_named && next.name.starts_with(&param.name));
            let is_number = words(&next.declared).any(|word| ["int", "size_t", "long"].contains(&word));
            is_own
                && is_number
                && pointers(&next.declared) <= *at
                && *at < pointers(&param.declared).min(2)
                && !is_for_result(next)
        };
        let depth = after.iter().enumerate().take_while(is_length).count();
        values.push(Value { param, depth, is_ragged: depth == 2 && pointers(&after[1].declared) > 0 });
        rest = &after[depth..];
    }
    values
}

/// The parameters that take an argument, and not a length.
pub fn values(params: &[Parameter]) -> Vec<Parameter> {
    read(params).into_iter().map(|value| value.param.clone()).collect()
}

/// The levels of array in a result whose length the function has no way to tell.
pub fn unmeasured_levels(signature: &Signature) -> usize {
    let levels = pointers(&signature.returns).saturating_sub(own_pointers(&signature.returns));
    if signature.params().iter().any(is_for_result) { 0 } else { levels }
}

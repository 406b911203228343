//! A function as its source declares it.
//!
//! Fitting values to types is left to the language: templates, traits and reflection do it. Only what
//! must be known before a build is read, and whatever is in doubt is left unknown.

use super::names::words;
use crate::interface::Type;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    pub name: String,
    /// The class whose method it is.
    pub owner: Option<String>,
    /// None if they cannot be listed, as with `*args`.
    pub params: Option<Vec<Parameter>>,
    /// The type of its result as written, which is `void` if it has none and empty if nothing says.
    pub returns: String,
    pub is_private: bool,
    /// Its code, without comments and literals.
    pub body: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// Its type as written, or nothing.
    pub declared: String,
    pub has_default: bool,
}

impl Signature {
    pub fn params(&self) -> &[Parameter] {
        self.params.as_deref().unwrap_or_default()
    }

    pub fn required(&self) -> usize {
        self.params().iter().filter(|param| !param.has_default).count()
    }

    pub fn takes(&self, count: usize) -> bool {
        self.params.as_ref().is_none_or(|params| (self.required()..=params.len()).contains(&count))
    }

    pub fn is_void(&self) -> bool {
        ["void", "None", "Unit", "()"].contains(&&*self.returns)
    }

    /// Its parameters' types and its result's, as written.
    pub fn types(&self) -> impl Iterator<Item = &str> {
        self.params().iter().map(|param| &*param.declared).chain([&*self.returns])
    }
}

/// What a type of any language comes to, roughly: all numbers are `Int`.
pub fn meaning(written: &str) -> Option<Type> {
    let mut depth = written.matches("[]").count() + 2 * written.matches("[,]").count();
    let mut leaf = None;
    for word in words(written) {
        let stem = word.strip_suffix("Array").unwrap_or(word);
        depth += usize::from(stem != word);
        leaf = match stem.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit()) {
            "vector" | "vec" | "list" | "arraylist" | "mutablelist" | "ilist" | "ienumerable" => {
                depth += 1;
                continue;
            }
            "" | "const" | "final" | "mut" | "std" | "struct" | "option" | "optional" | "box" | "rc" | "refcell"
            | "null" | "none" | "undefined" | "a" => continue,
            "int" | "integer" | "long" | "short" | "unsigned" | "uint" | "i" | "u" | "usize" | "size_t" | "float"
            | "double" | "f" | "number" | "int32_t" | "int64_t" | "uint32_t" | "ll" => Some(Type::Int),
            "bool" | "boolean" => Some(Type::Bool),
            "str" | "string" | "char" | "character" | "byte" | "rune" => Some(Type::String),
            "listnode" => Some(Type::ListNode),
            "treenode" => Some(Type::TreeNode),
            _ => return None,
        };
    }
    leaf.map(|leaf| (0..depth).fold(leaf, |kind, _| kind.list()))
}

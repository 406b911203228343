//! Ranking a source's functions by how well each fits the problem.

use super::driver::Driver;
use super::names::{in_name, mentions, words};
use super::signature::{Signature, meaning};
use crate::interface::{Class, Function, Param, Type};
use crate::text::{self, pattern};
use crate::verdict::Fail;

pub const SOLUTION: &str = "Solution";
/// What a name or a type that fits is worth, beside being public and called by no other.
const CLEAR_LEAD: i32 = 3;

/// Each language has its own way with capitals and underscores.
fn folded(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn calls(caller: &Signature, name: &str) -> bool {
    let is_call = |(at, _): (usize, &str)| {
        let before = &caller.body[..at];
        let after = &caller.body[at + name.len()..];
        let is_own = ["self.", "this.", "this->", "Self::", "Solution::", "Solution."]
            .iter()
            .any(|receiver| before.ends_with(receiver));
        after.trim_start().starts_with('(') && (is_own || !before.ends_with(|c| in_name(c) || c == '.' || c == ':'))
    };
    !caller.name.eq_ignore_ascii_case("main") && caller.body.match_indices(name).any(is_call)
}

pub struct Scanned<'a> {
    pub driver: Driver,
    pub code: &'a str,
    pub all: Vec<Signature>,
}

impl Scanned<'_> {
    pub fn is_called(&self, signature: &Signature) -> bool {
        let is_other =
            |other: &&Signature| other.name != signature.name || other.params().len() < signature.params().len();
        self.all.iter().filter(is_other).any(|other| calls(other, &signature.name))
    }

    /// The methods of `Solution`, or else the free functions.
    pub fn candidates(&self) -> Vec<&Signature> {
        let owned_by = |owner: Option<&str>| -> Vec<&Signature> {
            let is_special = |name: &str| {
                [self.driver.main, "init", "__init__", "constructor", SOLUTION].contains(&name)
                    && !(self.driver.exports_by_capital && name == SOLUTION)
            };
            let is_constructor = |name: &str| self.all.iter().any(|other| other.owner.as_deref() == Some(name));
            let is_function = |signature: &&Signature| {
                let is_variable = signature.params.is_none() && signature.body.is_empty();
                !(is_special(&signature.name) || is_constructor(&signature.name) || is_variable)
            };
            self.all.iter().filter(|signature| signature.owner.as_deref() == owner).filter(is_function).collect()
        };
        Some(owned_by(Some(SOLUTION))).filter(|methods| !methods.is_empty()).unwrap_or_else(|| owned_by(None))
    }

    pub fn taken(&self, signature: &Signature) -> Signature {
        self.driver.taken(signature)
    }

    fn score(&self, signature: &Signature, function: &Function) -> i32 {
        let taken = self.taken(signature);
        let title = folded(&function.title);
        let pairs = || taken.params().iter().zip(&function.params);
        let shape = |kind: &Type| (kind.depth(), kind.leaf().is_text(), *kind.leaf() == Type::Bool);
        let clashes = |declared: &str, param: &Param| match (meaning(declared), param.likely()) {
            (Some(meant), Some(kind)) => {
                self.driver.lengths.is_none() && meant.node().is_none() && shape(&meant) != shape(kind)
            }
            _ => false,
        };
        let echoes =
            pattern(r"[A-Z]?[a-z]{3,}").find_iter(&signature.name).any(|word| title.contains(&folded(word.as_str())));
        let is_variant = |other: &Signature| {
            other.name != signature.name
                && signature.name.to_lowercase().contains(&other.name.to_lowercase())
                && !self.is_called(other)
        };
        [
            (!signature.is_private, 12),
            (!self.is_called(signature), 8),
            (!pairs().any(|(written, param)| clashes(&written.declared, param)), 6),
            (pairs().all(|(written, param)| folded(&written.name) == folded(&param.name)), 4),
            (!taken.returns.is_empty(), 3),
            (!self.all.iter().any(is_variant), 3),
            (echoes, 2),
            (pairs().all(|(written, _)| meaning(&written.declared).is_some()), 1),
        ]
        .into_iter()
        .map(|(holds, worth)| i32::from(holds) * worth)
        .sum()
    }

    /// The best, and why it may not be the one.
    pub fn choose(&self, candidates: &[&Signature], function: &Function) -> Result<(Signature, Option<String>), Fail> {
        let fits = |signature: &&Signature| self.taken(signature).takes(function.params.len());
        let mut ranked: Vec<_> = candidates
            .iter()
            .copied()
            .filter(fits)
            .map(|signature| (self.score(signature, function), signature))
            .collect();
        // In a script the last of two definitions holds. Of two overloads, the site's own usually comes first.
        if !self.driver.is_script() {
            ranked.reverse();
        }
        ranked.sort_by_key(|(score, _)| *score);
        let is_outermost = |signature: &Signature| !signature.is_private && !self.is_called(signature);
        let has_same_names = |signature: &Signature| {
            self.taken(signature)
                .params()
                .iter()
                .zip(&function.params)
                .all(|(signature, param)| signature.name == param.name)
        };
        let misfit = candidates.iter().find(|signature| is_outermost(signature) && !fits(signature));
        let best = ranked.pop().filter(|(_, best)| misfit.is_none() || is_outermost(best) || has_same_names(best));
        let Some((score, best)) = best else {
            let signature = misfit.unwrap_or(&candidates[0]);
            let given = text::list(function.params.iter().map(|param| &param.name), ", ");
            let taken = match self.taken(signature).params() {
                [] => "no argument".into(),
                params => text::list(params.iter().map(|param| &param.name), ", "),
            };
            return Err(Fail::skip(format!(
                "the examples give {given}, and `{}` takes {taken}, so the site must use extra code to call it",
                signature.name
            )));
        };
        let rival =
            ranked.iter().rfind(|(rivals_score, rival)| score - rivals_score < CLEAR_LEAD && rival.name != best.name);
        let doubt = rival.map(|(_, rival)| {
            format!("rj called `{}`, but `{}` fits too; state `name` under [function]", best.name, rival.name)
        });
        let unread = best.params.is_none().then(|| format!("rj cannot tell how `{}` takes its arguments", best.name));
        Ok((best.clone(), doubt.or(unread)))
    }

    /// None if the source has no such class.
    pub fn methods(&self, class: &Class) -> Option<Result<Vec<(String, Signature)>, Fail>> {
        let prefix = if self.driver.has_prefixed_methods { folded(&class.name) } else { String::new() };
        let constructors = [&*class.name, "constructor", "__init__", "new", "Constructor", "Create"].map(folded);
        let is_member = |signature: &&Signature| match &signature.owner {
            Some(owner) => folded(owner) == folded(&class.name),
            None => {
                [&*class.name, "Constructor"].contains(&&*signature.name)
                    || self.driver.has_prefixed_methods && folded(&signature.name).starts_with(&prefix)
            }
        };
        let members: Vec<&Signature> = self.all.iter().filter(is_member).collect();
        let key = |signature: &Signature| {
            let name = folded(&signature.name);
            name.strip_prefix(&prefix).unwrap_or(&name).to_owned()
        };
        if members.is_empty() && !mentions(self.code, &class.name) {
            return None;
        }
        let mut methods = Vec::new();
        for (at, (name, arity)) in class.methods.iter().enumerate() {
            let is_it = |signature: &&&Signature| {
                if at == 0 { constructors.contains(&key(signature)) } else { key(signature) == folded(name) }
            };
            let receiver = usize::from(self.driver.has_prefixed_methods && at > 0);
            let rank = |signature: &&&Signature| {
                (self.taken(signature).takes(arity + receiver), !signature.is_private, signature.name == *name)
            };
            match members.iter().filter(is_it).max_by_key(rank) {
                Some(&signature) => methods.push((name.clone(), signature.clone())),
                // A class may leave its constructor out, and a script may inherit or assign a method.
                None if !self.driver.needs_glue || (at == 0 && self.driver.may_omit_constructor) => {
                    methods.push((name.clone(), Signature::default()))
                }
                None => {
                    return Some(Err(Fail::skip(format!(
                        "rj found no definition of `{name}`, which the examples call"
                    ))));
                }
            }
        }
        // A case that was added later may call what no example does.
        for signature in members.into_iter().filter(|signature| {
            !signature.is_private && !self.is_called(signature) && !self.driver.has_prefixed_methods
        }) {
            let is_plain =
                signature.params.is_some() && signature.types().all(|kind| kind == "void" || meaning(kind).is_some());
            if is_plain
                && !constructors.contains(&key(signature))
                && methods.iter().all(|(name, _)| folded(name) != key(signature))
            {
                methods.push((camel_case(&signature.name), signature.clone()));
            }
        }
        Some(Ok(methods))
    }

    /// A type that the source takes from the site, and that rj does not supply.
    pub fn foreign_type<'a>(&self, mut types: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let is_foreign = |word: &&str| {
            ["Node", "_Node", "NestedInteger", "Employee", "Interval", "Iterator", "Function"].contains(word)
                && !self.driver.declares(self.code, word)
        };
        types.find_map(|written| words(written).find(is_foreign))
    }
}

fn camel_case(name: &str) -> String {
    let word = |(at, word): (usize, &str)| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        (if at == 0 { first.to_lowercase() } else { first.to_uppercase() }) + rest
    };
    name.split('_').enumerate().map(word).collect()
}

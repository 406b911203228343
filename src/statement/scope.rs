//! What the names of a statement stand for.

use std::collections::HashSet;

use super::model::{Holds, Subject};
use super::words::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    Element,
    /// Each character of the string that the path names.
    Character,
    /// A length or a sum.
    Measure,
}

/// A subject or a part of one, such as `a`, `a[i][0]` or `len(a[i])`.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub path: String,
    pub holds: Holds,
    /// The levels of array that the path leaves open.
    pub depth: usize,
    pub part: Part,
    /// Its place among the subjects.
    pub owner: usize,
    pub sure: bool,
}

impl Term {
    pub fn at(&self, index: &str) -> Option<Term> {
        Some(Term { path: format!("{}[{index}]", self.path), depth: self.depth.checked_sub(1)?, ..self.clone() })
    }

    pub fn inner(&self) -> Option<Term> {
        if self.depth == 0 && self.holds == Holds::Text {
            return Some(Term { part: Part::Character, ..self.clone() });
        }
        self.at(["i", "j", "k", "l"].get(self.path.matches('[').count())?)
    }

    pub fn leaf(&self) -> Term {
        self.inner().filter(|_| self.depth > 0).map_or_else(|| self.clone(), |inner| inner.leaf())
    }

    pub fn measure(&self, function: &str) -> Term {
        let path = format!("{function}({})", self.path);
        Term { path, holds: Holds::Numbers, depth: 0, part: Part::Measure, ..self.clone() }
    }

    pub fn length(&self) -> Option<Term> {
        (self.depth > 0 || self.holds == Holds::Text).then(|| self.measure("len"))
    }

    /// The number that a bound on this term is about: statements often leave out "length" and "element".
    pub fn value(&self) -> Term {
        let sure = self.sure && (self.depth == 0 || (self.holds == Holds::Numbers && self.path.contains('[')));
        Term { sure, ..if self.holds == Holds::Numbers { self.leaf() } else { self.measure("len") } }
    }

    pub fn is_grid(&self) -> bool {
        self.depth + usize::from(self.holds == Holds::Text) >= 2
    }
}

pub struct Scope<'a> {
    pub subjects: &'a [Subject],
    pub holds: &'a dyn Fn(&str) -> bool,
    aliases: Vec<(String, Vec<Term>)>,
    /// The paths that have a bound, and so need no guess.
    bounded: HashSet<String>,
    pub may_guess: bool,
}

const MOST_ALIASES: usize = 200;

impl<'a> Scope<'a> {
    pub fn new(subjects: &'a [Subject], holds: &'a dyn Fn(&str) -> bool) -> Scope<'a> {
        let mut scope = Scope { subjects, holds, aliases: Vec::new(), bounded: HashSet::new(), may_guess: false };
        for (owner, subject) in subjects.iter().enumerate() {
            for name in subject.name.split(['(', ')']).chain([&*subject.formal]) {
                scope.define(name.trim(), vec![scope.root(owner)]);
            }
        }
        scope
    }

    pub fn is_stdin(&self) -> bool {
        self.subjects.iter().any(|subject| subject.line.is_some())
    }

    pub fn root(&self, owner: usize) -> Term {
        let Subject { formal, holds, depth, line, .. } = &self.subjects[owner];
        let depth = if line.is_some() { 0 } else { *depth };
        Term { path: formal.clone(), holds: *holds, depth, part: Part::Whole, owner, sure: true }
    }

    pub fn roots(&self) -> impl Iterator<Item = Term> {
        (0..self.subjects.len()).map(|owner| self.root(owner))
    }

    pub fn names(&self) -> Vec<&str> {
        self.aliases.iter().map(|(name, _)| &**name).collect()
    }

    pub fn forget_names(&mut self) {
        self.aliases.clear();
    }

    pub fn define(&mut self, name: &str, terms: Vec<Term>) {
        self.aliases.retain(|(old, _)| old != name);
        if !name.is_empty() && !terms.is_empty() && self.aliases.len() < MOST_ALIASES {
            self.aliases.push((name.into(), terms));
        }
    }

    pub fn note_bounded(&mut self, term: &Term) {
        self.bounded.insert(without_column(&term.path).into());
    }

    pub fn is_subject(&self, name: &str) -> bool {
        self.subjects.iter().any(|subject| subject.name == name || subject.formal == name)
    }

    pub fn find(&self, name: &str) -> Option<Vec<Term>> {
        let exact = |name: &str| self.aliases.iter().find(|(alias, _)| alias == name);
        // `N` and `n` may well be two things in a function's statement.
        let loose = |name: &str| {
            let alike = |(alias, _): &&(String, _)| alias.eq_ignore_ascii_case(name);
            self.aliases.iter().find(alike).filter(|_| self.is_stdin() || name.len() > 1)
        };
        let (_, terms) = exact(name).or_else(|| loose(name)).or_else(|| {
            let stem = stem(name)?;
            exact(stem).or_else(|| loose(stem))
        })?;
        Some(terms.clone())
    }

    /// What a bound with no named subject could be about, likeliest first, given the noun or unit that it has.
    pub fn open_terms(&self, measure: Option<Kind>) -> Vec<Term> {
        let mut terms = Vec::new();
        for root in self.roots().filter(|_| self.may_guess) {
            let (leaf, many) = (root.leaf(), self.subjects[root.owner].depth > 0);
            let counted = matches!(measure, Some(Kind::Pieces | Kind::Length)) && root.depth > 0;
            let spelled = matches!(measure, Some(Kind::Places | Kind::Length)) || (measure.is_some() && !many);
            terms.extend(root.length().filter(|_| counted).map(|length| (false, length)));
            terms.extend(leaf.length().filter(|_| spelled).map(|length| (false, length)));
            terms.extend(
                (leaf.holds == Holds::Numbers && measure != Some(Kind::Places))
                    .then_some((if measure.is_some() { many } else { !many && self.is_stdin() }, leaf)),
            );
        }
        terms.retain(|(_, term)| !self.bounded.contains(without_column(&term.path)));
        terms.sort_by_key(|(unlikely, _)| *unlikely);
        terms.into_iter().map(|(_, term)| Term { sure: false, ..term }).collect()
    }
}

/// A bound on one column is a bound on some of the elements.
fn without_column(path: &str) -> &str {
    path.rfind('[').map_or(path, |at| &path[..=at])
}

/// The `A` of `A_i`, `Ai` or `A_ij`.
pub fn stem(name: &str) -> Option<&str> {
    let stem = ["_ij", "_i", "_j", "ij", "i"].iter().find_map(|index| name.strip_suffix(index))?;
    (stem.len() == 1 || name.contains('_')).then_some(stem)
}

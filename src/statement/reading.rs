//! Settles each clause: what it states, and whether anything is left over.

use super::clause::{self, Choice, Clause};
use super::model::{Holds, Line};
use super::scope::{Part, Scope, Term};
use super::tokens::Token;
use super::words::Kind::{self, *};

pub struct Reading<'a, 'b> {
    pub scope: &'a mut Scope<'b>,
    pub line: Line,
    pub clause: Clause,
    pub subject: Vec<Term>,
    /// The sentence has turned to something that has no name.
    pub lost: bool,
    /// The paths that the sentence gave a lower bound, which overrides "natural number".
    pub floored: Vec<String>,
}

/// "The answer is below 100" restricts the input, and "return -1 if there is none" does not.
pub fn is_about_result(text: &str, tokens: &[Token]) -> bool {
    let promises =
        ["주어", "입력", "보장", "항상", "반드시", "guarantee", "always"].iter().any(|word| text.contains(word));
    let orders = tokens.iter().rev().take(6).any(|token| token.kind == Result);
    let limits = tokens
        .iter()
        .any(|token| matches!(token.kind, After(_) | Before(_) | Compare(_) | Not) || token.text == "범위");
    !promises && (orders || !limits)
}

impl<'a, 'b> Reading<'a, 'b> {
    pub fn new(text: &str, subject: Vec<Term>, scope: &'a mut Scope<'b>) -> Self {
        Reading { scope, line: Line::new(text), clause: Clause::default(), subject, lost: false, floored: Vec::new() }
    }

    pub fn state_all(&mut self, lines: Vec<String>) {
        lines.into_iter().for_each(|constraint| clause::state(&mut self.line, self.scope, constraint));
    }

    pub fn note_bounded(&mut self, terms: &[Term]) {
        self.line.sure &= terms.iter().all(|term| term.sure);
        terms.iter().for_each(|term| self.scope.note_bounded(term));
    }

    /// A name in passing, as in "its length (n)", is new or says that two things are equal.
    pub fn equate(&mut self, name: &str, terms: &[Term]) {
        let lines = match (self.scope.find(name), terms) {
            (Some(known), [term]) if known[0].path != term.path && known[0].value().path != term.path => {
                vec![format!("{} == {}", term.path, known[0].value().path)]
            }
            _ => clause::alias(name, terms, self.scope),
        };
        self.state_all(lines);
    }

    pub fn choose(&mut self, choice: Choice) {
        self.clause.choices.push(choice);
    }

    /// A subject that is a string, or that string's length.
    pub fn is_text(&self) -> bool {
        match self.subject.first().filter(|_| !self.lost) {
            Some(term) => self.scope.subjects[term.owner].holds == Holds::Text,
            None => self.scope.subjects.iter().any(|subject| subject.holds == Holds::Text),
        }
    }

    /// What a noun of this kind belongs to when no name comes with it, and whether that is certain.
    pub fn bases(&self, kind: Kind) -> (Vec<Term>, bool) {
        let fits = |term: &Term| match kind {
            Strings => term.holds == Holds::Text,
            Row | Column => term.is_grid(),
            Element => self.scope.subjects[term.owner].depth > 0,
            _ => term.length().is_some(),
        };
        let base = |term: &Term| match term.part == Part::Measure
            || !fits(term)
            || (kind == Element && term.part == Part::Element)
        {
            true => self.scope.root(term.owner),
            false => term.clone(),
        };
        let near: Vec<Term> = self.subject.iter().map(base).filter(fits).collect();
        let general = kind == Strings && self.scope.is_stdin();
        if !near.is_empty() && !general {
            return (near, !self.lost || self.clause.named);
        }
        let all: Vec<Term> = self.scope.roots().filter(fits).collect();
        let sure = !self.lost && (all.len() == 1 || kind == Strings);
        (if all.len() == 1 || matches!(kind, Strings | Element) { all } else { Vec::new() }, sure)
    }

    /// What came before "means" was a definition.
    pub fn excuse(&mut self) {
        let clause = &mut self.clause;
        (clause.unknown, clause.gap) = (false, false);
        clause.choices.clear();
        let typed = clause.kinds.iter().any(|kind| matches!(kind, AtLeast(_)));
        if !typed && !clause.unowned.is_empty() {
            clause.unowned.clear();
            self.line.understood = false;
        }
        clause.kinds.retain(|kind| {
            matches!(kind, Promise | Veto | Not | Differ | Sorted | Duplicate | AtLeast(_) | Remainder(_) | After(_))
        });
        self.lost &= !clause.named;
    }

    pub fn end_clause(&mut self) {
        let mut clause = std::mem::take(&mut self.clause);
        let bounded = !clause.lines.is_empty() || !clause.unowned.is_empty();
        if clause.has(May)
            && !bounded
            && !clause.has(Promise)
            && [Duplicate, Same, Not].iter().any(|kind| clause.has(*kind))
        {
            return;
        }
        let unique = clause.has(Not) && (clause.has(Duplicate) || (clause.has(Same) && clause.has(Element)));
        if unique {
            clause.kinds.retain(|kind| !matches!(kind, Not | Duplicate | Same | Made));
            clause.kinds.push(Differ);
        }
        if [Not, If, Veto].iter().any(|kind| clause.has(*kind)) {
            self.line.understood = false;
            return;
        }
        self.state_all(std::mem::take(&mut clause.lines));
        self.guess(&clause);
        let stated = self.choices(&clause)
            & clause.kinds.iter().fold(true, |all, kind| self.property(*kind, &clause).is_some() & all);
        self.line.understood &= stated && !clause.unknown;
    }

    fn guess(&mut self, clause: &Clause) {
        for (bounds, measure) in &clause.unowned {
            let open = if clause.named { Vec::new() } else { self.scope.open_terms(*measure) };
            match open.into_iter().find(|term| (self.scope.holds)(&bounds.on(&term.path))) {
                Some(term) => {
                    self.state_all(vec![bounds.on(&term.path)]);
                    self.floored.extend(bounds.has_low().then(|| term.path.clone()));
                    (self.subject, self.lost) = (vec![term], false);
                    self.note_bounded(&self.subject.clone());
                }
                None => self.line.understood = false,
            }
        }
    }

    /// The subject, where its length was only a detour.
    fn owners(&self, clause: &Clause) -> Vec<Term> {
        let owner = |term: &Term| match term.part == Part::Measure && !clause.named {
            true => Term { sure: term.sure, ..self.scope.root(term.owner) },
            false => term.clone(),
        };
        self.subject.iter().filter(|_| !self.lost).map(owner).collect()
    }

    fn choices(&mut self, clause: &Clause) -> bool {
        if clause.choices.is_empty() || (clause.has(Same) && clause.choices.len() > 1) {
            return clause.choices.is_empty();
        }
        let mut terms = self.owners(clause);
        if terms.is_empty() && !clause.named && (clause.has(Made) || clause.has(OneOf)) {
            let fits =
                |term: &Term| clause::choice(clause, term, self.scope).is_some_and(|line| (self.scope.holds)(&line));
            terms = self.scope.roots().filter(fits).map(|term| Term { sure: false, ..term }).collect();
        }
        let lines: Option<Vec<String>> = terms.iter().map(|term| clause::choice(clause, term, self.scope)).collect();
        let Some(lines) = lines.filter(|lines| !lines.is_empty()) else { return false };
        self.note_bounded(&terms.iter().map(Term::leaf).collect::<Vec<_>>());
        self.state_all(lines);
        true
    }

    /// States what a word says of the subject, or fails if it says something else.
    fn property(&mut self, kind: Kind, clause: &Clause) -> Option<()> {
        let terms = if self.lost { Vec::new() } else { self.subject.clone() };
        let numbers = || terms.iter().map(|term| (term.holds == Holds::Numbers).then(|| term.leaf().path));
        let owners = self.owners(clause);
        let over = |function: &str| {
            let line = |term: &Term| Some(format!("{function}({})", clause::array(term)?));
            owners.iter().map(line).collect::<Option<Vec<_>>>().filter(|_| clause.named || !clause.unknown)
        };
        let pairs = |sign: &str| {
            let others = |(at, left): (usize, &Term)| {
                terms[at + 1..].iter().map(|right| format!("{} {sign} {}", left.path, right.path)).collect::<Vec<_>>()
            };
            Some(terms.iter().enumerate().flat_map(others).collect()).filter(|_| !clause.unknown)
        };
        let single = terms.len() > 1 && terms.iter().all(|term| term.depth == 0 && !term.path.ends_with("[i]"));
        let lines: Vec<String> = match kind {
            AtLeast(_) if !terms.is_empty() && terms.iter().all(|term| self.floored.contains(&term.leaf().path)) => {
                return Some(());
            }
            AtLeast(low) => numbers().map(|path| Some(format!("{low} <= {}", path?))).collect::<Option<_>>()?,
            Remainder(_) if clause.unknown || clause.has(Or) || clause.has(And) => return None,
            Remainder("0") => numbers().map(|path| Some(format!("{} % 2 == 0", path?))).collect::<Option<_>>()?,
            Remainder(_) => numbers().map(|path| Some(format!("{} % 2 != 0", path?))).collect::<Option<_>>()?,
            Same if !clause.choices.is_empty() => return Some(()),
            Same if terms.len() > 1 => pairs("==")?,
            Same => terms.iter().filter(|_| !clause.unknown).filter_map(clause::even_rows).collect(),
            Differ if !clause.choices.is_empty() => return None,
            Differ if single => pairs("!=")?,
            Differ => {
                // The arrays may have to differ from each other too.
                self.line.understood &= terms.len() < 2 || self.line.text.contains("각각");
                over("distinct")?
            }
            Once => over("distinct")?,
            OneCharacter if !clause.unknown => {
                owners.iter().map(|term| Some(format!("{} == 1", term.leaf().length()?.path))).collect::<Option<_>>()?
            }
            Sorted if !clause.unknown => over("sorted")?,
            Made | OneOf if clause.choices.is_empty() => {
                return (kind == Made && (clause.has(Array) || !clause.has(Strings))).then_some(());
            }
            Filler | Of | And | Or | Each | Array | Strings | Element | Value | Size | Length | Digits | Made
            | OneOf => return Some(()),
            Pieces | From if self.scope.is_stdin() || !clause.choices.is_empty() => return Some(()),
            _ => return None,
        };
        self.line.sure &= terms.iter().all(|term| term.sure);
        (!lines.is_empty()).then(|| self.state_all(lines))
    }
}

//! Matches a statement's names to the variables of a layout, whose own names may be mere convention.

use super::page::Item;
use super::scope::{Scope, Term, stem};
use super::tokens::{LONGEST, Token, tokens};
use super::words::Kind;

/// The names that the statement introduces for one line of input.
#[derive(Default)]
struct Names<'a> {
    /// The first sentence that has any.
    sentence: Option<usize>,
    /// The ones outside that sentence's brackets.
    given: Vec<&'a str>,
    all: Vec<&'a str>,
}

pub fn match_names(items: &[Item], scope: &mut Scope) {
    let lines = names_by_line(items);
    let mut pairs: Vec<(&str, Term)> = Vec::new();
    let mut aligned = true;
    for (line, names) in lines.iter().enumerate() {
        let terms: Vec<Term> = scope.roots().filter(|term| scope.subjects[term.owner].line == Some(line)).collect();
        let unseen =
            |names: &[&'_ str]| names.iter().filter(|name| pairs.iter().all(|(seen, _)| seen != *name)).count();
        match [&names.given, &names.all]
            .into_iter()
            .find(|names| names.len() == terms.len() && unseen(names) == names.len())
        {
            Some(names) => {
                pairs.extend(names.iter().copied().zip(terms.into_iter().map(|term| Term { sure: aligned, ..term })))
            }
            None => aligned &= names.all.is_empty(),
        }
    }
    let all: Vec<&str> = lines.iter().flat_map(|names| names.all.iter().copied()).collect();
    let stated = scope.subjects.iter().all(|subject| all.iter().any(|name| name.eq_ignore_ascii_case(&subject.name)));
    let by_name = |name: &str| scope.roots().find(|term| scope.subjects[term.owner].name.eq_ignore_ascii_case(name));
    let in_order = all.len() == scope.subjects.len();
    for (at, name) in all.iter().enumerate() {
        let free = |term: &Term| pairs.iter().all(|(seen, other)| seen != name && other.owner != term.owner);
        let ordered = in_order.then(|| scope.root(at)).filter(free);
        let sure = stated && (ordered.is_none() || ordered == by_name(name));
        if let Some(term) = ordered.or_else(|| by_name(name).filter(free)) {
            pairs.push((name, Term { sure, ..term }));
        }
    }
    scope.forget_names();
    for (name, term) in pairs {
        scope.define(name, vec![term]);
    }
}

const MOST_SENTENCES: usize = 50;

fn names_by_line(items: &[Item]) -> Vec<Names<'_>> {
    let sentences =
        items.iter().flat_map(|item| super::page::sentences(&item.text)).filter(|text| text.len() <= LONGEST);
    let (mut lines, mut seen) = (vec![Names::default()], Vec::new());
    let mut started = false;
    for (sentence, tokens) in sentences.take(MOST_SENTENCES).map(|text| tokens(text, &[])).enumerate() {
        let (mut open, mut marked) = (0usize, false);
        for (at, token) in tokens.iter().enumerate() {
            open = (open + usize::from(token.text == "(")).saturating_sub(usize::from(token.text == ")"));
            // "From the second line, on n lines" is one step.
            let counted = token.text.starts_with("개") || token.text == "줄";
            if (token.kind == Kind::NextLine || token.text == "줄") && !(marked && counted) {
                lines.extend(started.then(Names::default));
                (started, marked) = (true, true);
            }
            let Some(name) = introduced(&tokens, at).filter(|name| !seen.contains(name)) else { continue };
            let last = lines.len() - 1;
            let first = *lines[last].sentence.get_or_insert(sentence) == sentence;
            lines[last].given.extend((open == 0 && first).then_some(name));
            lines[last].all.push(name);
            seen.push(name);
            started = true;
        }
    }
    lines
}

/// The variable at this token, without its subscript, unless it only counts or owns something else.
fn introduced<'a>(tokens: &[Token<'a>], at: usize) -> Option<&'a str> {
    let Token { kind, text, .. } = tokens[at];
    let next = tokens.get(at + 1);
    let incidental =
        next.is_some_and(|next| matches!(next.kind, Kind::Of | Kind::NextLine) || next.text.starts_with('번'));
    let short = text.len() <= 2 || text.contains('_') || text.chars().all(|c| !c.is_ascii_lowercase());
    if kind != Kind::Name || incidental || !short || ["i", "j"].contains(&text) {
        return None;
    }
    let series = tokens.iter().any(|token| token.text == "…")
        || tokens.windows(2).any(|pair| pair.iter().all(|token| token.text == "."));
    Some(stem(text).unwrap_or(if series {
        text.split('_').next().filter(|stem| stem.len() < text.len()).unwrap_or(&text[..1])
    } else {
        text
    }))
}

//! Guessing what an input's strings are made of.

use std::collections::BTreeSet;

use super::evidence::{Evidence, Strength};
use crate::input::spec::{Function, Property, Rule, Term};
use crate::input::{Datum, VarId};
use crate::text::{self, quoted};

const CLASSES: [(char, char); 3] = [('0', '9'), ('A', 'Z'), ('a', 'z')];

/// Directions, bases, hands and colours. Examples that keep to one of these have no more letters.
const FAMILIAR: [&str; 5] = ["DLRU", "ENSW", "ACGT", "PRS", "BGR"];

/// This comes before the relations, since the length of a fixed word bears on no number.
pub fn guess_words(evidence: &mut Evidence) {
    for var in evidence.variables(true) {
        if !evidence.has_alphabet(var, usize::MAX) && !evidence.description.conventions.has_usual_ranges {
            words(evidence, var, &texts(evidence, var));
        }
    }
}

fn texts(evidence: &Evidence, var: VarId) -> Vec<String> {
    evidence.values(var).filter_map(Datum::text).map(String::from).collect()
}

pub fn guess(evidence: &mut Evidence) {
    let all = evidence.variables(true);
    for &var in &all {
        let seen = texts(evidence, var);
        member(evidence, var, &seen, &all);
        if !evidence.has_alphabet(var, usize::MAX) {
            if evidence.description.conventions.has_usual_ranges {
                let usual = letters(&seen).into_iter().chain('a'..='z').collect();
                evidence.fill_always(made_of(evidence.term(var), &usual), "no stated characters");
            } else if !evidence.fixed.contains(&var) && !pattern(evidence, var, &seen) {
                alphabet(evidence, var, &seen);
                unrepeated(evidence, var, &seen);
            }
        }
        marks(evidence, var, &seen);
        let has_a_list = !evidence.is_single(var) && evidence.list_lengths(var).iter().any(|&length| length > 2);
        if has_a_list && letters(&seen).len() > 4 {
            evidence.observe_if_true(Property::Distinct.of([evidence.term(var)]), &[var], Strength::Fair);
        }
    }
}

/// Strings that are all among those of an earlier list, as the names in queries are.
fn member(evidence: &mut Evidence, var: VarId, seen: &[String], all: &[VarId]) {
    if seen.len() <= 3 || seen.iter().all(|text| text.len() <= 1) {
        return;
    }
    for &pool in all {
        let is_earlier_list = !evidence.is_single(pool) && evidence.dim(pool) < evidence.dim(var);
        let rule = Rule::Member(evidence.term(var), evidence.term(pool));
        if is_earlier_list && evidence.observe_if_true(rule, &[var, pool], Strength::Fair) {
            return;
        }
    }
}

fn made_of(subject: Term, letters: &BTreeSet<char>) -> Rule {
    Property::Chars.of([subject, Term::Text(written(letters))])
}

fn letters(texts: &[String]) -> BTreeSet<char> {
    texts.iter().flat_map(|text| text.chars()).collect()
}

/// A few words that come again and again, such as commands.
fn words(evidence: &mut Evidence, var: VarId, seen: &[String]) {
    let distinct: BTreeSet<&String> = seen.iter().collect();
    // Strings such as `ab` and `ba` are letters at random, and `go` and `up` are not.
    let is_a_word = |word: &&String| word.chars().collect::<BTreeSet<_>>().len() > 2;
    let have_own_letters =
        distinct.iter().all(|word| word.len() > 1) && (distinct.len() == 1 || letters(seen).len() >= 4);
    let are_words = (distinct.iter().any(is_a_word) || have_own_letters)
        && distinct.iter().all(|word| word.chars().all(char::is_alphabetic));
    let are_listed = are_words && (1..=8).contains(&distinct.len()) && seen.len() >= 2 * distinct.len();
    if are_listed {
        let words: Vec<Term> = distinct.into_iter().map(|word| Term::Text(word.clone())).collect();
        let listed = format!("only {}", text::list(&words, ", "));
        evidence.fill_always(Rule::OneOf(evidence.term(var), words), &listed);
        evidence.fixed.extend(evidence.model.shape.variables[var].length);
        evidence.fixed.push(var);
    }
}

/// A letter's class as a pattern, or else the letter itself.
fn class_of(letter: char) -> String {
    match CLASSES.iter().find(|(first, last)| (*first..=*last).contains(&letter)) {
        Some((first, last)) => format!("[{first}-{last}]"),
        None => regex_lite::escape(&letter.to_string()),
    }
}

/// Strings whose classes of letters always come in one order, such as `12:30`, `A4` or `Seoul`.
fn pattern(evidence: &mut Evidence, var: VarId, seen: &[String]) -> bool {
    let runs = |text: &String| -> Vec<Vec<char>> {
        text.chars().collect::<Vec<_>>().chunk_by(|a, b| class_of(*a) == class_of(*b)).map(<[char]>::to_vec).collect()
    };
    let all: Vec<Vec<Vec<char>>> = seen.iter().take(200).map(runs).collect();
    let classes = |runs: &Vec<Vec<char>>| runs.iter().map(|run| class_of(run[0])).collect::<Vec<_>>();
    let Some(first) = all
        .first()
        .filter(|first| (2..=12).contains(&first.len()) && all.iter().all(|text| classes(text) == classes(first)))
    else {
        return false;
    };
    if all.len() < 2 && !first.iter().any(|run| run[0].is_ascii_digit())
        || !first.iter().any(|run| run[0].is_alphanumeric())
    {
        return false;
    }
    let part = |at: usize| {
        let lengths = all.iter().map(|runs| runs[at].len());
        let least = lengths.clone().min().unwrap_or(1);
        let most = lengths.max().unwrap_or(1);
        // The tens of a field such as minutes go no higher than they were seen to.
        let highest = all.iter().map(|runs| runs[at][0]).max().unwrap_or('9');
        match (least, most) {
            (2, 2)
                if highest.is_ascii_digit() && all.iter().all(|runs| runs[at][..] != ['0', '0']) && highest <= '1' =>
            {
                "(0[1-9]|1[0-2])".into()
            }
            (2, 2) if highest.is_ascii_digit() && highest <= '2' => "(0[1-9]|1[0-9]|2[0-3])".into(),
            (2, 2) if highest.is_ascii_digit() => format!("[0-{}][0-9]", highest.max('5')),
            (1, 1) => class_of(first[at][0]),
            _ if highest.is_ascii_digit() && all.iter().all(|runs| runs[at][0] != '0') => {
                format!("[1-9][0-9]{{{},{}}}", least - 1, most - 1)
            }
            _ => format!("{}{{{least},{most}}}", class_of(first[at][0])),
        }
    };
    let loose = |at: usize| {
        format!(
            "({}|{})",
            part(at),
            text::list(
                all.iter().map(|runs| regex_lite::escape(&String::from_iter(&runs[at]))).collect::<BTreeSet<_>>(),
                "|"
            )
        )
    };
    let whole = |part: &dyn Fn(usize) -> String| (0..first.len()).map(part).collect::<String>();
    let short = [whole(&part), whole(&loose)].into_iter().filter(|pattern| pattern.len() < 400);
    let mut rules = short.map(|pattern| Property::Matches.of([evidence.term(var), Term::Text(pattern)]));
    let Some(rule) = rules.find(|rule| evidence.holds(rule)) else { return false };
    evidence.fill_always(rule, &format!("strings like {}", quoted(&text::cut(&seen[0], 20))));
    evidence.fixed.extend(evidence.model.shape.variables[var].length);
    true
}

/// As `chars` takes it.
fn written(letters: &BTreeSet<char>) -> String {
    let all: Vec<char> = letters.iter().copied().filter(|&letter| letter != '-').collect();
    let runs = all.chunk_by(|a, b| *a as u32 + 1 == *b as u32 && a.is_alphanumeric() && b.is_alphanumeric());
    let text: String = runs
        .map(|run| if run.len() > 3 { format!("{}-{}", run[0], run[run.len() - 1]) } else { String::from_iter(run) })
        .collect();
    if letters.contains(&'-') { text + "-" } else { text }
}

fn likely_alphabet(seen: &[String]) -> BTreeSet<char> {
    let near = letters(seen);
    if FAMILIAR.iter().any(|all| near.iter().all(|&letter| all.contains(letter))) {
        return near;
    }
    let mut wide = near.clone();
    for (first, last) in CLASSES {
        let kinds = near.range(first..=last).count();
        let uses = seen.iter().flat_map(|text| text.chars()).filter(|letter| (first..=last).contains(letter)).count();
        // A few letters that are used again and again, or that stand among symbols, are the whole alphabet.
        let is_reused = uses >= 3 * kinds || (seen.len() > 1 && uses == kinds * seen.len());
        if kinds > 6 || (kinds > 2 && !is_reused && near.iter().all(|letter| letter.is_alphanumeric())) {
            wide.extend(first..=last);
        }
    }
    wide
}

/// Strings in which no letter comes twice, though chance would have repeated some.
fn unrepeated(evidence: &mut Evidence, var: VarId, seen: &[String]) {
    let pairs: usize = seen.iter().map(|text| text.len() * text.len().saturating_sub(1) / 2).sum();
    let repeats = pairs as f64 / likely_alphabet(seen).len().max(1) as f64;
    if repeats >= 1.2 && seen.len() > 1 {
        evidence.observe_if_true(Property::DistinctChars.of([evidence.term(var)]), &[var], Strength::Fair);
    }
}

fn alphabet(evidence: &mut Evidence, var: VarId, seen: &[String]) {
    let near = letters(seen);
    if near.is_empty() {
        return evidence.fill_always(made_of(evidence.term(var), &('a'..='z').collect()), "no such text");
    }
    let wide = likely_alphabet(seen);
    let by_step = std::array::from_fn(|step| made_of(evidence.term(var), if step == 0 { &near } else { &wide }));
    evidence.fill(by_step, &format!("only {}", text::cut(&quoted(&written(&near)), 40)));
    let are_numbers = near.iter().all(char::is_ascii_digit) && near.len() > 2 && seen.len() > 1;
    if are_numbers {
        let no_leading_zero = Property::Matches.of([evidence.term(var), Term::Text("[1-9][0-9]*".into())]);
        evidence.observe_if_true(no_leading_zero, &[var], Strength::Fair);
    }
}

/// Letters that stand equally often in every example, such as a grid's start and goal.
fn marks(evidence: &mut Evidence, var: VarId, seen: &[String]) {
    let all = letters(seen);
    let length = seen.iter().map(String::len).sum::<usize>() / evidence.examples.len().max(1);
    let is_rare = |letter: &char| {
        length >= 4
            && (all.len() <= 8 || !letter.is_ascii_lowercase())
            && (evidence.examples.len() > 1 || all.len() > 2)
    };
    for letter in all.iter().filter(|letter| is_rare(letter)).collect::<Vec<_>>() {
        let strength =
            if letter.is_ascii_lowercase() && evidence.is_single(var) { Strength::Slight } else { Strength::Strong };
        let counted = Term::Call(Function::Count, vec![evidence.whole(var), Term::Text(letter.to_string())]);
        // Any other count that never changes needs more examples to be believed.
        let most = if evidence.examples.len() > 2 { 3 } else { 1 };
        let mut rules = (1..=most).map(|count| counted.clone().equals(Term::whole(count)));
        if let Some(rule) = rules.find(|rule| evidence.holds(rule)) {
            evidence.observe(rule, &[var], strength, None);
        }
    }
}

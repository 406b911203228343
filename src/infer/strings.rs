//! Guessing what an input's strings are made of.

use std::collections::BTreeSet;

use super::description::STEPS;
use super::evidence::{Evidence, Trust};
use crate::input::{Datum, Kind, VarId};
use crate::text::{self, quoted};

const CLASSES: [(char, char); 3] = [('0', '9'), ('A', 'Z'), ('a', 'z')];

/// Directions, bases, hands and colours. Examples that keep to one of these have no more letters.
const FAMILIAR: [&str; 5] = ["DLRU", "ENSW", "ACGT", "PRS", "BGR"];

pub fn guess(evidence: &mut Evidence) {
    let all = evidence.variables(|kind| kind == Kind::Text);
    for &var in &all {
        let seen: Vec<String> = evidence.values(var).filter_map(Datum::text).map(String::from).collect();
        let name = evidence.name(var).to_owned();
        let pool = all.iter().find(|&&other| {
            other != var
                && !evidence.is_single(other)
                && evidence.dim(other) < evidence.dim(var)
                && seen.len() > 3
                && evidence.holds(&format!("{name} in {}", evidence.name(other)))
        });
        if let Some(&pool) = pool.filter(|_| seen.iter().any(|text| text.len() > 1)) {
            evidence.suppose(format!("{name} in {}", evidence.name(pool)), &[var, pool], Trust::Fair, "");
        }
        if !evidence.has_alphabet(var) && !words(evidence, var, &seen) && !pattern(evidence, var, &seen) {
            alphabet(evidence, var, &seen);
            unrepeated(evidence, var, &seen);
        }
        marks(evidence, var, &seen);
        if evidence.list_lengths(var).iter().any(|&length| length > 2)
            && !evidence.is_single(var)
            && letters(&seen).len() > 4
        {
            evidence.suppose_if_true(format!("distinct({name})"), &[var], Trust::Fair);
        }
    }
}

fn letters(texts: &[String]) -> BTreeSet<char> {
    texts.iter().flat_map(|text| text.chars()).collect()
}

/// A few words that come again and again, such as commands.
fn words(evidence: &mut Evidence, var: VarId, seen: &[String]) -> bool {
    let distinct: BTreeSet<&String> = seen.iter().collect();
    let are_words = distinct.iter().any(|word| word.chars().collect::<BTreeSet<_>>().len() > 2)
        && distinct.iter().all(|word| word.chars().all(char::is_alphabetic));
    let are_listed = are_words && distinct.len() <= 8 && seen.len() >= 2 * distinct.len();
    if are_listed {
        let list = text::list(distinct.iter().map(|word| quoted(word)), ", ");
        evidence.fill([(); STEPS].map(|()| format!("{} in {{{list}}}", evidence.name(var))), &format!("only {list}"));
        evidence.fixed.extend(evidence.model.shape.variables[var].length);
    }
    are_listed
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
        .filter(|first| (2..=12).contains(&first.len()) && all.iter().all(|own| classes(own) == classes(first)))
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
        let (least, most) = (lengths.clone().min().unwrap_or(1), lengths.max().unwrap_or(1));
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
    let written = |part: &dyn Fn(usize) -> String| {
        format!("matches({}, {})", evidence.name(var), quoted(&(0..first.len()).map(part).collect::<String>()))
    };
    let Some(text) =
        [written(&part), written(&loose)].into_iter().find(|text| text.len() < 400 && evidence.holds(text))
    else {
        return false;
    };
    evidence.fill([(); STEPS].map(|()| text.clone()), &format!("strings like {}", quoted(&text::cut(&seen[0], 20))));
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
    quoted(&if letters.contains(&'-') { text + "-" } else { text })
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
        evidence.suppose_if_true(format!("distinct_chars({})", evidence.name(var)), &[var], Trust::Strong);
    }
}

fn alphabet(evidence: &mut Evidence, var: VarId, seen: &[String]) {
    let (name, near) = (evidence.name(var).to_owned(), letters(seen));
    if near.is_empty() {
        return evidence.fill([(); STEPS].map(|()| format!("chars({name}, \"a-z\")")), "no such text");
    }
    let wide = likely_alphabet(seen);
    evidence.fill(
        [&near, &wide, &wide, &wide].map(|letters| format!("chars({name}, {})", written(letters))),
        &format!("only {}", text::cut(&written(&near), 40)),
    );
    let are_numbers = near.iter().all(char::is_ascii_digit) && near.len() > 2 && seen.len() > 1;
    if are_numbers {
        evidence.suppose_if_true(format!("matches({name}, \"[1-9][0-9]*\")"), &[var], Trust::Strong);
    }
}

/// Letters that stand equally often in every example, such as a grid's start and goal.
fn marks(evidence: &mut Evidence, var: VarId, seen: &[String]) {
    let (whole, all) = (evidence.whole_name(var).to_owned(), letters(seen));
    let length = seen.iter().map(String::len).sum::<usize>() / evidence.examples.len().max(1);
    let is_rare = |letter: &char| {
        length >= 4
            && (all.len() <= 8 || !letter.is_ascii_lowercase())
            && (evidence.examples.len() > 1 || all.len() > 2)
    };
    for letter in all.iter().filter(|letter| is_rare(letter)).collect::<Vec<_>>() {
        let trust = if letter.is_ascii_lowercase() && evidence.is_single(var) { Trust::Slight } else { Trust::Strong };
        let counted = format!("count({whole}, {})", quoted(&letter.to_string()));
        // Any other count that never changes needs more examples to be believed.
        let most = if evidence.examples.len() > 2 { 3 } else { 1 };
        if let Some(count) = (1..=most).find(|count| evidence.holds(&format!("{counted} == {count}"))) {
            evidence.suppose(format!("{counted} == {count}"), &[var], trust, "");
        }
    }
}

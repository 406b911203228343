//! Reading one sentence from left to right, keeping track of its subject and of the words that nothing accounts for.

use super::phrase::{Match, Matcher, Word};
use super::reader::{Boldness, Reader};
use super::slots::{self, with_matcher};
use super::{comparison, meaning, nouns};
use crate::input::spec::{Rule, Term, Token, is_hangul};

#[derive(Clone, Copy, PartialEq)]
pub enum SentenceKind {
    /// It is about the input, so all of it must be accounted for.
    Constraint,
    /// It is of the story, where only some phrases say anything of the input.
    Story,
}

pub struct Outcome {
    pub is_understood: bool,
    /// Whether some words were not known, even if they were then taken for a description of a name.
    pub has_unknown_words: bool,
    /// False if a subject had to be guessed.
    pub is_sure: bool,
    /// What the next sentence is about, unless it names something else.
    pub topic: Vec<Term>,
}

/// What the phrases that follow are said of.
#[derive(Clone)]
enum Subject {
    Named(Vec<Term>),
    /// The sentence has turned to something that has no name. It may be any of these.
    Unknown(Vec<Term>),
}

struct Scan<'a, 'b> {
    reader: &'a mut Reader<'b>,
    matcher: &'a Matcher<'a>,
    kind: SentenceKind,
    subject: Subject,
    topic: Vec<Term>,
    /// The position of each word that nothing accounts for.
    left_over: Vec<usize>,
    /// Where the present clause starts: among the words, and among the rules.
    clause: (usize, usize),
    /// Rules that stand in brackets, where the words around them cannot take them back.
    bracketed: Vec<Rule>,
    has_unknown_words: bool,
    is_sure: bool,
}

pub fn read(reader: &mut Reader, text: &str, mut kind: SentenceKind, topic: &[Term]) -> Outcome {
    let mut words = nouns::resolved(text, &reader.scope);
    let names = reader.scope.name_count();
    define_names(reader, &words, kind);
    if reader.scope.name_count() > names {
        words = nouns::resolved(text, &reader.scope);
    }
    let find = |table: &str| with_matcher(&words, |matcher| matcher.find(table));
    if find("promise").is_some() && find("no_promise").is_none() {
        kind = SentenceKind::Constraint;
    } else if kind == SentenceKind::Story || find("aside").or(find("no_promise")).is_some() {
        let may_bound = reader.scope.is_stdin() && words.iter().any(|word| !word.things.is_empty());
        if (find("given").is_none() && !may_bound) || kind == SentenceKind::Constraint {
            return Outcome { is_understood: true, has_unknown_words: false, is_sure: true, topic: topic.into() };
        }
        // What follows is said of the answer.
        let question = find("asks").unwrap_or(words.len());
        words.truncate(question);
    }
    with_matcher(&words, |matcher| {
        let clause = (0, reader.scope.rules.len());
        let mut scan = Scan {
            reader,
            matcher,
            kind,
            subject: Subject::Named(topic.into()),
            topic: topic.into(),
            left_over: Vec::new(),
            clause,
            bracketed: Vec::new(),
            has_unknown_words: false,
            is_sure: true,
        };
        if topic.is_empty() {
            scan.lose_subject();
        }
        let mut at = 0;
        while at < words.len() {
            at = scan.step(at);
        }
        scan.end_clause(at);
        Outcome {
            is_understood: scan.is_understood(),
            has_unknown_words: scan.has_unknown_words,
            is_sure: scan.is_sure,
            topic: scan.topic,
        }
    })
}

/// Takes note of the new names in `n == a.length` and `edges[i] = [u, v]`, so that the rest of the sentence can use them.
fn define_names(reader: &mut Reader, words: &[Word], kind: SentenceKind) {
    let tables: &[&str] = match (kind, reader.boldness) {
        (SentenceKind::Story, _) => &[],
        (_, Boldness::Literal) => &["definitions"],
        _ => &["definitions", "derivations"],
    };
    for at in 0..words.len() {
        let matches = with_matcher(words, |matcher| tables.iter().flat_map(|table| matcher.matches(table, at)).next());
        if let Some(found) = matches {
            reader.apply(found.meaning, &found.slots, false);
        }
        let is_array = |word: &&Word| word.things.iter().any(|thing| reader.scope.depth(thing) > 0);
        let follows_its_rows = words[at].text == "[" || (at > 0 && words[at - 1].text == "==");
        if let Some(rows) = words[..at].iter().rev().find(is_array)
            && follows_its_rows
        {
            reader.name_columns(words, at, &rows.things);
        }
    }
}

impl Scan<'_, '_> {
    fn lose_subject(&mut self) {
        self.subject = Subject::Unknown(self.reader.scope.candidates());
    }

    fn is_in_brackets(&self, at: usize) -> bool {
        self.matcher.words[..at].iter().fold(0, |open, word| slots::open_after(word, open)) > 0
    }

    /// Reads whatever starts here, and gives where that ends.
    fn step(&mut self, at: usize) -> usize {
        let known = self.reader.scope.rules.len();
        if let Some(end) = self.rule(at) {
            if self.is_in_brackets(at) {
                self.bracketed.extend_from_slice(&self.reader.scope.rules[known..]);
            }
            return end;
        }
        if let Some(end) = self.matcher.skip("boilerplate", at) {
            return end;
        }
        if let Some(end) = self.matcher.skip("count", at) {
            self.lose_subject();
            return end;
        }
        let word = &self.matcher.words[at];
        let ending = if word.follows_space { None } else { self.matcher.skip("ending", at) };
        let filler = self.matcher.skip("filler", at).max(ending);
        let is_only_a_name = filler.is_none_or(|end| end == at + 1);
        if let Some((end, things)) = slots::lists(self.matcher.words, at).pop().filter(|_| is_only_a_name) {
            self.name_subject(at, things);
            return end;
        }
        if let Some(end) = self.matcher.skip("break", at).filter(|&end| Some(end) >= filler && !self.is_in_brackets(at))
        {
            self.end_clause(end);
            return end;
        }
        self.part(at, filler.unwrap_or(at)).or(filler).unwrap_or_else(|| self.unknown_word(at))
    }

    fn name_subject(&mut self, at: usize, things: Vec<Term>) {
        // In "the number of ones in s", `s` is not the subject.
        let follows_unknown = self.left_over.last().is_some_and(|&last| last >= self.clause.0);
        let is_object = at > 0 && follows_unknown && self.matcher.skip("preposition", at - 1).is_some();
        if !is_object {
            // In "the number of cities n", the words before it only say what it is.
            if self.reader.scope.rules.len() == self.clause.1 && !self.clause_words().any(|at| self.may_restrict(at)) {
                self.left_over.retain(|&at| at < self.clause.0);
            }
            self.topic.clone_from(&things);
            self.subject = Subject::Named(things);
        }
    }

    /// The words of the present clause that are left over.
    fn clause_words(&self) -> impl Iterator<Item = usize> {
        self.left_over.iter().copied().filter(|&at| at >= self.clause.0)
    }

    fn has(&self, table: &str, at: usize) -> bool {
        self.matcher.skip(table, at).is_some()
    }

    /// Whether the word restricts the input wherever it stands.
    fn is_telling(&self, at: usize) -> bool {
        self.matcher.words[at].token.is_relation() || self.has("warning", at)
    }

    /// Whether it does, unless it only explains what a value means.
    fn may_restrict(&self, at: usize) -> bool {
        let is_value = matches!(self.matcher.words[at].token, Token::Number { .. } | Token::Text(_) | Token::Broken(_));
        is_value || self.has("caution", at) || self.has("veto", at) || self.is_telling(at)
    }

    /// "Each element" or "its length", which turns to a part of the topic.
    fn part(&mut self, at: usize, shortest: usize) -> Option<usize> {
        for found in self.matcher.matches("parts", at).iter().filter(|found| found.end >= shortest) {
            let part_of =
                |whole: &[Term]| meaning::terms(found.meaning, &vec![('S', whole.into())], &self.reader.scope);
            let subject = match &self.subject {
                Subject::Named(_) => part_of(&self.topic).map(Subject::Named),
                Subject::Unknown(wholes) => {
                    let parts: Vec<Term> =
                        wholes.iter().filter_map(|whole| part_of(std::slice::from_ref(whole))).flatten().collect();
                    let is_clear =
                        parts.len() == 1 && self.left_over.is_empty() && self.kind == SentenceKind::Constraint;
                    if is_clear {
                        Some(Subject::Named(parts))
                    } else {
                        Some(parts).filter(|parts| !parts.is_empty()).map(Subject::Unknown)
                    }
                }
            };
            if let Some(subject) = subject {
                self.subject = subject;
                return Some(found.end);
            }
        }
        None
    }

    fn unknown_word(&mut self, at: usize) -> usize {
        let words = self.matcher.words;
        let is_korean = |word: &Word| word.text.starts_with(is_hangul) && word.things.is_empty();
        let rest =
            words[at + 1..].iter().take_while(|next| is_korean(&words[at]) && is_korean(next) && !next.follows_space);
        let end = at + 1 + rest.count();
        self.left_over.extend(at..end);
        self.has_unknown_words = true;
        // Korean puts many words between a subject and its verb, and marks a new subject by its ending.
        let turns_away = !is_korean(&words[at]) || self.matcher.skip("topic", end - 1).is_some();
        if turns_away && !self.is_in_brackets(at) {
            self.lose_subject();
        }
        end
    }

    /// Some stories give the bounds. Since they also compare for other reasons, only a missing upper bound is taken.
    fn bound_in_story(&mut self, at: usize) -> Option<usize> {
        let Subject::Named(things) = self.subject.clone() else { return self.chain_in_story(at) };
        let is_open = things.iter().all(|thing| self.reader.scope.ceiling(&self.reader.scope.leaf(thing)).is_none());
        let matches = self.matcher.matches("bounds", at);
        let mut ranges = matches.iter().filter(|found| is_open && found.meaning.ends_with("<= B"));
        let slots = |found: &Match| [&found.slots[..], &[('S', things.clone())]].concat();
        let found = ranges.find(|found| self.reader.apply(found.meaning, &slots(found), true));
        found.map(|found| found.end).or_else(|| self.chain_in_story(at))
    }

    fn chain_in_story(&mut self, at: usize) -> Option<usize> {
        let (end, rules) = comparison::chain_at(self.matcher.words, at)?;
        let is_new_ceiling = |rule: &Rule| {
            let terms = rule.terms();
            rule.is_order() && terms[1].is_constant() && self.reader.scope.ceiling(terms[0]).is_none()
        };
        (rules.len() > 1 && rules.iter().any(is_new_ceiling) && self.reader.state(rules)).then_some(end)
    }

    fn rule(&mut self, at: usize) -> Option<usize> {
        let may_bound = self.kind == SentenceKind::Story
            && self.reader.scope.is_stdin()
            && self.reader.boldness > Boldness::Literal;
        if let Some(end) = may_bound.then(|| self.bound_in_story(at)).flatten() {
            return Some(end);
        }
        let tables: &[&str] = match self.kind {
            SentenceKind::Story if self.matcher.skip("loose", at).is_some() => &[],
            SentenceKind::Story => &["structures"],
            SentenceKind::Constraint if self.reader.boldness == Boldness::Guessing => {
                &["structures", "bounds", "last_resorts"]
            }
            SentenceKind::Constraint => &["structures", "bounds"],
        };
        let chain = comparison::chain_at(self.matcher.words, at).filter(|_| self.kind == SentenceKind::Constraint);
        let mut matches: Vec<Match> = tables.iter().flat_map(|table| self.matcher.matches(table, at)).collect();
        matches.retain(|found| chain.as_ref().is_none_or(|(end, _)| found.end > *end));
        matches.sort_by_key(|found| std::cmp::Reverse(found.end));
        matches.dedup_by(|a, b| (a.end, a.meaning, &a.slots) == (b.end, b.meaning, &b.slots));
        if let Some(found) = matches.iter().take(8).find(|found| self.apply(found)) {
            return Some(found.end);
        }
        if let Some((end, rules)) = chain {
            let about = self.matcher.words[at..end].iter().find(|word| !word.things.is_empty());
            if let Some(word) = about
                && !self.is_in_brackets(at)
            {
                self.name_subject(0, word.things.clone());
            }
            if !self.reader.state(rules) {
                self.left_over.extend(at..end);
            }
            return Some(end);
        }
        match &self.subject {
            Subject::Named(rows) if self.kind == SentenceKind::Constraint => {
                self.reader.name_columns(self.matcher.words, at, rows)
            }
            _ => None,
        }
    }

    fn apply(&mut self, found: &Match) -> bool {
        let apply_to = |reader: &mut Reader, subject: &[Term], is_guess: bool| {
            reader.apply(
                found.meaning,
                &[&found.slots[..], &[('S', subject.into()), ('U', subject.into())]].concat(),
                is_guess,
            )
        };
        let mentions =
            |slot: &str| found.meaning.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == slot);
        if !mentions("S") && !mentions("U") {
            return found.meaning == "nothing" || apply_to(self.reader, &[], false);
        }
        if let Some(things) = self.things_after(found.end)
            && mentions("S")
        {
            return apply_to(self.reader, &things, false);
        }
        if self.kind == SentenceKind::Story && self.reader.scope.is_stdin() {
            return matches!(&self.subject, Subject::Named(things) if self.left_over.is_empty() && apply_to(self.reader, things, false));
        }
        if self.kind == SentenceKind::Story {
            // It is kept for each thing in the sentence that bears it out, unless it is plainly said of one.
            let is_of_subject = matches!(&self.subject, Subject::Named(things) if apply_to(self.reader, things, false));
            let named = self.matcher.words.iter().flat_map(|word| word.things.clone());
            let things: Vec<Term> = named.filter(|thing| thing.indices().is_empty()).collect();
            return is_of_subject || things.chunks(1).filter(|thing| apply_to(self.reader, thing, false)).count() > 0;
        }
        let candidates = match self.subject.clone() {
            Subject::Named(things) if mentions("S") => return apply_to(self.reader, &things, false),
            Subject::Named(_) => self.reader.scope.candidates(),
            Subject::Unknown(candidates) => candidates,
        };
        let unnamed = self.reader.scope.unnamed();
        if !unnamed.is_empty()
            && !self.clause_words().any(|at| self.may_restrict(at))
            && apply_to(self.reader, &unnamed, true)
        {
            self.left_over.retain(|&at| at < self.clause.0);
            self.topic.clone_from(&unnamed);
            self.subject = Subject::Named(unnamed);
            return true;
        }
        let is_clear = candidates.len() == 1 && self.left_over.is_empty();
        let is_denied =
            self.clause_words().any(|at| self.is_telling(at) || self.has("veto", at) || self.has("totals", at));
        if !is_clear && (self.reader.boldness < Boldness::Guessing || is_denied) {
            return false;
        }
        let contradicted = self.reader.contradicted.clone();
        let chosen = candidates.chunks(1).find(|candidate| apply_to(self.reader, candidate, !is_clear));
        self.reader.contradicted = contradicted;
        let Some(chosen) = chosen else { return false };
        // The words so far stood for that subject.
        self.left_over.retain(|&at| at < self.clause.0);
        self.is_sure &= is_clear;
        self.topic = chosen.into();
        self.subject = Subject::Named(chosen.into());
        true
    }

    /// The things that a phrase stands before, as "distinct" does in "distinct integers a and b".
    fn things_after(&self, end: usize) -> Option<Vec<Term>> {
        let words = self.matcher.words;
        let mut at = Some(end).filter(|&end| words.get(end).is_some_and(|next| next.text != "of"))?;
        while let Some(after) = self.matcher.skip("kind", at).filter(|_| words[at].things.is_empty()) {
            at = after;
        }
        let is_count = self.matcher.skip("count", at).is_some();
        slots::lists(words, at).pop().map(|(_, things)| things).filter(|_| !is_count)
    }

    /// A word such as "not" or "if" that is left over may turn the clause's rules into their opposite.
    fn end_clause(&mut self, at: usize) {
        let (first_word, first_rule) = self.clause;
        let is_veto =
            |&at: &usize| at >= first_word && !self.is_in_brackets(at) && self.matcher.skip("veto", at).is_some();
        if self.kind == SentenceKind::Constraint && self.left_over.iter().any(is_veto) {
            let rules = self.reader.scope.rules.split_off(first_rule);
            self.reader.scope.rules.extend(rules.into_iter().filter(|rule| self.bracketed.contains(rule)));
        }
        self.clause = (at, self.reader.scope.rules.len());
    }

    fn is_understood(&self) -> bool {
        if self.kind == SentenceKind::Story {
            // The story of a contest problem leaves its promises to the section on the input.
            return self.reader.scope.is_stdin() || !self.left_over.iter().any(|&at| self.has("story_warning", at));
        }
        let words = self.matcher.words;
        // A definition follows its verb in English, and comes before it in Korean.
        let definition =
            self.matcher.find("means").map(|at| if words[at].text.starts_with(is_hangul) { 0 } else { at });
        let may_describe = definition.is_some() || self.matcher.find("introduces").is_some();
        let restricts = |&at: &usize| {
            let is_defining = definition.is_some_and(|start| at >= start);
            !may_describe || if is_defining { self.is_telling(at) } else { self.may_restrict(at) }
        };
        !self.left_over.iter().any(restricts)
    }
}

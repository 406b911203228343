//! Tables of phrases, and finding where a phrase matches. The top of `english.txt` explains how one is written.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::input::spec::{Dialect, Term, Token, is_hangul, spaced_tokens, tokens};

const FILES: [&str; 2] = [include_str!("english.txt"), include_str!("korean.txt")];
/// The most words that `...` passes over, and the most times that `*` repeats.
const LONGEST_GAP: usize = 20;
const MOST_REPEATS: usize = 5;

/// A token of a sentence.
#[derive(Clone, Debug)]
pub struct Word {
    pub token: Token,
    /// In lower case, as a phrase would have it.
    pub text: String,
    pub follows_space: bool,
    /// The parts of the input that it names, if any.
    pub things: Vec<Term>,
}

/// What each slot of a phrase stands for.
pub type Slots = Vec<(char, Vec<Term>)>;
/// Gives each way to fill a slot from a position on: where it ends, and with what.
pub type Filler<'a> = &'a dyn Fn(char, usize) -> Vec<(usize, Slots)>;

#[derive(Clone)]
enum Element {
    Word(String),
    /// A later syllable of a Korean word, which no space may come before.
    Attached(String),
    Slot(char),
    Either(Vec<Vec<Element>>),
    /// Any phrase of another table.
    Table(String),
    Repeat(Box<Element>),
    Gap,
    /// The phrase ends here. What follows must be there, but stays in the sentence.
    End,
}

struct Row {
    phrase: Vec<Element>,
    meaning: &'static str,
}

#[derive(Default)]
struct Table {
    rows: Vec<Row>,
    /// The rows that can start with each word. Those that can start with anything are under the empty one.
    by_first_word: HashMap<String, Vec<usize>>,
}

#[derive(Clone)]
pub struct Match {
    pub end: usize,
    pub slots: Slots,
    pub meaning: &'static str,
    /// How far the words have been matched, which may be beyond `end`.
    at: usize,
    is_ended: bool,
}

static TABLES: LazyLock<HashMap<&'static str, Table>> = LazyLock::new(load);

fn text_of(token: &Token) -> String {
    match token {
        Token::Name(name) => name.to_lowercase(),
        Token::Mark(mark) => (*mark).into(),
        Token::Other(letter) => letter.to_string(),
        Token::Text(text) => format!("\"{}\"", text.to_lowercase()),
        Token::Number { value, is_decimal } => Term::signed(*value, *is_decimal).to_string(),
        Token::Term(_) | Token::Broken(_) => "?".into(),
    }
}

pub fn words(sentence: &str) -> Vec<Word> {
    let word = |(follows_space, token)| Word { text: text_of(&token), token, follows_space, things: Vec::new() };
    spaced_tokens(sentence, Dialect::Prose).into_iter().map(word).collect()
}

impl Word {
    /// Itself, and what it may be the plural of.
    fn forms(&self) -> impl Iterator<Item = &str> {
        let stems = ["s", "es"].into_iter().filter_map(|ending| self.text.strip_suffix(ending));
        stems.filter(|stem| stem.len() > 2).chain([&*self.text])
    }
}

fn load() -> HashMap<&'static str, Table> {
    let mut tables: HashMap<&str, Table> = HashMap::new();
    let mut name = "";
    for line in FILES.iter().flat_map(|file| file.lines()).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(title) = line.strip_prefix("== ") {
            name = title;
            continue;
        }
        let (phrases, meaning) = line.split_once(" => ").unwrap_or((line, ""));
        let rows = alternatives(&mut phrases.chars().peekable()).into_iter().map(|phrase| Row { phrase, meaning });
        tables.entry(name).or_default().rows.extend(rows);
    }
    for name in tables.keys().copied().collect::<Vec<_>>() {
        let mut by_first_word: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, row) in tables[name].rows.iter().enumerate() {
            first_words(&tables, &row.phrase)
                .into_iter()
                .for_each(|word| by_first_word.entry(word).or_default().push(at));
        }
        tables.entry(name).or_default().by_first_word = by_first_word;
    }
    tables
}

/// Reads up to a closing bracket, or to the end.
fn alternatives(letters: &mut std::iter::Peekable<std::str::Chars>) -> Vec<Vec<Element>> {
    let mut all = Vec::new();
    let mut phrase = Vec::new();
    while let Some(letter) = letters.next().filter(|letter| !")]".contains(*letter)) {
        match letter {
            ' ' => {}
            '|' => all.push(std::mem::take(&mut phrase)),
            '(' => phrase.push(Element::Either(alternatives(letters))),
            '[' => phrase.push(Element::Either([alternatives(letters), vec![Vec::new()]].concat())),
            '\\' => phrase.extend(letters.next().map(|sign| Element::Word(sign.into()))),
            _ => {
                let rest = std::iter::from_fn(|| letters.next_if(|next| !" |()[]\\".contains(*next)));
                phrase.extend(elements(&[letter].into_iter().chain(rest).collect::<String>()));
            }
        }
    }
    all.push(phrase);
    all
}

fn elements(written: &str) -> Vec<Element> {
    if let Some(table) = written.strip_prefix('@') {
        let one = Element::Table(table.trim_end_matches('*').into());
        return vec![if table.ends_with('*') { Element::Repeat(one.into()) } else { one }];
    }
    match (written, written.parse::<char>()) {
        ("...", _) => vec![Element::Gap],
        ("::", _) => vec![Element::End],
        (_, Ok(slot @ 'A'..='Z')) => vec![Element::Slot(slot)],
        _ => {
            let is_korean = written.chars().all(is_hangul);
            let element = |(at, token)| {
                if at > 0 && is_korean { Element::Attached(text_of(token)) } else { Element::Word(text_of(token)) }
            };
            tokens(written, Dialect::Prose).iter().enumerate().map(element).collect()
        }
    }
}

fn first_words(tables: &HashMap<&str, Table>, phrase: &[Element]) -> Vec<String> {
    let Some((first, rest)) = phrase.split_first() else { return Vec::new() };
    let of_table = |name: &str| {
        let table = tables.get(name).unwrap_or_else(|| panic!("the grammar has no table `{name}`"));
        table.rows.iter().flat_map(|row| first_words(tables, &row.phrase)).collect::<Vec<_>>()
    };
    match first {
        Element::Word(word) | Element::Attached(word) => vec![word.clone()],
        Element::Table(name) => of_table(name),
        Element::Repeat(one) => [first_words(tables, std::slice::from_ref(one)), first_words(tables, rest)].concat(),
        Element::Either(choices) => {
            let may_be_empty = choices.iter().any(Vec::is_empty);
            let later = if may_be_empty { first_words(tables, rest) } else { Vec::new() };
            choices.iter().flat_map(|choice| first_words(tables, choice)).chain(later).collect()
        }
        Element::Slot(_) | Element::Gap | Element::End => vec![String::new()],
    }
}

pub struct Matcher<'a> {
    pub words: &'a [Word],
    pub fill: Filler<'a>,
}

impl Matcher<'_> {
    /// Each way in which a phrase of the table matches here. The longest comes first, and then the earliest in the table.
    pub fn matches(&self, table: &str, at: usize) -> Vec<Match> {
        let mut all = self.table(table, &Match { end: at, slots: Vec::new(), meaning: "", at, is_ended: false });
        all.retain(|found| found.end > at);
        all.sort_by_key(|found| std::cmp::Reverse(found.end));
        all
    }

    /// Where the longest phrase of the table ends, if one starts here.
    pub fn skip(&self, table: &str, at: usize) -> Option<usize> {
        self.matches(table, at).first().map(|found| found.end)
    }

    /// Where a phrase of the table first starts.
    pub fn find(&self, table: &str) -> Option<usize> {
        (0..self.words.len()).find(|&at| self.skip(table, at).is_some())
    }

    fn table(&self, name: &str, start: &Match) -> Vec<Match> {
        let table = &TABLES[name];
        let Some(word) = self.words.get(start.at) else { return Vec::new() };
        let mut rows: Vec<usize> =
            word.forms().chain([""]).filter_map(|form| table.by_first_word.get(form)).flatten().copied().collect();
        rows.sort_unstable();
        rows.dedup();
        let mut all = Vec::new();
        for Row { phrase, meaning } in rows.into_iter().map(|at| &table.rows[at]) {
            all.extend(self.phrase(phrase, start).into_iter().map(|found| Match { meaning, ..found }));
        }
        all
    }

    fn phrase(&self, phrase: &[Element], start: &Match) -> Vec<Match> {
        let Some((first, rest)) = phrase.split_first() else { return vec![start.clone()] };
        self.element(first, start).iter().flat_map(|next| self.phrase(rest, next)).collect()
    }

    fn element(&self, element: &Element, start: &Match) -> Vec<Match> {
        let up_to = |at: usize| Match { at, end: if start.is_ended { start.end } else { at }, ..start.clone() };
        match element {
            Element::Word(wanted) => match self.words.get(start.at) {
                Some(word) if word.forms().any(|form| form == wanted) => vec![up_to(start.at + 1)],
                _ => Vec::new(),
            },
            Element::Attached(wanted) => match self.words.get(start.at) {
                Some(word) if word.text == *wanted && !word.follows_space => vec![up_to(start.at + 1)],
                _ => Vec::new(),
            },
            Element::Slot(slot) => {
                let filled =
                    |(at, slots): (usize, Slots)| Match { slots: [start.slots.clone(), slots].concat(), ..up_to(at) };
                (self.fill)(*slot, start.at).into_iter().map(filled).collect()
            }
            Element::Either(choices) => choices.iter().flat_map(|choice| self.phrase(choice, start)).collect(),
            Element::Table(name) => self.table(name, start),
            Element::Repeat(one) => {
                let longest = |from: &Match| self.element(one, from).into_iter().max_by_key(|next| next.at);
                std::iter::successors(Some(start.clone()), longest).take(MOST_REPEATS + 1).collect()
            }
            Element::Gap => {
                let is_plain = |word: &&Word| !matches!(word.token, Token::Number { .. }) && !word.token.is_relation();
                let count = self.words[start.at..].iter().take(LONGEST_GAP).take_while(is_plain).count();
                (start.at..=start.at + count).map(up_to).collect()
            }
            Element::End => vec![Match { is_ended: true, ..start.clone() }],
        }
    }
}

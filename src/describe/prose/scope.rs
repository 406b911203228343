//! What the names of a statement stand for, and what has been read of them so far.

use super::phrase::{self, Word};
use crate::input::spec::{Function, Index, Operator, Relation, Rule, Term, Token, reference_at};
use crate::interface::Type;

/// Something that a rule can name: a function's parameter, or a variable of a layout.
#[derive(Clone)]
pub struct Subject {
    /// As the statement writes it.
    pub name: String,
    /// As a rule writes it.
    pub formal: String,
    pub is_text: bool,
    /// Levels of array, where a string is none.
    pub depth: usize,
    /// The type of its nodes, if it is a linked list or a tree.
    pub node: Option<Type>,
    /// The line of the layout that it is on. A parameter has none.
    pub line: Option<usize>,
    /// What is added to a row's number to give the statement's `i`.
    pub offset: i128,
    /// The sentence that introduces it, if that is known.
    pub sentence: Option<usize>,
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub subjects: &'a [Subject],
    /// Names that the statement gives, such as the `n` of `n == a.length`. A name may be several words.
    aliases: Vec<(Vec<String>, Vec<Term>)>,
    pub rules: Vec<Rule>,
    /// Whether the statement says that edges have a direction, or that they have none.
    pub is_directed: Option<bool>,
    /// The sentence that is being read.
    pub sentence: usize,
}

/// The `a` and the `i` of `a_i`.
pub fn split_subscript(name: &str) -> (&str, Option<&str>) {
    match name.rsplit_once('_') {
        Some((stem, index)) if index.len() == 1 || index == "ij" || index.parse::<u32>().is_ok() => (stem, Some(index)),
        _ => (name.trim_end_matches('_'), None),
    }
}

fn subscript_indices(subscript: &str) -> Vec<Index> {
    subscript
        .parse()
        .map_or_else(|_| subscript.chars().map(Index::every).collect(), |position| vec![Index::At(position)])
}

/// The words after which `a` is a name, and not an article.
const AFTER_A_NAME: [&str; 16] = [
    "and",
    "or",
    "is",
    "are",
    "of",
    "in",
    "to",
    "has",
    "will",
    "consists",
    "consisting",
    "contains",
    "does",
    "can",
    "must",
    "with",
];

pub fn is_article(words: &[Word]) -> bool {
    let is_english = |next: &Word| match &next.token {
        Token::Name(name) => {
            name.is_ascii() && name.len() > 1 && !name.contains('_') && !AFTER_A_NAME.contains(&&**name)
        }
        other => matches!(other, Token::Number { .. } | Token::Text(_)),
    };
    words[0].text == "a" && words.get(1).is_some_and(is_english)
}

impl<'a> Scope<'a> {
    pub fn new(subjects: &'a [Subject]) -> Self {
        let mut scope = Self { subjects, aliases: Vec::new(), rules: Vec::new(), is_directed: None, sentence: 0 };
        // A table's header may be a phrase with the name in brackets.
        for subject in subjects {
            for name in subject.name.split(['(', ')']) {
                scope.define(&phrase::words(name), vec![Term::name(&subject.formal)]);
            }
            // `x_i` is each of `x_1` and `x_2`.
            if let (stem, Some(_)) = split_subscript(&subject.name)
                && subject.line.is_some()
            {
                scope.define(&phrase::words(&format!("{stem}_i")), vec![Term::name(&subject.formal)]);
            }
        }
        scope
    }

    pub fn is_stdin(&self) -> bool {
        self.subjects.iter().any(|subject| subject.line.is_some())
    }

    /// Several arrays may share the name of a column.
    pub fn define(&mut self, name: &[Word], terms: Vec<Term>) {
        let key: Vec<String> = name.iter().map(|word| word.token.word().unwrap_or(&word.text).to_owned()).collect();
        match self.aliases.iter_mut().find(|(known, _)| *known == key) {
            Some((_, known)) => {
                known.extend(terms.into_iter().filter(|term| !known.contains(term)).collect::<Vec<_>>())
            }
            None if !key.is_empty() => self.aliases.push((key, terms)),
            None => {}
        }
    }

    pub fn name_count(&self) -> usize {
        self.aliases.iter().map(|(_, terms)| terms.len()).sum()
    }

    fn lookup(&self, is_it: impl Fn(&str) -> bool) -> Option<Vec<Term>> {
        let found = self.aliases.iter().filter(|(key, _)| key.len() == 1 && is_it(&key[0]));
        let terms: Vec<Term> = found.flat_map(|(_, terms)| terms.clone()).collect();
        Some(terms).filter(|terms| !terms.is_empty())
    }

    pub fn knows(&self, name: &str) -> bool {
        self.lookup(|known| known == name).is_some()
    }

    /// Statements are loose with names. They write `ui` for `u_i`, `query[i]` for `queries[i]`, and `Nums` for `nums`.
    fn find(&self, name: &str, is_indexed: bool) -> Option<Vec<Term>> {
        let (stem, subscript) = split_subscript(name);
        let singular =
            |name: &str| name.trim_end_matches(char::is_numeric).trim_end_matches(['s', 'e', 'i', 'y']).to_lowercase();
        let is_loosely = |known: &str| known.len() > 2 && singular(known) == singular(name);
        let is_column = |known: &str| {
            let (known_stem, known_subscript) = split_subscript(known);
            let is_each = matches!(known_subscript, Some("i" | "j"))
                && subscript.is_none_or(|index| index.parse::<u32>().is_err());
            (is_each && known_stem == stem) || known.replace('_', "") == name.replace('_', "")
        };
        // `N` and `n` may well be two things in a function's statement.
        let ignores_case = name.len() > 1 || self.is_stdin();
        self.lookup(|known| known == name)
            .or_else(|| self.lookup(is_column))
            .or_else(|| self.elements(stem, subscript?))
            .or_else(|| self.lookup(|known| ignores_case && known.eq_ignore_ascii_case(name)))
            .or_else(|| self.lookup(|known| is_indexed && is_loosely(known)))
            .or_else(|| self.run_together(name))
    }

    fn elements(&self, stem: &str, subscript: &str) -> Option<Vec<Term>> {
        let arrays = self
            .lookup(|known| known == stem)
            .or_else(|| self.lookup(|known| known.strip_suffix('s') == Some(stem)))?;
        Some(arrays.iter().map(|array| self.indexed(array, &subscript_indices(subscript))).collect())
    }

    /// `Ai` is an element, and `NM` a product.
    fn run_together(&self, name: &str) -> Option<Vec<Term>> {
        let (first, rest) = name.split_at_checked(1)?;
        let [first] = &self.lookup(|known| known == first)?[..] else { return None };
        if ["i", "j", "ij"].contains(&rest) && (self.depth(first) > 0 || self.is_text(first)) {
            return Some(vec![self.indexed(first, &subscript_indices(rest))]);
        }
        let [second] = &self.lookup(|known| known == rest && rest.len() == 1)?[..] else { return None };
        let is_english = [
            "an", "as", "at", "am", "be", "by", "do", "if", "in", "is", "it", "no", "of", "on", "or", "so", "to", "we",
        ]
        .contains(&&*name.to_lowercase());
        (!is_english).then(|| vec![first.clone().with(Operator::Multiply, second.clone())])
    }

    /// A column, and a number that stands once in each test, need no index.
    fn indexed(&self, term: &Term, indices: &[Index]) -> Term {
        let is_plain_number = self.depth(term) == 0 && !self.is_text(term);
        let needs_none =
            is_plain_number && indices.iter().all(|index| index.letter().is_some_and(|letter| "ijk".contains(letter)));
        if needs_none { term.clone() } else { term.with_indices(&[term.indices(), indices].concat()) }
    }

    /// What the words at the start name, and how many words that takes.
    pub fn thing_at(&self, words: &[Word]) -> Option<(Vec<Term>, usize)> {
        let is_spelled = |key: &[String]| {
            key.len() <= words.len() && key.iter().zip(words).all(|(part, word)| part.to_lowercase() == word.text)
        };
        let phrases = self.aliases.iter().filter(|(key, _)| key.len() > 1 && is_spelled(key));
        if let Some((key, terms)) = phrases.max_by_key(|(key, _)| key.len()) {
            return Some((terms.clone(), key.len()));
        }
        if words[0].token.word().is_none() || is_article(words) {
            return None;
        }
        // A bracket that follows a space opens a range or a list, and no index.
        let attached =
            1 + words[1..].iter().take(40).take_while(|word| !(word.follows_space && word.text == "[")).count();
        let tokens: Vec<Token> = words[..attached].iter().map(|word| word.token.clone()).collect();
        let (written, length) = reference_at(&tokens)?;
        let measured = written.argument_of(Function::Len);
        let Term::Name(name, indices) = measured.unwrap_or(&written) else { return None };
        let found = self.find(name, length > 1)?;
        let terms = found.iter().map(|term| self.indexed(term, indices));
        Some((if measured.is_some() { terms.map(Term::length).collect() } else { terms.collect() }, length))
    }

    /// The subject that a name belongs to. A formula has none.
    pub fn owner(&self, term: &Term) -> Option<&'a Subject> {
        let Term::Name(name, _) = term else { return None };
        self.subjects.iter().find(|subject| subject.formal == *name)
    }

    /// The levels of array that it leaves open. It is -1 for a string's characters.
    pub fn depth(&self, term: &Term) -> isize {
        self.owner(term).map_or(0, |owner| owner.depth as isize - term.indices().len() as isize)
    }

    pub fn is_text(&self, term: &Term) -> bool {
        self.owner(term).is_some_and(|owner| owner.is_text)
    }

    /// The numbers or strings in it.
    pub fn leaf(&self, term: &Term) -> Term {
        match self.depth(term) {
            ..0 => term.with_indices(&term.indices()[..term.indices().len() - 1]),
            depth => (0..depth).fold(term.clone(), |outer, _| outer.each()),
        }
    }

    pub fn roots(&self, is_wanted: impl Fn(&Subject) -> bool) -> Vec<Term> {
        self.subjects.iter().filter(|subject| is_wanted(subject)).map(|subject| Term::name(&subject.formal)).collect()
    }

    /// What a phrase with no subject may be about. What was introduced last comes first.
    pub fn candidates(&self) -> Vec<Term> {
        let mut all: Vec<&Subject> = self.subjects.iter().collect();
        all.sort_by_key(|subject| std::cmp::Reverse(subject.sentence.filter(|&said_in| said_in <= self.sentence)));
        all.into_iter().map(|subject| Term::name(&subject.formal)).collect()
    }

    /// The values that this sentence or the one before introduces without a name.
    pub fn unnamed(&self) -> Vec<Term> {
        let latest = self
            .subjects
            .iter()
            .filter_map(|subject| subject.sentence)
            .filter(|&said_in| said_in <= self.sentence)
            .max();
        let is_near = latest.is_some_and(|said_in| said_in + 1 >= self.sentence);
        self.roots(|subject| is_near && subject.sentence == latest && subject.name.is_empty())
    }

    /// The fixed length that a rule gives to these rows.
    pub fn width(&self, rows: &Term) -> Option<i128> {
        let length = rows.clone().length();
        self.rules.iter().find_map(|rule| match rule {
            Rule::Compare(left, Relation::Equal, right) if *left == length => right.as_whole(),
            Rule::Compare(left, Relation::Equal, right) if *right == length => left.as_whole(),
            _ => None,
        })
    }

    /// What a rule says that this is at most.
    pub fn ceiling(&self, term: &Term) -> Option<(&Term, Relation)> {
        let bare = |term: &Term| term.to_string().replace("[i]", "").replace("[j]", "");
        let wanted = if self.owner(term).is_some() { bare(term) } else { term.to_string() };
        self.rules.iter().find_map(|rule| match rule {
            Rule::Compare(left, relation, right) if relation.is_order() => {
                let written = if self.owner(left).is_some() { bare(left) } else { left.to_string() };
                (written == wanted).then_some((right, *relation))
            }
            _ => None,
        })
    }
}

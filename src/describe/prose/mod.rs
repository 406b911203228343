//! Reading rules out of a statement's sentences, in English and Korean.
//!
//! Each sentence about the input is read, harmless or unread. It is understood only if nothing that could restrict the
//! input is left over in it, because a missed promise would blame a right solution. A reading may be stricter than its
//! sentence, where the examples bear that out: it then misses some inputs, but blames nobody.
//!
//! The wordings are the rows of `english.txt` and `korean.txt`.

mod choices;
mod comparison;
mod meaning;
mod nouns;
mod phrase;
mod reader;
mod scope;
mod sentence;
mod slots;
mod split;

pub use phrase::{Match, Word, words};
pub use reader::Fit;
pub use scope::{Subject, is_article};
pub use slots::with_matcher;
pub use split::{Sentence, sentences};

use self::reader::{Boldness, Reader};
use self::scope::Scope;
use self::sentence::SentenceKind;
use crate::input::spec::{Rule, Term};
use crate::page::Section;
use crate::text::pattern;

/// A longer sentence is not read, which keeps the work linear.
const LONGEST: usize = 1200;
/// A sentence may need a name or a bound from a later one, so those that fail are tried again. A guess comes last, and
/// so takes only what is left.
const ROUNDS: [Boldness; 4] = [Boldness::Literal, Boldness::Deriving, Boldness::Deriving, Boldness::Guessing];

/// What a sentence says.
pub struct Reading {
    pub text: String,
    pub rules: Vec<Rule>,
    pub is_understood: bool,
    pub is_sure: bool,
    /// A reading that an example refused.
    pub contradicted: Option<Rule>,
    topic: Vec<Term>,
}

/// `test` says whether the examples meet some rules.
pub fn read(sentences: &[Sentence], subjects: &[Subject], test: &dyn Fn(Vec<Rule>) -> Fit) -> Vec<Reading> {
    let says = |words: &str| sentences.iter().any(|sentence| pattern(words).is_match(&sentence.text));
    let mut reader = Reader::new(Scope::new(subjects), test);
    reader.scope.is_directed =
        if says(r"(?i)undirected|bi-?directional|two-way|both directions|양방향|무방향|무향|방향[이성 ]*없")
        {
            Some(false)
        } else {
            says(r"(?i)\b(directed|uni-?directional|one-way|prerequisites?)\b|단방향|일방통행|방향 ?그래프")
                .then_some(true)
        };
    let unread = |sentence: &Sentence| Reading {
        text: sentence.text.clone(),
        rules: Vec::new(),
        is_understood: sentence.text.len() > LONGEST && sentence.section == Section::Story,
        is_sure: true,
        contradicted: None,
        topic: Vec::new(),
    };
    let mut readings: Vec<Reading> = sentences.iter().map(unread).collect();
    // The list has the first say on what a name such as `n` is.
    let mut order: Vec<usize> = (0..sentences.len()).filter(|&at| sentences[at].text.len() <= LONGEST).collect();
    order.sort_by_key(|&at| sentences[at].section == Section::Story);
    for (round, boldness) in ROUNDS.into_iter().enumerate() {
        reader.boldness = boldness;
        for &at in &order {
            let kind =
                if sentences[at].section == Section::Story { SentenceKind::Story } else { SentenceKind::Constraint };
            // Much of a story can be read only once the list has been, and it does not say what it left out.
            if readings[at].is_understood && (kind == SentenceKind::Constraint || round != 1) {
                continue;
            }
            let topic = sentences[at].follows.map(|earlier| readings[earlier].topic.clone()).unwrap_or_default();
            let known = reader.scope.rules.len();
            reader.scope.sentence = at;
            let outcome = sentence::read(&mut reader, &sentences[at].text, kind, &topic);
            let reading = &mut readings[at];
            reading.rules.extend_from_slice(&reader.scope.rules[known..]);
            // A contest's list of constraints does not describe, so an item that gave no rule has been missed.
            let is_listed = sentences[at].section == Section::Constraints && reader.scope.is_stdin();
            let is_missed = is_listed && reading.rules.is_empty() && outcome.has_unknown_words;
            reading.is_understood = outcome.is_understood && !is_missed;
            reading.is_sure &= outcome.is_sure;
            reading.contradicted = reader.contradicted.take();
            reading.topic = outcome.topic;
        }
    }
    readings
}

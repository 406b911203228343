//! The layout that sentences describe: "Each of the next m lines contains two integers u and v".
//!
//! The wordings are the rows of the table `layout`. Each means one of the steps in `Scan::take`.

use super::names::{self, Name};
use super::outline::{Field, Line, Outline};
use crate::describe::prose::{Match, Sentence, Word, is_article, with_matcher, words};
use crate::input::spec::{Term, is_hangul};
use crate::page::Section;
use crate::text::pattern;

/// More values than this on a line are an array.
const MOST_SINGLES: i128 = 6;
/// For values that the statement gives no name.
const SPARE_NAMES: &str = "a b c d e f g p q r u v w x y z";

/// A line as far as it has been described.
#[derive(Default)]
struct Draft {
    repeat: Option<String>,
    fields: Vec<Field>,
    /// How many values were announced, and have no name yet.
    count: Option<Term>,
    /// A value that was mentioned, and has no name yet.
    value: Option<Field>,
    /// New names that stand in its bounds.
    bounded: Vec<String>,
    is_joined: bool,
    is_column: bool,
    /// How many more values without a name it has.
    others: usize,
}

#[derive(Default)]
struct Scan {
    outline: Outline,
    draft: Draft,
    depth: usize,
    sentence: usize,
    /// Whether the words only explain an earlier value, and so introduce none.
    is_explaining: bool,
    /// Where the last word such as "string" ends.
    text_end: Option<usize>,
    /// All the sentences, for the names that they use.
    text: String,
}

pub fn outline(sentences: &[Sentence]) -> Outline {
    let on_input = sentences.iter().filter(|sentence| sentence.section != Section::Story);
    let mut scan = Scan { text: on_input.map(|sentence| format!("{} ", sentence.text)).collect(), ..Scan::default() };
    for (number, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.section == Section::Input) {
        scan.sentence = number;
        scan.read(words(&crate::text::cut(&sentence.text, 1200)));
    }
    scan.end_line();
    scan.spread_unnamed();
    scan.outline.has_gaps |= scan.outline.lines.last().is_some_and(|last| last.alternatives.is_empty());
    scan.outline
}

impl Scan {
    fn known(&self) -> impl Iterator<Item = &Field> {
        self.outline.fields().chain(&self.draft.fields)
    }

    fn is_known(&self, name: &str) -> bool {
        self.known().any(|field| field.name == name)
    }

    /// Marks the words that can be a count.
    fn mark_counts(&self, words: &mut [Word]) {
        for word in words {
            let written = names::spelled(word);
            let written = written.strip_suffix("_i").unwrap_or(written);
            let counts = || self.known().filter(|field| field.is_named && field.count.is_none() && !field.is_text);
            let exact = counts().find(|field| field.name == written);
            let found =
                exact.or_else(|| counts().find(|field| field.name.eq_ignore_ascii_case(written) && written != "a"));
            word.things = found.map(|field| Term::name(&field.name)).into_iter().collect();
        }
    }

    fn read(&mut self, mut words: Vec<Word>) {
        self.is_explaining = with_matcher(&words, |matcher| matcher.find("gives").is_none());
        self.text_end = None;
        let mut at = 0;
        while at < words.len() {
            self.mark_counts(&mut words);
            let matches = with_matcher(&words, |matcher| matcher.matches("layout", at));
            at = if let Some(end) = self.bounds(&words, at) {
                end
            } else if let Some(found) = matches.first() {
                self.take(found);
                found.end
            } else {
                self.name(&words, at).unwrap_or(at + 1)
            };
        }
    }

    /// Passes over bounds in brackets, and gives where they end.
    fn bounds(&mut self, words: &[Word], start: usize) -> Option<usize> {
        let mut open = 0;
        let length = words[start..].iter().position(|word| {
            open += i32::from(word.text == "(") - i32::from(word.text == ")");
            open <= 0
        })?;
        if !words[start..start + length].iter().any(|word| word.token.is_relation()) {
            return None;
        }
        for name in (start..start + length).filter_map(|at| self.new_name(words, at)).collect::<Vec<_>>() {
            if !self.draft.bounded.contains(&name.single()) {
                self.draft.bounded.push(name.single());
            }
        }
        Some(start + length + 1)
    }

    fn new_name(&self, words: &[Word], at: usize) -> Option<Name> {
        let mut name = names::name_at(words, at).filter(|_| !is_article(&words[at..]))?;
        if name.stem.len() == 2 && name.stem.ends_with(['i', 'j']) && name.subscripts.is_empty() {
            name.subscripts.extend(name.stem.pop().map(String::from));
        }
        let is_possessive = at > 0 && ["'", "’", "."].contains(&&*words[at - 1].text) && !words[at].follows_space;
        let is_compared = ["≤ {} ≤", "≤ {} <", "≤{}≤", "≤ {},", ", {} ≤", "<= {} <="]
            .iter()
            .any(|form| self.text.contains(&form.replace("{}", &name.stem)));
        let is_beside_korean =
            words.get(name.end).is_some_and(|next| next.text.starts_with(is_hangul) && !next.follows_space);
        let looks_like_one = name.stem.len() == 1 || !name.subscripts.is_empty() || is_compared || is_beside_korean;
        let is_reserved = ["i", "j", "I", "min", "max", "cm", "kg"].contains(&&*name.stem) || words[at].text == "i_th";
        (looks_like_one
            && !is_reserved
            && !is_possessive
            && !self.is_known(&name.single())
            && !self.known().any(|field| field.name == name.stem && field.count.is_some()))
        .then_some(name)
    }

    /// Adds the value that is named here, if one is, and gives where its name ends.
    fn name(&mut self, words: &[Word], at: usize) -> Option<usize> {
        let name = self.new_name(words, at)?;
        let is_awaited =
            self.draft.count.as_ref().is_some_and(|count| !count.is_constant()) && !name.subscripts.is_empty();
        let is_mention = with_matcher(words, |matcher| matcher.skip("after_a_mention", name.end).is_some());
        if (self.is_explaining && !is_awaited) || is_mention {
            return Some(name.end);
        }
        self.draft.value = None;
        self.draft.others = 0;
        let is_text = self.text_end == Some(at);
        let mut field = Field { is_text, sentence: self.sentence, ..Field::named(&name.single()) };
        let mut end = name.end;
        let announced = self.draft.count.take();
        if let Some((series, after)) = names::series(words, &name) {
            field = Field { is_text, sentence: self.sentence, ..series };
            end = after;
        } else if let Some(count) = announced.filter(|count| count.as_whole().is_none_or(|count| count > MOST_SINGLES))
        {
            field = Field { name: name.stem, count: Some(count.to_string()), ..field };
        } else if is_text && words.get(end).is_some_and(|next| ["and", ",", "와", "과"].contains(&&*next.text)) {
            self.text_end = Some(end + 1);
        }
        self.draft.fields.push(field);
        Some(end)
    }

    fn take(&mut self, found: &Match) {
        let takes_count = ["rows", "many", "long"].iter().any(|step| found.meaning.starts_with(step));
        let count = if takes_count { self.count_in(found) } else { None };
        let sentence = self.sentence;
        let value = |is_text: bool| Field { is_text, sentence, ..Field::default() };
        for step in found.meaning.split(' ') {
            match step {
                "explains" => self.is_explaining = true,
                "goes_on" => self.is_explaining = false,
                "tests" => return self.begin_tests(),
                "line" => return self.begin_line(None),
                // A second "first line" is that of each test.
                "first" => {
                    self.begin_tests();
                    self.draft.repeat.take_if(|_| self.draft.fields.is_empty());
                    return self.begin_line(None);
                }
                "rows" => {
                    let count = count.or_else(|| self.spare_count());
                    return self.begin_line(count);
                }
                "rows_but_one" => return self.begin_line(count.map(|last| last.plus(-1))),
                "unknown" => self.outline.has_gaps = true,
                "joined" => self.draft.is_joined = true,
                "column" => self.draft.is_column = true,
                _ if self.is_explaining => return,
                "many" if self.draft.fields.last().is_some_and(|last| last.is_text && last.sentence == sentence) => {
                    return;
                }
                "many" => self.draft.count.clone_from(&count),
                "number" => drop(self.draft.value.get_or_insert(value(false))),
                "another" => self.draft.others += 1,
                "something" if self.draft.fields.is_empty() => drop(self.draft.value.get_or_insert(value(false))),
                "text" => {
                    self.draft.value = Some(value(true));
                    self.text_end = Some(found.end);
                }
                "long" => self.lengthen(count.as_ref()),
                _ => {}
            }
        }
    }

    /// A count with a new name gives that name to the last number, if that has none.
    fn count_in(&mut self, found: &Match) -> Option<Term> {
        let (slot, terms) = found.slots.last()?;
        if *slot == 'W' {
            let name = terms[0].to_string();
            if self.draft.fields.is_empty() && self.draft.value.is_some() && found.meaning.starts_with("rows") {
                self.end_line();
            }
            let last = self.outline.fields_mut().last().filter(|last| !last.is_named && last.count.is_none())?;
            *last = Field { sentence: last.sentence, ..Field::named(&name) };
        }
        terms.first().cloned()
    }

    /// The last number that counts nothing yet.
    fn spare_count(&mut self) -> Option<Term> {
        self.end_line();
        let layout = self.outline.text();
        let is_spare = |field: &&Field| !is_count(&field.name, &layout);
        let lines = self.outline.lines.iter().rev().filter(|line| line.repeat.is_none());
        let count = lines
            .flat_map(|line| line.alternatives.iter().flatten())
            .filter(|field| field.count.is_none())
            .find(is_spare);
        self.outline.has_gaps |= count.is_none();
        count.map(|field| Term::name(&field.name))
    }

    /// "The second line has the heights" speaks of an array, if an earlier number counts nothing else.
    fn spread_unnamed(&mut self) {
        for at in 1..self.outline.lines.len() {
            let layout = self.outline.text();
            let (earlier, later) = self.outline.lines.split_at_mut(at);
            let is_spare = |field: &&Field| field.count.is_none() && !field.is_text && !is_count(&field.name, &layout);
            let previous =
                earlier.iter().rev().filter(|line| line.repeat.is_none()).flat_map(|line| &line.alternatives);
            let count = previous.filter_map(|fields| fields.iter().find(is_spare)).next();
            if let (Some(count), None, [fields]) = (count, &later[0].repeat, &mut later[0].alternatives[..])
                && let [only] = &mut fields[..]
                && !(only.is_named || only.is_text || only.count.is_some() || is_count(&only.name, &layout))
            {
                only.count = Some(count.name.clone());
            }
        }
    }

    /// "Of length n" makes an array of a name that is no string.
    fn lengthen(&mut self, count: Option<&Term>) {
        match self.draft.fields.last_mut() {
            Some(last) if self.draft.value.is_none() && !last.is_text && last.count.is_none() => {
                last.count = count.map(Term::to_string)
            }
            Some(last) if last.is_text && last.count.is_none() => {}
            _ if self.draft.value.as_ref().is_some_and(|value| value.is_text) => {}
            _ => self.draft.count = count.cloned(),
        }
    }

    fn begin_line(&mut self, repeat: Option<Term>) {
        self.is_explaining = false;
        let repeat = repeat.map(|count| count.to_string());
        // "둘째 줄부터 N개의 줄에" and "Then n lines follow. The next n lines" each speak of the same lines twice.
        let is_same = self.draft.repeat.is_some()
            && self.draft.fields.is_empty()
            && (repeat.is_some() || self.draft.count.is_none());
        if is_same && (self.draft.value.is_none() || repeat == self.draft.repeat) {
            self.draft.repeat = repeat.or(self.draft.repeat.take());
            return;
        }
        self.end_line();
        self.draft.repeat = repeat.filter(|count| count != "1");
    }

    fn begin_tests(&mut self) {
        let has_one_line = self.outline.lines.len() + usize::from(self.draft.has_values()) == 1;
        if self.depth > 0
            || !has_one_line
            || (self.outline.lines.is_empty() && self.draft.fields.is_empty() && self.draft.value.is_none())
        {
            return;
        }
        self.draft.repeat = None;
        self.end_line();
        let first = self.outline.fields().next().map(|field| field.name.clone());
        self.outline.lines.push(Line { repeat: first, ..Line::default() });
        self.depth = 1;
    }

    fn end_line(&mut self) {
        let Draft { mut repeat, mut fields, count, value, bounded, is_joined, is_column, others } =
            std::mem::take(&mut self.draft);
        let singles = count.as_ref().and_then(Term::as_whole).filter(|&count| count <= MOST_SINGLES);
        let array = count.filter(|_| singles.is_none()).map(|count| count.to_string());
        let wanted = if array.is_some() || fields.is_empty() {
            singles.unwrap_or(if array.is_some() { 1 } else { i128::from(value.is_some()) + others as i128 })
        } else {
            0
        };
        let mut bounded = bounded
            .into_iter()
            .filter(|name| !self.is_known(name) && fields.iter().all(|field| field.name != *name))
            .collect::<Vec<_>>();
        let wanted =
            if fields.is_empty() && array.is_none() { (wanted as usize).max(bounded.len()) } else { wanted as usize };
        bounded.truncate(wanted);
        for at in 0..wanted {
            let name = bounded.get(at).cloned().unwrap_or_else(|| self.spare_name(&fields));
            let sentence = value.as_ref().map_or(self.sentence, |value| value.sentence);
            fields.push(Field {
                name,
                is_named: at < bounded.len(),
                count: array.clone(),
                sentence,
                ..value.clone().unwrap_or_default()
            });
        }
        let Some(last) = fields.last_mut() else {
            self.outline.has_gaps |= repeat.is_some();
            return;
        };
        last.is_joined |= is_joined && last.count.is_some();
        last.is_text |= is_joined && !last.is_joined;
        if last.count.is_some()
            && ((is_column && repeat.is_none()) || (repeat == last.count && (is_column || last.is_text)))
            && !last.is_joined
        {
            repeat = last.count.take();
        }
        self.outline.lines.push(Line { depth: self.depth, repeat, alternatives: vec![fields] });
    }

    fn spare_name(&self, beside: &[Field]) -> String {
        let is_used = |name: &str| {
            let is_in_text =
                pattern(r"[A-Za-z]+").find_iter(&self.text).any(|word| word.as_str().eq_ignore_ascii_case(name));
            is_in_text || self.is_known(name) || beside.iter().any(|field| field.name == name)
        };
        let spare = SPARE_NAMES.split(' ').find(|name| !is_used(name));
        spare.map_or_else(|| format!("value{}", self.known().count() + beside.len()), String::from)
    }
}

fn is_count(name: &str, layout: &str) -> bool {
    let counts = pattern(r"(?m)^[^:\n]*:|\[[^\]]*\]");
    let mut counts = counts.find_iter(layout);
    counts.any(|count| {
        count.as_str().split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name)
    })
}

impl Draft {
    fn has_values(&self) -> bool {
        !self.fields.is_empty() || (self.repeat.is_none() && (self.value.is_some() || !self.bounded.is_empty()))
    }
}

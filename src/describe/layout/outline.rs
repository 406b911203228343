//! The lines of an input as a statement describes them, which may leave some things open.

use crate::input::spec::{self, Rule, Term};
use crate::text;

/// The arrays that are tried in each of their forms.
const MOST_VARIED: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// Or a word that stands for itself, if it starts with a digit or a quote.
    pub name: String,
    /// Whether the statement calls it so.
    pub is_named: bool,
    /// If it is an array, its length.
    pub count: Option<String>,
    /// What is added to a row's number to give its subscript. It is 1 for `p_2, …, p_n`.
    pub offset: i128,
    pub is_text: bool,
    /// Whether its elements stand with no spaces between them, and so are one string.
    pub is_joined: bool,
    /// The sentence that introduces it.
    pub sentence: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub depth: usize,
    pub repeat: Option<String>,
    /// Usually one. A line that opens a block has none.
    pub alternatives: Vec<Vec<Field>>,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub lines: Vec<Line>,
    /// Whether some line is known to be missing from it.
    pub has_gaps: bool,
}

impl Field {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), is_named: true, ..Self::default() }
    }

    fn text(&self) -> String {
        match &self.count {
            Some(count) if !self.is_joined => format!("{}[{count}]", self.name),
            _ => self.name.clone(),
        }
    }

    fn rule(&self) -> Option<Rule> {
        let name = Term::name(&self.name);
        match &self.count {
            Some(count) if self.is_joined => Some(name.length().equals(spec::term(count).ok()?)),
            Some(_) if self.is_text => Some(Term::whole(1).at_most(name.each().length())),
            None if self.is_text => Some(Term::whole(1).at_most(name.length())),
            _ => None,
        }
    }
}

impl Outline {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.lines.iter().flat_map(|line| line.alternatives.iter().flatten())
    }

    pub fn fields_mut(&mut self) -> impl Iterator<Item = &mut Field> {
        self.lines.iter_mut().flat_map(|line| line.alternatives.iter_mut().flatten())
    }

    pub fn text(&self) -> String {
        let line = |line: &Line| {
            let alternative = |fields: &Vec<Field>| text::list(fields.iter().map(Field::text), " ");
            let repeat = line.repeat.as_ref().map_or(String::new(), |count| format!("{count}: "));
            let fields = text::list(line.alternatives.iter().map(alternative), " | ");
            format!("{}{repeat}{fields}", "  ".repeat(line.depth)).trim_end().to_owned()
        };
        text::list(self.lines.iter().map(line), "\n")
    }

    pub fn rules(&self) -> Vec<Rule> {
        self.fields().filter_map(Field::rule).collect()
    }

    /// Itself, and then the other things that its words may mean.
    pub fn variants(&self) -> Vec<Self> {
        if self.lines.is_empty() {
            return Vec::new();
        }
        let mut all = vec![self.clone()];
        let ends_in_array = |at: &usize| self.lines[*at].last_field().is_some_and(|field| field.count.is_some());
        for at in (0..self.lines.len()).filter(ends_in_array).take(MOST_VARIED) {
            for earlier in all.clone() {
                for line in earlier.lines[at].other_forms() {
                    let mut variant = earlier.clone();
                    variant.lines[at] = line;
                    all.push(variant);
                }
            }
        }
        all
    }
}

impl Line {
    fn last_field(&self) -> Option<&Field> {
        self.alternatives.first()?.last()
    }

    /// An array may also be a string, or have a line for each element. One with no name may be a single value.
    fn other_forms(&self) -> Vec<Self> {
        let Some(array) = self.last_field() else { return Vec::new() };
        let with = |field: Field| {
            let mut line = self.clone();
            line.alternatives[0].pop();
            line.alternatives[0].push(field);
            line
        };
        let mut forms = vec![with(Field { is_joined: !array.is_joined, ..array.clone() })];
        if self.alternatives[0].len() == 1 && (self.repeat.is_none() || self.repeat == array.count) {
            let element = Field { count: None, is_joined: false, ..array.clone() };
            forms.push(Self { repeat: array.count.clone(), ..with(element.clone()) });
            forms.extend((!array.is_named).then(|| with(element)));
        }
        forms
    }
}

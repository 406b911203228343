//! What has been read so far, against which each new reading is tried.

use crate::statement::model::{Holds, Line, Nodes, Subject};

/// Longer lines are not read, which bounds the work.
const LONGEST: usize = 500;
/// The readings that are tried for one page.
const MOST_TRIES: usize = 1000;

#[derive(Clone, Default)]
pub struct Known {
    pub lines: Vec<String>,
    /// Names such as the `n` of `n == a.length`, with what they stand for.
    pub aliases: Vec<(String, String)>,
    /// Names such as the `u_i` of `edges[i] = [u_i, v_i]`. Several arrays may share one.
    pub columns: Vec<(String, String)>,
    /// The characters and ranges of them that each string is made of.
    pub alphabets: Vec<(String, Vec<String>)>,
}

pub struct Reader<'a> {
    pub subjects: &'a [Subject],
    pub known: Known,
    /// Whether `a.length == n - 1` may define `n`. A plain `n == b.length` has the first say.
    pub may_solve: bool,
    /// In lower case.
    pub description: String,
    /// A plain bound of the present line that an example breaks.
    pub contradicted: Option<String>,
    holds: &'a dyn Fn(&str) -> bool,
    tries: usize,
}

impl<'a> Reader<'a> {
    pub fn new(subjects: &'a [Subject], holds: &'a dyn Fn(&str) -> bool, description: &str) -> Self {
        let description = description.to_lowercase();
        Self { subjects, known: Known::default(), may_solve: false, description, contradicted: None, holds, tries: 0 }
    }

    /// Whatever `read` states, as a line of the result.
    pub fn line(&mut self, text: &str, read: impl FnOnce(&mut Self) -> Option<()>) -> Line {
        let start = self.known.lines.len();
        let understood = text.len() <= LONGEST && read(self).is_some();
        let contradicted = self.contradicted.take().into_iter().filter(|_| !understood).collect();
        Line { constraints: self.known.lines[start..].to_vec(), understood, contradicted, ..Line::new(text) }
    }

    /// Keeps what `read` learns only if it succeeds.
    pub fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let before = self.known.clone();
        read(self).or_else(|| {
            self.known = before;
            None
        })
    }

    /// Adds the formal lines, if the examples meet them together with those before.
    pub fn state(&mut self, lines: &str) -> Option<()> {
        let mut all = self.known.lines.clone();
        for line in lines.lines() {
            let turned = line.split_once(" == ").map(|(left, right)| format!("{right} == {left}"));
            all.extend(
                (!all.iter().any(|known| known == line || Some(known) == turned.as_ref())).then(|| line.to_owned()),
            );
        }
        if all.len() > self.known.lines.len() {
            self.tries += 1;
            (self.tries <= MOST_TRIES && (self.holds)(&all.join("\n"))).then_some(())?;
        }
        self.known.lines = all;
        Some(())
    }

    pub fn state_first(&mut self, readings: impl IntoIterator<Item = String>) -> Option<()> {
        readings.into_iter().find_map(|lines| self.state(&lines))
    }

    /// The subject of a path such as `a[i][0]`. A formula has none.
    pub fn owner(&self, path: &str) -> Option<&'a Subject> {
        let name = path.split('[').next().filter(|_| !path.contains([' ', '(']))?;
        self.subjects.iter().find(|subject| subject.formal == name)
    }

    /// The levels of array that a path leaves open. It is -1 for a string's characters.
    pub fn depth(&self, path: &str) -> isize {
        self.owner(path).map_or(0, |owner| owner.depth as isize - path.matches('[').count() as isize)
    }

    pub fn is_text(&self, path: &str) -> bool {
        self.owner(path).is_some_and(|owner| owner.holds == Holds::Text)
    }

    /// The numbers or strings at a path.
    pub fn leaf(&self, path: &str) -> String {
        match self.depth(path) {
            ..0 => path.rsplit_once('[').map_or(path, |(string, _)| string).into(),
            depth => (0..depth).fold(path.into(), |path, _| each(&path)),
        }
    }

    /// Every linked list or tree, or those of one kind.
    pub fn linked(&self, kind: Option<Nodes>) -> Vec<String> {
        let own =
            self.subjects.iter().filter(|subject| subject.nodes.is_some_and(|own| kind.is_none_or(|kind| kind == own)));
        own.map(|subject| (1..subject.depth).fold(subject.formal.clone(), |path, _| each(&path))).collect()
    }
}

/// The elements at a path.
pub fn each(path: &str) -> String {
    format!("{path}[{}]", letter(path))
}

/// The letter for the next index of a path.
pub fn letter(path: &str) -> char {
    ['i', 'j', 'k'].into_iter().find(|letter| !path.contains(&format!("[{letter}"))).unwrap_or('l')
}

/// The parts between the separators that are outside all brackets.
pub fn split_outside(text: &str, separator: char) -> Vec<&str> {
    let mut open = 0;
    let parts = text.split(|letter| {
        open += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        letter == separator && open == 0
    });
    parts.map(str::trim).collect()
}

//! What a clause has said, and the formal lines for it.

use super::bounds::Bounds;
use super::expression::Operand;
use super::model::{Holds, Line, Subject};
use super::scope::{Part, Scope, Term};
use super::words::Kind;
use crate::text::quoted;

/// A character, a class of them, or a value to choose.
pub enum Choice {
    Class(&'static str),
    Letters,
    Text(String),
    Number(String),
}

#[derive(Default)]
pub struct Clause {
    /// Lines that wait for the end of the clause, where a negation may cancel them.
    pub lines: Vec<String>,
    /// Bounds whose subject is not named, each with what it measures.
    pub unowned: Vec<(Bounds, Option<Kind>)>,
    pub choices: Vec<Choice>,
    pub kinds: Vec<Kind>,
    /// It has words that nothing accounts for.
    pub unknown: bool,
    /// One of them stands among the choices, which may so be incomplete.
    pub gap: bool,
    pub named: bool,
}

impl Clause {
    pub fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }
}

/// In `move[i] < len(board[i])` the width of a grid is meant, and the two indices have nothing in common.
fn untie(constraint: String, scope: &Scope) -> String {
    let width = |subject: &Subject| format!("len({}[i])", subject.formal);
    let ties = |subject: &&Subject| {
        constraint.contains(&width(subject)) && constraint.matches("[i]").count() > constraint.matches("[i])").count()
    };
    let Some(grid) = scope.subjects.iter().find(ties) else { return constraint };
    constraint.replace(&width(grid), &format!("len({}[0])", grid.formal))
}

pub fn state(line: &mut Line, scope: &Scope, constraint: String) {
    // The tied reading is the stricter one, so it is safe wherever the examples bear it out.
    let untied =
        Some(untie(constraint.clone(), scope)).filter(|untied| *untied != constraint && !(scope.holds)(&constraint));
    line.sure &= untied.is_none();
    let constraint = untied.unwrap_or(constraint);
    if line.constraints.contains(&constraint) {
        return;
    }
    if (scope.holds)(&constraint) {
        line.constraints.push(constraint);
    } else {
        line.understood = false;
        line.contradicted.push(constraint);
    }
}

fn is_member(class: &str, choice: Option<&Choice>) -> bool {
    match (class.as_bytes(), choice) {
        (&[low, b'-', high], Some(Choice::Text(text))) => text.bytes().all(|byte| (low..=high).contains(&byte)),
        _ => false,
    }
}

fn alphabet(choices: &[Choice]) -> Option<String> {
    let cased = choices.iter().any(|choice| matches!(choice, Choice::Class(class) if class.contains(['z', 'Z'])));
    let mut parts = Vec::new();
    for (at, choice) in choices.iter().enumerate() {
        let part = match choice {
            // In "capitals 'A', 'E'" the class only introduces the letters that are meant.
            Choice::Class(class) if is_member(class, choices.get(at + 1)) => "",
            Choice::Class(class) => class,
            Choice::Letters if cased => "",
            Choice::Letters => "a-zA-Z",
            Choice::Text(text) | Choice::Number(text) => Some(&**text).filter(|text| text.chars().count() == 1)?,
        };
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    parts.sort_by_key(|part| *part == "-");
    Some(quoted(&parts.concat()))
}

fn set(choices: &[Choice], holds: Holds) -> Option<String> {
    let member = |choice: &Choice| match (choice, holds) {
        (Choice::Number(text), Holds::Numbers) => Some(text.clone()),
        (Choice::Number(text) | Choice::Text(text), Holds::Text) => Some(quoted(text)),
        _ => None,
    };
    Some(choices.iter().map(member).collect::<Option<Vec<_>>>()?.join(", "))
}

/// The line that limits `term` to the clause's choices.
pub fn choice(clause: &Clause, term: &Term, scope: &Scope) -> Option<String> {
    let leaf = term.leaf();
    let (made, listed) = (clause.has(Kind::Made), clause.has(Kind::OneOf) || clause.has(Kind::Or));
    if clause.gap || clause.has(Kind::Form) || (clause.unknown && !made && !clause.has(Kind::OneOf)) {
        return None;
    }
    let set = set(&clause.choices, leaf.holds).map(|set| match (clause.choices.len(), leaf.holds) {
        (1, Holds::Numbers) => format!("{} == {set}", leaf.path),
        _ => format!("{} in {{{set}}}", leaf.path),
    });
    if leaf.holds != Holds::Text {
        return set.filter(|_| made || term.depth == 0 || listed);
    }
    let chars = alphabet(&clause.choices).map(|alphabet| format!("chars({}, {alphabet})", leaf.path));
    let spelled = term.part == Part::Character || (made && !leaf.path.contains('['));
    match set {
        Some(_) if spelled => chars,
        Some(set) if chars.is_none() || (scope.holds)(&set) => Some(set),
        _ => chars,
    }
}

/// The array that `distinct` or `sorted` is about.
pub fn array(term: &Term) -> Option<&str> {
    let rows = ["[i]", "[j]"].iter().find_map(|index| term.path.strip_suffix(index));
    match term.part {
        Part::Measure => None,
        Part::Character => Some(&term.path),
        Part::Whole if term.depth > 0 => Some(&term.path),
        _ => rows.or(Some(&term.path)),
    }
}

/// Every row is as long as the first.
pub fn even_rows(term: &Term) -> Option<String> {
    let rows = term.path.strip_prefix("len(")?.strip_suffix("[i])")?;
    Some(format!("{} == len({rows}[0])", term.path))
}

/// Names `terms`, and gives the lines that the name implies.
pub fn alias(name: &str, terms: &[Term], scope: &mut Scope) -> Vec<String> {
    scope.define(name, terms.to_vec());
    terms.iter().filter_map(even_rows).collect()
}

const MOST_LINES: usize = 16;

/// One line for each subject of a chain. A label that equals a term becomes its name.
pub fn chain_lines(mut links: Vec<(&str, Operand)>, scope: &mut Scope, used: &mut Vec<Term>) -> Option<Vec<String>> {
    let mut implied = Vec::new();
    while let Some(at) = links.iter().position(|(_, operand)| matches!(operand, Operand::Label(_))) {
        let before = (1..=at).rev().take_while(|at| links[*at].0 == "==").map(|at| at - 1);
        let after = (at + 1..links.len()).take_while(|at| links[*at].0 == "==");
        let terms = before.chain(after).find_map(|other| match &links[other].1 {
            Operand::Terms(terms) => Some(terms.clone()),
            _ => None,
        })?;
        let (sign, label) = links.remove(at);
        if let Operand::Label(name) = label {
            implied.extend(alias(name, &terms, scope));
        }
        if sign != "==" {
            links.get_mut(at)?.0 = sign;
        }
    }
    let (mut lines, mut seen) = (vec![String::new()], Vec::new());
    for (sign, operand) in &links {
        let texts = match operand {
            Operand::Terms(terms) => {
                // Beside a string of digits, a bound may be on its value as well as on its length.
                let digits =
                    |term: &Term| term.holds == Holds::Text && (scope.holds)(&format!("chars({}, \"0-9\")", term.path));
                if terms.iter().any(|term| term.path.contains('[') && digits(term)) {
                    return None;
                }
                used.extend(terms.iter().map(|term| Term { sure: term.value().sure && !digits(term), ..term.value() }));
                terms.iter().map(|term| term.value().path).collect()
            }
            Operand::Formula(text, terms) => {
                used.extend(terms.iter().cloned());
                vec![text.clone()]
            }
            Operand::Label(_) => return None,
        };
        // An alias that is stated again says nothing new, but `a[i] < a[j]` is not `a[i] < a[i]`.
        match seen.contains(&texts) {
            true if *sign == "==" && !texts[0].ends_with("[i]") && !texts[0].ends_with("[j]") => {
                implied.extend(used.last().and_then(even_rows));
                continue;
            }
            true => return None,
            false if lines.len() * texts.len() > MOST_LINES => return None,
            false => {}
        }
        lines = lines.iter().flat_map(|line| texts.iter().map(move |text| format!("{line} {sign} {text}"))).collect();
        seen.push(texts);
    }
    lines.retain(|_| seen.len() > 1);
    (!used.is_empty()).then(|| lines.iter().map(|line| line.trim().to_owned()).chain(implied).collect())
}

/// Names the columns of the innermost arrays of `terms`, and gives their lengths.
pub fn name_columns(columns: &[Vec<&str>], terms: &[Term], scope: &mut Scope) -> Option<Vec<String>> {
    let row =
        |term: &Term| std::iter::successors(Some(term.clone()), |term| term.inner().filter(|_| term.depth > 1)).last();
    let mut rows: Vec<Term> =
        terms.iter().filter_map(|term| row(&scope.root(term.owner))).filter(|row| row.depth == 1).collect();
    rows.dedup();
    let lines: Vec<String> = rows.iter().map(|row| format!("len({}) == {}", row.path, columns.len())).collect();
    if lines.is_empty() || !lines.iter().all(|line| (scope.holds)(line)) {
        return None;
    }
    for (index, names) in columns.iter().enumerate() {
        let cells: Vec<Term> = rows.iter().filter_map(|row| row.at(&index.to_string())).collect();
        for name in names {
            if !scope.is_subject(name) {
                scope.define(name, cells.iter().map(|cell| Term { part: Part::Whole, ..cell.clone() }).collect());
            }
        }
    }
    Some(lines)
}

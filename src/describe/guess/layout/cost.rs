//! How unlikely a layout is, in about tenths of a bit: before reading (the prior) and after (the misfit).

use super::read::{Column, Seen};
use super::shape::{Count, Form, Item, Repeat, Vars, below, bit};
use super::text::{Token, TokenKind};

pub type Cost = usize;

pub const MAX_CREDIT: Cost = 60;

/// Where an item would stand.
pub struct Place {
    /// How many variables are in scope.
    pub vars: usize,
    /// How many of them belong to enclosing blocks.
    pub outer: usize,
    /// Those that already count something.
    pub used: Vars,
    pub depth: usize,
    /// Nothing comes before it.
    pub first: bool,
    /// Rows come just before it.
    pub after_rows: bool,
}

impl Place {
    /// A block here would be the usual list of test cases.
    pub fn suits_tests(&self) -> bool {
        self.depth == 0 && (self.first || self.vars == 1 && self.used == 0)
    }

    /// The block has read values, and none of them counts anything yet.
    fn has_idle_vars(&self) -> bool {
        self.vars > self.outer && self.used & !below(self.outer) == 0
    }
}

fn when(condition: bool, cost: Cost) -> Cost {
    if condition { cost } else { 0 }
}

fn count(count: Count, place: &Place) -> Cost {
    let arithmetic = match count {
        Count::Fixed(count) => return 62 + 2 * count.max(1).ilog2() as usize + when(place.has_idle_vars(), 20),
        Count::Linear { times: 1, plus: 0, .. } => 0,
        Count::Linear { times: 1, plus: -1, .. } => 14 + when(place.after_rows, 3),
        Count::Linear { times: 1, plus: 1, .. } | Count::Linear { times: 2, plus: 0, .. } => 42,
        Count::Linear { plus: 0, .. } | Count::Power { plus: 0, .. } | Count::Sum(..) => 55,
        _ => 68,
    };
    let vars = count.vars();
    let position = (vars.trailing_zeros() as usize).saturating_sub(place.outer).min(8);
    // Counts tend to be used once each, in the order in which they are given.
    let order = if vars & place.used != 0 { 5 } else { when(vars < place.used, 2) };
    arithmetic
        + position
        + order
        + when(vars & below(place.outer) != 0, 20)
        + when(vars & below(place.outer) & place.used != 0, 35)
}

fn form(form: Form, place: &Place) -> Cost {
    match form {
        Form::Plain(width) => 15 + 4 * width + when(place.has_idle_vars(), 8 * width.saturating_sub(4)),
        Form::Array(0, Count::Fixed(_)) => 42 + when(place.has_idle_vars(), 20),
        Form::Array(0, length) => 16 + count(length, place),
        Form::Array(head, length) => {
            let uses_loop_variable = length.vars() & !below(place.vars) != 0;
            let adjacent = length.vars() == bit(place.vars + head - 1);
            32 + 6 * head + when(!adjacent, 25) + count(length, place) / if uses_loop_variable { 2 } else { 1 }
        }
        Form::Rest => 45,
        Form::Rising | Form::Falling => 30,
        Form::Choice => 35,
    }
}

/// `after_one` is for a last line that follows a 1 in every example, and so is probably the only row of a list.
pub fn line(line: Form, place: &Place, after_one: bool) -> Cost {
    let tuple = matches!(line, Form::Plain(2..));
    form(line, place) + when(tuple && place.has_idle_vars(), 5) + when(tuple && after_one, 40)
}

pub fn rows(repeat: Repeat, row: Form, place: &Place) -> Cost {
    let times = repetition(repeat, place);
    let place = &Place { used: place.used | repeat.vars(), ..*place };
    // Rows as wide as some variable are rarer than rows of two or three columns.
    let matrix = when(matches!(row, Form::Array(0, length) if length.vars() != 0), 9);
    let stacked = when(matrix > 0 && matches!(repeat, Repeat::Times(Count::Linear { times: 2.., .. })), 15);
    matrix + stacked + form(row, place) + times
}

fn repetition(repeat: Repeat, place: &Place) -> Cost {
    match repeat {
        Repeat::Times(times) => 8 + count(times, place),
        Repeat::ToEnd => 56 + when(!place.first, 35),
        Repeat::Until => 25 + when(!place.first, 20),
    }
}

pub fn block(repeat: Repeat, place: &Place) -> Cost {
    repetition(repeat, place) + if place.suits_tests() { 12 } else { 45 }
}

/// `None` if the line does not look like an end marker.
pub fn marker(line: &[Token], examples: usize) -> Option<Cost> {
    let usual = |token: &Token| {
        ["0", "-1", "0.0", "0.00", "end", "eof", "stop", "quit", "exit", "endofinput"]
            .iter()
            .any(|word| token.text.eq_ignore_ascii_case(word))
            || token.text.len() <= 3 && token.text.bytes().all(|byte| byte.is_ascii_punctuation())
    };
    if line.iter().all(usual) { Some(0) } else { (examples > 1).then_some(60) }
}

/// Counts that come out right round after round are no accident, even where a flatter layout reads the same lines.
pub fn credit(item: &Item, seen: &Seen) -> Cost {
    let Item::Block(_, body) = item else { return 0 };
    let rounds = |(item, seen): (&Item, &Seen)| match item {
        Item::Line(form) => when(form.vars() != 0, seen.lines * if seen.ragged { 20 } else { 4 }),
        Item::Rows(repeat, _) | Item::Block(repeat, _) => {
            when(repeat.vars() != 0 && seen.most_rounds > 1, seen.runs * if seen.uneven { 20 } else { 8 })
        }
    };
    when(seen.most_rounds > 1, body.iter().zip(&seen.body).map(rounds).sum::<Cost>().min(MAX_CREDIT))
}

pub fn misfit(item: &Item, seen: &Seen) -> Cost {
    match item {
        Item::Line(form) => line_misfit(*form, seen),
        Item::Rows(repeat, form) => {
            rounds_misfit(*repeat, seen) + line_misfit(*form, seen) + role_misfit(*repeat, seen)
        }
        Item::Block(repeat, body) => {
            let inner: Cost = body.iter().zip(&seen.body).map(|(item, seen)| misfit(item, seen)).sum();
            rounds_misfit(*repeat, seen) + inner + body_misfit(*repeat, body, seen)
        }
    }
}

/// Where all lines are alike, some number after the first line often equals the number of lines left by chance.
pub fn late_count_misfit(before: &[Item], item: &Item, seen: &Seen) -> Cost {
    let Item::Rows(Repeat::Times(count), row @ Form::Plain(width @ 2..)) = item else { return 0 };
    let are_alike = before.iter().all(|earlier| matches!(earlier, Item::Line(form) if form == row));
    let is_late = count.vars() != 0 && count.vars() & below(*width) == 0;
    when(are_alike && is_late && !seen.uneven, 30)
}

fn rounds_misfit(repeat: Repeat, seen: &Seen) -> Cost {
    // A repetition that never repeats explains nothing.
    let idle = when(seen.most_rounds < 2, 25) + when(seen.most_rounds == 0, 40);
    idle + match repeat {
        Repeat::ToEnd => 22 * seen.runs.min(5),
        Repeat::Until => 0,
        // One example cannot show that a number of lines is fixed.
        Repeat::Times(Count::Fixed(_)) => when(seen.runs == 1, 6),
        Repeat::Times(_) => when(!seen.uneven, 3 * seen.runs.saturating_sub(1).min(4)),
    }
}

/// Decides between variables that are equal in every example.
fn role_misfit(repeat: Repeat, seen: &Seen) -> Cost {
    let edges = seen.vertices() & below(repeat.vars().trailing_zeros() as usize) != 0;
    when(!edges && seen.widths() == 0, 3)
}

fn body_misfit(repeat: Repeat, body: &[Item], seen: &Seen) -> Cost {
    if body.iter().any(|item| !matches!(item, Item::Line(Form::Plain(_)))) {
        return 0;
    }
    let kinds = |seen: &Seen| seen.columns.iter().map(Column::is_text).collect::<Vec<_>>();
    let alike = seen.body.windows(2).all(|pair| kinds(&pair[0]) == kinds(&pair[1]));
    let strings = seen.body.iter().all(|seen| kinds(seen) == [true]);
    when(alike && (!strings && body.len() == 2 || repeat.vars() == 0), 22)
}

fn line_misfit(form: Form, seen: &Seen) -> Cost {
    let columns: Cost = seen.columns.iter().chain([&seen.array]).map(mixture).sum();
    let words = seen.array.words * 2 > seen.array.tokens;
    columns
        + match form {
            Form::Plain(width) => when(width > 2 + seen.lines.min(3) / 2 && is_prose(&seen.columns), 16 * width),
            Form::Array(_, Count::Fixed(_)) => when(is_prose(std::slice::from_ref(&seen.array)), 30),
            Form::Array(..) => {
                when(seen.longest_array < 2, 20)
                    + when(!seen.ragged && seen.longest_array == 2, 4 * seen.lines.min(3))
                    + when(!seen.ragged && form.head() > 0, 12)
            }
            Form::Rising | Form::Falling => when(seen.most_rounds < 3, 40),
            Form::Rest if words => 5 * seen.lines.min(12),
            Form::Rest => 20 + 14 * seen.lines.min(40),
            Form::Choice => choice_misfit(seen),
        }
}

fn is_prose(columns: &[Column]) -> bool {
    columns.iter().all(|column| column.words == column.tokens) && columns.iter().any(|column| column.longest > 1)
}

/// Words among numbers suggest that the lines are out of step.
fn mixture(column: &Column) -> Cost {
    when(column.words > 0 && column.integers + column.decimals > 0 && column.lengths() == 0, 35)
}

fn choice_misfit(seen: &Seen) -> Cost {
    let tags = || seen.choices.iter().map(|(tag, _)| tag);
    let numbers = tags().filter(|tag| tag.kind != TokenKind::Word).count();
    let highest = tags().filter(|tag| tag.kind != TokenKind::Word).map(|tag| tag.value as u32).max().unwrap_or(0);
    // Numbered queries count from 0 or 1.
    let gaps = (highest as usize).saturating_sub(numbers).min(20);
    let mixed = numbers > 0 && numbers < seen.choices.len();
    let columns: Cost = seen.choices.iter().flat_map(|(_, columns)| columns).map(mixture).sum();
    let never_again = seen.lines == seen.choices.len();
    let even = seen.choices.windows(2).all(|pair| pair[0].1.len() == pair[1].1.len());
    columns
        + when(even && numbers > 0, 30)
        + 5 * numbers
        + 4 * seen.choices.len()
        + 20 * gaps
        + when(mixed, 70)
        + when(never_again, 20)
}

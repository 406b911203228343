//! The items that could come next, judged only by the counts and by one line.

use super::cost::{self, Cost, Place};
use super::read::Cursor;
use super::shape::{Count, Form, Item, MAX_VARS, Repeat, bit};
use super::text::same;

const MAX_PLAIN: usize = 12;
const MAX_HEAD: usize = 4;
const MAX_DEPTH: usize = 2;
/// Arithmetic on two variables grows with the square of their number.
const MAX_PAIRED: usize = 4;

pub enum Move {
    Add(Item),
    Open(Repeat),
    Close,
}

/// `marker` is the cost of the examples' last line as an end marker.
pub fn moves(cursors: &[Cursor], place: &Place, marker: Option<Cost>) -> Vec<(Cost, Move)> {
    let Some(lead) = cursors.iter().find(|cursor| cursor.left() > 0) else { return Vec::new() };
    let vars: Vec<usize> = (0..place.vars.min(MAX_VARS))
        .filter(|&var| cursors.iter().all(|cursor| cursor.scope.get(var).is_some_and(|&value| value >= 0)))
        .collect();
    let counts = counts(&vars);
    let lead_forms = forms(lead, &counts);
    let mut lines = lead_forms.clone();
    lines.extend(empty_arrays(lead, &counts));
    lines.retain(|&form| form != Form::Choice);
    let after_one = place.used & bit(place.vars.saturating_sub(1)) == 0
        && cursors.iter().all(|cursor| cursor.left() == 1 && cursor.scope.last() == Some(&1));
    let mut moves: Vec<_> =
        lines.iter().map(|&form| (cost::line(form, place, after_one), Move::Add(Item::Line(form)))).collect();
    for (extra, repeat) in repeats(cursors, lead, &counts, place, marker) {
        let Some(first) = cursors.iter().find(|cursor| starts(repeat, cursor)) else {
            continue;
        };
        let other = (!std::ptr::eq(first, lead)).then(|| forms(first, &counts));
        for &form in other.as_ref().unwrap_or(&lead_forms) {
            moves.push((extra + cost::rows(repeat, form, place), Move::Add(Item::Rows(repeat, form))));
        }
        if matches!(repeat, Repeat::Times(count) if is_common(count)) {
            let triangles = [Form::Rising, Form::Falling];
            moves.extend(
                triangles.map(|form| (extra + cost::rows(repeat, form, place), Move::Add(Item::Rows(repeat, form)))),
            );
        }
        if place.depth < MAX_DEPTH && opens_block(repeat) {
            moves.push((extra + cost::block(repeat, place), Move::Open(repeat)));
        }
    }
    if place.depth > 0 {
        // Only a block's first round is in sight, and there a count may be zero.
        moves.extend(unseen_rows(cursors, &counts, place));
    }
    moves
}

fn starts(repeat: Repeat, cursor: &Cursor) -> bool {
    cursor.left() > 0 && !matches!(repeat, Repeat::Times(count) if count.value(&cursor.scope) == Some(0))
}

fn opens_block(repeat: Repeat) -> bool {
    match repeat {
        Repeat::Times(count) => matches!(count, Count::Linear { times: 1, plus: 0, .. }),
        Repeat::ToEnd | Repeat::Until => true,
    }
}

fn is_common(count: Count) -> bool {
    matches!(count, Count::Linear { times: 1, plus: 0 | -1, .. })
}

fn counts(vars: &[usize]) -> Vec<Count> {
    let mut counts = Vec::new();
    for &var in vars {
        let linear = [(1, 0), (1, -1), (1, 1), (2, 0), (3, 0), (1, -2), (1, 2), (2, -1), (2, 1), (2, -2)];
        counts.extend(linear.map(|(times, plus)| Count::Linear { var, times, plus }));
        counts.extend([Count::Power { var, plus: 0 }, Count::Power { var, plus: -1 }]);
        counts.extend([Count::Pairs(var), Count::Product(var, var)]);
    }
    for (index, &a) in vars.iter().enumerate().take(MAX_PAIRED) {
        for &b in vars.iter().take(MAX_PAIRED).skip(index + 1) {
            counts.extend([Count::Sum(a, b), Count::Product(a, b), Count::Difference(a, b)]);
        }
    }
    counts
}

fn forms(cursor: &Cursor, counts: &[Count]) -> Vec<Form> {
    let line = cursor.line().unwrap_or_default();
    let width = line.len();
    let mut forms = vec![Form::Rest, Form::Choice];
    if width <= MAX_PLAIN {
        forms.push(Form::Plain(width));
    }
    if width > 4 {
        forms.push(Form::Array(0, Count::Fixed(width)));
    }
    let mut scope = cursor.scope.clone();
    for head in 0..=width.min(MAX_HEAD) {
        let deeper = (cursor.scope.len()..scope.len().min(MAX_VARS))
            .flat_map(|var| [(1, 0), (2, 0), (1, 1)].map(|(times, plus)| Count::Linear { var, times, plus }));
        let outer = counts.iter().copied().filter(|&count| head == 0 || head < width.min(3) && is_common(count));
        let fitting = outer.chain(deeper).filter(|count| count.value(&scope) == Some(width - head));
        forms.extend(fitting.map(|count| Form::Array(head, count)));
        scope.extend(line.get(head).map(|token| token.value));
    }
    forms
}

fn zeros(cursor: &Cursor, counts: &[Count]) -> Vec<Count> {
    counts.iter().copied().filter(|&count| is_common(count) && count.value(&cursor.scope) == Some(0)).collect()
}

fn empty_arrays(cursor: &Cursor, counts: &[Count]) -> impl Iterator<Item = Form> {
    zeros(cursor, counts).into_iter().map(|count| Form::Array(0, count))
}

fn unseen_rows(cursors: &[Cursor], counts: &[Count], place: &Place) -> Vec<(Cost, Move)> {
    let never = cursors.iter().fold(counts.to_vec(), |counts, cursor| zeros(cursor, &counts));
    let forms = [Form::Plain(1), Form::Plain(2), Form::Plain(3), Form::Plain(4), Form::Choice];
    let rows = never.into_iter().flat_map(|count| forms.map(|form| (Repeat::Times(count), form)));
    rows.map(|(repeat, form)| (cost::rows(repeat, form, place), Move::Add(Item::Rows(repeat, form)))).collect()
}

fn repeats(
    cursors: &[Cursor],
    lead: &Cursor,
    counts: &[Count],
    place: &Place,
    marker: Option<Cost>,
) -> Vec<(Cost, Repeat)> {
    let fits = |count: &Count| {
        cursors.iter().all(|cursor| count.value(&cursor.scope).is_some_and(|rows| rows <= cursor.left()))
    };
    let counts = counts.iter().copied().chain(fixed_counts(lead, place)).filter(fits);
    let mut repeats: Vec<_> = counts.map(|count| (0, Repeat::Times(count))).collect();
    if place.depth == 0 {
        repeats.push((0, Repeat::ToEnd));
        let ends_now = lead.line().is_some_and(|line| same(line, lead.example.last_line()));
        repeats.extend(marker.filter(|_| !ends_now || cursors.len() > 1).map(|cost| (cost, Repeat::Until)));
    }
    repeats
}

/// The whole run of equally wide lines, or in a block also a short part of it.
fn fixed_counts(cursor: &Cursor, place: &Place) -> impl Iterator<Item = Count> {
    let width = |index| cursor.example.line(index).map(<[_]>::len);
    let run = (cursor.at..).take(1000).take_while(|&index| width(index) == width(cursor.at)).count();
    let parts = if place.depth > 0 { 3..run.min(11) } else { run.saturating_sub(1).max(3)..run };
    parts.chain((run > 1).then_some(run)).map(Count::Fixed)
}

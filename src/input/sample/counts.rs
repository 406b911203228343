//! Adding and removing occurrences of values, or of letters, until there are as many as the constraints ask.

use crate::input::model::expr::Datum;
use crate::input::model::interval::Interval;
use crate::rng::Rng;

/// What is counted, and how often it may occur.
pub type Target<'a> = (&'a Datum, Interval);

pub fn are_of_letters(targets: &[Target]) -> bool {
    targets.iter().all(|(wanted, _)| wanted.text().is_some_and(|text| text.chars().count() == 1))
}

pub fn letters(text: &str) -> Vec<Datum> {
    text.chars().map(|letter| Datum::Text(letter.into())).collect()
}

/// What is removed gives way to one of the `usual` values that is not counted.
pub fn meet(rng: &mut Rng, column: &mut [Datum], targets: &[Target], usual: &[Datum]) {
    let is_by_letter = are_of_letters(targets);
    let is_counted = |cell: &Datum| targets.iter().any(|(wanted, _)| *wanted == cell);
    let cells_of = |datum: &Datum| datum.text().filter(|_| is_by_letter).map_or_else(|| vec![datum.clone()], letters);
    let mut cells: Vec<Datum> = column.iter().flat_map(cells_of).collect();
    let mut places: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] != Datum::Absent).collect();
    rng.shuffle(&mut places);
    let fillers: Vec<&Datum> = usual.iter().filter(|cell| !is_counted(cell)).collect();
    // Room is made first, and then filled.
    for adding in [false, true] {
        for &(wanted, allowed) in targets {
            let now = cells.iter().filter(|cell| *cell == wanted).count() as i128;
            let lacking = allowed.clamp(now) - now;
            let changes = if adding { lacking } else { -lacking }.max(0) as usize;
            let is_open = |&&at: &&usize| if adding { !is_counted(&cells[at]) } else { cells[at] == *wanted };
            let open: Vec<usize> = places.iter().filter(is_open).take(changes).copied().collect();
            for at in open {
                cells[at] =
                    if adding { wanted } else { fillers.get(rng.below(fillers.len())).unwrap_or(&wanted) }.clone();
            }
        }
    }
    let mut cells = cells.into_iter();
    for datum in column {
        *datum = match datum.text().filter(|_| is_by_letter) {
            Some(text) => Datum::Text(
                cells.by_ref().take(text.chars().count()).filter_map(|cell| cell.text()?.chars().next()).collect(),
            ),
            None => cells.next().unwrap_or_default(),
        };
    }
}

//! Edits that may make an input simpler: first to its structure, and then to its values.

use std::collections::BTreeSet;
use std::ops::Range;

use super::draw::Hints;
use super::sizes::Size;
use crate::input::model::Model;
use crate::input::model::expr::{Datum, VarId};
use crate::input::model::shape::{ROOT, Role, ValueKind};
use crate::input::model::values::{Place, Values};
use crate::input::spec::SCALE;

/// Rewriting single values of a longer column than this would take longer than anyone waits.
const MOST_SINGLES: usize = 300;

type Edits<'a> = Box<dyn Iterator<Item = Hints> + 'a>;

#[derive(Clone, Copy)]
struct Editor<'a> {
    model: &'a Model,
    sizes: &'a [Size],
    values: &'a Values,
}

/// What becomes of the rows that point at a position that is removed.
#[derive(Clone, Copy, PartialEq)]
enum Pointing {
    Kept,
    Dropped,
    /// The first is dropped, and the others point at its other end. A tree stays one.
    Merged,
}

pub fn edits<'a>(model: &'a Model, sizes: &'a [Size], values: &'a Values) -> impl Iterator<Item = Hints> + 'a {
    let editor = Editor { model, sizes, values };
    let mut outer_first: Vec<&Size> = sizes.iter().collect();
    outer_first.sort_by_key(|size| (model.shape.depth(size.owner), size.dims.is_empty()));
    let vars = || {
        (0..model.ranges.len())
            .filter(|&var| matches!(model.shape.variables[var].role, Role::Written | Role::Alternative))
    };
    let lists = move || {
        outer_first.clone().into_iter().flat_map(move |size| (0..values.count(size.owner)).map(move |row| (size, row)))
    };
    let remove_positions = lists().flat_map(move |(size, row)| editor.shorter(size, row));
    let merge_neighbours = lists().flat_map(move |(size, row)| editor.merged(size, row));
    let simplify_columns = vars().flat_map(move |var| editor.whole_column(var));
    let simplify_values = vars().flat_map(move |var| editor.single_values(var));
    remove_positions.chain(merge_neighbours).chain(simplify_columns).chain(simplify_values)
}

/// The edits that remove one position of a list or a string.
pub fn single_removals(model: &Model, sizes: &[Size], values: &Values) -> Vec<Hints> {
    let editor = Editor { model, sizes, values };
    let mut all = Vec::new();
    for size in sizes {
        for row in 0..values.count(size.owner) {
            let owner = Place { dim: size.owner, row };
            all.extend(
                (0..editor.length(size, owner)).map(|at| editor.without(size, owner, at..at + 1, Pointing::Dropped)),
            );
        }
    }
    all
}

/// All of it, then its halves, its quarters and so on down to single elements.
fn parts(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths =
        std::iter::successors((length > 0).then_some(length), |&width| (width > 1).then_some(width.div_ceil(2)));
    widths.flat_map(move |width| (0..length).step_by(width).map(move |start| start..length.min(start + width)))
}

impl<'a> Editor<'a> {
    fn rows_of(self, var: VarId, place: Place) -> Range<usize> {
        self.values.rows_below(&self.model.shape, place, self.model.shape.variables[var].dim)
    }

    fn is_inside(self, size: &Size, var: VarId) -> bool {
        self.model.shape.is_within(self.model.shape.variables[var].dim, size.owner)
    }

    fn length(self, size: &Size, owner: Place) -> usize {
        let vars = size.vars.iter().filter(|&&var| self.is_inside(size, var));
        let numbers =
            vars.flat_map(|&var| self.rows_of(var, owner).filter_map(move |row| self.values.get(var, row).number()));
        numbers.max().unwrap_or(0).clamp(0, 1 << 24) as usize
    }

    fn shorter(self, size: &'a Size, row: usize) -> Edits<'a> {
        let owner = Place { dim: size.owner, row };
        let length = self.length(size, owner);
        let has_pointers = size.pointers.iter().any(|&var| self.is_inside(size, var));
        let least = size.vars.iter().map(|&var| self.model.ranges[var].low).max().unwrap_or(0);
        let possible = parts(length).filter(move |part| (length - part.len()) as i128 >= least);
        Box::new(possible.flat_map(move |part| {
            let ways: &[Pointing] = match (has_pointers, part.len()) {
                (false, _) => &[Pointing::Kept],
                (true, 1) => &[Pointing::Merged, Pointing::Dropped, Pointing::Kept],
                (true, _) => &[Pointing::Dropped, Pointing::Kept],
            };
            ways.iter().map(move |&way| self.without(size, owner, part.clone(), way))
        }))
    }

    /// Removes one element and adds it to its neighbour, since a failure may depend on their sum.
    fn merged(self, size: &'a Size, row: usize) -> impl Iterator<Item = Hints> + 'a {
        let owner = Place { dim: size.owner, row };
        let variables = &self.model.shape.variables;
        let is_summable = move |var: &VarId| {
            let is_element = size.dims.contains(&variables[*var].dim)
                && self.model.shape.dims[variables[*var].dim].parent == size.owner;
            is_element && variables[*var].role == Role::Written && !self.is_count(*var) && !size.pointers.contains(var)
        };
        (0..variables.len()).filter(is_summable).flat_map(move |var| {
            let rows = self.rows_of(var, owner);
            rows.clone().skip(1).take(MOST_SINGLES).filter_map(move |row| {
                let sum = self.values.get(var, row - 1).number()? + self.values.get(var, row).number()?;
                let position = row - rows.start;
                let mut hints = self.without(size, owner, position..position + 1, Pointing::Kept);
                hints.values.set(var, row - 1, Datum::Number(sum));
                Some(hints)
            })
        })
    }

    /// Takes the same positions out of every list and string that the size counts.
    fn without(self, size: &Size, owner: Place, part: Range<usize>, pointing: Pointing) -> Hints {
        let shape = &self.model.shape;
        let mut hints = Hints::of(self.values);
        let pointers: Vec<VarId> = size
            .pointers
            .iter()
            .copied()
            .filter(|&var| shape.is_within(shape.variables[var].dim, size.owner))
            .collect();
        let holds_pointers = |dim| pointers.iter().any(|&var| shape.variables[var].dim == dim);
        for &dim in size
            .dims
            .iter()
            .filter(|&&dim| shape.is_within(dim, size.owner) && (pointing == Pointing::Kept || !holds_pointers(dim)))
        {
            for parent in self.values.rows_below(shape, owner, shape.dims[dim].parent) {
                self.values.rows[dim]
                    .list(parent)
                    .skip(part.start)
                    .take(part.len())
                    .for_each(|row| hints.drop_row(dim, row));
            }
        }
        for &var in size.texts.iter().filter(|&&var| shape.is_within(shape.variables[var].dim, size.owner)) {
            for row in self.rows_of(var, owner) {
                let Some(text) = self.values.get(var, row).text() else { continue };
                hints.values.set(
                    var,
                    row,
                    Datum::Text(
                        text.chars()
                            .enumerate()
                            .filter(|(at, _)| !part.contains(at))
                            .map(|(_, letter)| letter)
                            .collect(),
                    ),
                );
            }
        }
        self.lessen(&mut hints, size, owner, part.len());
        self.repoint(&mut hints, size, &pointers, owner, part, pointing);
        hints
    }

    fn lessen(self, hints: &mut Hints, size: &Size, owner: Place, by: usize) {
        let shape = &self.model.shape;
        for &var in size.vars.iter().filter(|&&var| shape.is_within(shape.variables[var].dim, owner.dim)) {
            for row in self.rows_of(var, owner) {
                hints
                    .values
                    .get(var, row)
                    .number()
                    .into_iter()
                    .for_each(|number| hints.values.set(var, row, Datum::Number(number - by as i128)));
            }
        }
    }

    /// Renumbers what points beyond the removed positions, and deals with what points into them.
    fn repoint(
        self,
        hints: &mut Hints,
        size: &Size,
        pointers: &[VarId],
        owner: Place,
        part: Range<usize>,
        pointing: Pointing,
    ) {
        let shape = &self.model.shape;
        let first = pointers.iter().map(|&var| self.model.ranges[var].low).min().unwrap_or(0).clamp(0, 1);
        let gone = first + part.start as i128..first + part.end as i128;
        let cells = || {
            pointers.iter().flat_map(|&var| {
                self.rows_of(var, owner).filter_map(move |row| Some((var, row, self.values.get(var, row).number()?)))
            })
        };
        let hit = cells().filter(|(var, _, number)| {
            gone.contains(number) && shape.variables[*var].dim != size.owner && pointing != Pointing::Kept
        });
        let mut dropped: BTreeSet<_> = hit.map(|(var, row, _)| (shape.variables[var].dim, row)).collect();
        let mut heir = gone.start - 1;
        if let Some(edge) = dropped.first().copied()
            && pointing == Pointing::Merged
        {
            let mut ends = cells()
                .filter(|(var, row, number)| (shape.variables[*var].dim, *row) == edge && !gone.contains(number));
            (heir, dropped) = (ends.next().map_or(heir, |(.., number)| number), [edge].into());
        }
        for (var, row, number) in cells() {
            let number = if gone.contains(&number) { heir } else { number };
            hints.values.set(
                var,
                row,
                Datum::Number(if number >= gone.end { number - part.len() as i128 } else { number }),
            );
        }
        for (dim, row) in dropped {
            hints.drop_row(dim, row);
            for other in self.sizes.iter().filter(|other| other.dims.contains(&dim) && other.vars != size.vars) {
                let row = self.values.row_in(shape, other.owner, Place { dim, row }).unwrap_or(0);
                self.lessen(hints, other, Place { dim: other.owner, row }, 1);
            }
        }
    }

    fn with_each(self, vars: &[VarId], change: impl Fn(&Datum) -> Datum) -> Hints {
        let mut hints = Hints::of(self.values);
        for &var in vars {
            hints.values.columns[var].iter_mut().for_each(|datum| *datum = change(datum));
        }
        hints
    }

    fn is_count(self, var: VarId) -> bool {
        self.sizes.iter().any(|size| size.vars.contains(&var))
    }

    /// The variables whose values may be compared with this one's, and so should change alike.
    fn alike(self, var: VarId) -> Vec<VarId> {
        let all = &self.model.shape.variables;
        (0..all.len())
            .filter(|&other| {
                all[other].role == all[var].role && all[other].kind == all[var].kind && !self.is_count(other)
            })
            .collect()
    }

    fn whole_column(self, var: VarId) -> Edits<'a> {
        let column = &self.values.columns[var];
        let simplest = self.model.ranges[var].clamp(0);
        if self.is_count(var) {
            return Box::new(std::iter::empty());
        }
        let letters: BTreeSet<char> = column.iter().filter_map(Datum::text).flat_map(str::chars).collect();
        // The repair turns a letter that is not allowed into the first that is.
        let renamed = letters
            .into_iter()
            .rev()
            .take(MOST_SINGLES)
            .flat_map(|old| ['\0', 'b'].map(|new| (old, new)))
            .filter(|(old, new)| new < old);
        let renamed = renamed.map(move |(old, new)| {
            self.with_each(&self.alike(var), |datum| {
                datum.text().map_or(datum.clone(), |text| Datum::Text(text.replace(old, &new.to_string())))
            })
        });
        let numeric = column.iter().any(|datum| datum.number().is_some_and(|number| number != simplest));
        let groups = [self.alike(var), vec![var]]
            .into_iter()
            .filter(move |vars| numeric && vars.first() == Some(&var))
            .collect::<BTreeSet<_>>();
        let rescaled = groups.into_iter().flat_map(move |vars| {
            let distinct: BTreeSet<i128> =
                vars.iter().flat_map(|&var| &self.values.columns[var]).filter_map(Datum::number).collect();
            let sorted: Vec<i128> = distinct.into_iter().collect();
            let rank = |number: i128| {
                sorted.partition_point(|&other| other < number) as i128
                    - sorted.partition_point(|&other| other < 0) as i128
            };
            let changes: [&dyn Fn(i128) -> i128; 5] = [
                &|_| simplest,
                &|number| simplest + rank(number),
                &|number| number - sorted[0] + simplest,
                &|number| number / 1000,
                &|number| number / 2,
            ];
            changes.map(|change| {
                self.with_each(&vars, |datum| {
                    datum.number().map_or(datum.clone(), |number| Datum::Number(change(number)))
                })
            })
        });
        Box::new(rescaled.chain(renamed))
    }

    fn single_values(self, var: VarId) -> impl Iterator<Item = Hints> + 'a {
        let column = &self.values.columns[var];
        column.iter().enumerate().take(MOST_SINGLES).flat_map(move |(row, old)| {
            let occurs_again = self
                .alike(var)
                .iter()
                .flat_map(|&other| &self.values.columns[other])
                .filter(|datum| *datum == old)
                .nth(1)
                .is_some();
            self.simpler(var, old).into_iter().flat_map(move |new| {
                let mut alone = Hints::of(self.values);
                alone.values.set(var, row, new.clone());
                // Values that are equal often must stay so.
                let is_first = column.iter().position(|datum| datum == old) == Some(row) && !self.is_count(var);
                let together = (occurs_again && is_first)
                    .then(|| self.with_each(&self.alike(var), |datum| if datum == old { &new } else { datum }.clone()));
                [alone].into_iter().chain(together)
            })
        })
    }

    fn simpler(self, var: VarId, old: &Datum) -> Vec<Datum> {
        let variable = &self.model.shape.variables[var];
        match old {
            Datum::Absent => Vec::new(),
            Datum::Text(text) => {
                let each = text
                    .char_indices()
                    .take(MOST_SINGLES / 10)
                    .map(|(at, letter)| format!("{}\0{}", &text[..at], &text[at + letter.len_utf8()..]));
                each.map(Datum::Text).collect()
            }
            // Counts at the top have been through every length already.
            Datum::Number(_) if self.is_count(var) && variable.dim == ROOT => Vec::new(),
            &Datum::Number(number) => {
                let simplest = self.model.ranges[var].clamp(0);
                let unit = if matches!(variable.kind, ValueKind::Decimal(_)) { SCALE } else { 1 };
                let gap = (number - simplest) / unit;
                let near =
                    [0, 1, 2, gap / 1000, gap / 10].map(|distance| simplest + distance.abs() * gap.signum() * unit);
                let halving = std::iter::successors(Some(gap / 2), |step| Some(step / 2))
                    .take_while(|&step| step != 0)
                    .map(|step| number - step * unit);
                let mut seen = BTreeSet::new();
                let all = near
                    .into_iter()
                    .chain([number / unit * unit])
                    .chain(halving)
                    .filter(|&new| new.abs() < number.abs());
                all.chain((number < 0).then_some(-number)).filter(|&new| seen.insert(new)).map(Datum::Number).collect()
            }
        }
    }
}

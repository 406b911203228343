//! A cheapest-first search that reads all examples in step. A block's body is built on its first round, and tried on
//! the other rounds when the block closes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use super::cost::{self, Cost, Place};
use super::moves::{Move, moves};
use super::read::{Cursor, Reader, Seen, goes_on, is_literal};
use super::shape::{Form, Item, Repeat, below};
use super::text::{Example, same};

const STEPS: usize = 5_000_000;
/// Kept back from the search, to check a layout against all the examples.
const CHECK_STEPS: usize = 12_000_000;
/// The search reads the shortest examples, up to so many lines.
const SEARCH_LINES: usize = 1500;
const MAX_ITEMS: usize = 14;
const MAX_BODY: usize = 7;
/// How many layouts may go on from one place.
const VISITS: usize = 8;
/// The same in a block of test cases, whose first round is often too small to tell layouts apart.
const TEST_VISITS: usize = 80;
/// How many of them may open a block there.
const OPENING_VISITS: usize = 2;

#[derive(Clone)]
struct State<'a> {
    /// Of the innermost open block.
    items: Vec<Item>,
    cursors: Vec<Cursor<'a>>,
    /// The state in which that block opened, and a number for the opening.
    open: Option<(Rc<State<'a>>, Repeat, usize)>,
    prior: Cost,
    misfit: Cost,
    credit: Cost,
}

impl State<'_> {
    fn cost(&self) -> Cost {
        // Only a complete layout forfeits the credit that it did not earn, so that no step lowers the cost.
        self.prior + self.misfit + if self.is_complete() { cost::MAX_CREDIT - self.credit } else { 0 }
    }

    fn vars(&self) -> usize {
        self.cursors.first().map_or(0, |cursor| cursor.scope.len())
    }

    fn place(&self) -> Place {
        let outer = self.open.as_ref().map(|(state, repeat, _)| (state.place(), repeat.vars()));
        let mut used = outer.as_ref().map_or(0, |(place, vars)| place.used | vars);
        let start = outer.as_ref().map_or(0, |(place, _)| place.vars);
        let mut vars = start;
        for item in &self.items {
            vars += if let Item::Line(form) = item { form.head() } else { 0 };
            used |= item.vars() & below(vars);
        }
        let after_rows = matches!(self.items.last(), Some(Item::Rows(..)));
        let depth = outer.map_or(0, |(place, _)| place.depth + 1);
        Place { vars: self.vars(), outer: start, used, depth, first: depth == 0 && self.items.is_empty(), after_rows }
    }

    fn is_complete(&self) -> bool {
        self.open.is_none() && self.cursors.iter().all(|cursor| cursor.left() == 0)
    }

    fn can_close(&self) -> bool {
        self.open.is_some() && !matches!(self.items[..], [] | [Item::Line(_)])
    }
}

/// A state and the move still to be tried on it. Most moves are never reached, so they are read only when due.
type Task<'a> = (Rc<State<'a>>, Option<(Cost, Move)>);

struct Search<'a> {
    reader: Reader,
    marker: Option<Cost>,
    queue: BinaryHeap<Reverse<(Cost, usize)>>,
    tasks: Vec<Option<Task<'a>>>,
    visits: HashMap<(usize, Vec<usize>), usize>,
    /// Complete layouts, for when the steps run out before one of them is due.
    spares: Vec<Rc<State<'a>>>,
}

pub type Found<'a> = (Vec<Item>, Vec<Seen<'a>>);

/// The examples come shortest first.
pub fn search<'a>(examples: &'a [Example<'a>]) -> Option<Found<'a>> {
    let mut search = Search {
        reader: Reader { steps: STEPS },
        marker: marker(examples),
        queue: BinaryHeap::new(),
        tasks: Vec::new(),
        visits: HashMap::new(),
        spares: Vec::new(),
    };
    let mut checker = Reader { steps: CHECK_STEPS };
    search.push(State { items: Vec::new(), cursors: sample(examples), open: None, prior: 0, misfit: 0, credit: 0 });
    while let Some(state) = search.next_complete() {
        if let Some(found) = check(&state.items, examples, &mut checker) {
            return Some(found);
        }
        checker.spend(1)?;
    }
    search.spares.sort_by_key(|state| state.cost());
    let text = [Item::Rows(Repeat::ToEnd, Form::Rest)];
    let mut spares = search.spares.iter().map(|state| &state.items[..]).chain([&text[..]]);
    spares.find_map(|items| check(items, examples, &mut checker))
}

fn sample<'a>(examples: &'a [Example<'a>]) -> Vec<Cursor<'a>> {
    let mut lines = 0;
    let within = examples.iter().take_while(|example| {
        lines += example.height() + 20;
        lines <= SEARCH_LINES
    });
    examples.iter().take(within.count().max(2)).map(Cursor::new).collect()
}

fn marker(examples: &[Example]) -> Option<Cost> {
    let line = examples.first()?.last_line();
    let shared = line.len() <= 8 && examples.iter().all(|example| same(example.last_line(), line));
    cost::marker(line, examples.len()).filter(|_| shared && line.iter().all(is_literal))
}

fn check<'a>(items: &[Item], examples: &'a [Example<'a>], reader: &mut Reader) -> Option<Found<'a>> {
    let mut seen = Vec::new();
    for example in examples {
        let mut cursor = Cursor::new(example);
        reader.items(items, &mut cursor, &mut seen).filter(|()| cursor.left() == 0)?;
    }
    is_witnessed(items, &seen).then(|| (items.to_vec(), seen))
}

/// An item that read no line is pure invention.
fn is_witnessed(items: &[Item], seen: &[Seen]) -> bool {
    items.len() == seen.len()
        && items.iter().zip(seen).all(|(item, seen)| match item {
            Item::Block(_, body) => is_witnessed(body, &seen.body),
            Item::Rows(_, Form::Choice) => seen.choices.len() > 1,
            _ => seen.lines > 0,
        })
}

impl<'a> Search<'a> {
    fn next_complete(&mut self) -> Option<Rc<State<'a>>> {
        loop {
            let Reverse((_, id)) = self.queue.pop()?;
            let (state, step) = self.tasks[id].take()?;
            self.reader.spend(40 + 8 * state.cursors.len())?;
            match step {
                Some((prior, step)) => {
                    if let Some(next) = self.apply(&state, prior, step, id) {
                        self.push(next);
                    }
                }
                None if state.is_complete() => return Some(state),
                None => self.expand(&state)?,
            }
        }
    }

    fn enqueue(&mut self, cost: Cost, task: Task<'a>) {
        self.queue.push(Reverse((cost, self.tasks.len())));
        self.tasks.push(Some(task));
    }

    fn push(&mut self, state: State<'a>) {
        let state = Rc::new(state);
        if state.is_complete() {
            self.spares.push(state.clone());
        }
        self.enqueue(state.cost(), (state, None));
    }

    fn expand(&mut self, state: &Rc<State<'a>>) -> Option<()> {
        let place = state.place();
        if state.can_close() {
            self.enqueue(state.cost(), (state.clone(), Some((0, Move::Close))));
        }
        let key = (state.open.as_ref().map_or(0, |open| open.2), state.cursors.iter().map(|c| c.at).collect());
        let visits = self.visits.entry(key).or_default();
        *visits += 1;
        let room = if place.depth == 0 { MAX_ITEMS } else { MAX_BODY };
        let in_tests = state.open.as_ref().is_some_and(|(outer, ..)| outer.place().suits_tests());
        if *visits > (if in_tests { TEST_VISITS } else { VISITS }) || state.items.len() >= room {
            return Some(());
        }
        let mut moves = moves(&state.cursors, &place, self.marker);
        moves.retain(|(_, step)| *visits <= OPENING_VISITS || !matches!(step, Move::Open(_)));
        self.reader.spend(100 + 12 * moves.len() + 20 * place.vars * (3 + state.cursors.len()))?;
        for (prior, step) in moves {
            self.enqueue(state.cost() + prior, (state.clone(), Some((prior, step))));
        }
        Some(())
    }

    fn apply(&mut self, state: &Rc<State<'a>>, prior: Cost, step: Move, id: usize) -> Option<State<'a>> {
        let prior = state.prior + prior;
        match step {
            Move::Add(item) => self.add(state, item, prior),
            Move::Open(repeat) => {
                let entering = state.cursors.iter().filter(|cursor| goes_on(repeat, 0, cursor) == Some(true));
                let open = Some((state.clone(), repeat, id));
                Some(State { items: Vec::new(), cursors: entering.cloned().collect(), open, prior, ..**state })
            }
            Move::Close => {
                let (outer, repeat, _) = state.open.as_ref()?;
                self.add(outer, Item::Block(*repeat, state.items.clone()), prior)
            }
        }
    }

    fn add(&mut self, state: &State<'a>, item: Item, prior: Cost) -> Option<State<'a>> {
        let mut seen = Seen::default();
        let mut cursors = Vec::new();
        for cursor in &state.cursors {
            let mut cursor = cursor.clone();
            self.reader.item(&item, &mut cursor, &mut seen)?;
            cursors.push(cursor);
        }
        let last = matches!(item, Item::Rows(Repeat::Until, _) | Item::Block(Repeat::Until, _));
        if last && cursors.iter().any(|cursor| cursor.left() > 0) {
            return None;
        }
        // In an open block the evidence is not all in, and the misfit is counted again when the block closes.
        let of_item = cost::misfit(&item, &seen);
        let added = if state.open.is_some() {
            of_item / 4
        } else {
            of_item + cost::late_count_misfit(&state.items, &item, &seen)
        };
        let misfit = state.misfit + added;
        let credit = state.credit.max(cost::credit(&item, &seen));
        let items = state.items.iter().cloned().chain([item]).collect();
        Some(State { items, cursors, open: state.open.clone(), prior, misfit, credit })
    }
}

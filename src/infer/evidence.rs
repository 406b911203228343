//! The examples as a model sees them, and the guesses that they have led to so far.

use super::description::{Description, Guess, STEPS};
use super::known::all_hold;
use crate::input::{Datum, Evaluator, HUGE, Interval, Kind, Model, Place, Role, Rule, Values, VarId};

pub struct Evidence<'a> {
    description: &'a Description,
    pub model: Model,
    pub examples: Vec<Values>,
    /// What the known constraints say of each variable.
    pub stated: Vec<Interval>,
    /// Variables whose upper bound is a guessed relation, and so needs no number.
    pub bounded: Vec<VarId>,
    /// Variables that a guess fixes wholly, as `len(s) == n` does.
    pub fixed: Vec<VarId>,
    pub guesses: Vec<Guess>,
}

/// How long a guess is kept to as the search widens.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Trust {
    /// Chance explains it well.
    Slight = 1,
    Weak = 2,
    /// Chance might explain it, but statements often promise such a thing. Only the last step breaks it.
    Fair = 3,
    Strong = STEPS as isize,
}

impl<'a> Evidence<'a> {
    pub fn new(description: &'a Description, model: Model) -> Self {
        let examples = description.examples.iter().filter_map(|input| model.read(input).ok()).collect();
        Self {
            stated: model.stated_ranges(),
            description,
            model,
            examples,
            bounded: Vec::new(),
            fixed: Vec::new(),
            guesses: Vec::new(),
        }
    }

    /// Those that a constraint can name and that are of this kind.
    pub fn variables(&self, is_wanted: fn(Kind) -> bool) -> Vec<VarId> {
        let all = self.model.shape.variables.iter().enumerate();
        let mut named: Vec<_> = all
            .filter(|(_, own)| {
                matches!(own.role, Role::Written | Role::Length) && !own.name.is_empty() && is_wanted(own.kind)
            })
            .collect();
        named.sort_by_key(|(var, own)| (own.line, *var));
        named.into_iter().map(|(var, _)| var).collect()
    }

    pub fn name(&self, var: VarId) -> &str {
        &self.model.shape.variables[var].name
    }

    /// Its name without indices, which stands for all its values.
    pub fn whole_name(&self, var: VarId) -> &str {
        self.name(var).split('[').next().unwrap_or_default()
    }

    pub fn dim(&self, var: VarId) -> usize {
        self.model.shape.variables[var].dim
    }

    /// Whether it has one value in the input, or in each test.
    pub fn is_single(&self, var: VarId) -> bool {
        self.model.shape.dims[self.dim(var)].is_block
    }

    pub fn is_count(&self, var: VarId) -> bool {
        self.model.shape.variables[var].role == Role::Length
            || self.model.shape.dims.iter().any(|dim| dim.count.variables().contains(&var))
    }

    /// Decimals are held scaled, so their numbers say nothing of an integer's.
    pub fn are_comparable(&self, a: VarId, b: VarId) -> bool {
        let is_decimal = |var: VarId| matches!(self.model.shape.variables[var].kind, Kind::Decimal(_));
        is_decimal(a) == is_decimal(b)
    }

    pub fn has_alphabet(&self, var: VarId) -> bool {
        self.model.rules.iter().any(|rule| matches!(rule, Rule::Chars(own, _) | Rule::Matches(own, _) | Rule::OneOf(own, _) | Rule::Member(own, ..) if *own == var))
    }

    /// Whether something about it is not stated.
    pub fn is_open(&self, var: VarId) -> bool {
        match self.model.shape.variables[var].kind {
            Kind::Text => !self.has_alphabet(var),
            Kind::Truth => false,
            _ => self.stated[var].low == -HUGE || self.stated[var].high == HUGE,
        }
    }

    pub fn values(&self, var: VarId) -> impl Iterator<Item = &Datum> + Clone {
        self.examples.iter().flat_map(move |values| &values.columns[var])
    }

    pub fn numbers(&self, var: VarId) -> Vec<i128> {
        self.values(var).filter_map(Datum::number).collect()
    }

    /// Each value of `inner` with the value of `outer` that goes with it. None if their rows do not go together.
    pub fn pairs(&self, inner: VarId, outer: VarId) -> Vec<(i128, i128)> {
        let each = self.examples.iter().flat_map(|values| {
            values.columns[inner].iter().enumerate().filter_map(move |(row, datum)| {
                let above = values.row_in(&self.model.shape, self.dim(outer), Place { dim: self.dim(inner), row })?;
                datum.number().zip(values.get(outer, above).number())
            })
        });
        each.collect()
    }

    /// The lengths of the lists that a variable's values stand in.
    pub fn list_lengths(&self, var: VarId) -> Vec<usize> {
        self.examples
            .iter()
            .flat_map(|values| values.rows[self.dim(var)].starts.windows(2).map(|ends| ends[1] - ends[0]))
            .collect()
    }

    pub fn holds(&self, constraint: &str) -> bool {
        let is_met = |rule: &Rule| {
            self.examples.iter().all(|values| rule.broken_at(&Evaluator::new(&self.model.shape, values, &[])).is_none())
        };
        self.model.rules_of(constraint).is_some_and(|rules| rules.iter().all(is_met))
    }

    /// For constraints whose meaning depends on each other, as a graph's does on its first vertex.
    pub fn hold_together(&self, constraints: &[String]) -> bool {
        let shaping = self.guesses.iter().map(|guess| guess.text.clone()).filter(|text| text.starts_with("len("));
        all_hold(
            self.description,
            &self.description.known().into_iter().chain(shaping).chain(constraints.iter().cloned()).collect::<Vec<_>>(),
        )
    }

    /// Records a relation among `vars`. Where all of them are stated, only one that a statement may have
    /// promised in its prose is worth keeping.
    pub fn suppose(&mut self, text: String, vars: &[VarId], trust: Trust, seen: &str) {
        let Description { read, unread, is_thorough, .. } = self.description;
        let is_open = vars.iter().any(|&var| self.is_open(var));
        // LeetCode's examples are so small and tidy that they bear out `sorted(a)` or `a[i] <= len(a)` by chance, and
        // keeping to that would hide most faults. Only the shape of its input is often left to the prose.
        let is_side =
            |(_, side): (&str, &str)| side.ends_with("[0])") || matches!(side.split(' ').next(), Some("n" | "m"));
        let is_shape =
            text.starts_with("tree(") || (text.starts_with("len(") && text.split_once(" == ").is_some_and(is_side));
        let is_chance = *is_thorough && !is_open && !is_shape;
        let steps = match is_open || !unread.is_empty() {
            true if *is_thorough && (text.starts_with("sum(") || text.starts_with("count(")) => {
                (trust as usize).min(Trust::Weak as usize)
            }
            true if is_chance && text.contains(" <") => (trust as usize).min(Trust::Weak as usize),
            true if is_chance => (trust as usize).min(Trust::Fair as usize),
            false if is_chance => return,
            true => trust as usize,
            false if !read.is_empty() && trust == Trust::Strong => STEPS,
            false => return,
        };
        if !self.description.known().contains(&text) {
            let seen = if seen.is_empty() { format!("{text} throughout") } else { seen.into() };
            let is_likely = trust >= Trust::Fair && is_open && !is_thorough;
            self.guesses.push(Guess { text, steps: 0..steps, seen, fills_a_gap: false, is_likely });
        }
    }

    /// Supposes it if the examples bear it out, and says whether they do.
    pub fn suppose_if_true(&mut self, text: String, vars: &[VarId], trust: Trust) -> bool {
        let holds = self.holds(&text);
        if holds {
            self.suppose(text, vars, trust, "");
        }
        holds
    }

    /// Fills a gap with one text for each step.
    pub fn fill(&mut self, by_step: [String; STEPS], seen: &str) {
        let mut start = 0;
        for same in by_step.chunk_by(|a, b| a == b) {
            self.guesses.push(Guess {
                text: same[0].clone(),
                steps: start..start + same.len(),
                seen: seen.into(),
                fills_a_gap: true,
                is_likely: false,
            });
            start += same.len();
        }
    }
}

//! The examples as a model sees them, and what has been observed in them so far.

use std::ops::Range;

use crate::describe::claim::STEPS;
use crate::describe::description::Description;
use crate::input::spec::{Function, Rule, Term};
use crate::input::{Constraint, Datum, Evaluator, HUGE, Interval, Model, Place, Role, ValueKind, Values, VarId};

pub enum Observation {
    /// It fills a gap at these steps. `evidence` is the end of "the examples have …".
    Bound {
        rule: Rule,
        steps: Range<usize>,
        evidence: String,
    },
    Relation(Relation),
}

/// A rule that every example meets.
pub struct Relation {
    pub rule: Rule,
    pub strength: Strength,
    pub evidence: String,
    pub known: Known,
    /// Whether it only lowers an upper bound that is stated or read.
    pub is_below_a_known_bound: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// Chance explains it well.
    Slight,
    Weak,
    /// Chance might explain it, but statements often promise such a thing.
    Fair,
    /// Chance does not explain it.
    Strong,
}

/// Where the bounds of all of a relation's variables are known from.
#[derive(Clone, Copy, PartialEq)]
pub enum Known {
    Stated,
    Read,
    /// Some of them are not known.
    Open,
}

impl Observation {
    pub fn rule(&self) -> &Rule {
        match self {
            Self::Bound { rule, .. } | Self::Relation(Relation { rule, .. }) => rule,
        }
    }
}

pub struct Evidence<'a> {
    pub description: &'a Description,
    pub model: Model,
    pub examples: Vec<Values>,
    /// What the known rules say of each variable.
    pub known: Vec<Interval>,
    /// How many of the rules the user stated, and what those alone say of each variable.
    stated: (usize, Vec<Interval>),
    /// Variables whose upper bound is a guessed relation, and so needs no number.
    pub bounded: Vec<VarId>,
    /// Variables that a guess fixes wholly, as `len(s) == n` does.
    pub fixed: Vec<VarId>,
    pub observations: Vec<Observation>,
}

impl<'a> Evidence<'a> {
    pub fn new(description: &'a Description, model: Model) -> Self {
        let stated = description.claims.iter().filter(|claim| claim.written().is_some()).count();
        Self {
            examples: description.examples.iter().filter_map(|input| model.read(input).ok()).collect(),
            known: model.ranges_by_rules(usize::MAX),
            stated: (stated, model.ranges_by_rules(stated)),
            description,
            model,
            bounded: Vec::new(),
            fixed: Vec::new(),
            observations: Vec::new(),
        }
    }

    /// Those that a rule can name, and that are text or else numbers.
    pub fn variables(&self, are_text: bool) -> Vec<VarId> {
        let all = &self.model.shape.variables;
        let is_wanted = |&var: &VarId| {
            let is_named = matches!(all[var].role, Role::Written | Role::Length) && all[var].term.is_some();
            is_named && all[var].kind != ValueKind::Truth && (all[var].kind == ValueKind::Text) == are_text
        };
        let mut named: Vec<VarId> = (0..all.len()).filter(is_wanted).collect();
        named.sort_by_key(|&var| all[var].line);
        named
    }

    pub fn term(&self, var: VarId) -> Term {
        self.model.shape.variables[var].term.clone().unwrap_or_else(|| Term::name(""))
    }

    /// Its name without indices, which stands for all its values.
    pub fn whole(&self, var: VarId) -> Term {
        self.term(var).with_indices(&[])
    }

    pub fn kind(&self, var: VarId) -> ValueKind {
        self.model.shape.variables[var].kind
    }

    pub fn dim(&self, var: VarId) -> usize {
        self.model.shape.variables[var].dim
    }

    /// Whether it has one value in the input, or in each test.
    pub fn is_single(&self, var: VarId) -> bool {
        self.model.shape.dims[self.dim(var)].is_block
    }

    pub fn is_length(&self, var: VarId) -> bool {
        self.model.shape.variables[var].role == Role::Length
    }

    pub fn is_count(&self, var: VarId) -> bool {
        self.is_length(var) || self.model.shape.dims.iter().any(|dim| dim.count.variables().contains(&var))
    }

    /// Decimals are held scaled, so their numbers say nothing of an integer's.
    pub fn are_comparable(&self, a: VarId, b: VarId) -> bool {
        (self.kind(a) == ValueKind::Integer) == (self.kind(b) == ValueKind::Integer)
    }

    /// Whether one of the first `rules` says what it is made of.
    pub fn has_alphabet(&self, var: VarId, rules: usize) -> bool {
        let gives_one = |constraint: &Constraint| match constraint {
            Constraint::Chars(of, _) | Constraint::OneOf(of, _) | Constraint::Member(of, ..) => *of == var,
            Constraint::Matches(of, pattern) => *of == var && !pattern.takes_anything(),
            _ => false,
        };
        self.model
            .constraints
            .iter()
            .zip(&self.model.origins)
            .any(|(constraint, &origin)| origin < rules && gives_one(constraint))
    }

    fn known_of(&self, vars: &[VarId]) -> Known {
        let are_closed = |rules: usize, ranges: &[Interval]| {
            vars.iter().all(|&var| match self.kind(var) {
                ValueKind::Text => self.has_alphabet(var, rules),
                _ => (ranges[var].low > -HUGE || self.is_count(var)) && ranges[var].high < HUGE,
            })
        };
        if are_closed(self.stated.0, &self.stated.1) {
            Known::Stated
        } else if are_closed(usize::MAX, &self.known) {
            Known::Read
        } else {
            Known::Open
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
        let mut pairs = Vec::new();
        for values in &self.examples {
            for (row, datum) in values.columns[inner].iter().enumerate() {
                let above = values.row_in(&self.model.shape, self.dim(outer), Place { dim: self.dim(inner), row });
                pairs.extend(datum.number().zip(above.and_then(|row| values.get(outer, row).number())));
            }
        }
        pairs
    }

    /// The lengths of the lists that a variable's values stand in.
    pub fn list_lengths(&self, var: VarId) -> Vec<usize> {
        let starts = self.examples.iter().map(|values| &values.rows[self.dim(var)].starts);
        starts.flat_map(|starts| starts.windows(2).map(|ends| ends[1] - ends[0])).collect()
    }

    pub fn holds(&self, rule: &Rule) -> bool {
        let is_met = |constraint: &Constraint| {
            self.examples
                .iter()
                .all(|values| constraint.broken_at(&Evaluator::new(&self.model.shape, values, &[])).is_none())
        };
        self.model.constraints_of(rule).is_some_and(|constraints| constraints.iter().all(is_met))
    }

    /// For rules whose meaning depends on each other, as a graph's does on its first vertex.
    pub fn hold_together(&self, rules: &[Rule]) -> bool {
        let is_shaping = |rule: &&Rule| !rule.is_order() && rule.terms()[0].argument_of(Function::Len).is_some();
        let shaping = self.observations.iter().map(Observation::rule).filter(is_shaping);
        self.description.bears_out(&shaping.chain(rules).cloned().collect::<Vec<_>>())
    }

    /// Records a relation among `vars`. Without other `evidence`, the rule itself is that.
    pub fn observe(&mut self, rule: Rule, vars: &[VarId], strength: Strength, evidence: Option<&str>) {
        let lower = vars.iter().find(|&&var| rule.is_order() && *rule.terms()[0] == self.term(var));
        self.observations.push(Observation::Relation(Relation {
            evidence: evidence.map_or_else(|| format!("{rule} throughout"), String::from),
            known: self.known_of(vars),
            is_below_a_known_bound: lower.is_some_and(|&var| self.known[var].high < HUGE),
            rule,
            strength,
        }));
    }

    /// Records it if the examples bear it out, and says whether they do.
    pub fn observe_if_true(&mut self, rule: Rule, vars: &[VarId], strength: Strength) -> bool {
        let holds = self.holds(&rule);
        if holds {
            self.observe(rule, vars, strength, None);
        }
        holds
    }

    /// Fills a gap with one rule for each step.
    pub fn fill(&mut self, by_step: [Rule; STEPS], evidence: &str) {
        let mut start = 0;
        for same in by_step.chunk_by(|a, b| a == b) {
            let steps = start..start + same.len();
            start = steps.end;
            self.observations.push(Observation::Bound { rule: same[0].clone(), steps, evidence: evidence.into() });
        }
    }

    pub fn fill_always(&mut self, rule: Rule, evidence: &str) {
        self.fill(std::array::from_fn(|_| rule.clone()), evidence);
    }
}

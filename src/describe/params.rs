//! The keys of `[[param]]` as rules.

use serde_json::Value;

use super::form::formal_name;
use crate::input::spec::{self, Index, Property, Rule, SCALE, Term};
use crate::interface::{Bound, Param, Span, Type};

/// Stands in for a bound too large to be held, such as 1e300.
const LARGEST: f64 = 1e20;

pub fn rules(params: &[Param]) -> Vec<Rule> {
    (0..params.len()).flat_map(|at| Keys { params, at }.rules()).collect()
}

struct Keys<'a> {
    params: &'a [Param],
    at: usize,
}

impl Keys<'_> {
    fn name(&self, at: usize) -> Term {
        Term::name(&formal_name(&self.params[at].name, at))
    }

    fn rules(&self) -> Vec<Rule> {
        let param = &self.params[self.at];
        let Some(kind) = &param.kind else { return Vec::new() };
        let whole = self.name(self.at);
        let inside = |levels: usize| (0..levels).fold(whole.clone(), |outer, _| outer.each());
        let mut rules = self.within(whole.clone().length(), &param.len);
        for level in 1..kind.levels() {
            rules.extend(self.within(inside(level).length(), &param.item_len));
        }
        rules.extend(self.within(whole.clone(), &param.range));
        if let Some(chars) = &param.chars {
            rules.push(Property::Chars.of([whole.clone(), Term::Text(chars.written.clone())]));
        }
        if param.values.is_some() {
            rules.push(Rule::OneOf(whole.clone(), param.listed().filter_map(|value| literal(&value)).collect()));
        }
        if param.rectangular {
            rules.push(whole.each().length().equals(whole.at(Index::At(0)).length()));
        }
        if *kind.leaf() == Type::Char {
            rules.push(inside(kind.depth()).length().equals(Term::whole(1)));
        }
        // These keys speak of the argument's own elements, which may be rows.
        let has_rows = kind.depth() > 1;
        let properties = [
            (param.distinct, if has_rows { Property::DistinctRows } else { Property::Distinct }),
            (param.sorted, if has_rows { Property::SortedRows } else { Property::Sorted }),
            (param.permutation, Property::Permutation),
        ];
        rules.extend(
            properties.into_iter().filter(|(is_set, _)| *is_set).map(|(_, property)| property.of([whole.clone()])),
        );
        rules
    }

    fn within(&self, subject: Term, span: &Option<Span>) -> Vec<Rule> {
        match span {
            None => Vec::new(),
            Some(Span { low, high }) if low == high => vec![subject.equals(self.bound(low))],
            Some(Span { low, high }) => {
                vec![self.bound(low).at_most(subject.clone()), subject.at_most(self.bound(high))]
            }
        }
    }

    fn bound(&self, bound: &Bound) -> Term {
        match bound {
            Bound::Whole(number) => Term::whole((*number).into()),
            Bound::Real(number) => real(*number),
            Bound::Tied(name, offset) => {
                let at = self.params.iter().position(|other| other.name == *name).unwrap_or(self.at);
                let has_length = self.params[at].kind.as_ref().is_some_and(|kind| kind.levels() > 0);
                (if has_length { self.name(at).length() } else { self.name(at) }).plus((*offset).into())
            }
        }
    }
}

fn real(number: f64) -> Term {
    let value = spec::scaled(&format!("{:e}", number.clamp(-LARGEST, LARGEST))).unwrap_or(0);
    if value % SCALE == 0 { Term::whole(value / SCALE) } else { Term::signed(value, true) }
}

fn literal(value: &Value) -> Option<Term> {
    match value {
        Value::String(text) => Some(Term::Text(text.clone())),
        other => spec::term(&other.to_string()).ok(),
    }
}

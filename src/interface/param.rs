//! A function's parameter with its bounds, as `[[param]]` states it.

use serde::Deserialize;
use serde_json::Value;

use super::bounds::{Bound, Chars, Span};
use super::types::Type;
use super::value::length;
use crate::error::suggestion;
use crate::text::pattern;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Param {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Option<Type>,
    /// Where no type is stated, what the examples and the statement suggest.
    #[serde(skip)]
    pub seems: Option<Type>,
    /// Whether the statement calls it a node, which the examples give by its value.
    #[serde(skip)]
    pub is_node_by_value: bool,
    /// The length of the argument itself, an array or a string.
    pub len: Option<Span>,
    /// The length of each array or string inside it.
    pub item_len: Option<Span>,
    pub range: Option<Span>,
    pub chars: Option<Chars>,
    /// The only numbers or strings that it may hold.
    pub values: Option<Vec<Value>>,
    #[serde(default)]
    pub distinct: bool,
    #[serde(default)]
    pub sorted: bool,
    /// Consecutive integers in some order, from the low end of `range` or else from 1.
    #[serde(default)]
    pub permutation: bool,
    /// All inner arrays or strings are of one length.
    #[serde(default)]
    pub rectangular: bool,
}

/// What a statement calls each kind of node, and the parameter that holds the first one.
const NODES: [(&str, &str, Type); 2] = [("tree", "root", Type::TreeNode), ("linked.list", "head", Type::ListNode)];

/// What LeetCode calls the nodes that it gives by their values, which pasted examples must do without being told.
const USUAL_NODES: [&str; 2] = ["p", "q"];

/// The type of a parameter that is named for a root or a head, or that the statement introduces as a tree or a list.
fn node_named(name: &str, statement: &str) -> Option<Type> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter.is_ascii_uppercase());
    let last_word = stem[stem.rfind(char::is_uppercase).unwrap_or(0)..].to_lowercase();
    if let Some((.., node)) = NODES.into_iter().find(|(_, first, _)| last_word == *first) {
        return Some(node);
    }
    let (.., node) = NODES.into_iter().find(|(noun, first, _)| {
        let is_about_them = pattern(noun).is_match(statement)
            && (*noun != "tree" || statement.contains(first) || statement.contains("binary tree"));
        // The noun itself or its start, as in `lists`, `l1` and `t2`.
        let singular = stem.strip_suffix('s').unwrap_or(stem);
        let is_short_for_it = !singular.is_empty() && noun.split('.').any(|word| word.starts_with(singular));
        let introductions = pattern(&format!(r"{noun}s?,? (\w+)(?: and (\w+))?"));
        let is_introduced = introductions
            .captures_iter(statement)
            .any(|found| found.iter().flatten().any(|word| word.as_str().eq_ignore_ascii_case(name)));
        is_about_them && (is_short_for_it || is_introduced)
    })?;
    Some(if stem.len() > 1 && stem.ends_with('s') { node.list() } else { node })
}

impl Param {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// One that is known only by its name, its `values` in the examples, and a statement in lower case.
    pub fn seen(name: &str, values: &[&Value], statement: &str) -> Self {
        let node = node_named(name, statement).filter(|node| values.iter().all(|value| node.fit(value).is_some()));
        let is_called = |noun: &str| {
            let mentions = pattern(&format!(r"\b{noun}s?(?: (?:in|of) the \w+)?,? (\w+)(?: and (\w+))?"));
            mentions.captures_iter(statement).any(|found| found.iter().flatten().any(|word| word.as_str() == name))
        };
        let is_node_by_value = is_called("node") || (USUAL_NODES.contains(&name) && !is_called("(?:integer|value)"));
        Self { seems: node.or_else(|| Type::of(values)), is_node_by_value, ..Self::named(name) }
    }

    /// Its type, or else the one that it seems to have.
    pub fn likely(&self) -> Option<&Type> {
        self.kind.as_ref().or(self.seems.as_ref())
    }

    /// Takes whatever this one leaves unsaid from `base`.
    pub fn over(self, base: &Self) -> Self {
        Self {
            name: self.name,
            kind: self.kind.or_else(|| base.kind.clone()),
            seems: self.seems,
            is_node_by_value: self.is_node_by_value,
            len: self.len.or_else(|| base.len.clone()),
            item_len: self.item_len.or_else(|| base.item_len.clone()),
            range: self.range.or_else(|| base.range.clone()),
            chars: self.chars.or_else(|| base.chars.clone()),
            values: self.values.or_else(|| base.values.clone()),
            distinct: self.distinct || base.distinct,
            sorted: self.sorted || base.sorted,
            permutation: self.permutation || base.permutation,
            rectangular: self.rectangular || base.rectangular,
        }
    }

    /// Its `values`, in the form of its type.
    pub fn listed(&self) -> impl Iterator<Item = Value> {
        self.values.iter().flatten().filter_map(|value| self.kind.as_ref()?.leaf().fit(value))
    }

    /// The names of the parameters that its bounds are tied to.
    pub fn ties(&self) -> impl Iterator<Item = &str> {
        [&self.len, &self.item_len, &self.range].into_iter().flatten().flat_map(Span::ties)
    }

    /// Why these keys cannot all hold.
    fn contradiction(&self) -> Option<&'static str> {
        let Some(kind) = &self.kind else { return Some("needs a `type`, such as \"int[]\"") };
        let numeric = kind.leaf().is_integer() || *kind.leaf() == Type::Double;
        let (least, most) = kind.extent();
        let untied = Ties { params: &[], args: &[] };
        let too_wide =
            |span: &Span| [&span.low, &span.high].iter().any(|bound| !(least..=most).contains(&untied.whole(bound)));
        let listed = self.values.as_ref();
        let fits = |value: &Value| kind.leaf().fit(value).is_some();
        // With one level of array, `item_len` is the length of the strings; with none, `len` is.
        let string_len = [&self.len, &self.item_len].get(kind.depth()).is_some_and(|len| len.is_some());
        let faults = [
            (
                listed.is_some_and(|values| values.is_empty() || !values.iter().all(fits)),
                "needs `values` of its own type, and at least one",
            ),
            (
                listed.is_some() && (self.range.is_some() || self.chars.is_some() || self.permutation || string_len),
                "lists its `values`, so it takes no other bound on them",
            ),
            (
                *kind.leaf() == Type::Int && self.range.iter().any(too_wide),
                "has a `range` beyond 32 bits; make its type long",
            ),
            (self.len.is_some() && kind.levels() < 1, "has no length; bound a number with `range`"),
            (
                (self.item_len.is_some() || self.rectangular) && kind.levels() < 2,
                "holds no arrays or strings; bound its own length with `len`",
            ),
            (self.range.is_some() && !numeric, "holds no numbers, so `range` does not apply"),
            (self.chars.is_some() && !kind.leaf().is_text(), "holds no strings, so `chars` does not apply"),
            (
                (self.distinct || self.sorted) && kind.depth() == 0,
                "is not an array, so it cannot be `distinct` or `sorted`",
            ),
            (
                self.permutation && !(kind.element().is_some_and(Type::is_integer)),
                "must be int[] or long[] to be a `permutation`",
            ),
            (self.len.iter().any(|span| span.ties().any(|name| name == self.name)), "cannot tie its length to itself"),
        ];
        faults.into_iter().find(|(holds, _)| *holds).map(|(_, fault)| fault)
    }
}

/// The positions of `params` in an order where each follows those that it is tied to. Otherwise
/// the position of one that cannot hold, and why.
pub fn dependency_order(params: &[Param]) -> Result<Vec<usize>, (usize, String)> {
    let position = |name: &str| params.iter().position(|param| param.name == name);
    for (at, param) in params.iter().enumerate() {
        let names = params.iter().map(|param| param.name.as_str());
        let fault = match param.ties().find(|name| position(name).is_none()) {
            Some(name) => Some(format!("is tied to `{name}`, which is not a parameter{}", suggestion(name, names))),
            None if position(&param.name) != Some(at) => Some("is declared twice; rename one".into()),
            None => param.contradiction().map(String::from),
        };
        if let Some(fault) = fault {
            return Err((at, format!("the parameter `{}` {fault}", param.name)));
        }
    }
    let mut order = Vec::new();
    while order.len() < params.len() {
        let waiting = || (0..params.len()).filter(|at| !order.contains(at));
        let ready =
            |&at: &usize| params[at].ties().filter_map(position).all(|other| other == at || order.contains(&other));
        let stuck = waiting().next().unwrap_or(0);
        let circle =
            || (stuck, format!("the ties of `{}` form a cycle; state each tie on one side only", params[stuck].name));
        order.push(waiting().find(ready).ok_or_else(circle)?);
    }
    Ok(order)
}

/// The arguments of a call, which give a value to bounds that are tied to other parameters.
#[derive(Clone, Copy)]
pub struct Ties<'a> {
    pub params: &'a [Param],
    pub args: &'a [Value],
}

impl Ties<'_> {
    pub fn whole(self, bound: &Bound) -> i64 {
        match bound {
            Bound::Whole(number) => *number,
            Bound::Real(number) => *number as i64,
            Bound::Tied(name, offset) => {
                let other = self.params.iter().zip(self.args).find(|(param, _)| param.name == *name);
                let size = other.and_then(|(_, value)| {
                    length(value).map(|n| n as i64).or(value.as_i64()).or(value.as_f64().map(|x| x as i64))
                });
                size.unwrap_or(0).saturating_add(*offset)
            }
        }
    }

    pub fn whole_span(self, span: &Span) -> (i64, i64) {
        let inward = |bound: &Bound, round: fn(f64) -> f64| match bound {
            Bound::Real(number) => round(*number) as i64,
            _ => self.whole(bound),
        };
        (inward(&span.low, f64::ceil), inward(&span.high, f64::floor))
    }

    pub fn real_span(self, span: &Span) -> (f64, f64) {
        let real = |bound: &Bound| if let Bound::Real(number) = bound { *number } else { self.whole(bound) as f64 };
        (real(&span.low), real(&span.high))
    }
}

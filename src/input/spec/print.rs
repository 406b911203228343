//! Rules as text, to be shown or saved.

use std::fmt::{self, Display, Formatter};

use super::rule::{Index, Operator, Relation, Rule, SCALE, Term};
use crate::text;

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::AtMost => "<=",
            Self::Below => "<",
            Self::Equal => "==",
            Self::Unequal => "!=",
        })
    }
}

impl Display for Index {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::At(position) => write!(f, "[{position}]"),
            Self::Every { letter, offset: 0 } => write!(f, "[{letter}]"),
            Self::Every { letter, offset } => write!(f, "[{letter}{offset:+}]"),
        }
    }
}

/// How tightly a term holds together. A part that is looser than its place allows gets brackets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Sign,
    Atom,
}

fn binding(term: &Term) -> Binding {
    match term {
        Term::Binary(Operator::Subtract, left, _) if **left == Term::whole(0) => Binding::Sign,
        Term::Binary(Operator::Add | Operator::Subtract, ..) => Binding::Sum,
        Term::Binary(Operator::Power, ..) => Binding::Sign,
        Term::Binary(..) => Binding::Product,
        _ => Binding::Atom,
    }
}

fn part(term: &Term, least: Binding) -> String {
    if binding(term) < least { format!("({term})") } else { term.to_string() }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number { value, is_decimal: false } => write!(f, "{value}"),
            Self::Number { value, is_decimal: true } => {
                let fraction = format!("{:012}", value % SCALE);
                write!(f, "{}.{:0<1}", value / SCALE, fraction.trim_end_matches('0'))
            }
            Self::Text(letters) => f.write_str(&text::quoted(letters)),
            Self::Name(name, indices) => write!(f, "{name}{}", text::list(indices, "")),
            Self::Call(function, arguments) => write!(f, "{}({})", function.name(), text::list(arguments, ", ")),
            Self::Bars(inner) => write!(f, "|{inner}|"),
            Self::Binary(Operator::Subtract, _, right) if binding(self) == Binding::Sign => {
                write!(f, "-{}", part(right, Binding::Sign))
            }
            Self::Binary(operator, left, right) => {
                let (sign, least_left, least_right) = match operator {
                    Operator::Add => (" + ", Binding::Sum, Binding::Product),
                    Operator::Subtract => (" - ", Binding::Sum, Binding::Product),
                    // Without brackets, `0.5 * 10^3` would be read as one number.
                    Operator::Multiply
                        if matches!(left.parts().last(), Some(Self::Number { is_decimal: true, .. })) =>
                    {
                        (" * ", Binding::Product, Binding::Atom)
                    }
                    Operator::Multiply => (" * ", Binding::Product, Binding::Sign),
                    Operator::Divide => (" / ", Binding::Product, Binding::Sign),
                    Operator::Remainder => (" % ", Binding::Product, Binding::Sign),
                    Operator::Power => ("^", Binding::Atom, Binding::Sign),
                    Operator::Least => return write!(f, "min({left}, {right})"),
                    Operator::Most => return write!(f, "max({left}, {right})"),
                };
                write!(f, "{}{sign}{}", part(left, least_left), part(right, least_right))
            }
        }
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Compare(left, relation, right) => write!(f, "{left} {relation} {right}"),
            Self::OneOf(subject, values) => write!(f, "{subject} in {{{}}}", text::list(values, ", ")),
            Self::Member(subject, pool) => write!(f, "{subject} in {pool}"),
            Self::Property(property, arguments) => write!(f, "{}({})", property.name(), text::list(arguments, ", ")),
        }
    }
}

/// The rules as a person would write them: `1 <= n` and `n <= 9` share a line.
pub fn chained(rules: &[&Rule]) -> Vec<String> {
    let mut waiting = rules.to_vec();
    let mut lines = Vec::new();
    while !waiting.is_empty() {
        let mut last = waiting.remove(0);
        let mut line = last.to_string();
        while let Some(at) = waiting.iter().position(|next| continues(last, next)) {
            last = waiting.remove(at);
            if let Rule::Compare(_, relation, right) = last {
                line += &format!(" {relation} {right}");
            }
        }
        lines.push(line);
    }
    lines
}

fn continues(first: &Rule, second: &Rule) -> bool {
    first.is_order() && second.is_order() && first.terms()[1] == second.terms()[0] && !first.terms()[1].is_constant()
}

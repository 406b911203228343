//! The types of parameters and results.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::value::exact_digits;

/// JSON is read to a depth of 127, and a request wraps the arguments in two arrays more.
const DEEPEST: usize = 100;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Type {
    /// 32 bits.
    Int,
    /// 64 bits.
    Long,
    /// Any size.
    BigInt,
    Double,
    Bool,
    /// A string of one character.
    Char,
    String,
    /// A linked list, written as the array of its values.
    ListNode,
    /// A binary tree, written in level order with null for an absent child.
    TreeNode,
    List(Box<Type>),
    Nullable(Box<Type>),
}

const NAMES: [(&str, Type); 9] = [
    ("int", Type::Int),
    ("long", Type::Long),
    ("bigint", Type::BigInt),
    ("double", Type::Double),
    ("bool", Type::Bool),
    ("char", Type::Char),
    ("string", Type::String),
    ("ListNode", Type::ListNode),
    ("TreeNode", Type::TreeNode),
];

static INT_OR_NULL: LazyLock<Type> = LazyLock::new(|| Type::Nullable(Box::new(Type::Int)));

impl Type {
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn not_null(&self) -> &Self {
        if let Self::Nullable(inner) = self { inner } else { self }
    }

    /// The type of its elements, if it is written as an array.
    pub fn element(&self) -> Option<&Self> {
        match self.not_null() {
            Self::List(element) => Some(element),
            Self::ListNode => Some(&Self::Int),
            Self::TreeNode => Some(&INT_OR_NULL),
            _ => None,
        }
    }

    /// The kind of node that it is, or that its arrays hold.
    pub fn node(&self) -> Option<&Self> {
        match self.not_null() {
            Self::List(element) => element.node(),
            node @ (Self::ListNode | Self::TreeNode) => Some(node),
            _ => None,
        }
    }

    /// What its arrays hold in the end.
    pub fn leaf(&self) -> &Self {
        self.element().map_or(self.not_null(), Self::leaf)
    }

    /// How many levels of array it has.
    pub fn depth(&self) -> usize {
        self.element().map_or(0, |element| element.depth() + 1)
    }

    /// How many levels have a length. A string is one.
    pub fn levels(&self) -> usize {
        self.depth() + usize::from(*self.leaf() == Self::String)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Int | Self::Long | Self::BigInt)
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Char | Self::String)
    }

    /// The least and the greatest integer that a bound on this type can name.
    pub fn extent(&self) -> (i64, i64) {
        if *self.leaf() == Self::Int { (i32::MIN.into(), i32::MAX.into()) } else { (i64::MIN, i64::MAX) }
    }

    /// Gives each number in `value` the form of its type, so that `3` reaches a `double` as `3.0`.
    /// Fails with the type that some part should have had, and leaves that part's indices in `place`.
    pub fn conform(&self, value: &mut Value, place: &mut Vec<usize>) -> Result<(), &Self> {
        match (self, &mut *value) {
            (Self::Nullable(_), Value::Null) | (Self::Bool, Value::Bool(_)) | (Self::String, Value::String(_)) => {}
            (Self::Nullable(inner), _) => inner.conform(value, place)?,
            (Self::Char, Value::String(text)) if text.chars().count() == 1 => {}
            (Self::List(_) | Self::ListNode | Self::TreeNode, Value::Array(items)) => {
                let element = self.element().ok_or(self)?;
                for (at, item) in items.iter_mut().enumerate() {
                    place.push(at);
                    element.conform(item, place)?;
                    place.pop();
                }
            }
            (Self::Double, Value::Number(number)) => *value = number.as_f64().ok_or(self)?.into(),
            (Self::Int | Self::Long | Self::BigInt, Value::Number(number)) => {
                // A double this large may have lost digits already.
                let is_exact = !number.is_f64() || number.as_f64().is_some_and(|real| real.abs() < 9e15);
                *number =
                    exact_digits(number).filter(|_| is_exact).and_then(|digits| digits.parse().ok()).ok_or(self)?;
                let (least, most) = self.extent();
                if *self != Self::BigInt && !number.as_i64().is_some_and(|whole| (least..=most).contains(&whole)) {
                    return Err(self);
                }
            }
            _ => return Err(self),
        }
        Ok(())
    }

    /// The value in the form of this type, if it is one.
    pub fn fit(&self, value: &Value) -> Option<Value> {
        let mut value = value.clone();
        self.conform(&mut value, &mut Vec::new()).is_ok().then_some(value)
    }

    /// The narrowest type that holds all of `values`, if there is one.
    pub fn of(values: &[&Value]) -> Option<Self> {
        if values.iter().any(|value| value.is_null()) {
            let others: Vec<_> = values.iter().copied().filter(|value| !value.is_null()).collect();
            return Some(Self::Nullable(Box::new(Self::of(&others)?)));
        }
        if !values.is_empty() && values.iter().all(|value| value.is_array()) {
            let items: Vec<_> = values.iter().filter_map(|value| value.as_array()).flatten().collect();
            return Self::of(&items).map(Self::list);
        }
        let holds = |kind: &Self| {
            values.iter().all(|value| kind.fit(value).is_some() && !(kind.is_integer() && value.is_f64()))
        };
        [Self::Int, Self::Long, Self::BigInt, Self::Double, Self::Bool, Self::String].into_iter().find(holds)
    }
}

impl TryFrom<String> for Type {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let wrong = || {
            format!(
                "`{}` is not a type; use int, long, bigint, double, bool, char, string, ListNode or TreeNode, with [] for each level of array and ? where it may be null",
                crate::text::cut(&text, 40)
            )
        };
        let (name, mut marks) = text.split_at(text.find(['[', '?']).unwrap_or(text.len()));
        if marks.matches("[]").count() > DEEPEST {
            return Err(format!("this type has more than {DEEPEST} levels of array; flatten it"));
        }
        let (_, mut kind) = NAMES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or_else(wrong)?;
        while !marks.is_empty() {
            (kind, marks) = match (marks.strip_prefix("[]"), marks.strip_prefix('?')) {
                (Some(rest), _) => (kind.list(), rest),
                (_, Some(rest)) if !matches!(kind, Self::Nullable(_)) => (Self::Nullable(Box::new(kind)), rest),
                _ => return Err(wrong()),
            };
        }
        Ok(kind)
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List(element) => write!(f, "{element}[]"),
            Self::Nullable(inner) => write!(f, "{inner}?"),
            plain => f.write_str(NAMES.iter().find(|(_, kind)| kind == plain).map_or("", |(name, _)| name)),
        }
    }
}

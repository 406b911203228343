//! From what a driver sends back to the answer that the problem means.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::binding::Binding;
use crate::interface::{Answer, Arguments, Class, Type};
use crate::language::{Signature, Target, meaning};
use crate::verdict::{Fail, Verdict};

/// What a driver sends in place of a list or a tree that has no end.
const CYCLE: &str = "\"rj cycle\"";

/// A script's driver sends a node as an object with this key, since its values alone would look like an array.
const NODE: &str = "rj node";

impl Binding {
    /// Whether `answer` may change a result.
    pub fn reads_results(&self) -> bool {
        self.has(|target| target.is_site_style || target.gives_back || target.is_class()) || self.passes_nodes()
    }

    /// The answer that the driver's `result` stands for.
    pub fn answer<'a>(&self, arguments: &Arguments, result: &'a str) -> Result<Cow<'a, str>, Fail> {
        let target = match &self.target {
            Some(target) if self.reads_results() => target,
            _ => return Ok(result.into()),
        };
        if result.contains(CYCLE) {
            return Err(Fail::new(Verdict::Wa, "the list or tree that it gives has a cycle"));
        }
        let Ok(mut value) = result.parse::<Value>() else { return Ok(result.into()) };
        if let Some(linked) = self.linked {
            let value = if target.gives_back { value[1].take() } else { value };
            return linked
                .answer(value)
                .map(|answer| answer.to_string().into())
                .map_err(|why| Fail::new(Verdict::Wa, why));
        }
        if let Some(due) = &self.nodes_due
            && target.driver.is_script()
            && !target.is_class()
        {
            let returned = if target.gives_back { &value[0] } else { &value };
            let is_ignored = target.gives_back && self.answer == Answer::InPlace;
            if !is_ignored && has_array_for_node(returned, due) {
                return Err(Fail::new(Verdict::Re, "the function returned a list, and not a node"));
            }
        }
        if result.contains(NODE) {
            unmark_nodes(&mut value);
        }
        let mut kind = self.returns.as_ref();
        if target.is_class() {
            self.settle_calls(&mut value, arguments, target);
        } else if target.gives_back
            && let Some([returned, first]) = value.as_array_mut().map(Vec::as_mut_slice)
        {
            if self.answer == Answer::Prefix {
                let length = returned.as_u64().map_or(0, |length| length as usize);
                if let Some(items) = first.as_array_mut() {
                    items.truncate(length);
                }
            } else if returned.is_null()
                || target.signature.as_ref().is_some_and(Signature::is_void)
                || (self.answer == Answer::InPlace && target.is_site_style)
            {
                value = first.take();
                kind = self.takes[0].as_ref();
            } else {
                value = returned.take();
            }
        } else if value.is_null() && self.may_work_in_place(target, arguments) {
            return Err(Fail::skip(
                "it returns nothing; if the answer is its first argument, declare that with `-> None` or `@return {void}`",
            ));
        }
        if let Some(kind) = kind {
            settle(&mut value, kind, target);
        }
        if self.returns_node_by_value(arguments) {
            value = value.get(0).cloned().unwrap_or_default();
        }
        Ok(value.to_string().into())
    }

    /// `results` has one element for each call of a design problem.
    fn settle_calls(&self, results: &mut Value, arguments: &Arguments, target: &Target) {
        let Some(results) = results.as_array_mut() else { return };
        let values = arguments.values();
        for ((name, _), result) in Class::calls(&values).unwrap_or_default().into_iter().zip(results) {
            let method = target.methods.iter().find(|(known, _)| known == name);
            if self.void.contains(name) {
                *result = Value::Null;
            } else if let Some(kind) = method.and_then(|(_, signature)| meaning(&signature.returns)) {
                settle(result, &kind, target);
            }
        }
    }

    /// Where nodes are given by their values, so is the one that is returned.
    fn returns_node_by_value(&self, arguments: &Arguments) -> bool {
        let Some(node) = self.returns.as_ref().filter(|&kind| kind.node() == Some(kind)) else { return false };
        self.takes.iter().zip(arguments.values()).any(|(kind, given)| match kind {
            Some(Type::List(element)) => **element == *node && given[0].is_number(),
            Some(kind) => kind == node && given.is_number(),
            None => false,
        })
    }

    /// Whether neither the statement nor the source tells work in place from a forgotten `return`.
    fn may_work_in_place(&self, target: &Target, arguments: &Arguments) -> bool {
        self.answer == Answer::Unsaid
            && target.is_site_style
            && target.signature.as_ref().is_some_and(|signature| signature.returns.is_empty())
            && arguments.values()[0].as_array().is_some_and(|items| !items.is_empty())
    }
}

fn has_array_for_node(value: &Value, due: &Type) -> bool {
    match (due.not_null(), value) {
        (Type::List(element), Value::Array(items)) => items.iter().any(|item| has_array_for_node(item, element)),
        (_, value) => value.is_array(),
    }
}

fn unmark_nodes(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(unmark_nodes),
        Value::Object(fields) if fields.contains_key(NODE) => *value = fields[NODE].take(),
        _ => {}
    }
}

/// Only for digits that are written as the number itself would be, so not for `007`.
fn plain_integer(digits: &str) -> Option<i64> {
    digits.parse::<i64>().ok().filter(|number| number.to_string() == digits)
}

/// Converts a result as LeetCode does. A null node is an empty list or tree. A script's value becomes true or false
/// where that is due, JavaScript's becomes a number, and Python's `None` becomes an empty array.
fn settle(value: &mut Value, kind: &Type, target: &Target) {
    match (kind, &mut *value) {
        (Type::ListNode | Type::TreeNode, Value::Null) => *value = json!([]),
        (Type::List(element), Value::Array(items)) => items.iter_mut().for_each(|item| settle(item, element, target)),
        (Type::ListNode, Value::Array(items)) => items.iter_mut().for_each(|item| settle(item, &Type::Int, target)),
        _ if !target.is_site_style || !target.driver.is_script() => {}
        (Type::List(_), Value::Null) if !target.driver.has_only_doubles => *value = json!([]),
        (Type::Bool, other) => {
            *value = (!["null", "false", "0", "0.0", "[]", "{}", "\"\""].contains(&&*other.to_string())).into();
        }
        (Type::Int | Type::Double, other @ (Value::String(_) | Value::Array(_))) if target.driver.has_only_doubles => {
            if let Ok(number) = other.to_string().trim_matches(['"', '[', ']']).parse::<serde_json::Number>() {
                *value = number.into();
            }
        }
        // The site prints an integer without a look at its type.
        (Type::Int, Value::String(digits)) => {
            if let Some(number) = plain_integer(digits) {
                *value = number.into();
            }
        }
        _ => {}
    }
}

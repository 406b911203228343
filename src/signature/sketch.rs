//! A first draft of the `[[param]]` tables, from what the cases hold.

use serde_json::Value;

use super::{Param, Scalar, Type, validate};

/// One line, so that it can be copied from a terminal. `calls` has the arguments of each case, and
/// the bounds are left to the user, who has the statement.
pub fn sketch(params: &[Param], calls: &[Vec<Value>]) -> String {
    let table = |(at, param): (usize, &Param)| {
        let kind = type_of(calls.iter().filter_map(|args| args.get(at)).collect());
        let bounds = [
            (kind.levels() > 0, "len = [1, 10]"),
            (kind.levels() > 1, "item_len = [1, 10]"),
            (kind.scalar == Scalar::String, "chars = \"a-z\""),
            (!matches!(kind.scalar, Scalar::String | Scalar::Bool), "range = [1, 100]"),
        ];
        let bounds: String = bounds.iter().filter(|(applies, _)| *applies).map(|(_, key)| format!(", {key}")).collect();
        format!("{{name = {}, type = \"{kind}\"{bounds}}}", Value::from(&*param.name))
    };
    format!("param = [{}]", crate::text::list(params.iter().enumerate().map(table), ", "))
}

fn type_of(values: Vec<&Value>) -> Type {
    if values.iter().any(|value| value.is_array()) {
        let inner = type_of(values.iter().filter_map(|value| value.as_array()).flatten().collect());
        return Type { depth: inner.depth + 1, ..inner };
    }
    let fits = |&scalar: &Scalar| {
        values.iter().all(|value| validate::fit(scalar, value).is_some() && !(scalar.is_integer() && value.is_f64()))
    };
    let scalar = [Scalar::Int, Scalar::Long, Scalar::Double, Scalar::Bool].into_iter().find(fits);
    Type { scalar: scalar.unwrap_or(Scalar::String), depth: 0 }
}

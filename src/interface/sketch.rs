//! A first draft of the `[[param]]` tables, from what the cases hold.

use serde_json::Value;

use super::param::Param;
use super::types::Type;

/// One line, so that it can be copied from a terminal. `calls` has the arguments of each case, and
/// the bounds are left to the user, who has the statement.
pub fn sketch(params: &[Param], calls: &[Vec<Value>]) -> String {
    let table = |(at, param): (usize, &Param)| {
        let kind = Type::of(&calls.iter().filter_map(|args| args.get(at)).collect::<Vec<_>>()).unwrap_or(Type::String);
        let bounds = [
            (kind.levels() > 0, "len = [1, 10]"),
            (kind.levels() > 1, "item_len = [1, 10]"),
            (kind.leaf().is_text(), "chars = \"a-z\""),
            (!matches!(kind.leaf(), Type::String | Type::Bool), "range = [1, 100]"),
        ];
        let bounds: String = bounds.iter().filter(|(applies, _)| *applies).map(|(_, key)| format!(", {key}")).collect();
        format!("{{name = {}, type = \"{kind}\"{bounds}}}", Value::from(&*param.name))
    };
    format!("param = [{}]", crate::text::list(params.iter().enumerate().map(table), ", "))
}

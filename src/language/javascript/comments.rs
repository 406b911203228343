//! The types that JSDoc comments give to JavaScript's functions.

use crate::language::signature::Signature;
use crate::text::pattern;

struct Comment<'a> {
    start: usize,
    /// Each name with its type.
    params: Vec<(&'a str, &'a str)>,
    returns: &'a str,
}

/// Each function comes with its position. A helper may stand between one and its comment.
pub fn with_documented_types(source: &str, found: Vec<(usize, Signature)>) -> Vec<Signature> {
    let tag = pattern(r"@(param|returns?)\s*\{([^}\n]*)\}[ \t]*(\w*)");
    let comment = |(start, _): (usize, &str)| {
        let text = source[start..].split("*/").next().unwrap_or_default();
        let mut comment = Comment { start, params: Vec::new(), returns: "" };
        for (_, [role, kind, name]) in tag.captures_iter(text).map(|found| found.extract()) {
            if role == "param" { comment.params.push((name, kind)) } else { comment.returns = kind }
        }
        (!comment.params.is_empty() || !comment.returns.is_empty()).then_some(comment)
    };
    let comments: Vec<Comment> = source.match_indices("/*").filter_map(comment).collect();
    let mut previous = 0;
    let typed = |(at, mut signature): (usize, Signature)| {
        let since = std::mem::replace(&mut previous, at);
        let names = || signature.params().iter().filter(|param| !param.has_default).map(|param| &*param.name);
        let has_its_names = |comment: &&Comment| names().eq(comment.params.iter().map(|(name, _)| *name));
        let is_beside = |comment: &&Comment| comment.start >= since && signature.takes(comment.params.len());
        let before = || comments.iter().rev().filter(|comment| comment.start < at);
        if let Some(comment) =
            before().find(is_beside).or_else(|| before().find(has_its_names).filter(|_| names().count() > 0))
        {
            signature
                .params
                .iter_mut()
                .flatten()
                .zip(&comment.params)
                .for_each(|(param, (_, kind))| param.declared = (*kind).into());
            signature.returns = comment.returns.into();
        }
        signature
    };
    found.into_iter().map(typed).collect()
}

//! For C++, a plain function in front of each method, so that the driver needs to know only those.

use std::collections::BTreeSet;

use crate::interface::{Function, Type};
use crate::language::c::WIRE_HEADER;
use crate::language::driver::Target;
use crate::language::names::words;
use crate::language::signature::{Parameter, Signature};
use crate::text::{self, pattern};

pub fn glue(target: &Target, function: &Function) -> String {
    let arity = function.params.len();
    let name = &target.name;
    let (front, start) = match (&target.owner, &target.signature) {
        _ if target.is_class() => class(target),
        (Some(owner), Some(signature)) => {
            let params: Vec<Parameter> = signature
                .params()
                .iter()
                .zip(&function.params)
                .map(|(signature, param)| with_type(signature, param.likely()))
                .collect();
            // An object may be too large for the stack.
            let call = format!("std::unique_ptr<::{owner}>(new ::{owner}())->{name}");
            let body = format!("struct rj_front : {owner} {{ {} }};\n", front("rj_call", &params, &call));
            (format!("#include <memory>\n{body}"), "rj_driver::serve(rj_front::rj_call)".into())
        }
        _ => (String::new(), format!("rj_driver::serve(rj_driver::choose(::{name}, 0))")),
    };
    let types = |prefix: &str| text::list((0..arity).map(|at| format!("{prefix}A{at}")), ", ");
    let classes = types("class ");
    let parameters = types("");
    let links = target.node.map(|kind| text::list(kind.links().iter().map(|link| format!("&::Node::{link}")), ", "));
    let linked = if links.is_some() { include_str!("driver/rj_linked.hpp") } else { "" };
    let undefs = undefine(&[include_str!("driver/rj_call.hpp"), linked, WIRE_HEADER, &classes]);
    let links = links.map_or(String::new(), |links| format!("#define RJ_LINKS {links}\n"));
    format!(
        "{front}{undefs}{links}#define RJ_START {start}\n#define RJ_GIVES_BACK {}\n#define RJ_TYPES {classes}\n\
         #define RJ_PARAMETERS {parameters}\n#include \"rj_call.hpp\"\n",
        target.gives_back
    )
}

fn class(target: &Target) -> (String, String) {
    let name = &target.name;
    let method = |(at, (_, signature)): (usize, &(String, Signature))| {
        let call = if at == 0 {
            format!("(void)(rj_object = new ::{name}")
        } else {
            format!("(rj_object->{}", signature.name)
        };
        front(&format!("rj_call{at}"), &signature.params()[..signature.required()], &call).replace("); }", ")); }")
            + "\n"
    };
    let fronts: String = target.methods.iter().enumerate().map(method).collect();
    let step =
        |(at, (name, _)): (usize, &(String, _))| format!("{{\"{name}\", rj_driver::step<rj_front::rj_call{at}>}}, ");
    let steps: String = target.methods.iter().enumerate().map(step).collect();
    (
        format!("static {name} *rj_object;\nstruct rj_front : {name} {{\n{fronts}}};\n"),
        format!("rj_driver::serve_class({{{steps}{{nullptr, nullptr}}}})"),
    )
}

fn front(name: &str, params: &[Parameter], call: &str) -> String {
    let declared = text::list(params.iter().enumerate().map(|(at, param)| format!("{} rj_{at}", param.declared)), ", ");
    let passed = text::list((0..params.len()).map(|at| format!("static_cast<decltype(rj_{at}) &&>(rj_{at})")), ", ");
    format!("static auto {name}({declared}) {{ return {call}({passed}); }}")
}

/// A parameter may leave its type to the caller.
fn with_type(parameter: &Parameter, kind: Option<&Type>) -> Parameter {
    fn spelled(kind: &Type) -> String {
        match kind.not_null() {
            Type::List(element) => format!("std::vector<{}>", spelled(element)),
            Type::ListNode | Type::TreeNode => format!("{kind}*"),
            Type::Long => "long long".into(),
            other => other.to_string(),
        }
    }
    let declared = kind.map_or(parameter.declared.clone(), |kind| {
        pattern(r"\bauto\b\s*\*?").replace(&parameter.declared, spelled(kind)).into()
    });
    Parameter { declared, ..parameter.clone() }
}

/// Whatever the solution defined, even `int`, must mean itself again in these texts.
fn undefine(texts: &[&str]) -> String {
    let code = texts.iter().flat_map(|text| text.lines()).filter_map(|line| line.split("//").next());
    let is_name = |word: &&str| word.starts_with(|c: char| c.is_ascii_alphabetic()) && *word != "defined";
    let names: BTreeSet<_> = code.flat_map(words).filter(is_name).collect();
    names.iter().map(|name| format!("#undef {name}\n")).collect()
}

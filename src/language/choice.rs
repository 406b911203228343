//! Deciding whether a source is a program or is called, and then what in it.

use super::candidates::{SOLUTION, Scanned};
use super::driver::{Dialect, Target};
use super::names::mentions;
use super::scan::prints_by_itself;
use super::signature::Signature;
use crate::interface::{Answer, Class, Function, Type};
use crate::text::pattern;
use crate::verdict::Fail;

impl Dialect {
    /// None if the source is a program, which reads standard input.
    pub fn target(&'static self, function: &Function, source: &str) -> Option<Result<Target, Fail>> {
        let code = self.code_alone(source);
        let must_be_called = || function.conventions.calls_every_source && !self.reads_stdin(&code);
        let wanted = match &function.class {
            _ if function.is_named => format!("no function named `{}`", function.name),
            Some(class) => format!("no class named `{}`", class.name),
            None => "no method of `Solution` and no free function".into(),
        };
        self.find_target(function, source, &code)
            .or_else(|| must_be_called().then(|| Err(Fail::skip(format!("rj found {wanted} to call")))))
    }

    fn find_target(&'static self, function: &Function, source: &str, code: &str) -> Option<Result<Target, Fail>> {
        let found = Scanned { driver: self, code, all: self.signatures(source, code) };
        let calls_every_source = function.conventions.calls_every_source;
        let is_defined = self.defines(&function.name, code);
        let has_main = found.all.iter().any(|signature| signature.name == self.main);
        let is_program = self.reads_stdin(code) && (has_main || self.is_script() || (self.runs_without_main)(code));
        let yields = !is_defined || self.main_wins;
        if is_program && yields && !calls_every_source {
            return None;
        }
        let mut target = Target {
            driver: self,
            name: function.name.clone(),
            owner: None,
            signature: None,
            methods: Vec::new(),
            is_site_style: calls_every_source || !is_defined,
            gives_back: false,
            // Arrays that come with their lengths have no place in a node's table.
            node: function.linked.map(|linked| linked.kind).filter(|_| self.lengths.is_none()),
            is_older: false,
            doubt: None,
        };
        let namesakes: Vec<&Signature> = found.all.iter().filter(|signature| signature.name == function.name).collect();
        let settled = match function
            .class
            .as_ref()
            .filter(|_| !is_defined)
            .and_then(|class| Some((class, found.methods(class)?)))
        {
            Some((class, methods)) => {
                methods.map(|methods| (target.name, target.methods) = (class.name.clone(), methods))
            }
            None if is_defined || !namesakes.is_empty() => {
                target.signature = only_fitting(&found, &namesakes, function);
                let is_method = !namesakes.is_empty()
                    && namesakes.iter().all(|signature| signature.owner.as_deref() == Some(SOLUTION));
                target.owner = is_method.then(|| SOLUTION.into());
                target.is_site_style |= function.name != "solution" && is_method;
                if !is_defined && !is_method {
                    return None;
                }
                Ok(())
            }
            None => {
                let candidates = found.candidates();
                let has_class = candidates.first()?.owner.is_some();
                let may_be_program = (self.runs_without_main)(code) || (has_main && !self.is_script());
                let is_capitalised =
                    self.exports_by_capital && candidates.iter().any(|signature| signature.name == SOLUTION);
                if function.is_named || (!calls_every_source && !has_class && may_be_program && !is_capitalised) {
                    return None;
                }
                found.choose(&candidates, function).map(|(signature, doubt)| {
                    target.name = signature.name.clone();
                    target.owner = signature.owner.clone();
                    target.doubt = doubt;
                    target.signature = Some(signature);
                })
            }
        };
        let signatures = target.signature.iter().chain(target.methods.iter().map(|(_, signature)| signature));
        if function.linked.is_some() && target.node.is_none() {
            return Some(Err(Fail::skip("rj cannot pass LeetCode's `Node` in this language")));
        }
        let types =
            signatures.flat_map(Signature::types).filter(|kind| target.node.is_none() || !kind.contains("Node"));
        if let Some(kind) = found.foreign_type(types)
            && target.is_site_style
        {
            if kind.ends_with("Node") {
                return Some(Err(Fail::skip("rj does not know this problem's kind of `Node`, and so cannot pass it")));
            }
            return Some(Err(Fail::cannot_pass(kind)));
        }
        target.is_older = target.is_site_style && (self.is_older)(code);
        let returns = target.signature.as_ref().filter(|signature| !signature.returns.is_empty());
        // An empty list is null too, so only the code can tell it from no result.
        let returns_a_list = function.params[0].likely() == Some(&Type::ListNode)
            && target
                .signature
                .as_ref()
                .is_some_and(|signature| pattern(r"\breturn[ \t]+\w").is_match(&signature.body));
        target.gives_back = target.methods.is_empty()
            && match function.answer {
                Answer::Prefix => true,
                Answer::InPlace if self.is_script() && target.is_site_style => true,
                Answer::InPlace => returns.is_none_or(Signature::is_void),
                Answer::MaybeInPlace => returns.map_or(!returns_a_list, Signature::is_void),
                Answer::Result | Answer::Unsaid => target.is_site_style && returns.is_some_and(Signature::is_void),
            };
        Some(settled.map(|()| target))
    }

    /// The parameters of the function in a source that has no way to start by itself.
    pub fn lone_function(&'static self, source: &str) -> Option<Vec<String>> {
        let code = self.code_alone(source);
        let found = Scanned { driver: self, code: &code, all: self.signatures(source, &code) };
        let candidates = found.candidates();
        let is_outermost = |signature: &&&Signature| !signature.is_private && !found.is_called(signature);
        let named = found.all.iter().rfind(|signature| signature.name == "solution");
        let is_method = candidates.first().is_some_and(|signature| signature.owner.is_some());
        let runs =
            if self.is_script() { named.is_none() && prints_by_itself(&code) } else { mentions(&code, self.main) };
        if self.reads_stdin(&code) || (runs && !is_method) || found.all.is_empty() {
            return None;
        }
        let is_design = named.is_none()
            && candidates.iter().all(|signature| {
                signature.name == "Constructor"
                    || signature.name.ends_with("Create")
                    || found.all.iter().any(|other| other.name.ends_with("Free"))
            });
        match named.or(candidates.iter().find(is_outermost).copied()).filter(|_| !is_design) {
            Some(signature) => Some(
                found
                    .taken(signature)
                    .params?
                    .into_iter()
                    .filter(|param| !param.has_default)
                    .map(|param| param.name)
                    .collect::<Vec<_>>(),
            )
            .filter(|names| !names.is_empty()),
            None => Some(Class::PARAMETERS.map(String::from).into()),
        }
    }
}

/// The definition that a call with the problem's arguments reaches, if that is certain.
fn only_fitting(found: &Scanned, namesakes: &[&Signature], function: &Function) -> Option<Signature> {
    let is_free = |signature: &&&Signature| signature.owner.is_none();
    if found.driver.is_script() {
        return namesakes.iter().rfind(is_free).or(namesakes.last()).map(|&signature| signature.clone());
    }
    let mut fitting = namesakes.iter().filter(|signature| found.taken(signature).takes(function.params.len()));
    match fitting.next() {
        Some(&first) if fitting.all(|other| other.params == first.params) => Some(first.clone()),
        // A compiler that is handed the bare name chooses better than this can.
        Some(_) if found.driver.needs_glue && namesakes.iter().all(|signature| signature.owner.is_none()) => None,
        Some(_) => found.choose(namesakes, function).ok().map(|(signature, _)| signature),
        None => namesakes.first().map(|&signature| signature.clone()),
    }
}

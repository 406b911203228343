//! Fitting a problem's arguments to one solver's own signature.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::interface::{Answer, Arguments, Class, Expected, Function, Linked, Param, Type};
use crate::language::{Signature, Target, meaning};
use crate::text;
use crate::verdict::Fail;

/// The default passes every argument and result as it is.
#[derive(Default)]
pub struct Binding {
    /// For each of the solver's parameters, the position of the problem's that has its name. Empty
    /// unless the names are the same, in another order.
    order: Vec<usize>,
    /// For each of the solver's parameters, its type as far as that is known.
    pub(super) takes: Vec<Option<Type>>,
    pub(super) returns: Option<Type>,
    /// The type of its result, where that is known for sure to hold nodes.
    pub(super) nodes_due: Option<Type>,
    /// Whether it takes all the arguments as one.
    is_tuple: bool,
    pub(super) answer: Answer,
    pub(super) linked: Option<Linked>,
    /// The methods whose results are ignored.
    pub(super) void: BTreeSet<String>,
    pub(super) target: Option<Arc<Target>>,
}

fn declared(signature: &Signature) -> Vec<Option<Type>> {
    signature.params().iter().map(|param| meaning(&param.declared)).collect()
}

/// No example shows a method's types, so a script's `root` or `head` is taken at its word.
fn of_method(signature: &Signature) -> Vec<Option<Type>> {
    let named = signature
        .params()
        .iter()
        .map(|param| Param::seen(&param.name, &[], "").seems.filter(|kind| kind.node().is_some()));
    declared(signature).into_iter().zip(named).map(|(declared, named)| declared.or(named)).collect()
}

/// The parameter's type, if by the problem it holds nodes. Only a site's own style is trusted with a guess.
fn node_type(param: &Param, function: &Function, target: &Target) -> Option<Type> {
    let kind = if target.is_site_style { param.kind.as_ref().or(param.seems.as_ref()) } else { param.kind.as_ref() }?;
    if *kind == Type::Int && param.is_node_by_value {
        // The number stands for one node of the first argument.
        return if target.is_site_style { function.params[0].likely()?.node().cloned() } else { None };
    }
    kind.node().is_some().then(|| kind.clone())
}

impl Binding {
    pub fn new(function: &Function, target: &Arc<Target>) -> Result<Self, Fail> {
        let mut binding = Self { target: Some(target.clone()), answer: function.answer, ..Self::default() };
        if let Some(class) = &function.class
            && target.is_class()
        {
            let is_void = |(name, method): &&(String, Signature)| {
                method.is_void() || (method.returns.is_empty() && class.void.contains(name))
            };
            binding.void = target.methods.iter().filter(is_void).map(|(name, _)| name.clone()).collect();
            return Ok(binding);
        }
        if function.linked.is_some() {
            return Ok(Self { linked: function.linked, takes: vec![None], ..binding });
        }
        let names: Vec<&str> = function.params.iter().map(|param| param.name.as_str()).collect();
        let signature = target.taken().unwrap_or_default();
        if !signature.takes(names.len()) && function.conventions.may_be_misread && !signature.params().is_empty() {
            // The table may be what is wrong, so this is no verdict on the solver.
            let taken = text::list(signature.params().iter().map(|param| &param.name), ", ");
            return Err(Fail::skip(format!(
                "the examples have the columns {}, and `{}` takes {taken}",
                names.join(", "),
                target.name
            )));
        }
        let order: Vec<usize> =
            signature.params().iter().filter_map(|param| names.iter().position(|name| *name == param.name)).collect();
        let has_same_names = signature.params().len() == names.len() && (0..names.len()).all(|at| order.contains(&at));
        if has_same_names && !order.is_sorted() {
            binding.order = order;
        }
        binding.takes = binding.parameter_types(function, target, &signature);

        let known = function.returns.clone().or(meaning(&signature.returns));
        binding.returns = known.clone().or_else(|| binding.likely_result_type(function, &signature));
        binding.nodes_due = known.filter(|kind| kind.node().is_some());
        if binding.nodes_due.is_none() && function.returns_a_node {
            // A list and a tree are told from an array in the same way.
            binding.nodes_due = Some(Type::ListNode);
        }
        Ok(binding)
    }

    /// In the solver's order.
    fn parameter_types(&self, function: &Function, target: &Target, signature: &Signature) -> Vec<Option<Type>> {
        // Where the examples name no parameter, the solver's names are all there is.
        let has_no_names = target.is_site_style && function.params[0].name == "argument1";
        let declared = if has_no_names { of_method(signature) } else { declared(signature) };
        let is_by_name = function.conventions.binds_by_name && self.reorders();
        let mut types = Vec::new();
        for at in 0..function.params.len() {
            let param = &function.params[if is_by_name { self.order[at] } else { at }];
            let declared = declared.get(at).cloned().flatten();
            let node = node_type(param, function, target);
            // A script's annotations may be as wrong as its comments, so a stated node wins.
            types.push(if param.kind.is_some() { node.or(declared) } else { declared.or(node) });
        }
        types
    }

    /// For a result whose type is neither stated nor understood. A function that takes a list or a tree and
    /// declares no result is taken to return the same kind, if the examples' answers allow that.
    fn likely_result_type(&self, function: &Function, signature: &Signature) -> Option<Type> {
        let node_count = self.takes.iter().flatten().filter(|kind| kind.node().is_some()).count();
        let may_be_node = function.seems_to_return.as_ref().is_none_or(|kind| kind.depth() == 1 || node_count > 1);
        match self.takes[0].as_ref().and_then(Type::node) {
            Some(node) if may_be_node && signature.returns.is_empty() => Some(node.clone()),
            _ => function.seems_to_return.clone(),
        }
    }

    pub fn in_one_tuple(is_tuple: bool) -> Self {
        Self { is_tuple, ..Self::default() }
    }

    pub fn reorders(&self) -> bool {
        !self.order.is_empty()
    }

    pub(super) fn has(&self, holds: impl Fn(&Target) -> bool) -> bool {
        self.target.as_deref().is_some_and(holds)
    }

    pub(super) fn passes_nodes(&self) -> bool {
        let methods = self
            .target
            .iter()
            .flat_map(|target| &target.methods)
            .flat_map(|(_, signature)| of_method(signature).into_iter().chain([meaning(&signature.returns)]));
        methods.chain(self.takes.iter().chain([&self.returns]).cloned()).flatten().any(|kind| kind.node().is_some())
    }

    pub fn returns_tree(&self) -> bool {
        let is_in_place = self.has(|target| target.gives_back) && self.takes.first() == Some(&Some(Type::TreeNode));
        is_in_place || self.returns == Some(Type::TreeNode)
    }

    /// Whether its result can be read only with the expected one at hand.
    pub fn needs_expected(&self) -> bool {
        self.has(|target| target.unmeasured_levels() > 0)
    }

    /// What a driver that is not compiled for this solver must be told.
    pub fn flags(&self) -> Vec<String> {
        let Some(target) = self.target.as_ref().filter(|target| !target.driver.needs_glue) else { return Vec::new() };
        let switches = [
            ("--site", target.is_site_style),
            ("--older", target.is_older),
            ("--nodes", self.passes_nodes()),
            ("--back", target.gives_back),
            ("--class", target.is_class()),
        ];
        let mut flags: Vec<String> =
            switches.into_iter().filter(|(_, holds)| *holds).map(|(flag, _)| flag.into()).collect();
        flags.extend(target.node.map(|kind| format!("--links={}", kind.links().join(","))));
        flags.extend(target.signature.as_ref().map(target.driver.overload).filter(|flag| !flag.is_empty()));
        flags
    }

    /// A script's driver has no types to go by, so its nodes are marked.
    fn marked(&self, value: Value, kind: Option<&Type>) -> Value {
        match (kind.filter(|kind| kind.node().is_some() && self.has(|target| target.driver.is_script())), value) {
            (Some(Type::List(element)), Value::Array(items)) => {
                items.into_iter().map(|item| self.marked(item, Some(element))).collect()
            }
            (Some(node), value) if !value.is_null() => json!({ format!("rj {}", node.not_null()): value }),
            (_, value) => value,
        }
    }

    /// Each call's name, and then its arguments. Java chooses among overloads by their count.
    fn sequence(&self, target: &Target, values: &[Value]) -> Result<Vec<Value>, Fail> {
        let Some(calls) = Class::calls(values) else {
            return Err(Fail::skip(
                "the case is not a sequence of calls: it needs the class's name first, and an array of arguments for each call",
            ));
        };
        let call = |(name, args): (&str, &[Value])| {
            let kinds = target
                .methods
                .iter()
                .find(|(known, _)| known == name)
                .map(|(_, signature)| of_method(signature))
                .unwrap_or_default();
            let marked = args
                .iter()
                .enumerate()
                .map(|(at, arg)| self.marked(arg.clone(), kinds.get(at).and_then(Option::as_ref)));
            let counts = target.driver.counts_arguments;
            [if counts { format!("{name}/{}", args.len()).into() } else { name.into() }, marked.collect()]
        };
        Ok(calls.into_iter().flat_map(call).collect())
    }

    /// The JSON array that the solver is called with.
    pub fn apply<'a>(&self, arguments: &'a Arguments, expected: &Expected) -> Result<Cow<'a, str>, Fail> {
        if self.is_tuple {
            return Ok(Cow::Owned(format!("[{}]", arguments.json)));
        }
        if let Some(linked) = self.linked {
            let table = arguments.values().first().and_then(|written| linked.kind.table_of(written));
            let table =
                table.ok_or_else(|| Fail::skip("the case does not write its nodes as the problem's examples do"))?;
            return Ok(Cow::Owned(format!("[{table}]")));
        }
        let reorders = arguments.named && self.reorders();
        let target = self.target.as_deref();
        let marks_nodes = self.has(|target| target.driver.is_script()) && self.passes_nodes();
        let has_bare_text = !arguments.unquoted.is_empty();
        if !(reorders || marks_nodes || has_bare_text || self.needs_expected() || self.has(Target::is_class)) {
            return Ok(Cow::Borrowed(&arguments.json));
        }
        let values = arguments.values();
        let argument = |position: usize| {
            let at = if reorders { self.order[position] } else { position };
            let kind = self.takes.get(position).and_then(Option::as_ref);
            match arguments.unquoted.iter().find(|(place, _)| *place == at) {
                Some((_, text)) if kind.is_some_and(Type::is_text) => text.as_str().into(),
                _ => self.marked(values[at].clone(), kind),
            }
        };
        let mut passed = match target {
            Some(target) if target.is_class() => self.sequence(target, &values)?,
            _ => (0..values.len()).map(argument).collect(),
        };
        let expected = if self.needs_expected() { expected.value() } else { Value::Null };
        match (target.map_or(0, Target::unmeasured_levels), expected.as_array()) {
            (0, _) => {}
            (1, Some(items)) => passed.push(json!([items.len()])),
            (_, Some(rows)) => passed.push(rows.iter().map(|row| row.as_array().map_or(0, Vec::len)).collect()),
            (_, None) => {
                return Err(Fail::skip(
                    "it returns an array with no length, which can be read only beside an expected one",
                ));
            }
        }
        Ok(Cow::Owned(Arguments::new(&passed).json))
    }
}

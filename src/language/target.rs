//! Choosing what to call in a source: the function that is named, or the one that the problem is about.

use super::c_parameters;
use super::code::{in_name, mentions, words};
use super::driver::Driver;
use super::signature::{Signature, meaning};
use crate::interface::{Answer, Class, Function, Origin, Param, Type};
use crate::text::{self, pattern};
use crate::verdict::{Fail, Verdict};

const SOLUTION: &str = "Solution";
/// What a name or a type that fits is worth, beside being public and called by no other.
const CLEAR_LEAD: i32 = 3;

#[derive(Clone, Debug)]
pub struct Target {
    pub driver: Driver,
    /// Of the function, or of the class in a design problem.
    pub name: String,
    /// The class whose method it is.
    pub owner: Option<String>,
    /// The function's, as far as it is known.
    pub signature: Option<Signature>,
    /// In a design problem, each name that a case may call, with its definition. The constructor is first.
    pub methods: Vec<(String, Signature)>,
    /// Whether it gets what LeetCode supplies.
    pub is_site_style: bool,
    /// Whether the driver also sends the first argument back after the call.
    pub gives_back: bool,
    pub is_python2: bool,
    /// Why a failure may be rj's and not the solver's.
    pub doubt: Option<String>,
}

impl Target {
    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// The function's signature, with only the parameters that take an argument.
    pub fn taken(&self) -> Option<Signature> {
        self.signature.as_ref().map(|own| taken(self.driver, own))
    }

    /// Why a build may have failed through no fault of the source.
    pub fn excuse_for(&self, complaint: &str, version: &str) -> Option<String> {
        let is_old_syntax = self.is_python2 && complaint.contains("Missing parentheses");
        let own = self.driver.lacks_of_the_site(complaint, version).filter(|_| self.is_site_style);
        own.or(is_old_syntax.then(|| "it is written in Python 2, whose functions rj cannot call".into()))
    }

    /// The levels of array in a C function's result that only the expected one can give a length to.
    pub fn unmeasured_levels(&self) -> usize {
        self.signature.as_ref().filter(|_| self.driver == Driver::C).map_or(0, c_parameters::unmeasured_levels)
    }
}

/// Without the parameters that only take C's lengths.
fn taken(driver: Driver, own: &Signature) -> Signature {
    let params = if driver == Driver::C { own.params.as_deref().map(c_parameters::values) } else { own.params.clone() };
    Signature { params, body: String::new(), ..own.clone() }
}

fn skip<T>(why: String) -> Result<T, Fail> {
    Err(Fail::new(Verdict::Skip, why))
}

/// Each language has its own way with capitals and underscores.
fn folded(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn calls(caller: &Signature, name: &str) -> bool {
    let is_call = |(at, _): (usize, &str)| {
        let (before, after) = (&caller.body[..at], &caller.body[at + name.len()..]);
        let is_own =
            ["self.", "this.", "this->", "Self::", "Solution::", "Solution."].iter().any(|own| before.ends_with(own));
        after.trim_start().starts_with('(') && (is_own || !before.ends_with(|c| in_name(c) || c == '.' || c == ':'))
    };
    caller.name != "main" && caller.body.match_indices(name).any(is_call)
}

struct Source<'a> {
    driver: Driver,
    code: &'a str,
    all: Vec<Signature>,
}

impl Source<'_> {
    fn is_called(&self, own: &Signature) -> bool {
        let is_other = |other: &&Signature| other.name != own.name || other.params().len() < own.params().len();
        self.all.iter().filter(is_other).any(|other| calls(other, &own.name))
    }

    /// The methods of `Solution`, or else the free functions.
    fn candidates(&self) -> Vec<&Signature> {
        let owned_by = |owner: Option<&str>| -> Vec<&Signature> {
            let is_special = |name: &str| {
                ["main", "init", "__init__", "constructor", SOLUTION].contains(&name)
                    && !(self.driver == Driver::Go && name == SOLUTION)
            };
            let is_constructor = |name: &str| self.all.iter().any(|other| other.owner.as_deref() == Some(name));
            let is_function = |own: &&Signature| {
                !is_special(&own.name) && !is_constructor(&own.name) && !(own.params.is_none() && own.body.is_empty())
            };
            self.all.iter().filter(|own| own.owner.as_deref() == owner).filter(is_function).collect()
        };
        Some(owned_by(Some(SOLUTION))).filter(|methods| !methods.is_empty()).unwrap_or_else(|| owned_by(None))
    }

    fn taken(&self, own: &Signature) -> Signature {
        taken(self.driver, own)
    }

    fn score(&self, own: &Signature, function: &Function) -> i32 {
        let (taken, title) = (self.taken(own), folded(&function.title));
        let pairs = || taken.params().iter().zip(&function.params);
        let shape = |kind: &Type| (kind.depth(), kind.leaf().is_text());
        let clashes = |declared: &str, param: &Param| match (meaning(declared), param.likely()) {
            (Some(own), Some(kind)) => self.driver != Driver::C && own.node().is_none() && shape(&own) != shape(kind),
            _ => false,
        };
        let echoes =
            pattern(r"[A-Z]?[a-z]{3,}").find_iter(&own.name).any(|word| title.contains(&folded(word.as_str())));
        let is_variant = |other: &Signature| {
            other.name != own.name
                && own.name.to_lowercase().contains(&other.name.to_lowercase())
                && !self.is_called(other)
        };
        [
            (!own.is_private, 12),
            (!self.is_called(own), 8),
            (!pairs().any(|(own, param)| clashes(&own.declared, param)), 6),
            (pairs().all(|(own, param)| folded(&own.name) == folded(&param.name)), 4),
            (!own.returns.is_empty(), 3),
            (!self.all.iter().any(is_variant), 3),
            (echoes, 2),
        ]
        .into_iter()
        .map(|(holds, worth)| i32::from(holds) * worth)
        .sum()
    }

    /// The best, and why it may not be the one.
    fn choose(&self, candidates: &[&Signature], function: &Function) -> Result<(Signature, Option<String>), Fail> {
        let fits = |own: &&Signature| self.taken(own).takes(function.params.len());
        let mut ranked: Vec<_> =
            candidates.iter().copied().filter(fits).map(|own| (self.score(own, function), own)).collect();
        // Of two definitions with one name the last holds, in the languages that allow it.
        ranked.sort_by_key(|(score, _)| *score);
        let is_outermost = |own: &Signature| !own.is_private && !self.is_called(own);
        let has_same_names = |own: &Signature| {
            self.taken(own).params().iter().zip(&function.params).all(|(own, param)| own.name == param.name)
        };
        let misfit = candidates.iter().find(|own| is_outermost(own) && !fits(own));
        let best = ranked.pop().filter(|(_, best)| misfit.is_none() || is_outermost(best) || has_same_names(best));
        let Some((score, best)) = best else {
            let own = misfit.unwrap_or(&candidates[0]);
            let given = text::list(function.params.iter().map(|param| &param.name), ", ");
            let taken = text::list(self.taken(own).params().iter().map(|param| &param.name), ", ");
            return skip(format!(
                "the examples give {given}, and `{}` takes {taken}, so the site does more than call it",
                own.name
            ));
        };
        let rival = ranked.iter().rfind(|(own, rival)| score - own < CLEAR_LEAD && rival.name != best.name);
        let doubt = rival.map(|(_, rival)| {
            format!("rj called `{}`, but `{}` fits too; state `name` under [function]", best.name, rival.name)
        });
        let unread = best.params.is_none().then(|| format!("rj cannot tell how `{}` takes its arguments", best.name));
        Ok((best.clone(), doubt.or(unread)))
    }

    /// None if the source has no such class.
    fn methods(&self, class: &Class) -> Option<Result<Vec<(String, Signature)>, Fail>> {
        let prefix = if self.driver == Driver::C { folded(&class.name) } else { String::new() };
        let constructors = [&*class.name, "constructor", "__init__", "new", "Constructor", "Create"].map(folded);
        let is_member = |own: &&Signature| match &own.owner {
            Some(owner) => folded(owner) == folded(&class.name),
            None => {
                [&*class.name, "Constructor"].contains(&&*own.name)
                    || self.driver == Driver::C && folded(&own.name).starts_with(&prefix)
            }
        };
        let members: Vec<&Signature> = self.all.iter().filter(is_member).collect();
        let key = |own: &Signature| folded(&own.name)[prefix.len()..].to_owned();
        if members.is_empty() && !mentions(self.code, &class.name) {
            return None;
        }
        let mut methods = Vec::new();
        for (at, (name, arity)) in class.methods.iter().enumerate() {
            let is_it =
                |own: &&&Signature| if at == 0 { constructors.contains(&key(own)) } else { key(own) == folded(name) };
            let receiver = usize::from(self.driver == Driver::C && at > 0);
            let rank =
                |own: &&&Signature| (self.taken(own).takes(arity + receiver), !own.is_private, own.name == *name);
            match members.iter().filter(is_it).max_by_key(rank) {
                Some(&own) => methods.push((name.clone(), own.clone())),
                // A class may leave its constructor out, and a script may inherit or assign a method.
                None if !self.driver.needs_glue() || (at == 0 && self.driver == Driver::Cpp) => {
                    methods.push((name.clone(), Signature::default()))
                }
                None => return Some(skip(format!("rj found no definition of `{name}`, which the examples call"))),
            }
        }
        // A case that was added later may call what no example does.
        for own in members.into_iter().filter(|own| !own.is_private && !self.is_called(own) && self.driver != Driver::C)
        {
            let is_plain = own.params.is_some() && own.types().all(|kind| kind == "void" || meaning(kind).is_some());
            if is_plain && !constructors.contains(&key(own)) && methods.iter().all(|(name, _)| folded(name) != key(own))
            {
                methods.push((camel_case(&own.name), own.clone()));
            }
        }
        Some(Ok(methods))
    }

    /// A type that the source takes from the site, and that rj does not supply.
    fn foreign_type<'a>(&self, mut types: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let is_foreign = |word: &&str| {
            ["Node", "_Node", "NestedInteger", "Employee", "Interval", "Iterator", "Function"].contains(word)
                && !self.driver.declares(self.code, word)
        };
        types.find_map(|written| words(written).find(is_foreign))
    }
}

fn camel_case(name: &str) -> String {
    let word = |(at, word): (usize, &str)| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        (if at == 0 { first.to_lowercase() } else { first.to_uppercase() }) + rest
    };
    name.split('_').enumerate().map(word).collect()
}

impl Driver {
    /// None if the source is a program, which reads standard input.
    pub fn target(self, function: &Function, source: &str) -> Option<Result<Target, Fail>> {
        let code = self.code_alone(source);
        let must_be_called = || function.origin == Origin::Examples && self != Self::Csharp && !self.reads_stdin(&code);
        let wanted = match &function.class {
            _ if function.is_named => format!("no function named `{}`", function.name),
            Some(class) => format!("no class named `{}`", class.name),
            None => "no method of `Solution` and no free function".into(),
        };
        self.find_target(function, source, &code)
            .or_else(|| must_be_called().then(|| skip(format!("rj found {wanted} to call"))))
    }

    fn find_target(self, function: &Function, source: &str, code: &str) -> Option<Result<Target, Fail>> {
        let found = Source { driver: self, code, all: self.signatures(source, code) };
        let (is_from_site, is_defined) = (function.origin == Origin::Examples, self.defines(&function.name, code));
        let has_main = found.all.iter().any(|own| own.name == "main");
        let is_program = self.reads_stdin(code) && (has_main || self.is_script());
        // These languages' functions once had to bring a `main`, and such a source still runs by it.
        let yields = !is_defined || matches!(self, Self::C | Self::Go | Self::Kotlin);
        if self == Self::Csharp || (is_program && yields && !is_from_site) {
            return None;
        }
        let mut target = Target {
            driver: self,
            name: function.name.clone(),
            owner: None,
            signature: None,
            methods: Vec::new(),
            is_site_style: is_from_site || !is_defined,
            gives_back: false,
            is_python2: false,
            doubt: None,
        };
        let namesakes: Vec<&Signature> = found.all.iter().filter(|own| own.name == function.name).collect();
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
                let is_method =
                    !namesakes.is_empty() && namesakes.iter().all(|own| own.owner.as_deref() == Some(SOLUTION));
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
                let may_be_program =
                    if self.is_script() { self == Self::Python || prints_by_itself(code) } else { has_main };
                let is_capitalised = self == Self::Go && candidates.iter().any(|own| own.name == SOLUTION);
                if function.is_named || (!is_from_site && !has_class && may_be_program && !is_capitalised) {
                    return None;
                }
                found.choose(&candidates, function).map(|(own, doubt)| {
                    (target.name, target.owner, target.doubt) = (own.name.clone(), own.owner.clone(), doubt);
                    target.signature = Some(own);
                })
            }
        };
        let signatures = target.signature.iter().chain(target.methods.iter().map(|(_, own)| own));
        if let Some(kind) = found.foreign_type(signatures.flat_map(Signature::types)).filter(|_| target.is_site_style) {
            return Some(Err(Fail::cannot_pass(kind)));
        }
        target.is_python2 = self == Self::Python && target.is_site_style && is_python2(source);
        let returns = target.signature.as_ref().filter(|own| !own.returns.is_empty());
        // An empty list is null too, so only the code can tell it from no result.
        let returns_a_list = function.params[0].likely() == Some(&Type::ListNode)
            && target.signature.as_ref().is_some_and(|own| pattern(r"\breturn[ \t]+\w").is_match(&own.body));
        target.gives_back = target.methods.is_empty()
            && match function.answer {
                Answer::Prefix => true,
                Answer::MaybeInPlace => returns.map_or(!returns_a_list, Signature::is_void),
                Answer::Result => target.is_site_style && returns.is_some_and(Signature::is_void),
            };
        Some(settled.map(|()| target))
    }

    /// The parameters of the function in a source that has no way to start by itself.
    pub fn lone_function(self, source: &str) -> Option<Vec<String>> {
        let code = self.code_alone(source);
        let found = Source { driver: self, code: &code, all: self.signatures(source, &code) };
        let (candidates, is_outermost) =
            (found.candidates(), |own: &&&Signature| !own.is_private && !found.is_called(own));
        let named = found.all.iter().rfind(|own| own.name == "solution");
        let is_method = candidates.first().is_some_and(|own| own.owner.is_some());
        let runs = if self.is_script() { named.is_none() && prints_by_itself(&code) } else { mentions(&code, "main") };
        if self.reads_stdin(&code) || self == Self::Csharp || (runs && !is_method) || found.all.is_empty() {
            return None;
        }
        let is_design = named.is_none()
            && candidates.iter().all(|own| {
                own.name == "Constructor"
                    || own.name.ends_with("Create")
                    || found.all.iter().any(|other| other.name.ends_with("Free"))
            });
        match named.or(candidates.iter().find(is_outermost).copied()).filter(|_| !is_design) {
            Some(own) => Some(
                found
                    .taken(own)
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

/// The site's template for its Python 2, where `/` rounds down and `range` is a list.
fn is_python2(source: &str) -> bool {
    pattern(r"(?m)^class \w+\(object\):").is_match(source) && !pattern(r"(?m)^\s*def .*(?:\w: ?\w|->)").is_match(source)
}

fn prints_by_itself(code: &str) -> bool {
    pattern(r"(?m)^(?:console\.|process\.|print\b|main\s*\(|if\s+__name__)").is_match(code)
}

/// The definition that a call with the problem's arguments reaches, if that is certain.
fn only_fitting(found: &Source, namesakes: &[&Signature], function: &Function) -> Option<Signature> {
    let is_free = |own: &&&Signature| own.owner.is_none();
    if found.driver.is_script() {
        return namesakes.iter().rfind(is_free).or(namesakes.last()).map(|&own| own.clone());
    }
    let mut fitting = namesakes.iter().filter(|own| found.taken(own).takes(function.params.len()));
    match fitting.next() {
        Some(&first) => fitting.all(|other| other.params == first.params).then(|| first.clone()),
        None => namesakes.first().map(|&own| own.clone()),
    }
}

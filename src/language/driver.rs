//! All that differs between languages, apart from their commands. Each language's folder fills in one `Dialect`, and
//! the rest of rj asks that, and never which language it has.

use std::fmt::{self, Debug};
use std::path::Path;
use std::time::Duration;

use super::signature::{Parameter, Signature};
use crate::interface::{Function, NodeKind};
use crate::process::Limits;
use crate::verdict::Fail;

pub type Driver = &'static Dialect;
/// Names with their texts.
pub type Files = Vec<(&'static str, &'static str)>;

/// The files of a language's own `driver/` folder.
macro_rules! driver_files {
    ($($name:literal),*) => { vec![$(($name, include_str!(concat!("driver/", $name)))),*] };
}
pub(super) use driver_files;

pub struct Dialect {
    /// As `driver = "…"` writes it. The language's own row has the same name.
    pub name: &'static str,
    pub starters: &'static [Starter],

    // How its sources look. The texts are patterns.
    /// Comments and literals. Whatever a pattern's first group matches is code.
    pub hidden: &'static [&'static str],
    /// The function `NAME`, where Programmers would call it.
    pub definition: &'static str,
    /// What must follow a type's name for that to be its definition.
    pub after_declared_name: &'static str,
    pub reading_stdin: &'static str,
    /// The imports that are kept when they stand outside an editor's markers.
    pub imports: &'static str,
    /// Lists the functions, given the source and its code alone.
    pub scan: fn(Driver, &str, &str) -> Vec<Signature>,
    /// For a scan by braces: what stands before and after a function's parameters. It is given the text before them,
    /// and whether that is inside a class.
    pub heads: fn(&str, bool) -> [&'static str; 2],
    pub parameter_order: ParameterOrder,
    /// The function at which a program starts.
    pub main: &'static str,
    pub has_classes: bool,
    /// Whether the members of a `class` are private until something says otherwise.
    pub starts_private: bool,
    pub is_void_if_unsaid: bool,
    pub has_conditions_in_brackets: bool,

    // How a function is called.
    /// The script that runs in the source's place. Its values have no types, so it must be told which are nodes.
    pub script: Option<&'static str>,
    /// Whether each method that may be called must be known before the build.
    pub needs_glue: bool,
    /// Whether its driver can give a solution fresh globals without a new process.
    pub reloads: bool,
    /// Whether code outside any function may be a whole program, given that code.
    pub runs_without_main: fn(&str) -> bool,
    /// Whether a source whose `main` reads stdin is a program, even if it defines the function.
    pub main_wins: bool,
    /// Whether a free function may be called `Solution`.
    pub exports_by_capital: bool,
    /// Whether a class is written as functions that start with its name and take its object.
    pub has_prefixed_methods: bool,
    pub may_omit_constructor: bool,
    /// Whether its driver chooses among overloads by the number of arguments.
    pub counts_arguments: bool,
    /// The flag that tells its driver which overload to call. Empty if it has no use for one.
    pub overload: fn(&Signature) -> String,
    /// Whether a whole number that it returns may as well be a floating-point one.
    pub has_only_doubles: bool,
    /// Present where arrays are passed with their lengths.
    pub lengths: Option<Lengths>,
    /// Whether the code is for the site's older version of the language, which the driver only imitates.
    pub is_older: fn(&str) -> bool,
    /// The types that LeetCode supplies, by name.
    pub site_types: &'static [(&'static str, &'static str)],
    /// The definition of its `Node`.
    pub node_type: fn(NodeKind) -> String,
    /// The source as it is built, with what the site supplies and the glue. Its lines keep their numbers.
    pub wrap: fn(&Wrapping) -> Result<String, Fail>,

    // How it is built.
    /// The files that go beside the source, for a function or for a program.
    pub files: fn(bool) -> Files,
    /// The parts of a build that an edit leaves alone, given the source, whether it is a function, and the compiler's version.
    pub parts: fn(&str, bool, &str) -> Vec<Part>,
    /// The bytes to build, given the file's bytes and its text, if those are not simply the text.
    pub encoded: fn(&[u8], &str) -> Option<Vec<u8>>,
    /// Changes a source that is right on the sites, so that today's toolchain takes it. Its lines keep their numbers.
    pub modernised: fn(&str) -> Option<String>,
    /// Changes the build command for a source, given the compiler's version, and adds any files that this takes.
    pub adapt: fn(&mut Vec<String>, &str, &str) -> Files,
    /// The name that a source's file must have.
    pub required_name: fn(&str) -> Option<String>,
    /// The file that is run, if the build makes it of the source with this name.
    pub compiled_name: fn(&str) -> Option<String>,
    /// Whether its sources get crates from the `Cargo.toml` above them.
    pub uses_cargo: bool,
    /// Rows of the table: one whose tool it needs too, one to use if its own is missing, and one that often runs faster.
    pub also_needs: Option<&'static str>,
    pub stand_in: Option<&'static str>,
    pub faster_variant: Option<&'static str>,
    /// Whether the compiler would complain like this under any standard of the language.
    pub fails_in_every_standard: fn(&str) -> bool,
    /// What to do about a build that failed through no fault of the source.
    pub excuse: fn(&Complaint) -> Option<String>,

    // How it runs. Some of these are given the name of the runtime's program.
    pub costs: Costs,
    /// The limits as Baekjoon raises them for a slower language.
    pub extended: fn(Limits) -> Limits,
    /// Whether its driver can copy itself for each call, which is far quicker than a start.
    pub forks: bool,
    /// The script that runs a whole program in a copy of a loaded interpreter.
    pub fork_server: fn(&str) -> Option<&'static str>,
    /// Flags with which a hot function is compiled at the same call in every process. In the background that would
    /// happen at a moment that differs, and on the core that is being timed.
    pub steadying_flags: fn(&str) -> &'static [&'static str],
    /// Flags with which nothing is compiled. None if the code is compiled whatever the flags.
    pub interpreting_flags: fn(&str) -> Option<&'static [&'static str]>,
    /// Whether it spends longer on compiling its own library than a benchmark's block lasts.
    pub starts_slowly: bool,
    pub packages: Option<Packages>,
}

/// What is called in a source.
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
    /// What its first parameter is, if that is a `Node`.
    pub node: Option<NodeKind>,
    /// See [`Dialect::is_older`].
    pub is_older: bool,
    /// Why a failure may be rj's and not the solver's.
    pub doubt: Option<String>,
}

pub struct Wrapping<'a> {
    pub target: &'a Target,
    pub function: &'a Function,
    pub source: &'a str,
    pub code: &'a str,
    /// The definitions of the site's types that the source uses and lacks.
    pub types: &'a str,
    /// The compiler.
    pub tool: &'a Path,
}

pub struct Complaint<'a> {
    pub text: &'a str,
    /// The compiler's.
    pub version: &'a str,
    pub target: Option<&'a Target>,
}

/// The solver that a new problem starts with.
pub struct Starter {
    /// A row of the table.
    pub language: &'static str,
    pub file: &'static str,
    pub program: &'static str,
    pub function: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum ParameterOrder {
    /// `int a[]`
    TypeFirst,
    /// `a []int`
    NameFirst,
    /// `a: int`, or only `a`
    Colon,
}

pub struct Lengths {
    /// The parameters that take an argument, and not a length.
    pub values: fn(&[Parameter]) -> Vec<Parameter>,
    /// The levels of array in a result whose length the function has no way to tell.
    pub unmeasured_levels: fn(&Signature) -> usize,
}

pub struct Part {
    /// The first is the source.
    pub files: Files,
    pub flags: &'static [&'static str],
    pub product: Product,
    /// The row that builds it, if the solver's own cannot. The solver then cannot do without it.
    pub built_by: Option<&'static str>,
}

pub enum Product {
    /// Its source, precompiled to this name, is included first.
    Header(&'static str),
    /// Linked in place of its source.
    Object(&'static str),
    /// Copied in place of its sources.
    Classes,
}

/// Rough times in milliseconds, for planning work without a look at the clock.
#[derive(Clone, Copy)]
pub struct Costs {
    pub build: u64,
    /// Of one run on a small input.
    pub run: u64,
}

pub struct Packages {
    /// What its runtime prints before the name of a module that it cannot find.
    pub sign: &'static str,
    /// How those that LeetCode has begin.
    pub of_the_site: &'static [&'static str],
    /// How to install a module, given its name and the interpreter.
    pub advice: fn(&str, &Path) -> String,
}

impl Dialect {
    pub fn is_script(&self) -> bool {
        self.script.is_some()
    }
}

impl Costs {
    pub fn to_build(self) -> Duration {
        Duration::from_millis(self.build)
    }

    pub fn to_run(self) -> Duration {
        Duration::from_millis(self.run)
    }
}

impl Debug for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

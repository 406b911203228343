//! How a problem that is compiled into the binary plugs into the harness.

use serde_json::Value;

use crate::interface::Fault;
use crate::registry::Registry;
use crate::rng::Rng;

/// A function-style problem with its registered solvers. `builtin = "ID"` in `judge.toml` selects it.
///
/// Arguments are JSON values, one for each parameter. Those passed to a method have the types
/// and bounds that [`config`](Self::config) states.
pub trait Builtin: Sync {
    /// The name that `judge.toml` and `rj init --builtin` use.
    fn id(&self) -> &'static str;

    /// Text in the form of `judge.toml` with the problem's `name`, `reference` and `[[param]]`
    /// tables. A user's own file overrides them.
    fn config(&self) -> &'static str;

    /// The solvers compiled in, as listed by [`solvers!`](crate::solvers).
    fn solvers(&self) -> Registry;

    /// The problem's number on Programmers, by which a folder made by BaekjoonHub is recognised.
    fn programmers_number(&self) -> Option<u32> {
        None
    }

    /// The files that `rj init` writes beside `judge.toml`, as relative paths with their text.
    fn starter_files(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Rules for the input beyond its types and bounds.
    fn check_input(&self, _args: &[Value]) -> Result<(), Fault> {
        Ok(())
    }

    /// Refuses an expected value that no input could have as its answer.
    fn check_answer(&self, _answer: &Value) -> Result<(), String> {
        Ok(())
    }

    /// A generator that knows the problem. Without one, inputs come from the parameters' bounds.
    fn inputs(&self) -> Option<&dyn Inputs> {
        None
    }

    /// A drawing of the input and its solution, as plain text.
    fn picture(&self, _args: &[Value]) -> Option<String> {
        None
    }

    /// The same drawing as an SVG document.
    fn svg(&self, _args: &[Value]) -> Option<String> {
        None
    }
}

/// Makes and edits the arguments of a problem. Results that are not valid are passed over.
pub trait Inputs: Sync {
    /// Arguments of at most `size`, of the kinds that break solvers.
    fn varied(&self, rng: &mut Rng, size: usize) -> Vec<Value>;

    /// Uniformly random arguments of exactly `size`.
    fn plain(&self, rng: &mut Rng, size: usize) -> Vec<Value>;

    /// Arguments of exactly `size` that make a solver work, for `rj bench --sizes`. Write it where most
    /// plain ones have an answer that is found at once.
    fn demanding(&self, rng: &mut Rng, size: usize) -> Vec<Value> {
        self.plain(rng, size)
    }

    /// What those are, in a few words for the report.
    fn demanding_kind(&self) -> &'static str {
        "uniformly random inputs"
    }

    /// A small random change to `args` that stays within `size`.
    fn mutate(&self, rng: &mut Rng, args: &[Value], size: usize) -> Vec<Value>;

    /// Simpler forms of `args`, the boldest first and always in the same order.
    fn smaller<'a>(&'a self, args: &'a [Value]) -> Box<dyn Iterator<Item = Vec<Value>> + 'a>;
}

//! Solvers that are compiled into the binary.

mod timing;

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// One cold sample of a quick call says little. So it is made until its time has settled, and the least time is kept.
const MOST_TIMINGS: usize = 5;
/// A time has settled when it is within this share of the least so far.
const SETTLED: f64 = 0.1;
const QUICK: Duration = Duration::from_millis(1);

/// Declares the registered solvers. It belongs in `solutions/mod.rs`, and defines `registry()` there.
///
/// Each name is a file beside it with a `pub fn solution`; `naive_shift` is `naive_shift.rs`, and
/// is called `naive-shift`. The function takes one reference: to the argument, such as
/// `&[String]`, or to a tuple of the arguments if the problem has several.
#[macro_export]
macro_rules! solvers {
    ($($module:ident),* $(,)?) => {
        $(mod $module;)*

        /// The registered solvers.
        pub fn registry() -> $crate::Registry {
            $crate::Registry::listed_in(include_str!("mod.rs"))
                $(.with(stringify!($module), include_str!(concat!(stringify!($module), ".rs")), $module::solution))*
        }
    };
}

/// The solvers of a built-in problem, with the source that each was built from.
pub struct Registry {
    pub(crate) list_source: &'static str,
    pub(crate) solvers: Vec<Registered>,
}

pub(crate) struct Registered {
    pub name: String,
    pub file: String,
    pub source: &'static str,
    pub run: Box<Run>,
}

/// Makes a batch of calls, and returns its time and the JSON array of its results.
type Run = dyn Fn(&Batch) -> serde_json::Result<(Duration, String)>;

pub(crate) struct Batch<'a> {
    /// A JSON array with an array of arguments for each call.
    pub calls: &'a str,
    pub arity: usize,
    /// The results for which a quick batch is repeated.
    pub repeat_if: &'a str,
}

impl Registry {
    #[doc(hidden)]
    pub fn listed_in(list_source: &'static str) -> Self {
        Self { list_source, solvers: Vec::new() }
    }

    #[doc(hidden)]
    pub fn with<A, R>(self, module: &str, source: &'static str, solution: fn(&A) -> R) -> Self
    where
        A: ToOwned<Owned: DeserializeOwned> + ?Sized + 'static,
        R: Serialize + 'static,
    {
        self.with_timed(module, source, move |calls, results| timing::time_calls(solution, calls, results))
    }

    #[doc(hidden)]
    pub fn with_timed<A: DeserializeOwned, R: Serialize>(
        mut self,
        module: &str,
        source: &'static str,
        timed: impl Fn(&[A], &mut Vec<R>) -> Duration + 'static,
    ) -> Self {
        let run = Box::new(move |batch: &Batch| run(&timed, batch));
        self.solvers.push(Registered { name: module.replace('_', "-"), file: format!("{module}.rs"), source, run });
        self
    }
}

fn run<A: DeserializeOwned, R: Serialize>(
    timed: impl Fn(&[A], &mut Vec<R>) -> Duration,
    batch: &Batch,
) -> serde_json::Result<(Duration, String)> {
    let calls: Vec<A> = match batch.arity {
        1 => serde_json::from_str::<Vec<(A,)>>(batch.calls)?.into_iter().map(|(only,)| only).collect(),
        _ => serde_json::from_str(batch.calls)?,
    };
    let mut results = Vec::with_capacity(calls.len());
    let mut least = Duration::MAX;
    let mut json = Vec::new();
    for _ in 0..MOST_TIMINGS {
        results.clear();
        json.clear();
        let took = timed(&calls, &mut results);
        let has_settled = took.abs_diff(least).as_secs_f64() <= took.as_secs_f64() * SETTLED;
        least = least.min(took);
        serde_json::to_writer(&mut json, &results)?;
        if has_settled || took >= QUICK || json != batch.repeat_if.as_bytes() {
            break;
        }
    }
    Ok((least, String::from_utf8_lossy(&json).into_owned()))
}

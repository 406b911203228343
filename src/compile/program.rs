//! Something ready to run, and how to read the way that it ends.

use std::path::PathBuf;
use std::sync::Arc;

use super::{cache, refusals};
use crate::decode::Guess;
use crate::files;
use crate::language::{Costs, Driver, Target, USUAL, crash};
use crate::process::{Breach, Command, Finished};
use crate::text::{self, Replacements};
use crate::verdict::{Fail, Verdict};

/// All that its behaviour depends on, for telling whether two versions differ.
#[derive(Clone, Debug, Default)]
pub struct MadeOf {
    /// Its sources and its settings.
    pub recipe: String,
    /// The files and folders that its compiler read, or that it may load.
    pub paths: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub command: Command,
    /// What is called in it, unless it reads standard input.
    pub target: Option<Arc<Target>>,
    /// Why it reads standard input in a function-style problem, which may explain a failure.
    pub remark: Option<String>,
    /// What its runtime prints when it gives up on memory before the judge does.
    pub out_of_memory: Vec<String>,
    pub made_of: MadeOf,
    /// What the compiler said of a source that it built.
    pub warnings: String,
    /// A file that its source opens, which may explain why it printed nothing.
    pub opens: Option<String>,
    /// Its source, if the text of a string there depends on a doubtful guess at its encoding.
    pub guess: Option<Guess>,
    /// Whether it has a debug build that can name the line of a crash.
    pub has_sanitizers: bool,
    /// Whether it has a debug build that stops at an overflow.
    pub checks_overflow: bool,
    /// Whether it is a debug build that turns on code under `#ifdef LOCAL`.
    pub has_local_code: bool,
    /// In a debug build, the names of its sources.
    pub(super) traced: Vec<String>,
    /// Its language, and that language's compiler or interpreter.
    pub(super) runtime: Option<(Driver, PathBuf)>,
    /// Its folder in the cache.
    pub(super) build: Option<PathBuf>,
    /// Scratch names in its messages, with the user's names for them.
    pub(super) renames: Replacements,
}

impl Program {
    pub fn caller(&self) -> Option<Driver> {
        self.target.as_ref().map(|target| target.driver)
    }

    /// An executable counts as compiled code. A function that stays loaded costs as little to run as that does.
    pub fn usual_costs(&self) -> Costs {
        let costs = self.runtime.as_ref().map_or(USUAL.costs, |(driver, _)| driver.costs);
        if self.caller().is_some_and(|driver| driver.reloads) { Costs { run: USUAL.costs.run, ..costs } } else { costs }
    }

    /// The command for an interpreter that runs this script in a copy of itself for each input, if there is one.
    pub fn forking_command(&self) -> Option<Command> {
        let (driver, tool) = self.runtime.as_ref()?;
        let server = (driver.fork_server)(&files::file_name(tool))?;
        let [interpreter, flags @ .., script] = &self.command.argv[..] else { return None };
        // Anything else between the two may be a script of the user's that starts this one.
        let are_flags = flags
            .iter()
            .all(|word| word.to_str().is_some_and(|word| word.starts_with('-') || !word.contains(['/', '.'])));
        if interpreter != tool.as_os_str() || !are_flags || self.command.named != Default::default() {
            return None;
        }
        let argv = [std::slice::from_ref(interpreter), flags, &["-c".into(), server.into(), script.clone()]].concat();
        Some(Command { argv, ..self.command.clone() })
    }

    /// With its folder in the cache. Its runs may find that folder's files in their own.
    pub(super) fn built_in(mut self, dir: PathBuf, brings_files: bool) -> Self {
        self.command.linked = brings_files.then(|| dir.clone());
        Self { build: Some(dir), ..self }
    }

    /// What is wrong with how a run ended, if anything.
    pub fn diagnose(&self, run: &Finished) -> Option<Fail> {
        let limits = &self.command.limits;
        let verdict = match run.end.breach {
            Some(Breach::Cpu | Breach::Wall) => Verdict::Tle,
            Some(Breach::Memory) => Verdict::Mle,
            Some(Breach::Output) => Verdict::Ole,
            None if run.end.code() == Some(0) => return None,
            None => return Some(self.crash(run)),
        };
        Some(Fail::new(verdict, run.end.describe(limits)))
    }

    fn crash(&self, run: &Finished) -> Fail {
        let limits = &self.command.limits;
        if self.build.as_ref().is_some_and(|dir| !cache::is_whole(dir)) {
            return Fail::new(Verdict::Je, "lost its build, since the cache was changed during the run; run again");
        }
        if let Some(fail) = refusals::verdict(&self.command, run).or_else(|| self.lack_of_memory(&run.log)) {
            return fail;
        }
        let missing = self.runtime.as_ref().and_then(|(driver, tool)| driver.missing_package(&run.log, tool));
        // The site has these installed, so their lack is no fault of the solver.
        let is_site_style = self.target.as_ref().is_some_and(|target| target.is_site_style);
        if let Some(missing) = missing.as_ref().filter(|missing| is_site_style && missing.is_on_the_site) {
            return Fail::skip(&missing.advice);
        }
        let explained = self.explain(&self.renames.apply(crash::tidied(run.log.clone())));
        let mut message = explained.unwrap_or_else(|| run.end.describe(limits));
        if let Some(missing) = missing {
            message += &format!("; {}", missing.advice);
        }
        Fail::new(Verdict::Re, message)
    }

    /// What to add to a failure that the sandbox may have caused.
    pub fn remark_on_sandbox(&self, log: &str) -> Option<String> {
        refusals::remark(&self.command, log, self.opens.as_deref())
    }

    /// The crash of a thread, in a run that still exited with 0. Programs start one to get a larger stack.
    pub fn crash_in_thread(&self, log: &str) -> Option<Fail> {
        if !crash::shows_dead_thread(log) {
            return None;
        }
        let message = self.explain(log).unwrap_or_else(|| "crashed in one of its threads".into());
        Some(self.lack_of_memory(log).unwrap_or_else(|| Fail::new(Verdict::Re, message)))
    }

    fn lack_of_memory(&self, log: &str) -> Option<Fail> {
        let message = format!("ran out of memory under the limit of {}", self.command.limits.memory);
        self.out_of_memory.iter().any(|sign| log.contains(sign)).then(|| Fail::new(Verdict::Mle, message))
    }

    /// The user's file and line with what happened there, if this is a debug build and its `log` tells.
    fn explain(&self, log: &str) -> Option<String> {
        if self.traced.is_empty() { None } else { crash::explain(log, &self.traced) }
    }

    /// Whether `message`, of one of its runs, starts with a place in its sources.
    pub fn is_placed(&self, message: &str) -> bool {
        self.traced.iter().any(|name| message.strip_prefix(name).is_some_and(|rest| rest.starts_with(':')))
    }

    /// Makes a runtime's speed the same from one process to the next, for a function that stays loaded.
    pub fn steady(&mut self) {
        let runtime = files::file_name(self.command.argv[0].as_ref());
        let flags = self.caller().map_or(&[][..], |driver| (driver.steadying_flags)(&runtime));
        self.command.argv.splice(1..1, flags.iter().map(Into::into));
    }

    /// Turns off a compiler that works at run time, if that `is_affordable`. Returns whether it is now interpreted.
    pub fn interpret(&mut self, is_affordable: bool) -> bool {
        let runtime = files::file_name(self.command.argv[0].as_ref());
        let flags = self.caller().and_then(|driver| (driver.interpreting_flags)(&runtime));
        let Some(flags) = flags.filter(|flags| flags.is_empty() || is_affordable) else { return false };
        self.command.argv.splice(1..1, flags.iter().map(Into::into));
        true
    }

    /// Whether its runtime spends longer on compiling its own library than a benchmark's block lasts.
    pub fn starts_slowly(&self) -> bool {
        self.caller().is_some_and(|driver| driver.starts_slowly)
    }

    /// For a piece of a stream, which may be anything.
    pub fn with_users_names(&self, piece: &[u8]) -> Vec<u8> {
        str::from_utf8(piece)
            .map_or_else(|_| piece.to_vec(), |text| self.renames.apply(crash::tidied(text.into())).into())
    }

    /// Puts the user's own file names into a traceback or a compiler's message.
    pub fn in_users_terms(&self, text: String) -> String {
        if text.is_empty() {
            return text;
        }
        text::both_ends(self.renames.apply(crash::tidied(text)), 4096)
    }
}

//! Running programs under limits. Nothing here knows about verdicts.
//!
//! A [`Child`] is started and reaped by a small launcher process (see [`launcher`]), and watched
//! by the judge thread that waits for it.

mod child;
pub mod launcher;
mod pipes;
mod pool;
mod relay;
mod rename;
mod running;
mod scratch;
mod seal;
mod spawn;
mod suspend;
mod sys;
mod transcript;
mod watch;
mod wire;

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use child::Child;
pub use pool::{SANDBOX_STOPS, own_program, sandbox_gaps, shut_down};
pub use relay::converse;
pub use rename::rename_together;
pub use running::{Finished, Running, capture, server_channels};
pub use seal::{Confinement, Readable, system_folders};
pub use suspend::suspend_together;
pub use sys::{abilities, can_seal, own_peak_memory, pin_to_one_core, release_freed_memory};
pub use transcript::Transcript;

use crate::units::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, and the size of the stack.
    pub memory: Size,
    pub output: Size,
    /// Whether standard error counts as output.
    pub counts_errors: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory: Size::mib(512), output: Size::mib(64), counts_errors: false }
    }
}

impl Limits {
    /// For compilers and other tools, where only a runaway should be stopped.
    pub const TOOL: Self =
        Self { time: Duration::from_secs(60), memory: Size::mib(4096), output: Size::mib(1024), counts_errors: false };

    /// The memory limit, unless the system allows no stack that large.
    pub fn stack(&self) -> Size {
        Size(
            self.memory.0.min(rustix::process::getrlimit(rustix::process::Resource::Stack).maximum.unwrap_or(u64::MAX)),
        )
    }

    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    /// The program's full path, then its arguments.
    pub argv: Vec<OsString>,
    /// `NAME=value` pairs, on top of the judge's environment or, if it is confined, a bare one.
    pub env: Vec<OsString>,
    /// Where it runs; an empty scratch folder if not given.
    pub dir: Option<PathBuf>,
    /// A folder whose files are first copied to where it runs.
    pub files: Option<PathBuf>,
    /// A folder whose entries are linked to from there.
    pub linked: Option<PathBuf>,
    pub named: NamedFiles,
    pub limits: Limits,
    /// Whether the stack may grow to the memory limit.
    pub deep_stack: bool,
    pub confinement: Confinement,
    /// All that it may read, if it is confined.
    pub readable: Arc<Readable>,
}

/// The files that a program uses in place of standard input and output. The input is a copy, so that the program
/// cannot change the case. The output is read after the end, since a program may write it anew or seek in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// Whether it can be the name of a file in the program's own folder.
    pub fn is_plain(name: &str) -> bool {
        !["", ".", ".."].contains(&name) && name.len() < 200 && !name.contains(|c: char| c == '/' || c.is_control())
    }
}

impl Command {
    /// A trusted tool, such as a compiler.
    pub fn tool(argv: Vec<OsString>) -> Self {
        Self { argv, limits: Limits::TOOL, ..Self::default() }
    }

    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut command = self.clone();
        command.argv.extend(args.into_iter().map(Into::into));
        command
    }
}

/// The limit that a process passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breach {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Code(i32),
    Signal(i32),
    /// It could not be started, for this `errno`.
    NotStarted(i32),
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exited with code {code}"),
            Self::Signal(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("a signal");
                let cause = match signal {
                    libc::SIGSEGV | libc::SIGBUS => ": a bad memory access or a stack overflow",
                    libc::SIGFPE => ": an arithmetic error, such as a division by zero",
                    _ => "",
                };
                write!(f, "was killed by {name} (signal {signal}){cause}")
            }
            Self::NotStarted(libc::ENOEXEC) => {
                write!(f, "could not start: it is not a program for this machine, and has no #! line")
            }
            Self::NotStarted(libc::ENOENT) => {
                write!(f, "could not start: it, or the interpreter on its #! line, is missing")
            }
            Self::NotStarted(errno) => write!(f, "could not start: {}", std::io::Error::from_raw_os_error(errno)),
        }
    }
}

/// How a process ended.
#[derive(Clone, Copy, Debug)]
pub struct End {
    pub status: Status,
    pub breach: Option<Breach>,
    pub cpu: Duration,
    pub peak: Size,
}

impl End {
    /// The exit code, if it ended by itself within its limits.
    pub fn code(&self) -> Option<i32> {
        match (self.breach, self.status) {
            (None, Status::Code(code)) => Some(code),
            _ => None,
        }
    }

    /// Completes "the program …".
    pub fn describe(&self, limits: &Limits) -> String {
        let time = crate::units::show_time;
        match self.breach {
            Some(Breach::Cpu) => format!("exceeded the time limit of {}", time(limits.time)),
            Some(Breach::Wall) => format!("was still sleeping or waiting after {}", time(limits.wall())),
            Some(Breach::Memory) => format!("exceeded the memory limit of {}", limits.memory),
            Some(Breach::Output) => format!("exceeded the output limit of {}", limits.output),
            None => self.status.to_string(),
        }
    }
}

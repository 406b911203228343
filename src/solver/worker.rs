//! The worker: `rj` started again to call registered solvers, since a thread cannot be killed.
//! It is the driver for them, and speaks the protocol of [`super::protocol`].

use std::io::{self, BufRead, BufReader, Write};
use std::time::{Duration, Instant};

use super::protocol::READY;
use crate::process;
use crate::registry::{Batch, Registry};
use crate::units::Size;

/// The hidden first argument that makes `rj` a worker. The problem's id, its number of parameters
/// and the memory limit follow; with the id alone, it prints the solvers' names.
pub const ROLE: &str = "__worker";
/// Asking for the peak memory costs more than a quick call does, and little can be allocated in this time.
const CHECK_MEMORY_EVERY: Duration = Duration::from_micros(100);

pub fn serve(registry: &Registry, arity: usize, memory: Size) -> io::Result<()> {
    let (requests, mut replies) = process::server_channels()?;
    let mut requests = BufReader::with_capacity(1 << 16, requests);
    replies.write_all(READY)?;
    let mut line = String::new();
    let mut reply = Vec::new();
    let mut next_check = Instant::now();
    while requests.read_line(&mut line)? > 0 {
        let mut fields = line.splitn(4, '\t').skip(1);
        let name = fields.next().unwrap_or_default();
        let repeat_if = fields.next().unwrap_or_default();
        let calls = fields.next().unwrap_or_default();
        let solver = registry.solvers.iter().find(|solver| solver.name == name);
        let solver = solver.ok_or_else(|| io::Error::other(format!("no solver is registered as `{name}`")))?;
        let (time, results) = (solver.run)(&Batch { calls, arity, repeat_if })?;
        io::stdout().flush()?;
        if Instant::now() >= next_check {
            if process::own_peak_memory() > memory {
                // The judge learns the peak from the exit, and it would taint every later call.
                break;
            }
            next_check = Instant::now() + CHECK_MEMORY_EVERY;
        }
        writeln!(reply, "{} {results}", time.as_nanos())?;
        replies.write_all(&reply)?;
        reply.clear();
        line.clear();
    }
    Ok(())
}

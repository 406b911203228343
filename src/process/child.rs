//! A running program, as the judge sees it.

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

use super::pool::{self, Launcher};
use super::watch::Watch;
use super::wire::{self, Note};
use super::{Breach, Command, End, Status};
use crate::error::{Context, Error, Result};
use crate::interrupt;
use crate::units::Size;

/// Dropping it ends the program and its descendants.
pub struct Child {
    /// Held until the program has ended.
    launcher: Option<Launcher>,
    pub watch: Watch,
    stopping: bool,
    breach: Option<Breach>,
    end: Option<End>,
}

impl Child {
    /// `fds` become the program's descriptors 0, 1, 2 and so on.
    pub(super) fn start(command: &Command, fds: &[BorrowedFd]) -> Result<Self> {
        interrupt::check()?;
        let launcher = Launcher::take(command.confinement).for_judge("start a launcher in the temporary folder")?;
        wire::send_start(&launcher.socket, command, fds).for_judge("start a program")?;
        let watch = Watch::new(command.limits, launcher.pid());
        Ok(Self { launcher: Some(launcher), watch, stopping: false, breach: None, end: None })
    }

    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// The limit that it has been stopped for, if any.
    pub fn breach(&self) -> Option<Breach> {
        self.breach
    }

    /// Counts the time limits from now, leaving out whatever the program has used so far.
    pub fn start_clock(&mut self) -> Result<()> {
        if !self.watch.knows_child() {
            self.receive()?;
        }
        self.watch.restart_exactly();
        Ok(())
    }

    /// Asks for the program to be killed. The first reason given stands.
    pub fn stop(&mut self, breach: Option<Breach>) {
        if std::mem::replace(&mut self.stopping, true) {
            return;
        }
        self.breach = breach;
        match (&self.launcher, &mut self.end) {
            // A dead launcher shows when its next note is read.
            (Some(launcher), _) => drop(wire::send_kill(&launcher.socket)),
            (None, Some(end)) => end.breach = end.breach.or(breach),
            (None, None) => {}
        }
    }

    fn receive(&mut self) -> Result<()> {
        let Some(launcher) = self.launcher.take() else { return Ok(()) };
        let note = Note::receive(&launcher.socket);
        interrupt::check()?;
        match note.map_err(|_| {
            Error::judge("the launcher of a program died: it was killed, or ran out of open files or disk")
        })? {
            Note::Started { pid, gaps } => {
                pool::note_gaps(gaps);
                self.watch.add(pid);
                self.launcher = Some(launcher);
            }
            Note::Ended { status, cpu, peak, spent } => {
                if let Status::NotStarted(errno @ (libc::EAGAIN | libc::ENOMEM | libc::EMFILE | libc::ENFILE)) = status
                {
                    return Err(std::io::Error::from_raw_os_error(errno)).for_judge("start a program");
                }
                let peak = peak.max(self.watch.peak);
                let breach = self.final_breach(status, cpu, peak);
                self.end = Some(End { status, breach, cpu, peak });
                if !spent {
                    launcher.give_back();
                }
            }
        }
        Ok(())
    }

    /// The limit that it passed, now that its whole cost is known.
    fn final_breach(&self, status: Status, cpu: Duration, peak: Size) -> Option<Breach> {
        // One that ended by itself was not asleep: its exit was only waiting to be collected.
        let was_not_asleep = self.breach == Some(Breach::Wall) && status != Status::Signal(libc::SIGKILL);
        if self.breach.is_some() && !was_not_asleep {
            self.breach
        } else if peak > self.watch.limits.memory {
            Some(Breach::Memory)
        } else if !self.stopping && self.watch.ended_late(cpu) {
            Some(Breach::Cpu)
        } else if status == Status::Signal(libc::SIGXFSZ) {
            Some(Breach::Output)
        } else {
            None
        }
    }
}

/// Sleeps until a pipe is ready, a child ends or a look at the limits is due, and says which pipes
/// are ready. Once every child has ended it does not sleep.
pub(super) fn wait<const N: usize>(
    children: &mut [&mut Child],
    pipes: [Option<(BorrowedFd, PollFlags)>; N],
) -> Result<[bool; N]> {
    let sockets = children.iter().map(|child| Some((child.launcher.as_ref()?.socket.as_fd(), PollFlags::IN)));
    let wanted: Vec<_> = pipes.into_iter().chain(sockets).collect();
    let mut fds: Vec<_> = wanted.iter().flatten().map(|&(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
    let alive = children.iter().filter(|child| child.launcher.is_some());
    let patience = alive.map(|child| child.watch.until_next_look()).min().unwrap_or_default();
    match rustix::event::poll(&mut fds, Timespec::try_from(patience).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => interrupt::check()?,
        Err(cause) => return Err(cause).for_judge("wait for a program"),
    }
    let mut events = fds.iter().map(|fd| !fd.revents().is_empty());
    let ready: Vec<bool> = wanted.iter().map(|fd| fd.is_some() && events.next() == Some(true)).collect();

    for (child, &has_note) in children.iter_mut().zip(&ready[N..]) {
        if has_note {
            child.receive()?;
        } else if child.launcher.is_some()
            && let Some(breach) = child.watch.look_if_due()
        {
            child.stop(Some(breach));
        }
    }
    Ok(std::array::from_fn(|at| ready[at]))
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop(None);
        while self.launcher.is_some() && self.receive().is_ok() {}
    }
}

//! The judge's ends of a child's pipes. Neither ever blocks.

use std::collections::VecDeque;
use std::io::{self, IoSlice, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::event::PollFlags;

use super::transcript::Transcript;
use crate::error::{Context, Result};

/// A pipe from a child. Its closing ends no run: only the process's exit does.
pub(super) struct Outlet {
    pub reader: PipeReader,
    pub closed: bool,
}

impl Outlet {
    pub fn new() -> Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe().for_judge("make a pipe")?;
        rustix::io::ioctl_fionbio(&reader, true).for_judge("make a pipe")?;
        Ok((Self { reader, closed: false }, writer))
    }

    pub fn interest(&self) -> Option<(BorrowedFd<'_>, PollFlags)> {
        (!self.closed).then(|| (self.reader.as_fd(), PollFlags::IN))
    }

    /// Zero means that nothing is there now.
    pub fn take(&mut self, buffer: &mut [u8]) -> usize {
        let length = self.reader.read(buffer);
        self.closed |= matches!(length, Ok(0)) && !buffer.is_empty();
        length.unwrap_or(0)
    }

    /// Moves about a pipeful at most, so that an endless writer cannot hold the judge here.
    pub fn drain_into(&mut self, log: &mut Transcript) -> u64 {
        let mut buffer = [0; 8192];
        let mut moved = 0;
        for _ in 0..16 {
            let length = self.take(&mut buffer);
            log.push(&buffer[..length]);
            moved += length as u64;
            if length < buffer.len() {
                break;
            }
        }
        moved
    }
}

/// A pipe to a child, with what it has not accepted yet.
pub(super) struct Inlet {
    writer: PipeWriter,
    waiting: VecDeque<u8>,
}

impl Inlet {
    pub fn new() -> Result<(PipeReader, Self)> {
        let (reader, writer) = io::pipe().for_judge("make a pipe")?;
        rustix::io::ioctl_fionbio(&writer, true).for_judge("make a pipe")?;
        Ok((reader, Self { writer, waiting: VecDeque::new() }))
    }

    /// How many bytes it has not accepted yet.
    pub fn backlog(&self) -> usize {
        self.waiting.len()
    }

    pub fn interest(&self) -> Option<(BorrowedFd<'_>, PollFlags)> {
        (self.backlog() > 0).then(|| (self.writer.as_fd(), PollFlags::OUT))
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.waiting.extend(bytes);
        self.flush();
    }

    pub fn flush(&mut self) {
        let (front, back) = self.waiting.as_slices();
        let taken = match self.writer.write_vectored(&[IoSlice::new(front), IoSlice::new(back)]) {
            Ok(length) => length,
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => self.waiting.len(),
            Err(_) => 0,
        };
        self.waiting.drain(..taken);
    }
}

//! A child with its pipes: one stream that is read as it comes, and a log that is kept in part.

use std::fs::File;
use std::io::{self, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

use super::pipes::{Inlet, Outlet};
use super::transcript::Transcript;
use super::{Breach, Child, Command, End, NamedFiles, child, sys};
use crate::error::{Context, Error, Result};

/// After this much output a larger pipe pays for itself.
const BULK: u64 = 1 << 16;

/// Reading it waits for output while the limits are watched, and ends when the process does.
pub struct Running {
    pub child: Child,
    stream: Outlet,
    log_pipe: Outlet,
    /// While these stay open, an exit wakes the judge once and not for each pipe.
    _writers: [PipeWriter; 2],
    log: Transcript,
    /// Whether the log has been read since the stream last was, and so holds all that was printed before that.
    is_log_current: bool,
    requests: Option<Inlet>,
    /// Takes the place of the stream. It holds what the program left in its named output file, once it has ended.
    output_copy: Option<File>,
    /// Bytes read from the stream that count against the output limit.
    pub produced: u64,
    /// `Read` can only say that it ended; `finish` says why.
    fault: Option<Error>,
}

pub struct Finished {
    pub end: End,
    pub log: String,
}

impl Running {
    /// The stream is standard output, and the log is standard error. Where a named file takes the
    /// place of one, standard input is empty, and standard output is logged.
    pub fn program(command: &Command, input: Option<&File>) -> Result<Self> {
        let Some(input) = input else { return Self::program(command, Some(&nothing()?)) };
        let input = input.as_fd();
        if command.named == NamedFiles::default() {
            return Self::start(None, |stream, log| Child::start(command, &[input, stream, log]));
        }
        let nothing = nothing()?;
        let mut output_copy = None;
        if command.named.output.is_some() {
            output_copy = Some(tempfile::tempfile().for_judge("make a temporary file")?);
        }
        let mut running = Self::start(None, |stream, log| {
            let stdin = if command.named.input.is_some() { nothing.as_fd() } else { input };
            let stdout = if output_copy.is_some() { log } else { stream };
            // The last two are the launcher's, which copies the named files from the one and to the other.
            Child::start(command, &[stdin, stdout, log, input, output_copy.as_ref().unwrap_or(&nothing).as_fd()])
        })?;
        running.output_copy = output_copy;
        Ok(running)
    }

    /// It gets `input` and this process's own standard output. The stream is its standard error.
    pub fn attached(command: &Command, input: BorrowedFd) -> Result<Self> {
        let mut running = Self::start(None, |stream, _| Child::start(command, &[input, io::stdout().as_fd(), stream]))?;
        running.child.watch.waits_for_a_person = rustix::termios::isatty(input);
        Ok(running)
    }

    /// Requests go to descriptor 3 and the stream is descriptor 4. All that it prints is the log.
    pub fn server(command: &Command) -> Result<Self> {
        let ((theirs, requests), input) = (Inlet::new()?, nothing()?);
        Self::start(Some(requests), |stream, log| {
            Child::start(command, &[input.as_fd(), log, log, theirs.as_fd(), stream])
        })
    }

    fn start(requests: Option<Inlet>, child: impl FnOnce(BorrowedFd, BorrowedFd) -> Result<Child>) -> Result<Self> {
        let ((stream, to_stream), (log_pipe, to_log)) = (Outlet::new()?, Outlet::new()?);
        let child = child(to_stream.as_fd(), to_log.as_fd())?;
        let _writers = [to_stream, to_log];
        Ok(Self {
            child,
            stream,
            log_pipe,
            _writers,
            log: Transcript::default(),
            is_log_current: false,
            requests,
            output_copy: None,
            produced: 0,
            fault: None,
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(requests) = &mut self.requests {
            requests.send(bytes);
        }
    }

    /// What was logged since this was last called.
    pub fn take_log(&mut self) -> String {
        if !std::mem::replace(&mut self.is_log_current, true) {
            self.log_pipe.drain_into(&mut self.log);
        }
        self.log.take()
    }

    /// Closes the requests, discards the rest of the stream, and waits for the end.
    pub fn finish(&mut self) -> Result<Finished> {
        self.requests = None;
        let mut rest = [0; 16384];
        while self.next(&mut rest)? > 0 {}
        let end = self.child.end().ok_or_else(|| Error::judge("lost track of a program"))?;
        Ok(Finished { end, log: self.take_log() })
    }

    fn next(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.fault.clone().map_or(Ok(()), Err)?;
        self.child.watch.stop_comparing();
        self.is_log_current = false;
        let mut length = 0;
        while length == 0 {
            if self.child.end().is_some() {
                // A descendant that could not be killed may write for ever.
                let within_limit = self.produced <= self.child.watch.limits.output.0;
                if within_limit {
                    length = match &mut self.output_copy {
                        Some(file) => file.read(buffer).for_judge("read a program's output")?,
                        None => self.stream.take(buffer),
                    };
                }
                break;
            }
            let pipes =
                [self.stream.interest(), self.log_pipe.interest(), self.requests.as_ref().and_then(Inlet::interest)];
            let [has_output, has_log, has_room] = child::wait(&mut [&mut self.child], pipes)?;
            if has_log {
                let logged = self.log_pipe.drain_into(&mut self.log);
                let limits = self.child.watch.limits;
                self.produced += if limits.counts_errors { logged } else { 0 };
                if self.produced > limits.output.0 {
                    self.child.stop(Some(Breach::Output));
                }
            }
            if let Some(requests) = &mut self.requests
                && has_room
            {
                requests.flush();
            }
            if has_output {
                length = self.stream.take(buffer);
            }
        }
        if self.produced < BULK && self.produced + length as u64 >= BULK {
            sys::widen_pipe(self.stream.reader.as_fd());
        }
        self.produced += length as u64;
        if self.produced > self.child.watch.limits.output.0 {
            self.child.stop(Some(Breach::Output));
        }
        self.child.watch.start_comparing();
        Ok(length)
    }
}

impl Read for Running {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.next(buffer).unwrap_or_else(|fault| {
            self.fault = Some(fault);
            0
        }))
    }
}

fn nothing() -> Result<File> {
    File::open("/dev/null").for_judge("open /dev/null")
}

/// Runs a program to its end, and returns all of its standard output.
pub fn capture(command: &Command, input: Option<&File>) -> Result<(Vec<u8>, Finished)> {
    let mut running = Running::program(command, input)?;
    let mut output = Vec::new();
    running.read_to_end(&mut output).for_judge("read a program's output")?;
    Ok((output, running.finish()?))
}

/// In a process started by [`Running::server`]: its requests and its replies.
pub fn server_channels() -> io::Result<(File, File)> {
    Ok((File::open("/dev/fd/3")?, File::options().write(true).open("/dev/fd/4")?))
}

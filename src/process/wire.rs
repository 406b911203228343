//! The messages between the judge and a launcher.
//!
//! The judge sends a length and a command, with the child's descriptors attached; a length of
//! zero means "end the child". The launcher answers with two [`Note`]s for each command.

use std::ffi::{CStr, CString, OsStr};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};

use super::{Command, Readable, Status};
use crate::units::{Size, nanos};

/// Standard input, output and error, then a driver's requests and replies.
pub const MOST_FDS: usize = 5;

/// A command as the launcher needs it.
pub struct Order {
    pub argv: Vec<CString>,
    pub env: Vec<CString>,
    pub dir: Option<CString>,
    pub files: Option<PathBuf>,
    pub linked: Option<PathBuf>,
    pub readable: Readable,
    /// The files that are copied from descriptor 3 before the start, and to descriptor 4 after the end.
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
    /// Zero leaves the stack's size alone.
    pub stack: u64,
    pub file_size: u64,
    pub fds: Vec<OwnedFd>,
}

pub enum Request {
    Start(Box<Order>),
    Kill,
    /// The judge is done, or dead.
    Gone,
}

pub fn send_start(mut socket: &UnixStream, command: &Command, fds: &[BorrowedFd]) -> io::Result<()> {
    let frame = encode(command)?;
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_FDS))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(fds));
    let sent = rustix::io::retry_on_intr(|| {
        rustix::net::sendmsg(socket, &[IoSlice::new(&frame)], &mut control, SendFlags::empty())
    })?;
    socket.write_all(&frame[sent..])
}

pub fn send_kill(mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&[0; 4])
}

pub fn receive_request(socket: &UnixStream) -> Request {
    try_receive(socket).unwrap_or(Request::Gone)
}

fn try_receive(mut socket: &UnixStream) -> Option<Request> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_FDS))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let receive =
        || rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::empty());
    let got = rustix::io::retry_on_intr(receive).ok()?.bytes;
    socket.read_exact(&mut length[got..]).ok()?;
    let mut body = vec![0; u32::from_ne_bytes(length) as usize];
    if body.is_empty() {
        return Some(Request::Kill);
    }
    socket.read_exact(&mut body).ok()?;

    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(received) = message {
            fds.extend(received);
        }
    }
    Some(Request::Start(Box::new(decode(&body, fds)?)))
}

/// The length, and then the fields in the order of `decode`.
fn encode(command: &Command) -> io::Result<Vec<u8>> {
    let mut fields = FieldWriter::default();
    fields.number(if command.deep_stack { command.limits.memory.0 } else { 0 })?;
    fields.number(command.limits.output.0)?;
    fields.list(&command.argv)?;
    fields.list(&command.env)?;
    fields.optional(&command.dir)?;
    fields.optional(&command.files)?;
    fields.optional(&command.linked)?;
    fields.optional(&command.named.input)?;
    fields.optional(&command.named.output)?;
    fields.list(&command.readable.paths)?;
    fields.list(&command.readable.listable)?;
    Ok([&(fields.0.len() as u32).to_ne_bytes()[..], &fields.0].concat())
}

fn decode(body: &[u8], fds: Vec<OwnedFd>) -> Option<Order> {
    let as_path = |text: CString| PathBuf::from(OsStr::from_bytes(text.as_bytes()));
    let mut fields = FieldReader(body);
    Some(Order {
        stack: fields.number()?,
        file_size: fields.number()?,
        argv: fields.list()?,
        env: fields.list()?,
        dir: fields.optional(),
        files: fields.optional().map(as_path),
        linked: fields.optional().map(as_path),
        input_file: fields.optional().map(as_path),
        output_file: fields.optional().map(as_path),
        readable: Readable {
            paths: fields.list()?.into_iter().map(as_path).collect(),
            listable: fields.list()?.into_iter().map(as_path).collect(),
        },
        fds,
    })
}

/// Each field is a text that ends in NUL. An absent one is empty, and a list starts with its length.
#[derive(Default)]
struct FieldWriter(Vec<u8>);

impl FieldWriter {
    fn text(&mut self, text: impl AsRef<OsStr>) -> io::Result<()> {
        let text = CString::new(text.as_ref().as_bytes());
        let text = text.map_err(|_| io::Error::other("an argument holds a NUL character"))?;
        self.0.extend_from_slice(text.as_bytes_with_nul());
        Ok(())
    }

    fn number(&mut self, number: u64) -> io::Result<()> {
        self.text(number.to_string())
    }

    fn optional(&mut self, text: &Option<impl AsRef<OsStr>>) -> io::Result<()> {
        self.text(text.as_ref().map_or(OsStr::new(""), AsRef::as_ref))
    }

    fn list(&mut self, texts: &[impl AsRef<OsStr>]) -> io::Result<()> {
        self.number(texts.len() as u64)?;
        texts.iter().try_for_each(|text| self.text(text))
    }
}

struct FieldReader<'a>(&'a [u8]);

impl FieldReader<'_> {
    fn text(&mut self) -> Option<CString> {
        let text = CStr::from_bytes_until_nul(self.0).ok()?;
        self.0 = &self.0[text.count_bytes() + 1..];
        Some(text.into())
    }

    fn number(&mut self) -> Option<u64> {
        self.text()?.to_str().ok()?.parse().ok()
    }

    fn optional(&mut self) -> Option<CString> {
        self.text().filter(|text| !text.is_empty())
    }

    fn list(&mut self) -> Option<Vec<CString>> {
        (0..self.number()?).map(|_| self.text()).collect()
    }
}

pub enum Note {
    /// `gaps` has a bit for each part of the sandbox that this kernel lacks.
    Started { pid: i32, gaps: u8 },
    /// The child and all its descendants are gone. `spent` means that the launcher cannot be reused.
    Ended { status: Status, cpu: Duration, peak: Size, spent: bool },
}

impl Note {
    pub fn send(&self, mut socket: &UnixStream) -> io::Result<()> {
        let words: [u64; 5] = match *self {
            Self::Started { pid, gaps } => [0, pid as u64, gaps.into(), 0, 0],
            Self::Ended { status, cpu, peak, spent } => {
                let (tag, number) = match status {
                    Status::Code(code) => (1, code),
                    Status::Signal(signal) => (2, signal),
                    Status::NotStarted(errno) => (3, errno),
                };
                [tag, number as u64, nanos(cpu), peak.0, spent.into()]
            }
        };
        socket.write_all(words.map(u64::to_ne_bytes).as_flattened())
    }

    pub fn receive(mut socket: &UnixStream) -> io::Result<Self> {
        let mut bytes = [[0; 8]; 5];
        socket.read_exact(bytes.as_flattened_mut())?;
        let [tag, number, third, peak, spent] = bytes.map(u64::from_ne_bytes);
        let status = match tag {
            0 => return Ok(Self::Started { pid: number as i32, gaps: third as u8 }),
            1 => Status::Code(number as i32),
            2 => Status::Signal(number as i32),
            _ => Status::NotStarted(number as i32),
        };
        Ok(Self::Ended { status, cpu: Duration::from_nanos(third), peak: Size(peak), spent: spent != 0 })
    }
}

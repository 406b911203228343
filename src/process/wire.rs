//! The messages between the judge and a launcher.
//!
//! The judge sends a length and a command, with the child's descriptors attached; a length of
//! zero means "end the child". The launcher answers with two [`Note`]s for each command.

use std::ffi::{CString, OsStr};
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
    /// The names that stand for descriptors 3 and 4.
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
    let stack = if command.deep_stack { command.limits.memory.0 } else { 0 };
    let Readable { paths, listable } = &*command.readable;
    let numbers =
        [stack, command.limits.output.0, command.argv.len() as u64, paths.len() as u64, listable.len() as u64]
            .map(|number| number.to_string());
    let folders = [&command.dir, &command.files, &command.linked]
        .map(|dir| dir.as_ref().map_or(OsStr::new(""), |dir| dir.as_os_str()));
    let links =
        [&command.named.input, &command.named.output].map(|name| OsStr::new(name.as_deref().unwrap_or_default()));
    let words = command.argv.iter().chain(&command.env).map(|word| word.as_os_str());
    let mut frame = vec![0; 4];
    for field in numbers
        .iter()
        .map(OsStr::new)
        .chain(folders)
        .chain(links)
        .chain(paths.iter().chain(listable).map(|path| path.as_os_str()))
        .chain(words)
    {
        if field.as_bytes().contains(&0) {
            return Err(io::Error::other("an argument holds a NUL character"));
        }
        frame.extend(field.as_bytes().iter().chain(&[0]));
    }
    let length = (frame.len() as u32 - 4).to_ne_bytes();
    frame[..4].copy_from_slice(&length);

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
    let mut fields =
        body.split_inclusive(|&byte| byte == 0).flat_map(|field| CString::from_vec_with_nul(field.to_vec()));
    let mut number = || fields.next()?.to_str().ok()?.parse::<u64>().ok();
    let [stack, file_size, argc, path_count, listable_count] = [number()?, number()?, number()?, number()?, number()?];
    let mut folder = || fields.next().filter(|dir| !dir.is_empty());
    let dir = folder();
    let mut path = || folder().map(|path| PathBuf::from(OsStr::from_bytes(path.as_bytes())));
    let [files, linked, input_file, output_file] = [(); 4].map(|()| path());
    let paths = (0..path_count).filter_map(|_| path()).collect();
    let listable = (0..listable_count).filter_map(|_| path()).collect();
    let argv = fields.by_ref().take(argc as usize).collect();
    Some(Request::Start(Box::new(Order {
        argv,
        env: fields.collect(),
        dir,
        files,
        linked,
        readable: Readable { paths, listable },
        input_file,
        output_file,
        stack,
        file_size,
        fds,
    })))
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

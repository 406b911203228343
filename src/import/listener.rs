//! A server for one kind of request, on the loopback addresses alone.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::Task;
use crate::error::{Error, Result};

const LARGEST_HEAD: usize = 16 << 10;
const LARGEST_BODY: usize = 32 << 20;
const LONGEST_REQUEST: Duration = Duration::from_secs(5);
const MOST_CONNECTIONS: usize = 32;

/// Returns the port, and a channel of tasks and of the reasons why requests were refused.
pub fn listen(port: u16) -> Result<(u16, Receiver<Result<Task, String>>)> {
    let busy = |cause| {
        Error::new(format!(
            "{}; choose another with --port",
            Error::io(&format!("listen on port {port}"), &cause).message
        ))
    };
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(busy)?;
    let port = first.local_addr().map_err(busy)?.port();
    let (sender, receiver) = mpsc::channel();
    // A browser may take `localhost` for either family, and a machine may have only one.
    for listener in [first].into_iter().chain(TcpListener::bind((Ipv6Addr::LOCALHOST, port))) {
        let sender = sender.clone();
        std::thread::spawn(move || accept(&listener, &sender));
    }
    Ok((port, receiver))
}

fn accept(listener: &TcpListener, sender: &Sender<Result<Task, String>>) {
    let open = Arc::new(());
    for mut stream in listener.incoming().flatten().filter(|_| Arc::strong_count(&open) <= MOST_CONNECTIONS) {
        let sender = sender.clone();
        let counted = open.clone();
        std::thread::spawn(move || {
            let mut request = Timed { stream: &stream, end: Instant::now() + LONGEST_REQUEST };
            let task = read_task(&mut request);
            let status = task.as_ref().map_or_else(|refusal| refusal.0, |_| "200 OK");
            // The extension gives up after half a second, so the answer goes out before any work.
            let _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
            let _ = stream.shutdown(std::net::Shutdown::Write);
            let _ = sender.send(task.map_err(|refusal| refusal.1));
            // Closing with unread bytes would reset the connection, and lose the answer.
            let _ =
                io::copy(&mut Timed { stream: &stream, end: Instant::now() + Duration::from_secs(1) }, &mut io::sink());
            drop(counted);
        });
    }
}

/// One deadline for the whole request, so that a trickle cannot hold it open.
struct Timed<'a> {
    stream: &'a TcpStream,
    end: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(Some(self.end.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

/// The HTTP status, and the reason for the user.
struct Refusal(&'static str, String);

fn read_task(request: &mut impl Read) -> Result<Task, Refusal> {
    let late = |_| Refusal("408 Request Timeout", "it did not arrive completely in time".into());
    let mut bytes = Vec::new();
    let (start, length) = loop {
        let mut block = [0; 4096];
        let got = request.read(&mut block).map_err(late)?;
        bytes.extend(&block[..got]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(&bytes) {
            Ok(httparse::Status::Complete(start)) => break (start, body_length(&head)?),
            Ok(httparse::Status::Partial) if got > 0 && bytes.len() < LARGEST_HEAD => {}
            _ => return Err(Refusal("400 Bad Request", "it is not an HTTP request".into())),
        }
    };
    request.take((start + length).saturating_sub(bytes.len()) as u64).read_to_end(&mut bytes).map_err(late)?;
    let body = &bytes[start..bytes.len().min(start + length)];
    serde_json::from_slice(body.strip_prefix(b"json\n").unwrap_or(body)).map_err(|error| {
        Refusal("400 Bad Request", format!("it is not a problem from Competitive Companion ({error})"))
    })
}

/// A web page can also post to localhost. It cannot hide its origin, send JSON without first
/// asking, or reach this under its own host name without that showing.
fn body_length(head: &httparse::Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        head.headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    let from_extension = header("origin")
        .is_none_or(|origin| origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension")));
    let local = header("host").is_none_or(|host| {
        ["localhost", "127.0.0.1", "[::1]"]
            .iter()
            .any(|local| host.strip_prefix(local).is_some_and(|port| port.is_empty() || port.starts_with(':')))
    });
    let is_json = header("content-type")
        .is_some_and(|kind| kind.split(';').next().unwrap_or_default().trim() == "application/json");
    match header("content-length").and_then(|length| length.trim().parse::<usize>().ok()) {
        _ if !from_extension || !local => Err(Refusal("403 Forbidden", "it came from a web page".into())),
        _ if head.method != Some("POST") => Err(Refusal("405 Method Not Allowed", "it is not a POST".into())),
        _ if !is_json => Err(Refusal("415 Unsupported Media Type", "it is not JSON".into())),
        None => Err(Refusal("411 Length Required", "it has no Content-Length".into())),
        Some(length) if length > LARGEST_BODY => {
            Err(Refusal("413 Content Too Large", "it is larger than 32 MiB".into()))
        }
        Some(length) => Ok(length),
    }
}

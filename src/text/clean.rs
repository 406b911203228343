//! Undoing what editors and shells do to a file: byte order marks, UTF-16, CP949 and CRLF.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Decoder, EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Context, Error, Result};
use crate::units::Size;

/// The most that is read into memory from one file. Stdin-style cases stream, and have no limit.
const LARGEST_TEXT: Size = Size::mib(64);
const FIRST_BLOCK: usize = 4096;
const BLOCK: usize = 1 << 16;

/// The encoding that the start of a file shows, and the length of its byte order mark.
fn sniff(start: &[u8]) -> (&'static Encoding, usize) {
    let pairs = || start.chunks_exact(2).take(32);
    let ascii = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let unmarked = |high: usize| {
        pairs().len() > 0
            && start.len().is_multiple_of(2)
            && pairs().all(|pair| pair[high] == 0 && ascii(pair[1 - high]))
    };
    match Encoding::for_bom(start) {
        Some(marked) => marked,
        None if unmarked(1) => (UTF_16LE, 0),
        None if unmarked(0) => (UTF_16BE, 0),
        None => (UTF_8, 0),
    }
}

/// Streams a file as UTF-8 with LF line ends. Binary data passes through unchanged.
pub struct Clean<R> {
    source: R,
    decoder: Option<Decoder>,
    ready: Vec<u8>,
    taken: usize,
    ended: bool,
    binary: bool,
    /// Lines end in CR alone. Otherwise a lone CR is data.
    cr_lines: bool,
    held_cr: bool,
    changed: bool,
}

impl<R: Read> Clean<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::with_capacity(FIRST_BLOCK);
        source.by_ref().take(FIRST_BLOCK as u64).read_to_end(&mut start)?;
        let (encoding, mark) = sniff(&start);
        let ended = start.len() < FIRST_BLOCK;
        let mut clean = Self {
            source,
            decoder: (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling()),
            ready: Vec::new(),
            taken: 0,
            ended,
            binary: encoding == UTF_8 && start.contains(&0),
            cr_lines: !start.contains(&b'\n') && start[..start.len().saturating_sub(2)].contains(&b'\r'),
            held_cr: false,
            changed: mark > 0 || encoding != UTF_8,
        };
        start.drain(..mark);
        clean.prepare(start);
        Ok(clean)
    }

    /// Whether what was read so far differs from the file.
    pub fn changed(&self) -> bool {
        self.changed
    }

    fn prepare(&mut self, mut block: Vec<u8>) {
        if let Some(decoder) = &mut self.decoder {
            let mut text = String::with_capacity(block.len() * 2 + 16);
            let _ = decoder.decode_to_string(&block, &mut text, self.ended);
            block = text.into_bytes();
        }
        if std::mem::take(&mut self.held_cr) {
            block.insert(0, b'\r');
        }
        if !self.binary && memchr::memchr(b'\r', &block).is_some() {
            // The LF that belongs to a last CR may open the next block.
            self.held_cr = !self.ended && block.pop_if(|last| *last == b'\r').is_some();
            let mut plain = Vec::with_capacity(block.len());
            for (at, &byte) in block.iter().enumerate() {
                match byte {
                    b'\r' if block.get(at + 1) == Some(&b'\n') => {}
                    b'\r' if self.cr_lines => plain.push(b'\n'),
                    _ => plain.push(byte),
                }
            }
            (block, self.changed) = (plain, true);
        }
        (self.ready, self.taken) = (block, 0);
    }
}

impl<R: Read> Read for Clean<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.taken == self.ready.len() && !self.ended && !out.is_empty() {
            // Most files need nothing, so they are read straight into the caller's buffer.
            let room = if self.changed { out.len().min(BLOCK) } else { out.len() };
            let length = self.source.read(&mut out[..room])?;
            self.ended = length == 0;
            let plain = self.binary || memchr::memchr(b'\r', &out[..length]).is_none();
            if plain && self.decoder.is_none() && !self.held_cr {
                return Ok(length);
            }
            self.prepare(out[..length].to_vec());
        }
        let length = (&self.ready[self.taken..]).read(out)?;
        self.taken += length;
        Ok(length)
    }
}

fn read_bounded(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Clean::new(source.take(LARGEST_TEXT.0 + 1))
        .and_then(|mut clean| Ok((clean.read_to_end(&mut bytes)?, clean.source.limit())))
        .map_err(|cause| Error::io("read it", &cause))
        .and_then(|(_, left)| if left == 0 { Err(too_large()) } else { Ok(bytes) })
}

fn too_large() -> Error {
    Error::new(format!("the file is larger than the limit of {LARGEST_TEXT}; split or shrink it"))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).for_file("read it", path)?;
    if file.metadata().for_file("read it", path)?.len() > LARGEST_TEXT.0 {
        return Err(too_large().in_file(path));
    }
    read_bounded(file).map_err(|error| error.in_file(path))
}

fn utf8_or_korean(bytes: Vec<u8>) -> Result<String, std::string::FromUtf8Error> {
    String::from_utf8(bytes).or_else(|error| {
        let korean = EUC_KR.decode_without_bom_handling_and_without_replacement(error.as_bytes());
        korean.map(String::from).ok_or(error)
    })
}

fn strict(bytes: Vec<u8>) -> Result<String> {
    utf8_or_korean(bytes).map_err(|error| {
        let valid = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        Error::new("this is not UTF-8, UTF-16 or CP949 text; save the file as UTF-8").at_offset(&valid, valid.len())
    })
}

/// Data, in which every character matters.
pub fn decode(source: impl Read) -> Result<String> {
    strict(read_bounded(source)?)
}

pub fn read_text(path: &Path) -> Result<String> {
    strict(read_file(path)?).map_err(|error| error.in_file(path))
}

/// Source code, where a stray byte is nearly always in a comment and should not stop a build.
pub fn read_source(path: &Path) -> Result<String> {
    let western = |error: std::string::FromUtf8Error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned();
    Ok(utf8_or_korean(read_file(path)?).unwrap_or_else(western))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn every_way_of_saving_gives_the_clean_text() {
        let mut rng = Rng::new(7);
        for round in 0..200 {
            let pieces = ["a", "12", " ", "\n", "\n", "로봇", "😀"];
            let body: String = (0..rng.below(round * 60 + 1)).map(|_| pieces[rng.below(pieces.len())]).collect();
            let clean = format!("first\n{body}");
            let crlf = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
            let forms: [Vec<u8>; 4] = [
                crlf.clone().into(),
                crlf.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                crlf.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                crlf[3..].into(),
            ];
            for form in forms {
                assert_eq!(decode(&form[..]).unwrap(), clean);
            }
        }
    }

    #[test]
    fn binary_data_is_left_alone() {
        let data = b"\0\0\x01\r\n\xff";
        assert_eq!(read_bounded(&data[..]).unwrap(), data);
    }
}

//! A place in a stream, with a little of what lies on both sides of it.

use std::io::{self, Read};

/// How much is kept behind the cursor and can be seen ahead of it.
pub const REACH: usize = 2048;
const LARGEST_BUFFER: usize = 1 << 16;

/// As C's `isspace`, which unlike Rust's includes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub struct Cursor<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    at: usize,
    filled: usize,
    ended: bool,
    /// The line ends in what has been dropped from the buffer, and the bytes after the last of them.
    dropped_lines: usize,
    dropped_columns: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            buffer: vec![0; 4 * REACH],
            at: 0,
            filled: 0,
            ended: false,
            dropped_lines: 0,
            dropped_columns: 0,
        }
    }

    /// At least `wanted` bytes, up to [`REACH`], unless the stream ends first.
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.filled - self.at < wanted && !self.ended {
            if self.filled == self.buffer.len() {
                self.make_room();
            }
            let length = self.source.read(&mut self.buffer[self.filled..])?;
            self.filled += length;
            self.ended = length == 0;
        }
        Ok(&self.buffer[self.at..self.filled])
    }

    fn make_room(&mut self) {
        let spent = self.at.saturating_sub(REACH);
        (self.dropped_lines, self.dropped_columns) = self.counts(spent);
        self.buffer.copy_within(spent..self.filled, 0);
        self.at -= spent;
        self.filled -= spent;
        self.buffer.resize((self.buffer.len() * 4).min(LARGEST_BUFFER), 0);
    }

    fn counts(&self, end: usize) -> (usize, usize) {
        let bytes = &self.buffer[..end];
        let columns = memchr::memrchr(b'\n', bytes).map_or(self.dropped_columns + end, |last| end - last - 1);
        (self.dropped_lines + memchr::memchr_iter(b'\n', bytes).count(), columns)
    }

    /// The line, and the column in bytes, both from 1.
    pub fn position(&self) -> (usize, usize) {
        let (lines, columns) = self.counts(self.at);
        (lines + 1, columns + 1)
    }

    pub fn behind(&self) -> &[u8] {
        &self.buffer[self.at.saturating_sub(REACH)..self.at]
    }

    pub fn advance(&mut self, length: usize) {
        self.at += length;
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    /// Skips the bytes that `skipped` picks, and returns the next one.
    pub fn skip(&mut self, skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if skipped(byte) => self.at += 1,
                next => return Ok(next),
            }
        }
    }

    pub fn is_between_tokens(&mut self) -> io::Result<bool> {
        Ok(self.behind().last().is_none_or(|&byte| is_space(byte)) || self.peek()?.is_none_or(is_space))
    }

    /// The token around the cursor and how much of it lies ahead, unless it is out of reach.
    pub fn token(&mut self) -> io::Result<Option<(&[u8], usize)>> {
        let rest = self.ahead(REACH)?.iter().take(REACH).take_while(|&&byte| !is_space(byte)).count();
        let past = self.behind().iter().rev().take_while(|&&byte| !is_space(byte)).count();
        Ok((rest < REACH && past < REACH).then(|| (&self.buffer[self.at - past..self.at + rest], rest)))
    }
}

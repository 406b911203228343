//! The start and the end of a stream of any length.

use crate::text;

const HEAD: usize = 2048;
/// A sanitizer's report must fit, after whatever the program printed.
const TAIL: usize = 8192;

#[derive(Default)]
pub struct Transcript {
    head: Vec<u8>,
    tail: Vec<u8>,
    total: usize,
}

impl Transcript {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len();
        let (head, rest) = bytes.split_at(bytes.len().min(HEAD - self.head.len()));
        self.head.extend(head);
        self.tail.extend(&rest[rest.len().saturating_sub(TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
    }

    pub fn take(&mut self) -> String {
        let Self { mut head, tail, total } = std::mem::take(self);
        let lost = total - head.len() - tail.len();
        if lost > 0 {
            head.extend(format!("\n… {lost} bytes left out …\n").bytes());
        }
        head.extend(tail);
        text::show_bytes(&head)
    }
}

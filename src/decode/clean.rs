//! A stream as UTF-8 with LF line ends.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

const BLOCK: usize = 1 << 16;

/// The one place that decides what bytes mean. A byte order mark overrules the guess.
fn decoder_for(bytes: &[u8], whole: bool) -> Decoder {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, whole);
    detector.guess(None, Utf8Detection::Allow).new_decoder()
}

enum Decoding {
    /// All has been ASCII so far, which reads the same in any encoding.
    Undecided,
    Unneeded,
    With(Decoder),
}

/// Binary data, which has a NUL byte near its start, passes through unchanged.
pub struct Clean<R> {
    source: R,
    decoding: Decoding,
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
    pub fn new(source: R) -> io::Result<Self> {
        Self::open(source, Decoding::Undecided)
    }

    /// Mends the line ends alone.
    pub fn undecoded(source: R) -> io::Result<Self> {
        Self::open(source, Decoding::Unneeded)
    }

    fn open(mut source: R, decoding: Decoding) -> io::Result<Self> {
        let mut start = Vec::with_capacity(4096);
        source.by_ref().take(BLOCK as u64).read_to_end(&mut start)?;
        let head = &start[..start.len().min(4096)];
        let marked = Encoding::for_bom(head).is_some();
        let binary = !marked && memchr::memchr(0, head).is_some();
        let mut clean = Self {
            source,
            decoding: if binary { Decoding::Unneeded } else { decoding },
            ready: Vec::new(),
            taken: 0,
            ended: start.len() < BLOCK,
            binary,
            cr_lines: !head.contains(&b'\n') && head[..head.len().saturating_sub(2)].contains(&b'\r'),
            held_cr: false,
            changed: false,
        };
        clean.prepare(start)?;
        Ok(clean)
    }

    /// Whether what was read so far differs from the file.
    pub fn changed(&self) -> bool {
        self.changed
    }

    pub fn is_binary(&self) -> bool {
        self.binary
    }

    /// The name of the code page that what was read so far seems to be in. None for a form of Unicode.
    pub fn code_page(&self) -> Option<&'static str> {
        match &self.decoding {
            Decoding::With(decoder) if decoder.encoding().output_encoding() != UTF_8 => Some(decoder.encoding().name()),
            _ => None,
        }
    }

    fn needs_work(&self, block: &[u8]) -> bool {
        let needs_decoding = match self.decoding {
            Decoding::Undecided => !block.is_ascii(),
            Decoding::Unneeded => false,
            Decoding::With(_) => true,
        };
        needs_decoding || self.held_cr || (!self.binary && memchr::memchr(b'\r', block).is_some())
    }

    fn prepare(&mut self, mut block: Vec<u8>) -> io::Result<()> {
        if matches!(self.decoding, Decoding::Undecided) && !block.is_ascii() {
            // The first such byte may be the block's last, and a guess needs more than that.
            self.ended = self.ended || self.source.by_ref().take(4096).read_to_end(&mut block)? < 4096;
            let decoder = decoder_for(&block, self.ended);
            let as_it_is = decoder.encoding() == UTF_8 && Encoding::for_bom(&block).is_none();
            self.decoding = if as_it_is { Decoding::Unneeded } else { Decoding::With(decoder) };
        }
        if let Decoding::With(decoder) = &mut self.decoding {
            let mut text = String::with_capacity(block.len() * 3 + 16);
            let _ = decoder.decode_to_string(&block, &mut text, self.ended);
            block = text.into_bytes();
            self.changed = true;
        }
        if std::mem::take(&mut self.held_cr) {
            block.insert(0, b'\r');
        }
        if !self.binary && memchr::memchr(b'\r', &block).is_some() {
            // The LF that belongs to a last CR may open the next block.
            self.held_cr = !self.ended && block.pop_if(|last| *last == b'\r').is_some();
            block = with_lf(&block, self.cr_lines);
            self.changed = true;
        }
        self.ready = block;
        self.taken = 0;
        Ok(())
    }
}

fn with_lf(block: &[u8], cr_lines: bool) -> Vec<u8> {
    let mut plain = Vec::with_capacity(block.len());
    for (at, &byte) in block.iter().enumerate() {
        match byte {
            b'\r' if block.get(at + 1) == Some(&b'\n') => {}
            b'\r' if cr_lines => plain.push(b'\n'),
            _ => plain.push(byte),
        }
    }
    plain
}

impl<R: Read> Read for Clean<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.taken == self.ready.len() && !self.ended && !out.is_empty() {
            // Most files need nothing, so they are read straight into the caller's buffer.
            let room = if self.changed { out.len().min(BLOCK) } else { out.len() };
            let length = self.source.read(&mut out[..room])?;
            self.ended = length == 0;
            if !self.needs_work(&out[..length]) {
                return Ok(length);
            }
            self.prepare(out[..length].to_vec())?;
        }
        let length = (&self.ready[self.taken..]).read(out)?;
        self.taken += length;
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn cleaned(bytes: &[u8]) -> Vec<u8> {
        let mut clean = Vec::new();
        Clean::new(bytes).unwrap().read_to_end(&mut clean).unwrap();
        clean
    }

    #[test]
    fn every_way_of_saving_gives_the_clean_text() {
        let mut rng = Rng::new(7);
        for round in 0..200 {
            let pieces = ["a", "12", " ", "\n", "\n", "로봇", "😀"];
            let body: String = (0..rng.below(round * 6 + 1)).map(|_| pieces[rng.below(pieces.len())]).collect();
            // Some cross the end of the first block, in each of the encodings.
            let filler = "x".repeat([BLOCK - 20, BLOCK / 2 - 20].get(round % 20).map_or(0, |&at| at - rng.below(9)));
            let clean = format!("first\n{filler}{body}");
            let crlf = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
            let forms: [Vec<u8>; 4] = [
                crlf.clone().into(),
                crlf.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                crlf.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                crlf[3..].into(),
            ];
            for form in forms {
                assert!(cleaned(&form) == clean.as_bytes(), "round {round}");
            }
        }
    }

    #[test]
    fn a_korean_sentence_is_read_from_cp949_wherever_it_stands() {
        for word in ["정답은 짝수입니다", "불가능한 경우입니다", "홍길동 12 김철수"] {
            for before in [0, BLOCK - 1, 3 * BLOCK] {
                let text = format!("{}{word}\n", " ".repeat(before));
                assert!(cleaned(&encoding_rs::EUC_KR.encode(&text).0) == text.as_bytes(), "{word} at {before}");
            }
        }
    }

    #[test]
    fn binary_data_is_left_alone() {
        let data = b"\0\0\x01\r\n\xff";
        assert_eq!(cleaned(data), data);
    }
}

//! An input or an answer, stored or in memory, and always read clean.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempPath};

use super::clean::Clean;
use crate::error::{Context, Result};
use crate::text;

/// How much of it goes into a report.
const EXCERPT: usize = 4096;

#[derive(Clone, Debug)]
pub enum Content {
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

/// A real file with clean content, positioned at its start.
pub struct Opened {
    pub file: File,
    pub path: PathBuf,
    _copy: Option<TempPath>,
}

impl Content {
    pub fn text(text: impl AsRef<[u8]>) -> Self {
        Self::Bytes(text.as_ref().into())
    }

    pub fn path(&self) -> &Path {
        if let Self::File(path) = self { path } else { Path::new("a generated case") }
    }

    pub fn reader(&self) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path).and_then(Clean::new).for_file("read it", path)?),
            Self::Bytes(bytes) => Box::new(&bytes[..]),
        })
    }

    /// With the file's own bytes, and only its line ends mended.
    pub fn undecoded_reader(&self) -> Result<Box<dyn Read + '_>> {
        let Self::File(path) = self else { return self.reader() };
        Ok(Box::new(File::open(path).and_then(Clean::undecoded).for_file("read it", path)?))
    }

    fn start(&self) -> Option<Clean<File>> {
        let Self::File(path) = self else { return None };
        File::open(path).and_then(Clean::new).ok()
    }

    pub fn is_binary(&self) -> bool {
        self.start().is_some_and(|start| start.is_binary())
    }

    pub fn is_in_code_page(&self) -> bool {
        self.start().is_some_and(|start| start.code_page().is_some())
    }

    pub fn bytes(&self, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader()?.take(most).read_to_end(&mut bytes).for_file("read it", self.path())?;
        Ok(bytes)
    }

    pub fn excerpt(&self) -> String {
        text::cut(&text::show_bytes(&self.bytes(EXCERPT as u64 + 4).unwrap_or_default()), EXCERPT)
    }

    /// A file that is already clean is used as it is. Any other is copied, and given a last newline.
    pub fn open(&self) -> Result<Opened> {
        if let Self::File(path) = self
            && let Some(file) = open_if_clean(path).for_file("read it", path)?
        {
            return Ok(Opened { file, path: path.clone(), _copy: None });
        }
        let mut reader = self.reader()?;
        let mut copy = || -> io::Result<Opened> {
            let mut copy = NamedTempFile::with_prefix("rj-")?;
            if lacks_newline(&mut reader, &mut copy)? {
                copy.write_all(b"\n")?;
            }
            let path = copy.into_temp_path();
            // Opened anew, since a solver could write through the first descriptor.
            Ok(Opened { file: File::open(&path)?, path: path.to_path_buf(), _copy: Some(path) })
        };
        copy().for_judge("write a temporary file")
    }

    /// Compares as the `lines` mode does.
    pub fn first_line_unlike(&self, other: &Self) -> Result<Option<usize>> {
        let mut sides = [self.reader()?, other.reader()?].map(|reader| BufReader::new(reader).split(b'\n'));
        for line in 1.. {
            let [a, b] = sides.each_mut().map(|side| side.next().transpose().for_file("read it", other.path()));
            match (a?, b?) {
                (None, None) => break,
                (a, b)
                    if a.as_deref().unwrap_or_default().trim_ascii_end()
                        == b.as_deref().unwrap_or_default().trim_ascii_end() => {}
                _ => return Ok(Some(line)),
            }
        }
        Ok(None)
    }
}

fn open_if_clean(path: &Path) -> io::Result<Option<File>> {
    let mut file = File::open(path)?;
    let mut clean = Clean::new(&file)?;
    if clean.changed() || lacks_newline(&mut clean, &mut io::sink())? || clean.changed() {
        return Ok(None);
    }
    file.rewind()?;
    Ok(Some(file))
}

/// Copies everything, and says whether it is text whose last line is unfinished.
fn lacks_newline(from: &mut dyn Read, to: &mut dyn Write) -> io::Result<bool> {
    let mut buffer = [0; 1 << 15];
    let mut last = b'\n';
    let mut binary = None;
    while let length @ 1.. = from.read(&mut buffer)? {
        binary.get_or_insert_with(|| buffer[..length].contains(&0));
        last = buffer[length - 1];
        to.write_all(&buffer[..length])?;
    }
    Ok(last != b'\n' && binary == Some(false))
}

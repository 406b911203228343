//! Cases in a zip file, as Kattis, CSES and USACO hand them out. It is unpacked in the cache, and never beside itself.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::pairing::{Paired, pair_up};
use crate::compile;
use crate::digest::Key;
use crate::error::{Context, Error, Result};
use crate::files::{self, Listed};
use crate::language::Languages;
use crate::problem::case::BadCase;
use crate::problem::parts::is_letter;
use crate::text;
use crate::units::Size;

const LARGEST: Size = Size::mib(1024);
const MOST_FILES: usize = 20_000;

struct Archive<'a> {
    path: &'a Path,
    zip: ZipArchive<File>,
    /// The place of each file in it, with its path.
    files: Vec<(usize, PathBuf)>,
}

/// Whether it has cases, or cannot be read and so may have.
pub fn may_hold_cases(path: &Path) -> bool {
    Archive::open(path).map_or(true, |archive| !archive.listed(Path::new("")).pairs.is_empty())
}

impl Paired {
    /// Adds the cases of its archives. Each is named as if the archive were a folder.
    pub fn unpack_archives(&mut self, is_in_a_folder_for_cases: bool) {
        for file in std::mem::take(&mut self.archives) {
            let named = |name: &mut String| *name = format!("{}/{name}", file.name);
            match cases_in(&file.path, is_in_a_folder_for_cases) {
                Ok(mut inside) => {
                    inside.pairs.iter_mut().for_each(|pair| named(&mut pair.name));
                    inside.bad.iter_mut().for_each(|bad| named(&mut bad.name));
                    self.extend(inside, &file.name);
                }
                Err(error) => self.bad.push(BadCase { name: file.name, error, lone: None }),
            }
        }
    }
}

fn cases_in(path: &Path, is_meant_for_cases: bool) -> Result<Paired> {
    let mut archive = Archive::open(path)?;
    let passed_over = |why: &str| Paired {
        warnings: vec![Error::new(format!("this is ignored, since {why}")).in_file(path)],
        ..Paired::default()
    };
    let pairs = archive.listed(Path::new("")).pairs;
    let letters: BTreeSet<String> =
        pairs.iter().filter_map(|pair| Some(pair.name.rsplit('/').nth(1)?.to_uppercase())).collect();
    let is_source =
        |(_, name): &(usize, PathBuf)| Languages::embedded_rows().iter().any(|language| language.reads(name));
    if pairs.is_empty() {
        return Ok(if is_meant_for_cases {
            passed_over("it holds no pair of an input and an answer")
        } else {
            Paired::default()
        });
    } else if !is_meant_for_cases && archive.files.iter().any(is_source) {
        return Ok(passed_over("it holds sources too; to use its cases, move it into cases/"));
    } else if !is_meant_for_cases && letters.len() > 1 && letters.iter().all(|name| is_letter(name)) {
        return Ok(passed_over("it seems to hold the cases of several problems; unpack it"));
    }
    let dir = archive.unpacked()?;
    let mut found = archive.listed(&dir);
    for bad in &mut found.bad {
        let message = format!(
            "the case {} in it lacks one of its two files, or has two inputs; unpack it, and fix that",
            bad.name
        );
        *bad = BadCase { name: bad.name.clone(), error: Error::new(message).in_file(path), lone: None };
    }
    for inner in std::mem::take(&mut found.archives) {
        let message = format!("the archive {} inside it is not read; unpack this one", inner.name);
        found.bad.push(BadCase { name: inner.name, error: Error::new(message).in_file(path), lone: None });
    }
    Ok(found)
}

impl<'a> Archive<'a> {
    /// It reads only the list of files, so whatever is refused is refused quickly.
    fn open(path: &'a Path) -> Result<Self> {
        let refused = |why: String| Error::new(why).in_file(path);
        let mut zip =
            ZipArchive::new(File::open(path).for_file("read it", path)?).map_err(|cause| damaged(path, cause))?;
        if zip.len() > MOST_FILES {
            return Err(refused(format!(
                "an archive may hold at most {} files; unpack it",
                text::grouped(MOST_FILES as i128)
            )));
        }
        let mut files = Vec::new();
        let mut size: u64 = 0;
        for at in 0..zip.len() {
            let file = zip.by_index_raw(at).map_err(|cause| damaged(path, cause))?;
            let written = String::from_utf8_lossy(file.name_raw()).replace('\\', "/");
            let is_inside =
                !written.starts_with('/') && !written.split('/').any(|part| part == "..") && !file.is_symlink();
            let Some(name) = file.enclosed_name().filter(|_| is_inside) else {
                return Err(refused(format!(
                    "the path `{}` leads out of the archive; get it again from its source",
                    text::cut(&written, 100)
                )));
            };
            size = size.saturating_add(file.size());
            if !file.is_dir() && !name.iter().any(|part| files::is_clutter(&part.to_string_lossy())) {
                files.push((at, name));
            }
        }
        if size > LARGEST.0 {
            return Err(refused(format!(
                "an archive may hold at most {LARGEST}, and this one holds {}; unpack it",
                Size(size)
            )));
        }
        Ok(Self { path, zip, files })
    }

    /// Its cases, as they would lie in `dir`.
    fn listed(&self, dir: &Path) -> Paired {
        let file = |(_, name): &(usize, PathBuf)| {
            Ok(Listed { path: dir.join(name), name: text::nfc(&name.to_string_lossy()) })
        };
        pair_up(self.files.iter().map(file), false)
    }

    fn unpacked(&mut self) -> Result<PathBuf> {
        let meta = self.path.metadata().for_file("read it", self.path)?;
        let key = Key::default().add(format!(
            "zip {:?} {} {} {} {}",
            self.path,
            meta.ino(),
            meta.len(),
            meta.ctime(),
            meta.ctime_nsec()
        ));
        let unpack = |dir: &Path| {
            for (at, name) in &self.files {
                let mut file = self.zip.by_index(*at).map_err(|cause| damaged(self.path, cause))?;
                let copy = dir.join(name);
                let mut out = fs::create_dir_all(files::folder_of(&copy))
                    .and_then(|()| File::create_new(&copy))
                    .for_file("unpack it", self.path)?;
                // The size that it states may be a lie. Reading to the very end checks the sum.
                let size = file.size();
                match io::copy(&mut file.by_ref().take(size + 1), &mut out) {
                    Ok(copied) if copied == size => {}
                    Ok(_) => return Err(damaged(self.path, "a file is not of its stated size")),
                    Err(cause) if cause.raw_os_error().is_some() => {
                        return Err(Error::io("unpack it", &cause).in_file(self.path));
                    }
                    Err(cause) => return Err(damaged(self.path, cause)),
                }
            }
            Ok(Ok::<(), std::convert::Infallible>(()))
        };
        let Ok(dir) = compile::cache_entry(key, unpack)?;
        Ok(dir)
    }
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this archive cannot be read ({cause}); download it again, or unpack it yourself")).in_file(path)
}

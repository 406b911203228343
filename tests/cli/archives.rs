//! Cases in zip files.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::rig::Dir;

fn zipped(method: CompressionMethod, files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn stored(files: &[(&str, &str)]) -> Vec<u8> {
    zipped(CompressionMethod::Stored, files)
}

fn with_archive(name: &str, bytes: &[u8]) -> Dir {
    let dir = Dir::new();
    dir.file(name, bytes).script("solutions/same", "cat");
    dir
}

#[test]
fn cases_are_read_as_each_site_packs_them() {
    for (input, answer, name) in
        [("1.in", "1.ans", "1"), ("1.in", "1.out", "1"), ("I.1", "O.1", "1"), ("data/1.in", "data/1.out", "data/1")]
    {
        let files = [(input, "7\r\n"), (answer, "7\r\n"), ("__MACOSX/._1.in", "x")];
        let dir = with_archive("tests.zip", &zipped(CompressionMethod::Deflated, &files));
        assert_eq!(dir.json("judge --strict").exits(0).cases("name"), format!("tests.zip/{name}"));
        assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 2, "something was unpacked beside it");
    }
}

#[test]
fn a_changed_archive_is_read_again() {
    let dir = with_archive("cases/all.zip", &stored(&[("1.in", "7"), ("1.out", "7")]));
    dir.rj("judge").exits(0);
    dir.file("cases/all.zip", stored(&[("1.in", "7"), ("1.out", "8")])).rj("judge").exits(1).says("WA");
}

#[test]
fn a_bad_archive_is_refused_with_its_cause() {
    let good = stored(&[("1.in", "seven"), ("1.out", "seven")]);
    let find = |wanted: &[u8]| good.windows(wanted.len()).position(|bytes| bytes == wanted).unwrap();
    let patched = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    let stated_size = find(b"PK\x01\x02") + 24;
    for (bytes, cause) in [
        (good[..good.len() - 30].to_vec(), "cannot be read"),
        (patched(find(b"seven"), b"eight"), "cannot be read"),
        (patched(stated_size, &2u32.to_le_bytes()), "cannot be read"),
        (patched(stated_size, &(2u32 << 30).to_le_bytes()), "at most 1 GiB"),
        (stored(&[("../1.in", ""), ("../1.out", "")]), "leads out"),
        (stored(&[("/1.in", ""), ("/1.out", "")]), "leads out"),
        (stored(&[("..\\1.in", ""), ("..\\1.out", "")]), "leads out"),
        (stored(&[("1.in", ""), ("1.out", ""), ("secret.zip", "")]), "secret.zip inside it is not read"),
        (stored(&[("1.in", ""), ("1.out", ""), ("2.in", "")]), "lacks one of its two files"),
    ] {
        with_archive("tests.zip", &bytes).rj("judge").exits(2).says("tests.zip").says(cause);
    }
}

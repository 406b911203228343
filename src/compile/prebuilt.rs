//! The parts of a build that an edit leaves alone: the driver, and all the standard headers.
//!
//! Each is a build of its own, made with the solver's command and flags. If one fails, it is done without.

use std::sync::{Mutex, PoisonError};

use super::compiler::{self, Attempts, Build, Shortcuts};
use super::layout::Layout;
use super::placeholders::Expansion;
use crate::error::{Error, Result};
use crate::language::{Driver, Languages, find_toolchain, guards, words};

const HEADER: &str = "rj_all.h";
const PRECOMPILED: &str = "rj_all.h.gch";
const WIRE: &str = "rj_wire.cpp";
const WIRE_OBJECT: &str = "rj_wire.o";

/// Solvers are built side by side, and would each make the same part.
static MAKING: Mutex<()> = Mutex::new(());

fn java_sources() -> Vec<&'static str> {
    Driver::Java.files(true).into_iter().map(|(name, _)| name).collect()
}

pub fn shortcuts(build: &Expansion) -> Result<Shortcuts> {
    let mut shortcuts = Shortcuts::default();
    let layout = build.layout;
    let takes = |word: &str| words(&build.language.build).iter().any(|own| own == word);
    // A folder of sources may bring files in place of the driver's.
    let is_usual = takes("{sources}") && takes("{flags}") && layout.shown.is_some();
    match build.language.driver {
        Some(Driver::Cpp) if is_usual && takes("{exe}") => {
            // Clang's precompiled headers do not outlive the move into the cache.
            let wants_header =
                guards::starts_with_all_headers(layout.entry_text()) && !build.toolchain.version.contains("clang");
            let header = [(HEADER.to_owned(), b"#include <cassert>\n#include <bits/stdc++.h>\n".to_vec())];
            if wants_header && let Some(made) = part(build, &header, &["-c", "-x", "c++-header"], PRECOMPILED)? {
                shortcuts.flags.extend(["-include".into(), made.dir.join(HEADER).display().to_string()]);
                shortcuts.reads = made.reads;
                shortcuts.folders.push(made.dir);
            }
            if layout.target.is_some()
                && let Some(made) = part(build, &layout.files_named(&[WIRE, "rj_wire.h"]), &["-c"], WIRE_OBJECT)?
            {
                shortcuts.flags.push(made.dir.join(WIRE_OBJECT).display().to_string());
                shortcuts.omitted.push(WIRE);
                shortcuts.folders.push(made.dir);
            }
        }
        Some(Driver::Java) if is_usual => {
            if let Some(made) = part(build, &layout.files_named(&java_sources()), &[], build.exe)? {
                (shortcuts.classes, shortcuts.omitted) = (Some(made.dir), java_sources());
            }
        }
        // Its compiler cannot build the driver, so this part is needed. Any later Java can run it.
        Some(Driver::Kotlin) => {
            let java = Languages::embedded_row("java").ok_or_else(|| Error::judge("Java is not known"))?;
            let toolchain = find_toolchain(java, build.problem_dir)?.unwrap_or_default();
            let as_java = Expansion { language: java, toolchain: &toolchain, flags: &[], ..*build };
            let made = part(&as_java, &layout.files_named(&java_sources()), &["--release", "11"], build.exe)?;
            shortcuts.classes =
                Some(made.ok_or_else(|| Error::judge("javac cannot build rj's driver for Kotlin"))?.dir);
        }
        _ => {}
    }
    Ok(shortcuts)
}

/// Builds these files, the first of which is the source, into `exe`.
fn part(build: &Expansion, files: &[(String, Vec<u8>)], more_flags: &[&str], exe: &str) -> Result<Option<Build>> {
    let Some((entry, _)) = files.first() else { return Ok(None) };
    let layout = Layout {
        files: files.to_vec(),
        entry: entry.clone(),
        origin: build.layout.origin.clone(),
        ..Layout::default()
    };
    let flags: Vec<String> = build.flags.iter().cloned().chain(more_flags.iter().map(|&flag| flag.into())).collect();
    let attempts = Attempts { fallbacks: &[], is_final: &|_| true, shortcuts: &|| Ok(Shortcuts::default()) };
    let _alone = MAKING.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(compiler::sources(&Expansion { layout: &layout, flags: &flags, exe, ..*build }, &attempts)?.ok())
}

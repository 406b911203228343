//! The parts of a build that an edit leaves alone: the driver, and all the standard headers.
//!
//! Each is a build of its own, made with the solver's command and flags. If one fails, it is done without.

use std::sync::{Mutex, PoisonError};

use super::compiler::{self, Attempts, Build, Shortcuts};
use super::layout::Layout;
use super::placeholders::Expansion;
use crate::error::{Error, Result};
use crate::language::{Languages, Part, Product, find_toolchain, words};

/// Solvers are built side by side, and would each make the same part.
static MAKING: Mutex<()> = Mutex::new(());

pub fn shortcuts(build: &Expansion) -> Result<Shortcuts> {
    let mut shortcuts = Shortcuts::default();
    let layout = build.layout;
    let Some(driver) = build.language.driver else { return Ok(shortcuts) };
    let takes = |word: &str| words(&build.language.build).iter().any(|known| known == word);
    // A folder of sources may bring files in place of the driver's.
    let is_usual = takes("{sources}") && takes("{flags}") && layout.shown.is_some();
    for part in (driver.parts)(layout.entry_text(), layout.target.is_some(), &build.toolchain.version) {
        let made = match (part.built_by, &part.product) {
            (Some(name), _) => Some(made_by(name, build, &part)?),
            (None, Product::Classes) if is_usual => make(build, &part)?,
            (None, _) if is_usual && takes("{exe}") => make(build, &part)?,
            _ => None,
        };
        let Some(made) = made else { continue };
        let source = part.files[0].0;
        match part.product {
            Product::Header(_) => {
                shortcuts.flags.extend(["-include".into(), made.dir.join(source).display().to_string()]);
                shortcuts.reads = made.reads;
                shortcuts.folders.push(made.dir);
            }
            Product::Object(name) => {
                shortcuts.flags.push(made.dir.join(name).display().to_string());
                shortcuts.omitted.push(source);
                shortcuts.folders.push(made.dir);
            }
            Product::Classes => {
                shortcuts.omitted.extend(part.files.iter().map(|(name, _)| name));
                shortcuts.classes = Some(made.dir);
            }
        }
    }
    Ok(shortcuts)
}

/// A part that only another language's compiler can make.
fn made_by(name: &str, build: &Expansion, part: &Part) -> Result<Build> {
    let language = Languages::embedded_row(name).ok_or_else(|| Error::judge(format!("{name} is not known")))?;
    let toolchain = find_toolchain(language, build.problem_dir)?.unwrap_or_default();
    let made = make(&Expansion { language, toolchain: &toolchain, flags: &[], ..*build }, part)?;
    made.ok_or_else(|| {
        Error::judge(format!("the compiler for {name} cannot build rj's driver for {}", build.language.name))
    })
}

fn make(build: &Expansion, part: &Part) -> Result<Option<Build>> {
    let layout = Layout {
        files: part.files.iter().map(|&(name, text)| (name.into(), text.into())).collect(),
        entry: part.files[0].0.into(),
        origin: build.layout.origin.clone(),
        ..Layout::default()
    };
    let exe = match part.product {
        Product::Header(name) | Product::Object(name) => name,
        Product::Classes => build.exe,
    };
    let flags: Vec<String> = build.flags.iter().cloned().chain(part.flags.iter().map(|&flag| flag.into())).collect();
    let attempts = Attempts { fallbacks: &[], is_final: &|_| true, shortcuts: &|| Ok(Shortcuts::default()) };
    let _alone = MAKING.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(compiler::sources(&Expansion { layout: &layout, flags: &flags, exe, ..*build }, &attempts)?.ok())
}

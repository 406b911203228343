//! Polygon packages, as `problem.xml` describes them.

mod missing;
mod points;
mod resources;
mod solutions;
mod testset;
mod xml;

use std::path::{Path, PathBuf};
use std::time::Duration;

use self::xml::Element;
use super::{Folder, Reader, Reading};
use crate::check::Protocol;
use crate::decode;
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::problem::helpers::Helpers;
use crate::process::NamedFiles;
use crate::units::Size;

/// Other judges have a file of this name too.
pub fn descriptor(dir: &Path) -> Option<PathBuf> {
    let is_polygons = |path: &PathBuf| {
        path.is_file()
            && decode::read_source(path)
                .map_or(true, |text| text.trim().is_empty() || text.contains("<judging") || text.contains("short-name"))
    };
    ["problem.xml", "problem.xml.polygon"].into_iter().map(|name| dir.join(name)).find(is_polygons)
}

pub struct Polygon(pub PathBuf);

impl Reader for Polygon {
    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let text = decode::read_source(&self.0)?;
        let document = roxmltree::Document::parse(&text).map_err(|error| {
            Error::new(format!("broken XML: {error}"))
                .in_file(&self.0)
                .at(error.pos().row as usize, error.pos().col as usize)
        })?;
        let root = Element { node: document.root_element(), file: &self.0 };
        let sets = root.all("judging/testset");
        let set = sets.iter().find(|set| set.attribute("name") == Some("tests")).or(sets.first());
        let (Some(judging), Some(&set)) = (root.one("judging"), set) else {
            return Err(root.fault("this has no `testset` under `judging`; download the package again"));
        };
        let names = root.all("names/name");
        let name = names.iter().find(|name| name.attribute("language") == Some("english")).or(names.first());
        let mut reading = Reading {
            name: name.and_then(|name| name.attribute("value")).or(root.attribute("short-name")).map(String::from),
            helpers: helpers(root, judging, &folder.settings.languages)?,
            named_files: Some(named_files(judging)?),
            ..solutions::read(root, &folder.settings.languages)?
        };
        reading.limits.time = set.number("time-limit")?.map(|millis| Duration::from_millis(millis as u64));
        reading.limits.memory = set.number("memory-limit")?.map(|bytes| Size(bytes as u64));
        if reading.helpers.interactor.is_some() {
            reading.named_files = None;
        }
        let others = sets.iter().filter(|other| other.node != set.node).filter_map(|other| other.attribute("name"));
        reading.notes.extend(others.map(|name| format!("the test set `{name}` is not run: only the main one is")));
        let mut tests = testset::read(set)?;
        missing::make(&mut tests, root, &reading, &folder.settings.languages)?;
        reading.scheme = points::scheme(judging, set, &tests)?;
        reading.cases = tests.iter().map(|test| test.case(set)).collect();
        Ok(reading)
    }
}

fn helpers(root: Element, judging: Element, languages: &Languages) -> Result<Helpers> {
    let sources = |path: &str| root.all(path).into_iter().map(Element::source).collect::<Result<Vec<_>>>();
    let checkers = sources("assets/checker")?;
    let interactor = sources("assets/interactor")?.pop();
    let passes = judging.number("run-count")?.map(|count| count as usize).filter(|&count| count > 1);
    // With no list of runs, it takes part in the first.
    let runs: Vec<_> =
        root.all("assets/interactor/runs/run").into_iter().filter_map(|run| run.node.text()).map(str::trim).collect();
    if passes.is_some() && runs == ["2"] {
        return Err(judging
            .fault("an interactor that takes part in only the second run is not supported, so this is not judged"));
    }
    let interacts_once = root.all("assets/interactor/runs/run").len() < 2;
    let protocol = (!checkers.is_empty() || interactor.is_some()).then_some(Protocol::Testlib);
    Ok(Helpers {
        checkers,
        interactor,
        protocol,
        passes,
        interacts_once,
        modules: resources::modules(root, languages)?,
        validators: sources("assets/validators/validator")?,
        ..Helpers::default()
    })
}

fn named_files(judging: Element) -> Result<NamedFiles> {
    let name = |key: &str| match judging.attribute(key).filter(|name| !["stdin", "stdout"].contains(name)) {
        Some(name) if !NamedFiles::is_plain(name) => {
            Err(judging.fault(format!("`{key}` must be a file's name without a folder")))
        }
        name => Ok(name.map(String::from)),
    };
    Ok(NamedFiles { input: name("input-file")?, output: name("output-file")? })
}

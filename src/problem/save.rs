//! Adding a case to `cases/`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::Problem;
use super::case::Case;
use crate::decode::Content;
use crate::error::{Context, Error, Result};
use crate::{files, process, text};

fn stage(path: &Path, content: &Content) -> Result<tempfile::NamedTempFile> {
    let mut reader = content.reader()?;
    files::stage(path, |out| std::io::copy(&mut reader, out).map(drop))
}

impl Problem {
    /// The two files that the case `name` would have.
    pub fn place_for(&self, name: &str, force: bool) -> Result<[PathBuf; 2]> {
        let name = text::nfc(name);
        if name.split('/').any(|part| part.is_empty() || files::is_clutter(part))
            || name.contains(|c: char| c.is_control() || c == '\\')
        {
            return Err(Error::new(format!(
                "`{name}` cannot name a case; use a plain name below cases/, such as edge/empty"
            )));
        }
        self.parts.check_new_case(&name)?;
        let dir = self.dir.join("cases");
        let paths = ["in", "out"].map(|extension| dir.join(format!("{name}.{extension}")));
        let nearest = paths[0].ancestors().skip(1).find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
        if dir.canonicalize().is_ok_and(|dir| !nearest.starts_with(dir)) {
            return Err(Error::new(format!("`{name}` leads out of cases/ through a link; choose another name")));
        }
        let stored = self.cases.iter().filter(|case| *case.name == name).filter_map(|case| case.path.clone());
        let rivals = ["ans", "expected", "json"].map(|extension| dir.join(format!("{name}.{extension}")));
        for path in stored.chain(rivals).chain(paths.clone()) {
            if path.symlink_metadata().is_err() {
                continue;
            }
            if !paths.contains(&path) {
                let message = format!("this already holds the case `{name}`; choose another name, or delete it");
                return Err(Error::new(message).in_file(&path));
            }
            if !force {
                return Err(Error::new("this case exists; choose another name, or pass --force").in_file(&path));
            }
        }
        Ok(paths)
    }

    /// Whether anything in `cases/` has this name.
    pub fn has_case_file(&self, name: &str) -> bool {
        let exists = |extension: &&str| self.dir.join(format!("cases/{name}.{extension}")).symlink_metadata().is_ok();
        ["in", "out", "ans", "expected", "json"].iter().any(exists)
    }

    /// Both files appear, or neither.
    pub fn save(&self, case: &Case, force: bool) -> Result<PathBuf> {
        let [input, answer] = self.place_for(&case.name, force)?;
        self.keep_stopgaps()?;
        let folder = files::folder_of(&input);
        fs::create_dir_all(folder).for_file("create it", folder)?;
        // Of two runs that save one name, the second must see the first's files.
        let lock = File::open(folder).for_file("open it", folder)?;
        let _ = lock.lock();
        self.place_for(&case.name, force)?;
        if let Some(call) = case.call().filter(|call| call.arguments.named) {
            // Its solvers take the arguments in different orders, which only names can serve.
            let names = self.interface.params().iter().map(|param| param.name.as_str()).chain(["expected"]);
            let fields = names.zip(case.args().into_iter().chain([call.expected.value()]));
            let json =
                text::list(fields.map(|(name, value)| format!("{}: {value}", serde_json::Value::from(name))), ", ");
            let path = input.with_extension("json");
            return files::replace(&path, |out| writeln!(out, "{{{json}}}")).map(|()| path);
        }
        self.write_pair(case, &input, &answer)?;
        Ok(input)
    }

    /// A pair that counts only while it is alone is copied to `cases/`, where it goes on counting.
    fn keep_stopgaps(&self) -> Result<()> {
        let is_stopgap = |case: &&Case| case.path.as_ref().is_some_and(|path| self.stopgaps.contains(path));
        for case in self.cases.iter().filter(is_stopgap) {
            let dir = self.dir.join("cases");
            let [input, answer] = ["in", "out"].map(|extension| dir.join(format!("{}.{extension}", case.name)));
            if input.symlink_metadata().is_err() && answer.symlink_metadata().is_err() {
                fs::create_dir_all(&dir).for_file("create it", &dir)?;
                self.write_pair(case, &input, &answer)?;
            }
        }
        Ok(())
    }

    fn write_pair(&self, case: &Case, input: &Path, answer: &Path) -> Result<()> {
        let staged = [stage(input, &self.input_of(case))?, stage(answer, &case.expected())?];
        process::rename_together([(staged[0].path(), input), (staged[1].path(), answer)]).for_file("write it", input)
    }

    /// Gives a lone input its expected file.
    pub fn save_answer(&self, case: &Case, path: &Path) -> Result<()> {
        self.parts.check_new_case(&case.name)?;
        self.keep_stopgaps()?;
        fs::create_dir_all(files::folder_of(path)).for_file("create its folder", path)?;
        stage(path, &case.expected())?.persist_noclobber(path).map(drop).for_file("write it", path)
    }

    /// A stored case of another name with the same input.
    pub fn twin_of(&self, case: &Case) -> Option<&Case> {
        let input = self.input_of(case);
        let same = |other: &&Case| match (case.call(), other.call()) {
            (Some(call), Some(other)) => call.arguments.json == other.arguments.json,
            _ => input.first_line_unlike(&self.input_of(other)).is_ok_and(|line| line.is_none()),
        };
        self.cases.iter().filter(|other| other.name != case.name).find(same)
    }
}

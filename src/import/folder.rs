//! From a task to a problem folder, which appears whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Context, Result};
use crate::process::NamedFiles;
use crate::{files, text};

const LONGEST_NAME: usize = 80;
/// Every process holds some megabytes before it has done anything.
const LEAST_MEMORY_MB: f64 = 16.0;
/// A folder of such a name would make its parent look like a problem.
const RESERVED: [&str; 10] = ["", "cases", "test", "tests", "testcases", "samples", "in", "out", "input", "output"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    #[serde(default)]
    pub interactive: bool,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    #[serde(default)]
    input: Value,
    #[serde(default)]
    output: Value,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Clone, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Task {
    /// What the user must still see to.
    pub fn caveat(&self) -> Option<&'static str> {
        let is_unnamed = |stream: &Value| stream["type"] == "file" && file_name(stream).is_none();
        match self.memory_limit {
            _ if self.interactive => Some("it is interactive; write interactor.cpp before judging"),
            _ if is_unnamed(&self.input) || is_unnamed(&self.output) => {
                Some("the site uses files and does not name them; set `input_file` and `output_file` in judge.toml")
            }
            Some(1.0..LEAST_MEMORY_MB) => {
                Some("its memory limit is less than can be measured here, and is raised to 16 MiB")
            }
            _ => None,
        }
    }

    fn config(&self) -> String {
        // A JSON string is a TOML string too, once the controls are gone.
        let mut config = format!("name = {}\n", Value::from(text::escape_line(&self.name)));
        for remark in
            [self.url.as_str(), self.caveat().unwrap_or_default()].into_iter().filter(|remark| !remark.is_empty())
        {
            config += &format!("# {}\n", text::escape_line(remark));
        }
        // Where the input is any file that is downloaded, the output's name is only that of the upload.
        let uses_files = !self.interactive && self.input["type"] != "regex";
        for (key, stream) in [("input_file", &self.input), ("output_file", &self.output)] {
            config.extend(
                file_name(stream).filter(|_| uses_files).map(|name| format!("{key} = {}\n", Value::from(name))),
            );
        }
        if self.interactive {
            // Until it exists, judging is an error and not a wrong verdict.
            config += "\n[compare]\ninteractor = \"interactor.cpp\"\nprotocol = \"testlib\"\n";
        }
        let amount = |amount: Option<f64>, usual: u64| {
            amount.filter(|amount| (1.0..1e8).contains(amount)).map_or(usual, |amount| amount as u64)
        };
        config
            + &format!(
                "\n[limits]\ntime = \"{}ms\"\nmemory = \"{}MiB\"\n",
                amount(self.time_limit, 1000),
                amount(self.memory_limit, 1024).max(LEAST_MEMORY_MB as u64)
            )
    }
}

fn file_name(stream: &Value) -> Option<&str> {
    stream["fileName"].as_str().filter(|name| stream["type"] == "file" && NamedFiles::is_plain(name))
}

/// Letters and digits alone, so that a name can only ever be one plain folder.
pub fn slug(name: &str) -> String {
    let words = text::nfc(name).to_lowercase();
    let slug = text::list(words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()), "-");
    Some(slug[..slug.floor_char_boundary(LONGEST_NAME)].to_owned())
        .filter(|slug| !RESERVED.contains(&slug.as_str()))
        .unwrap_or_else(|| format!("problem-{slug}").trim_end_matches('-').into())
}

/// Returns the folder, and whether it is new. A folder of that name with other content is never touched.
pub fn write(task: &Task, target: &Path) -> Result<(PathBuf, bool)> {
    let contest = Some(target.join(slug(&task.group)))
        .filter(|dir| task.batch.as_ref().is_some_and(|batch| batch.size > 1) && !dir.is_symlink() && !dir.is_file());
    let parent = contest.as_deref().unwrap_or(target);
    let cases = task.tests.iter().zip(1..).flat_map(|(test, number)| {
        [("in", &test.input), ("out", &test.output)]
            .map(|(end, text)| (format!("cases/sample/{number}.{end}"), text.clone()))
    });
    let content: Vec<_> = cases.chain([("judge.toml".into(), task.config())]).collect();
    place(&content, parent, &slug(&task.name))
}

/// Makes a folder with these files, under `name` or else under `name-2` and so on.
pub fn place(content: &[(String, String)], parent: &Path, name: &str) -> Result<(PathBuf, bool)> {
    let stage = files::stage_folder(parent).for_file("write to it", parent)?;
    let staged = stage.path().join("problem");
    fs::create_dir_all(staged.join("cases")).for_file("write to it", parent)?;
    content.iter().try_for_each(|(name, text)| files::put(&staged.join(name), text)).for_file("write to it", parent)?;
    let names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    let holds_task = |dir: &Path| {
        content.iter().all(|(name, text)| fs::read_to_string(dir.join(name)).is_ok_and(|saved| saved == *text))
    };
    let dir = names
        .map(|name| parent.join(name))
        .find(|dir| dir.symlink_metadata().is_err() || holds_task(dir))
        .unwrap_or_default();
    let is_new = !dir.exists();
    if is_new {
        fs::rename(&staged, &dir).for_file("create it", &dir)?;
    }
    Ok((dir, is_new))
}

//! A case: an input with its answer.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use crate::check::Comparison;
use crate::decode::Content;
use crate::error::Error;
use crate::interface::{Arguments, Expected};
use crate::process::Command;

/// The folder below `cases/` that `rj cover --add` saves to.
pub const COVER_GROUP: &str = "cover";

#[derive(Clone, Debug)]
pub struct Case {
    pub name: Arc<str>,
    /// The file that holds its input, if it is stored.
    pub path: Option<PathBuf>,
    pub data: Data,
    pub extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug)]
pub enum Data {
    Streams { input: Content, expected: Content },
    Call(Call),
}

#[derive(Clone, Debug, Default)]
pub struct Call {
    pub arguments: Arguments,
    pub expected: Expected,
    /// Whether a program gets the file's own text, and not the arguments written afresh.
    pub as_written: bool,
    /// Whether a statement wrote the answer as bare digits, as it may write a string.
    pub may_be_text: bool,
    /// The file that the answer is from. It is kept only if the answer depends on that file's encoding.
    pub answer_file: Option<PathBuf>,
}

/// What a problem package can say of single cases.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub comparison: Option<Comparison>,
    pub checker_flags: Vec<String>,
    /// By validator name; the empty name stands for all.
    pub validator_flags: HashMap<String, Vec<String>>,
    pub solver_args: Vec<String>,
    /// Files for the solver's working folder.
    pub files: Option<PathBuf>,
    pub pass: Option<Pass>,
}

/// Where a run stands in a multi-pass problem.
#[derive(Clone, Debug)]
pub struct Pass {
    /// From 1.
    pub number: usize,
    /// The checker's folder, which lasts through all the passes.
    pub feedback: PathBuf,
}

#[derive(Clone)]
pub struct BadCase {
    pub name: String,
    pub error: Error,
    /// If its only fault is to have no expected file: the input, and where that file belongs.
    pub lone: Option<(PathBuf, PathBuf)>,
}

impl Case {
    pub fn unsaved(name: &str, data: Data) -> Self {
        Self { name: name.into(), path: None, data, extras: None }
    }

    pub fn stored(name: &str, path: PathBuf, data: Data) -> Self {
        Self { path: Some(path), ..Self::unsaved(name, data) }
    }

    /// The outermost group that it is in, which is the first folder in a stored case's name.
    pub fn group(&self) -> Option<&str> {
        let (folder, _) = self.name.split_once('/')?;
        self.path.is_some().then_some(folder)
    }

    /// The command with the arguments and files that this case gives to whatever reads its input.
    pub fn applied_to(&self, command: &Command) -> Command {
        match &self.extras {
            Some(extras) => Command { files: extras.files.clone(), ..command.with_args(&extras.solver_args) },
            None => command.clone(),
        }
    }

    /// In a folder that holds several problems, the group's name starts with the problem's.
    pub fn is_from_cover(&self) -> bool {
        self.name.split_once('/').is_some_and(|(group, _)| group.rsplit('_').next() == Some(COVER_GROUP))
    }

    pub fn call(&self) -> Option<&Call> {
        if let Data::Call(call) = &self.data { Some(call) } else { None }
    }

    /// Says whether its arguments go to a solver by their names.
    pub fn keep_names(&mut self, named: bool) {
        if let Data::Call(call) = &mut self.data {
            call.arguments.named = named;
        }
    }

    /// Its arguments; none in stdin style.
    pub fn args(&self) -> Vec<Value> {
        self.call().map(|call| call.arguments.values()).unwrap_or_default()
    }

    pub fn expected(&self) -> Content {
        match &self.data {
            Data::Call(call) => Content::text(format!("{}\n", call.expected)),
            Data::Streams { expected, .. } => expected.clone(),
        }
    }
}

impl Data {
    pub fn call(args: &[Value], expected: impl Into<Expected>) -> Self {
        Self::Call(Call { arguments: Arguments::new(args), expected: expected.into(), ..Call::default() })
    }
}

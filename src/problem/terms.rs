//! How a problem is judged, as far as a statement has a say. Problems that share a folder may each have their own.

use std::path::PathBuf;

use super::Problem;
use super::config::{CompareChoices, LimitKeys};
use super::readers::Reading;
use super::settings::{Overrides, Settings};
use crate::check::{Comparison, Doubt};
use crate::process::{Limits, NamedFiles};

#[derive(Clone)]
pub struct Terms {
    pub statement: Option<PathBuf>,
    pub statement_note: Option<String>,
    pub limits: Limits,
    pub has_time_limit: bool,
    pub extends_limits: bool,
    pub comparison: Comparison,
    pub doubt: Option<Doubt>,
    pub named_files: NamedFiles,
}

impl Terms {
    pub fn of(read: &Reading, settings: &Settings, flags: &Overrides, has_checker: bool) -> Self {
        let keys = &settings.config.keys;
        let stated = flags.limits.over(keys.limits);
        let LimitKeys { time, memory, output } = stated.over(read.limits).over(settings.shared.limits());
        let usual = Limits::default();
        let choices = flags.compare.over(keys.compare.choices());
        let comparison = read.comparison.unwrap_or_else(|| settings.shared.compare().applied_to(Comparison::default()));
        let is_settled = |doubt: &Doubt| match doubt {
            _ if has_checker => true,
            Doubt::Order(_) => choices.any_order.is_some(),
            Doubt::NoStatement => read.statement.is_some() || choices != CompareChoices::default(),
            Doubt::SeveralAnswers => choices.mode.is_some(),
            Doubt::MayHaveSeveralAnswers => read.statement.is_some(),
            _ => false,
        };
        let named_files = match &read.named_files {
            Some(read_files) if settings.named_files == NamedFiles::default() => read_files.clone(),
            _ => settings.named_files.clone(),
        };
        Self {
            statement: read.statement.clone(),
            statement_note: read.statement_note.clone(),
            limits: Limits {
                time: time.unwrap_or(usual.time),
                memory: memory.unwrap_or(usual.memory),
                output: output.unwrap_or(usual.output),
                counts_errors: read.counts_errors,
            },
            has_time_limit: time.is_some(),
            extends_limits: read.extends_limits && stated.time.is_none() && stated.memory.is_none(),
            comparison: choices.applied_to(comparison),
            doubt: read.doubt.filter(|doubt| !is_settled(doubt)),
            named_files,
        }
    }
}

impl Problem {
    /// Makes this the problem of that name among those of its folder.
    pub(super) fn become_part(&mut self, name: &str) {
        self.name = name.into();
        self.is_part = true;
        let Some(terms) = self.terms_of_parts.get(name).or(self.terms_of_parts.get("")).cloned() else { return };
        self.statement = terms.statement;
        self.statement_note = terms.statement_note;
        self.limits = terms.limits;
        self.has_time_limit = terms.has_time_limit;
        self.extends_limits = terms.extends_limits;
        self.comparison = terms.comparison;
        self.doubt = terms.doubt;
        self.named_files = terms.named_files;
    }
}

//! GitHub Actions: annotations, and the step summary.

use std::path::Path;

use super::checks::{self, Standing};
use super::{Detail, full_outline, markdown};
use crate::results::Report;
use crate::text;

/// The runner drops a larger summary whole.
const LARGEST_SUMMARY: usize = 1 << 20;
/// It shows no more annotations than this for a step, and none longer.
const MOST_ANNOTATIONS: usize = 10;
const LONGEST_MESSAGE: usize = 4000;

/// Markdown that fits in a summary file that already holds `used` bytes.
pub fn summary(report: &Report, used: usize) -> String {
    markdown::render(&full_outline(report, Detail::Usual), LARGEST_SUMMARY.saturating_sub(used))
}

/// One line for each error, and for each solver that failed. GitHub looks for their files from
/// the `workspace`, wherever the step runs.
pub fn annotations(report: &Report, workspace: Option<&Path>) -> Vec<String> {
    let placed = |path: String| {
        let real = Path::new(&path).canonicalize().ok();
        let inside = real.as_deref().zip(workspace).and_then(|(real, workspace)| real.strip_prefix(workspace).ok());
        inside.map_or(path, |inside| inside.to_string_lossy().into())
    };
    let errors = report.header().errors.iter().map(|error| {
        let [line, column] = [error.line, error.column].map(|number| number.map(|number| number.to_string()));
        annotation(
            "error",
            &[("file", error.path.clone().map(placed)), ("line", line), ("col", column), ("title", Some("rj".into()))],
            &error.message,
        )
    });
    let suites = checks::suites(report);
    let warnings = suites.iter().filter_map(|suite| {
        let why = suite.checks.iter().find_map(|check| match &check.standing {
            Standing::Unproven(why) => Some(why),
            _ => None,
        })?;
        Some(annotation(
            "warning",
            &[("file", suite.path.clone().map(placed)), ("title", Some(suite.name.clone()))],
            why,
        ))
    });
    let failures = suites.iter().filter_map(|suite| {
        let mut failed = suite.checks.iter().filter_map(|check| match &check.standing {
            Standing::Failed(failure) | Standing::Error(failure) => Some(failure),
            _ => None,
        });
        let first = failed.next()?;
        let more = match failed.count() {
            0 => String::new(),
            more => format!(" (and {more} more)"),
        };
        let title = format!("{} {}{more}", first.verdict.text, first.title);
        Some(annotation(
            "error",
            &[("file", suite.path.clone().map(placed)), ("title", Some(title))],
            &format!("{}\n{}", first.message, first.body()),
        ))
    });
    errors.chain(failures).take(MOST_ANNOTATIONS).chain(warnings.take(MOST_ANNOTATIONS)).collect()
}

fn annotation(level: &str, properties: &[(&str, Option<String>)], message: &str) -> String {
    let data = |text: &str| text::escape(text).replace('%', "%25").replace('\n', "%0A").replace("##[", "## [");
    let stated = properties.iter().filter_map(|(key, value)| {
        Some(format!("{key}={}", data(value.as_ref()?).replace(':', "%3A").replace(',', "%2C")))
    });
    format!("::{level} {}::{}", text::list(stated, ","), data(&text::cut(message.trim_end(), LONGEST_MESSAGE)))
}

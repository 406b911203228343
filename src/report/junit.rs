//! JUnit XML: a suite for each solver, and a test for each case.

use std::io::{self, Write};
use std::time::Duration;

use chrono::DateTime;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::checks::{self, Standing};
use super::outline::Failure;
use crate::results::{Header, Report};
use crate::text::escape_line;

/// CI systems refuse large files, so only a suite's first failures carry their evidence.
const MOST_DETAILED: usize = 50;

pub fn render(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = quick_junit::Report::new("rj");
    if let Some(started) = report.header().started.as_deref().and_then(|time| DateTime::parse_from_rfc3339(time).ok()) {
        xml.set_timestamp(started);
    }
    for suite in checks::suites(report) {
        let name = escape_line(&suite.name);
        // Jenkins takes all before the last dot for a package, and would show `a.py` as the class `py`.
        let class = name.replace('.', "_");
        let mut tests = TestSuite::new(&name);
        tests.set_time(Duration::from_nanos(suite.checks.iter().map(|check| check.time_ns).sum()));
        let Header { version, commit, .. } = report.header();
        let known =
            [("rj", version), ("commit", commit)].into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
        tests.add_properties(known.map(|(name, value)| (name.to_owned(), escape_line(value))));
        for check in suite.checks {
            let detailed = tests.failures + tests.errors < MOST_DETAILED;
            let status = match check.standing {
                Standing::Passed => TestCaseStatus::success(),
                Standing::Skipped(why) | Standing::Unproven(why) => {
                    TestCaseStatus::skipped().set_message(escape_line(&why)).clone()
                }
                Standing::Failed(failure) => unsuccessful(NonSuccessKind::Failure, &failure, detailed),
                Standing::Error(failure) => unsuccessful(NonSuccessKind::Error, &failure, detailed),
            };
            let mut test = TestCase::new(escape_line(&check.name), status);
            test.set_classname(&class).set_time(Duration::from_nanos(check.time_ns));
            tests.add_test_case(test);
        }
        xml.add_test_suite(tests);
    }
    if !report.header().errors.is_empty() {
        let errors = report.header().errors.iter().zip(1..).map(|(error, number)| {
            let status =
                TestCaseStatus::non_success(NonSuccessKind::Error).set_message(escape_line(&error.to_string())).clone();
            TestCase::new(format!("error {number}"), status).set_classname("rj").clone()
        });
        xml.add_test_suite(TestSuite::new("rj").add_test_cases(errors).clone());
    }
    // As a string, so that a failed write keeps its own cause.
    out.write_all(xml.to_string().map_err(io::Error::other)?.as_bytes())
}

fn unsuccessful(kind: NonSuccessKind, failure: &Failure, detailed: bool) -> TestCaseStatus {
    let body = format!("{}\n{}", failure.message, if detailed { failure.body() } else { String::new() });
    TestCaseStatus::non_success(kind)
        .set_type(&failure.verdict.text)
        .set_message(&failure.message)
        .set_description(body)
        .clone()
}

//! Where in the user's source a run went wrong, and what its runtime or a sanitizer said of it.

use regex_lite::Regex;

use crate::text;

/// The likeliest explanation first. Each has the words in its first group.
const CAUSES: [&str; 8] = [
    r": runtime error: (.*)",
    r"(?m)^Error: (attempt[^\n]*(?:\n[^\n]+)*)",
    r"(Assertion .* failed)",
    r"terminate called after throwing an instance of '(.*)'",
    r"ERROR: AddressSanitizer: ([\w-]+)",
    r"panicked at .*\n(.*)",
    r#"Exception in thread "[^"]*" (.*)"#,
    r"(?m)^((?:[\w.$]*(?:Error|Exception)|panic)\b.*)",
];

/// As `FILE:LINE: what happened`. `log` names the `sources` as the user does.
pub fn explain(log: &str, sources: &[String]) -> Option<String> {
    let found = CAUSES.iter().find_map(|cause| text::pattern(cause).captures(log))?;
    let words = text::list(found[1].split_whitespace(), " ");
    let cause = match words.trim_end_matches('.') {
        "SEGV" => "a bad memory access",
        "FPE" => "an arithmetic error, such as a division by zero",
        "ABRT" => "aborted",
        other => other,
    };
    let names = text::list(sources.iter().map(|name| regex_lite::escape(name)), "|");
    // Python lists the innermost call last, and before the cause. All others list it first.
    let python = Regex::new(&format!(r#"File "({names})", line (\d+)"#)).ok()?;
    let other = Regex::new(&format!(r"(?:^|[^\w-])({names}):(\d+)")).ok()?;
    let report = &log[log[..found.get(0)?.start()].rfind('\n').unwrap_or(0)..];
    let place = python.captures_iter(log).last().or_else(|| other.captures(report))?;
    Some(format!("{}:{}: {}", &place[1], &place[2], text::cut(cause, 300)))
}

/// Whether a thread other than the main one died, which leaves the exit code at 0.
pub fn shows_dead_thread(log: &str) -> bool {
    let report = r#"(?m)Exception in thread ("[^"\n]*" \w|.*:\nTraceback)|^(Unhandled exception|Exception ignored) in thread|^thread '.*panicked at"#;
    log.contains("thread") && text::pattern(report).is_match(log)
}

/// Leaves out the sanitizer's dump of its own memory, its calls inside the system's libraries, and the folder that the build was made in.
pub fn tidied(mut log: String) -> String {
    log.truncate(log.find("Shadow bytes around the buggy address").unwrap_or(log.len()));
    if log.contains("  #0 ") {
        log = text::pattern(r"(?m)^ +#\d+ (<null>|/usr/include/|\.\./(sysdeps|csu)/).*\n").replace_all(&log, "").into();
    }
    if log.contains("/staging/") { text::pattern(r"/\S*/staging/\.rj-\w+/").replace_all(&log, "").into() } else { log }
}

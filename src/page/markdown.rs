//! The parts of Markdown that matter in a statement.

use super::Line;
use crate::text::pattern;

/// Makes a `<pre>` of each fenced block. A fence such as ` ```input1 ` also gives a line that names the block.
pub fn with_code_as_html(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    let mut in_code = false;
    for line in text.lines() {
        let fence = line.trim().strip_prefix("```").filter(|info| !info.contains('`'));
        match fence {
            Some(_) if in_code => html += "</pre>",
            Some(info) => {
                if let Some(found) = pattern(r"^(input|output)(\d+)").captures(info) {
                    html += &format!("<p>Sample {} {}</p>", &found[1], &found[2]);
                }
                html += "<pre>";
            }
            None if in_code => html += &(line.replace('&', "&amp;").replace('<', "&lt;") + "\n"),
            None => html += &(line.to_owned() + "\n"),
        }
        in_code ^= fence.is_some();
    }
    html
}

/// A line outside HTML's lists, which may be a heading or an item.
pub fn line(text: &str) -> Line {
    let trimmed = text.trim();
    let indent = text.len() - text.trim_start().len();
    let item = ["- ", "* ", "• "].iter().find_map(|bullet| trimmed.strip_prefix(bullet));
    Line {
        text: item.unwrap_or(trimmed).into(),
        level: if item.is_some() { indent + 1 } else { 0 },
        is_heading: trimmed.starts_with('#') && trimmed.trim_start_matches('#').starts_with(' '),
        is_wrapped: false,
    }
}

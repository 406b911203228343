//! The parts of Markdown that matter in a statement.

use regex_lite::Captures;

use super::Line;
use crate::text::pattern;

/// A line of at least this many bytes that ends in the middle of a sentence was wrapped.
const SHORTEST_WRAPPED: usize = 50;

/// Makes HTML of fenced blocks and of tables. A fence such as ` ```input1 ` also gives a line that names the block.
pub fn as_html(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    let mut in_code = false;
    let mut in_table = false;
    // An export from Codeforces opens with ` ```input1|2,3 ` to shade lines, and then writes a blank line as `<br>`.
    let mut is_shaded = false;
    // A fence would not show formulas, so a diagram of the input may be a quotation.
    let diagrams = pattern(r"(?m)(?:^>(?:[ ,.:\d]|\$[^$\n]*\$|`[^`\n]*`)*$\n?)+");
    let fenced = |found: &Captures| {
        format!("```\n{}\n```\n", pattern(r"(?m)^> ?").replace_all(&found[0], "").replace("&gt;", ">"))
    };
    for line in diagrams.replace_all(text, fenced).lines() {
        let fence = line.trim().strip_prefix("```").filter(|info| !info.contains('`'));
        let row = line
            .trim()
            .strip_prefix('|')
            .and_then(|row| row.strip_suffix('|'))
            .filter(|row| !in_code && row.contains('|'));
        if row.is_some() != in_table {
            html += if in_table { "</table>" } else { "<table>" };
            in_table = !in_table;
        }
        match (fence, row) {
            (Some(_), _) if in_code => html += "</pre>",
            (Some(info), _) => {
                if let Some(found) = pattern(r"^(input|output)(\d+)").captures(info) {
                    html += &format!("<p>Sample {} {}</p>", &found[1], &found[2]);
                }
                is_shaded = pattern(r"^input\d+\|").is_match(info);
                html += "<pre>";
            }
            (None, Some(row)) if pattern(r"^[-:| ]+$").is_match(row) && row.contains("--") => {}
            (None, Some(row)) => {
                html += &format!("<tr><td>{}</td></tr>", row.replace('`', "").replace('|', "</td><td>"))
            }
            (None, None) if in_code && is_shaded && line == "<br>" => html += "\n",
            (None, None) if in_code => html += &(line.replace('&', "&amp;").replace('<', "&lt;") + "\n"),
            (None, None) => html += &(line.to_owned() + "\n"),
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

/// The same, where it may go on with the line before it.
pub fn line_after(previous: &str, text: &str) -> Line {
    let parsed = line(text);
    let previous = previous.trim();
    let is_unfinished = previous.len() >= SHORTEST_WRAPPED
        && !previous.ends_with(['.', ':', '?', '!'])
        && previous.contains(char::is_lowercase);
    let is_wrapped =
        is_unfinished && parsed.level == 0 && !parsed.is_heading && !pattern("^[A-Z][a-z]").is_match(&parsed.text);
    Line { is_wrapped, ..parsed }
}

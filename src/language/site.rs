//! What is sent to LeetCode of a source, and what the site adds to it.

use std::path::Path;

use super::driver::{Dialect, Target, Wrapping};
use super::names::mentions;
use crate::interface::Function;
use crate::text::{self, pattern};
use crate::verdict::Fail;

/// A copy of a source without what is put before it, for a compiler that can quote its lines from there.
pub const AS_WRITTEN: &str = "rj_as_written";

/// A pattern for the start, and the end, as VS Code, leetgo, Neovim and JetBrains' editors write them.
const MARKERS: [(&str, &str); 3] = [
    ("@lc code=(?:begin|start)", "@lc code=end"),
    ("@leet start", "@leet end"),
    ("leetcode submit region begin", "leetcode submit region end"),
];

impl Dialect {
    /// An editor's plug-in sends only what lies between its markers, and keeps a driver of its own outside.
    pub fn submitted_part(&self, source: &str) -> String {
        let between = |(start, end): &(&str, &str)| {
            let marked = format!(r"(?s){start}[^\n]*\n(.*\n)[^\n]*{end}");
            source.contains(end).then(|| pattern(&marked).captures(source)?.get(1)).flatten()
        };
        let Some(inside) = MARKERS.iter().find_map(between) else { return source.into() };
        let above = &source[..inside.start()];
        let newlines = |text: &str| "\n".repeat(text.matches('\n').count());
        let mut kept = String::new();
        let mut end = 0;
        for import in pattern(&format!("(?m)^(?:{})", self.imports)).find_iter(&self.code_alone(above)) {
            kept += &newlines(&above[end..import.start()]);
            // leetgo's own library is for its driver.
            let lines = above[import.range()].split('\n').map(|line| if line.contains("leetgo") { "" } else { line });
            kept += &text::list(lines, "\n");
            end = import.end();
        }
        kept + &newlines(&above[end..]) + inside.as_str()
    }
}

impl Target {
    /// The source as it is built.
    pub fn wrap(&self, source: &str, function: &Function, tool: &Path) -> Result<String, Fail> {
        let code = &self.driver.code_alone(source);
        (self.driver.wrap)(&Wrapping { target: self, function, source, code, types: &self.missing_types(code), tool })
    }

    fn missing_types(&self, code: &str) -> String {
        let is_missing = |name: &str| mentions(code, name) && !self.driver.declares(code, name);
        let is_supplied = |name: &str| {
            self.is_site_style
                || self.signature.iter().flat_map(|signature| signature.types()).any(|kind| kind.contains(name))
        };
        let missing = self.driver.site_types.iter().filter(|(name, _)| is_missing(name) && is_supplied(name));
        let node = self.node.filter(|_| is_missing("Node")).map(self.driver.node_type);
        missing.map(|(_, text)| (*text).to_owned()).chain(node).collect()
    }
}

impl Wrapping<'_> {
    /// The text, if the source gets what the site supplies.
    pub(super) fn if_site_style<'t>(&self, text: &'t str) -> &'t str {
        if self.target.is_site_style { text } else { "" }
    }
}

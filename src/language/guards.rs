//! What a source does with files, and the `#if` lines of C and C++ that keep that from a judge.

use crate::text::pattern;

const OPENING: &str = r#"\bf?(?:re)?open\s*\(\s*(?:["']([^"'\n]+)["']|\(.*c_str)|(?:[io]fstream\s+\w+|File\w*|PrintWriter|FileSync)\s*[({]\s*["']([^"'\n]+)["']"#;
const OPENS_ANY: &str = r"\bf(?:re)?open\b|\b[io]?fstream\s+\w";

/// Each line, with the numbers of the lines that open the `#if` groups around it.
fn with_guards(source: &str) -> impl Iterator<Item = (&str, Vec<usize>)> {
    let mut open = Vec::new();
    source.split_inclusive('\n').enumerate().map(move |(number, line)| {
        match line.trim_start().strip_prefix('#').map(str::trim_start) {
            Some(directive) if directive.starts_with("if") => open.push(number),
            Some(directive) if directive.starts_with("endif") => drop(open.pop()),
            _ => {}
        }
        (line, open.clone())
    })
}

fn is_comment(line: &str) -> bool {
    ["//", "# ", "/*", "* "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// Makes each group that opens a file, and asks for `LOCAL`, compile as it does on a judge. Every line keeps its number.
pub fn without_local_files(source: &str) -> String {
    let opening = with_guards(source).filter(|(line, _)| !is_comment(line) && pattern(OPENS_ANY).is_match(line));
    let guards: Vec<usize> = opening.flat_map(|(_, guards)| guards).collect();
    let lines = source.split_inclusive('\n').enumerate();
    lines
        .map(|(number, line)| {
            if guards.contains(&number) {
                pattern(r"\bLOCAL\b").replace_all(line, "RJ_NEVER_DEFINED")
            } else {
                line.into()
            }
        })
        .collect()
}

/// The first file that it opens whatever is defined, by its name if that is written out.
pub fn opened_file(source: &str) -> Option<String> {
    if !["open", "File", "fstream", "PrintWriter"].iter().any(|word| source.contains(word)) {
        return None;
    }
    let lines = with_guards(source).filter(|(line, guards)| guards.is_empty() && !is_comment(line));
    let names = lines
        .filter_map(|(line, _)| pattern(OPENING).captures(line))
        .map(|found| found.get(1).or(found.get(2)).map_or("", |name| name.as_str()));
    let name = names.into_iter().find(|name| !name.contains("dev/"))?;
    Some(if name.is_empty() { "a file".into() } else { format!("`{name}`") })
}

/// Whether some string, and not only a comment, has a character beyond ASCII.
pub fn has_wide_string(source: &str) -> bool {
    let is_wide = |line: &str| {
        !line.is_ascii()
            && pattern(r#"^(?:[^#/"']|/[^/*]|"[ -!#-~]*"|'[ -&(-~]*')*(?:"[^"]*|'[^']*)[^\x00-\x7f]"#).is_match(line)
    };
    source.lines().any(is_wide)
}

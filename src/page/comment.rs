//! A statement that was pasted as a comment at the top of a source.

/// How comments of several lines open and close.
const BLOCKS: [(&str, &str); 5] =
    [("/*", "*/"), ("\"\"\"", "\"\"\""), ("r\"\"\"", "\"\"\""), ("'''", "'''"), ("#if 0", "#endif")];
/// Lines that often stand above it.
const PREAMBLE: [&str; 8] = ["#!", "#include", "#pragma", "#define", "import ", "from ", "package ", "using "];

/// The text of the comments before the first line of code, without their marks.
pub fn at_top(source: &str) -> String {
    let mut text = String::new();
    let mut rest = source;
    while !rest.is_empty() {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let line = line.trim();
        if let Some((open, close)) = BLOCKS.iter().find(|(open, _)| line.starts_with(open)) {
            let inside = &rest.trim_start()[open.len()..];
            let (body, after) = inside.split_once(close).unwrap_or((inside, ""));
            text += &without_margin(body);
            rest = after;
            continue;
        }
        if PREAMBLE.iter().any(|start| line.starts_with(start)) {
            // It is passed over.
        } else if let Some(comment) = line.strip_prefix("//").or(line.strip_prefix('#')) {
            text += comment.strip_prefix(' ').unwrap_or(comment);
            text.push('\n');
        } else if line.is_empty() {
            text.push('\n');
        } else {
            break;
        }
        rest = after;
    }
    text
}

/// Editors start each line with a star, or indent it.
fn without_margin(body: &str) -> String {
    let body = body.trim_start_matches('*');
    let mut later = body.lines().skip(1).map(str::trim).filter(|line| !line.is_empty());
    let has_stars = later.all(|line| line.starts_with('*'));
    let bare = |line: &str| {
        let line = line.trim();
        line.strip_prefix('*').filter(|_| has_stars).unwrap_or(line).trim_start().to_owned() + "\n"
    };
    body.lines().map(bare).collect()
}

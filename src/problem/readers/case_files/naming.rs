//! The ways in which judges and tools name the two files of a case.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    Answer,
}

const MARKERS: [(&str, Role, &str); 8] = [
    ("input", Role::Input, "output"),
    ("in", Role::Input, "out"),
    ("inp", Role::Input, "out"),
    ("output", Role::Answer, ""),
    ("out", Role::Answer, ""),
    ("answer", Role::Answer, ""),
    ("ans", Role::Answer, ""),
    ("expected", Role::Answer, ""),
];

fn marker(word: &str) -> Option<(Role, &'static str)> {
    MARKERS.iter().find(|(known, ..)| word.eq_ignore_ascii_case(known)).map(|&(_, role, partner)| (role, partner))
}

#[derive(Debug, PartialEq)]
pub struct Half {
    pub role: Role,
    /// The case's name.
    pub name: String,
    /// For an input, the path that its answer would have.
    pub partner: String,
}

/// Reads a relative path by its file name alone.
pub fn by_file_name(path: &str) -> Option<Half> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let (body, suffix) = split_txt(file);
    let half = |role, name: &str, partner: String| {
        Some(Half { role, name: [folder, name].concat(), partner: [folder, &partner, suffix].concat() })
    };

    // `1.in`, and COCI's `task.in.1a`
    for (dot, _) in body.rmatch_indices('.') {
        let before = &body[..dot];
        let after = &body[dot + 1..];
        let (word, rest) = after.split_at(after.find('.').unwrap_or(after.len()));
        if let Some((role, partner)) = marker(word)
            && (rest.is_empty() || rest.contains(|c: char| c.is_ascii_digit()))
        {
            return half(role, &[before, rest].concat(), [before, ".", partner, rest].concat());
        }
    }
    // `input3.txt`, `in1.txt`, `expected_2.txt`
    let (word, rest) = body.split_at(body.find(|c: char| !c.is_alphabetic()).unwrap_or(body.len()));
    let has_extension = rest.rsplit_once('.').is_some_and(|(_, end)| !end.starts_with(|c: char| c.is_ascii_digit()));
    if !has_extension && let Some((role, partner)) = marker(word) {
        let name = rest.trim_start_matches(['_', '-', '.', ' ']);
        return half(role, if name.is_empty() { "case" } else { name }, format!("{partner}{rest}"));
    }
    // `3_input.txt`, `A_input0.txt`
    let (unnumbered, number) = body.split_at(body.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    if !suffix.is_empty()
        && let Some(at) = unnumbered.rfind(['_', '-'])
        && let Some((role, partner)) = marker(&unnumbered[at + 1..])
    {
        let name = if number.is_empty() { body[..at].to_owned() } else { format!("{}{number}", &body[..=at]) };
        return half(role, &name, format!("{}{partner}{number}", &body[..=at]));
    }
    match body.split_once('.') {
        // USACO's `I.1` and `O.1`, and Polygon's `01` and `01.a`
        Some(("I" | "i", name)) if is_number(name) => half(Role::Input, name, format!("O.{name}")),
        Some(("O" | "o", name)) if is_number(name) => half(Role::Answer, name, String::new()),
        Some((name, "a" | "A")) if is_number(name) => half(Role::Answer, name, String::new()),
        None if is_number(file) => half(Role::Input, file, format!("{file}.a")),
        _ => None,
    }
}

/// Reads a path with a folder such as `in/` or `output/`, which is no part of the case's name.
pub fn by_folder(path: &str) -> Option<Half> {
    let parts: Vec<&str> = path.split('/').collect();
    let (at, (role, partner)) =
        parts[..parts.len() - 1].iter().enumerate().find_map(|(at, part)| Some((at, marker(part)?)))?;
    let above: String = parts[..at].iter().map(|part| format!("{part}/")).collect();
    let below = parts[at + 1..].join("/");
    let (name, below) = match by_file_name(&below) {
        Some(half) if half.role == role && !is_number(parts[parts.len() - 1]) => (half.name, half.partner),
        _ => (split_txt(&below).0.to_owned(), below),
    };
    Some(Half { role, name: format!("{above}{name}"), partner: format!("{above}{partner}/{below}") })
}

fn split_txt(file: &str) -> (&str, &str) {
    file.split_at(file.rfind('.').filter(|&dot| file[dot..].eq_ignore_ascii_case(".txt")).unwrap_or(file.len()))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

//! The names in a formula, and the formal text for them.

use super::reader::{Reader, each, letter, split_outside};

/// A formula, once for each thing that its names stand for.
#[derive(Clone, Default, PartialEq)]
pub struct Formula {
    pub texts: Vec<String>,
    /// The first index of each of its names, as written: `i`, `j` or `i+1`.
    pub indices: Vec<String>,
}

fn stem(name: &str) -> (&str, Option<&str>) {
    match name.trim_end_matches('_').rsplit_once('_') {
        Some((stem, index @ ("i" | "j" | "k"))) => (stem, Some(index)),
        _ => (name, None),
    }
}

fn meanings(table: &[(String, String)], is_it: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    some(table.iter().filter(|(name, _)| is_it(name)).map(|(_, path)| path.clone()).collect())
}

pub fn some(all: Vec<String>) -> Option<Vec<String>> {
    (!all.is_empty()).then_some(all)
}

/// The paths that a bare name stands for.
pub fn find(reader: &Reader, name: &str) -> Option<Vec<String>> {
    let params = |is_it: &dyn Fn(&str) -> bool| {
        some(
            reader
                .subjects
                .iter()
                .filter(|subject| is_it(&subject.name))
                .map(|subject| subject.formal.clone())
                .collect(),
        )
    };
    let (columns, (bare, index)) = (&reader.known.columns, stem(name));
    let elements = || {
        let arrays = params(&|own| index.is_some() && own.trim_end_matches('s') == bare.trim_end_matches('s'))?;
        arrays.iter().map(|path| (reader.depth(path) > 0).then(|| each(path))).collect()
    };
    params(&|own| own == name)
        .or_else(|| meanings(&reader.known.aliases, |own| own == name))
        .or_else(|| meanings(columns, |own| own == name))
        .or_else(|| meanings(columns, |own| stem(own).0 == bare || own.replace('_', "") == name.replace('_', "")))
        .or_else(elements)
        .or_else(|| params(&|own| name.len() > 1 && own.eq_ignore_ascii_case(name)))
        .or_else(|| params(&|own| name == "val" && own == "value"))
        .or_else(|| params(&|own| name.len() > 2 && own.strip_prefix(name) == Some("Time")))
}

/// Statements slip between `query[i]` and `queries[i]`.
fn find_array(reader: &Reader, name: &str) -> Option<Vec<String>> {
    let plural = name.strip_suffix('y').map_or(format!("{name}s"), |stem| format!("{stem}ies"));
    // `items[i]` speaks of both `items1` and `items2`, and `matrix[i]` of `mat`.
    let is_alike = |own: &str| {
        own.trim_end_matches(char::is_numeric) == name
            || (own.len() > 2 && name.len() > own.len() + 1 && name.starts_with(own))
    };
    let alike = reader.subjects.iter().filter(|own| own.depth > 0 && is_alike(&own.name));
    find(reader, name)
        .or_else(|| find(reader, &plural))
        .or_else(|| find(reader, name.strip_suffix('s')?))
        .or_else(|| some(alike.map(|own| own.formal.clone()).collect()))
}

/// A name with its indices. It adds the first of those to `indices`.
fn reference(reader: &Reader, name: &str, brackets: &str, indices: &mut Vec<String>) -> Option<Vec<String>> {
    let mut paths = if brackets.is_empty() { find(reader, name) } else { find_array(reader, name) }?;
    let mut letters: Vec<String> = stem(name).1.map(String::from).into_iter().collect();
    for index in brackets.split(['[', ']']).filter(|index| !index.is_empty()).map(|index| index.replace(' ', "")) {
        if index.parse::<usize>().is_ok() {
            paths.iter_mut().for_each(|path| *path += &format!("[{index}]"));
            continue;
        }
        // In `g[i][i]` and `a[start]`, only some of the elements are meant.
        let is_free =
            whole!(r"[a-z]|row|col|i[+-]1").is_match(&index) && (find(reader, &index).is_none() || index == "i");
        (is_free && !letters.contains(&index) && (letters.is_empty() || !index.contains(['+', '-']))).then_some(())?;
        paths.iter_mut().for_each(|path| *path += &format!("[{}]", letter(path)));
        letters.push(index);
    }
    indices.extend(letters.into_iter().next());
    Some(paths)
}

/// None unless the text is arithmetic on known names.
pub fn formula(reader: &Reader, text: &str) -> Option<Formula> {
    let token = pattern!(
        r"^(?:\d+(?:\.\d+)?(?:e\d+)?|[- +*/%^(),|×–−·⁰¹²³⁴⁵⁶⁷⁸⁹]|(?:min|max|abs|sum|len|floor)\(|([Nn]ode\.(?:val(?:ue)?|data))\b",
        r"|([A-Za-z]\w*)((?:\[[^\[\]]+\])*)(\.(?:length|size)(?:\(\))?)?)"
    );
    let (mut rest, mut own) = (text.trim(), Formula { texts: vec![String::new()], indices: Vec::new() });
    while !rest.is_empty() {
        let found = token.captures(rest)?;
        let parts = match found.get(2).map(|name| name.as_str()) {
            _ if found.get(1).is_some() => some(reader.linked(None).iter().map(|path| each(path)).collect())?,
            Some("i") if found[0].len() == 1 && find(reader, "i").is_none() => vec!["i".into()],
            Some(name) if found.get(4).is_some() => {
                let paths = reference(reader, name, &found[3], &mut own.indices)
                    .or_else(|| find_array(reader, name).filter(|_| found[3].is_empty()))?;
                paths.iter().map(|path| format!("len({path})")).collect()
            }
            Some(name) => reference(reader, name, &found[3], &mut own.indices)?,
            None => vec![found[0].replace("floor", "").replace(['–', '−'], "-")],
        };
        let before = std::mem::take(&mut own.texts);
        own.texts = side_by_side(&before, &parts)?.map(|(text, part)| format!("{text}{part}")).collect();
        rest = &rest[found[0].len()..];
    }
    (!text.trim().is_empty()).then_some(own)
}

/// Names that stand for as many things go together, and one that stands for one goes with each.
pub fn side_by_side<'a>(a: &'a [String], b: &'a [String]) -> Option<impl Iterator<Item = (&'a String, &'a String)>> {
    let pairs = a.iter().cycle().zip(b.iter().cycle()).take(a.len().max(b.len()));
    (a.len() == b.len() || a.len() == 1 || b.len() == 1).then_some(pairs)
}

/// Lets a new name stand for a formula. If that is the length of rows, they all have the same.
pub fn define(reader: &mut Reader, name: &str, meaning: &str) -> Option<()> {
    let mut meaning = meaning.to_owned();
    if let Some(rows) = whole!(r"len\((\w+)\[[i0]\]\)").captures(&meaning).map(|found| found[1].to_owned()) {
        reader.state(&format!("len({rows}[i]) == len({rows}[0])"))?;
        meaning = format!("len({rows}[0])");
    }
    (!meaning.contains("[i]") && meaning.contains(char::is_alphabetic)).then_some(())?;
    reader.known.aliases.push((name.into(), if meaning.contains(' ') { format!("({meaning})") } else { meaning }));
    Some(())
}

/// `rows` is as in `edges[i]`, and `list` as in `u_i, v_i`.
pub fn name_columns(reader: &mut Reader, rows: &str, list: &str) -> Option<()> {
    let names = split_outside(list, ',');
    names.iter().all(|name| whole!(r"[a-z][\w{} ]*").is_match(name)).then_some(())?;
    // `[x, x]` says more than their names.
    (1..names.len()).all(|at| !names[..at].contains(&names[at])).then_some(())?;
    for path in formula(reader, rows)?.texts {
        (reader.depth(&path) == 1 && reader.owner(&path)?.nodes.is_none()).then_some(())?;
        reader.state(&format!("len({path}) == {}", names.len()))?;
        for (at, name) in names.iter().enumerate() {
            let column = (name.replace(['{', '}', ' '], ""), format!("{path}[{at}]"));
            reader.known.columns.extend((!reader.known.columns.contains(&column)).then_some(column));
        }
    }
    Some(())
}

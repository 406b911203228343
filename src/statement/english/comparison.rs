//! Chains of comparisons, such as `1 <= k <= n == nums.length`.

use super::names::{self, Formula, formula, side_by_side};
use super::reader::{Reader, split_outside};

pub fn read(reader: &mut Reader, text: &str) -> Option<()> {
    let text = text.trim().trim_end_matches(['.', ',', ';']);
    if let Some(found) = whole!(r"(\w+(?:\[\w\])*) ?==? ?\[(.+)\]").captures(text) {
        return names::name_columns(reader, &found[1], &found[2]);
    }
    let text = pattern!(r"\b(\d{1,3}),(\d{3})(?:,(\d{3}))?(?:,(\d{3}))?\b").replace_all(text, "$1$2$3$4");
    let text = text.replace('≤', "<=").replace('≥', ">=").replace('≠', "!=").replace("< =", "<=");
    let text = pattern!(r"(\d) x (\d)").replace_all(&text, "$1 * $2");
    let marks = pattern!("<=|>=|!=|==?|<|>");
    let signs: Vec<&str> =
        marks.find_iter(&text).map(|sign| if sign.as_str() == "=" { "==" } else { sign.as_str() }).collect();
    let sides: Vec<&str> = marks.split(&text).map(str::trim).collect();
    (!signs.is_empty()).then_some(())?;
    reader.attempt(|reader| cells(reader, &sides, &signs)).or_else(|| chain(reader, &sides, &signs))
}

fn chain(reader: &mut Reader, sides: &[&str], signs: &[&str]) -> Option<()> {
    let equal = || (0..signs.len()).filter(|&at| signs[at] == "==");
    // Backwards as well, for `m == n == a.length`.
    for at in equal().chain(equal().rev()) {
        for (new, old) in [(sides[at], sides[at + 1]), (sides[at + 1], sides[at])] {
            let is_defined = reader.attempt(|reader| alias(reader, new, old)).is_some();
            if is_defined && sides.len() == 2 && formula(reader, old)?.texts.len() == 1 {
                return Some(());
            }
        }
    }
    // Arrays that do not run side by side can still each equal one number.
    if let [others @ .., last] = sides
        && others.len() > 1
        && equal().count() == signs.len()
        && last.parse::<i64>().is_ok()
    {
        return others.iter().try_for_each(|side| chain(reader, &[side, last], &["=="]));
    }
    let list = |side: &&str| split_outside(side, ',').iter().map(|part| formula(reader, part)).collect();
    let lists: Vec<Vec<Formula>> = sides.iter().map(list).collect::<Option<_>>()?;
    // In `1 <= a <= 5, 1 <= b` the comma starts another chain.
    let has_constant = |list: &Vec<Formula>| list.iter().any(|own| !own.texts[0].contains(char::is_alphabetic));
    lists.iter().all(|list| list.len() == 1 || !has_constant(list)).then_some(())?;
    let mut links = Vec::new();
    for (pair, sign) in lists.windows(2).zip(signs) {
        for (left, right) in pair[0].iter().flat_map(|left| pair[1].iter().map(move |right| (left, right))) {
            links.extend(link(left, sign, right)?);
        }
    }
    let mut lines = Vec::new();
    while !links.is_empty() {
        let (left, sign, middle) = links.remove(0);
        // The two ends of a range read better as one chain.
        let next =
            links.iter().position(|(own, next, _)| *own == middle && sign.starts_with('<') && next.starts_with('<'));
        let end = next.map(|at| links.remove(at)).map_or(String::new(), |(_, sign, right)| format!(" {sign} {right}"));
        lines.push(format!("{left} {sign} {middle}{end}"));
    }
    reader.state(&lines.join("\n")).or_else(|| {
        let is_plain = |line: &&String| {
            let found =
                whole!(r"[-\d^* ]+<=? (?:(len\(\w+(?:\[i\])?\))|(\w+(?:\[[ij]\])*)) <=?[-\d^* ]+").captures(line);
            found.is_some_and(|found| {
                found.get(2).is_some_and(|path| !reader.is_text(path.as_str())) || found.get(1).is_some()
            })
        };
        reader.contradicted = lines.first().filter(|_| lines.len() == 1).filter(is_plain).cloned();
        None
    })
}

/// One comparison, for each thing that its names stand for.
fn link<'a>(left: &Formula, sign: &'a str, right: &Formula) -> Option<Vec<(String, &'a str, String)>> {
    let indices: Vec<&String> = left.indices.iter().chain(&right.indices).collect();
    let mut links = Vec::new();
    for (a, b) in side_by_side(&left.texts, &right.texts)? {
        // A bare `i` would count the innermost elements.
        let both = format!("{a} {b}");
        (!both.contains("[j]") || !pattern!(r"(^|[^\w\[])i\b").is_match(&both)).then_some(())?;
        match indices[..] {
            _ if indices.iter().all(|index| *index == indices[0]) => {
                // Only a name's own definition says nothing. `g[i][j] < g[i][k]` does.
                (a != b || (sign == "==" && !a.contains("[j]"))).then_some(())?;
                links.extend((a != b).then(|| (a.clone(), sign, b.clone())));
            }
            // Two elements of one array.
            [first, second] if a == b && sign != "==" && whole!(r"\w+\[i\](\[\d\])?").is_match(a) => {
                let other = if sign == "!=" { "[j]" } else { "[i+1]" };
                let ascends = ["i i+1", "i-1 i", "i j"].contains(&&*format!("{first} {second}"));
                ascends.then(|| links.push((a.clone(), sign, a.replace("[i]", other))))?;
            }
            _ => return None,
        }
    }
    Some(links)
}

/// Defines the one unknown name of `new`, which equals `old`.
fn alias(reader: &mut Reader, new: &str, old: &str) -> Option<()> {
    let found = whole!(r"(?:(\d+) ?\*? ?)?([a-z]\w*)(?: ?([-+*]) ?(\d+))?").captures(new)?;
    let (name, factor) = (&found[2], found.get(1).map(|factor| ("*", factor.as_str())));
    names::find(reader, name).is_none().then_some(())?;
    let olds = formula(reader, old)?.texts;
    let old = olds.first()?;
    match (factor, found.get(3).map(|sign| (sign.as_str(), &found[4]))) {
        (None, None) => names::define(reader, name, old),
        _ if !reader.may_solve => None,
        (Some((_, factor)), None) | (None, Some(("*", factor))) => {
            reader.state(&format!("{old} % {factor} == 0"))?;
            names::define(reader, name, &format!("{old} / {factor}"))
        }
        (None, Some((sign, step))) => {
            names::define(reader, name, &format!("{old} {} {step}", if sign == "+" { '-' } else { '+' }))
        }
        _ => None,
    }
}

/// `g[0][0] == g[m - 1][n - 1] == 0`, `g[i][i] == 1` and `g[i][j] == g[j][i]`.
fn cells(reader: &mut Reader, sides: &[&str], signs: &[&str]) -> Option<()> {
    let (value, places) = sides.split_last().filter(|_| signs.iter().all(|sign| *sign == "=="))?;
    for place in places {
        let found = whole!(r"(\w+)\[([^\[\]]+)\](?:\[([^\[\]]+)\])?").captures(place)?;
        let [array] = &names::find(reader, &found[1])?[..] else { return None };
        let indices: Vec<&str> = found.iter().skip(2).flatten().map(|index| index.as_str()).collect();
        let has_columns = reader.known.lines.iter().any(|line| {
            line.strip_prefix(&format!("len({array}) == ")).is_some_and(|width| width.parse::<usize>().is_ok())
        });
        (reader.depth(array) == indices.len() as isize && !has_columns).then_some(())?;
        let is_last = |index: &&str| whole!(r"([mn]|\w+(\[[i0]\])?\.length) ?- ?1").is_match(index);
        let rule = match indices[..] {
            ["i", "j"] if *value == format!("{}[j][i]", &found[1]) => {
                reader.state(&format!("symmetric({array})"))?;
                continue;
            }
            _ if !whole!(r#"-?\d+|'[^']*'|"[^"]*""#).is_match(value) => return None,
            ["i", "i"] => "diagonal",
            ["0"] | ["0", "0"] => "starts_with",
            _ if indices.iter().all(is_last) => "ends_with",
            _ => return None,
        };
        reader.state(&format!("{rule}({array}, {value})"))?;
    }
    Some(())
}

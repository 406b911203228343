//! What a sentence is about: "all the values of nums", "s and t", "the number of nodes in the tree".

use super::names::{self, formula, some};
use super::reader::{Reader, each, split_outside};
use crate::statement::model::{Holds, Nodes};

#[derive(Clone)]
pub struct About {
    pub paths: Vec<String>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The paths themselves.
    Named,
    /// The numbers, strings or characters in them.
    Contents,
    /// Their elements, which may be rows.
    Elements,
    /// The paths are the columns of one row.
    Tuple,
}

pub fn read(reader: &Reader, text: &str) -> Option<About> {
    let mut text = text.trim();
    loop {
        if let Some(about) = phrase(reader, text) {
            return Some(about);
        }
        text = &text[pattern!(r"(?i)^(all|each|every|both|the|of|given|input|array|an?) ").find(text)?.end()..];
    }
}

/// The linked lists or trees that words such as "the given tree" mean.
pub fn linked(reader: &Reader, text: &str) -> Option<Vec<String>> {
    let found = whole!(
        r"(?:(?:the|both|each|all|given|input|original|two|a) )*",
        r"(?:((?:binary )?(?:search )?trees?|bst)|((?:linked.)?lists?)|(\w+)(?: tree| list)?)"
    )
    .captures(text)?;
    match found.get(3) {
        Some(name) => names::find(reader, name.as_str())
            .filter(|paths| paths.iter().all(|path| reader.linked(None).contains(path))),
        None => some(reader.linked(Some(if found.get(1).is_some() { Nodes::Tree } else { Nodes::List }))),
    }
}

fn phrase(reader: &Reader, text: &str) -> Option<About> {
    let named = |paths| Some(About { paths, kind: Kind::Named });
    if let Some(paths) = list(reader, text) {
        return named(paths);
    }
    let nodes = |place: Option<regex_lite::Match>| {
        place.map_or_else(|| some(reader.linked(None)), |place| linked(reader, place.as_str()))
    };
    if let Some(found) = whole!(r"(?:total )?number of (?:the )?nodes(?: (?:in|of) (.+))?").captures(text) {
        return named(nodes(found.get(1))?.iter().map(|path| format!("len({path})")).collect());
    }
    let values = whole!(
        r"(?:(?:values? (?:of|in) )?(?:(?:the|each|all|every) )?node(?:s|'s|s'|\.val)?(?: values?)?|values)(?: (?:in|of) (.+))?"
    );
    if let Some(paths) = values.captures(text).and_then(|found| nodes(found.get(1))) {
        return Some(About { paths, kind: Kind::Contents });
    }
    if let Some(paths) = linked(reader, text) {
        return named(paths);
    }
    if let Some(found) = whole!(r"(?:total )?(sum|lengths?|size) of (.+)").captures(text) {
        let (inner, is_sum) = (read(reader, &found[2])?, found[1].eq_ignore_ascii_case("sum"));
        // A sum over several arrays is more than each of theirs.
        (!is_sum || inner.paths.len() == 1).then_some(())?;
        let measure = |path: &String| match is_sum {
            true => format!("sum({})", reader.leaf(path)),
            false => format!("len({})", if inner.kind == Kind::Named { path.clone() } else { each(path) }),
        };
        return named(inner.paths.iter().map(measure).collect());
    }
    if let Some(found) =
        whole!(r"(?:(?:pair|tuple|point|edge|coordinate)s? )?(?:of )?[(\[](.+)[)\]](?: (?:in|of) \w+| pairs)?")
            .captures(text)
    {
        let paths = list(reader, &found[1]).filter(|paths| paths.len() == split_outside(&found[1], ',').len())?;
        return Some(About { paths, kind: Kind::Tuple });
    }
    let noun = whole!(
        r"(?:(value|integer|number|string|word|character|letter|digit)|element|entrie|pair|point|position|coordinate|edge|row)s?",
        r"(?: (of |in )?(.+))?"
    );
    if let Some(found) = noun.captures(text) {
        let kind = if found.get(1).is_some() { Kind::Contents } else { Kind::Elements };
        let Some(rest) = found.get(3) else { return unnamed(reader, text, kind) };
        let inner = read(reader, rest.as_str())?;
        let of_characters = pattern!("(?i)^(character|letter|digit)").is_match(text);
        let of_words = pattern!("(?i)^(word|integer|number|value)").is_match(text);
        // The words or the numbers in a string, and the digits of a number, are nothing that a rule can name.
        let is_hidden = |path: &String| match reader.is_text(path) {
            true => {
                of_words
                    && found.get(2).is_some()
                    && reader.depth(path) == 0
                    && !path.ends_with(']')
                    && !text.to_lowercase().starts_with("value")
            }
            false => of_characters && reader.depth(path) == 0,
        };
        (!inner.paths.iter().any(is_hidden)).then_some(())?;
        let character =
            |path: &String| if of_characters && reader.is_text(path) { each(&reader.leaf(path)) } else { path.clone() };
        let paths = inner.paths.iter().map(character).collect();
        return Some(About { paths, kind: if found.get(2).is_some() { kind } else { inner.kind } });
    }
    // `key_i in pairs`, where the column is known already.
    let found = whole!(r"(\w+) (?:in|of) (\w+)").captures(text)?;
    let own = |path: &String| path.starts_with(&format!("{}[", &found[2]));
    named(some(names::find(reader, &found[1])?.into_iter().filter(own).collect())?)
}

/// "All strings" and "all the points".
fn unnamed(reader: &Reader, noun: &str, kind: Kind) -> Option<About> {
    let all = |is_it: &dyn Fn(Holds, usize) -> bool| {
        some(reader.subjects.iter().filter(|own| is_it(own.holds, own.depth)).map(|own| own.formal.clone()).collect())
    };
    let paths = match kind {
        _ if whole!("strings?").is_match(noun) => all(&|holds, _| holds == Holds::Text)?,
        Kind::Elements if !whole!("elements?").is_match(noun) => {
            all(&|_, depth| depth == 2).filter(|all| all.len() == 1)?
        }
        _ if whole!("(value|integer|element|number)s?").is_match(noun) => {
            all(&|_, depth| depth > 0).filter(|all| all.len() == 1 && reader.subjects.len() == 1)?
        }
        _ => return None,
    };
    Some(About { paths, kind })
}

fn list(reader: &Reader, text: &str) -> Option<Vec<String>> {
    let text = text.strip_suffix(" array").unwrap_or(text).replace(", and ", ", ").replace(" and ", ", ");
    let one = |part: &&str| {
        let own = formula(reader, part).filter(|_| !pattern!(r"\w \w|^[(\d]").is_match(part))?;
        (own.indices.len() < 2 && own.indices.iter().all(|index| !index.contains(['+', '-']))).then_some(own.texts)
    };
    Some(split_outside(&text, ',').iter().map(one).collect::<Option<Vec<_>>>()?.concat())
}

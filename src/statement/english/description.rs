//! What the description says of the input. Its sentences are too free to be read whole, so each
//! phrase that is found is put to the examples.

use super::names::{self, some};
use super::reader::Reader;
use super::subject::Kind;
use super::{arrays, choices, comparison, graphs, sentence};
use crate::statement::model::{Holds, Nodes, Subject};

/// Fails if the sentence promises something that was not read.
pub type Read = fn(&mut Reader, &str) -> Option<()>;

/// The arrays and strings that a text names, in its order.
fn named<'a>(reader: &Reader<'a>, text: &str) -> Vec<&'a Subject> {
    let mut all: Vec<&Subject> = Vec::new();
    for word in text.split(|letter: char| !letter.is_alphanumeric() && !"_'".contains(letter)) {
        let own = reader.subjects.iter().find(|own| own.name == word && (own.depth > 0 || own.holds == Holds::Text));
        all.extend(own.filter(|own| all.iter().all(|known| known.name != own.name)));
    }
    all
}

/// `edges[i] = [u_i, v_i]`.
pub fn columns(reader: &mut Reader, text: &str) -> Option<()> {
    for found in pattern!(r"(\w+(?:\[\w\])?) ?(?:==?|is) ?[\[(]([^\[\]()]+)[\])]").captures_iter(text) {
        reader.attempt(|reader| names::name_columns(reader, &found[1], &found[2]));
    }
    Some(())
}

/// "An m x n grid", "nums of length n", "a tree with n nodes".
pub fn sizes(reader: &mut Reader, text: &str) -> Option<()> {
    let equate = |reader: &mut Reader, lines: &[String]| {
        reader.attempt(|reader| lines.iter().try_for_each(|line| comparison::read(reader, line)))
    };
    let is_grid = |own: &&Subject| own.nodes.is_none() && own.depth + usize::from(own.holds == Holds::Text) >= 2;
    if let Some(found) = pattern!(r"\b([a-z]+|\d+) ?[x×*] ([a-z]+|\d+)\b").captures(text).filter(|_| is_given(text)) {
        for Subject { name, .. } in named(reader, text).into_iter().filter(is_grid) {
            if found[2].parse::<usize>().is_ok() {
                equate(reader, &[format!("{} == {name}.length", &found[1])]);
            }
            // Rows with named columns are a list of things on the grid, and not the grid.
            if !reader
                .known
                .lines
                .iter()
                .any(|line| line.starts_with(&format!("len({name}[i]) == ")) && !line.ends_with(')'))
            {
                equate(
                    reader,
                    &[format!("{} == {name}.length", &found[1]), format!("{} == {name}[i].length", &found[2])],
                );
            }
        }
    }
    let length = pattern!(
        r"\b(?:of|with) (?:the same |equal |a )?(?:length|size) (\d? ?\*? ?[a-z]\b(?: [-+] \d+)?)(?: ?[x×*] )?",
        r"|\b(?:of|with|has|containing) ([a-z]) (?:[\w-]+ ){0,2}?(?:integers|numbers|strings|elements|nodes)\b( \w+)?|\b(?:same|equal) (?:length|size)"
    );
    let mut start = 0;
    for found in length.captures_iter(text).filter(|found| is_given(text) && !found[0].ends_with(' ')) {
        let end = found.get(0)?.end();
        let mut own: Vec<String> = named(reader, &text[start..end]).iter().map(|own| own.name.clone()).collect();
        if found[0].contains("nodes") {
            own = reader.linked(None);
        }
        start = end;
        let first = own.first().map(|name| format!("{name}.length")).unwrap_or_default();
        let size = found.get(1).or(found.get(2)).map_or(&*first, |size| size.as_str());
        // The last is the one that it is surely said of.
        for name in own.iter().rev() {
            equate(reader, &[format!("{size} == {name}.length")]);
        }
    }
    Some(())
}

fn is_given(text: &str) -> bool {
    pattern!(r"(?i)\bgiven\b|^there (is|are|exists?)\b|^(you|we) have\b").is_match(text)
}

pub fn promises(reader: &mut Reader, text: &str) -> Option<()> {
    let promises = pattern!(
        r"(?i)guaranteed|generated (such|so|in a way)",
        r"|\bassume\b.*\b(inputs?|given|always|exactly one|valid|exists?|unique|no|never|at least|at most|only)\b"
    );
    if promises.is_match(text) {
        return reader.attempt(|reader| sentence::read(reader, text));
    }
    if !is_given(text) {
        return Some(());
    }
    // What follows is said of the answer.
    let given = pattern!(
        r"(?i)\b(return|find|determine|check|count|compute|calculate|convert|construct|create|sort|write|your task)\b"
    )
    .split(text)
    .next()?;
    let arrays: Vec<String> = named(reader, given)
        .iter()
        .filter(|own| own.depth > 0 && own.nodes.is_none())
        .map(|own| own.formal.clone())
        .collect();
    // It is kept if one of the things that it may be said of bears it out.
    let of_any = |reader: &mut Reader, paths: &[String], read: &dyn Fn(&mut Reader, &str) -> Option<()>| {
        let kept = paths.iter().filter_map(|path| reader.attempt(|reader| read(reader, path))).count();
        kept > 0 || paths.is_empty()
    };
    let mut is_kept = true;
    if pattern!(r"\b(distinct|unique|uniquely)\b").is_match(given) {
        let (linked, is_of_cells) =
            (reader.linked(None), pattern!(r"(distinct|unique) (\w+ )?(integers|values|numbers)").is_match(given));
        let kind = if is_of_cells { Kind::Contents } else { Kind::Elements };
        of_any(reader, &[&arrays[..], &linked].concat(), &|reader, path| arrays::distinct_within(reader, path, kind));
    }
    if pattern!(r"\bsorted\b|(creasing|scending) (order|array)").is_match(given) {
        let order = pattern!(r"(strictly |non-?)?((in|de)creasing|(a|de)scending)")
            .find(given)
            .map_or("ascending", |order| order.as_str());
        let by_row = pattern!(r"\brows?\b").is_match(given);
        let lists = if given.contains("list") { reader.linked(Some(Nodes::List)) } else { Vec::new() };
        is_kept &= of_any(reader, &[&arrays[..], &lists].concat(), &|reader, path| {
            arrays::sorted(reader, &if by_row { format!("{path}[i]") } else { path.into() }, order)
        }) && !pattern!(r"\bcolumn").is_match(given);
    }
    if given.contains("permutation") {
        is_kept &= of_any(reader, &arrays, &arrays::permutation);
    }
    if pattern!(r"\bbinary (array|matrix|grid|string)").is_match(given) {
        let open = |own: &&&Subject| {
            !reader.known.lines.iter().any(|line| {
                line.contains(&format!("{} in", reader.leaf(&own.formal)))
                    || line.starts_with(&format!("chars({}", own.formal))
            })
        };
        let paths: Vec<String> = named(reader, given).iter().filter(open).map(|own| own.formal.clone()).collect();
        of_any(reader, &paths, &|reader, path| choices::state(reader, path, "0 and 1", false));
    }
    for found in pattern!(r"(?i)\b(complete|perfect|full) binary tree|binary search tree|\bBST\b").captures_iter(given)
    {
        let adjective = found.get(1).map_or("", |adjective| adjective.as_str());
        is_kept &= of_any(reader, &reader.linked(Some(Nodes::Tree)), &|reader, path| {
            graphs::binary_tree(reader, path, adjective)
        });
    }
    let graphs = [
        ("tree", pattern!(r"\btrees?\b")),
        ("connected", pattern!(r"\bconnected,? (\w+,? ){0,2}graph")),
        ("acyclic", pattern!(r"(?i)directed acyclic|\bDAG\b")),
    ];
    if let Some((rule, _)) = graphs.iter().find(|(_, words)| words.is_match(given)) {
        let parents =
            reader.subjects.iter().filter(|own| own.name.starts_with("par") && own.depth == 1 && *rule == "tree");
        let edges =
            some(parents.map(|own| own.formal.clone()).collect()).or_else(|| graphs::edges(reader)).unwrap_or_default();
        let is_stated = reader.known.lines.iter().any(|line| line.starts_with(&format!("{rule}(")));
        let is_read = is_stated || of_any(reader, &edges, &|reader, path| graphs::state(reader, rule, path));
        // Trees also grow in gardens.
        is_kept &= is_read || !pattern!("node|vertices|root").is_match(given) || !reader.linked(None).is_empty();
    }
    // A node is given by its value.
    if let [pool] = &reader.linked(Some(Nodes::Tree))[..] {
        for found in pattern!(r"\bnodes? (?:in the tree,? )?(\w+)(?: and (\w+))?").captures_iter(given) {
            let names = found.iter().skip(1).flatten().map(|name| name.as_str());
            let nodes = names.filter(|name| reader.owner(name).is_some_and(|own| own.depth == 0));
            let nodes: Vec<String> = nodes.map(String::from).collect();
            of_any(reader, &nodes, &|reader, node| reader.state(&format!("{node} in {pool}")));
        }
    }
    let says_more =
        !arrays.is_empty() && pattern!(r"non-?overlapping|disjoint|following (\w+ )?properties").is_match(given);
    (is_kept && !says_more).then_some(())
}

//! What is promised of a graph that is given by its edges, and of a binary tree.

use super::names::{self, some};
use super::reader::Reader;
use crate::statement::model::{Holds, Nodes};

fn is_directed(reader: &Reader) -> bool {
    pattern!(r"\b(directed|uni-?directional|one-way|prerequisites?)\b").is_match(&reader.description)
}

fn is_undirected(reader: &Reader) -> bool {
    pattern!(r"undirected|bi-?directional|two-way|both directions").is_match(&reader.description)
}

/// The arrays that hold edges.
pub fn edges(reader: &Reader) -> Option<Vec<String>> {
    let rows =
        || reader.subjects.iter().filter(|own| own.depth == 2 && own.holds == Holds::Numbers && own.nodes.is_none());
    let named = rows().filter(|own| pattern!("(?i)edge|road|connection|flight|highway").is_match(&own.name));
    some(named.map(|own| own.formal.clone()).collect()).or_else(|| {
        some(rows().filter(|own| !own.name.starts_with("quer")).map(|own| own.formal.clone()).collect())
            .filter(|all| all.len() == 1)
    })
}

/// `rule` is `tree`, `connected` or `acyclic`.
pub fn state(reader: &mut Reader, rule: &str, edges: &str) -> Option<()> {
    if reader.depth(edges) == 1 && rule == "tree" {
        return reader.state(&format!("parents({edges})"));
    }
    // Edges are drawn in either direction, which those from a parent to its child do not allow.
    let has_direction = is_directed(reader) && !is_undirected(reader);
    let from_parent =
        reader.known.columns.iter().any(|(name, path)| name.starts_with("par") && path.starts_with(edges));
    (reader.depth(edges) == 2 && (rule == "acyclic" || !(has_direction || from_parent))).then_some(())?;
    let ends = format!("{edges}[i][0], {edges}[i][1]");
    let named = names::find(reader, "n").filter(|_| self::edges(reader).is_none_or(|all| all.len() == 1));
    let counts = named.into_iter().flatten().chain((rule == "tree").then(|| format!("len({edges}) + 1")));
    let readings: Vec<String> = counts.map(|count| format!("{rule}({count}, {ends})")).collect();
    reader.state_first(readings.iter().cloned().chain(readings.iter().map(|line| format!("0 <= {ends}\n{line}"))))
}

/// In a graph without directions, `[1, 2]` and `[2, 1]` are the same pair.
pub fn distinct_pairs(reader: &mut Reader, u: &str, v: &str) -> Option<()> {
    let is_edge = edges(reader).is_some_and(|all| all.iter().any(|edges| u.starts_with(&format!("{edges}["))));
    let simple = (is_edge && is_undirected(reader)).then(|| format!("simple({u}, {v})"));
    reader.state_first(simple.into_iter().chain([format!("distinct({u}, {v})")]))
}

pub fn binary_tree(reader: &mut Reader, path: &str, adjective: &str) -> Option<()> {
    reader.linked(Some(Nodes::Tree)).iter().find(|own| *own == path)?;
    let sizes = || (1..=17).map(|levels| ((1 << levels) - 1).to_string()).collect::<Vec<_>>().join(", ");
    match &*adjective.to_lowercase() {
        "perfect" => reader.state(&format!("complete({path})\nlen({path}) in {{{}}}", sizes())),
        rule @ ("complete" | "full") => reader.state(&format!("{rule}({path})")),
        // Some search trees may hold a value twice.
        _ => reader.state_first([format!("bst({path})"), format!("sorted({path})")]),
    }
}

/// A sentence on the graph as a whole.
pub fn read(reader: &mut Reader, text: &str) -> Option<()> {
    let text = pattern!(r"(?i) (in|on) the (given )?(graph|input)$").replace(text, "");
    let connected = whole!(
        r"(the )?(given |input )*graph is (always |guaranteed to be )?connected",
        r"|(each|every|all|any) (the )?\w+ (can be reached|(is|are) reachable)( directly or indirectly)? from (every|each|any) other( \w+)?( by traveling some roads)?",
        r"|(each|every) \w+ can (directly or indirectly )?reach (another|(every|any) other) \w+",
        r"|(it is possible to|you can) (reach|travel from) any \w+ (from|to) any other \w+"
    );
    let rule = if connected.is_match(&text) {
        "connected"
    } else if whole!(
        r"(the )?(given |input )*graph is (guaranteed to be )?(a dag|(directed and )?acyclic|a directed acyclic graph)"
    )
    .is_match(&text)
    {
        "acyclic"
    } else if whole!(
        r"(the )?(given )?(input|graph|input graph) (is guaranteed to )?(is|be|represents?|forms?) a (valid )?tree"
    )
    .is_match(&text)
    {
        "tree"
    } else {
        return without(reader, &text);
    };
    edges(reader)?.iter().try_for_each(|edges| state(reader, rule, edges))
}

/// "There are no self-loops or repeated edges."
fn without(reader: &mut Reader, text: &str) -> Option<()> {
    let at_most_one = whole!(
        r"there (is|will be) at most one \w+ (between|connecting) (any|each|every) (two|pair of) \w+",
        r"|(each|every) pair of \w+ (has|is connected by) at most one \w+( connecting them)?",
        r"|no two \w+ are connected by more than one \w+"
    );
    let none = whole!(
        r"(?:there (?:are|is|will be) no|there will not be any|no|(?:the (?:given |input )*graph|it) (?:has no|contains no|does not (?:contain|have)(?: any)?)) (.+)"
    );
    let list = if at_most_one.is_match(text) { "repeated edges" } else { none.captures(text)?.get(1)?.as_str() };
    for item in pattern!(r",? (?:or|and|nor) (?:no )?|, ").split(list) {
        let repeated =
            whole!(r"(?:repeated|duplicated?|multiple|parallel) (\w+)(?: between (?:any )?(?:two|the same) \w+)?")
                .captures(item);
        let named = repeated.as_ref().and_then(|found| names::find(reader, &found[1]));
        for edges in named.or_else(|| edges(reader))? {
            let [u, v] = [0, 1].map(|end| format!("{edges}[i][{end}]"));
            match &repeated {
                Some(_) if is_directed(reader) => distinct_pairs(reader, &u, &v),
                Some(_) => reader.state_first([format!("simple({u}, {v})"), format!("distinct({u}, {v})")]),
                None if whole!(r"self[- ]?(loops?|edges?)|loops").is_match(item) => {
                    reader.state(&format!("{u} != {v}"))
                }
                None if item == "cycles" && is_directed(reader) => state(reader, "acyclic", &edges),
                None => None,
            }?;
        }
    }
    Some(())
}

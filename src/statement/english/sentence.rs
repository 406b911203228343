//! A line of the list: its sentences, and their clauses.

use super::names::{self, some};
use super::reader::Reader;
use super::subject::{self, About, Kind};
use super::{arrays, comparison, graphs, predicate, sections};
use crate::statement::model::Nodes;

pub type Read = fn(&mut Reader, &str) -> Option<()>;

/// A sentence is cut into at most this many clauses, since every way to cut it is tried.
const MOST_CLAUSES: usize = 3;

pub fn read(reader: &mut Reader, text: &str) -> Option<()> {
    sections::sentences(text).into_iter().try_for_each(|text| sentence(reader, text))
}

/// Keeps the sentences and clauses that can be read, though the line cannot.
pub fn read_partly(reader: &mut Reader, text: &str) -> Option<()> {
    reader.attempt(|reader| read(reader, text)).or_else(|| {
        for text in sections::sentences(text) {
            // Only a first clause is sure to stand by itself, and a list of characters may go on after an "and".
            let first = text.split(", and ").next().filter(|first| !pattern!("consist|contain").is_match(first));
            [Some(text), first].into_iter().flatten().find_map(|text| reader.attempt(|reader| sentence(reader, text)));
        }
        None
    })
}

fn sentence(reader: &mut Reader, text: &str) -> Option<()> {
    let preamble = pattern!(
        r"(?i)^(?:note(?: that|:) )?(?:it(?: is|'s) (?:also )?guaranteed|you (?:may|can) assume",
        r"|(?:the )?(?:input|inputs|test ?cases|tests|test data|graph) (?:is|are|will be) generated(?: such| so| in a way)?)(?: that)?,? "
    );
    let text = preamble.replace(text.trim().trim_end_matches('.').trim_end(), "");
    let text =
        pattern!(r"(?i)^(?:all )?(?:the )?(?:words|tokens) (?:in|of) (.+ are separated by)").replace(&text, "$1");
    let once = whole!(r"no (?:letter|character) (?:occurs|appears) more than once in (?:any string of )?(.+)");
    let text = once
        .captures(&text)
        .map_or(text.to_string(), |found| format!("{} has distinct characters", found[1].replace(" or ", " and ")));
    // What follows "i.e." often says more than what it explains.
    match whole!(r"(.+?)\.?,? \(?i\.?e\.,? (.+?)\.?\)?").captures(&text) {
        Some(found) => (1..=2).try_for_each(|part| clauses(reader, &found[part], None, MOST_CLAUSES)),
        None => clauses(reader, &text, None, MOST_CLAUSES),
    }
}

/// `before` is the subject of the clause before.
fn clauses(reader: &mut Reader, text: &str, before: Option<&About>, most: usize) -> Option<()> {
    let rules: [Read; 7] = [harmless, comparison::read, qualified, calls, graphs::read, nodes, there_is];
    let alone = rules.iter().find_map(|rule| reader.attempt(|reader| rule(reader, text)));
    let inherited = |reader: &mut Reader, about: &About| {
        [predicate::plain(text), format!("is {text}")]
            .iter()
            .find_map(|text| reader.attempt(|reader| predicate::read(reader, about, text)))
    };
    alone
        .or_else(|| {
            parts(reader, text)
                .into_iter()
                .find_map(|(about, text)| reader.attempt(|reader| predicate::read(reader, &about, &text)))
        })
        .or_else(|| inherited(reader, before?))
        .or_else(|| {
            pattern!(r",? and (?:that )?|[,;] ").find_iter(text).take(if most > 1 { 6 } else { 0 }).find_map(|joint| {
                let (first, second) = (&text[..joint.start()], &text[joint.end()..]);
                reader.attempt(|reader| {
                    clauses(reader, first, before, 1)?;
                    let about = parts(reader, first).into_iter().next().map(|(about, _)| about);
                    // After a list of characters, a bare "and digits" is more of the list.
                    let has_verb = verbs().is_match(&format!(" {second}")) || second.starts_with("sorted");
                    clauses(reader, second, about.as_ref().or(before).filter(|_| has_verb), most - 1)
                })
            })
        })
}

fn verbs() -> &'static regex_lite::Regex {
    pattern!(
        r" (is|are|will|must|can|only|both|all|each|consists?|contains?|has|have|does|do|don't|doesn't|represents?|forms?|follows|exists?|appears?|occurs?|also|divides|equals?|lies?) "
    )
}

/// Each way to cut a clause into a subject and the rest.
fn parts(reader: &Reader, text: &str) -> Vec<(About, String)> {
    let cut = |verb: regex_lite::Match| {
        Some((subject::read(reader, &text[..verb.start()])?, predicate::plain(&text[verb.start() + 1..])))
    };
    verbs().find_iter(text).take(3).filter_map(cut).collect()
}

/// These allow something, or speak of the solution and its judging.
///
/// That the answer fits a type is not among them: large values are tried on purpose, and one that
/// overflows the answer would blame a right solution, so the finding must show that line.
fn harmless(_: &mut Reader, text: &str) -> Option<()> {
    let allows = whole!(
        r"(there|the (given |input )*graph|\w+) (may|might|can|could) (not be connected|be disconnected|(be|have|contain) ",
        r"(multiple|duplicates?|repeated|parallel|self-loops|cycles|leading zero\S*)( (and|edges|parallel|self-loops|values|elements|between two nodes))*)",
        r"|may contain leading zero\S*|answers? within \S+ of the actual \w+ will be (accepted|considered correct)( as correct)?",
        r"|(please )?do not use .*|you (may only|must not|should not|cannot) use .*|(could|can) you .*\?"
    );
    allows.is_match(text).then_some(())
}

/// A comparison with words around it. To ask it of every position is at least as strict as any "for all" is.
fn qualified(reader: &mut Reader, text: &str) -> Option<()> {
    if let Some(found) = whole!(r#"'(.)' <= (\S+) <= '(.)'"#).captures(text) {
        let about = subject::read(reader, &found[2])?;
        return predicate::read(reader, &about, &format!("is '{}' to '{}'", &found[1], &found[3]));
    }
    if let Some(found) = whole!(r"(\S+) ==? (\S+)((?: or (?:\S+ ==? )?\S+)+)").captures(text) {
        let (about, others) = (subject::read(reader, &found[1])?, found[3].replace(" = ", " == "));
        let others = others.replace(&format!("{} == ", &found[1]), "");
        return predicate::read(reader, &about, &format!("is {}{others}", &found[2]));
    }
    if let Some(found) = whole!(r"(\w+) ==? (?:the )?(number of nodes.*)").captures(text) {
        let about = subject::read(reader, &found[2])?;
        return predicate::read(reader, &about, &format!("is {}", &found[1]));
    }
    if let Some(found) = whole!(r"for (?:all|each|every) [ij](?:, j)?,? (\S+) (?:is|==) (\S+)").captures(text) {
        return comparison::read(reader, &format!("{} == {}", &found[1], &found[2]));
    }
    let found = whole!(r"(.+?),? \(?(?:for (?:all|each|every|any|[ij0-9])\b|where [ij0-9] ).*").captures(text)?;
    reader.attempt(|reader| comparison::read(reader, &found[1])).or_else(|| {
        // All but the root, which has -1.
        let parents = whole!(r"0 <= ((par\w*)\[i\] <.+)").captures(&found[1])?;
        comparison::read(reader, &format!("-1 <= {}", &parents[1]))?;
        names::find(reader, &parents[2])?.iter().try_for_each(|path| graphs::state(reader, "tree", path))
    })
}

/// A limit for each method is taken as one for all of them together.
fn calls(reader: &mut Reader, text: &str) -> Option<()> {
    reader.owner("calls")?;
    let limit = whole!(
        r"(?:at most,?|there will be at most|no more than|a maximum of) ([-\d^*, ]+?) (?:total )?(?:calls|queries|operations)",
        r"(?: in total)?(?: (?:will be|are|can be) (?:made|done|performed))?(?: in total)?(?: (?:to|of|for) (.+))?"
    );
    if let Some(found) = limit.captures(text) {
        let is_condition = |methods: regex_lite::Match| {
            pattern!(r"\b(with|when|if|before|after|where|that|will|is|are)\b").is_match(methods.as_str())
        };
        (!found.get(2).is_some_and(is_condition)).then_some(())?;
        return reader.state(&format!("1 <= len(calls) <= {}", found[1].replace(',', "")));
    }
    let in_order = whole!(
        r"(?:all (?:the )?|the |every |each )?(?:values? of |timestamps )?(\w+)(?: of \w+| across all (?:the )?(?:function )?calls)? (?:is|are|will be) (?:passed in )?((?:strictly )?\S*creasing)(?: order(?: \(chronological order\))?)?",
        r"|(?:each test case will call \S+|calls (?:of|to) \S+ will be made) with (\S+ ?\S*creasing) (?:values of )?(\w+)"
    );
    let found = in_order.captures(text)?;
    let (name, order) = found.get(1).zip(found.get(2)).or(found.get(4).zip(found.get(3)))?;
    let [path] = &names::find(reader, name.as_str())?[..] else { return None };
    arrays::sorted(reader, path, order.as_str())
}

fn nodes(reader: &mut Reader, text: &str) -> Option<()> {
    let trees = some(reader.linked(Some(Nodes::Tree)));
    if whole!(r"(every|each) node (in the tree )?has (either )?(0|zero) or (2|two) children").is_match(text) {
        return trees?.iter().try_for_each(|path| graphs::binary_tree(reader, path, "full"));
    }
    if let Some(found) = whole!(r"(?:the )?(?:depth|height) of the (?:binary )?tree (.+)").captures(text) {
        // A tree of no more nodes is no deeper. A least depth above 1 is not kept to in that way.
        whole!(r".*(\[[01],|exceed|less than|at most).*").find(&found[1])?;
        let paths = trees?.iter().map(|path| format!("len({path})")).collect();
        return predicate::read(reader, &About { paths, kind: Kind::Named }, &predicate::plain(&found[1]));
    }
    if let Some(found) = whole!(r"(.+) (?:will contain|contains|has|will have) (between .+) nodes").captures(text) {
        let paths = subject::linked(reader, &found[1])?.iter().map(|path| format!("len({path})")).collect();
        return predicate::read(reader, &About { paths, kind: Kind::Named }, &format!("is {}", &found[2]));
    }
    let found = whole!(r"(?:a node with (?:a |the )?value (?:of )?)(\w+ exists in .+)|each node in the [\w ]+ has (\S+ <=? node\.val .+)").captures(text)?;
    clauses(reader, found.get(1).or(found.get(2))?.as_str(), None, 1)
}

/// "There is at least one 1 in grid."
fn there_is(reader: &mut Reader, text: &str) -> Option<()> {
    let cell =
        whole!(r"there (?:is|are|will be) ((?:exactly|at least|at most) \w+) cells? with (\w+)\[i\]\[j\] == (\S+)");
    let (place, what) = match cell.captures(text) {
        Some(found) => (found[2].to_owned(), format!("{} {}", &found[1], &found[3])),
        None => {
            let found = whole!(r"there (?:is|are|will be) (.+) (?:in|on) (.+)").captures(text)?;
            (found[2].to_owned(), found[1].to_owned())
        }
    };
    let about = subject::read(reader, &place)?;
    (about.paths.len() == 1).then_some(())?;
    predicate::read(reader, &about, &format!("has {what}"))
}

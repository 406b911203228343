//! What a sentence says of its subject.

use super::names::{self, formula};
use super::reader::{Reader, each};
use super::subject::{self, About, Kind};
use super::{arrays, choices, graphs, strings};

/// Brings the many forms of a verb down to "is", "has" and "has no".
pub fn plain(text: &str) -> String {
    let steps = [
        (pattern!(r"(?i)\b(only|both|always|also|all|each) |,? only$| only\b"), ""),
        (pattern!(r"^(is|are) guaranteed to |^(will|must|can) "), ""),
        (pattern!(r"^(does not|do not|don't|doesn't|not) (contain|have)( any)? |^(contains?|has|have) no "), "has no "),
        (pattern!(r"^((is|are) )?(consists?|consisting|composed|made( up)?)( of)+ |^(contains?|have) "), "has "),
        (pattern!(r"^(are|be|lies?) "), "is "),
        (pattern!(r"^(do not|don't|doesn't|not) "), "does not "),
        (pattern!(r"\bthat are\b"), "that is"),
    ];
    steps.iter().fold(text.to_owned(), |text, (pattern, to)| pattern.replace_all(&text, *to).into_owned())
}

pub fn read(reader: &mut Reader, about: &About, text: &str) -> Option<()> {
    if whole!(r"is (pairwise |mutually )?(unique|distinct|different)( from other| for node)?|(occurs?|appears?) at most (once|one time)( in the input)?").is_match(text) {
        return arrays::distinct(reader, about);
    }
    (about.kind != Kind::Tuple).then_some(())?;
    if let ([path], "is equal" | "is the same") = (&about.paths[..], text) {
        let rows = path.strip_prefix("len(")?.strip_suffix("[i])")?;
        return reader.state(&format!("{path} == len({rows}[0])"));
    }
    if whole!(r"(has|is of) (the same|equal) (length|size)").is_match(text) {
        return same_length(reader, about);
    }
    if whole!(r"has (different|distinct) values").is_match(text)
        && about.paths.iter().all(|path| reader.depth(path) == 0)
    {
        return arrays::distinct(reader, about);
    }
    about.paths.iter().try_for_each(|path| {
        let rules = [arrangement, number, membership, counted, strings::read, choice];
        rules.iter().find_map(|rule| reader.attempt(|reader| rule(reader, path, text)))
    })
}

fn same_length(reader: &mut Reader, About { paths, kind }: &About) -> Option<()> {
    let lines: Vec<String> = match &paths[..] {
        [path] => {
            let rows = path.strip_suffix("[i]").or(Some(&**path).filter(|_| *kind != Kind::Named))?;
            vec![format!("len({rows}[i]) == len({rows}[0])")]
        }
        _ if *kind != Kind::Named && paths.iter().any(|path| reader.depth(path) > 0) => return None,
        _ => paths.windows(2).map(|pair| format!("len({}) == len({})", pair[0], pair[1])).collect(),
    };
    reader.state(&lines.join("\n"))
}

fn arrangement(reader: &mut Reader, path: &str, text: &str) -> Option<()> {
    let order = whole!(
        r"(?:is|forms?) (?:sorted|(?:sorted |given |passed )?(?:by (\w+) )?(?:in )?(?:an? )?",
        r"((?:strictly |non-?)?(?:in|de)creasing|(?:strictly |non-?)?(?:a|de)scending)(?: order| array| sequence)?(?: (?:by|of) (\w+))?)"
    );
    if let Some(found) = order.captures(text) {
        let own = |key: &String| key.starts_with(&format!("{}[", path.trim_end_matches("[i]")));
        let key = match found.get(1).or(found.get(3)) {
            Some(name) => names::find(reader, name.as_str())?.into_iter().find(own)?,
            None => path.into(),
        };
        return arrays::sorted(reader, &key, found.get(2).map_or("ascending", |order| order.as_str()));
    }
    let unique = whole!(
        r"has (?:no (?:duplicates?|repeated)(?: \w+)?|(?:a )?(?:distinct|unique|different) (positive )?",
        r"(?:(integer|value|number|string|word)|(coordinate|point|element|pair)|(character)|(.+ letter))s?(?: (sorted .+))?)"
    );
    if let Some(found) = unique.captures(text) {
        let spells = reader.is_text(path) && (reader.depth(path) == 0 || found.get(4).is_some());
        let own = if spells { each(&reader.leaf(path)) } else { path.into() };
        arrays::distinct_within(reader, &own, if found.get(2).is_some() { Kind::Contents } else { Kind::Elements })?;
        found.get(1).map_or(Some(()), |_| reader.state(&format!("1 <= {}", reader.leaf(path))))?;
        found.get(5).map_or(Some(()), |letters| choices::state(reader, path, letters.as_str(), false))?;
        return found.get(6).map_or(Some(()), |order| arrangement(reader, path, &format!("is {}", order.as_str())));
    }
    let permutation = whole!(
        r"is (?:a )?permutations?(?: of (?:the |first |n |positive )*(?:integers|numbers)? ?(?:from |in the range |in |between )?",
        r"(?:\[?[01](?:, ?\d)*(?:,? ?\.\.\.?,? ?|, ?| to | and )([\w.]+)(?: ?- ?1)?\]?)?)?"
    );
    if let Some(found) = permutation.captures(text) {
        if let Some(count) = found.get(1).map(|count| count.as_str()) {
            match formula(reader, count) {
                Some(count) if count.texts[0] == format!("len({path})") => {}
                Some(count) => reader.state(&format!("len({path}) == {}", count.texts[0]))?,
                None => names::define(reader, count, &format!("len({path})"))?,
            }
        }
        return arrays::permutation(reader, path);
    }
    if let Some(found) =
        whole!(r"is an? (?:valid )?(?:(complete|perfect|full) binary tree|binary search tree|bst)").captures(text)
    {
        return graphs::binary_tree(reader, path, found.get(1).map_or("", |adjective| adjective.as_str()));
    }
    whole!(r"(is|represents?|forms?) (an? )?(valid )?(undirected )?trees?( rooted at (node )?0)?").find(text)?;
    graphs::state(reader, "tree", path)
}

fn number(reader: &mut Reader, path: &str, text: &str) -> Option<()> {
    if whole!(r"is (non-?empty|not empty)").is_match(text) {
        return reader
            .state(&format!("1 <= len({})", if reader.is_text(path) { reader.leaf(path) } else { path.into() }));
    }
    let own = Some(reader.leaf(path)).filter(|_| !reader.is_text(path))?;
    let text = pattern!(r"\b(\d{1,3}),(\d{3})\b([^\]]|$)").replace_all(text, "$1$2$3");
    let one = |reader: &Reader, text: &str| {
        formula(reader, text).filter(|own| own.texts.len() == 1 && own.indices.is_empty()).map(|own| own.texts.concat())
    };
    let found =
        whole!(r"is (?:an? )?(?:(even|odd|positive|non-negative) ?)?(?:integers? ?|numbers? ?)?(.*)").captures(&text);
    let (adjective, rest) =
        found.as_ref().map_or(("", &*text), |found| (found.get(1).map_or("", |own| own.as_str()), &found[2]));
    match adjective {
        "even" => reader.state(&format!("{own} % 2 == 0"))?,
        "odd" => reader.state_first([format!("{own} % 2 == 1"), format!("{own} % 2 != 0")])?,
        "positive" => reader.state(&format!("0 < {own}"))?,
        "non-negative" => reader.state(&format!("0 <= {own}"))?,
        _ => {}
    }
    let range = whole!(
        r"(?:(?:with)?in (?:the )?(?:inclusive )?(?:range )?(?:of |from )?|between |from )(?:\[(.+?), ?(.+)\]|(.+) (?:and|to) (.+?))(?:,? \(?inclusive\)?)?"
    );
    let limit = whole!(
        r"(?:(at most|does not exceed|less than or equal to|no more than|not greater than)|(at least|greater than or equal to)",
        r"|((?:strictly )?less than)|((?:strictly )?greater than)|equal to|equals(?: to)?|exactly) (.+)"
    );
    let line = if rest.is_empty() {
        return Some(());
    } else if let Some(found) = range.captures(rest) {
        let ends: Vec<String> =
            found.iter().skip(1).flatten().map(|end| one(reader, end.as_str())).collect::<Option<_>>()?;
        format!("{} <= {own} <= {}", ends[0], ends[1])
    } else if let Some(found) = limit.captures(rest) {
        let sign = (1..)
            .zip(["<=", ">=", "<", ">"])
            .find(|(group, _)| found.get(*group).is_some())
            .map_or("==", |(_, sign)| sign);
        format!("{own} {sign} {}", one(reader, &found[5])?)
    } else if let Some(found) = whole!(r"(?:(divides)|multiple of|divisible by) (.+)").captures(rest) {
        let other =
            one(reader, &found[2]).map(|other| if other.contains(' ') { format!("({other})") } else { other })?;
        if found.get(1).is_some() { format!("{other} % {own} == 0") } else { format!("{own} % {other} == 0") }
    } else if whole!(r"(has (non-negative )?)?powers? of (2|two)").is_match(rest) {
        format!("{own} in {{{}}}", (0..31).map(|power| (1u32 << power).to_string()).collect::<Vec<_>>().join(", "))
    } else if whole!(r"primes?( numbers?| integers?)?").is_match(rest) {
        let primes = (2..200).filter(|number| (2..*number).all(|factor| number % factor != 0));
        format!("{own} in {{{}}}", primes.map(|prime: u32| prime.to_string()).collect::<Vec<_>>().join(", "))
    } else if own.starts_with("len(") && whole!(r"[a-z]\w?").is_match(rest) && names::find(reader, rest).is_none() {
        return names::define(reader, rest, &own);
    } else {
        Some(format!("{own} == {}", one(reader, rest)?)).filter(|_| found.is_some())?
    };
    if line == format!("{own} == {own}") { Some(()) } else { reader.state(&line) }
}

fn membership(reader: &mut Reader, path: &str, text: &str) -> Option<()> {
    let found = whole!(
        r"(?:(?:is |is exist |exists? |appears? |occurs? (?:at least once )?|is present |is (?:a )?(?:nodes?|values?) )(?:in|from)",
        r"|(?:is|equals?(?: to)?) (?:an element|one of the \w+|the value of (?:one of the nodes|a node)) (?:of|in)) (.+)"
    )
    .captures(text)?;
    let [pool] = &subject::read(reader, &found[1])?.paths[..] else { return None };
    (reader.depth(pool) > 0 && reader.depth(path) >= 0).then_some(())?;
    reader.state(&format!("{} in {pool}", reader.leaf(path)))
}

/// "Has exactly one '@'".
fn counted(reader: &mut Reader, path: &str, text: &str) -> Option<()> {
    let found = whole!(r#"has (exactly|at least|at most) (\w+) (?:character |cell with value )?(-?\d+|'.'|".")(?:'?s)?(?: (?:character|symbol|cell)s?)?"#).captures(text)?;
    let count = ["one", "two", "three"].iter().position(|word| *word == &found[2]).map(|at| (at + 1).to_string());
    let count = count.or_else(|| Some(formula(reader, &found[2])?.texts.concat()))?;
    let sign = [("at least", ">="), ("at most", "<=")]
        .into_iter()
        .find(|(words, _)| *words == &found[1])
        .map_or("==", |(_, sign)| sign);
    // A count is over the whole argument, so it cannot speak of each string in one.
    (!path.contains('[')).then_some(())?;
    reader.state(&format!("count({path}, {}) {sign} {count}", &found[3]))
}

fn choice(reader: &mut Reader, path: &str, text: &str) -> Option<()> {
    let found = whole!(r"(?:(is)(?: equal to)?|has) (.+)").captures(text)?;
    choices::state(reader, path, &found[2], found.get(1).is_some())
}

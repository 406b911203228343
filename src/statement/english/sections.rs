//! The parts of a page: its description, its list of constraints, and the methods of its class.

use crate::statement::page::{self, Item};
use crate::statement::tokens::is_hangul;

/// The items before the examples, and those after the heading of the constraints. None if it has neither mark.
fn parts(html: &str) -> Option<(Vec<Item>, Vec<Item>)> {
    let html =
        ["<!-- description:end", "\n## Solution"].iter().fold(html, |page, end| page.split(end).next().unwrap_or(page));
    let html = html.rsplit("<!-- description:start -->").next().unwrap_or(html);
    let mut items = page::items(&pattern!(r"(?s)<!--.*?-->").replace_all(html, ""));
    for item in &mut items {
        let text = item.text.replace('`', "").replace(['‘', '’'], "'").replace(['“', '”'], "\"");
        // Editors leave empty scripts behind, and let a space or a comma slip into one.
        let text = pattern!(r"[_^](?:\{( ?)\}|\( \))").replace_all(&text, "$1");
        let text = pattern!(r"(\w)_\{(\w+)(,? ?)\}").replace_all(&text, "${1}_$2$3");
        item.text = pattern!(r"\*\*([A-Za-z][^*]*)\*\*").replace_all(&text, "$1").into_owned();
    }
    let heading = items.iter().position(|item| whole!(r"[#\[ ]*(constraints?|提示)[\]:： ]*").is_match(&item.text));
    let example = items.iter().position(|item| pattern!(r"^[# ]*(Example ?\d*:|Example \d|示例)").is_match(&item.text));
    let end = heading.into_iter().chain(example).min()?;
    let list = heading.map_or(Vec::new(), |at| items.split_off(at + 1));
    items.truncate(end);
    Some((items, list))
}

/// The sentences of the description, and the lines of the list.
pub fn split(html: &str) -> Option<(Vec<String>, Vec<String>)> {
    let (description, list) = parts(html).filter(|_| !html.contains(is_hangul))?;
    let is_listed = list.first().is_some_and(|item| item.level > 0);
    let goes_on = |item: &Item| match is_listed {
        true => item.level > 0,
        false => !pattern!(r"(?i)^(#|follow.?up|example)").is_match(&item.text),
    };
    let sentences = description.iter().flat_map(|item| sentences(&item.text)).map(String::from);
    Some((sentences.collect(), list.into_iter().take_while(goes_on).map(|item| item.text).collect()))
}

pub fn sentences(text: &str) -> Vec<&str> {
    let (mut all, mut start) = (Vec::new(), 0);
    let (mut counted, mut depth, mut quotes_one) = (0, 0, false);
    for (at, _) in text.match_indices(". ") {
        let (before, new) = (&text[start..at], &text[counted..at]);
        depth += new.matches('(').count() as isize - new.matches(')').count() as isize;
        (counted, quotes_one) = (at, quotes_one || new.contains("'('"));
        let is_open = depth > 0 && !quotes_one;
        if !is_open
            && !text[at..].starts_with(". (i.e")
            && !["i.e", "e.g", " ie", "..", "'"]
                .iter()
                .any(|end| before.ends_with(end) && (*end != "'" || text[at + 2..].starts_with('\'')))
        {
            all.push(&text[start..=at]);
            (start, depth, quotes_one) = (at + 2, 0, false);
        }
    }
    all.push(&text[start..]);
    all
}

/// For each method with its number of arguments, the type and the name that the description gives each of those, or none.
pub fn signatures(html: &str, methods: &[(String, usize)]) -> Vec<Vec<(String, String)>> {
    let (description, _) = parts(html).unwrap_or_default();
    let calls: Vec<_> =
        description.iter().flat_map(|item| pattern!(r"(\w+) ?\(([^()]*)\)").captures_iter(&item.text)).collect();
    let argument = |text: &str| {
        let found = whole!(r" *(?:(.*?)[ *&]+)?([a-z_]\w*)(?:\[\])* *").captures(text)?;
        Some((found.get(1).map_or("", |kind| kind.as_str()).to_owned(), found[2].to_owned()))
    };
    let signature = |(name, count): &(String, usize)| {
        let own = calls.iter().filter(|call| call[1].eq_ignore_ascii_case(name));
        let lists = own.filter_map(|call| call[2].split(',').map(argument).collect::<Option<Vec<_>>>());
        // A declaration has types, and a mention in passing has none.
        lists.filter(|list| list.len() == *count).min_by_key(|list| list[0].0.is_empty()).unwrap_or_default()
    };
    methods.iter().map(signature).collect()
}

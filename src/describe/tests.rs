//! Statements go through the real page reader, parser and model.

mod contests;
mod functions;

use serde_json::Value;

use super::claim::{Claim, Source};
use super::description::Description;
use super::{layout, merge, statement};
use crate::input::spec::{self, Rule};
use crate::input::{Form, Input};
use crate::interface::{Conventions, Type};
use crate::page;
use crate::rng::Rng;

fn with_statement(mut description: Description, text: &str) -> Description {
    let readings = statement::read(&page::sections(&page::blocks(text)), &description);
    merge::add_readings(&mut description, readings);
    description
}

/// `params` is written as `a: int[], s: string`.
fn of_function(params: &str, text: &str) -> Description {
    let param = |param: &str| {
        let (name, kind) = param.split_once(": ").unwrap();
        (name.to_owned(), Type::try_from(kind.to_owned()).unwrap())
    };
    let params: Vec<_> = params.split(", ").map(param).collect();
    let names = params.iter().map(|(name, _)| name.clone()).collect();
    with_statement(Description::new(Form::Parameters(params), names, Conventions::LEETCODE, Vec::new()), text)
}

fn of_program(text: &str, example: &str) -> Option<Description> {
    let examples: Vec<Input> =
        Some(example).filter(|text| !text.is_empty()).map(|text| Input::Text(text.into())).into_iter().collect();
    let read = layout::read(&page::sections(&page::blocks(text)), &examples)?;
    let mut description = Description::new(Form::Layout(read.text), Vec::new(), Conventions::NONE, examples);
    description.layout_is_guessed = !read.is_sure;
    description.fields = read.fields;
    description.layout_rules = read.rules;
    Some(with_statement(description, text))
}

fn rules_of(description: &Description) -> String {
    let known = description.known();
    spec::chained(&known.iter().collect::<Vec<_>>()).join("; ")
}

fn is_sure(claim: &Claim) -> bool {
    matches!(claim.source, Source::Read { is_sure: true, .. })
}

#[test]
fn a_printed_rule_reads_back_as_itself() {
    let pieces = [
        "n",
        "a[i]",
        "e[i][0]",
        "a[i+1]",
        "len(s)",
        "|x|",
        "2",
        "10^9",
        "0.25",
        "-3",
        "min(n, 5)",
        "(n - 1)",
        "sum(a)",
    ];
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let mut formula = || {
            let mut text = pieces[rng.below(pieces.len())].to_owned();
            for _ in 0..rng.below(4) {
                text = format!(
                    "({text}) {} {}",
                    ["+", "-", "*", "/", "%", "^"][rng.below(6)],
                    pieces[rng.below(pieces.len())]
                );
            }
            text
        };
        let written = format!("{} <= {} != {}", formula(), formula(), formula());
        let rules: Vec<Rule> = spec::rules(&written).unwrap();
        let printed = spec::chained(&rules.iter().collect::<Vec<_>>());
        let again: Vec<Rule> = printed.iter().flat_map(|line| spec::rules(line).unwrap()).collect();
        assert_eq!(again, rules, "{written} became {printed:?}");
    }
}

#[test]
fn a_saved_description_reads_back_as_itself() {
    let mut rng = Rng::new(2);
    for _ in 0..40 {
        let mut example = || {
            let count = rng.between(2, 5);
            let rows: String = (0..count)
                .map(|_| format!("{} {} {}\n", rng.below(9), rng.below(500), ["a\"b", "#x", "c\\"][rng.below(3)]))
                .collect();
            Input::Text(format!("{count} {}\n{rows}", rng.below(4)))
        };
        let examples = vec![example(), example()];
        let text = layout::read(&[], &examples).unwrap().text;
        let mut description = Description::new(Form::Layout(text.clone()), Vec::new(), Conventions::NONE, examples);
        let observations = super::guess::observe(&description, 10);
        merge::add_guesses(&mut description, observations);
        let saved: Value = toml::from_str(&super::table(&description)).unwrap();
        let lines = saved["input"]["constraints"].as_str().unwrap().lines().map(spec::without_comment);
        let again: Vec<Rule> =
            lines.filter(|line| !line.is_empty()).flat_map(|line| spec::rules(line).unwrap()).collect();
        let is_saved = |claim: &&Claim| {
            claim.is_guess(super::claim::GuessKind::Bound) || claim.is_guess(super::claim::GuessKind::Firm)
        };
        let kept: Vec<&Rule> =
            description.guesses_at(super::USUAL_STEP).filter(is_saved).map(|claim| &claim.rule).collect();
        assert_eq!(again.iter().collect::<Vec<_>>(), kept);
        assert_eq!(saved["input"]["layout"].as_str().unwrap().trim_end(), text);
    }
}

#[test]
fn no_text_causes_a_panic() {
    let pieces = "k|s|v|g|n|v[i]|g[i][j]|a_i|a_{1,|}|.length|[|]|(|)|,|'|'é'|\"|`|$|-|0|9|2,000|0.5|3만|≤|<=|==|!=|…|:| | |\n|\\| is | and | or \
        | consists of |digits|Node.val|unique|sorted|in the range |the first line | lines | integers |each test case |—|의 |길이|는 |이상 |이하\
        |개의 줄|첫째 줄에 |주어진다. |😀|𝑛|⋅105|<li>|<sup>|<pre>|</pre>|min(";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut rng = Rng::new(11);
    for round in 0..600 {
        let text: String = (0..rng.below(16)).map(|_| pieces[rng.below(pieces.len())]).collect();
        let description = match round % 3 {
            0 => Some(of_function("k: int, s: string, v: int[], g: int[][]", &format!("{text}\nConstraints\n{text}"))),
            1 => of_program(&format!("Input\nThe first line contains n. {text}"), "2\n1 2\n"),
            _ => of_program(&format!("<h3>Input</h3><pre>N\n{text}</pre>"), "2\n1 2\n"),
        };
        assert!(description.is_some_and(|description| description.bears_out(&[])), "{text}");
    }
}

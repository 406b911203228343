//! A description as the `[input]` table of `judge.toml`.

use super::claim::{Claim, GuessKind, Source, USUAL_STEP};
use super::description::Description;
use crate::input::Form;
use crate::input::spec::chained;
use crate::text;

/// Remarks are lined up after rules of up to this width.
const WIDEST_ALIGNED: usize = 40;

/// A guess that chance can explain is commented out, so that it never becomes a rule unseen.
pub fn table(description: &Description) -> String {
    let is_shown = |claim: &&Claim| claim.guess().is_none_or(|guess| guess.steps.contains(&USUAL_STEP));
    let claims: Vec<&Claim> = description.claims.iter().filter(is_shown).collect();
    let mut lines: Vec<(String, String)> = Vec::new();
    for together in claims.chunk_by(|a, b| belong_together(a, b)) {
        let is_weak = together[0].is_guess(GuessKind::Hint) || together[0].is_guess(GuessKind::Likely);
        for line in chained(&together.iter().map(|claim| &claim.rule).collect::<Vec<_>>()) {
            lines.push((
                if is_weak { format!("# {line}") } else { line },
                remark(&together[0].source, !description.examples.is_empty()),
            ));
        }
    }
    let width =
        lines.iter().map(|(rule, _)| text::width(rule)).filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
    let remarked =
        |(rule, remark): (String, String)| if remark.is_empty() { rule } else { format!("{rule:width$}  # {remark}") };
    let unread = description.unread.iter().map(|line| format!("# not understood: {line}"));
    let constraints = quoted(lines.into_iter().map(remarked).chain(unread));
    let mut table = "[input]\n".to_owned();
    if let Form::Layout(layout) = &description.form {
        if description.layout_is_guessed {
            table += &format!("# {}\n", description.origin_of_layout());
        }
        table += &format!("layout = {}\n", quoted(layout.lines().map(String::from)));
    }
    table + &format!("constraints = {constraints}\n")
}

/// The two ends of one guessed range do, and so do the rules of one line or sentence.
fn belong_together(first: &Claim, second: &Claim) -> bool {
    match (first.guess(), second.guess()) {
        (Some(a), Some(b)) => (a.kind, &a.evidence) == (b.kind, &b.evidence),
        _ => first.source == second.source,
    }
}

fn remark(source: &Source, has_examples: bool) -> String {
    match source {
        Source::Stated(_) => String::new(),
        Source::Read { sentence, is_sure: true } => format!("from the statement: {}", text::shorten(sentence, 70)),
        Source::Read { sentence, is_sure: false } => {
            format!("from the statement, unsure: {}", text::shorten(sentence, 70))
        }
        Source::Guessed(guess) => match guess.kind {
            _ if !has_examples => "guessed, with no example".into(),
            GuessKind::Bound | GuessKind::Firm => format!("guessed: the examples have {}", guess.evidence),
            GuessKind::Hint | GuessKind::Likely => {
                "true of the examples, maybe by chance; keep it if it is a rule".into()
            }
        },
    }
}

/// A string of TOML with these lines.
fn quoted(lines: impl Iterator<Item = String>) -> String {
    let safe = |line: String| line.replace('\\', "\\\\").replace("\"\"\"", "\"\"\\\"").replace(char::is_control, " ");
    format!("\"\"\"\n{}\"\"\"", lines.map(|line| safe(line) + "\n").collect::<String>())
}

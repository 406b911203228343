//! What a search did not or could not do.

use super::large::Swept;
use super::search::{CALLS_FOR_EACH_INPUT, Searched};
use super::tester::{Excuse, Failure};
use crate::error::Error;
use crate::results::Source;
use crate::supply::Supply;
use crate::text;

fn on_one_line(failure: &Failure) -> String {
    text::cut(&text::list(failure.excerpt().lines(), " / "), 200)
}

pub fn on_dropped(searched: &Searched, supply: &Supply) -> Vec<String> {
    let why = |excuse: Excuse| {
        match (excuse, &searched.first_unanswered, &searched.doubt) {
        (Excuse::Disputed, ..) => "the references disagreed".into(),
        (Excuse::Unanswered, Some(first), _) => format!("a reference gave no answer (the first was {})", first.verdict),
        (Excuse::BeyondExamples, ..) => {
            "the solver went over a limit, but only beyond the examples' ranges; state the bounds to count that".into()
        }
        (Excuse::ReferenceTrips, ..) => "the answers differed, but the reference itself overflows or reads out of bounds".into(),
        (Excuse::Undecided, ..) => "the answers differed, but both may be right; a checker could tell".into(),
        (Excuse::MayBreakASentence, _, Some(doubt)) => format!(
            "the solver failed, but which may break a sentence that was not understood: `{}` gets {}; if that input is allowed, \
             it is a real failure",
            on_one_line(doubt),
            doubt.result.verdict
        ),
        (Excuse::BreaksAPromise, _, Some(doubt)) => {
            let input = on_one_line(doubt);
            let rule = text::list(supply.maker.standing(&doubt.case).broken_promise, "");
            format!(
                "the solver failed, but which are probably not allowed: `{input}` gets {}, and breaks `{rule}`, which every \
                 example meets; if that is not a rule, run `rj infer --save` and search again",
                doubt.result.verdict
            )
        }
        _ => "the solver differed, but the reference's answer was unlike those of the examples; state the constraints to count that".into(),
    }
    };
    let note = |&(excuse, count): &(Excuse, u64)| {
        format!("dropped {} on which {}", text::count(count as usize, "input"), why(excuse))
    };
    searched.dropped.iter().map(note).collect()
}

/// What the inputs at the bounds left open.
pub fn on_large(swept: &Swept, has_reference: bool) -> Vec<String> {
    let mut notes = Vec::new();
    if swept.untried > 0 {
        notes.push(format!(
            "there was no time for {} at the bounds; raise --for",
            text::count(swept.untried, "pattern")
        ));
    }
    if has_reference && swept.uncompared > 0 {
        let inputs = text::count(swept.uncompared, "large input");
        notes.push(format!(
            "the answers to {inputs} were not compared, since the reference is too slow for them, or failed"
        ));
    }
    notes
}

/// One that seeds itself from the clock prints the same for a whole second.
pub fn on_generator(searched: &Searched, supply: &Supply) -> Option<Error> {
    let Searched { runs, made, .. } = *searched;
    if supply.maker.source() != Source::Generator
        || made < CALLS_FOR_EACH_INPUT * runs.max(1)
        || searched.failure.is_some()
    {
        return None;
    }
    let printed = if runs == 1 { "the same input in all".into() } else { format!("only {runs} different inputs in") };
    Some(Error::new(format!(
        "the generator printed {printed} {made} runs; it must seed its randomness with the seed that it is given"
    )))
}

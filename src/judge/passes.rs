//! A multi-pass problem, whose checker gives the solver a new input for each further run.

use std::fs;

use super::ruling::Ruling;
use crate::decode::Content;
use crate::error::{Context, Result};
use crate::files;
use crate::problem::{Case, Data, Extras, Pass, Problem};
use crate::results::PassShown;
use crate::solver::Run;
use crate::verdict::{Fail, Verdict};

/// A checker asks for another pass by leaving this in its folder.
pub const NEXT_INPUT: &str = "nextpass.in";

/// `once` makes one pass. The time and the memory are the greatest of any pass.
pub fn run(
    problem: &Problem,
    case: &Case,
    most: usize,
    once: impl Fn(&Case) -> Result<(Run, Ruling)>,
) -> Result<(Run, Ruling)> {
    let feedback = files::scratch()?;
    let mut case = case.clone();
    let mut shown = Vec::new();
    let mut worst = Run::default();
    loop {
        let number = shown.len() + 1;
        let next = feedback.path().join(NEXT_INPUT);
        let pass = Some(Pass { number, feedback: feedback.path().into() });
        case.extras = Some(Extras { pass, ..case.extras.as_deref().cloned().unwrap_or_default() }.into());
        let (run, mut ruling) = once(&case)?;
        worst = Run { time: run.time.max(worst.time), memory: run.memory.max(worst.memory), ..run };
        let output = ruling.evidence.actual.clone();
        let transcript = std::mem::take(&mut ruling.evidence.transcript);
        shown.push(PassShown { input: problem.input_of(&case).excerpt(), output, transcript });
        let fault = match ruling.verdict {
            _ if !next.exists() => None,
            Verdict::Ac if number < most => {
                let input = Content::text(fs::read(&next).for_judge("read the next pass's input")?);
                fs::remove_file(&next).for_judge("remove the next pass's input")?;
                case.data = Data::Streams { input, expected: case.expected() };
                continue;
            }
            Verdict::Ac => Some(format!("the checker asked for more than the {most} passes that are allowed")),
            Verdict::Wa => Some("the checker rejected it, but also asked for another pass".into()),
            _ => None,
        };
        ruling = fault.map_or(ruling, |fault| Fail::new(Verdict::Je, fault).into());
        if !ruling.is_accepted() {
            ruling.message = Some(format!("in pass {number}, {}", ruling.message.unwrap_or_default()));
        }
        ruling.evidence.passes = shown;
        return Ok((worst, ruling));
    }
}

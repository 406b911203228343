//! The outline of one problem under `bench --history`.

use super::Detail;
use super::outline::{Block, Span, Table, Tone, plain, span};
use super::ratio::{interval, times};
use crate::results::{BenchedProblem, BenchedSolver, CommitTime, Outcome};
use crate::text::{self, count};
use crate::units::show_nanos;

pub fn outline(problem: &BenchedProblem, range: &str, margin: f64, detail: Detail) -> Vec<Block> {
    let (changed, unchanged): (Vec<_>, Vec<_>) =
        problem.solvers.iter().partition(|solver| solver.history_start.is_some());
    let mut blocks = Vec::new();
    for solver in changed {
        if detail > Detail::Quiet {
            blocks.push(Block::Title(plain(format!(
                "{}: {} over {range}, on {}",
                problem.name,
                solver.name,
                count(problem.cases, "case")
            ))));
            let titles = ["Commit", ">Time", ">vs newest", ">99% interval", "vs previous", "Subject"];
            blocks.push(Table::block(&titles, solver.commits().map(row).collect()));
        }
        blocks.extend(findings(solver, margin).into_iter().map(Block::Line));
    }
    if !unchanged.is_empty() && detail > Detail::Quiet {
        let names = text::list(unchanged.iter().map(|solver| &solver.name), ", ");
        blocks.push(Block::Line(span(Tone::Faint, format!("no commit of {range} changes {names}"))));
    }
    blocks
}

pub fn tone(outcome: Outcome) -> Tone {
    match outcome {
        Outcome::Slower => Tone::Bad,
        Outcome::Faster => Tone::Good,
        Outcome::Inconclusive | Outcome::Failed => Tone::Caution,
        Outcome::Same | Outcome::Baseline => Tone::Plain,
    }
}

fn row(time: &CommitTime) -> Vec<Span> {
    let step = match time.outcome {
        Outcome::Baseline => String::new(),
        Outcome::Failed => "passed over".into(),
        Outcome::Slower | Outcome::Faster => format!("{} ({})", time.outcome, times(time.step)),
        outcome => outcome.to_string(),
    };
    let is_newest = time.ratio_low.is_some() && time.ratio_low == time.ratio_high;
    vec![
        plain(text::short_id(&time.commit)),
        plain(time.time_ns.map_or(String::new(), show_nanos)),
        plain(times(time.ratio)),
        span(Tone::Faint, if is_newest { String::new() } else { interval(time.ratio_low, time.ratio_high) }),
        span(tone(time.outcome), step),
        plain(text::shorten(&time.subject, 40)),
    ]
}

/// What was passed over, and where each slowdown began.
fn findings(solver: &BenchedSolver, margin: f64) -> Vec<Span> {
    let mut lines = Vec::new();
    let mut untimed = Vec::new();
    for time in solver.commits() {
        let name = &solver.name;
        let id = text::short_id(&time.commit);
        if let Some(why) = &time.message {
            lines.push(span(Tone::Caution, format!("{name} at {id} {why}")));
            untimed.push(id);
            continue;
        }
        let earlier = std::mem::take(&mut untimed);
        if time.outcome == Outcome::Slower {
            let doubt = if earlier.is_empty() { String::new() } else { format!(", or at {}", earlier.join(" or ")) };
            lines.push(span(
                Tone::Bad,
                format!("{name}: a slowdown of {} began at {id} ({}){doubt}", times(time.step), time.subject),
            ));
        }
    }
    let was_faster =
        solver.commits().filter(|time| time.ratio_high.is_some_and(|high| high * (1.0 + margin) < 1.0)).last();
    if let Some(time) = was_faster
        && solver.commits().all(|time| time.outcome != Outcome::Slower)
    {
        let factor = times(time.ratio.map(f64::recip));
        let id = text::short_id(&time.commit);
        lines.push(span(
            Tone::Bad,
            format!("{}: it takes {factor} its time at {id}, though no single commit is proven slower", solver.name),
        ));
    }
    lines
}

//! Describing a problem's input from all that there is: `judge.toml`, then the statement, then the
//! examples. A lower source fills only what a higher one leaves open.

mod class;
mod description;
mod evidence;
mod known;
mod layout;
mod queries;
mod ranges;
mod relations;
mod squares;
mod strings;

use serde_json::Value;

pub use description::{Description, STEPS, USUAL_STEP};

use self::description::Guess;
use self::evidence::Evidence;
use crate::error::{Error, Result};
use crate::input::{Flaw, Form, Input, Manner, Model, Plan, Sampler, Tests};
use crate::problem::{Case, Problem};
use crate::rng::Rng;
use crate::text;

const MOST_EXAMPLES: usize = 50;
const LARGEST_EXAMPLE: u64 = 1 << 16;
/// Reading a larger case into values would cost more than judging it.
const LARGEST_CHECKED: u64 = 1 << 24;
const LARGEST_SPLIT: u64 = 1 << 22;
/// Wider rows than this are taken for a matrix's.
const MOST_COLUMNS: usize = 6;

/// A case's input, unless it is larger than `most` bytes.
pub fn input_of(problem: &Problem, case: &Case, most: u64) -> Option<Input> {
    match case.call() {
        Some(call) => (call.arguments.json.len() as u64 <= most).then(|| Input::Arguments(case.args())),
        None => {
            let bytes =
                problem.input_of(case).bytes(most.saturating_add(1)).ok().filter(|bytes| bytes.len() as u64 <= most)?;
            Some(Input::Text(text::show_bytes(&bytes)))
        }
    }
}

pub fn examples(problem: &Problem) -> Vec<Input> {
    let mut all: Vec<Input> = Vec::new();
    for input in problem.cases.iter().filter_map(|case| input_of(problem, case, LARGEST_EXAMPLE)).take(MOST_EXAMPLES) {
        all.extend((!all.contains(&input)).then_some(input));
    }
    all
}

/// `extra` constraints are from the command line, and `size` is how far a count that nothing bounds may go.
pub fn describe(problem: &Problem, examples: Vec<Input>, extra: &[String], size: usize) -> Result<Description> {
    let mut description = known::stated(problem, examples, extra)?;
    let stated = description.model([].iter()).map_err(|flaw| error_of(problem, &description, flaw))?;
    // An example outside what is stated must not widen it, but may still be all that shows a type.
    let valid: Vec<Input> =
        description.examples.iter().filter(|input| stated.admit(input).is_some()).cloned().collect();
    if !valid.is_empty() || !description.layout_is_guessed {
        description.examples = valid;
    }
    known::add_statement(problem, &mut description)?;

    let columns = columns(&description);
    let forcing: Vec<Guess> = columns
        .iter()
        .flat_map(|(guess, position)| {
            [guess.clone(), Guess { text: format!("{position} == {position}"), ..guess.clone() }]
        })
        .collect();
    let model = description
        .model(forcing.iter())
        .or_else(|_| description.model([].iter()))
        .map_err(|flaw| error_of(problem, &description, flaw))?;
    let mut evidence = Evidence::new(&description, model);
    evidence.guesses.extend(columns.into_iter().map(|(guess, _)| guess));
    relations::guess(&mut evidence);
    squares::guess(&mut evidence);
    strings::guess(&mut evidence);
    let mut relations = std::mem::take(&mut evidence.guesses);
    // A few calls with different arguments promise nothing, and a repeat is what breaks most classes.
    let is_design = problem.interface.function().is_some_and(|function| function.class.is_some());
    relations.retain(|guess| !is_design || !guess.text.starts_with("distinct("));
    ranges::guess(&mut evidence, size);
    let bounds = evidence.guesses;
    // Only a rule of the user's that every example breaks can be at odds with a guess, and it wins.
    for guess in bounds.into_iter().chain(relations) {
        let fits = |step: usize| description.model(description.guesses_at(step).chain([&guess])).is_ok();
        if stated_holds(&description, &stated) || fits(guess.steps.start) {
            description.guesses.push(guess);
        }
    }
    Ok(description)
}

fn stated_holds(description: &Description, stated: &Model) -> bool {
    description.examples.first().is_some_and(|input| stated.admit(input).is_some())
}

/// Arrays of rows that all have one small width, each with a name for its first column.
fn columns(description: &Description) -> Vec<(Guess, String)> {
    let (Form::Parameters(params), Ok(model)) = (&description.form, description.model([].iter())) else {
        return Vec::new();
    };
    let of_param = |(at, (name, kind)): (usize, &(String, crate::interface::Type))| {
        let lists: Vec<&Vec<Value>> =
            description.examples.iter().filter_map(|input| input.arguments()?[at].as_array()).collect();
        let mut widths = lists.iter().copied().flatten().map(|row| row.as_array().map(Vec::len));
        let width = widths
            .next()
            .flatten()
            .filter(|&first| (1..=MOST_COLUMNS).contains(&first) && widths.all(|own| own == Some(first)))?;
        let text = format!("len({name}[i]) == {width}");
        let is_stated = description.known().contains(&text);
        let is_open = kind.depth() == 2
            && kind.node().is_none()
            && (is_stated || !model.overrules(&format!("len({name}[i]) <= {width}")));
        let guess = Guess {
            text,
            steps: 0..if is_stated { 0 } else { STEPS },
            seen: format!("only rows of {width}"),
            fills_a_gap: !is_stated,
            is_likely: false,
        };
        let position = if kind.leaf().is_text() { format!("len({name}[i][0])") } else { format!("{name}[i][0]") };
        (is_open && (is_stated || lists.iter().any(|rows| rows.len() != width))).then_some((guess, position))
    };
    params.iter().enumerate().filter_map(of_param).collect()
}

fn error_of(problem: &Problem, description: &Description, flaw: Flaw) -> Error {
    match flaw {
        Flaw::Constraint(at, message) => known::placed(problem, description.stated.get(at), message),
        Flaw::Layout(_, message) => known::placed(problem, None, message),
    }
}

/// Why no input can be made: the first stated constraint with which none comes out.
pub fn why_impossible(problem: &Problem, description: &Description) -> Error {
    let lines = description.known();
    let can_be_met = |count: usize| {
        let lines: Vec<String> = lines[..count]
            .iter()
            .cloned()
            .chain(description.guesses_at(STEPS - 1).map(|guess| guess.text.clone()))
            .collect();
        let Ok(sampler) =
            Model::new(&description.form, &lines, &description.examples).map(|model| Sampler::new(model, &[]))
        else {
            return true;
        };
        (0..40).any(|seed| {
            sampler.sample(&mut Rng::new(seed), Plan { size: 1 + seed as usize / 2, manner: Manner::Bold }).is_some()
        })
    };
    let culprit =
        (1..=description.stated.len()).find(|&count| !can_be_met(count)).map(|count| &description.stated[count - 1]);
    let message = "no input was found that meets this together with the other constraints; correct one of them, or write a generator";
    let unstated = "no input was found that meets all that `rj infer` shows; save that with --save and correct it, or write a generator";
    culprit.map_or_else(
        || Error::new(unstated).in_file(&problem.dir),
        |line| known::placed(problem, Some(line), message.into()),
    )
}

/// The case's input as a list of tests, if it can be one, and whether its layout is stated.
pub fn tests_in(problem: &Problem, case: &Case) -> Option<(Tests, bool)> {
    let (input, mut examples) = (input_of(problem, case, LARGEST_SPLIT)?, examples(problem));
    if examples.is_empty() {
        examples.push(input.clone());
    }
    let description = known::stated(problem, examples, &[]).ok()?;
    Some((Tests::of(&description.model([].iter()).ok()?, input.text()?)?, !description.layout_is_guessed))
}

/// A warning for each of these cases that `[input]` rules out. Fails if that table is malformed.
pub fn check_cases<'a>(problem: &Problem, cases: impl Iterator<Item = &'a Case>) -> Result<Vec<Error>> {
    if problem.input.as_ref().is_none_or(|input| input.layout.is_none() && input.constraints.is_empty()) {
        return Ok(Vec::new());
    }
    let description = known::stated(problem, examples(problem), &[])?;
    let model = description.model([].iter()).map_err(|flaw| error_of(problem, &description, flaw))?;
    let complaint = |case: &Case| {
        let error = match model.read(&input_of(problem, case, LARGEST_CHECKED)?) {
            Err(_) if description.layout_is_guessed => return None,
            Err((line, why)) => {
                Error::new(format!("the case {} does not follow [input]: {why}", case.name)).at(line + 1, 1)
            }
            Ok(values) => {
                let (at, shown) = model.broken(&values).next()?;
                let shown = shown.map_or(String::new(), |shown| format!(" ({shown})"));
                Error::new(format!(
                    "the case {} breaks `{}`{shown}; correct it, or the constraint",
                    case.name,
                    description.stated.get(at)?.text
                ))
            }
        };
        Some(case.path.iter().fold(error, |error, path| error.in_file(path)))
    };
    Ok(cases.filter_map(complaint).collect())
}

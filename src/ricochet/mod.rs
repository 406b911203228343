//! Ricochet Robot (Programmers problem 169199), as a built-in problem.

mod edit;
mod generate;
pub mod grid;
mod picture;
mod route;
mod svg;

use ricochet_judge::{Builtin, Fault, Inputs, Registry, Rng, Value};

/// `judge.toml` may raise the statement's bound of 100 up to here, which all registered solvers handle.
const LONGEST_SIDE: usize = 2000;

pub struct Ricochet {
    pub solvers: fn() -> Registry,
}

fn rows(args: &[Value]) -> impl Iterator<Item = &str> {
    args.first().and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

fn board(args: &[Value]) -> Vec<String> {
    rows(args).map(String::from).collect()
}

impl Builtin for Ricochet {
    fn id(&self) -> &'static str {
        "ricochet"
    }

    fn config(&self) -> &'static str {
        include_str!("defaults.toml")
    }

    fn solvers(&self) -> Registry {
        (self.solvers)()
    }

    fn programmers_number(&self) -> Option<u32> {
        Some(169_199)
    }

    fn starter_files(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("cases/sample/1.in", include_str!("../../cases/sample/1.in")),
            ("cases/sample/1.out", include_str!("../../cases/sample/1.out")),
            ("cases/sample/2.in", include_str!("../../cases/sample/2.in")),
            ("cases/sample/2.out", include_str!("../../cases/sample/2.out")),
            ("solutions/turn-deque.py", include_str!("../../solutions/turn-deque.py")),
        ]
    }

    fn check_input(&self, args: &[Value]) -> Result<(), Fault> {
        if rows(args).count() > LONGEST_SIDE || rows(args).any(|row| row.len() > LONGEST_SIDE) {
            return Err(Fault::new(
                format!("a side is longer than {LONGEST_SIDE}, the most that the solvers handle; shorten it"),
                &[0],
            ));
        }
        for (mark, meaning) in [('R', "robot"), ('G', "goal")] {
            let mut places = rows(args)
                .enumerate()
                .flat_map(|(row, cells)| cells.match_indices(mark).map(move |(column, _)| [0, row, column]));
            match (places.next(), places.next()) {
                (None, _) => {
                    return Err(Fault::new(format!("the board has no {meaning}; mark one cell with `{mark}`"), &[0]));
                }
                (_, Some(second)) => {
                    return Err(Fault::new(format!("this is a second {meaning}; keep one `{mark}`"), &second));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_answer(&self, answer: &Value) -> Result<(), String> {
        let possible = answer.as_f64().is_some_and(|moves| moves.fract() == 0.0 && moves >= -1.0);
        if possible { Ok(()) } else { Err("write one whole number: the fewest moves, or -1".into()) }
    }

    fn inputs(&self) -> Option<&dyn Inputs> {
        Some(self)
    }

    fn picture(&self, args: &[Value]) -> Option<String> {
        Some(picture::text(&board(args)))
    }

    fn svg(&self, args: &[Value]) -> Option<String> {
        Some(svg::svg(&board(args)))
    }
}

impl Inputs for Ricochet {
    fn varied(&self, rng: &mut Rng, size: usize) -> Vec<Value> {
        vec![generate::varied(rng, size.max(3)).into()]
    }

    fn plain(&self, rng: &mut Rng, size: usize) -> Vec<Value> {
        // One past the longest side is enough for the input check to refuse it.
        vec![generate::plain(rng, size.clamp(3, LONGEST_SIDE + 1)).into()]
    }

    fn demanding(&self, rng: &mut Rng, size: usize) -> Vec<Value> {
        vec![generate::solvable(rng, size.clamp(3, LONGEST_SIDE + 1)).into()]
    }

    fn demanding_kind(&self) -> &'static str {
        "random boards with the goal as many moves away as it can be"
    }

    fn mutate(&self, rng: &mut Rng, args: &[Value], _size: usize) -> Vec<Value> {
        vec![edit::mutate(rng, &board(args)).into()]
    }

    fn smaller<'a>(&'a self, args: &'a [Value]) -> Box<dyn Iterator<Item = Vec<Value>> + 'a> {
        Box::new(edit::smaller(&board(args)).map(|board| vec![board.into()]))
    }
}

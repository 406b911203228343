//! Judging: choosing what runs, running it on rayon's pool, and ruling on each case.

mod checker;
mod panel;
mod plan;
mod referee;
mod select;

pub use panel::Panel;
pub use plan::{Options, Prepared, prepare, run, run_prepared};
pub use referee::{Pace, Referee};
pub use select::{Scope, Selection, select};

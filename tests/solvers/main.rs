//! The Ricochet solvers against an oracle, and the shipped cases against the usual mistakes.

mod agreement;
mod cases;
mod hunting;
mod mistakes;
mod oracle;
mod roster;

#[path = "../../src/ricochet"]
mod ricochet {
    pub mod edit;
    pub mod generate;
    pub use crate::roster::grid;
    pub mod route;
}

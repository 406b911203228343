//! What rj knows of programming languages: their commands, toolchains, sources and drivers.

pub mod crash;
mod driver;
pub mod guards;
mod hints;
mod signature;
mod table;
mod toolchain;

pub use driver::Driver;
pub use signature::Signature;
pub use table::{Language, Languages, words};
pub use toolchain::{Toolchain, find_program, find_toolchain};

//! What rj knows of programming languages: their commands, toolchains, sources and drivers.

mod c_parameters;
mod candidates;
mod choice;
mod code;
pub mod crash;
mod driver;
mod glue;
pub mod guards;
mod hints;
mod scan;
mod signature;
pub mod site;
mod source;
mod table;
mod target;
mod toolchain;

pub use driver::Driver;
pub use signature::{Signature, meaning};
pub use table::{Language, Languages, words};
pub use target::Target;
pub use toolchain::{Toolchain, find_program, find_toolchain};

//! What rj knows of programming languages: their commands, toolchains, sources and drivers.

mod c_parameters;
mod candidates;
mod choice;
mod code;
pub mod crash;
mod driver;
pub mod environment;
mod glue;
mod go_imports;
pub mod guards;
mod hints;
mod mutants;
mod row;
mod scan;
mod signature;
pub mod site;
mod source;
mod table;
mod target;
mod toolchain;

pub use driver::{Costs, Driver};
pub use mutants::Mutation;
pub use row::{Language, words};
pub use signature::{Signature, meaning};
pub use table::Languages;
pub use target::Target;
pub use toolchain::{Toolchain, find_libraries, find_program, find_toolchain};

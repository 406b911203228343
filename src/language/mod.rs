//! What rj knows of programming languages. Each has a folder with its scanner, glue, driver and site habits, and a row
//! in `languages.toml` with its commands. The other files serve them all.

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rust;
mod typescript;

mod candidates;
mod choice;
mod code;
pub mod crash;
mod driver;
pub mod environment;
pub mod guards;
mod hints;
mod mutants;
mod names;
mod parts;
mod row;
mod scan;
mod signature;
pub mod site;
mod table;
mod target;
mod toolchain;
mod usual;

use serde::de::{Deserialize, Deserializer, Error};

pub use driver::{Complaint, Costs, Driver, Part, Product, Starter, Target};
pub use hints::refused_type;
pub use mutants::Mutation;
pub use row::{Language, words};
pub use rust::cargo;
pub use signature::{Signature, meaning};
pub use table::Languages;
pub use toolchain::{Toolchain, find_libraries, find_program, find_toolchain};
pub use usual::USUAL;

/// `rj init` takes the first that is installed.
pub const DRIVERS: [Driver; 10] = [
    &python::DIALECT,
    &cpp::DIALECT,
    &rust::DIALECT,
    &java::DIALECT,
    &javascript::DIALECT,
    &c::DIALECT,
    &go::DIALECT,
    &typescript::DIALECT,
    &kotlin::DIALECT,
    &csharp::DIALECT,
];

pub fn driver_named(name: &str) -> Option<Driver> {
    DRIVERS.into_iter().find(|driver| driver.name == name)
}

pub fn starters() -> impl Iterator<Item = &'static Starter> {
    DRIVERS.into_iter().flat_map(|driver| driver.starters)
}

impl<'de> Deserialize<'de> for Driver {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let known = || crate::text::list(DRIVERS.map(|driver| driver.name), ", ");
        driver_named(&name)
            .ok_or_else(|| D::Error::custom(format!("there is no driver `{name}`; use one of {}", known())))
    }
}

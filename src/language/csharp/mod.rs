//! C#.

use super::driver::{Costs, Dialect, Starter, driver_files};
use super::usual::{self, USUAL};

pub const DIALECT: Dialect = Dialect {
    name: "csharp",
    starters: &[Starter {
        language: "csharp",
        file: "Program.cs",
        program: include_str!("starter/program.cs"),
        function: None,
    }],
    files: |_| driver_files!("rj_program.csproj"),
    costs: Costs { build: 5000, run: 80 },
    extended: usual::for_virtual_machines,
    ..USUAL
};

//! How the command line wants solvers to be run, whatever the problem is.

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub sandbox: Sandbox,
    /// Whether the solvers under test get their debug build.
    pub debugs: bool,
    /// Whether what a compiler or an accepted run printed is reported.
    pub tells_all: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sandbox {
    Off,
    #[default]
    On,
    /// It is an error if solvers cannot be kept from reading the problem's files.
    Sealed,
}

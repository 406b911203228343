//! The programs that a problem brings, beside its solvers.

use std::path::{Path, PathBuf};

use crate::check::Protocol;
use crate::process::Limits;

#[derive(Clone, Default)]
pub struct Helpers {
    /// All must accept.
    pub checkers: Vec<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    /// The most times that a solver is run on one case, if that is more than once.
    pub passes: Option<usize>,
    /// Whether the interactor takes part in the first pass alone.
    pub interacts_once: bool,
    /// Scripts that its programs may import.
    pub modules: Vec<PathBuf>,
    pub validators: Vec<PathBuf>,
    /// A package's validators accept with exit code 42 alone. Others may also use 0.
    pub package_validators: bool,
    pub generator: Option<PathBuf>,
    pub limits: Option<Limits>,
}

impl Helpers {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.checkers.iter().chain(&self.interactor).chain(&self.validators).chain(&self.generator)
    }

    /// The modules in the same language as this program.
    pub fn modules_for(&self, program: &Path) -> Vec<PathBuf> {
        self.modules
            .iter()
            .filter(|module| module.extension() == program.extension() && *module != program)
            .cloned()
            .collect()
    }

    pub fn includes(&self, path: &Path) -> bool {
        // Most problems have no helper, and so need no call to the file system.
        if self.all().next().is_none() {
            return false;
        }
        path.canonicalize().is_ok_and(|path| self.all().any(|helper| *helper == path))
    }

    /// Takes from `base` what these leave unsaid. Validators add up.
    pub fn over(self, base: Self) -> Self {
        // A checker, an interactor and their protocol belong together.
        let judges = if self.protocol.is_some() { self.clone() } else { base.clone() };
        Self {
            package_validators: self.package_validators || (base.package_validators && self.validators.is_empty()),
            validators: [self.validators, base.validators].concat(),
            modules: [self.modules, base.modules].concat(),
            generator: self.generator.or(base.generator),
            limits: self.limits.or(base.limits),
            passes: self.passes.or(base.passes),
            ..judges
        }
    }
}

//! What is called in a source.

use super::c_parameters;
use super::driver::Driver;
use super::signature::Signature;

#[derive(Clone, Debug)]
pub struct Target {
    pub driver: Driver,
    /// Of the function, or of the class in a design problem.
    pub name: String,
    /// The class whose method it is.
    pub owner: Option<String>,
    /// The function's, as far as it is known.
    pub signature: Option<Signature>,
    /// In a design problem, each name that a case may call, with its definition. The constructor is first.
    pub methods: Vec<(String, Signature)>,
    /// Whether it gets what LeetCode supplies.
    pub is_site_style: bool,
    /// Whether the driver also sends the first argument back after the call.
    pub gives_back: bool,
    pub is_python2: bool,
    /// Why a failure may be rj's and not the solver's.
    pub doubt: Option<String>,
}

impl Target {
    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// The function's signature, with only the parameters that take an argument.
    pub fn taken(&self) -> Option<Signature> {
        self.signature.as_ref().map(|own| taken(self.driver, own))
    }

    /// Why a build may have failed through no fault of the source.
    pub fn excuse_for(&self, complaint: &str, version: &str) -> Option<String> {
        let is_old_syntax = self.is_python2 && complaint.contains("Missing parentheses");
        let own = self.driver.lacks_of_the_site(complaint, version).filter(|_| self.is_site_style);
        own.or(is_old_syntax.then(|| "it is written in Python 2, whose functions rj cannot call".into()))
    }

    /// The levels of array in a C function's result that only the expected one can give a length to.
    pub fn unmeasured_levels(&self) -> usize {
        self.signature.as_ref().filter(|_| self.driver == Driver::C).map_or(0, c_parameters::unmeasured_levels)
    }
}

/// Without the parameters that only take C's lengths.
pub fn taken(driver: Driver, own: &Signature) -> Signature {
    let params = if driver == Driver::C { own.params.as_deref().map(c_parameters::values) } else { own.params.clone() };
    Signature { params, body: String::new(), ..own.clone() }
}

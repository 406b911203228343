//! What follows from the function that is called in a source.

use super::driver::{Dialect, Target};
use super::signature::Signature;

impl Target {
    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// The function's signature, with only the parameters that take an argument.
    pub fn taken(&self) -> Option<Signature> {
        self.signature.as_ref().map(|signature| self.driver.taken(signature))
    }

    /// The levels of array in its result that only the expected one can give a length to.
    pub fn unmeasured_levels(&self) -> usize {
        let measured = self.signature.as_ref().zip(self.driver.lengths.as_ref());
        measured.map_or(0, |(signature, lengths)| (lengths.unmeasured_levels)(signature))
    }
}

impl Dialect {
    /// Without the parameters that only take lengths.
    pub(super) fn taken(&self, signature: &Signature) -> Signature {
        let params = match &self.lengths {
            Some(lengths) => signature.params.as_deref().map(lengths.values),
            None => signature.params.clone(),
        };
        Signature { params, body: String::new(), ..signature.clone() }
    }
}

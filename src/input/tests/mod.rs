mod layouts;
mod readings;
mod structures;

use super::*;

/// The constraints are separated by semicolons.
fn model(form: &Form, constraints: &str) -> Result<Model, Flaw> {
    Model::new(form, &constraints.split(';').map(String::from).collect::<Vec<_>>(), &[])
}

fn sampler(form: &Form, constraints: &str) -> Sampler {
    Sampler::new(model(form, constraints).unwrap_or_else(|flaw| panic!("{constraints}: {flaw:?}")), &[])
}

mod layouts;
mod patterns;
mod readings;
mod structures;

use super::*;

/// The constraints are separated by semicolons.
fn model(form: &Form, constraints: &str) -> Result<Model, Flaw> {
    Model::new(form, rules(constraints)?, &[])
}

fn rules(constraints: &str) -> Result<Vec<spec::Rule>, Flaw> {
    let mut all = Vec::new();
    for line in constraints.split(';').filter(|line| !line.trim().is_empty()) {
        all.extend(spec::rules(line).map_err(|message| Flaw::Rule(all.len(), message))?);
    }
    Ok(all)
}

fn sampler(form: &Form, constraints: &str) -> Sampler {
    Sampler::new(model(form, constraints).unwrap_or_else(|flaw| panic!("{constraints}: {flaw:?}")), &[])
}

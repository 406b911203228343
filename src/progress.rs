//! How long work tells whoever is watching that it is getting on.

pub trait Progress: Sync {
    /// A new stage of `steps` steps begins.
    fn begin(&self, stage: &str, steps: usize);
    fn reach(&self, step: usize);
    fn advance(&self);
    /// News that should not wait for the report.
    fn tell(&self, news: &str);
}

//! How a function's problem is posed, which depends on where its parameters are known from.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conventions {
    /// A solver may take the arguments in an order of its own, by their names.
    pub binds_by_name: bool,
    /// The parameters are the columns of a table, which may have been misread.
    pub may_be_misread: bool,
    /// Only the first case says what the parameters are called, so it must be saved with their names.
    pub is_named_by_cases: bool,
    /// The user declared the parameters. Where they have no bounds, the usual ones apply, and not the examples'.
    pub has_usual_ranges: bool,
    /// Every source is a function, even one that reads standard input, and gets the site's imports and types.
    pub calls_every_source: bool,
    /// A source may have been copied from a web page, with that page's odd spaces.
    pub has_pasted_sources: bool,
    /// The statement lists all that it promises, so what its examples show beyond that is chance.
    pub lists_all_promises: bool,
    /// The bounds are set to defeat a slow solution, which no smaller input does.
    pub has_telling_bounds: bool,
}

impl Conventions {
    pub const NONE: Self = Self {
        binds_by_name: false,
        may_be_misread: false,
        is_named_by_cases: false,
        has_usual_ranges: false,
        calls_every_source: false,
        has_pasted_sources: false,
        lists_all_promises: false,
        has_telling_bounds: false,
    };
    /// `[[param]]` in `judge.toml`.
    pub const STATED: Self = Self { has_usual_ranges: true, ..Self::NONE };
    /// The keys of a JSON case, which stand in no promised order.
    pub const KEYS: Self = Self { binds_by_name: true, is_named_by_cases: true, ..Self::NONE };
    pub const PROGRAMMERS: Self = Self { binds_by_name: true, may_be_misread: true, ..Self::NONE };
    pub const LEETCODE: Self = Self {
        calls_every_source: true,
        has_pasted_sources: true,
        lists_all_promises: true,
        has_telling_bounds: true,
        ..Self::NONE
    };
}

//! Fitting a problem's arguments to one solver's own signature.

use std::borrow::Cow;

use crate::interface::{Arguments, Function, Origin};
use crate::language::Signature;
use crate::text;
use crate::verdict::{Fail, Verdict};

/// The default passes every argument as it is.
#[derive(Default)]
pub struct Binding {
    /// For each of the solver's parameters, the position of the problem's that has its name. Empty
    /// unless the names are the same, in another order.
    order: Vec<usize>,
    /// For each of the solver's parameters, whether it is declared as a string.
    takes_text: Vec<bool>,
    /// Whether it takes all the arguments as one.
    is_tuple: bool,
}

impl Binding {
    /// `signatures` are those of the definitions in the solver's source.
    pub fn new(function: &Function, signatures: &[Signature]) -> Result<Self, Fail> {
        let names: Vec<&str> = function.params.iter().map(|param| param.name.as_str()).collect();
        let mut fitting = signatures.iter().filter(|signature| signature.params.len() == names.len());
        let Some(own) = fitting.next() else {
            return match signatures.first().filter(|own| function.origin == Origin::Columns && !own.params.is_empty()) {
                // The table may be what is wrong, so this is no verdict on the solver.
                Some(own) => {
                    let taken = text::list(own.params.iter().map(|param| &param.name), ", ");
                    let (columns, name) = (names.join(", "), &function.name);
                    let message = format!("the examples have the columns {columns}, and `{name}` takes {taken}");
                    Err(Fail::new(Verdict::Skip, message))
                }
                None => Ok(Self::default()),
            };
        };
        if fitting.any(|other| other != own) {
            return Ok(Self::default());
        }
        let order: Vec<usize> =
            own.params.iter().filter_map(|param| names.iter().position(|name| *name == param.name)).collect();
        let is_another_order = (0..names.len()).all(|at| order.contains(&at)) && !order.is_sorted();
        Ok(Self {
            order: if is_another_order { order } else { Vec::new() },
            takes_text: own.params.iter().map(|param| param.is_text).collect(),
            is_tuple: false,
        })
    }

    pub fn in_one_tuple(is_tuple: bool) -> Self {
        Self { is_tuple, ..Self::default() }
    }

    pub fn reorders(&self) -> bool {
        !self.order.is_empty()
    }

    /// The JSON array that the solver is called with.
    pub fn apply<'a>(&self, arguments: &'a Arguments) -> Cow<'a, str> {
        if self.is_tuple {
            return Cow::Owned(format!("[{}]", arguments.json));
        }
        let reorders = arguments.named && self.reorders();
        if !reorders && arguments.unquoted.is_empty() {
            return Cow::Borrowed(&arguments.json);
        }
        let values = arguments.values();
        let argument = |own: usize| {
            let at = if reorders { self.order[own] } else { own };
            let bare = arguments.unquoted.iter().find(|(place, _)| *place == at);
            match bare.filter(|_| self.takes_text.get(own) == Some(&true)) {
                Some((_, text)) => text.as_str().into(),
                None => values[at].clone(),
            }
        };
        Cow::Owned(Arguments::new(&(0..values.len()).map(argument).collect::<Vec<_>>()).json)
    }
}

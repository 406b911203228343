//! A design problem: a class that is made once, and then has its methods called in turn.

use std::collections::BTreeSet;

use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: String,
    /// The methods that the examples call, each with its number of arguments. The constructor is first.
    pub methods: Vec<(String, usize)>,
    /// Those whose answer is always null. Whatever they return is ignored, as on the site.
    pub void: BTreeSet<String>,
}

impl Class {
    /// The names of the two parameters.
    pub const PARAMETERS: [&str; 2] = ["calls", "args"];

    /// Each call's name and arguments, if these are the two arguments of a design problem.
    pub fn calls(arguments: &[Value]) -> Option<Vec<(&str, &[Value])>> {
        let [Value::Array(names), Value::Array(args)] = arguments else { return None };
        let is_name = |name: &&str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let call = |(name, args): (&'_ Value, &'_ Value)| (name.as_str().filter(is_name).is_some(), args.is_array());
        let is_sequence = names.len() == args.len() && names.iter().zip(args).all(|pair| call(pair) == (true, true));
        let starts_with_class = names.first()?.as_str()?.starts_with(|c: char| c.is_ascii_uppercase());
        let calls = names.iter().zip(args).filter_map(|(name, args)| match &args.as_array()?[..] {
            // Some statements write a call without arguments in this way.
            [Value::Null] => Some((name.as_str()?, &[][..])),
            args => Some((name.as_str()?, args)),
        });
        (is_sequence && starts_with_class).then(|| calls.collect())
    }

    /// None unless every example, given as its arguments and its answer, is a sequence of calls.
    pub fn of<'a>(examples: impl IntoIterator<Item = (&'a [Value], &'a Value)>) -> Option<Self> {
        let mut methods = Vec::<(String, usize)>::new();
        let mut answering = BTreeSet::new();
        for (arguments, expected) in examples {
            let calls = Self::calls(arguments)?;
            let answers = expected.as_array().filter(|answers| answers.len() == calls.len() && answers[0].is_null())?;
            for ((name, args), answer) in calls.into_iter().zip(answers) {
                if !methods.iter().any(|(known, _)| known == name) {
                    methods.push((name.into(), args.len()));
                }
                answering.extend((!answer.is_null()).then_some(name));
            }
        }
        let void = methods.iter().map(|(name, _)| name.clone()).filter(|name| !answering.contains(&**name)).collect();
        Some(Self { name: methods.first()?.0.clone(), methods, void })
    }
}

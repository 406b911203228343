//! From a row's meaning and the terms in its slots to tokens that the parser of rules takes.

use super::phrase::Slots;
use super::scope::{Scope, Subject};
use crate::input::spec::{self, Dialect, Index, Relation, Term, Token};
use crate::interface::Type;

enum Part {
    Token(Token),
    /// The meaning holds for each of these.
    Each(Vec<Term>),
}

/// The tokens, once for each thing in the slots. None if a slot is empty, or holds the wrong sort of thing.
pub fn instances(meaning: &str, slots: &Slots, scope: &Scope) -> Option<Vec<Vec<Token>>> {
    let mut parts = Vec::new();
    let mut tokens = spec::tokens(meaning, Dialect::Rule).into_iter().peekable();
    while let Some(token) = tokens.next() {
        let mut terms = match token.word().map(|name| (name, name.parse::<char>())) {
            Some((_, Ok(slot @ 'A'..='Z'))) => slots.iter().find(|(name, _)| *name == slot)?.1.clone(),
            Some((name, _)) if name.starts_with("the_") => implied(name, scope).filter(|terms| !terms.is_empty())?,
            _ => {
                parts.push(Part::Token(token));
                continue;
            }
        };
        let mut is_spread = false;
        while tokens.next_if_eq(&Token::Mark(".")).is_some() {
            match tokens.next()?.word()? {
                "all" => is_spread = true,
                "one" if terms.len() == 1 => {}
                "several" if terms.len() > 1 => {}
                "one" | "several" => return None,
                "but_last" => terms.truncate(terms.len() - 1),
                "but_first" => drop(terms.remove(0)),
                "last_one" => drop(terms.drain(..terms.len() - 1)),
                step => terms = terms.iter().map(|term| stepped(term, step, scope)).collect::<Option<_>>()?,
            }
        }
        if is_spread {
            let listed = terms.into_iter().flat_map(|term| [Token::Mark(","), Token::Term(term)]);
            parts.extend(listed.skip(1).map(Part::Token));
        } else {
            parts.push(Part::Each(terms));
        }
    }
    let count = parts.iter().map(|part| if let Part::Each(terms) = part { terms.len() } else { 1 }).max()?;
    let token = |part: &Part, at: usize| match part {
        Part::Token(token) => Some(token.clone()),
        Part::Each(terms) if terms.len() == 1 || terms.len() == count => {
            Some(Token::Term(terms[at % terms.len()].clone()))
        }
        Part::Each(_) => None,
    };
    (0..count).map(|at| parts.iter().map(|part| token(part, at)).collect()).collect()
}

/// The terms that a meaning such as `len(X)` stands for. It may have alternatives.
pub fn terms(meaning: &str, slots: &Slots, scope: &Scope) -> Option<Vec<Term>> {
    meaning.split(" | ").find_map(|choice| {
        instances(choice, slots, scope)?.iter().map(|tokens| spec::formula_in(tokens).ok()).collect()
    })
}

/// What `X.step` is. Most steps change nothing, and only ask for a sort of thing.
fn stepped(term: &Term, step: &str, scope: &Scope) -> Option<Term> {
    let owner = scope.owner(term);
    let depth = scope.depth(term);
    let is_text = scope.is_text(term);
    let levels = depth + isize::from(is_text);
    let open_indices = term.indices().iter().filter(|index| index.letter().is_some()).count();
    let (fits, result) = match step {
        "text" => (is_text, scope.leaf(term)),
        "number" => (!is_text, scope.leaf(term)),
        "leaf" => (true, scope.leaf(term)),
        "each" => (levels > 0, term.each()),
        "letter" => (is_text, scope.leaf(term).each()),
        "next" => (depth == 1, term.at(Index::Every { letter: 'i', offset: 1 })),
        "first" => (depth > 0, term.at(Index::At(0))),
        "second" => (depth > 0, term.at(Index::At(1))),
        "root" => (!term.is_constant(), Term::name(term.subject()?)),
        "list" => (depth > 0, term.clone()),
        "sized" => (levels > 0, term.clone()),
        "grid" => (levels == 2 && owner?.node.is_none(), term.clone()),
        "single" => (depth == 0 && (open_indices == 0 || term.array() == *term), term.clone()),
        "character" => (depth < 0, scope.leaf(term)),
        "linked" => (owner?.node.is_some(), term.clone()),
        "name" => (owner.is_some(), term.clone()),
        "constant" => (term.is_constant(), term.clone()),
        "formula" => (matches!(term, Term::Binary(..)) && !term.is_constant(), term.clone()),
        "measured" => (true, term.argument_of(spec::Function::Len)?.clone()),
        // The one array that it is, or that it is each element of.
        "array" if depth == 0 => (open_indices > 0, term.array()),
        "array" => (depth == 1, term.clone()),
        // All the values of its parameter together.
        "values" if depth == 0 && open_indices > 1 => (true, term.with_indices(&[])),
        "values" => (depth + open_indices as isize == 1, term.array()),
        "row" if depth == 2 => (true, term.each()),
        "row" => (depth == 1 && open_indices > 0, term.clone()),
        "pair" => (scope.width(term) == Some(2), term.clone()),
        // Rows with named columns are a list of things on a grid, and not the grid.
        "unfixed" => (scope.width(&term.each()).is_none(), term.clone()),
        _ => panic!("the grammar has no step `{step}`"),
    };
    fits.then_some(result)
}

/// What a statement means without naming it.
fn implied(name: &str, scope: &Scope) -> Option<Vec<Term>> {
    let linked = |is_wanted: fn(&Type) -> bool| {
        let roots = scope.roots(|subject| subject.node.as_ref().is_some_and(is_wanted));
        roots.iter().map(|root| scope.leaf(root).array()).collect()
    };
    Some(match name {
        "the_trees" => linked(|node| *node == Type::TreeNode),
        "the_lists" => linked(|node| *node == Type::ListNode),
        "the_nodes" => linked(|_| true),
        "the_strings" => scope.roots(|subject| subject.is_text),
        "the_arrays" => scope.roots(|subject| subject.depth > 0),
        "the_numbers" => scope.roots(|subject| !subject.is_text),
        "the_first" => scope.roots(|subject| subject.line == Some(0)).into_iter().take(1).collect(),
        "the_parents" => scope.roots(|subject| subject.depth == 1 && subject.name.starts_with("par")),
        "the_calls" => scope.roots(|subject| subject.name == crate::interface::Class::PARAMETERS[0]),
        "the_starts" => edges(scope).into_iter().map(|[start, _]| start).collect(),
        "the_ends" => edges(scope).into_iter().map(|[_, end]| end).collect(),
        "the_vertices" => edges(scope).iter().map(|[_, end]| vertices(scope, end)).collect::<Option<_>>()?,
        _ => panic!("the grammar has no name `{name}`"),
    })
}

/// The two columns of each list of edges.
pub fn edges(scope: &Scope) -> Vec<[Term; 2]> {
    if scope.is_stdin() {
        let is_column = |subject: &Subject| subject.depth == 1 && !subject.is_text;
        let pairs = scope.subjects.windows(2).filter(|pair| pair.iter().all(is_column) && pair[0].line == pair[1].line);
        // The ends of an edge are at most the number of vertices.
        let are_vertices = |pair: &&[Subject]| vertex_bound(scope, &Term::name(&pair[1].formal).each()).is_some();
        let pair = pairs.clone().find(are_vertices).or(pairs.clone().next());
        return pair.map(|pair| [0, 1].map(|at| Term::name(&pair[at].formal).each())).into_iter().collect();
    }
    let has_rows = |subject: &Subject| subject.depth == 2 && !subject.is_text && subject.node.is_none();
    let is_named =
        |subject: &Subject| crate::text::pattern("(?i)edge|road|connection|flight|highway").is_match(&subject.name);
    let mut lists = scope.roots(|subject| has_rows(subject) && is_named(subject));
    if lists.is_empty() {
        lists = scope.roots(|subject| has_rows(subject) && !subject.name.starts_with("quer"));
        lists.truncate(usize::from(lists.len() == 1));
    }
    lists.iter().map(|list| [0, 1].map(|end| list.each().at(Index::At(end)))).collect()
}

/// The number that bounds an edge's end, or else the one that is called `n` or `v`.
fn vertices(scope: &Scope, end: &Term) -> Option<Term> {
    let named = |name: &str| scope.thing_at(&super::phrase::words(name))?.0.pop().filter(|term| scope.depth(term) == 0);
    vertex_bound(scope, end).or_else(|| named("n")).or_else(|| named("v"))
}

fn vertex_bound(scope: &Scope, end: &Term) -> Option<Term> {
    let bound = scope.ceiling(end).filter(|(bound, _)| !bound.is_constant()).map(|(bound, relation)| match bound {
        Term::Binary(spec::Operator::Subtract, count, one)
            if relation == Relation::AtMost && one.as_whole() == Some(1) =>
        {
            (**count).clone()
        }
        _ => bound.clone(),
    });
    bound.filter(|bound| bound.indices().is_empty())
}

//! What an input has that a pattern can be about, and so which patterns are worth trying.

use super::pattern::{GraphShape, Pattern, TABLE_SIZES};
use super::sizes::Size;
use super::spelling::Spelling;
use crate::input::model::Model;
use crate::input::model::constraint::Constraint;
use crate::input::model::expr::{Expr, VarId};
use crate::input::model::graph::{Graph, GraphProperty};
use crate::input::model::shape::{Role, ValueKind};

/// So many variables are each taken to one end while the others are at the other.
const MOST_SINGLED_OUT: usize = 5;
const MOST_KINDS: i128 = 3;
/// Below this, a number is too small for its divisors to cost anything.
const LEAST_LARGE: i128 = 1000;

/// The pairs of columns that both point into one thing, though no rule calls them edges.
pub fn loose_graphs(model: &Model, sizes: &[Size]) -> Vec<Graph> {
    let variables = &model.shape.variables;
    let mut all = Vec::new();
    for size in sizes {
        for pair in size.pointers.windows(2).filter(|pair| variables[pair[0]].dim == variables[pair[1]].dim) {
            let is_taken =
                graphs(model).chain(&all).any(|graph| graph.vertices.is_some() && graph.ends.contains(&pair[0]));
            if !is_taken && !model.shape.dims[variables[pair[0]].dim].is_block {
                all.push(Graph {
                    property: GraphProperty::Simple,
                    vertices: Some(Expr::Variable(size.vars[0])),
                    first: model.ranges[pair[0]].low.clamp(0, 1),
                    ends: [pair[0], pair[1]],
                });
            }
        }
    }
    all
}

pub fn graphs(model: &Model) -> impl Iterator<Item = &Graph> + Clone {
    model
        .constraints
        .iter()
        .filter_map(|constraint| if let Constraint::Graph(graph) = constraint { Some(graph) } else { None })
}

/// The columns `l` and `r` of each rule `l <= r` within a row.
pub fn ranges(model: &Model) -> impl Iterator<Item = (VarId, VarId)> {
    let dim = |var: VarId| model.shape.variables[var].dim;
    let orders = model.constraints.iter().filter_map(Constraint::comparison).filter(|order| order.relation.is_order());
    let pairs = orders.filter_map(|order| order.left.variable().zip(order.right.variable()));
    pairs.filter(move |&(start, end)| dim(start) == dim(end) && !model.shape.dims[dim(start)].is_block)
}

/// Those that break the most programs come first, since time may run out.
pub fn patterns(model: &Model, sizes: &[Size], has_tests: bool) -> Vec<Pattern> {
    use Pattern::*;
    let shape = &model.shape;
    let is_count = |var: VarId| sizes.iter().any(|size| size.vars.contains(&var));
    let is_text = |var: VarId| shape.variables[var].kind == ValueKind::Text;
    let varies = |var: VarId| model.ranges[var].exact().is_none();
    let values: Vec<VarId> = (0..shape.variables.len())
        .filter(|&var| shape.variables[var].role == Role::Written && !is_count(var) && varies(var))
        .collect();
    let is_edge = |var: VarId| graphs(model).any(|graph| graph.ends.contains(&var));
    let levels = |var: VarId| {
        let arrays = shape.lineage(shape.variables[var].dim).take_while(|&dim| !shape.dims[dim].is_block);
        if is_edge(var) { 0 } else { arrays.count() + usize::from(is_text(var)) }
    };
    let is_large = |var: VarId| shape.variables[var].kind == ValueKind::Integer && model.ranges[var].high > LEAST_LARGE;
    let has = |is_it: &dyn Fn(VarId) -> bool| values.iter().any(|&var| is_it(var));
    let has_list = has(&|var| levels(var) > 0);
    let has_inside = |value: i128| {
        let is_inside = |var: VarId| model.ranges[var].low < value && value < model.ranges[var].high;
        let has_digits = |var: VarId| value == 1 && Spelling::new(model, var).alphabet.starts_with(&['0', '1', '2']);
        has(&|var| levels(var) > 0 && if is_text(var) { has_digits(var) } else { is_inside(var) })
    };
    let has_large = has(&|var| is_large(var) && !is_edge(var));
    let has_graph = graphs(model).next().is_some() || !loose_graphs(model, sizes).is_empty();
    let has_property = |property| graphs(model).any(|graph| graph.property == property);
    let has_nodes = shape.dims.iter().any(|dim| dim.depths.is_some());
    let has_grid = has(&|var| levels(var) > 1 && (is_text(var) || model.ranges[var].high <= 9));
    let has_keys = has(&|var| levels(var) > 0 && is_large(var) && model.ranges[var].high > 1000 * TABLE_SIZES[0])
        && sizes.iter().any(|size| model.ranges[size.vars[0]].high > TABLE_SIZES[1] / 2);
    let is_connected = has_property(GraphProperty::Tree) || has_property(GraphProperty::Connected);
    let first = [
        (true, Random),
        (true, Highest),
        (has_graph || has_nodes, Graph(GraphShape::Chain)),
        (ranges(model).next().is_some(), WholeRange),
        (true, Lowest),
        (has_list, Sorted),
        (has_graph, Graph(GraphShape::Star)),
        (has_tests, ManyTests),
        (has_list, Reversed),
        (has_grid, Snake { is_low: true }),
        (has_large, Prime),
        (has_list, Alternating),
    ];
    let later = [
        (has_inside(0), All(0)),
        (has_inside(1), All(1)),
        (has_list, NearLowest),
        (has_graph, Graph(GraphShape::ReversedChain)),
        (has_list, Halves),
        (has(&|var| is_text(var) && Spelling::new(model, var).alphabet.len() > 2), Nested),
        (has_list, OddEnd),
        (has_large, NearHighest),
        (has_list && has_large, Consecutive),
        (has_large, ManyDivisors),
        (has_large, PowersOfTwo),
        (has_graph && !has_property(GraphProperty::Tree), Graph(GraphShape::Dense)),
        (has_graph && !is_connected, Graph(GraphShape::Components)),
        (has_graph, Graph(GraphShape::ShuffledChain)),
        (has_graph || has_nodes, Graph(GraphShape::Binary)),
        (has_graph, Graph(GraphShape::Caterpillar)),
        (has_list, TwoValues),
        (has_list, OrganPipe),
        (has(&is_text), Palindrome),
        (has_grid, Snake { is_low: false }),
    ];
    let allowed =
        |table: &[(bool, Pattern)]| table.iter().filter(|(fits, _)| *fits).map(|(_, pattern)| *pattern).collect();
    let mut all: Vec<Pattern> = allowed(&first);
    let choosers = (0..shape.variables.len()).filter(|&var| shape.variables[var].role == Role::Alternative);
    let kinds = choosers.map(|var| model.ranges[var].high + 1).max().unwrap_or(0);
    all.extend((0..kinds.min(MOST_KINDS)).map(OneKind));
    // With one count at its least, a grid is one row or one column.
    let counts = sizes.iter().map(|size| size.vars[0]).filter(|&var| sizes.len() > 1 && varies(var));
    let others = values.iter().copied().filter(|&var| values.len() > 1 && !is_edge(var));
    all.extend(others.clone().chain(counts).take(MOST_SINGLED_OUT).map(OnlyLowest));
    all.extend(allowed(&later));
    all.extend(others.filter(|_| values.len() > 2).take(MOST_SINGLED_OUT).map(OnlyHighest));
    all.extend(TABLE_SIZES.into_iter().filter(|_| has_keys).map(Multiples));
    all
}

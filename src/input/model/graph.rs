//! Trees and graphs, whose edges are the rows of two variables.

use std::collections::HashSet;

use super::expr::{Expr, VarId};
use crate::rng::Rng;

pub type Edge = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphProperty {
    Tree,
    Connected,
    /// No loop, and no two edges between the same vertices.
    Simple,
    /// No directed cycle.
    Acyclic,
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub property: GraphProperty,
    /// The number of vertices, where it is stated.
    pub vertices: Option<Expr>,
    /// The number of the first vertex.
    pub first: i128,
    pub ends: [VarId; 2],
}

impl GraphProperty {
    /// The vertices are numbered from 0 here.
    pub fn holds(self, vertices: usize, edges: &[Edge]) -> bool {
        match self {
            Self::Tree => edges.len() + 1 == vertices && is_connected(vertices, edges),
            Self::Connected => vertices <= edges.len() + 1 && is_connected(vertices, edges),
            Self::Simple => {
                let mut seen = HashSet::new();
                edges.iter().all(|&(u, v)| u != v && seen.insert((u.min(v), u.max(v))))
            }
            Self::Acyclic => is_acyclic(edges),
        }
    }
}

fn is_connected(vertices: usize, edges: &[Edge]) -> bool {
    let mut leaders: Vec<usize> = (0..vertices).collect();
    let mut parts = vertices;
    for &(u, v) in edges.iter().filter(|&&(u, v)| u.max(v) < vertices) {
        let [a, b] = [u, v].map(|mut vertex| {
            while leaders[vertex] != vertex {
                leaders[vertex] = leaders[leaders[vertex]];
                vertex = leaders[vertex];
            }
            vertex
        });
        parts -= usize::from(a != b);
        leaders[a] = b;
    }
    parts <= 1
}

fn is_acyclic(edges: &[Edge]) -> bool {
    let mut sorted = edges.to_vec();
    let mut incoming = std::collections::HashMap::<usize, usize>::new();
    sorted.sort_unstable();
    for &(u, v) in edges {
        incoming.entry(u).or_default();
        *incoming.entry(v).or_default() += 1;
    }
    let mut free: Vec<usize> = incoming.iter().filter(|(_, count)| **count == 0).map(|(vertex, _)| *vertex).collect();
    let mut removed = 0;
    while let Some(vertex) = free.pop() {
        for &(_, next) in
            sorted[sorted.partition_point(|edge| edge.0 < vertex)..].iter().take_while(|edge| edge.0 == vertex)
        {
            removed += 1;
            let count = incoming.entry(next).or_default();
            *count -= 1;
            free.extend((*count == 0).then_some(next));
        }
    }
    removed == edges.len()
}

/// `count` edges with all the `properties`, as far as that can be. If `ascending`, each starts at its lower end.
pub fn edges(rng: &mut Rng, properties: &[GraphProperty], vertices: usize, count: usize, ascending: bool) -> Vec<Edge> {
    let has = |property| properties.contains(&property);
    let mut edges = Vec::new();
    if has(GraphProperty::Tree) || has(GraphProperty::Connected) || (vertices <= count + 1 && rng.chance(0.3)) {
        edges = spanning_tree(rng, vertices.min(count + 1));
    }
    if has(GraphProperty::Simple) && vertices.saturating_mul(vertices) <= 8 * count {
        let taken: HashSet<Edge> = edges.iter().copied().collect();
        let mut others: Vec<Edge> =
            (0..vertices).flat_map(|v| (0..v).map(move |u| (u, v))).filter(|edge| !taken.contains(edge)).collect();
        rng.shuffle(&mut others);
        edges.extend(others);
    }
    let mut taken: HashSet<Edge> = edges.iter().copied().collect();
    for _ in 0..20 * count {
        let [u, v] = [(); 2].map(|()| rng.below(vertices));
        let is_allowed =
            (u != v || vertices == 1) && (!has(GraphProperty::Simple) || taken.insert((u.min(v), u.max(v))));
        edges.extend(is_allowed.then_some((u.min(v), u.max(v))));
        if edges.len() >= count {
            break;
        }
    }
    edges.resize(count, (0, 0));
    // Faults hide behind tidy numbering, but some statements promise it, so both are tried.
    if rng.chance(0.7) {
        let mut labels: Vec<usize> = (0..vertices.min(1 << 22)).collect();
        rng.shuffle(&mut labels);
        let label = |vertex: usize| labels.get(vertex).copied().unwrap_or(vertex);
        for edge in edges.iter_mut().filter(|_| !(ascending && has(GraphProperty::Acyclic))) {
            let u = label(edge.0);
            let v = label(edge.1);
            let turned = if ascending { u > v } else { !has(GraphProperty::Acyclic) && rng.chance(0.5) };
            *edge = if turned { (v, u) } else { (u, v) };
        }
        rng.shuffle(&mut edges);
    }
    edges
}

/// A path, a star, a binary tree, a caterpillar, a deep tree or a random one.
fn spanning_tree(rng: &mut Rng, vertices: usize) -> Vec<Edge> {
    let family = rng.below(8);
    let spine = vertices.div_ceil(2);
    let edge = |child: usize| {
        let parent = match family {
            0 => child - 1,
            1 => 0,
            2 => (child - 1) / 2,
            3 if child < spine => child - 1,
            3 => rng.below(spine),
            4 => child - 1 - rng.below(child.min(3)),
            _ => rng.below(child),
        };
        (parent, child)
    };
    (1..vertices).map(edge).collect()
}

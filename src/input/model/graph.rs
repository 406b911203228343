//! Trees and graphs, whose edges are the rows of two variables.

use std::collections::HashSet;

use super::expr::{Expr, VarId};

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

#[derive(Clone, Debug, PartialEq)]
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

//! Drawing the edges of trees and graphs.

use std::collections::HashSet;

use super::pattern::GraphShape;
use crate::input::model::graph::{Edge, GraphProperty};
use crate::rng::Rng;

/// The edges that are wanted. Vertices are numbered from 0.
pub struct Edges<'a> {
    pub properties: &'a [GraphProperty],
    pub vertices: usize,
    pub count: usize,
    /// Whether each must start at its lower end.
    pub is_ascending: bool,
}

impl Edges<'_> {
    fn has(&self, property: GraphProperty) -> bool {
        self.properties.contains(&property)
    }

    /// They have all the properties, as far as that can be. Without a shape, chance chooses one.
    pub fn draw(&self, rng: &mut Rng, shape: Option<GraphShape>) -> Vec<Edge> {
        use GraphShape::*;
        let is_connected = self.has(GraphProperty::Tree) || self.has(GraphProperty::Connected);
        let mut edges = match shape {
            Some(Components) => self.components(),
            Some(Dense) => self.spanning_tree(rng, None),
            Some(shape) => self.spanning_tree(rng, Some(shape)),
            None if is_connected || (self.vertices <= self.count + 1 && rng.chance(0.3)) => {
                let shape = [Chain, Star, Binary, Caterpillar].get(rng.below(8)).copied();
                self.spanning_tree(rng, shape)
            }
            None => Vec::new(),
        };
        if matches!(shape, Some(Chain | ReversedChain | ShuffledChain)) {
            // Short edges keep it deep.
            let vertices = self.vertices;
            let short = (2..vertices).flat_map(|length| (length..vertices).map(move |end| (end - length, end)));
            edges.extend(short.take(self.count - edges.len()));
        }
        self.fill(rng, &mut edges);
        // Faults hide behind tidy numbering, but some statements promise it, so both are tried.
        if shape == Some(ShuffledChain) || (shape.is_none() && rng.chance(0.7)) {
            self.shuffle(rng, &mut edges);
        } else if shape == Some(ReversedChain) {
            edges.reverse();
            edges.iter_mut().filter(|_| !self.is_ascending).for_each(|(u, v)| std::mem::swap(u, v));
        }
        edges
    }

    /// With no shape, it is a deep tree or a random one.
    fn spanning_tree(&self, rng: &mut Rng, shape: Option<GraphShape>) -> Vec<Edge> {
        let vertices = self.vertices.min(self.count + 1);
        let spine = vertices.div_ceil(2);
        let is_deep = rng.chance(0.25);
        let edge = |child: usize| {
            let parent = match shape {
                Some(GraphShape::Star) => 0,
                Some(GraphShape::Binary) => (child - 1) / 2,
                Some(GraphShape::Caterpillar) if child >= spine => rng.below(spine),
                Some(_) => child - 1,
                None if is_deep => child - 1 - rng.below(child.min(3)),
                None => rng.below(child),
            };
            (parent, child)
        };
        (1..vertices).map(edge).collect()
    }

    /// Complete graphs that are just large enough to take all the edges.
    fn components(&self) -> Vec<Edge> {
        let size = 2 + 2 * self.count / self.vertices;
        let all = (0..self.vertices).flat_map(|v| (v - v % size..v).map(move |u| (u, v)));
        all.take(self.count).collect()
    }

    /// Adds random edges until there are enough.
    fn fill(&self, rng: &mut Rng, edges: &mut Vec<Edge>) {
        let Self { vertices, count, .. } = *self;
        if edges.len() >= count {
            return;
        }
        let is_simple = self.has(GraphProperty::Simple);
        let mut taken: HashSet<Edge> = edges.iter().copied().collect();
        if is_simple && vertices.saturating_mul(vertices) <= 8 * count {
            let mut others: Vec<Edge> =
                (0..vertices).flat_map(|v| (0..v).map(move |u| (u, v))).filter(|edge| taken.insert(*edge)).collect();
            rng.shuffle(&mut others);
            edges.extend(others);
        }
        for _ in 0..20 * count {
            if edges.len() >= count {
                break;
            }
            let [u, v] = [(); 2].map(|()| rng.below(vertices));
            let is_allowed = (u != v || vertices == 1) && (!is_simple || taken.insert((u.min(v), u.max(v))));
            edges.extend(is_allowed.then_some((u.min(v), u.max(v))));
        }
        edges.resize(count, (0, 0));
    }

    fn shuffle(&self, rng: &mut Rng, edges: &mut [Edge]) {
        let is_acyclic = self.has(GraphProperty::Acyclic);
        let mut labels: Vec<usize> = (0..self.vertices.min(1 << 22)).collect();
        rng.shuffle(&mut labels);
        let label = |vertex: usize| labels.get(vertex).copied().unwrap_or(vertex);
        for edge in edges.iter_mut().filter(|_| !(self.is_ascending && is_acyclic)) {
            let u = label(edge.0);
            let v = label(edge.1);
            let is_turned = if self.is_ascending { u > v } else { !is_acyclic && rng.chance(0.5) };
            *edge = if is_turned { (v, u) } else { (u, v) };
        }
        rng.shuffle(edges);
    }
}

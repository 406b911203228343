//! Finding things in `problem.xml`, with a place for each complaint.

use std::path::{Component, Path, PathBuf};

use roxmltree::Node;

use crate::error::{Error, Result};
use crate::files;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub node: Node<'a, 'a>,
    pub file: &'a Path,
}

impl<'a> Element<'a> {
    /// Every element that a path such as `assets/checker` leads to.
    pub fn all(self, path: &str) -> Vec<Self> {
        let below = |nodes: Vec<Node<'a, 'a>>, name: &str| {
            nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
        };
        path.split('/').fold(vec![self.node], below).into_iter().map(|node| Self { node, ..self }).collect()
    }

    pub fn one(self, path: &str) -> Option<Self> {
        self.all(path).into_iter().next()
    }

    /// An empty one is none.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).filter(|value| !value.is_empty())
    }

    pub fn text(self, path: &str) -> Option<&'a str> {
        self.one(path)?.node.text().map(str::trim)
    }

    pub fn fault(self, message: impl Into<String>) -> Error {
        let place = self.node.document().text_pos_at(self.node.range().start);
        Error::new(message).in_file(self.file).at(place.row as usize, place.col as usize)
    }

    /// An attribute, or else the text of a child.
    pub fn number(self, name: &str) -> Result<Option<f64>> {
        let read = |text: &str| {
            let number = text.parse().ok().filter(|number| (0.0..=1e15).contains(number));
            number.ok_or_else(|| self.fault(format!("`{name}` is `{text}`; write a number from 0 up")))
        };
        self.attribute(name).or(self.text(name)).map(read).transpose()
    }

    /// A file of the package, which need not exist.
    pub fn inside(self, relative: &str) -> Result<PathBuf> {
        if Path::new(relative).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            Ok(files::folder_of(self.file).join(relative))
        } else {
            Err(self.fault(format!("`{relative}` leads out of the package; give a path inside it")))
        }
    }

    /// The file that its `source` names.
    pub fn source(self) -> Result<PathBuf> {
        let named = self.one("source").and_then(|source| source.attribute("path")).unwrap_or_default();
        let missing = || self.fault(format!("there is no file `{named}`; download the whole package"));
        Some(self.inside(named)?).filter(|path| path.is_file()).ok_or_else(missing)
    }
}

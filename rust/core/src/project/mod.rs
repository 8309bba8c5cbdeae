//! A game's data folder: which of its files and resources apply to what, and in which order.

mod entry;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use entry::{EntryKind, Property};

use crate::data::{DataError, Files, Node, Tuning};
use crate::tick::{Patch, TickData};

/// The part of the folder that holds tick data, under any names.
const TICK: &str = "tick/";

/// A file or a resource in the data folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// What errors call it.
    origin: String,
    /// The file of `data/` that it changes.
    path: String,
    body: Body,
}

#[derive(Clone, Debug, PartialEq)]
enum Body {
    Text(String),
    /// A resource, as the tree of a file that has only that entry.
    Entry {
        kind: EntryKind,
        id: String,
        tree: Node,
    },
}

impl Source {
    /// The file at `path` within the folder. Errors call it `origin`.
    pub fn file(origin: &str, path: &str, text: String) -> Self {
        Self { origin: origin.into(), path: path.into(), body: Body::Text(text) }
    }

    /// What errors call it.
    pub fn origin(&self) -> &str {
        &self.origin
    }
}

/// The built-in data with a game's changes.
#[derive(Clone, Debug)]
pub struct Project {
    /// For real-time combat.
    pub tuning: Tuning,
    /// For tick combat.
    pub tick: Arc<TickData>,
}

impl Project {
    /// Applies the files and then the resources, each in the order given.
    pub fn new(sources: &[Source]) -> Result<Self, DataError> {
        check_ids(sources)?;
        let mut sources: Vec<_> = sources.iter().collect();
        sources.sort_by_key(|source| matches!(source.body, Body::Entry { .. }));
        let (mut files, mut patches) = (Files::built_in()?, Vec::new());
        for Source { origin, path, body } in sources {
            match (body, path.starts_with(TICK)) {
                (Body::Text(text), true) => patches.extend(Patch::read_file(origin, text)?),
                (Body::Text(text), false) => files.lay_text(path, origin, text)?,
                (Body::Entry { tree, .. }, true) => patches.extend(Patch::read_tree(tree.clone())?),
                (Body::Entry { tree, .. }, false) => files.add(path, tree.clone())?,
            }
        }
        Ok(Self {
            tuning: Tuning::new(&files)?,
            tick: TickData::built_in()?.with_patches(&patches)?,
        })
    }
}

/// Resources have no order that a user chose, so two of them must not be about one entry.
fn check_ids(sources: &[Source]) -> Result<(), DataError> {
    let mut holders = BTreeMap::new();
    for Source { origin, body, .. } in sources {
        let Body::Entry { kind, id, .. } = body else { continue };
        let problem = match holders.insert((kind, id), origin) {
            _ if id.is_empty() => "is empty, but must name what this changes or adds".into(),
            Some(other) => format!("is {}, which {other} has too; keep one", Node::from(&**id)),
            None => continue,
        };
        return Err(DataError::new("id", problem).in_file(origin));
    }
    Ok(())
}

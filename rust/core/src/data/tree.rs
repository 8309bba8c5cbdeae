//! A RON file as a tree that remembers where each of its values was written.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::DataError;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(super) file: Arc<str>,
    /// `None` for a value that was not read from text.
    pub(super) line: Option<usize>,
    pub(super) shape: Shape,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// `Tag(name: value)`; the tag is usually empty.
    Fields(String, Vec<(String, Node)>),
    /// `{key: value}`, with each key as RON.
    Map(Vec<(String, Node)>),
    List(Vec<Node>),
    /// A number, text, word or tuple, as RON.
    Plain(String),
}

impl Node {
    pub(super) fn items(&self) -> &[Node] {
        match &self.shape {
            Shape::List(items) => items,
            _ => &[],
        }
    }

    pub(super) fn field(&self, name: &str) -> Option<&Node> {
        let Shape::Fields(_, fields) = &self.shape else {
            return None;
        };
        fields.iter().find(|(field, _)| field == name).map(|(_, value)| value)
    }

    pub(super) fn text(&self) -> Option<String> {
        match &self.shape {
            Shape::Plain(plain) => ron::from_str(plain).ok(),
            _ => None,
        }
    }

    /// The field that tells an entry of a list from the others, and its text.
    pub(super) fn identity(&self) -> Option<(&'static str, String)> {
        ["id", "name"].into_iter().find_map(|key| Some((key, self.field(key)?.text()?)))
    }

    /// The field by which the entries of this list are matched, if it is a list of entries.
    pub(super) fn entry_key(&self) -> Option<&'static str> {
        Some(self.items().first()?.identity()?.0)
    }

    /// Puts the file and line before an error.
    pub(super) fn locate(&self, error: DataError) -> DataError {
        match self.line {
            Some(line) => error.within(&format!("{}:{line}", self.file)),
            None => error.within(&self.file),
        }
    }

    /// Locates a fault that was found in one of this node's fields, and names the entry.
    pub(super) fn blame(&self, error: DataError) -> DataError {
        let named = error.field().split('.').try_fold(self, Node::field);
        // A value from a file below is at fault only through what was laid over it.
        let is_ours = |named: &&Node| named.file == self.file;
        let culprit = named.filter(is_ours).unwrap_or(self);
        culprit.locate(match self.identity() {
            Some((_, id)) => error.within(&format!("{id:?}")),
            None => error,
        })
    }

    /// Each entry of a list with its `key`, which must be there and must not repeat.
    pub(super) fn entries(&self, key: &str) -> Result<Vec<(String, &Node)>, DataError> {
        let mut seen = BTreeSet::new();
        let identify = |(index, item): (usize, &Node)| {
            let Some(id) = item.field(key).and_then(Node::text) else {
                let problem = format!("needs its {key} in double quotes, as in ({key}: \"…\")");
                return Err(item.locate(DataError::new(&format!("entry {}", index + 1), problem)));
            };
            if !seen.insert(id.clone()) {
                return Err(item.blame(DataError::new(key, "is listed twice; keep one entry")));
            }
            Ok(id)
        };
        let ids: Vec<_> =
            self.items().iter().enumerate().map(identify).collect::<Result<_, _>>()?;
        Ok(ids.into_iter().zip(self.items()).collect())
    }

    /// Lays `over` on this node. Fields, keys and entries that it does not name stay as they are.
    pub(super) fn overlay(&mut self, over: &Node) -> Result<(), DataError> {
        let key = self.entry_key();
        match (&mut self.shape, &over.shape, key) {
            (Shape::Fields(tag, _), Shape::Fields(other, _), _)
                if !tag.is_empty() && tag != other =>
            {
                self.shape = over.shape.clone();
            }
            (Shape::Fields(_, pairs), Shape::Fields(_, changes), _)
            | (Shape::Map(pairs), Shape::Map(changes), _) => {
                let known = pairs.len();
                for (name, change) in changes {
                    match pairs[..known].iter_mut().find(|(present, _)| present == name) {
                        Some((_, value)) => value.overlay(change)?,
                        None => pairs.push((name.clone(), change.clone())),
                    }
                }
            }
            (Shape::List(items), Shape::List(_), Some(key)) => {
                let ids: Vec<_> = items.iter().map(|item| item.field(key)?.text()).collect();
                for (id, change) in over.entries(key)? {
                    match ids.iter().position(|present| present.as_ref() == Some(&id)) {
                        Some(index) => items[index].overlay(change)?,
                        None => items.push(change.without("")),
                    }
                }
            }
            _ => self.shape = over.shape.clone(),
        }
        (self.file, self.line) = (over.file.clone(), over.line);
        Ok(())
    }

    /// A copy of an entry with neither its tag nor that field.
    pub(super) fn without(&self, field: &str) -> Node {
        let mut copy = self.clone();
        if let Shape::Fields(tag, fields) = &mut copy.shape {
            tag.clear();
            fields.retain(|(name, _)| name != field);
        }
        copy
    }
}

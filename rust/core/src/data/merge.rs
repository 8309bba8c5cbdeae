//! The one rule by which a change applies to the data below it.

use super::{DataError, Node, Shape};

impl Node {
    /// Applies `changes`. Fields are matched by name, and the entries of a list by their id or name,
    /// at any depth; what is not named stays. Any other value, a list of numbers too, is replaced.
    pub fn merge(&mut self, changes: &Node) -> Result<(), DataError> {
        let key = self.items().first().and_then(Node::identity).map(|(key, _)| key);
        match (&mut self.shape, &changes.shape, key) {
            (Shape::Fields(fields), Shape::Fields(changed), _) => {
                let known = fields.len();
                for (name, change) in changed {
                    match fields[..known].iter_mut().find(|(field, _)| field == name) {
                        Some((_, value)) => value.merge(change)?,
                        None => fields.push((name.clone(), change.clone())),
                    }
                }
            }
            (Shape::List(items), Shape::List(_), Some(key)) => {
                let known = items.len();
                for (id, change) in changes.entries("entry", key)? {
                    let has_id =
                        |item: &&mut Node| item.field(key).and_then(Node::text) == Some(id);
                    match items[..known].iter_mut().find(has_id) {
                        Some(item) => item.merge(change)?,
                        None => items.push(change.clone()),
                    }
                }
            }
            _ => self.shape = changes.shape.clone(),
        }
        (self.file, self.line) = (changes.file.clone(), changes.line);
        Ok(())
    }

    /// Drops each field that is `None`, for the sources in which that means "leave it as it is".
    pub(crate) fn drop_unset_fields(&mut self) {
        match &mut self.shape {
            Shape::Fields(fields) => {
                fields.retain(|(_, value)| value.shape != Shape::None);
                fields.iter_mut().for_each(|(_, value)| value.drop_unset_fields());
            }
            Shape::List(items) => items.iter_mut().for_each(Node::drop_unset_fields),
            _ => {}
        }
    }
}

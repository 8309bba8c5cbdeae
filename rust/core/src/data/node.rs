//! Data from any source, as a tree that remembers where each of its values was written.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::error::{DataError, Segment, excerpt, quoted};

/// A value, and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// `None` for a value that is inherited, or that a program gave.
    pub(super) file: Option<Arc<str>>,
    pub(super) line: Option<usize>,
    /// The value.
    pub shape: Shape,
}

/// The kinds of value that data holds.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the plain kinds need no words")]
pub enum Shape {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    /// A name with no quotes.
    Word(String),
    /// A list or a tuple.
    List(Vec<Node>),
    /// A struct or a map.
    Fields(Vec<(Cow<'static, str>, Node)>),
    /// Something that no field takes, as an error should call it.
    Other(String),
}

impl Node {
    /// The deepest that lists and fields may be nested.
    pub const MAX_DEPTH: usize = 32;

    /// A group of fields.
    pub fn fields<K: Into<Cow<'static, str>>>(fields: impl IntoIterator<Item = (K, Node)>) -> Self {
        Shape::Fields(fields.into_iter().map(|(name, value)| (name.into(), value)).collect()).into()
    }

    pub(crate) fn empty() -> Self {
        Shape::Fields(Vec::new()).into()
    }

    /// The field of that name, if this is a group that has it.
    pub fn field(&self, name: &str) -> Option<&Node> {
        self.pairs().iter().find(|(field, _)| field == name).map(|(_, value)| value)
    }

    pub(crate) fn field_mut(&mut self, name: &str) -> Option<&mut Node> {
        let Shape::Fields(fields) = &mut self.shape else { return None };
        fields.iter_mut().find(|(field, _)| field == name).map(|(_, value)| value)
    }

    /// The field at the end of a path of fields.
    pub fn find(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self, |node, name| node.field(name))
    }

    /// Sets a field, and makes the groups on the way to it.
    pub(crate) fn set(&mut self, path: &[&'static str], value: Node) {
        let Some((name, rest)) = path.split_first() else { return *self = value };
        if let (None, Shape::Fields(fields)) = (self.field(name).map(drop), &mut self.shape) {
            fields.push(((*name).into(), Node::empty()));
        }
        if let Some(field) = self.field_mut(name) {
            field.set(rest, value);
        }
    }

    pub(crate) fn remove(&mut self, path: &[&str]) -> Option<Node> {
        let (name, groups) = path.split_last()?;
        let group = groups.iter().try_fold(self, |node, name| node.field_mut(name))?;
        let Shape::Fields(fields) = &mut group.shape else { return None };
        let index = fields.iter().position(|(field, _)| field == name)?;
        Some(fields.remove(index).1)
    }

    pub(crate) fn pairs(&self) -> &[(Cow<'static, str>, Node)] {
        match &self.shape {
            Shape::Fields(fields) => fields,
            _ => &[],
        }
    }

    pub(crate) fn items(&self) -> &[Node] {
        match &self.shape {
            Shape::List(items) => items,
            _ => &[],
        }
    }

    pub(crate) fn list(&self) -> Result<&[Node], DataError> {
        match &self.shape {
            Shape::List(items) => Ok(items),
            _ => Err(self.must_be("a list: [a, b]")),
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match &self.shape {
            Shape::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Text, whether or not it is in quotes.
    pub(crate) fn word(&self) -> Option<&str> {
        if let Shape::Word(word) = &self.shape { Some(word) } else { self.text() }
    }

    pub(super) fn number(&self) -> Option<f64> {
        match self.shape {
            Shape::Int(whole) => Some(whole as f64),
            Shape::Float(real) => Some(real),
            _ => None,
        }
    }

    /// 3.0 serves as well as 3.
    pub(super) fn whole(&self) -> Option<i64> {
        match self.shape {
            Shape::Int(whole) => Some(whole),
            Shape::Float(real) if real.fract() == 0.0 && real.abs() < i64::MAX as f64 => {
                Some(real as i64)
            }
            _ => None,
        }
    }

    /// The field that tells an entry of a list from the others, and its text.
    pub(super) fn identity(&self) -> Option<(&'static str, &str)> {
        ["id", "name"].into_iter().find_map(|key| Some((key, self.field(key)?.text()?)))
    }

    /// How an error names this item of a list.
    pub(super) fn segment(&self, index: usize) -> Segment {
        self.identity().map_or(Segment::Index(index), |(_, id)| Segment::Entry(id.into()))
    }

    /// Marks every value within as coming from a file that has no lines to name.
    pub(crate) fn set_file(&mut self, file: &Arc<str>) {
        self.file = Some(file.clone());
        match &mut self.shape {
            Shape::List(items) => items.iter_mut().for_each(|item| item.set_file(file)),
            Shape::Fields(fields) => fields.iter_mut().for_each(|(_, value)| value.set_file(file)),
            _ => {}
        }
    }

    /// Gives an error this value's file and line, unless it has some.
    pub(crate) fn locate(&self, error: DataError) -> DataError {
        error.at(self.file.as_ref(), self.line)
    }

    pub(crate) fn must_be(&self, allowed: impl Display) -> DataError {
        self.locate(DataError::of_value(format!("is {self}, but must be {allowed}")))
    }

    /// Locates a fault that was found in one of this node's fields, and names the entry.
    pub(crate) fn blame(&self, error: DataError) -> DataError {
        // A value from a file below is at fault only through the file that was merged with it.
        let named = self.find(&error.leading_fields()).filter(|named| named.file == self.file);
        let error = named.unwrap_or(self).locate(error);
        match self.identity() {
            Some((_, id)) => error.inside(Segment::Entry(id.into())),
            None => error,
        }
    }

    /// Refuses anything but a group of fields that are all `known`.
    pub(crate) fn check_fields(&self, known: &[&str]) -> Result<(), DataError> {
        let Shape::Fields(fields) = &self.shape else {
            return Err(self.must_be("a group of fields"));
        };
        let Some((name, value)) = fields.iter().find(|(name, _)| !known.contains(&&**name)) else {
            return Ok(());
        };
        let problem = format!("is not a field here. The fields are {}", known.join(", "));
        Err(value.locate(DataError::new(name, problem)))
    }

    /// Each entry of a list with its `key`, which must be there and must not repeat.
    pub(crate) fn entries(&self, noun: &str, key: &str) -> Result<Vec<(&str, &Node)>, DataError> {
        let items = self.list().map_err(|error| self.blame(error))?;
        let (mut seen, mut entries) = (BTreeSet::new(), Vec::new());
        for (number, item) in (1..).zip(items) {
            let Some(id) = item.field(key).and_then(Node::text) else {
                let found = item.field(key).map_or("missing".into(), Node::to_string);
                let problem = format!("needs its {key} in double quotes, but that is {found}");
                return Err(item.locate(DataError::new(&format!("{noun} {number}"), problem)));
            };
            if !seen.insert(id) {
                let problem = "is listed twice; remove the duplicate";
                return Err(item.blame(DataError::new(key, problem)));
            }
            entries.push((id, item));
        }
        Ok(entries)
    }
}

/// As an error quotes it.
impl Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.shape {
            Shape::None => out.write_str("None"),
            Shape::Bool(value) => value.fmt(out),
            Shape::Int(value) => value.fmt(out),
            // Written in full, a very large or small number has hundreds of digits.
            Shape::Float(value) if value.is_normal() && value.abs().log10().abs() > 15.0 => {
                write!(out, "{value:e}")
            }
            Shape::Float(value) => value.fmt(out),
            Shape::Text(text) => out.write_str(&quoted(text)),
            Shape::Word(text) | Shape::Other(text) => out.write_str(&excerpt(text)),
            Shape::List(_) => out.write_str("a list"),
            Shape::Fields(_) => out.write_str("a group of fields"),
        }
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match &self.shape {
            Shape::None | Shape::Other(_) => writer.serialize_none(),
            Shape::Bool(value) => value.serialize(writer),
            Shape::Int(value) => value.serialize(writer),
            Shape::Float(value) => value.serialize(writer),
            Shape::Text(text) | Shape::Word(text) => text.serialize(writer),
            Shape::List(items) => items.serialize(writer),
            Shape::Fields(fields) => writer.collect_map(fields.iter().map(|(key, it)| (key, it))),
        }
    }
}

impl From<Shape> for Node {
    fn from(shape: Shape) -> Self {
        Self { file: None, line: None, shape }
    }
}

macro_rules! from_plain {
    ($($type:ty => $shape:ident),*) => {$(
        impl From<$type> for Node {
            fn from(value: $type) -> Self {
                Shape::$shape(value.into()).into()
            }
        }
    )*};
}

from_plain!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, f64 => Float, String => Text, &str => Text);

impl<T: Into<Node>> From<Vec<T>> for Node {
    fn from(items: Vec<T>) -> Self {
        Shape::List(items.into_iter().map(Into::into).collect()).into()
    }
}

impl<T: Into<Node>> From<Option<T>> for Node {
    fn from(value: Option<T>) -> Self {
        value.map_or(Shape::None.into(), Into::into)
    }
}

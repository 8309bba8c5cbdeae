//! RON text to a tree. `ron` does the reading; each value is read again for its parts and its line.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{DataError, Node, Segment, Shape};

const MAX_RON_MIB: u64 = 1;
/// Hyperscape's manifests also hold drops and dialogue.
const MAX_JSON_MIB: u64 = 8;
const MAX_LIST: usize = 10_000;

/// Refuses a data file that is too large, so that it need not be read first.
pub fn check_size(file: &str, bytes: u64) -> Result<(), DataError> {
    let limit = if has_extension(file, "json") { MAX_JSON_MIB } else { MAX_RON_MIB };
    let too_large = || DataError::of_file(file, format!("is larger than the limit of {limit} MiB"));
    (bytes <= limit << 20).then_some(()).ok_or_else(too_large)
}

pub(crate) fn has_extension(file: &str, wanted: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

/// A file's text as the parsers want it: with no byte-order mark, and every line ended by `\n`.
pub(crate) fn plain_text(file: &str, text: &str) -> Result<String, DataError> {
    check_size(file, text.len() as u64)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n") + "\n")
}

pub(crate) fn parse_ron(file: &str, text: &str) -> Result<Node, DataError> {
    let text = without_attributes(plain_text(file, text)?);
    let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let source = RonText { file: file.into(), text: &text, line_ends };
    // `ron` counts two levels for each pair of brackets.
    let options = ron::Options::default().with_recursion_limit(Node::MAX_DEPTH * 2 + 1);
    let whole: &RawValue = options.from_str(&text).map_err(|error| {
        let problem = match error.code {
            ron::Error::ExceededRecursionLimit => too_deep(),
            ron::Error::Eof => "ends too soon. Close every bracket; an empty file needs ()".into(),
            code => format!("is not valid RON at column {}: {code}", error.span.end.col),
        };
        DataError::of_value(problem).at(Some(&source.file), Some(error.span.end.line))
    })?;
    source.node(whole, 0)
}

/// A raw value cannot have `#![enable(…)]`, and needs none, as we take what those would allow.
fn without_attributes(text: String) -> String {
    let rest = ron::Deserializer::from_str(&text).map_or(text.len(), |it| it.remainder().len());
    let (head, rest) = text.split_at(text.len() - rest);
    head.chars().map(|c| if c == '\n' { c } else { ' ' }).chain(rest.chars()).collect()
}

fn too_deep() -> String {
    format!("is nested more than {} deep", Node::MAX_DEPTH)
}

struct RonText<'a> {
    file: Arc<str>,
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> RonText<'a> {
    fn node(&self, raw: &'a RawValue, depth: usize) -> Result<Node, DataError> {
        let ron = raw.trim().get_ron();
        let offset = ron.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let line = Some(self.line_ends.partition_point(|&end| end < offset) + 1);
        let refuse = |problem| Err(DataError::of_value(problem).at(Some(&self.file), line));
        if depth > Node::MAX_DEPTH {
            return refuse(too_deep());
        }
        let is_round = ron.ends_with(')');
        let shape = match ron::from_str(ron) {
            Ok(Parts::Leaf(shape)) => shape,
            Ok(Parts::Unit) if !is_round => Shape::Word(ron.trim_start_matches("r#").into()),
            Ok(Parts::Unit) => Shape::Fields(Vec::new()),
            Ok(Parts::Items(items)) => match items[..] {
                // Brackets with only space or comments between them read as a tuple.
                [] if is_round => Shape::Fields(Vec::new()),
                // `Some(x)` and `Name(x)` stand for what they wrap.
                [inner] if is_round => return self.node(inner, depth + 1),
                _ if items.len() > MAX_LIST => {
                    return refuse(format!("has a list of more than {MAX_LIST} items"));
                }
                _ => {
                    let nodes = items.into_iter().map(|item| self.node(item, depth + 1));
                    Shape::List(nodes.collect::<Result<_, _>>()?)
                }
            },
            Ok(Parts::Pairs(pairs)) => self.fields(pairs, is_round, depth)?,
            // It is valid RON, but of a kind that no field takes, such as bytes or a range.
            Err(_) => Shape::Other(ron.into()),
        };
        Ok(Node { file: Some(self.file.clone()), line, shape })
    }

    /// `ron` would keep the last of two equal keys, and say nothing.
    fn fields(
        &self,
        pairs: Vec<(String, &'a RawValue)>,
        is_struct: bool,
        depth: usize,
    ) -> Result<Shape, DataError> {
        let (mut seen, mut fields) = (BTreeSet::new(), Vec::new());
        for (key, value) in pairs {
            let node = self.node(value, depth + 1)?;
            if !seen.insert(key.clone()) {
                let key = if is_struct { Segment::Field(key) } else { Segment::Entry(key) };
                return Err(
                    node.locate(DataError::of_value("is given twice; keep one").inside(key))
                );
            }
            fields.push((key.into(), node));
        }
        Ok(Shape::Fields(fields))
    }
}

/// One level of a value, whose parts are still text. The name of a struct or a tuple is dropped.
enum Parts<'a> {
    Leaf(Shape),
    /// `()` or a bare word, which `ron` does not tell apart.
    Unit,
    Items(Vec<&'a RawValue>),
    Pairs(Vec<(String, &'a RawValue)>),
}

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(PartsVisitor)
    }
}

struct PartsVisitor;

impl<'de> Visitor<'de> for PartsVisitor {
    type Value = Parts<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Parts::Leaf(Shape::Bool(value)))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Parts::Leaf(Shape::Int(value)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Parts::Leaf(value.try_into().map_or(Shape::Float(value as f64), Shape::Int)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Parts::Leaf(Shape::Float(value)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Parts::Leaf(Shape::Text(text.into())))
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(Parts::Leaf(Shape::None))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Parts::Unit)
    }

    fn visit_some<D: Deserializer<'de>>(self, reader: D) -> Result<Self::Value, D::Error> {
        Ok(Parts::Items(vec![Deserialize::deserialize(reader)?]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Parts::Items)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut pairs = Vec::new();
        while let Some((key, value)) = map.next_entry()? {
            let Parts::Leaf(Shape::Text(key)) = key else {
                return Err(A::Error::custom("a key is not text"));
            };
            pairs.push((key, value));
        }
        Ok(Parts::Pairs(pairs))
    }
}

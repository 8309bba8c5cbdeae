//! RON text to a tree. `ron` does the reading; each value is read again for its own parts.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::sync::Arc;

use ron::value::RawValue;
use serde::de::{
    Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor,
};

use super::DataError;
use super::tree::{Node, Shape};

const MAX_RON_MIB: u64 = 1;
/// Hyperscape's manifests also hold drops and dialogue.
const MAX_JSON_MIB: u64 = 8;
const MAX_DEPTH: usize = 32;
const MAX_LIST: usize = 10_000;

/// Refuses a data file that is too large, so that it need not be read first.
pub fn check_size(file: &str, bytes: u64) -> Result<(), DataError> {
    let limit = if has_extension(file, "json") { MAX_JSON_MIB } else { MAX_RON_MIB };
    let too_large = || DataError::new(file, format!("is larger than the limit of {limit} MiB"));
    (bytes <= limit << 20).then_some(()).ok_or_else(too_large)
}

pub(crate) fn has_extension(file: &str, wanted: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

/// A file by itself, with nothing beneath it.
pub(crate) fn read<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, DataError> {
    parse(file, text)?.read()
}

pub(super) fn parse(file: &str, text: &str) -> Result<Node, DataError> {
    check_size(file, text.len() as u64)?;
    // `ron` refuses a byte-order mark, and a last comment that has no line end.
    let text = format!("{}\n", text.trim_start_matches('\u{feff}'));
    let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let has_lines = has_extension(file, "ron");
    let source = Source { file: file.into(), has_lines, text: &text, line_ends };
    let options = ron::Options::default().with_recursion_limit(MAX_DEPTH * 2 + 1);
    let whole: &RawValue = options.from_str(&text).map_err(|error| {
        let problem = match error.code {
            ron::Error::ExceededRecursionLimit => too_deep(),
            ron::Error::Eof => "ends too soon. Close every bracket; an empty file needs ()".into(),
            code => format!("is not valid RON at column {}: {code}", error.span.end.col),
        };
        DataError::new(&format!("{file}:{}", error.span.end.line), problem)
    })?;
    source.node(whole, 0)
}

fn too_deep() -> String {
    format!("is nested more than {MAX_DEPTH} deep")
}

struct Source<'a> {
    file: Arc<str>,
    /// Text that stands for something else, such as a resource, has no lines that a user could find.
    has_lines: bool,
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    fn node(&self, raw: &'a RawValue, depth: usize) -> Result<Node, DataError> {
        let ron = raw.trim().get_ron();
        let offset = ron.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let line = self.line_ends.partition_point(|&end| end < offset) + 1;
        let refuse = |problem| Err(DataError::new(&format!("{}:{line}", self.file), problem));
        if depth > MAX_DEPTH {
            return refuse(too_deep());
        }
        let after_tag = ron.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let tag = &ron[..ron.len() - after_tag.len()];
        let shape = match after_tag.trim_start().chars().next() {
            Some('[') => {
                let items: Vec<&RawValue> = ron::from_str(ron).unwrap_or_default();
                if items.len() > MAX_LIST {
                    return refuse(format!("has a list of more than {MAX_LIST} items"));
                }
                let nodes = items.into_iter().map(|item| self.node(item, depth + 1));
                Shape::List(nodes.collect::<Result<_, _>>()?)
            }
            Some('{') => {
                let pairs = pairs_in::<&RawValue>(ron).unwrap_or_default().into_iter();
                Shape::Map(self.pairs(pairs.map(|(key, value)| (spelling(key), value)), depth)?)
            }
            Some('(') => match pairs_in::<String>(after_tag) {
                Some(fields) => Shape::Fields(tag.into(), self.pairs(fields.into_iter(), depth)?),
                None => Shape::Plain(ron.to_owned()),
            },
            _ => Shape::Plain(ron.to_owned()),
        };
        Ok(Node { file: self.file.clone(), line: self.has_lines.then_some(line), shape })
    }

    /// `ron` would keep the last of two equal keys, and say nothing.
    fn pairs(
        &self,
        pairs: impl Iterator<Item = (String, &'a RawValue)>,
        depth: usize,
    ) -> Result<Vec<(String, Node)>, DataError> {
        let mut seen = BTreeSet::new();
        let checked = pairs.map(|(key, value)| {
            let node = self.node(value, depth + 1)?;
            if !seen.insert(key.clone()) {
                return Err(node.locate(DataError::new(&key, "is given twice; keep one")));
            }
            Ok((key, node))
        });
        checked.collect()
    }
}

/// One spelling for each key, however its text was quoted or escaped.
fn spelling(key: &RawValue) -> String {
    let text = key.into_rust::<String>().ok().and_then(|text| ron::to_string(&text).ok());
    text.unwrap_or_else(|| key.trim().get_ron().to_owned())
}

/// `None` for a tuple.
fn pairs_in<'a, K: Deserialize<'a>>(ron: &'a str) -> Option<Vec<(K, &'a RawValue)>> {
    ron::Options::default().from_str_seed(ron, Pairs(PhantomData)).ok()
}

struct Pairs<K>(PhantomData<K>);

impl<'de, K: Deserialize<'de>> DeserializeSeed<'de> for Pairs<K> {
    type Value = Vec<(K, &'de RawValue)>;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Self::Value, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de, K: Deserialize<'de>> Visitor<'de> for Pairs<K> {
    type Value = Vec<(K, &'de RawValue)>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("fields or keys")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    /// Brackets with only space or comments between them read as a tuple.
    fn visit_seq<A: SeqAccess<'de>>(self, _: A) -> Result<Self::Value, A::Error> {
        Ok(Vec::new())
    }
}

//! A tree to one of the rules' types. A fault is traced back to the file and line that it came from.

use ron::Error;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::DataError;
use super::tree::{Node, Shape};

/// How much of a wrong value an error quotes.
const QUOTED_CHARS: usize = 40;

impl Node {
    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T, DataError> {
        let mut page = Page::default();
        let name = self.identity().map(|(_, id)| format!("{id:?}")).unwrap_or_default();
        page.write("", self, name);
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let mut reader = ron::Deserializer::from_str_with_options(&page.text, &options)
            .map_err(|error| self.locate(DataError::new("data", error.code)))?;
        let value = T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
        value.map_err(|error| page.explain(page.text.len() - reader.remainder().len(), error))
    }
}

/// A tree written out as RON, with the stretch that each node takes, innermost first.
#[derive(Default)]
struct Page<'a> {
    text: String,
    stretches: Vec<(std::ops::RangeInclusive<usize>, &'a Node, String)>,
}

impl<'a> Page<'a> {
    fn write(&mut self, key: &str, node: &'a Node, path: String) {
        let start = self.text.len();
        if !key.is_empty() {
            self.text += &format!("{key}:");
        }
        let inner = |name: &str| match path.chars().last() {
            None => name.to_owned(),
            Some('"') => format!("{path}: {name}"),
            Some(_) if name.starts_with('"') => format!("{path}: {name}"),
            Some(_) => format!("{path}.{name}"),
        };
        let named = |(name, value): &'a (String, Node)| (name.as_str(), value, inner(name));
        match &node.shape {
            // A whole number serves for both kinds, so that 3.0 may stand for 3 too.
            Shape::Plain(plain) => match plain.split_once('.') {
                Some((whole, zeros)) if whole.parse::<i64>().is_ok() && is_zeros(zeros) => {
                    self.text += whole;
                }
                _ => self.text += plain,
            },
            Shape::Fields(tag, fields) => {
                self.write_all(&format!("{tag}("), fields.iter().map(named), ')');
            }
            Shape::Map(pairs) => self.write_all("{", pairs.iter().map(named), '}'),
            Shape::List(items) => {
                let listed = items.iter().enumerate().map(|(index, item)| match item.identity() {
                    Some((_, id)) => ("", item, inner(&format!("{id:?}"))),
                    None => ("", item, format!("{path}[{index}]")),
                });
                self.write_all("[", listed, ']');
            }
        }
        self.stretches.push((start..=self.text.len(), node, path));
    }

    fn write_all(
        &mut self,
        open: &str,
        parts: impl Iterator<Item = (&'a str, &'a Node, String)>,
        close: char,
    ) {
        self.text += open;
        for (key, node, path) in parts {
            self.write(key, node, path);
            self.text.push(',');
        }
        self.text.push(close);
    }

    fn explain(&self, offset: usize, error: Error) -> DataError {
        let found = self.stretches.iter().find(|(stretch, ..)| stretch.contains(&offset));
        let Some((_, node, path)) = found else {
            return DataError::new("data", error);
        };
        let must_be = |allowed: &str| format!("is {}, but must be {allowed}", quote(node));
        let problem = match error {
            Error::NoSuchStructField { expected, .. } => {
                format!("is not a field here. The fields are {}", expected.join(", "))
            }
            Error::MissingStructField { field, .. } => format!("{field}: is missing"),
            Error::NoSuchEnumVariant { expected, .. } => {
                must_be(&format!("one of {}", expected.join(", ")))
            }
            Error::ExpectedFloat => must_be("a number"),
            // `ron` reads the 1 of 1.5, and stumbles on the rest.
            Error::ExpectedInteger | Error::ExpectedComma | Error::InvalidIntegerDigit { .. } => {
                must_be("a whole number")
            }
            Error::IntegerOutOfBounds => must_be("a whole number, neither negative nor huge"),
            Error::ExpectedBoolean => must_be("true or false"),
            Error::ExpectedString => must_be("text in double quotes"),
            Error::ExpectedIdentifier => must_be("a word with no quotes"),
            Error::ExpectedArray => must_be("a list: [a, b]"),
            Error::ExpectedMap => must_be("a map: {\"key\": value}"),
            Error::ExpectedStructLike
            | Error::ExpectedNamedStructLike(_)
            | Error::ExpectedDifferentStructName { .. } => must_be("in round brackets"),
            Error::InvalidValueForType { expected, .. }
            | Error::ExpectedDifferentLength { expected, .. } => must_be(&expected),
            other => other.to_string(),
        };
        node.locate(DataError::new(if path.is_empty() { "the file" } else { path }, problem))
    }
}

fn is_zeros(digits: &str) -> bool {
    digits.bytes().all(|digit| digit == b'0')
}

fn quote(node: &Node) -> String {
    match &node.shape {
        Shape::Plain(plain) => plain.chars().take(QUOTED_CHARS).collect(),
        Shape::Fields(..) => "a group of fields".into(),
        Shape::Map(_) => "a map".into(),
        Shape::List(_) => "a list".into(),
    }
}

//! Reading a tree as any type that serde can. An error gains its path and its line on the way out.

use std::fmt::Display;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess,
    Visitor,
};

use super::{DataError, Node, Segment, Shape};

impl Node {
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, DataError> {
        T::deserialize(Reader(self)).map_err(|error| self.locate(error))
    }
}

impl de::Error for DataError {
    fn custom<T: Display>(problem: T) -> Self {
        Self::of_value(problem)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(field, "is missing")
    }
}

struct Reader<'a>(&'a Node);

macro_rules! whole_numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
            match self.0.whole() {
                Some(whole) if <$type>::try_from(whole).is_ok() => visitor.visit_i64(whole),
                Some(_) => Err(self.0.must_be(format!(
                    "a whole number from {} to {}", <$type>::MIN, <$type>::MAX
                ))),
                None => Err(self.0.must_be("a whole number")),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = DataError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        match &self.0.shape {
            Shape::None => visitor.visit_none(),
            Shape::Bool(value) => visitor.visit_bool(*value),
            Shape::Int(value) => visitor.visit_i64(*value),
            Shape::Float(value) => visitor.visit_f64(*value),
            Shape::Text(text) | Shape::Word(text) => visitor.visit_str(text),
            Shape::List(_) => self.deserialize_seq(visitor),
            Shape::Fields(_) => self.deserialize_map(visitor),
            Shape::Other(_) => Err(self.0.must_be(&visitor as &dyn de::Expected)),
        }
    }

    whole_numbers!(
        deserialize_i8: i8, deserialize_i16: i16, deserialize_i32: i32, deserialize_i64: i64,
        deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32, deserialize_u64: u64
    );

    serde::forward_to_deserialize_any!(char bytes byte_buf unit unit_struct identifier ignored_any);

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        visitor.visit_f64(self.0.number().ok_or_else(|| self.0.must_be("a number"))?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        match self.0.shape {
            Shape::Bool(value) => visitor.visit_bool(value),
            _ => Err(self.0.must_be("true or false")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        visitor.visit_str(self.0.text().ok_or_else(|| self.0.must_be("text in double quotes"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        match self.0.shape {
            Shape::None => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, DataError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        visitor.visit_seq(Items { items: self.0.list()?, next: 0, is_tuple: false })
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, DataError> {
        match self.0.items() {
            items if items.len() == length => {
                visitor.visit_seq(Items { items, next: 0, is_tuple: true })
            }
            _ => Err(self.0.must_be(format!("{length} values in round brackets"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, DataError> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        let Shape::Fields(_) = self.0.shape else {
            return Err(self.0.must_be("a map: {\"key\": value}"));
        };
        visitor.visit_map(Pairs { group: self.0, next: 0, segment: Segment::Entry })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DataError> {
        self.0.check_fields(fields)?;
        visitor.visit_map(Pairs { group: self.0, next: 0, segment: Segment::Field })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DataError> {
        match &self.0.shape {
            Shape::Word(word) | Shape::Text(word) if words.contains(&word.as_str()) => {
                visitor.visit_enum(word.as_str().into_deserializer())
            }
            _ => Err(self.0.must_be(DataError::one_of(words.iter().copied()))),
        }
    }
}

struct Items<'a> {
    items: &'a [Node],
    next: usize,
    /// The parts of a tuple, such as a colour, are not numbered in errors.
    is_tuple: bool,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = DataError;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, DataError> {
        let index = self.next;
        let Some(item) = self.items.get(index) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(Reader(item)).map(Some).map_err(|error| {
            item.locate(if self.is_tuple { error } else { error.inside(item.segment(index)) })
        })
    }
}

struct Pairs<'a> {
    group: &'a Node,
    next: usize,
    segment: fn(String) -> Segment,
}

impl<'de> MapAccess<'de> for Pairs<'_> {
    type Error = DataError;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, DataError> {
        let key = self.group.pairs().get(self.next).map(|(key, _)| &**key);
        key.map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, DataError> {
        let (key, value) = &self.group.pairs()[self.next];
        self.next += 1;
        seed.deserialize(Reader(value))
            .map_err(|error| value.locate(error.inside((self.segment)(key.to_string()))))
    }
}

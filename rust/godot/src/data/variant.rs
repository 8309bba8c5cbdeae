//! Godot's values as the core's trees, and back.

use godot::prelude::*;
use tandem_core::{Node, Shape};

use crate::engine::{elements, spelt};

/// A value that no field takes keeps a description of itself, for the error that refuses it.
pub fn to_node(value: &Variant) -> Node {
    converted(value, 0).unwrap_or_else(|| Shape::Other("nested too deep".into()).into())
}

/// `None` past the greatest depth, as in an array that holds itself.
fn converted(value: &Variant, depth: usize) -> Option<Node> {
    let inner = |value: &Variant| converted(value, depth + 1);
    Some(match value.get_type() {
        _ if depth > Node::MAX_DEPTH => return None,
        VariantType::NIL => Shape::None.into(),
        VariantType::BOOL => value.booleanize().into(),
        VariantType::INT => value.try_to::<i64>().ok().into(),
        VariantType::FLOAT => value.try_to::<f64>().ok().into(),
        VariantType::STRING | VariantType::STRING_NAME => value.to_string().into(),
        VariantType::COLOR => match value.try_to().ok()? {
            // White is how the inspector shows no tint.
            Color::WHITE => "".into(),
            color => format!("#{}", color.to_html_without_alpha()).into(),
        },
        VariantType::DICTIONARY => {
            let dictionary = value.try_to::<AnyDictionary>().ok()?;
            let pairs = dictionary.iter_shared().map(|(key, it)| Some((spelt(&key), inner(&it)?)));
            Node::fields(pairs.collect::<Option<Vec<_>>>()?)
        }
        _ => match elements(value) {
            Some(items) => items.iter().map(inner).collect::<Option<Vec<_>>>()?.into(),
            None => Shape::Other(spelt(value)).into(),
        },
    })
}

pub fn to_variant(node: &Node) -> Variant {
    match &node.shape {
        Shape::None | Shape::Other(_) => Variant::nil(),
        Shape::Bool(value) => value.to_variant(),
        Shape::Int(value) => value.to_variant(),
        Shape::Float(value) => value.to_variant(),
        Shape::Text(text) | Shape::Word(text) => text.to_variant(),
        Shape::List(items) => items.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Shape::Fields(fields) => {
            let mut dictionary = VarDictionary::new();
            fields.iter().for_each(|(name, value)| dictionary.set(&**name, &to_variant(value)));
            dictionary.to_variant()
        }
    }
}

/// A field as a property of type `T` shows it. One with no value is that type's default.
pub fn to_property<T: FromGodot + ToGodot + Default>(field: Option<Node>) -> T {
    let mut value = field.as_ref().map(to_variant).unwrap_or_default();
    if T::default().to_variant().get_type() == VariantType::COLOR {
        value = Color::from_html(&value.to_string()).unwrap_or(Color::WHITE).to_variant();
    }
    value.try_to_relaxed().unwrap_or_default()
}

//! The ranges and spellings that the fields of tick data share.

use super::RuneCost;
use crate::data::record::{Format, Whole};
use crate::data::{DataError, Node, Shape};
use crate::tick::Word;

pub(super) type Level = Whole<0, 999>;
pub(super) type Health = Whole<1, 1_000_000>;
pub(super) type BonusPoints = Whole<-1000, 1000>;
pub(super) type Speed = Whole<1, 100>;
pub(super) type Range = Whole<1, 64>;
pub(super) type Ticks = Whole<0, 1_000_000>;

/// One of an enum's words, with or without quotes.
pub(super) struct OneOf;

impl<T: Word + serde::de::DeserializeOwned> Format<T> for OneOf {
    fn read(node: &Node) -> Result<T, DataError> {
        node.read()
    }

    fn write(value: &T) -> Node {
        value.word().into()
    }
}

/// `#rgb` or `#rrggbb`; empty for none.
pub(super) struct HexColor;

impl Format<Option<[u8; 3]>> for HexColor {
    fn read(node: &Node) -> Result<Option<[u8; 3]>, DataError> {
        let digits: Option<Vec<u8>> = node.text().and_then(|text| {
            let digits = text.strip_prefix('#').unwrap_or(text).chars();
            digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect()
        });
        match digits.as_deref() {
            Some([]) => Ok(None),
            Some(&[r, g, b]) => Ok(Some([r * 17, g * 17, b * 17])),
            Some(&[r, r2, g, g2, b, b2]) => Ok(Some([r * 16 + r2, g * 16 + g2, b * 16 + b2])),
            _ => Err(node.must_be("a hex color such as \"#ff8800\"")),
        }
    }

    fn write(color: &Option<[u8; 3]>) -> Node {
        color.map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).unwrap_or_default().into()
    }
}

/// A list of runes with their counts or, as the inspector gives it, a map from rune to count.
pub(super) struct RuneCosts;

impl Format<Vec<RuneCost>> for RuneCosts {
    fn read(node: &Node) -> Result<Vec<RuneCost>, DataError> {
        let Shape::Fields(counts) = &node.shape else { return Vec::<RuneCost>::read(node) };
        let costs = counts.iter().map(|(rune, count)| {
            Node::fields([("rune", Node::from(&**rune)), ("count", count.clone())])
        });
        Vec::<RuneCost>::read(&costs.collect::<Vec<_>>().into())
    }

    fn write(costs: &Vec<RuneCost>) -> Node {
        Vec::<RuneCost>::write(costs)
    }
}

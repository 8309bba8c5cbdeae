//! The ranges that numbers in data may take.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::Error};

use super::{DataError, Node};
use crate::melee::Rgb;

/// Far above any real value, and low enough that products of them stay finite.
const HUGE: f64 = 1e6;

#[derive(Clone, Copy)]
pub(crate) struct Range {
    low: f64,
    low_allowed: bool,
    high: f64,
}

impl Range {
    pub(crate) const POSITIVE: Self = Self::above_zero_to(HUGE);
    pub(crate) const NOT_NEGATIVE: Self = Self::closed(0.0, HUGE);
    pub(crate) const SIGNED: Self = Self::closed(-HUGE, HUGE);
    pub(crate) const FRACTION: Self = Self::closed(0.0, 1.0);

    pub(crate) const fn closed(low: f64, high: f64) -> Self {
        Self { low, low_allowed: true, high }
    }

    pub(crate) const fn above_zero_to(high: f64) -> Self {
        Self { low: 0.0, low_allowed: false, high }
    }

    pub(crate) fn check(self, field: &str, value: f64) -> Result<f64, DataError> {
        self.admit(value).map_err(|error| error.in_field(field))
    }

    pub(crate) fn admit(self, value: f64) -> Result<f64, DataError> {
        let Self { low, low_allowed, high } = self;
        if (value > low || (low_allowed && value == low)) && value <= high {
            Ok(value)
        } else if low_allowed {
            Err(Node::from(value).must_be(format!("from {low} to {high}")))
        } else {
            Err(Node::from(value).must_be(format!("above {low} and at most {high}")))
        }
    }

    fn read<'de, D: Deserializer<'de>>(self, reader: D) -> Result<f64, D::Error> {
        self.admit(f64::deserialize(reader)?).map_err(D::Error::custom)
    }
}

pub(crate) fn positive<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    Range::POSITIVE.read(reader)
}

pub(crate) fn not_negative<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    Range::NOT_NEGATIVE.read(reader)
}

pub(crate) fn fraction<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    Range::FRACTION.read(reader)
}

/// A ring's inner and outer radius.
pub(crate) fn radii<'de, D: Deserializer<'de>>(reader: D) -> Result<(f64, f64), D::Error> {
    let (inner, outer) = Deserialize::deserialize(reader)?;
    let check = |part, range: Range, value| range.check(part, value).map_err(D::Error::custom);
    let outer = check("outer", Range::POSITIVE, outer)?;
    Ok((check("inner", Range::closed(0.0, outer), inner)?, outer))
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Channel(#[serde(deserialize_with = "fraction")] f64);

type Channels = (Channel, Channel, Channel);

fn mix((red, green, blue): Channels) -> Rgb {
    (red.0 as f32, green.0 as f32, blue.0 as f32)
}

pub(crate) fn color<'de, D: Deserializer<'de>>(reader: D) -> Result<Rgb, D::Error> {
    Channels::deserialize(reader).map(mix)
}

pub(crate) fn colors<'de, D: Deserializer<'de>>(
    reader: D,
) -> Result<BTreeMap<String, Rgb>, D::Error> {
    let named = BTreeMap::<String, Channels>::deserialize(reader)?;
    Ok(named.into_iter().map(|(name, channels)| (name, mix(channels))).collect())
}

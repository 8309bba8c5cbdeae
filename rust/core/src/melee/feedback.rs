//! Which timing rings a combo shows.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Combo, ComboEnd, ComboEvent, Element};
use crate::data::range::{color, colors, not_negative, positive, radii};
use crate::time::{reached, usable};

/// Red, green and blue, from 0 to 1.
pub type Rgb = (f32, f32, f32);

/// See `data/feedback.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeedbackStyle {
    #[serde(deserialize_with = "not_negative")]
    ring_height: f64,
    #[serde(deserialize_with = "radii")]
    window_radii: (f64, f64),
    #[serde(deserialize_with = "positive")]
    window_end_scale: f64,
    #[serde(deserialize_with = "color")]
    window_color: Rgb,
    #[serde(deserialize_with = "positive")]
    flash_time: f64,
    #[serde(deserialize_with = "positive")]
    flash_end_scale: f64,
    #[serde(deserialize_with = "color")]
    normal_color: Rgb,
    #[serde(deserialize_with = "color")]
    strong_color: Rgb,
    #[serde(deserialize_with = "color")]
    fumble_color: Rgb,
    #[serde(deserialize_with = "color")]
    broken_color: Rgb,
    #[serde(deserialize_with = "radii")]
    charge_radii: (f64, f64),
    #[serde(deserialize_with = "positive")]
    charge_start_scale: f64,
    #[serde(deserialize_with = "colors")]
    element_colors: BTreeMap<String, Rgb>,
    #[serde(deserialize_with = "color")]
    no_element_color: Rgb,
}

impl FeedbackStyle {
    /// The elements that have a colour.
    pub fn elements(&self) -> impl Iterator<Item = &str> {
        self.element_colors.keys().map(String::as_str)
    }

    /// The tint of a strong attack.
    pub fn element_color(&self, element: &Element) -> Rgb {
        *self.element_colors.get(&element.name).unwrap_or(&self.no_element_color)
    }
}

/// A flat ring around the attacker's feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// Inner and outer, before scaling.
    pub radii: (f64, f64),
    /// Multiplies both radii.
    pub scale: f64,
    /// Above the feet.
    pub height: f64,
    /// Its tint.
    pub color: Rgb,
    /// From 1 down to 0.
    pub opacity: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Flash {
    color: Rgb,
    age: f64,
}

/// The flashes that are still fading. Each fades whole, whatever follows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feedback {
    flashes: Vec<Flash>,
}

impl Feedback {
    /// Starts the flash that an event calls for.
    pub fn note(&mut self, event: &ComboEvent, style: &FeedbackStyle) {
        let color = match event {
            ComboEvent::Queued { strong: false, .. } => style.normal_color,
            ComboEvent::Queued { strong: true, .. } => style.strong_color,
            ComboEvent::Fumbled => style.fumble_color,
            ComboEvent::Ended { reason: ComboEnd::Broken, .. } => style.broken_color,
            _ => return,
        };
        self.flashes.retain(|flash| flash.color != color);
        self.flashes.push(Flash { color, age: 0.0 });
    }

    /// Lets the flashes fade.
    pub fn advance(&mut self, delta: f64, style: &FeedbackStyle) {
        self.flashes.retain_mut(|flash| {
            flash.age += usable(delta);
            !reached(flash.age, style.flash_time)
        });
    }

    /// Whether a flash still needs time to pass.
    pub fn is_fading(&self) -> bool {
        !self.flashes.is_empty()
    }

    /// The charge ring or the window ring, then the flashes from the oldest.
    pub fn rings(&self, combo: &Combo, style: &FeedbackStyle) -> Vec<Ring> {
        let ring = |radii, (from, to): (f64, f64), progress: f64, color| Ring {
            radii,
            scale: from + (to - from) * progress,
            height: style.ring_height,
            color,
            opacity: 1.0,
        };
        let charge = combo.wind_up().zip(combo.strong_element()).map(|(progress, element)| {
            ring(
                style.charge_radii,
                (style.charge_start_scale, 1.0),
                progress,
                style.element_color(element),
            )
        });
        let window = combo.window().map(|progress| {
            ring(style.window_radii, (1.0, style.window_end_scale), progress, style.window_color)
        });
        let flashes = self.flashes.iter().map(|flash| {
            let progress = flash.age / style.flash_time;
            let grown =
                ring(style.window_radii, (1.0, style.flash_end_scale), progress, flash.color);
            Ring { opacity: 1.0 - progress, ..grown }
        });
        charge.into_iter().chain(window).chain(flashes).collect()
    }
}

//! Drop-downs whose names come from the data or the scene.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

use super::tuning;
use crate::engine::in_game;

pub struct Choices(PropertyHintInfo);

impl Choices {
    pub fn only(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::new(PropertyHint::ENUM, names)
    }

    /// Any other text may be typed too.
    pub fn or_any(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::new(PropertyHint::ENUM_SUGGESTION, names)
    }

    /// A hint cannot hold a name with a comma or a colon, so such a name has to be typed.
    fn new(hint: PropertyHint, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let (listed, left_out): (Vec<_>, Vec<_>) = names
            .into_iter()
            .map(|name| name.as_ref().to_owned())
            .partition(|name| !name.contains([',', ':']));
        let hint = if left_out.is_empty() { hint } else { PropertyHint::ENUM_SUGGESTION };
        Self(PropertyHintInfo { hint, hint_string: listed.join(",").as_str().into() })
    }
}

/// For `on_validate_property`. Games list properties too, as in `duplicate`, and need no hints.
pub fn offer(property: &mut PropertyInfo, choices: impl FnOnce(&str) -> Option<Choices>) {
    if property.variant_type == VariantType::STRING
        && !in_game()
        && let Some(Choices(hint)) = choices(&property.property_name.to_string())
    {
        property.hint_info = hint;
    }
}

pub fn weapon_names() -> Choices {
    Choices::only(tuning().weapons().map(|weapon| weapon.name()))
}

pub fn companion_ids() -> Choices {
    Choices::or_any(tuning().profiles().iter().map(|profile| &profile.id))
}

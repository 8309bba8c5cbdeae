//! The types of tick data, as the inspector shows them and as RON spells them.

use godot::prelude::*;
use tandem_core::tick::{AttackType, MovementKind, RuneCost, Table, Word};

use super::entry::Figure;
use crate::editor::Choices;

/// Whether an id is built in, and its entry or else the defaults.
pub fn listed_or<T: Clone>(table: &Table<T>, id: &str, defaults: &T) -> (bool, T) {
    (table.get(id).is_some(), table.get(id).unwrap_or(defaults).clone())
}

pub fn words<T: Word>() -> Choices {
    Choices::only(T::ALL.iter().map(|value| value.word()))
}

impl Figure for Option<u32> {
    fn show(&self) -> Variant {
        self.map(|figure| figure.to_variant()).unwrap_or_default()
    }
}

impl Figure for Option<[u8; 3]> {
    fn show(&self) -> Variant {
        let [red, green, blue] = self.unwrap_or([u8::MAX; 3]);
        Color::from_rgba8(red, green, blue, u8::MAX).to_variant()
    }

    fn write(value: &Variant) -> String {
        match value.try_to::<Color>() {
            Ok(Color::WHITE) => "\"\"".into(),
            Ok(color) => format!("\"#{}\"", color.to_html_without_alpha()),
            Err(_) => String::write(value),
        }
    }
}

impl Figure for Vec<RuneCost> {
    fn show(&self) -> Variant {
        let mut costs = VarDictionary::new();
        self.iter().for_each(|cost| costs.set(cost.rune.as_str(), cost.count));
        costs.to_variant()
    }

    fn write(value: &Variant) -> String {
        let Ok(costs) = value.try_to::<AnyDictionary>() else {
            return String::write(value);
        };
        let cost = |(rune, count)| {
            format!("(rune:{},count:{}),", String::write(&rune), u32::write(&count))
        };
        format!("[{}]", costs.iter_shared().map(cost).collect::<String>())
    }
}

macro_rules! word_figures {
    ($($kind:ty),*) => {$(
        impl Figure for $kind {
            fn show(&self) -> Variant {
                self.word().to_variant()
            }

            fn write(value: &Variant) -> String {
                let word = value.to_string();
                let is_word = !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_alphabetic());
                if is_word { word } else { String::write(value) }
            }
        }
    )*};
}

word_figures!(AttackType, MovementKind);

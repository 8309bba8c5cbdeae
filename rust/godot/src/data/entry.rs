//! Resources that stand for one entry of a data file. Each is written out as RON and read like
//! any file, so that there is one set of checks.

use std::collections::BTreeMap;

use godot::prelude::*;
use tandem_core::DataError;

use super::folder::Source;
use crate::engine::{elements, number, text};

pub trait Entry {
    fn source(&self, origin: &str) -> Result<Source, DataError>;
}

/// Where a kind of entry goes: `(list: [(key: "id", …)])` in `file`.
pub struct Place {
    pub file: &'static str,
    pub list: &'static str,
    pub key: &'static str,
}

/// A field as the built-in data has it.
pub struct Field {
    pub property: &'static str,
    /// Its name in a file, after that of its group if it has one.
    pub path: &'static [&'static str],
    /// Nil if it has no value.
    pub value: Variant,
    pub write: fn(&Variant) -> String,
}

impl Field {
    pub fn new<T: Figure>(
        property: &'static str,
        path: &'static [&'static str],
        value: &T,
    ) -> Self {
        Self { property, path, value: value.show(), write: T::write }
    }
}

/// A type of the core's, as the inspector shows it and as RON spells it.
pub trait Figure {
    fn show(&self) -> Variant;

    /// A value of the wrong kind is written as text, for the reader to refuse.
    fn write(value: &Variant) -> String {
        match (number(value), value.get_type(), elements(value)) {
            (Some(number), ..) => number.to_string(),
            (_, VariantType::BOOL, _) => value.to_string(),
            (.., Some(items)) => {
                format!("[{}]", items.iter().map(Self::write).collect::<Vec<_>>().join(","))
            }
            _ => format!("{:?}", value.to_string()),
        }
    }
}

macro_rules! plain_figures {
    ($($kind:ty),*) => {$(
        impl Figure for $kind {
            fn show(&self) -> Variant {
                self.to_variant()
            }
        }
    )*};
}

plain_figures!(bool, i32, u32, f64, String, PackedInt64Array);

impl Place {
    /// An entry that is built in gets only the `changes`; any other gets all that the inspector shows.
    pub fn source(
        &self,
        origin: &str,
        id: String,
        (is_built_in, fields): (bool, Vec<Field>),
        changes: &VarDictionary,
    ) -> Result<Source, DataError> {
        let properties = || fields.iter().map(|field| field.property);
        for key in changes.keys_shared() {
            if !properties().any(|property| text(&key).is_some_and(|key| key == property)) {
                return Err(DataError::unknown(
                    &format!("{origin}: a key of overrides"),
                    &key.to_string(),
                    properties(),
                ));
            }
        }
        let mut groups: BTreeMap<&[&str], String> = BTreeMap::new();
        for Field { property, path, value, write } in &fields {
            let shown = (!is_built_in && !value.is_nil()).then(|| value.clone());
            if let Some((value, (name, group))) =
                changes.get(*property).or(shown).zip(path.split_last())
            {
                *groups.entry(group).or_default() += &format!("{name}:{},", write(&value));
            }
        }
        let written = groups.into_iter().map(|(group, fields)| {
            group.iter().rev().fold(fields, |fields, name| format!("{name}:({fields}),"))
        });
        let Self { file, list, key } = *self;
        let text = format!("({list}:[({key}:{id:?},{})])", written.collect::<String>());
        Ok(Source { path: file.into(), origin: origin.into(), text, entry: Some((list, id)) })
    }
}

/// Declares the resource. `$beneath` gives, for an id, whether it is built in, and its figures;
/// `$choices` gives the names that a property's drop-down offers.
macro_rules! entry {
    (
        $(#[doc = $doc:tt])*
        $class:ident { place: $place:expr, beneath: $beneath:path, choices: $choices:path, }
        $($(#[$($attribute:tt)*])* $property:ident: $kind:ident = $($path:ident).+,)*
    ) => { pastey::paste! {
        $(#[doc = $doc])*
        ///
        /// Save it in the data folder, `res://tandem_data/`. With a built-in id it changes only
        /// what you change; with any other it is a new entry.
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct $class {
            /// What scenes, scripts and other data call it.
            #[export]
            #[var(set)]
            id: GString,
            /// Your changes, by property name. Assign a whole Dictionary to replace them all.
            #[var(get, set, usage_flags = [STORAGE])]
            overrides: PhantomVar<$crate::engine::LooseDictionary>,
            $(
                $(#[$($attribute)*])*
                #[var(get, set, usage_flags = [EDITOR])]
                $property: PhantomVar<$kind>,
            )*
            changes: VarDictionary,
            base: Base<Resource>,
        }

        #[godot_api]
        impl godot::classes::IResource for $class {
            fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
                match &*property.to_string() {
                    $(name @ stringify!($property) => Some(self.beneath::<$kind>(name).to_variant()),)*
                    _ => None,
                }
            }

            #[cfg(feature = "editor")]
            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::editor::offer(property, $choices);
            }
        }

        #[godot_api]
        impl $class {
            /// What would be wrong with the data folder if this were saved in it, or empty if nothing.
            #[func(gd_self)]
            fn get_error(this: Gd<Self>) -> String {
                let path = this.get_path().to_string();
                let source = $crate::data::entry::Entry::source(&*this.bind(), if path.is_empty() { concat!(stringify!($class), ".tres") } else { &path });
                let fault = source.map_or_else(Some, $crate::data::in_force::try_out);
                fault.map(|fault| fault.to_string()).unwrap_or_default()
            }

            #[func]
            fn set_id(&mut self, id: GString) {
                self.id = id;
                self.base_mut().emit_changed();
            }

            #[func]
            fn get_overrides(&self) -> $crate::engine::LooseDictionary {
                $crate::engine::LooseDictionary::frozen(&self.changes)
            }

            #[func]
            fn set_overrides(&mut self, overrides: $crate::engine::LooseDictionary) {
                self.changes = overrides.copy();
                self.base_mut().emit_changed();
            }

            $(
                #[func]
                fn [<get_ $property>](&self) -> $kind {
                    let changed = self.changes.get(stringify!($property));
                    let changed = changed.and_then(|value| value.try_to_relaxed().ok());
                    changed.unwrap_or_else(|| self.beneath(stringify!($property)))
                }

                #[func]
                fn [<set_ $property>](&mut self, value: $kind) {
                    if value.to_variant() == self.beneath::<$kind>(stringify!($property)).to_variant() {
                        self.changes.remove(stringify!($property));
                    } else {
                        self.changes.set(stringify!($property), &value.to_variant());
                    }
                    self.base_mut().emit_changed();
                }
            )*
        }

        impl $class {
            fn fields(&self) -> (bool, Vec<$crate::data::entry::Field>) {
                let (is_built_in, figures) = $beneath(&self.id.to_string());
                let fields = vec![$($crate::data::entry::Field::new(
                    stringify!($property),
                    &[$(stringify!($path)),+],
                    &figures.$($path).+,
                )),*];
                (is_built_in, fields)
            }

            fn beneath<T: FromGodot + Default>(&self, property: &str) -> T {
                let field = self.fields().1.into_iter().find(|field| field.property == property);
                field.and_then(|field| field.value.try_to_relaxed().ok()).unwrap_or_default()
            }
        }

        #[godot_dyn]
        impl $crate::data::entry::Entry for $class {
            fn source(&self, origin: &str) -> Result<$crate::data::folder::Source, tandem_core::DataError> {
                $place.source(origin, self.id.to_string(), self.fields(), &self.changes)
            }
        }
    }};
}
pub(super) use entry;

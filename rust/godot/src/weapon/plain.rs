//! Resources that are parts of a weapon, and store each of their properties.
//!
//! Any value is accepted. It is checked when the weapon is used, so that the error can name both.

use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;
use tandem_core::Node;

use crate::data::{to_node, to_property};

/// A part does not know its weapons, so each of them compares this with the count that it last saw.
static EDITS: AtomicU64 = AtomicU64::new(0);

pub(super) fn edit_count() -> u64 {
    EDITS.load(Ordering::Relaxed)
}

pub(super) fn count_edit() {
    EDITS.fetch_add(1, Ordering::Relaxed);
}

/// The type of a property that stands for a field of the core's data.
pub(super) trait Field: Sized {
    fn to_node(&self) -> Node;
    fn from_node(node: Option<Node>) -> Self;
}

macro_rules! plain_fields {
    ($($kind:ty),*) => {$(
        impl Field for $kind {
            fn to_node(&self) -> Node {
                to_node(&self.to_variant())
            }

            fn from_node(node: Option<Node>) -> Self {
                to_property(node)
            }
        }
    )*};
}

plain_fields!(bool, i64, f64, GString, PackedFloat64Array);

/// Declares the class. `$default_of` gives the default of each field.
macro_rules! plain_resource {
    (
        $(#[doc = $doc:tt])*
        $class:ident, $default_of:path;
        $($(#[$($attribute:tt)*])* $property:ident: $kind:ty,)*
    ) => { pastey::paste! {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct $class {
            $(
                $(#[$($attribute)*])*
                #[init(val = Field::from_node($default_of(stringify!($property))))]
                $property: $kind,
            )*
            base: Base<Resource>,
        }

        #[godot_api]
        impl $class {$(
            #[func]
            fn [<set_ $property>](&mut self, $property: $kind) {
                self.$property = $property;
                super::plain::count_edit();
                self.base_mut().emit_changed();
            }
        )*}

        impl $class {
            /// Its fields, unchecked.
            pub fn to_node(&self) -> tandem_core::Node {
                tandem_core::Node::fields([$((stringify!($property), Field::to_node(&self.$property))),*])
            }

            /// A new one with these fields, and the defaults of the rest.
            pub fn from_node(node: &tandem_core::Node) -> Gd<Self> {
                let field = |name| node.field(name).cloned().or_else(|| $default_of(name));
                Gd::from_init_fn(|base| Self {
                    $($property: Field::from_node(field(stringify!($property))),)*
                    base,
                })
            }
        }
    }};
}
pub(super) use plain_resource;

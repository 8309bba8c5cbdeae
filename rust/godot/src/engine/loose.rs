//! Array and Dictionary properties that accept typed and untyped values alike.

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

macro_rules! loose {
    ($name:ident, $any:ty, $empty:expr) => {
        #[derive(Clone, Debug)]
        pub struct $name(pub $any);

        impl Default for $name {
            fn default() -> Self {
                Self($empty)
            }
        }

        impl GodotConvert for $name {
            type Via = $any;

            fn godot_shape() -> GodotShape {
                <$any>::godot_shape()
            }
        }

        impl ToGodot for $name {
            type Pass = ByValue;

            fn to_godot(&self) -> $any {
                self.0.clone()
            }
        }

        impl FromGodot for $name {
            fn try_from_godot(via: $any) -> Result<Self, ConvertError> {
                Ok(Self(via))
            }
        }

        impl SimpleVar for $name {}

        impl Export for $name {}
    };
}

loose!(LooseArray, AnyArray, VarArray::new().upcast_any_array());
loose!(LooseDictionary, AnyDictionary, VarDictionary::new().upcast_any_dictionary());

impl LooseDictionary {
    /// A copy that refuses changes, which would be lost.
    pub fn frozen(of: &VarDictionary) -> Self {
        Self(of.duplicate_deep().into_read_only().upcast_any_dictionary())
    }

    /// Untyped, and sharing nothing with this one.
    pub fn copy(&self) -> VarDictionary {
        let mut copy = VarDictionary::new();
        for (key, value) in self.0.duplicate_deep().iter_shared() {
            copy.set(&key, &value);
        }
        copy
    }
}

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

//! Converting between live state and the types that a format is written from.

use std::collections::VecDeque;

use glam::{Affine3, Vec3};

use super::v1;
use crate::melee::Status;
use crate::melee::combo::Attack;
use crate::{Random, TargetId};

/// A type of a format, which stands for the live type `L`.
pub(super) trait Frozen<L> {
    fn freeze(live: &L) -> Self;
    fn thaw(self) -> Result<L, String>;
}

/// Declares a type of a format, for a live type that has the same fields or variants.
///
/// Live fields that are not saved go in square brackets, and are restored as their defaults.
/// When the live type changes otherwise, this stops compiling. Keep the declaration as it is, and write its
/// [`Frozen`] by hand.
macro_rules! frozen {
    ($(struct $name:ident = $live:path { $($field:ident: $kind:ty),* $(,)? } $([$($unsaved:ident),*])?)*) => {$(
        #[derive(PartialEq, serde::Serialize, serde::Deserialize)]
        pub(super) struct $name {
            $(pub(super) $field: $kind,)*
        }

        impl Frozen<$live> for $name {
            fn freeze(live: &$live) -> Self {
                Self { $($field: Frozen::freeze(&live.$field),)* }
            }

            fn thaw(self) -> Result<$live, String> {
                use $live as Live;
                Ok(Live { $($field: self.$field.thaw()?,)* $($($unsaved: Default::default(),)*)? })
            }
        }
    )*};
    ($(enum $name:ident = $live:path {
        $($variant:ident $(($($item:ident: $of:ty),*))? $({ $($field:ident: $kind:ty),* })?),* $(,)?
    })*) => {$(
        #[derive(PartialEq, serde::Serialize, serde::Deserialize)]
        #[allow(clippy::large_enum_variant, reason = "it lives only while it is written or read")]
        pub(super) enum $name {
            $($variant $(($($of),*))? $({ $($field: $kind),* })?,)*
        }

        impl Frozen<$live> for $name {
            fn freeze(live: &$live) -> Self {
                use $live as Live;
                match live {$(
                    Live::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                        $(($(Frozen::freeze($item)),*))? $({ $($field: Frozen::freeze($field)),* })?,
                )*}
            }

            fn thaw(self) -> Result<$live, String> {
                use $live as Live;
                Ok(match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => Live::$variant
                        $(($($item.thaw()?),*))? $({ $($field: $field.thaw()?),* })?,
                )*})
            }
        }
    )*};
}

pub(super) use frozen;

/// Implements [`Frozen`] by a conversion each way that cannot fail.
macro_rules! converted {
    ($($frozen:ty = $live:ty: $freeze:expr, $thaw:expr;)*) => {$(
        impl Frozen<$live> for $frozen {
            fn freeze(live: &$live) -> Self {
                $freeze(live)
            }

            fn thaw(self) -> Result<$live, String> {
                Ok($thaw(self))
            }
        }
    )*};
}

converted! {
    bool = bool: Clone::clone, From::from;
    u32 = u32: Clone::clone, From::from;
    i64 = i64: Clone::clone, From::from;
    f32 = f32: Clone::clone, From::from;
    f64 = f64: Clone::clone, From::from;
    String = String: Clone::clone, From::from;
    Status = Status: Clone::clone, From::from;
    Random = Random: Clone::clone, From::from;
    i64 = TargetId: |id: &TargetId| id.0, TargetId;
    [f32; 3] = Vec3: Vec3::to_array, Vec3::from_array;
    [f32; 12] = Affine3: Affine3::to_cols_array, |values| Affine3::from_cols_array(&values);
}

impl<L, F: Frozen<L>> Frozen<Option<L>> for Option<F> {
    fn freeze(live: &Option<L>) -> Self {
        live.as_ref().map(F::freeze)
    }

    fn thaw(self) -> Result<Option<L>, String> {
        self.map(F::thaw).transpose()
    }
}

impl Frozen<Box<Attack>> for v1::Attack {
    fn freeze(live: &Box<Attack>) -> Self {
        Frozen::<Attack>::freeze(live)
    }

    fn thaw(self) -> Result<Box<Attack>, String> {
        Frozen::<Attack>::thaw(self).map(Box::new)
    }
}

impl<L, F: Frozen<L>> Frozen<Vec<L>> for Vec<F> {
    fn freeze(live: &Vec<L>) -> Self {
        live.iter().map(F::freeze).collect()
    }

    fn thaw(self) -> Result<Vec<L>, String> {
        self.into_iter().map(F::thaw).collect()
    }
}

impl<L, F: Frozen<L>> Frozen<VecDeque<L>> for Vec<F> {
    fn freeze(live: &VecDeque<L>) -> Self {
        live.iter().map(F::freeze).collect()
    }

    fn thaw(self) -> Result<VecDeque<L>, String> {
        self.into_iter().map(F::thaw).collect()
    }
}

impl<L, M, F: Frozen<L>, G: Frozen<M>> Frozen<(L, M)> for (F, G) {
    fn freeze((first, second): &(L, M)) -> Self {
        (F::freeze(first), G::freeze(second))
    }

    fn thaw(self) -> Result<(L, M), String> {
        Ok((self.0.thaw()?, self.1.thaw()?))
    }
}

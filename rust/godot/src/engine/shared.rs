//! Keeping a busy node's fields in a cell of our own.
//!
//! With threads on, gdext makes two system calls to end each borrow of an object, which is more
//! than a whole step costs otherwise. So such a node holds only [`Field`]s of an inner value, and
//! [`NodeRef::with`] goes straight to that.

use std::cell::RefCell;
use std::rc::Rc;

use godot::meta::shape::GodotShape;
use godot::meta::{ClassId, GodotConvert};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use godot::register::property::{Export, Var};

pub type Shared<Inner> = Rc<RefCell<Inner>>;

/// One of our nodes.
pub trait Borrowed: Inherits<Node> + Bounds<Declarer = bounds::DeclUser> {
    type Inner;

    fn borrow<R>(id: InstanceId, work: impl FnOnce(&mut Self::Inner) -> R) -> Option<R>;
}

/// Implements [`Borrowed`]: by the node's field `inner` if a type is named for it, else by gdext.
macro_rules! borrowed {
    ($node:ty) => {
        impl $crate::engine::Borrowed for $node {
            type Inner = Self;

            fn borrow<R>(id: InstanceId, work: impl FnOnce(&mut Self) -> R) -> Option<R> {
                Some(work(&mut $crate::engine::NodeRef::<Self>::from_id(id).get()?.bind_mut()))
            }
        }
    };
    ($node:ty, $inner:ty) => {
        impl $crate::engine::Borrowed for $node {
            type Inner = $inner;

            fn borrow<R>(id: InstanceId, work: impl FnOnce(&mut $inner) -> R) -> Option<R> {
                let inner = $crate::engine::lookup::inner(id, |node: &Self| &node.inner)?;
                Some(work(&mut inner.borrow_mut()))
            }
        }
    };
}

/// Makes a node of its base, its inner value, and the fields of that which are properties.
macro_rules! node_over {
    ($base:ident, $inner:expr; $($field:ident),*; $($phantom:ident),*) => {{
        let inner = std::rc::Rc::new(std::cell::RefCell::new($inner));
        Self {
            $($field: $crate::engine::Field::new(&inner, |inner| &mut inner.$field),)*
            $($phantom: PhantomVar::default(),)*
            inner,
            base: $base,
        }
    }};
}

pub(crate) use {borrowed, node_over};

/// A property whose value is a field of the node's inner value.
pub struct Field<Inner, T> {
    inner: Shared<Inner>,
    place: fn(&mut Inner) -> &mut T,
}

impl<Inner, T> Field<Inner, T> {
    pub fn new(inner: &Shared<Inner>, place: fn(&mut Inner) -> &mut T) -> Self {
        Self { inner: inner.clone(), place }
    }

    fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work((self.place)(&mut self.inner.borrow_mut()))
    }
}

impl<Inner, T: GodotConvert> GodotConvert for Field<Inner, T> {
    type Via = T::Via;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<Inner, T: Var> Var for Field<Inner, T> {
    type PubType = T::PubType;

    fn var_get(field: &Self) -> Self::Via {
        field.with(|value| T::var_get(value))
    }

    fn var_set(field: &mut Self, new: Self::Via) {
        field.with(|value| T::var_set(value, new));
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        field.with(|value| T::var_pub_get(value))
    }

    fn var_pub_set(field: &mut Self, new: Self::PubType) {
        field.with(|value| T::var_pub_set(value, new));
    }
}

impl<Inner, T: Export> Export for Field<Inner, T> {
    fn as_node_class() -> Option<ClassId> {
        T::as_node_class()
    }
}

//! Declaring a node whose properties are plain fields, and which hears of every change to them.
//!
//! A node passes each change on, so that nothing has to borrow it to read its settings in a frame.

use godot::init::is_main_thread;
use godot::obj::bounds::DeclUser;
use godot::obj::{Bounds, WithBaseField};
use godot::prelude::*;
use godot::register::property::Var;

use super::{LooseArray, LooseDictionary, NodeRef};

/// A node that is declared with [`properties!`].
pub trait Configured: WithBaseField + Inherits<Node> + Bounds<Declarer = DeclUser> {
    /// Called on the main thread, or on any while the node is outside the tree.
    fn property_changed(&mut self, name: &str);
}

/// The type of a property.
pub trait Property: Var + Sized {
    /// A value that will not do is refused, with an error that names the property.
    fn assign(&mut self, _name: &str, value: Self::PubType) {
        Self::var_pub_set(self, value);
    }
}

impl Property for bool {}
impl Property for u32 {}
impl Property for i64 {}
impl Property for GString {}
impl Property for StringName {}
impl Property for Callable {}
impl Property for LooseArray {}
impl Property for LooseDictionary {}
impl<T: GodotClass> Property for Option<Gd<T>> {}

impl Property for f64 {
    fn assign(&mut self, name: &str, value: f64) {
        if value.is_nan() {
            return godot_error!("Tandem: {name} must be a number, not NaN. It stays {self}.");
        }
        *self = value;
    }
}

impl<T: Inherits<Node>> Property for NodeRef<T> {
    fn assign(&mut self, name: &str, value: Variant) {
        NodeRef::assign(self, name, &value);
    }
}

/// Off the main thread, a node in the tree hears of the change later in the frame.
pub fn pass_on<T: Configured>(node: &mut T, name: &'static str) {
    let this = node.to_gd();
    if is_main_thread() || !this.upcast_ref::<Node>().is_inside_tree() {
        return node.property_changed(name);
    }
    NodeRef::to(&this).defer(move |node| _ = node.with(|it| it.property_changed(name)));
}

/// Declares a node: its properties, after `=>` its other fields, and then its constants and signals.
/// Each property gets a setter that calls [`Configured::property_changed`]. `set_up` may change the
/// defaults of the base class.
macro_rules! properties {
    (
        $(#[doc = $doc:tt])*
        pub struct $class:ident: $base:ident $(, set_up = $set_up:path)? {
            $($(#[$($attribute:tt)*])* $property:ident: $kind:ty,)*
            => $($fields:tt)*
        }
        $($members:tt)*
    ) => { pastey::paste! {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, tool, base = $base)]
        pub struct $class {
            $($(#[$($attribute)*])* #[var(set)] $property: $kind,)*
            $($fields)*
            $(#[init(val = $set_up(&mut base.to_init_gd()))] _set_up: (),)?
            base: Base<$base>,
        }

        #[godot_api]
        impl $class {
            $($members)*
            $(
                #[func]
                fn [<set_ $property>](&mut self, $property: <$kind as godot::register::property::Var>::PubType) {
                    $crate::engine::Property::assign(&mut self.$property, stringify!($property), $property);
                    $crate::engine::pass_on(self, stringify!($property));
                }
            )*
        }
    }};
}

pub(crate) use properties;

//! Data as resources: `.ron` files, and single entries that are edited in the inspector.

mod companions;
mod entry;
mod overrides;
mod ron_file;
mod ron_format;
mod tick_items;
mod tick_npc;

pub use overrides::Overriding;
pub(crate) use overrides::resource;
pub use ron_format::{register, unregister};

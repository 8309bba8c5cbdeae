//! A game's data folder: finding and watching what is in it. The core merges and checks it.

pub mod choices;
mod current;
pub mod folder;
mod variant;
#[cfg(feature = "editor")]
pub mod watch;

pub use current::{built_in, built_in_tick, fault, reload, revision, tick_data, try_out, tuning};
pub use variant::{to_node, to_property, to_variant};

pub fn start() {
    folder::register_setting();
    current::allow_loading();
}

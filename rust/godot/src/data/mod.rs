//! A game's own data: the files and resources of its data folder, laid over the built-in data.

mod companions;
mod entry;
mod file;
mod folder;
mod format;
mod in_force;
mod tick_figures;
mod tick_items;
mod tick_npc;
#[cfg(feature = "editor")]
pub mod watch;

pub use folder::read_text;
pub use in_force::{built_in, fault, revision, tick_data, tuning};

pub fn start() {
    folder::register_setting();
    format::register();
    in_force::allow_loading();
}

pub fn stop() {
    format::unregister();
}

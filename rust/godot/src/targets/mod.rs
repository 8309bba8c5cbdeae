//! Who can be hit, where they are, and how a hit reaches them.

mod arguments;
mod entry;
mod hurtboxes;
mod meaning;
mod member;
mod names;
mod pass;
mod roster;
mod sight;
mod strike;

pub use hurtboxes::{add_hurtbox, hurtboxes_changed, hurtboxes_of, remove_hurtbox};
pub use member::{Member, deliver_to};
pub use names::register_settings;
pub use pass::{Reader, begin_pass};
pub use sight::{Sight, Track, measures_itself, own_measure};
pub use strike::Attacker;

pub fn forget_everything() {
    roster::forget();
    names::forget();
    arguments::forget();
}

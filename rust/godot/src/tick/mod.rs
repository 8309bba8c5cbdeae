//! Tick combat: the world, the bodies of its fighters, and its projectiles.

mod fighter;
mod projectiles;
mod stand_ins;
mod world;

use std::sync::Arc;

use tandem_core::tick::TickData;

pub fn built_in() -> Arc<TickData> {
    TickData::built_in().expect("the cargo tests refuse faulty data")
}

/// Scripts say "none" with an empty string.
fn given(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

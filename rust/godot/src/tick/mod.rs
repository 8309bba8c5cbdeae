//! Tick combat: the world, the bodies of its fighters, and its projectiles.

mod fighter;
mod ground;
mod placeholders;
mod projectiles;
mod world;

use godot::prelude::*;
use tandem_core::tick::{AttackType, Refusal, Word};

/// Scripts say "none" with an empty string.
fn given(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

fn attack_type(word: &GString) -> Result<Option<AttackType>, Refusal> {
    let known = |word| AttackType::from_word(word).ok_or(Refusal::InvalidAttackType);
    given(&word.to_string()).map(known).transpose()
}

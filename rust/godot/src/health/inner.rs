//! The fields of a health. Those that are properties are documented on the node.

use godot::prelude::*;
use tandem_core::Random;
use tandem_core::melee::Health;

const DEFAULT_MAX_HEALTH: i64 = 100;

pub struct Inner {
    pub(super) own: Gd<Node>,
    pub(super) defense: i64,
    pub(super) evasion: i64,
    pub(super) can_evade: bool,
    pub(super) takes_criticals: bool,
    pub(super) seed: i64,
    pub(super) auto_advance: bool,
    pub(super) core: Health,
    pub(super) random: Option<Random>,
}

impl Inner {
    pub(super) fn new(own: Gd<Node>) -> Self {
        Self {
            own,
            defense: Default::default(),
            evasion: Default::default(),
            can_evade: true,
            takes_criticals: true,
            seed: Default::default(),
            auto_advance: true,
            core: Health::new(DEFAULT_MAX_HEALTH),
            random: Default::default(),
        }
    }
}

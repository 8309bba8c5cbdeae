//! A status in the inspector.

use godot::prelude::*;
use tandem_core::melee::Status;
use tandem_core::{Node, Shape};

use super::plain::{Field, plain_resource};

plain_resource! {
    /// A timed effect, such as poison or a stun. A `TandemMove` or `TandemHealth.apply_status` applies it.
    ///
    /// Applied again, it starts its time over and does not stack.
    TandemStatus, Status::default_of;
    /// Its name. A health has at most one status of each.
    #[export]
    #[var(set)]
    id: GString,
    /// How long it lasts.
    #[export(range = (0.1, 60.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    duration: f64,
    /// Dealt once a second. Only invulnerability and a resistance to its `element` lessen it.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[var(set)]
    damage_per_second: i64,
    /// Restored once a second.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[var(set)]
    healing_per_second: i64,
    /// The element of its damage.
    #[export]
    #[var(set)]
    element: GString,
    /// Multiplies the speed of a fighter's moves, and of a companion. A game's own character reads
    /// `TandemHealth.get_speed_mult`.
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[var(set)]
    speed_mult: f64,
    /// Multiplies the damage that the character deals.
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[var(set)]
    attack_mult: f64,
    /// Multiplies the health's `defense`.
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[var(set)]
    defense_mult: f64,
    /// If true, the character's move is interrupted, and it can start no other.
    #[export]
    #[var(set)]
    stuns: bool,
}

impl TandemStatus {
    /// The checked status. A fault is reported, with what follows from it.
    pub fn checked(this: &Gd<Self>) -> Option<Status> {
        let fault = |error: &_| {
            godot_error!("Tandem: status \"{}\": {error}. It is not applied.", this.bind().id)
        };
        let node = this.bind().to_node();
        Status::from_node(&node).inspect_err(fault).ok()
    }
}

impl Field for Option<Gd<TandemStatus>> {
    fn to_node(&self) -> Node {
        self.as_ref().map(|status| status.bind().to_node()).into()
    }

    fn from_node(node: Option<Node>) -> Self {
        node.filter(|node| node.shape != Shape::None).as_ref().map(TandemStatus::from_node)
    }
}

//! A companion as a snapshot. It moves its own body, so that is a part of its state.

use super::Inner;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use tandem_core::companion::{Companion, Order};
use tandem_core::melee::Tempo;
use tandem_core::snapshot::Saved;
use tandem_core::{TargetId, Vec3};

use super::TandemCompanion3D;
use crate::engine::{NodeRef, to_core, to_godot};
use crate::saving::{References, SavedHit, from_bytes, handle_of, to_bytes};

#[derive(PartialEq, Serialize, Deserialize)]
struct State {
    core: Companion,
    tempo: Tempo,
    open_hit: Option<SavedHit>,
    order: Order,
    ordered_body: Option<TargetId>,
    speaking: bool,
    dismissed: bool,
    leader: TargetId,
    /// Its place in its leader's file.
    rank: Option<u64>,
    /// `None` for a body that was nowhere.
    stance: Option<Stance>,
    references: References,
}

/// In the parents' spaces, where nothing is rounded on the way back.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stance {
    position: Vec3,
    /// Of the node that turns.
    basis: [Vec3; 3],
}

impl Stance {
    fn is_finite(&self) -> bool {
        self.position.is_finite() && self.basis.iter().all(|row| row.is_finite())
    }
}

impl Saved for State {
    const KIND: &'static str = "TandemCompanion3D";

    fn check(&self) -> Result<(), String> {
        let is_somewhere = self.stance.iter().all(Stance::is_finite);
        is_somewhere.then_some(()).ok_or("its position is not finite")?;
        self.core.check()
    }
}

impl State {
    fn handles_mut(&mut self) -> impl Iterator<Item = &mut TargetId> {
        (self.core.handles_mut().chain(&mut self.ordered_body).chain([&mut self.leader]))
            .chain(self.open_hit.iter_mut().map(|hit| &mut hit.attacker))
    }
}

impl Inner {
    pub(super) fn save(&self) -> PackedByteArray {
        let stance = Stance {
            position: to_core(self.own.get_position()),
            basis: self.turning_node().get_basis().rows.map(to_core),
        };
        let mut state = State {
            core: self.core.clone(),
            tempo: self.tempo,
            open_hit: self.open_hit.as_ref().map(SavedHit::from),
            order: self.standing_order(),
            ordered_body: self.ordered_body,
            speaking: self.speaking,
            dismissed: self.dismissed,
            leader: handle_of(self.followed.node.id()),
            rank: self.membership.as_ref().map(|membership| membership.rank),
            stance: Some(stance).filter(Stance::is_finite),
            references: References::default(),
        };
        let (mut references, own) = (References::default(), self.own.clone().upcast());
        state.handles_mut().for_each(|handle| references.note(&own, handle));
        to_bytes(&State { references, ..state })
    }

    fn turning_node(&self) -> Gd<Node3D> {
        self.facing_node.get().unwrap_or_else(|| self.own.clone().upcast())
    }

    fn restore(&mut self, state: State) {
        (self.core, self.tempo) = (state.core, state.tempo);
        (self.speaking, self.dismissed) = (state.speaking, state.dismissed);
        (self.order, self.ordered_body) = (state.order as i64, state.ordered_body);
        self.open_hit = state.open_hit.map(Into::into);
        self.legs.forget_rest();
        self.membership = None;
        if handle_of(self.followed.node.id()) != state.leader {
            self.core.forget_trail();
        }
    }
}

impl NodeRef<TandemCompanion3D> {
    pub(super) fn load(self, bytes: &PackedByteArray) -> Option<()> {
        let mut state: State = from_bytes(self, bytes)?;
        let (references, own) = (std::mem::take(&mut state.references), self.get()?.upcast());
        state.handles_mut().for_each(|handle| references.resolve(&own, handle));
        let (stance, rank, swing) = (state.stance, state.rank, state.core.swing_fraction());
        // Else the first step would meet a new leader, and forget the trail.
        self.with(|this| {
            this.settle_leader(0.0);
            this.restore(state);
        });
        if let Some(stance) = stance {
            self.stand(stance);
        }
        if let Some((body, rank)) = self.in_tree().zip(rank) {
            let position = to_core(body.get_global_position());
            self.with(|this| this.join_party(position, Some(rank)));
        }
        crate::targets::begin_pass();
        let rig = self.with(|this| this.rig.now_of(&own)).unwrap_or_default();
        match swing {
            Some(fraction) => rig.resume_swing(1, fraction),
            None => rig.end_attack(),
        }
        Some(())
    }

    fn stand(self, stance: Stance) -> Option<()> {
        let basis = Basis { rows: stance.basis.map(to_godot) };
        self.with(|this| this.turning_node())?.set_basis(basis);
        self.get()?.upcast::<Node3D>().set_position(to_godot(stance.position));
        self.get()?.upcast::<Node>().reset_physics_interpolation();
        Some(())
    }
}

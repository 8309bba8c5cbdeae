//! What a companion reads of the scene in every step.

use super::Inner;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use tandem_core::companion::Senses;
use tandem_core::{Pose, TargetId, Vec3};

use super::TandemCompanion3D;
use crate::engine::{NodeRef, Stamp, to_core};
use crate::facing::Facing;
use crate::rig::TandemRig;
use crate::targets::{Sight, Track};
use crate::tuning;

/// All of a step that is known before any game code has run.
pub struct Outset {
    body: Gd<CharacterBody3D>,
    /// While it is current, the body is still in the tree.
    present: Stamp,
    /// In its own time.
    pub delta: f64,
    pub rig: NodeRef<TandemRig>,
    pub facing: Facing,
    /// With a yaw of 0.
    leader: Option<Pose>,
    needs_leaders_yaw: bool,
    misses_leader: bool,
    quarry: Option<(TargetId, Sight, Track)>,
    is_swinging: bool,
    auto_advance: bool,
}

impl Outset {
    /// Unless game code has freed it or taken it out of the tree.
    pub fn body(&mut self) -> Option<&mut Gd<CharacterBody3D>> {
        let is_present = self.present.is_current()
            || self.body.is_instance_valid() && self.body.is_inside_tree();
        is_present.then_some(&mut self.body)
    }
}

/// What it must find out before it can plan.
pub struct Wants {
    pub scan: bool,
    pub path_to: Option<Vec3>,
}

impl Inner {
    /// `None` outside the tree.
    pub(super) fn set_out(&mut self, worlds_delta: f64) -> Option<Outset> {
        (self.followed.checked.is_current() || self.own.is_inside_tree()).then_some(())?;
        let delta = self.tempo.pass(worlds_delta, self.time_scale);
        let misses_leader = self.settle_leader(delta);
        let leader = self.followed.held.as_ref().map(|leader| leader.get_global_position());
        Some(Outset {
            body: self.own.clone(),
            present: self.followed.checked,
            leader: leader.map(|position| Pose { position: to_core(position), yaw: 0.0 }),
            delta,
            rig: self.rig(),
            facing: self.facing(),
            needs_leaders_yaw: self.core.needs_leaders_yaw(),
            misses_leader,
            quarry: self
                .core
                .target()
                .map(|id| (id, self.sight(), std::mem::take(&mut self.track))),
            is_swinging: self.core.gait().is_none(),
            auto_advance: self.auto_advance,
        })
    }

    pub(super) fn rig(&mut self) -> NodeRef<TandemRig> {
        self.rig.known().unwrap_or_else(|| self.rig.of(&self.own))
    }

    pub(super) fn sight(&self) -> Sight {
        let filter = &self.target_filter;
        Sight {
            attacker: NodeRef::from_id(self.own.instance_id_unchecked()),
            group: self.target_group.clone(),
            ally: self.followed.node,
            walls: self.line_of_sight_mask,
            filter: filter.is_valid().then(|| filter.clone()),
            ordered: self.core.ordered().and(self.ordered_body),
        }
    }
}

impl NodeRef<TandemCompanion3D> {
    pub(super) fn sense(self, outset: &mut Outset) -> Option<(Senses<'static>, Wants)> {
        if outset.misses_leader {
            self.miss_leader();
        }
        let leader = if outset.needs_leaders_yaw { self.leader_pose() } else { outset.leader };
        let target = outset.quarry.as_mut().and_then(|(id, sight, track)| sight.track(*id, track));
        let clip =
            outset.is_swinging.then(|| outset.rig.clip_report(outset.auto_advance)).flatten();
        let (facing, model) = (outset.facing, outset.rig.model());
        let own = facing.pose_with(outset.body()?, model);
        let target_hidden = outset.quarry.as_ref().is_some_and(|(id, sight, _)| {
            sight.walls != 0 && sight.target(*id).is_some_and(|it| !sight.is_in_view(own, &it))
        });
        self.with(|this| {
            this.track = outset.quarry.take().map(|(.., track)| track).unwrap_or_default();
            this.show_to_party(own.position);
            let senses = Senses {
                own,
                leader,
                target,
                target_hidden,
                clip,
                speaking: this.speaking,
                dismissed: this.dismissed,
                order: this.standing_order(),
                ..Senses::default()
            };
            let scan = this.core.needs_scan(outset.delta, &senses, tuning());
            (senses, Wants { scan, path_to: this.core.needs_path(&senses, tuning()) })
        })
    }
}

//! What a companion reads of the scene in every step.
//!
//! Each borrow of the node costs about as much as an engine call, so settings are taken together.

use godot::prelude::*;
use tandem_core::companion::Senses;
use tandem_core::{Pose, TargetId, Vec3};

use super::TandemCompanion3D;
use crate::engine::{NodeRef, to_core};
use crate::facing::Facing;
use crate::rig::TandemRig;
use crate::targets::{Sight, Track};
use crate::tuning;

/// All of a step that is known before any game code has run.
pub struct Outset {
    /// In its own time.
    pub delta: f64,
    pub rig: NodeRef<TandemRig>,
    facing: Facing,
    /// With a yaw of 0.
    leader: Option<Pose>,
    needs_leaders_yaw: bool,
    misses_leader: bool,
    quarry: Option<(TargetId, Sight, Track)>,
    is_swinging: bool,
    auto_advance: bool,
}

/// What it must find out before it can plan.
pub struct Wants {
    pub scan: bool,
    pub path_to: Option<Vec3>,
}

impl TandemCompanion3D {
    pub(super) fn set_out(&mut self, worlds_delta: f64) -> Outset {
        let delta = self.tempo.pass(worlds_delta, self.time_scale);
        let (leader, misses_leader) = self.settle_leader(delta);
        Outset {
            delta,
            rig: self.rig(),
            facing: self.facing(),
            leader: leader.map(|it| Pose { position: to_core(it.get_global_position()), yaw: 0.0 }),
            needs_leaders_yaw: self.core.needs_leaders_yaw(),
            misses_leader,
            quarry: self.core.target().map(|id| (id, self.sight(), self.track)),
            is_swinging: self.core.gait().is_none(),
            auto_advance: self.auto_advance,
        }
    }

    pub(super) fn rig(&mut self) -> NodeRef<TandemRig> {
        self.rig.known().unwrap_or_else(|| {
            let body = self.to_gd();
            self.rig.of(body.upcast_ref())
        })
    }

    pub(super) fn sight(&self) -> Sight {
        let filter = &self.target_filter;
        Sight {
            attacker: NodeRef::from_id(self.own_id),
            group: self.target_group.clone(),
            ally: self.followed.node,
            walls: self.line_of_sight_mask,
            filter: filter.is_valid().then(|| filter.clone()),
            ordered: self.core.ordered().and(self.ordered_body),
        }
    }
}

impl NodeRef<TandemCompanion3D> {
    pub(super) fn sense(self, mut outset: Outset) -> Option<(Senses<'static>, Wants)> {
        if outset.misses_leader {
            self.miss_leader();
        }
        let leader = if outset.needs_leaders_yaw { self.leader_pose() } else { outset.leader };
        let target = outset.quarry.as_mut().and_then(|(id, sight, track)| sight.track(*id, track));
        let clip =
            outset.is_swinging.then(|| outset.rig.clip_report(outset.auto_advance)).flatten();
        let own = outset.facing.pose(&self.in_tree()?.upcast(), outset.rig);
        let target_hidden = outset.quarry.as_ref().is_some_and(|(id, sight, _)| {
            sight.walls != 0 && sight.target(*id).is_some_and(|it| !sight.is_in_view(own, &it))
        });
        self.with(|this| {
            this.track = outset.quarry.map_or(this.track, |(.., track)| track);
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

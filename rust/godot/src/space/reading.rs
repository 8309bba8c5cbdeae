//! Reading a fighter from the scene, when the world asks.

use godot::prelude::*;
use tandem_core::action::{Handle, Reply};
use tandem_core::melee::Move;
use tandem_core::{Pose, TargetId};

use super::state::Space;
use crate::engine::{NodeRef, target_id};
use crate::tuning;
use crate::weapon::{TandemWeapon, describe};

impl Space {
    /// Runs its clips on its own time, and reads what its step needs.
    pub(super) fn read_fighter(&self, handle: Handle, own_delta: f64, delta: f64) -> Option<()> {
        let nodes = self.nodes(handle)?;
        let (needs_hit_time, is_automatic, needs_yaw) = self.fighter(handle, |fighter| {
            let needs_yaw = fighter.brain().is_some_and(|brain| brain.machine.needs_leaders_yaw());
            (
                fighter.current_move().map(Move::needs_hit_time),
                fighter.settings.auto_advance,
                needs_yaw,
            )
        })?;
        let (rig, is_attacking) = (nodes.rig(false), needs_hit_time.is_some());
        if needs_hit_time == Some(true) {
            let hit_time = rig.hit_fraction();
            self.fighter(handle, |fighter| fighter.clip_hit_time = hit_time);
        }
        let clip = is_attacking.then(|| rig.clip_report(is_automatic)).flatten();
        if delta > 0.0 {
            rig.keep_time(own_delta, delta, is_attacking);
        }
        if !nodes.is_companion {
            return self.fighter(handle, |fighter| fighter.clip = clip);
        }
        self.read_own_hurtbox(handle);
        let leader = self.read_leader(&nodes, needs_yaw);
        let pose = nodes.pose().filter(|_| self.world_3d.is_some());
        if leader.is_none() && pose.is_some() {
            self.miss_leader(&nodes, own_delta);
        }
        self.fighter(handle, |fighter| {
            (fighter.clip, fighter.pose) = (clip, pose);
            fighter.brain_mut().map(|brain| brain.leader = leader)
        })?
    }

    pub(super) fn read_pose(&self, handle: Handle) -> Option<()> {
        let nodes = self.nodes(handle)?;
        let leader = nodes.is_companion.then(|| self.read_leader(&nodes, true)).flatten();
        let (pose, body) = (nodes.pose(), nodes.body());
        let group = nodes.settings.borrow().target_group.clone();
        self.fighter(handle, |fighter| {
            fighter.pose = pose;
            if let Some(body) = body {
                fighter.body = target_id(body.instance_id_unchecked());
                fighter.character = self.directory.character_of(&body, &group);
            }
            fighter.brain_mut().map(|brain| brain.leader = leader)
        });
        self.read_own_hurtbox(handle)
    }

    /// A fighter's side and health are those of its character's hurtbox.
    fn read_own_hurtbox(&self, handle: Handle) -> Option<()> {
        let character =
            NodeRef::<Node>::from_target(self.fighter(handle, |it| it.character)?).id()?;
        let hurtbox = self.directory.hurtboxes_of(character).into_iter().next();
        let side = hurtbox.as_ref().map(|hurtbox| self.side_of(&hurtbox.group));
        let health = hurtbox.and_then(|hurtbox| hurtbox.health(&self.directory, false));
        self.fighter(handle, |fighter| (fighter.own_side, fighter.health) = (side, health))
    }

    pub fn read_weapon(&self, handle: Handle) -> Option<()> {
        let usual = self.fighter(handle, |fighter| fighter.usual_weapon(tuning()).clone())?;
        let resource = self.nodes(handle)?.settings.borrow().weapon.clone();
        let weapon = TandemWeapon::or(resource.as_ref(), &usual);
        self.fighter(handle, |fighter| fighter.set_weapon(weapon))
    }

    pub(super) fn is_vetoed(&self, handle: Handle, body: TargetId) -> bool {
        let filter = self.nodes(handle).and_then(|it| it.settings.borrow().target_filter.clone());
        filter.filter(Callable::is_valid).is_some_and(|filter| {
            let body = NodeRef::<Node3D>::from_target(body).get();
            body.is_none_or(|body| !filter.callv(&varray![&body]).booleanize())
        })
    }

    pub(super) fn test_cone(&self, handle: Handle, body: TargetId, origin: Pose) -> Option<Reply> {
        let config = describe(&*self.fighter(handle, |fighter| fighter.weapon().clone())?);
        let (distance, part) =
            self.directory.foreign.test_cone(NodeRef::from_target(body), origin, &config)?;
        Some(Reply::Inside { distance, part: part.map(target_id) })
    }
}

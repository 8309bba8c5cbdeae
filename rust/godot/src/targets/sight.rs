//! What one attacker can see of the other side.

use godot::prelude::*;
use tandem_core::melee::{Blow, Strike};
use tandem_core::{Pose, Target, TargetId, Vec3};

use super::member::Held;
use super::names::names;
use super::{Member, hurtboxes, roster};
use crate::engine::{NodeRef, Scenery, Stamp, number, to_core, to_godot};
use crate::tuning;
use crate::weapon::describe;

/// An attacker's view of its target group.
#[derive(Clone)]
pub struct Sight {
    pub attacker: NodeRef<Node3D>,
    pub group: StringName,
    /// A companion's leader, who is never a target.
    pub ally: NodeRef<Node3D>,
    /// The physics layers that a swing cannot pass through; 0 for none.
    pub walls: u32,
    /// The game's veto, if it has one.
    pub filter: Option<Callable>,
    /// A body that the game has ordered it to attack, which no veto covers.
    pub ordered: Option<TargetId>,
}

/// The last target that was found in the attacker's world.
#[derive(Default)]
pub struct Track {
    found: Option<(TargetId, Held)>,
    stamp: Stamp,
    revision: u64,
}

/// A blow, and the hurtbox that its target named for it, if it measured itself.
pub type AimedBlow = (Blow, Option<InstanceId>);

impl Sight {
    /// The living members of the group in a circle, but for the attacker and its ally.
    pub fn candidates(&self, (centre, radius): (Vec3, f64)) -> Vec<Target> {
        let Some(attacker) = self.attacker.in_tree() else {
            return Vec::new();
        };
        let mut near = roster::ask(&attacker, &self.group, |roster| roster.around(centre, radius));
        near.retain(|target| !self.spares(target.body));
        near
    }

    /// As [`locate`](Self::locate), with its size.
    pub fn target(&self, id: TargetId) -> Option<Target> {
        let member = self.locate(id).and(Member::of(id))?;
        member.target(member.size())
    }

    /// Where a target is at this very moment, if it is still one.
    pub fn locate(&self, id: TargetId) -> Option<Vec3> {
        self.track(id, &mut Track::default())
    }

    /// As [`locate`](Self::locate), for a target that is asked about in every frame.
    pub fn track(&self, id: TargetId, track: &mut Track) -> Option<Vec3> {
        let is_unmoved = track.stamp.is_current() && track.revision == hurtboxes::revision();
        if !is_unmoved || track.found.as_ref().is_none_or(|(tracked, _)| *tracked != id) {
            let held = Member::of(id)?.held().filter(Held::is_in_tree)?;
            let attacker = self.attacker.in_tree()?;
            (held.body.get_world_3d() == attacker.get_world_3d()).then_some(())?;
            let (stamp, revision) = (Stamp::of(&attacker), hurtboxes::revision());
            *track = Track { found: Some((id, held)), stamp, revision };
        }
        let (_, held) = track.found.as_mut()?;
        let position = held.position(track.stamp)?;
        let spared = self.spares(TargetId(held.body.instance_id_unchecked().to_i64()));
        (!spared && held.body.is_in_group(&self.group)).then(|| to_core(position))
    }

    /// Whom `strike` would hit from `pose`, nearest first.
    pub fn aim(&self, strike: &Strike, pose: Pose) -> Vec<AimedBlow> {
        let Some(attacker) = self.attacker.in_tree() else {
            return Vec::new();
        };
        let (origin, extent) = (tuning().melee.cone_origin(pose), strike.weapon.cone().extent());
        let in_reach = roster::ask(&attacker, &self.group, |roster| {
            roster.within_reach(pose.position, extent)
        });
        let mut named_hurtboxes = Vec::new();
        let measured = in_reach.into_iter().filter_map(|(target, measures_itself)| {
            if !measures_itself {
                return Some(target);
            }
            let (distance, hurtbox) =
                own_measure(node_of(target.body), origin, &describe(&strike.weapon))?;
            named_hurtboxes.push((target.id, hurtbox));
            Some(Target { own_distance: Some(distance), ..target })
        });
        // The roster is as old as the pass; an earlier fighter may since have killed one of these.
        let near = strike.weapon.cone().scan(origin, measured);
        let present = near
            .into_iter()
            .filter_map(|target| Some(Target { position: self.locate(target.id)?, ..target }))
            .filter(|target| self.is_in_view(pose, target) && self.allows(target.body));
        let hurtbox_for = |id| named_hurtboxes.iter().find(|(target, _)| *target == id)?.1;
        let blows = strike.blows(pose, present, &tuning().melee);
        blows.into_iter().map(|blow| (blow, hurtbox_for(blow.target.id))).collect()
    }

    /// Runs the game's veto.
    pub fn allows(&self, body: TargetId) -> bool {
        let Some(filter) =
            self.filter.as_ref().filter(|filter| filter.is_valid() && self.ordered != Some(body))
        else {
            return true;
        };
        node_of(body).get().is_some_and(|body| filter.callv(&varray![&body]).booleanize())
    }

    /// Whether no wall stands between the cone's origin and the middle of the target.
    pub fn is_in_view(&self, pose: Pose, target: &Target) -> bool {
        let Some(attacker) = self.attacker.in_tree().filter(|_| self.walls != 0) else {
            return true;
        };
        let from = to_godot(tuning().melee.cone_origin(pose).position);
        let scenery = Scenery::around(attacker, self.walls);
        scenery
            .and_then(|scenery| scenery.ray(from, to_godot(target.centre()), node_of(target.body)))
            .is_none()
    }

    fn spares(&self, body: TargetId) -> bool {
        [self.attacker, self.ally]
            .iter()
            .any(|spared| spared.id().is_some_and(|id| id.to_i64() == body.0))
    }
}

fn node_of(body: TargetId) -> NodeRef<Node3D> {
    InstanceId::try_from_i64(body.0).map(NodeRef::from_id).unwrap_or_default()
}

/// Whether a target has a shape of its own, and a method that tests the cone against it.
pub fn measures_itself(member: Member) -> bool {
    !member.has_hurtbox()
        && member.body.get().is_some_and(|body| body.has_method(&names().cone_method))
}

/// Asks a body that tests the cone itself: its distance and hurtbox, if it is inside.
pub fn own_measure(
    body: NodeRef<Node3D>,
    origin: Pose,
    config: &AnyDictionary,
) -> Option<(f64, Option<InstanceId>)> {
    let arguments =
        [to_godot(origin.position).to_variant(), origin.yaw.to_variant(), config.to_variant()];
    let answer = body.get()?.try_call(&names().cone_method, &arguments).ok()?;
    let answer = answer.try_to::<AnyDictionary>().ok()?;
    let hurtbox = answer.get("hurtbox").and_then(|hurtbox| hurtbox.try_to::<Gd<Object>>().ok());
    Some((number(&answer.get("dist")?)?, hurtbox.map(|hurtbox| hurtbox.instance_id())))
}

//! What one attacker can see of the other side.

use godot::prelude::*;
use tandem_core::melee::{Blow, Strike};
use tandem_core::{Pose, Target, TargetId, Vec3};

use super::names::names;
use super::{Member, roster};
use crate::engine::{NodeRef, Scenery, number, to_core, to_godot};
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

/// A blow, and the hurtbox that its target named for it, if it measured itself.
pub type AimedBlow = (Blow, Option<InstanceId>);

impl Sight {
    /// Every living member of the group, but for the attacker and its ally.
    pub fn candidates(&self) -> Vec<Target> {
        let snapshot = self.attacker.in_tree().map(|attacker| roster::read(&attacker, &self.group));
        let targets = snapshot.iter().flat_map(|snapshot| &snapshot.targets);
        targets.filter(|target| !self.spares(target.body)).copied().collect()
    }

    /// Where a target is at this very moment, if it is still one.
    pub fn locate(&self, id: TargetId) -> Option<Vec3> {
        let member = Member::of(id)?;
        let position = member.position()?;
        let body = member.body.in_tree()?;
        let same_world = body.get_world_3d() == self.attacker.in_tree()?.get_world_3d();
        let spared = self.spares(TargetId(body.instance_id().to_i64()));
        (same_world && !spared && body.is_in_group(&self.group)).then(|| to_core(position))
    }

    /// Whom `strike` would hit from `pose`, nearest first.
    pub fn aim(&self, strike: &Strike, pose: Pose) -> Vec<AimedBlow> {
        let Some(attacker) = self.attacker.in_tree() else {
            return Vec::new();
        };
        let snapshot = roster::read(&attacker, &self.group);
        let origin = tuning().melee.cone_origin(pose);
        let mut named_hurtboxes = Vec::new();
        let measured = snapshot.targets.iter().filter_map(|&target| {
            let Some(&body) =
                snapshot.self_measuring.iter().find(|body| body.to_i64() == target.body.0)
            else {
                return Some(target);
            };
            let (distance, hurtbox) =
                own_measure(NodeRef::from_id(body), origin, &describe(&strike.weapon))?;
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
        let scenery = Scenery::around(&attacker, self.walls);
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

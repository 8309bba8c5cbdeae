//! What a job asks of whoever runs it, and the replies that it takes.

use glam::Vec3;

use super::{Event, Handle, ProjectileId, Side};
use crate::companion::Gait;
use crate::{Pose, TargetId};

/// A chance to bring the world up to date, to have a say, or to show what happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum Request {
    /// A fighter's step begins, in which `own_delta` of its seconds pass in `delta` of the world's.
    /// Update its clip and, for a companion or an enemy, its pose and its health, and a companion's leader.
    ReadFighter { fighter: Handle, own_delta: f64, delta: f64 },
    /// Update a fighter's pose, character, own side and health and, for a companion, its leader.
    ReadPose(Handle),
    /// Update the weapon that a fighter will swing next, and its tactics.
    ReadWeapon(Handle),
    /// Update who is on a side, and where they are.
    ReadSide(Side),
    /// Update the places of a part of a large side, by
    /// [`World::move_targets_in_turn`](super::World::move_targets_in_turn). With `with_members`, then
    /// update who is on it.
    ReadPart { side: Side, with_members: bool },
    /// Update where those of a side are who may be near a place, with
    /// [`World::move_targets_near`](super::World::move_targets_near).
    ReadArea { side: Side, centre: Vec3, radius: f64 },
    /// Update everything about one target.
    ReadTarget(Side, TargetId),
    /// Update a health's resistances, and its pose if it is guarding.
    ReadHealth(Handle),
    /// A projectile is about to fly. Takes [`Reply::Refused`] to hold it still, as in a pause.
    ReadProjectile(ProjectileId),
    /// Whom is this companion's leader fighting? Takes [`Reply::Body`] or [`Reply::ReticleOf`].
    LeadersTarget(Handle),
    /// May this companion or player hit this body? Takes [`Reply::Refused`].
    Veto { fighter: Handle, body: TargetId },
    /// A fighter is about to choose this body. Takes [`Reply::Body`] for another that it may fight.
    ChooseTarget { fighter: Handle, body: TargetId },
    /// A fighter is about to start this step. Takes [`Reply::Step`] for another, or [`Reply::Refused`].
    ChooseMove { fighter: Handle, step: u32 },
    /// Is a body that tests cones itself inside the cone of this fighter's weapon, which starts at
    /// `origin`? Takes [`Reply::Inside`].
    TestCone { fighter: Handle, body: TargetId, origin: Pose },
    /// A fighter or a health with no seed needs one. Takes [`Reply::Seed`], else uses the handle.
    Seed,
    /// Move a fighter's body.
    Move(Handle, Movement),
    /// A fighter's damaging frame. [`Job::hit_mut`](super::Job::hit_mut) may be edited.
    Striking(Handle),
    /// Hand [`Job::hit_mut`](super::Job::hit_mut), which may be edited, to a target or to the
    /// `part` that it named. Takes [`Reply::Refused`] if the target cannot take hits, or
    /// [`Reply::Killed`] if it has no health here and has died of it.
    Deliver {
        fighter: Option<Handle>,
        projectile: Option<ProjectileId>,
        target: TargetId,
        part: Option<TargetId>,
    },
    /// Something happened.
    Event(Handle, Event),
}

/// What a body is to do in one step. The world already counts it as done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How far to turn, in radians.
    pub turn: f64,
    /// Where to stand, if it moves.
    pub position: Option<Vec3>,
    /// Whether it jumped there, so that the way should not be drawn.
    pub is_teleport: bool,
    /// How fast it goes over its floor, unless it was already standing.
    pub velocity: Option<Vec3>,
    /// The locomotion clip to show, unless it is swinging.
    pub gait: Option<Gait>,
}

/// The answer to a [`Request`], given to [`Job::reply`](super::Job::reply).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum Reply {
    /// Nothing to add.
    #[default]
    None,
    /// No.
    Refused,
    /// It died.
    Killed,
    /// This body.
    Body(TargetId),
    /// Whoever is first under this player's reticle.
    ReticleOf(Handle),
    /// It is inside, at `distance` from the apex. The hit is for `part`, if it names one.
    Inside { distance: f64, part: Option<TargetId> },
    /// The move of this step.
    Step(u32),
    /// This seed.
    Seed(u64),
}

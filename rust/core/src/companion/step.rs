//! What goes into one step of a companion, and what comes out.

use glam::Vec3;

use crate::melee::{ClipReport, Strike};
use crate::{Pose, Target, TargetId};

/// What a companion is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Replaying the leader's trail, and scanning for a target.
    Follow = 0,
    /// Closing on its target.
    Engage = 1,
    /// Rooted: swinging, or cooling down.
    Attack = 2,
    /// Returning to the leader.
    Regroup = 3,
}

/// What a companion is told every frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Senses {
    /// Where it is.
    pub own: Pose,
    /// Without a leader it only stands.
    pub leader: Option<Pose>,
    /// Where the target that it holds is now; `None` if that has died or gone.
    pub target: Option<Vec3>,
    /// The clip of its swing, if one is in flight and has a clip.
    pub clip: Option<ClipReport>,
    /// While speaking it does not fight.
    pub speaking: bool,
    /// Once dismissed it neither fights nor follows.
    pub dismissed: bool,
}

/// What a companion is told in the frames in which it chooses a target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scan<'a> {
    /// Every living enemy.
    pub candidates: &'a [Target],
    /// The leader's own target.
    pub assist: Option<TargetId>,
}

/// How the body is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Not at all.
    Stay,
    /// To this position, through anything.
    Place(Vec3),
    /// To this position, as a jump that is not to be smoothed.
    Teleport(Vec3),
    /// By this flat offset, colliding.
    Slide(Vec3),
}

/// The first half of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// How to move.
    pub motion: Motion,
    /// Which way to face.
    pub yaw: f64,
    /// If given, the body then settles on the floor beneath it or, without one, at this height.
    pub height_without_floor: Option<f32>,
}

/// Something that happened in a step.
#[derive(Clone, Debug, PartialEq)]
pub enum CompanionEvent {
    /// It is now in `to`.
    StateChanged {
        /// The state that it left.
        from: State,
        /// The state that it entered.
        to: State,
    },
    /// It holds another target, or none.
    TargetChanged(Option<TargetId>),
    /// A swing's clip begins.
    SwingStarted,
    /// The damaging frame, or a later one of the hit window. Report its hits to
    /// [`Companion::note_struck`](super::Companion::note_struck).
    Strike(Strike),
    /// The swing ran out or was cancelled.
    SwingEnded,
    /// It dropped this target for want of progress.
    GaveUp(TargetId),
    /// It jumped to the leader.
    Teleported,
}

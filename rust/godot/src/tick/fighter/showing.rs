//! Each frame: where the body stands, where it faces, and what it plays.

use godot::prelude::*;
use tandem_core::tick::{Emote, Emoting, Kind, Word};

use super::TandemTickFighter3D;
use crate::engine::{NodeRef, to_godot};
use crate::facing::Facing;
use crate::rig::TandemRig;
use crate::tick::world::TandemTickWorld;

/// Farther than this in one frame is a jump, which physics interpolation must not smooth.
const LONGEST_STRIDE: f32 = 0.75;
/// How far a walker rises or falls for each metre of its way, which turns a stair into a slope.
const STAIR_SLOPE: f32 = 2.0;
const MELEE_ROLE: &str = "atk1";

#[derive(Default)]
pub struct Shown {
    pub local_position: Vector3,
    /// Tells the node's own moves from the game's.
    pub is_placing: bool,
    /// The last one that the model was told to play.
    pub emoting: Option<Emoting>,
    pub is_held: bool,
    /// An emote came while there was no model.
    is_waiting: bool,
    /// The rig that was told to run, if one was.
    running_rig: NodeRef<TandemRig>,
    is_gone: bool,
}

/// What the world says of a fighter.
#[derive(Clone, Copy)]
struct FighterFrame {
    position: Vector3,
    /// Where this tick's step ends, if it takes one.
    step_end: Option<Vector3>,
    has_run: bool,
    yaw: Option<f64>,
    emoting: Option<Emoting>,
    is_blocking: bool,
    /// Its latest emote is not due yet.
    is_early: bool,
    is_gone: bool,
    looks: u64,
}

impl FighterFrame {
    fn of(world: &mut TandemTickWorld, id: &str) -> Option<Self> {
        let is_early = world.now() < world.bodies.get_mut(id)?.emotes_from;
        let fighter = world.core.fighter(id)?;
        let is_over = fighter.emoting().is_some_and(|emoting| world.core.tick() >= emoting.until);
        Some(Self {
            position: to_godot(fighter.position_at(world.get_tick_fraction())),
            step_end: fighter.has_stepped().then(|| to_godot(fighter.position())),
            has_run: fighter.has_run(),
            is_early,
            yaw: fighter.yaw(),
            emoting: fighter.emoting(),
            is_blocking: fighter.emote().is_priority(),
            is_gone: fighter.kind() == Kind::Mob && !fighter.is_alive() && is_over,
            looks: world.looks,
        })
    }
}

impl NodeRef<TandemTickFighter3D> {
    pub(in crate::tick) fn show(
        self,
        world: NodeRef<TandemTickWorld>,
        id: &str,
        frame: f64,
    ) -> Option<()> {
        let state = world.with(|world| FighterFrame::of(world, id))??;
        let on_foot = state.step_end.and_then(|end| self.on_ground(world, state.position, end));
        self.place(on_foot.unwrap_or(state.position))?;
        self.show_hits(world, id);
        state.yaw.and_then(|yaw| self.turn(yaw, frame));
        let Some(model) = self.update_model(world, state.looks) else {
            return self.with(|this| this.shown.is_waiting |= state.is_blocking);
        };
        if self.with(|this| std::mem::replace(&mut this.shown.is_gone, state.is_gone))?
            != state.is_gone
            || state.is_gone
        {
            model.get()?.set_visible(!state.is_gone);
        }
        self.show_running(state.has_run);
        (!state.is_early).then(|| self.emote(state))?
    }

    /// Between two tiles the ground need not be a straight line.
    fn on_ground(
        self,
        world: NodeRef<TandemTickWorld>,
        position: Vector3,
        end: Vector3,
    ) -> Option<Vector3> {
        let from = self.in_tree()?.get_global_position();
        let level = Vector3 { y: from.y, ..position };
        let stride = Some(from.distance_to(level)).filter(|&stride| stride <= LONGEST_STRIDE)?;
        let height = world.with(|world| world.ground()?.under_walker(level))??;
        // At a ledge it goes as steeply as it must, to be there by the end of its step.
        let way_left = from.distance_to(Vector3 { y: from.y, ..end });
        let most = STAIR_SLOPE.max((end.y - from.y).abs() / way_left.max(f32::EPSILON)) * stride;
        Some(level + Vector3::UP * (height - from.y).clamp(-most, most))
    }

    fn show_running(self, is_running: bool) -> Option<()> {
        let (old, new) = self.with(|this| {
            let new = if is_running { this.visuals.rig } else { NodeRef::default() };
            (std::mem::replace(&mut this.shown.running_rig, new), new)
        })?;
        (old != new).then_some(())?;
        old.with(|rig| rig.is_running = false);
        new.with(|rig| rig.is_running = true)
    }

    fn show_hits(self, world: NodeRef<TandemTickWorld>, id: &str) -> Option<()> {
        let due: Vec<_> = world.with(|world| {
            let now = world.now();
            Some(world.bodies.get_mut(id)?.hits.extract_if(.., |hit| hit.lands <= now).collect())
        })??;
        for hit in due {
            self.emit("hit_shown", vslice![hit.attacker_id, hit.amount, hit.cause.word()]);
        }
        Some(())
    }

    fn place(self, position: Vector3) -> Option<()> {
        let mut body = self.in_tree()?;
        let from = body.get_global_position();
        if from != position {
            self.with(|this| this.shown.is_placing = true);
            body.set_global_position(position);
            self.with(|this| this.shown.is_placing = false)?;
            if from.distance_to(position) > LONGEST_STRIDE {
                body.reset_physics_interpolation();
            }
        }
        Some(())
    }

    fn turn(self, yaw: f64, frame: f64) -> Option<()> {
        let (speed, negative_z) = self.with(|this| (this.turn_speed, this.faces_negative_z))?;
        let (body, facing) = (self.in_tree()?.upcast(), Facing { negative_z, ..Facing::default() });
        let angle =
            godot::global::angle_difference(facing.pose(&body, NodeRef::default()).yaw, yaw);
        let most = (speed.to_radians() * frame).max(0.0);
        angle.is_finite().then(|| facing.turn(&mut body.clone(), angle.clamp(-most, most)))
    }

    fn emote(self, state: FighterFrame) -> Option<()> {
        let (rig, fresh, is_released) = self.with(|this| {
            let shown = &mut this.shown;
            let is_new = std::mem::replace(&mut shown.emoting, state.emoting) != state.emoting;
            let was_held = std::mem::replace(&mut shown.is_held, state.is_blocking);
            let is_due = std::mem::take(&mut shown.is_waiting)
                || (state.is_blocking && (is_new || !was_held));
            (this.visuals.rig, state.emoting.filter(|_| is_due), was_held && !state.is_blocking)
        })?;
        if is_released {
            rig.release();
        }
        // One that waited past its time for the model plays once, and holds nothing.
        rig.play_role(role(rig, fresh?.emote), state.is_blocking);
        Some(())
    }
}

/// A model with no clip for shooting or casting swings instead.
fn role(rig: NodeRef<TandemRig>, emote: Emote) -> &'static str {
    match emote {
        Emote::Death => "die",
        Emote::Shoot if rig.has_clip("shoot") => "shoot",
        Emote::Cast if rig.has_clip("cast") => "cast",
        _ => MELEE_ROLE,
    }
}

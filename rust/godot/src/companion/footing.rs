//! Where a body would get to on foot: along walls, up steps and slopes, and not over an edge.
//!
//! Nothing here moves the body. `move_and_slide` would: it climbs no step, and goes by the engine's
//! frame time rather than the step's.

use std::cell::RefCell;

use godot::classes::{
    CharacterBody3D, PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;

use crate::engine::{NodeRef, Scenery, Surface};
use crate::tuning;

/// Shorter than a stair's tread, so that stairs go alike at any physics rate.
const LONGEST_PACE: f32 = 0.2;
const MOST_PACES: f32 = 200.0;
/// Enough for a corner.
const MOST_SLIDES: usize = 3;
const MOST_CHARACTERS: usize = 8;
/// Heights this close are one; it covers the margin that physics keeps.
const LEVEL: f32 = 0.01;
/// How far behind an obstacle's face its top is looked for.
const TOEHOLD: f32 = 0.04;

pub struct Footing {
    body: Rid,
    basis: Basis,
    sole: f32,
    step_height: f32,
    /// The least upward part of a normal that can be walked on.
    walkable: f32,
    scenery: Scenery,
    leader: NodeRef<Node3D>,
}

/// Making these costs a good part of a test.
type Probe = (Gd<PhysicsTestMotionParameters3D>, Gd<PhysicsTestMotionResult3D>);

thread_local! {
    static PROBE: RefCell<Option<Probe>> = const { RefCell::new(None) };
}

pub fn forget_probes() {
    PROBE.take();
}

/// How far a push went, and what stopped it.
struct Push {
    travel: Vector3,
    contact: Option<Surface>,
}

impl Footing {
    /// `None` for a body that is in no physics space.
    pub fn of(
        body: &Gd<CharacterBody3D>,
        sole: f32,
        step_height: f32,
        leader: NodeRef<Node3D>,
    ) -> Option<Self> {
        let rid = body.get_rid();
        PhysicsServer3D::singleton().body_get_space(rid).is_valid().then_some(())?;
        Some(Self {
            body: rid,
            basis: body.get_global_basis(),
            sole,
            step_height,
            walkable: body.get_floor_max_angle().cos() - LEVEL,
            scenery: Scenery::around(body.clone().upcast(), body.get_collision_mask())?,
            leader,
        })
    }

    /// The body's position with its feet at `feet`.
    pub fn standing_on(&self, feet: Vector3) -> Vector3 {
        feet + Vector3::DOWN * self.sole
    }

    /// Goes by the flat part of `offset`, as far as it can. Also tells whether it came to `rest`
    /// there, on level ground.
    pub fn walk(
        &self,
        from: Vector3,
        offset: Vector3,
        goal: Vector3,
        bumps_characters: bool,
    ) -> (Vector3, bool) {
        let offset = Vector3 { y: 0.0, ..offset };
        let paces = (offset.length() / LONGEST_PACE).ceil().min(MOST_PACES);
        let (mut at, mut is_settled) = (from, false);
        for _ in 0..paces as u32 {
            let to = self.pace(at, offset / paces, bumps_characters);
            match self.rest_within(to, at.y - self.step_height) {
                Some(height) => (at, is_settled) = (Vector3 { y: height, ..to }, height == at.y),
                None if self.may_step_off(at, to, goal) => (at, is_settled) = (to, false),
                None => break,
            }
        }
        (at, is_settled)
    }

    /// The height at which the body rests at `at`, if there is a floor in reach below `from_height`.
    pub fn rest(&self, at: Vector3, from_height: f32) -> Option<f32> {
        self.rest_within(at, from_height.min(at.y) - tuning().companion.body.floor_reach as f32)
    }

    /// Takes a round body `distance` off a rim that holds it with no floor under its middle.
    pub fn slip(&self, at: Vector3, distance: f32) -> Option<Vector3> {
        self.floor(at, at.y - self.step_height).is_none().then_some(())?;
        let rim = self.push(at, Vector3::DOWN * TOEHOLD, false).contact?;
        let outwards = Vector3 { y: 0.0, ..at - rim.point }.normalized_or_zero();
        Some(self.slide(at, outwards * distance, false).0)
    }

    fn rest_within(&self, at: Vector3, lowest: f32) -> Option<f32> {
        // On a slope or the nose of a step, a round body rests above the floor under its middle.
        let floor = self.floor(at, lowest - self.step_height)?.point.y - self.sole;
        if (at.y - floor).abs() < LEVEL {
            return Some(floor);
        }
        let top = if at.y > floor { at.y } else { floor + self.step_height };
        let drop = self.push(Vector3 { y: top, ..at }, Vector3::DOWN * (top - floor), false);
        let rest = (top + drop.travel.y).clamp(floor, top);
        Some(if rest - floor < LEVEL { floor } else { rest }).filter(|&rest| rest >= lowest - LEVEL)
    }

    /// It leaves its floor only for a goal that is down there too, or that has no floor either.
    fn may_step_off(&self, at: Vector3, to: Vector3, goal: Vector3) -> bool {
        let there = self.standing_on(goal);
        let goals_floor = self.floor(there, goal.y - tuning().companion.body.floor_reach as f32);
        let is_afoot = self.rest_within(at, at.y - self.step_height).is_some();
        let leads_there =
            |floor: Surface| self.floor(to, floor.point.y - self.sole - self.step_height).is_some();
        // A rim holds up a body that has no floor under its middle.
        let is_aloft =
            || self.push(there, Vector3::DOWN * self.step_height, false).contact.is_none();
        !is_afoot || goals_floor.map_or_else(is_aloft, leads_there)
    }

    /// The surface under the middle of a body at `at`, which may be up to a step above its feet.
    fn floor(&self, at: Vector3, lowest: f32) -> Option<Surface> {
        let feet = at + Vector3::UP * self.sole;
        let top = feet + Vector3::UP * (self.step_height + LEVEL);
        self.scenery.ray(top, Vector3 { y: lowest + self.sole, ..feet }, self.leader)
    }

    fn pace(&self, at: Vector3, stride: Vector3, bumps_characters: bool) -> Vector3 {
        let (to, met_a_step) = self.slide(at, stride, bumps_characters);
        if !met_a_step {
            return to;
        }
        let lift = self.push(at, Vector3::UP * self.step_height, false).travel.y;
        self.slide(at + Vector3::UP * lift, stride, bumps_characters).0
    }

    /// Level, and along whatever is in the way. Also tells whether any of that could be stepped onto.
    fn slide(&self, from: Vector3, stride: Vector3, bumps_characters: bool) -> (Vector3, bool) {
        let (mut at, mut left, mut met_a_step) = (from, stride, false);
        for _ in 0..MOST_SLIDES {
            let Push { travel, contact } = self.push(at, left, bumps_characters);
            let travel = Vector3 { y: 0.0, ..travel };
            at += travel;
            let Some(contact) = contact else { break };
            let outwards = Vector3 { y: 0.0, ..contact.normal }.normalized_or_zero();
            met_a_step = met_a_step || self.is_step(at, contact.point - outwards * TOEHOLD);
            left -= travel;
            left -= outwards * left.dot(outwards).min(0.0);
            if left.dot(stride) <= f32::EPSILON {
                break;
            }
        }
        (at, met_a_step)
    }

    fn is_step(&self, at: Vector3, toehold: Vector3) -> bool {
        let top = self.floor(Vector3 { y: at.y, ..toehold }, at.y - LEVEL);
        top.is_some_and(|top| top.point.y > at.y + self.sole && top.normal.y >= self.walkable)
    }

    fn push(&self, at: Vector3, motion: Vector3, bumps_characters: bool) -> Push {
        PROBE.with_borrow_mut(|probe| {
            let probe = probe.get_or_insert_default();
            probe.0.set_from(Transform3D::new(self.basis, at));
            probe.0.set_motion(motion);
            let mut passed = Vec::new();
            let push = self.test(probe, motion, bumps_characters, &mut passed);
            if !passed.is_empty() {
                probe.0.set_exclude_bodies(&Array::new());
            }
            push
        })
    }

    fn test(
        &self,
        (test, result): &mut Probe,
        motion: Vector3,
        bumps_characters: bool,
        passed: &mut Vec<Rid>,
    ) -> Push {
        for _ in 0..MOST_CHARACTERS {
            let mut server = PhysicsServer3D::singleton();
            let collides = server.body_test_motion_ex(self.body, &*test).result(&*result).done();
            let is_character =
                |collider: Gd<Object>| collider.is_dynamic_class_of::<CharacterBody3D>();
            if !collides {
                // Being eased out of a character is no more wanted than being stopped by one.
                return Push {
                    travel: if bumps_characters { result.get_travel() } else { motion },
                    contact: None,
                };
            }
            if bumps_characters || !result.get_collider().is_some_and(is_character) {
                let contact = Surface {
                    point: result.get_collision_point(),
                    normal: result.get_collision_normal(),
                };
                return Push { travel: result.get_travel(), contact: Some(contact) };
            }
            passed.push(result.get_collider_rid());
            test.set_exclude_bodies(&Array::from(passed.as_slice()));
        }
        Push { travel: motion, contact: None }
    }
}

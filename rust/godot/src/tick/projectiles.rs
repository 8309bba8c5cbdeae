//! Arrows and spells in the air. They are the world's children, so that they outlast their shooters.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use tandem_core::tick::{Event, Flight, Handle, Happening, Missile};

use super::placeholders;
use super::world::TandemTickWorld;
use crate::engine::{NodeRef, to_godot};
use crate::held_weapon::instantiate;

/// How high an arrow rises, for each metre of its way.
const ARROW_ARC: f32 = 0.07;

pub struct Shot {
    launch: Event,
    missile: Missile,
    flight: Flight,
    from: Vector3,
    /// `None` until it leaves.
    node: Option<NodeRef<Node3D>>,
    /// Nothing will land, since its target died or the world was rewound.
    is_dropped: bool,
}

impl TandemTickWorld {
    /// It is shown if either end has a body.
    pub(super) fn add_shot(&mut self, event: &Event, now: f64) {
        let has_body = |handle| self.bodies.of(self.core.id_of(handle)).is_some();
        if let Happening::ProjectileLaunched(launch) = &event.what
            && (has_body(event.subject) || has_body(event.other))
        {
            self.shots.push(Shot {
                launch: *event,
                missile: launch.missile,
                flight: Flight::new(launch, now, self.core.data().rules()),
                from: to_godot(launch.source_position),
                node: None,
                is_dropped: false,
            });
        }
    }

    /// Nothing will land on those who have died in the core's events.
    pub(super) fn drop_shots_at_the_dead(&mut self) {
        let deaths =
            self.core.events().iter().filter(|it| matches!(it.what, Happening::Died { .. }));
        let dead: BTreeSet<Handle> = deaths.map(|event| event.subject).collect();
        if !dead.is_empty() {
            self.shots.iter_mut().for_each(|it| it.is_dropped |= dead.contains(&it.launch.other));
        }
    }

    /// One that is in the air in both states keeps its node.
    pub(super) fn restore_shots(&mut self) {
        // Nobody attacks twice in one tick.
        let key = |launch: &Event| (launch.tick, launch.subject);
        let mut due: BTreeMap<_, _> = self.core.projectiles().map(|it| (key(&it), it)).collect();
        for shot in self.shots.iter_mut().filter(|shot| !shot.is_dropped) {
            shot.is_dropped = due.get(&key(&shot.launch)) != Some(&shot.launch);
            if !shot.is_dropped {
                due.remove(&key(&shot.launch));
            }
        }
        due.values().for_each(|launch| self.add_shot(launch, launch.tick.into()));
    }
}

impl Shot {
    /// It points along +Z.
    fn transform(&self, to: Vector3, progress: f32, height: f32) -> Transform3D {
        let arc = if matches!(self.missile, Missile::Arrow(_)) { ARROW_ARC } else { 0.0 };
        let rise = Vector3::UP * 4.0 * arc * self.from.distance_to(to);
        let position = self.from.lerp(to, progress) + rise * progress * (1.0 - progress);
        let heading = to - self.from + rise * (1.0 - 2.0 * progress);
        let angles = Vector3::new(
            -heading.y.atan2(heading.x.hypot(heading.z)),
            heading.x.atan2(heading.z),
            0.0,
        );
        Transform3D::new(
            Basis::from_euler(EulerOrder::YXZ, angles),
            position + Vector3::UP * height,
        )
    }
}

impl NodeRef<TandemTickWorld> {
    pub(super) fn show_shots(self) -> Option<()> {
        // A projectile's own script may launch more, or end the world.
        let mut shots = self.with(|this| std::mem::take(&mut this.shots))?;
        shots.retain_mut(|shot| {
            let flies = self.fly(shot).is_some();
            shot.node.filter(|_| !flies).and_then(NodeRef::get).into_iter().for_each(discard);
            flies
        });
        self.with(|this| {
            shots.append(&mut this.shots);
            this.shots = shots;
        })
    }

    /// `None` once it is over.
    fn fly(self, shot: &mut Shot) -> Option<()> {
        let (progress, from, to, height) = self.with(|this| {
            let seen_at = |handle| {
                let fighter = this.core.fighter_at(handle)?;
                let body = this.bodies.of(fighter.id()).and_then(NodeRef::in_tree);
                let unseen = || to_godot(fighter.position_at(this.get_tick_fraction()));
                Some(body.map_or_else(unseen, |body| body.get_global_position()))
            };
            (
                shot.flight.progress(this.now()),
                seen_at(shot.launch.subject),
                seen_at(shot.launch.other),
                this.projectile_height,
            )
        })?;
        let to = to.filter(|_| progress < 1.0 && !shot.is_dropped)?;
        if progress < 0.0 {
            shot.from = from.unwrap_or(shot.from);
            shot.node.take().and_then(NodeRef::get).into_iter().for_each(discard);
            return Some(());
        }
        let place =
            shot.transform(to, progress as f32, if height.is_finite() { height } else { 0.0 });
        match shot.node {
            Some(node) => node.get()?.set_transform(place),
            None => shot.node = Some(self.spawn_projectile(shot.missile, place)?),
        }
        Some(())
    }

    fn spawn_projectile(self, missile: Missile, place: Transform3D) -> Option<NodeRef<Node3D>> {
        let (scene, projectile_type) = self.with(|this| {
            let data = this.core.data();
            let keys = [data.missile_id(missile), data.projectile_type(missile)];
            let scene =
                keys.iter().find_map(|&key| this.projectile_scenes.0.get(key)?.try_to().ok());
            (scene, keys[1].to_owned())
        })?;
        let model = scene
            .and_then(instantiate)
            .unwrap_or_else(|| placeholders::projectile(&projectile_type));
        let mut carrier = Node3D::new_alloc();
        carrier.set_name("Projectile");
        carrier.set_transform(place);
        carrier.add_child(&model);
        let Some(mut world) = self.get() else {
            carrier.free();
            return None;
        };
        // Godot would find a free name by trying those of all the others.
        if world.has_node("Projectile") {
            let name = format!("Projectile{}", carrier.instance_id());
            carrier.set_name(&name);
        }
        world.add_child(&carrier);
        Some(NodeRef::to(&carrier))
    }
}

fn discard(mut node: Gd<Node3D>) {
    node.queue_free();
    node.hide();
}

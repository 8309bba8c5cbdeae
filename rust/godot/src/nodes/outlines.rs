//! The shapes that gizmos and the game's debug drawing show, in world space.

use godot::prelude::*;
use tandem_core::melee::{Cone, ConeHandle, Line, Move};
use tandem_core::{Pose, Vec3};

use crate::engine::{in_game, to_core, to_godot};
use crate::tuning;

/// The ends of lines, in pairs, under the name of what they show.
#[derive(Default)]
pub struct Outlines(pub VarDictionary);

impl Outlines {
    pub fn with(mut self, name: &str, lines: impl IntoIterator<Item = Line>) -> Self {
        let ends: PackedVector3Array = lines.into_iter().flatten().map(to_godot).collect();
        if !ends.is_empty() {
            self.0.set(name, &ends);
        }
        self
    }

    pub fn with_path(self, name: &str, points: impl Iterator<Item = Vec3>) -> Self {
        let points: Vec<_> = points.collect();
        self.with(name, points.windows(2).map(|pair| [pair[0], pair[1]]))
    }

    /// `pose` is at the attacker's feet. In a game, a shape at rest lies flat, or a crowd would be a tangle.
    pub fn with_move(self, action: &Move, pose: Pose, is_swinging: bool) -> Self {
        let name = if is_swinging { "swing" } else { "cone" };
        self.with(name, action.outline(pose, in_game() && !is_swinging, &tuning().melee))
    }
}

/// Each handle's position, under the weapon's property that it sets.
pub fn cone_handles(aim: Option<(Cone, Pose)>) -> VarDictionary {
    let mut handles = VarDictionary::new();
    if let Some((cone, pose)) = aim {
        for handle in ConeHandle::ALL {
            handles.set(
                handle.field(),
                to_godot(handle.position(cone, tuning().melee.cone_origin(pose))),
            );
        }
    }
    handles
}

/// The value for `property` with its handle under a ray, or null.
pub fn drag_cone_handle(
    aim: Option<(Cone, Pose)>,
    property: &str,
    from: Vector3,
    direction: Vector3,
) -> Variant {
    let handle = ConeHandle::ALL.into_iter().find(|handle| handle.field() == property);
    let value = aim.zip(handle).and_then(|((cone, pose), handle)| {
        handle.drag(cone, tuning().melee.cone_origin(pose), to_core(from), to_core(direction))
    });
    value.map(|value| value.to_variant()).unwrap_or_default()
}

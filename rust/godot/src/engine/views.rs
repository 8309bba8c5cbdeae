//! What the cameras of one world see.

use godot::classes::{Viewport, World3D};
use godot::prelude::*;
use tandem_core::action::View;

use super::{NodeRef, scene_tree, to_core};

/// Godot puts every viewport in this group.
const VIEWPORTS: &str = "_viewports";

pub fn views_of(world: &Gd<World3D>) -> impl Iterator<Item = View> {
    let viewports = scene_tree().map(|tree| tree.get_nodes_in_group(VIEWPORTS).upcast_any_array());
    let ids: Vec<_> = viewports.iter().flat_map(AnyArray::iter_shared).collect();
    ids.into_iter().filter_map(move |id| {
        let viewport = NodeRef::<Viewport>::from_id(id.object_id_unchecked()?).get()?;
        let camera =
            viewport.get_camera_3d().filter(|it| it.get_world_3d().as_ref() == Some(world))?;
        let frustum = camera.get_frustum();
        let planes = frustum.iter_shared().map(|plane| to_core(plane.normal).extend(plane.d));
        let planes = planes.collect::<Vec<_>>().try_into().ok()?;
        Some(View { position: to_core(camera.get_global_position()), planes })
    })
}

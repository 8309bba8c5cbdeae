//! Paths on a navigation map. Everything is called by name, since gdext binds the navigation
//! classes only as experimental ones, and an export template may leave them out.

use godot::classes::{ClassDb, Engine};
use godot::prelude::*;

const SEGMENT_IS_LINK: i32 = 1;

/// The corners of a path, and the index and owner of each one at which a link starts.
pub struct Corners {
    pub points: PackedVector3Array,
    pub links: Vec<(usize, i64)>,
}

fn server() -> Option<Gd<Object>> {
    let engine = Engine::singleton();
    engine
        .has_singleton("NavigationServer3D")
        .then(|| engine.get_singleton("NavigationServer3D"))?
}

/// Whether a map has a region. One that has never been synchronised answers a query with an error.
pub fn is_usable(map: Rid) -> bool {
    let mut server = server();
    let mut has = |question| {
        let answer =
            server.as_mut().and_then(|server| server.try_call(question, vslice![map]).ok());
        answer.is_some_and(|answer| answer.booleanize())
    };
    has("map_get_iteration_id") && has("map_get_regions")
}

pub fn path(map: Rid, ends: (Vector3, Vector3), layers: u32, with_links: bool) -> Option<Corners> {
    let new = |class| ClassDb::singleton().instantiate(class).try_to::<Gd<RefCounted>>().ok();
    let mut query = new("NavigationPathQueryParameters3D")?;
    let result = new("NavigationPathQueryResult3D")?;
    query.set("map", &map.to_variant());
    query.set("start_position", &ends.0.to_variant());
    query.set("target_position", &ends.1.to_variant());
    query.set("navigation_layers", &layers.to_variant());
    if !with_links {
        // Godot has no switch for links, but it leaves them out of a query that excludes a region.
        query.set("excluded_regions", &Array::<Rid>::from(&[Rid::Invalid]).to_variant());
    }
    server()?.try_call("query_path", vslice![query, result]).ok()?;
    let kinds: PackedInt32Array = result.get("path_types").try_to().ok()?;
    let owners: PackedInt64Array = result.get("path_owner_ids").try_to().ok()?;
    let segments = kinds.as_slice().iter().zip(owners.as_slice()).enumerate();
    let links = segments.filter(|(_, (kind, _))| **kind == SEGMENT_IS_LINK);
    let links = links.map(|(index, (_, &owner))| (index, owner)).collect();
    Some(Corners { points: result.get("path").try_to().ok()?, links })
}

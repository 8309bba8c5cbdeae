//! Answering the world's questions about the level from Godot's servers. No game code runs here.

use godot::classes::{CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsServer3D};
use godot::prelude::*;
use tandem_core::action::{Body, Handle, Level, Link, NavigationMap, Path, Ray, Surface, Sweep};
use tandem_core::{Affine3A, TargetId, Vec3};

use super::fighter::BodySize;
use super::state::Space;
use crate::engine::{self, Collider, NodeRef, Scenery, navigation, target_id, to_core, to_godot};

/// It lasts from one request to the next, and remembers what it has asked the engine meanwhile.
pub(super) struct EngineLevel<'a> {
    space: &'a Space,
    physics: Option<Gd<PhysicsDirectSpaceState3D>>,
    /// The body that [`Level::body`] last gave, which is the one that is swept.
    swept: Option<(Rid, Basis)>,
}

impl<'a> EngineLevel<'a> {
    pub(super) fn new(space: &'a Space) -> Self {
        Self { space, physics: None, swept: None }
    }

    fn physics(&mut self) -> Option<&Gd<PhysicsDirectSpaceState3D>> {
        if self.physics.is_none() {
            self.physics = engine::space_of(self.space.world_3d.as_ref()?);
        }
        self.physics.as_ref()
    }

    fn map_id(&self) -> Option<Rid> {
        Some(self.space.world_3d.as_ref()?.get_navigation_map())
    }
}

impl Level for EngineLevel<'_> {
    fn is_ready(&mut self) -> bool {
        self.physics().is_some()
    }

    fn body(&mut self, companion: Handle) -> Option<Body> {
        let nodes = self.space.nodes(companion)?;
        let BodySize { sole, height, .. } = nodes.size.get();
        nodes.with_collider(|Collider { body, rid, .. }| {
            PhysicsServer3D::singleton().body_get_space(*rid).is_valid().then_some(())?;
            // Each use of a `Gd` checks it, so it is used once.
            let body: &CharacterBody3D = body;
            let basis = body.get_global_basis();
            self.swept = basis.is_finite().then_some((*rid, basis));
            let (steepest_floor, layers) = (body.get_floor_max_angle(), body.get_collision_mask());
            Some(Body { sole, height, steepest_floor, layers })
        })?
    }

    fn ray(&mut self, ray: Ray) -> Option<Surface> {
        let [asker, spared] = ray.ignored.map(NodeRef::from_target);
        let scenery = Scenery::new(self.physics()?.clone(), asker, ray.layers)
            .with_decks(ray.from.x == ray.to.x && ray.from.z == ray.to.z);
        scenery.ray(to_godot(ray.from), to_godot(ray.to), spared).map(surface)
    }

    fn sweep(&mut self, _: Handle, from: Vec3, by: Vec3, bumps_characters: bool) -> Sweep {
        let Some((body, basis)) = self.swept.filter(|_| from.is_finite() && by.is_finite()) else {
            return Sweep { travel: by, contact: None };
        };
        let (mut sweeper, from) =
            (self.space.sweeper.borrow_mut(), Transform3D::new(basis, to_godot(from)));
        let (travel, contact) =
            sweeper.get_or_insert_default().sweep(body, from, to_godot(by), bumps_characters);
        Sweep { travel: to_core(travel), contact: contact.map(surface) }
    }

    fn transform_of(&mut self, owner: TargetId) -> Option<Affine3A> {
        *self.space.floors.borrow_mut().entry(owner).or_insert_with(|| {
            let node = NodeRef::<Node3D>::from_target(owner).in_tree()?;
            let Transform3D { basis, origin } = node.get_global_transform();
            let [x, y, z] = basis.to_cols().map(|axis| to_core(axis).into());
            Some(Affine3A::from_cols(x, y, z, to_core(origin).into()))
        })
    }

    fn has_paths(&mut self) -> bool {
        self.map_version().is_some()
    }

    fn map_version(&mut self) -> Option<u64> {
        let (known, is_current) = self.space.map_version.get();
        let ask = || navigation::version(self.map_id()?, known);
        let version = if is_current { known } else { ask() };
        self.space.map_version.set((version, true));
        version
    }

    fn map(&mut self, layers: u32) -> NavigationMap {
        self.map_id().map(|map| navigation::copy(map, layers)).unwrap_or_default()
    }

    fn is_empty(&mut self, hull: &[Vec3], layers: u32) -> bool {
        let (hull, mut overlaps) =
            (hull.iter().copied().map(to_godot), self.space.overlaps.borrow_mut());
        (self.physics().cloned()).is_some_and(|mut space| {
            overlaps.get_or_insert_default().is_empty(&mut space, hull.collect(), layers)
        })
    }

    fn fingerprint(&mut self, (low, high): (Vec3, Vec3), layers: u32) -> Option<u64> {
        let (mut space, mut overlaps) = (self.physics()?.clone(), self.space.overlaps.borrow_mut());
        overlaps.get_or_insert_default().fingerprint(
            &mut space,
            (to_godot(low), to_godot(high)),
            layers,
        )
    }

    fn path(&mut self, from: Vec3, to: Vec3, layers: u32, with_links: bool) -> Path {
        let ends = (to_godot(from), to_godot(to));
        let Some(found) =
            self.map_id().and_then(|map| navigation::path(map, ends, layers, with_links))
        else {
            return Path::default();
        };
        let points: Vec<Vec3> = found.points.as_slice().iter().copied().map(to_core).collect();
        let link = |(index, id): (usize, i64)| {
            Some((
                index,
                Link { id: TargetId(id), from: *points.get(index)?, to: *points.get(index + 1)? },
            ))
        };
        Path { links: found.links.into_iter().filter_map(link).collect(), points }
    }
}

fn surface(engine::Surface { point, normal, owner }: engine::Surface) -> Surface {
    Surface { point: to_core(point), normal: to_core(normal), owner: owner.map(target_id) }
}

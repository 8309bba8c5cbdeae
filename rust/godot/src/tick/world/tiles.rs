//! The tiles, for scripts. A tile is a `Vector2i` of x and z.

use godot::prelude::*;
use tandem_core::tick::Tile;

use super::TandemTickWorld;
use crate::engine::NodeRef;

fn to_tile(tile: Vector2i) -> Tile {
    Tile { x: tile.x, z: tile.y }
}

/// The first and last tile, if there are any.
pub(super) fn corners(Rect2i { position, size }: Rect2i) -> Option<(Tile, Tile)> {
    (size.x > 0 && size.y > 0).then(|| {
        let last = Tile {
            x: position.x.saturating_add(size.x - 1),
            z: position.y.saturating_add(size.y - 1),
        };
        (to_tile(position), last)
    })
}

#[godot_api(secondary)]
impl TandemTickWorld {
    /// Blocks or opens every tile of an area, up to 1,024 each way. A tile reaches from (x, z) to
    /// (x + 1, z + 1). Projectiles fly over blocked ones. Opening a tile also takes its wall away.
    #[func(gd_self)]
    fn set_blocked(this: Gd<Self>, area: Rect2i, #[opt(default = true)] blocked: bool) -> GString {
        NodeRef::to(&this).set_up("set_blocked", &area.to_string(), |this| {
            corners(area).map_or(Ok(()), |(first, last)| {
                this.core.grid.set_area_blocked(first, last, blocked)
            })
        })
    }

    /// Builds or removes a wall on every tile of an area, up to 1,024 each way. A wall stops walking
    /// and sight, and so attacks and aggro.
    #[func(gd_self)]
    fn set_wall(this: Gd<Self>, area: Rect2i, #[opt(default = true)] is_wall: bool) -> GString {
        NodeRef::to(&this).set_up("set_wall", &area.to_string(), |this| {
            corners(area)
                .map_or(Ok(()), |(first, last)| this.core.grid.set_wall(first, last, is_wall))
        })
    }

    /// Whether a tile is a wall.
    #[func]
    fn is_wall(&self, tile: Vector2i) -> bool {
        self.core.grid.is_wall(to_tile(tile))
    }

    /// Whether no wall stands between two tiles. It is the same in both directions.
    #[func]
    fn has_sight(&self, from: Vector2i, to: Vector2i) -> bool {
        self.core.grid.has_sight(to_tile(from), to_tile(to))
    }

    /// Whether a tile is within `bounds`, and neither blocked nor a wall.
    #[func]
    fn is_walkable(&self, tile: Vector2i) -> bool {
        self.core.grid.is_walkable(to_tile(tile))
    }

    /// The tile that a fighter stands on.
    #[func]
    fn get_tile(&self, id: String) -> Vector2i {
        self.read(&id, |fighter| Vector2i::new(fighter.tile().x, fighter.tile().z))
    }
}

//! Bytes in format 2, and what they hold beyond format 1. Once that format is released, neither may change.

use tandem_core::tick::{MobState, Tile};

use super::script::empty;

/// A player runs round a wall to (6, 0), and a mob retreats from an archer at (40, 0).
#[test]
fn a_wall_a_route_and_a_retreat_go_on() {
    let mut world = empty(0);
    world.load_state(include_bytes!("snapshots/wall.2.bin")).unwrap();
    assert!(world.grid.is_wall(Tile { x: 3, z: 4 }) && !world.grid.is_wall(Tile { x: 3, z: 5 }));
    assert_eq!(world.fighter("mob").unwrap().mob_state(), Some(MobState::Return));
    (0..6).for_each(|_| world.step());
    let tiles = ["runner", "mob"].map(|id| world.fighter(id).unwrap().tile());
    assert_eq!((tiles, world.tiles_searched()), ([Tile { x: 6, z: 0 }, Tile { x: 48, z: 0 }], 0));
}

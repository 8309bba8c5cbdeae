use tandem_core::tick::{Change, Grid, MobState, Refusal, Tile};

use super::support::{ARCHER, DUMMY, Fight, at, numbers};

fn wall(fight: &mut Fight, x: i32, half: i32, is_wall: bool) {
    fight.grid.set_wall(Tile { x, z: -half }, Tile { x, z: half }, is_wall).unwrap();
}

#[test]
fn a_wall_stops_halberds_arrows_and_spells_and_a_blocked_tile_does_not() {
    let arms: [fn(&mut Fight); 3] = [
        |fight| fight.give(&[Change::Weapon(Some("halberd"))]),
        |fight| fight.give_bow("shortbow", "bronze_arrow", 1),
        |fight| fight.give_wind_strike(1),
    ];
    for arm in arms {
        let mut fight = Fight::new(&format!("combat: ({ARCHER})"), 2, 0);
        arm(&mut fight);
        fight.grid.set_blocked(Tile { x: 1, z: 0 }, true);
        wall(&mut fight, 1, 0, true);
        assert_eq!([fight.attack("p", "m"), fight.attack("m", "p")], [Err(Refusal::OutOfRange); 2]);
        wall(&mut fight, 1, 0, false);
        assert!(!fight.grid.is_walkable(Tile { x: 1, z: 0 }));
        assert_eq!([fight.attack("p", "m"), fight.attack("m", "p")], [Ok(()); 2]);
    }
}

#[test]
fn aggro_passes_over_a_nearer_player_behind_a_wall() {
    let mut fight = Fight::wild("combat: (aggressive: true, aggro_range: 6)", 2, 0);
    wall(&mut fight, 1, 3, true);
    fight.run(5);
    assert_eq!(fight.of("m").mob_state(), Some(MobState::Idle));
    fight.add_player("seen", at(7, 0)).unwrap();
    fight.run(4);
    assert_eq!(fight.combat_data("m").unwrap().target_id, "seen");
}

#[test]
fn an_archer_that_engages_walks_until_it_has_sight() {
    let mut fight = Fight::new(DUMMY, 4, 0);
    fight.give_bow("shortbow", "bronze_arrow", 9);
    wall(&mut fight, 2, 30, true);
    fight.engage("p", "m").unwrap();
    fight.run(70);
    assert!(
        fight.swings("p")[0] > 50
            && fight.grid.has_sight(fight.of("p").tile(), fight.of("m").tile())
    );
}

#[test]
fn sight_is_the_same_both_ways_and_never_leaves_a_sealed_room() {
    let (mut grid, mut number) = (Grid::default(), numbers(4));
    let mut tile = || Tile { x: number(24) - 12, z: number(24) - 12 };
    // A diamond, whose walls touch only at their corners.
    let radius = |tile: Tile| tile.x.abs() + tile.z.abs();
    let square = (-6..=6).flat_map(|x| (-6..=6).map(move |z| Tile { x, z }));
    let walls: Vec<_> =
        square.filter(|&it| radius(it) == 6).chain((0..15).map(|_| tile())).collect();
    walls.into_iter().for_each(|it| grid.set_wall(it, it, true).unwrap());
    let mut in_sight = 0;
    for (from, to) in (0..50_000).map(|_| (tile(), tile())) {
        assert_eq!(grid.has_sight(from, to), grid.has_sight(to, from), "{from:?} {to:?}");
        assert!(
            !(radius(from) < 6 && radius(to) > 6 && grid.has_sight(from, to)),
            "{from:?} {to:?}"
        );
        in_sight += u32::from(grid.has_sight(from, to));
    }
    assert!(in_sight > 5000, "{in_sight}");
}

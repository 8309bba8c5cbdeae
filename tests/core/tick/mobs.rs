use tandem_core::tick::{Change, Ending, Happening, MobState, Tile};

use super::support::{ARCHER, Fight, at, pick, ticks};

const HUNTER: &str = "combat: (aggressive: true, aggro_range: 5, leash_range: 6)";

fn state(fight: &Fight) -> MobState {
    fight.of("m").mob_state().unwrap()
}

#[test]
fn an_aggressive_mob_chases_a_player_within_its_aggro_range() {
    let mut fight = Fight::wild(HUNTER, 6, 0);
    assert_eq!((fight.trail("m", 2), state(&fight)), (vec![(6, 0); 2], MobState::Idle));
    fight.put("p", 1, 2);
    assert_eq!(
        (fight.trail("m", 3), state(&fight)),
        (vec![(5, 1), (4, 2), (3, 2)], MobState::Chase)
    );
    assert_eq!((fight.trail("m", 5), state(&fight)), (vec![(2, 2); 5], MobState::Attack));
    assert_eq!(fight.swings("m"), [6, 10]);
}

#[test]
fn aggro_finds_the_nearest_living_player_from_any_side() {
    for (x, z) in (-9..=9).flat_map(|x| [(x, -9), (x, 9), (-9, x), (9, x)]) {
        let mut fight = Fight::wild(
            &format!("combat: (aggressive: true, aggro_range: 9, {ARCHER})"),
            100 + x,
            -100,
        );
        fight.put("p", 100 + 2 * x, z - 100);
        for (id, offset) in [("dead", 1), ("far", 10)] {
            fight.add_player(id, at(100 + x, offset - 100)).unwrap();
        }
        fight.set("dead", Change::Health(0)).unwrap();
        fight.step();
        assert_eq!(fight.combat_data("m").unwrap().target_id, "p");
    }
    let mut fight = Fight::wild(HUNTER, 4, 0);
    fight.add_player("near", at(6, 0)).unwrap();
    fight.step();
    assert_eq!(fight.combat_data("m").unwrap().target_id, "near");
}

#[test]
fn a_peaceful_mob_waits_to_be_attacked_and_then_chases() {
    let mut fight = Fight::wild("combat: (aggro_range: 9)", 5, 0);
    assert_eq!(fight.trail("m", 9), [(5, 0); 9]);
    fight.give_bow("shortbow", "bronze_arrow", 1);
    fight.attack("p", "m").unwrap();
    assert_eq!(fight.trail("m", 4), [(4, 0), (3, 0), (2, 0), (1, 0)]);
    assert_eq!(fight.swings("m"), [13]);
}

#[test]
fn a_ranged_mob_stops_at_its_combat_range() {
    let mut fight = Fight::wild(
        &format!("combat: (aggressive: true, aggro_range: 9, combat_range: 4, {ARCHER})"),
        7,
        0,
    );
    assert_eq!(fight.trail("m", 5), [(6, 0), (5, 0), (4, 0), (4, 0), (4, 0)]);
    assert_eq!(fight.swings("m"), [3]);
}

#[test]
fn a_mob_stops_at_its_leash_and_ignores_players_until_it_is_home() {
    let mut fight = Fight::wild(HUNTER, 3, 0);
    fight.run(2);
    fight.put("p", -4, 0);
    assert_eq!(fight.trail("m", 6)[3..], [(-3, 0); 3]);
    assert_eq!(state(&fight), MobState::Attack);
    fight.put("p", -5, 0);
    fight.step();
    assert_eq!(fight.seen("m", pick!(Happening::CombatEnded(why) => why)), [(9, Ending::Leashed)]);
    fight.put("p", -3, 1);
    fight.attack("p", "m").unwrap();
    assert_eq!(
        (fight.trail("m", 5), state(&fight)),
        ((-2..3).map(|x| (x, 0)).collect(), MobState::Return)
    );
    assert!(!fight.is_in_combat("m"));
    assert_eq!((fight.trail("m", 1), state(&fight)), (vec![(3, 0)], MobState::Idle));
}

#[test]
fn aggro_takes_nobody_beyond_the_leash_and_the_combat_range() {
    let mut fight = Fight::wild("combat: (aggressive: true, aggro_range: 9, leash_range: 2)", 4, 0);
    assert_eq!((fight.trail("m", 3), state(&fight)), (vec![(4, 0); 3], MobState::Idle));
}

#[test]
fn a_mob_that_loses_its_target_attacks_the_next() {
    let mut fight = Fight::wild(HUNTER, 2, 0);
    fight.add_player("next", at(5, 0)).unwrap();
    fight.run(3);
    fight.give(&[Change::Health(0)]);
    fight.run(12);
    assert_eq!(fight.wounds("p").len(), 1);
    assert_eq!(ticks(fight.wounds("next")), [7, 11, 15]);
}

#[test]
fn a_mob_steps_off_its_targets_tile_and_off_the_diagonal() {
    let mut fight = Fight::wild(HUNTER, 0, 0);
    fight.grid.set_blocked(Tile { x: -1, z: 0 }, true);
    assert_eq!(fight.trail("m", 1), [(1, 0)]);
    fight.put("m", 1, 1);
    assert_eq!(fight.trail("m", 4), [(0, 1); 4]);
    assert_eq!(fight.swings("m"), [1, 5]);
}

#[test]
fn a_rock_holds_a_mob_until_the_game_opens_it() {
    let mut fight = Fight::wild(HUNTER, 4, 0);
    fight.grid.set_blocked(Tile { x: 2, z: 0 }, true);
    assert_eq!(fight.trail("m", 30), [(3, 0); 30]);
    fight.grid.set_blocked(Tile { x: 2, z: 0 }, false);
    fight.run(2);
    assert_eq!(fight.swings("m"), [32]);
}

#[test]
fn a_mob_that_is_blocked_for_17_ticks_teleports_home() {
    let mut fight = Fight::wild(HUNTER, 5, 0);
    fight.run(4);
    fight.grid.set_blocked(Tile { x: 2, z: 0 }, true);
    fight.remove("p").unwrap();
    assert_eq!(fight.trail("m", 17), [(1, 0); 17]);
    assert_eq!((fight.trail("m", 1), state(&fight)), (vec![(5, 0)], MobState::Idle));
}

#[test]
fn a_mob_wanders_its_whole_radius_unless_it_is_stationary() {
    let mut fight = Fight::wild("movement: (wander_radius: 2)", 20, 20);
    fight.grid.set_blocked(Tile { x: 21, z: 20 }, true);
    let mut trail = fight.trail("m", 3000);
    assert!(
        trail
            .windows(2)
            .all(|pair| (pair[0].0 - pair[1].0).abs().max((pair[0].1 - pair[1].1).abs()) <= 1)
    );
    trail.sort();
    trail.dedup();
    let square = (18..=22).flat_map(|x| (18..=22).map(move |z| (x, z)));
    assert_eq!(trail, square.filter(|&tile| tile != (21, 20)).collect::<Vec<_>>());
    let mut fight = Fight::wild("movement: (kind: stationary, wander_radius: 2)", 20, 20);
    assert_eq!(fight.trail("m", 99), [(20, 20); 99]);
}

#[test]
fn a_mob_respawns_whole_at_its_spawn_and_not_before_its_death_has_played() {
    for (timing, ticks) in
        [("", 25), ("respawn_ticks: 9", 9), ("respawn_ms: 6100", 11), ("respawn_ticks: 0", 7)]
    {
        let mut fight = Fight::wild(&format!("stats: (health: 30), combat: ({timing})"), 5, 0);
        fight.put("m", 9, 9);
        fight.set("m", Change::Health(0)).unwrap();
        fight.run(ticks - 1);
        assert_eq!(state(&fight), MobState::Dead);
        fight.step();
        assert_eq!((fight.tile("m"), fight.of("m").health()), ((5, 0), 30));
        assert_eq!(fight.events().last().unwrap().what, Happening::Respawned);
    }
}

#[test]
fn a_mob_whose_spawn_is_blocked_respawns_beside_it() {
    let mut fight = Fight::wild("", 5, 0);
    fight.set("m", Change::Health(0)).unwrap();
    fight.grid.set_blocked(Tile { x: 5, z: 0 }, true);
    fight.run(25);
    assert_eq!(fight.of("m").tile().distance(Tile { x: 5, z: 0 }), 1);
}

#[test]
fn mobs_may_fight_mobs() {
    let mut fight = Fight::wild("", 20, 0);
    fight.add_mob("rival", "npc", at(24, 0)).unwrap();
    fight.engage("m", "rival").unwrap();
    fight.run(7);
    assert_eq!((fight.swings("m"), fight.swings("rival")), (vec![3, 7], vec![6]));
}

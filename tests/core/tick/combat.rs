use tandem_core::tick::{
    AttackType, Cause, Change, Clock, CombatData, Emote, Ending, Flight, Happening, Kind, Refusal,
    Tile,
};

use super::support::{ARCHER, DUMMY, Fight, MAGE, at, pick, ticks};
use crate::support::assert_near;

fn endings(fight: &Fight, id: &str) -> Vec<(u32, Ending)> {
    fight.seen(id, pick!(Happening::CombatEnded(ending) => ending))
}

#[test]
fn an_attack_opens_a_record_for_each_side() {
    let mut fight = Fight::new(&format!("combat: ({ARCHER}, attack_speed_ticks: 7)"), 1, 0);
    fight.run(10);
    assert_eq!(fight.combat_data("p"), None);
    fight.attack("p", "m").unwrap();
    let own = CombatData {
        attacker_id: "p",
        target_id: "m",
        attacker_type: Kind::Player,
        target_type: Kind::Mob,
        weapon_type: AttackType::Melee,
        last_attack_tick: Some(10),
        next_attack_tick: 14,
        combat_end_tick: 27,
        attack_speed_ticks: 4,
    };
    assert_eq!(fight.combat_data("p"), Some(own));
    let other = fight.combat_data("m").unwrap();
    assert_eq!(
        (other.weapon_type, other.last_attack_tick, other.next_attack_tick),
        (AttackType::Ranged, None, 15)
    );
    fight.run(40);
    assert_eq!(fight.seen("m", pick!(Happening::CombatStarted => ())).len(), 1);
}

#[test]
fn enter_combat_sets_the_speed_and_type_of_auto_attacks() {
    let mut fight = Fight::new(r#"combat: (spell_id: "fire_strike")"#, 6, 0);
    assert_eq!(
        fight.enter_combat("m", "p", None, Some(AttackType::Ranged)),
        Err(Refusal::NoArrows)
    );
    assert_eq!(fight.enter_combat("m", "p", Some(-1), None), Err(Refusal::InvalidSpeed));
    assert!(!fight.is_in_combat("m"));
    fight.enter_combat("m", "p", Some(2), Some(AttackType::Magic)).unwrap();
    fight.run(6);
    assert_eq!(fight.swings("m"), [1, 3, 5]);
    assert_eq!(fight.attacks("m")[2].1.attack_type, AttackType::Magic);
}

#[test]
fn only_those_that_retaliate_and_have_no_target_strike_back() {
    let mut fight = Fight::new(DUMMY, 1, 0);
    fight.attack("p", "m").unwrap();
    fight.add_mob("other", "training_brawler", at(-1, 0)).unwrap();
    fight.attack("other", "p").unwrap();
    fight.run(20);
    assert!(fight.swings("m").is_empty());
    assert_eq!(fight.combat_data("p").unwrap().target_id, "m");
}

#[test]
fn nobody_strikes_back_at_what_cannot_be_attacked() {
    let mut fight = Fight::new("combat: (attackable: false)", 1, 0);
    fight.attack("m", "p").unwrap();
    assert!(!fight.is_in_combat("p"));
}

#[test]
fn auto_attacks_wait_quietly_out_of_range_and_then_go_on() {
    let mut fight = Fight::new(DUMMY, 1, 0);
    fight.attack("p", "m").unwrap();
    fight.put("m", 5, 0);
    fight.clear_events();
    fight.run(9);
    assert_eq!((fight.events(), fight.tile("p")), (&[][..], (0, 0)));
    fight.put("m", 0, 1);
    fight.run(1);
    assert_eq!(fight.swings("p"), [10]);
}

#[test]
fn players_strike_before_mobs_whoever_came_first() {
    let mut fight = Fight::new(DUMMY, 1, 0);
    fight.add_player("late", at(2, 0)).unwrap();
    fight.enter_combat("m", "late", None, None).unwrap();
    fight.enter_combat("late", "m", None, None).unwrap();
    fight.step();
    let attacks =
        fight.events().iter().filter(|event| matches!(event.what, Happening::Attacked(_)));
    assert_eq!(attacks.map(|event| fight.id_of(event.subject)).collect::<Vec<_>>(), ["late", "m"]);
}

#[test]
fn a_death_or_removal_ends_the_record_of_every_attacker() {
    for (removes, own, others) in
        [(false, Ending::Died, Ending::TargetDied), (true, Ending::Removed, Ending::TargetRemoved)]
    {
        let mut fight = Fight::new("", 1, 0);
        for id in ["a", "b", "c", "d"] {
            fight.add_player(id, at(1, 1)).unwrap();
            fight.attack(id, "m").unwrap();
        }
        fight.enter_combat("b", "p", None, None).unwrap();
        if removes { fight.remove("m") } else { fight.set("m", Change::Health(0)) }.unwrap();
        assert_eq!(endings(&fight, "m"), [(0, own)]);
        assert_eq!(endings(&fight, "b"), [(0, Ending::NewTarget)]);
        assert_eq!(["a", "c", "d"].map(|id| endings(&fight, id)), [[(0, others)]; 3]);
        assert_eq!(
            ["a", "b", "c", "d"].map(|id| fight.is_in_combat(id)),
            [false, true, false, false]
        );
    }
}

#[test]
fn a_mob_that_dies_with_an_attack_due_makes_none_and_the_killing_blow_plays_out() {
    let mut fight = Fight::new("stats: (health: 1)", 1, 0);
    fight.enter_combat("m", "p", None, None).unwrap();
    fight.enter_combat("p", "m", None, None).unwrap();
    while fight.of("m").is_alive() {
        fight.step();
    }
    assert!(fight.swings("m").iter().all(|&tick| tick < fight.tick()));
    let emotes = [(); 4].map(|()| {
        let emotes = (fight.of("p").emote(), fight.of("m").emote());
        fight.step();
        emotes
    });
    let blow = (Emote::Melee, Emote::Death);
    assert_eq!(emotes, [blow, blow, blow, (Emote::Idle, Emote::Death)]);
}

#[test]
fn a_combat_emote_blocks_walking_for_at_least_two_ticks() {
    let mut fight = Fight::new(DUMMY, 1, 0);
    fight.enter_combat("p", "m", Some(1), None).unwrap();
    fight.step();
    fight.walk_to("p", at(-3, 0)).unwrap();
    let emotes = [(); 4].map(|()| {
        fight.step();
        fight.of("p").emote()
    });
    assert_eq!(emotes, [Emote::Melee, Emote::Walk, Emote::Walk, Emote::Idle]);
}

#[test]
fn an_engaging_player_walks_into_range_and_faces_its_target() {
    let mut fight = Fight::new(DUMMY, 30, 30);
    fight.engage("p", "m").unwrap();
    fight.run(31);
    assert_eq!((fight.swings("p"), fight.tile("p")), (vec![30], (30, 29)));
    assert_eq!(fight.of("p").yaw(), Some(0.0));
    fight.give_bow("shortbow", "bronze_arrow", 9);
    fight.put("m", 50, 29);
    fight.run(20);
    assert_eq!(fight.tile("p"), (43, 29));
}

#[test]
fn a_player_finds_the_way_out_of_a_pocket_and_cuts_no_corner() {
    let mut fight = Fight::new(DUMMY, 5, 0);
    for (first, last) in [((1, -2), (1, 2)), ((-2, 2), (1, 2)), ((-2, -2), (1, -2))] {
        let [first, last] = [first, last].map(|(x, z)| Tile { x, z });
        fight.grid.set_area_blocked(first, last, true).unwrap();
    }
    fight.engage("p", "m").unwrap();
    let trail = fight.trail("p", 14);
    for pair in trail.windows(2) {
        let passed = [pair[1], (pair[0].0, pair[1].1), (pair[1].0, pair[0].1)];
        assert!(passed.iter().all(|&(x, z)| fight.grid.is_walkable(Tile { x, z })), "{trail:?}");
    }
    assert_eq!(fight.swings("p"), [13]);
}

#[test]
fn a_player_with_no_way_stops_as_near_as_it_can_and_times_out() {
    let mut fight = Fight::new(DUMMY, 9, 0);
    fight.grid.set_bounds(Some((Tile { x: 0, z: 0 }, Tile { x: 3, z: 3 })));
    fight.engage("p", "m").unwrap();
    fight.run(30);
    assert_eq!((fight.tile("p"), endings(&fight, "p")), ((3, 0), vec![(20, Ending::TimedOut)]));
}

#[test]
fn walking_away_ends_only_the_walkers_record() {
    let mut fight = Fight::new(&format!("combat: ({MAGE})"), 1, 0);
    fight.attack("p", "m").unwrap();
    fight.walk_to("p", at(-6, 0)).unwrap();
    fight.run(5);
    assert_eq!((endings(&fight, "p"), fight.swings("m")), (vec![(0, Ending::WalkedAway)], vec![3]));
    assert_eq!((fight.is_in_combat("p"), fight.is_in_combat("m")), (false, true));
    assert_eq!(fight.of("p").position_at(0.25), at(-4, 0).lerp(at(-5, 0), 0.25));
}

const VIPER: &str = "stats: (attack: 999), combat: (poisonous: true)";

fn poison_strikes(fight: &Fight, id: &str) -> Vec<(u32, u32)> {
    fight.seen(id, pick!(Happening::Damaged { amount, cause: Cause::Poison, .. } => amount))
}

#[test]
fn poison_strikes_every_30_ticks_and_weakens_every_five_strikes() {
    let mut fight = Fight::new(VIPER, 1, 0);
    fight.attack("m", "p").unwrap();
    fight.remove("m").unwrap();
    fight.run(400);
    let expected: Vec<_> =
        (1..=10).map(|strike| (30 * strike, if strike <= 5 { 2 } else { 1 })).collect();
    assert_eq!(poison_strikes(&fight, "p"), expected);
    assert!(!fight.of("p").is_poisoned());
}

#[test]
fn steady_hits_do_not_put_poison_off_and_it_can_kill() {
    let mut fight = Fight::new(VIPER, 1, 0);
    fight.attack("m", "p").unwrap();
    fight.run(59);
    fight.give(&[Change::Health(1)]);
    fight.run(60);
    assert_eq!(poison_strikes(&fight, "p"), [(30, 2), (60, 1)]);
    assert_eq!(ticks(fight.seen("p", pick!(Happening::Died { .. } => ()))), [60]);
}

#[test]
fn immunity_a_cure_and_a_chance_of_none_keep_poison_off() {
    let poisons = |rules, npc: &str, target: &str, change| {
        let mut fight = Fight::with_rules(rules, npc, 1, 0);
        fight.add_mob("twin", "npc", at(2, 0)).unwrap();
        fight.give(&[change]);
        fight.attack("m", target).unwrap();
        let was_poisoned = fight.of(target).is_poisoned();
        fight.set(target, Change::Cure).unwrap();
        assert!(!fight.of(target).is_poisoned());
        was_poisoned
    };
    let immune = VIPER.replace("true", "true, immune_to_poison: true");
    assert!(poisons("", VIPER, "twin", Change::Cure));
    assert!(!poisons("", &immune, "twin", Change::Cure));
    assert!(!poisons("", VIPER, "p", Change::ImmuneToPoison(true)));
    assert!(!poisons("poison: (chance: 0)", VIPER, "p", Change::Cure));
    assert!(!poisons("", "stats: (attack: 999)", "p", Change::Cure));
}

#[test]
fn the_clock_ticks_every_36_frames_and_survives_nonsense() {
    let (fight, mut clock) = (Fight::new("", 1, 0), Clock::default());
    let rules = fight.data().rules();
    for frame in 1..=36_000 {
        assert_eq!(clock.advance(1.0 / 60.0, rules), u32::from(frame % 36 == 0));
    }
    assert_eq!(
        [f64::NAN, -5.0, f64::INFINITY, 6.0, f64::MAX].map(|time| clock.advance(time, rules)),
        [0, 0, 0, 10, 1000]
    );
}

#[test]
fn a_flight_leaves_after_its_delay_unless_it_would_then_be_late() {
    for (distance, launched, leaves, arrives) in
        [(10, 0.0, 1.0, 4.0), (10, 0.5, 1.5, 4.0), (1, 0.0, 2.0 / 3.0, 1.0), (1, 0.9, 0.9, 1.0)]
    {
        let mut fight = Fight::new(&format!("combat: ({MAGE})"), distance, 0);
        fight.attack("m", "p").unwrap();
        let launch = fight.seen("m", pick!(Happening::ProjectileLaunched(launch) => launch))[0].1;
        let flight = Flight::new(&launch, launched, fight.data().rules());
        assert_near(flight.progress(leaves), 0.0, 1e-9);
        assert_near(flight.progress(f64::midpoint(leaves, arrives)), 0.5, 1e-9);
        assert_eq!(flight.progress(arrives), 1.0);
    }
}

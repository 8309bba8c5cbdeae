use tandem_core::action::{Event, Handle, HitOutcome};
use tandem_core::melee::{ClipReport, ComboEnd};

use super::duel::{LIFE, blow, try_weapon, vitals};
use crate::field::{FIRST, Field, HERO, RATES};
use crate::support::{assert_near, at, tuning, weapon};

const STRING: &str = r#"
    (id: "a", next_light: "b", next_strong: "heavy"),
    (id: "b", next_light: "a"),
    (id: "heavy", damage_mult: 3.0, wind_up: 0.3),
    (id: "dodge", hits: false, interrupts: true, cooldown: 1.0, invulnerable_from: 0.2, invulnerable_to: 0.6),
"#;

#[test]
fn each_press_follows_its_own_link_and_moves_may_loop() {
    let mut field = Field::duel(STRING, &[at(0.0, 1.5)]);
    field.press();
    field.run(0.3);
    for strong in [false, false, true] {
        if strong {
            field.press_strong()
        } else {
            field.press()
        }
        field.run(0.5);
    }
    field.run(1.0);
    assert_eq!((field.started(), field.losses()), (vec![1, 2, 1, 3], vec![600]));
    assert_eq!(field.count(Event::ComboEnded { step: 3, reason: ComboEnd::Finished }), 1);
}

#[test]
fn a_press_with_no_link_does_nothing() {
    let mut field = Field::duel(STRING, &[]);
    field.perform("b");
    field.run(0.3);
    field.press_strong();
    field.run(1.0);
    assert_eq!((field.started(), field.count(Event::Fumbled)), (vec![2], 0));
}

#[test]
fn a_move_hits_once_at_each_of_its_times_at_any_frame_rate() {
    for rate in RATES.into_iter().chain([1.0]) {
        let flurry = r#"(id: "a", duration: 1.0, hit_times: [0.2, 0.25, 0.9])"#;
        let mut field = Field { frame: 1.0 / rate, ..Field::duel(flurry, &[at(0.0, 1.5)]) };
        field.press();
        field.run(2.0);
        assert_eq!(field.hits.len(), 3, "at {rate} Hz");
        for (&(time, _), due) in field.hits.iter().zip([0.2, 0.25, 0.9]) {
            assert!((due - 1e-6..=due + field.frame).contains(&time), "{time} at {rate} Hz");
        }
    }
}

#[test]
fn a_move_with_no_hit_time_takes_that_of_its_clip_and_hits_once_if_that_changes() {
    let mut field = Field::duel(r#"(id: "a")"#, &[at(0.0, 1.5)]);
    field.press();
    field.run_with(1.2, |field| {
        let hit_time = if field.hits.is_empty() { 0.7 } else { 0.9 };
        field.fighter(HERO).clip = Some(ClipReport { seconds: 1.0, ended: false });
        field.fighter(HERO).clip_hit_time = Some(hit_time);
    });
    assert_eq!(field.hits.len(), 1);
    assert_near(field.hits[0].0, 0.7, 0.001);
}

#[test]
fn a_queued_move_starts_at_the_cancel_point_and_an_unchained_one_plays_out() {
    let moves = r#"(id: "a", duration: 1.0, hit_times: [0.3, 0.8], cancel_at: 0.6, next_light: "b"), (id: "b", hits: false)"#;
    for (chains, seconds, losses) in [(true, 0.6, 100), (false, 1.0, 200)] {
        let mut field = Field::duel(moves, &[at(0.0, 1.5)]);
        field.press();
        field.run(0.5);
        chains.then(|| field.press());
        field.run_until(|field| field.move_id() != Some("a"));
        assert_near(field.time, seconds, 0.001);
        assert_eq!(field.losses(), [losses]);
    }
}

#[test]
fn a_wind_up_and_a_speed_time_a_move() {
    let mut field =
        Field::duel(r#"(id: "a", wind_up: 0.3, duration: 1.0, speed: 2.0)"#, &[at(0.0, 1.5)]);
    field.press();
    assert_near(field.run_until(|field| field.move_id().is_none()), 0.8, 0.001);
    assert_near(field.hits[0].0, 0.5, 0.001);
}

#[test]
fn only_a_move_that_interrupts_cuts_in_and_then_it_cools_down() {
    let mut field = Field::duel(STRING, &[at(0.0, 1.5)]);
    field.press();
    field.run(0.1);
    assert_eq!(
        ["heavy", "nothing", "dodge", "dodge"].map(|id| field.perform(id)),
        [false, false, true, false]
    );
    field.run(0.9);
    assert!(!field.perform("dodge") && field.hits.is_empty());
    field.run(0.1);
    assert!(field.perform("dodge"));
    assert_eq!(field.count(Event::Whiffed), 0);
}

#[test]
fn a_dodge_avoids_hits_only_in_its_invulnerable_frames() {
    let mut field = Field::duel(STRING, &[]);
    field.perform("dodge");
    let outcomes = [0.05, 0.1, 0.1, 0.1].map(|seconds| {
        field.run(seconds);
        field.hurt(LIFE, blow(10)).0 == HitOutcome::Dodged
    });
    assert_eq!((outcomes, field.lost(LIFE)), ([false, true, true, false], 20));
}

#[test]
fn each_shape_hits_whom_it_covers() {
    let enemies = [at(0.0, 1.5), at(1.5, 0.0), at(0.0, -1.5), at(0.0, 5.0), at(1.0, 6.0)];
    for (shape, hit) in [
        ("reach: 2.0, arc_degrees: 60.0", [1, 0, 0, 0, 0]),
        ("reach: 2.0, arc_degrees: 200.0", [1, 1, 0, 0, 0]),
        ("reach: 4.6, arc_degrees: 10.0", [1, 0, 0, 1, 0]),
        ("reach: 9.0, max_targets: 2", [1, 0, 0, 1, 0]),
        ("shape: circle, radius: 2.0", [1, 1, 1, 0, 0]),
        ("shape: circle_at_target, reach: 9.0, radius: 0.5", [1, 0, 0, 0, 0]),
    ] {
        let mut field = Field::duel(&format!("(id: \"a\", {shape})"), &enemies);
        field.press();
        field.run(1.0);
        assert_eq!(field.losses(), hit.map(|count| count * 100), "{shape}");
    }
}

#[test]
fn a_heal_reaches_its_own_side_up_to_the_maximum_and_not_the_dead() {
    let mut field =
        Field::duel(r#"(id: "a", heals: true, shape: circle, radius: 4.0)"#, &[at(0.0, 1.0)]);
    for (id, damage) in [(51, 30), (52, 1000)] {
        field.world.add_health(Handle(id), vitals());
        field.add_ally(id, Handle(id), at(2.0, 0.0));
        field.hurt(Handle(id), blow(damage));
    }
    [LIFE, Handle(1)].into_iter().for_each(|handle| _ = field.hurt(handle, blow(300)));
    field.press();
    field.run(1.0);
    assert_eq!(
        [LIFE, Handle(51), Handle(52), Handle(1)].map(|it| field.lost(it)),
        [200, 0, 1000, 300]
    );
    assert_eq!(field.outcomes(), [(HERO.0, HitOutcome::Healed, 100), (51, HitOutcome::Healed, 30)]);
}

#[test]
fn a_lunge_covers_its_distance_at_any_rate_and_stops_at_a_targets_edge() {
    for rate in RATES {
        for (hits, enemy_z, distance) in [(true, 20.0, 3.0), (true, 2.5, 1.65), (false, 2.5, 3.0)] {
            let lunge = format!("(id: \"a\", lunge: 3.0, hits: {hits})");
            let mut field = Field { frame: 1.0 / rate, ..Field::duel(&lunge, &[at(0.0, enemy_z)]) };
            field.press();
            field.run_with(1.0, |field| {
                let by = field.fighter(HERO).lunge_velocity() / rate as f32;
                field.leader.position += by;
            });
            assert_near(field.leader.position.z, distance, 0.11);
        }
    }
}

#[test]
fn a_companion_lunges_by_itself_and_lands_its_weapons_first_move() {
    let mut field = Field { dismissed: false, ..Field::duel(STRING, &[at(0.0, -6.0)]) };
    field
        .fighter(FIRST)
        .set_weapon(try_weapon(r#"(id: "poke", reach: 3.0, lunge: 5.0)"#).unwrap(), tuning());
    field.run_until(|field| !field.hits.is_empty());
    assert_eq!(field.delivered[0].move_id, "poke");
    assert_near(field.own().position.distance(at(0.0, -6.0)), 0.85, 0.11);
}

#[test]
fn the_released_lists_are_moves_too() {
    let mut field = Field::duel(STRING, &[at(0.0, 1.5)]);
    field.fighter(HERO).set_weapon(weapon("saber"), tuning());
    assert!(field.perform("atk3"));
    field.run(1.0);
    assert_eq!((field.delivered[0].step, &*field.delivered[0].move_id), (3, "atk3"));
}

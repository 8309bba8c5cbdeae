use tandem_core::action::Event;
use tandem_core::companion::Gait;
use tandem_core::companion::State::{Attack, Engage, Follow, Regroup};
use tandem_core::melee::ClipReport;
use tandem_core::{TargetId, Vec3, planar_distance};

use crate::field::{FIRST, Field, SWING};
use crate::support::{FRAME, assert_near, at, tuning, weapon};

const SILENCERS: [fn(&mut Field); 2] =
    [|field| field.speaking = true, |field| field.dismissed = true];

fn duel() -> Field {
    Field::with_enemies(&[at(0.0, 8.0)])
}

#[test]
fn a_fight_runs_engage_attack_regroup_follow() {
    let mut field = duel();
    assert_near(field.reach(Engage), 0.25, 1e-6);
    assert_near(field.speed(), 7.0, 1e-3);
    field.reach(Attack);
    assert_near(planar_distance(field.own().position, at(0.0, 8.0)), 1.92 - 0.06, 0.06);
    field.reach_cooldown();
    field.enemies.clear();
    field.reach(Regroup);
    assert_near(field.speed(), 10.0, 1e-3);
    field.reach(Follow);
    assert_near(field.gap(), 3.0 - 0.08, 0.09);
    assert_eq!(field.states(), [Engage, Attack, Regroup, Follow]);
}

#[test]
fn a_swing_without_a_clip_hits_once_on_a_half_second_timer() {
    let mut field = duel();
    field.reach(Attack);
    let start = field.time;
    field.reach_cooldown();
    assert_near(field.time - start, 0.5, 1e-6);
    assert_eq!(field.hits.len(), 1);
    assert_near(field.hits[0].0 - start, 0.2, 1e-6);
}

#[test]
fn a_swing_with_a_clip_hits_at_the_damaging_fraction_of_it() {
    let mut field = duel();
    field.clip = Some(ClipReport { seconds: 2.0, ended: false });
    field.reach(Attack);
    assert_near(field.run_until(|field| !field.hits.is_empty()), 0.8, 1e-6);
}

#[test]
fn the_cooldown_starts_at_the_swings_end_and_is_divided_by_the_weapons_speed() {
    for (name, cooldown) in [("saber", 1.2), ("sword", 1.5), ("mech_gun", 0.8)] {
        let mut field = duel();
        field.fighter(FIRST).set_weapon(weapon(name), tuning());
        field.run(5.0);
        let starts = field.times_of(SWING);
        assert_near(starts[1] - starts[0], 0.5 + cooldown, 1e-6);
    }
}

#[test]
fn every_swing_is_step_one_and_never_strong() {
    let mut field = duel();
    field.run(9.0);
    let strikes = field.delivered.iter().map(|hit| (hit.step, hit.strong));
    assert_eq!(strikes.collect::<Vec<_>>(), [(1, false); 5]);
}

#[test]
fn it_faces_a_target_that_circles_it_mid_swing() {
    let mut field = duel();
    field.reach(Attack);
    field.enemies[0].position = field.own().position + at(-1.5, 0.0);
    field.reach_cooldown();
    assert_near(field.own().yaw, -std::f64::consts::FRAC_PI_2, 1e-6);
    assert_eq!(field.hits.len(), 1);
}

#[test]
fn attack_is_rooted_until_the_cooldown_runs_out_then_chases_a_target_out_of_reach() {
    let mut field = duel();
    field.reach(Attack);
    field.enemies[0].position = at(6.0, 8.0);
    for _ in 1..102 {
        assert_eq!((field.speed(), field.state()), (0.0, Attack));
    }
    field.step();
    assert_eq!(field.state(), Engage);
}

#[test]
fn locomotion_is_suspended_for_a_swing_and_waits_through_the_cooldown() {
    let mut field = duel();
    field.reach(Attack);
    assert_eq!(field.companion().gait(), None);
    field.run(0.5);
    assert_eq!(field.companion().gait(), Some(Gait::Wait));
}

#[test]
fn it_never_slides_across_a_change_of_state() {
    let mut field = duel();
    for frame in 0..600 {
        match frame {
            100 => field.enemies[0].position = at(7.0, 3.0),
            300 => field.enemies.clear(),
            420 => field.leader_velocity = at(5.0, 0.0),
            _ => {}
        }
        let moving = field.speed() >= 0.15;
        assert_eq!(
            matches!(field.companion().gait(), Some(Gait::Walk | Gait::Run)),
            moving,
            "frame {frame}"
        );
    }
    assert_eq!(field.states(), [Engage, Attack, Engage, Attack, Regroup, Follow]);
}

#[test]
fn it_does_not_leave_follow_while_speaking_or_dismissed() {
    for silence in SILENCERS {
        let mut field = duel();
        silence(&mut field);
        field.run(3.0);
        assert_eq!((field.states(), field.target()), (vec![], None));
    }
}

#[test]
fn speech_or_dismissal_forces_regroup_on_the_next_tick_and_cancels_the_hit() {
    let moments: [fn(&mut Field); 3] =
        [|field| _ = field.reach(Engage), |field| _ = field.reach(Attack), Field::reach_cooldown];
    for silence in SILENCERS {
        for moment in moments {
            let mut field = duel();
            moment(&mut field);
            let hits = field.hits.len();
            silence(&mut field);
            field.step();
            assert_eq!((field.state(), field.target()), (Regroup, None));
            field.run(3.0);
            assert_eq!((field.state(), field.hits.len()), (Follow, hits));
        }
    }
}

#[test]
fn regroup_completes_before_the_next_scan_can_engage() {
    let mut field = duel();
    field.reach(Attack);
    field.speaking = true;
    field.step();
    field.speaking = false;
    field.reach(Follow);
    assert_near(field.reach(Engage), 0.25, 1e-6);
    assert_eq!(field.states(), [Engage, Attack, Regroup, Follow, Engage]);
}

#[test]
fn a_blocked_chase_is_dropped_after_8_s_at_any_physics_rate() {
    for rate in [30.0, 60.0, 240.0, 1000.0] {
        let mut field = Field { frame: 1.0 / rate, ..duel() }.with_wall(4.0);
        field.run_until(|field| field.own().position.z >= 3.699);
        assert_eq!(field.speed().round(), 0.0);
        assert_eq!(field.companion().gait(), Some(Gait::Wait));
        assert_near(field.reach(Regroup), 8.0, 0.05);
        assert_eq!((field.target(), field.times_of(Event::GaveUp(TargetId(1))).len()), (None, 1));
    }
}

#[test]
fn a_slow_gain_is_progress_at_any_physics_rate() {
    for rate in [30.0, 1000.0] {
        let mut field = Field { frame: 1.0 / rate, ..duel() }.with_wall(0.0);
        while field.time < 20.0 {
            field.enemies[0].position.z -= 0.1 / rate as f32;
            field.step();
        }
        assert_eq!(field.states(), [Engage]);
    }
}

#[test]
fn swapping_between_targets_that_it_cannot_reach_is_no_progress() {
    let mut field = Field::with_enemies(&[at(-7.0, 6.0), at(7.0, 6.0)]).with_wall(2.0);
    field.reach(Engage);
    while field.state() == Engage {
        field.assist = Some(1 + (field.time * 2.0) as i64 % 2);
        field.step();
        assert!(field.time < 25.0);
    }
    assert_eq!(field.state(), Regroup);
}

#[test]
fn swings_that_hit_nothing_are_no_progress() {
    let mut field = Field::with_enemies(&[Vec3::new(0.0, 9.0, -2.0)]);
    field.reach(Attack);
    assert_near(field.reach(Regroup), 8.5, FRAME);
    assert_eq!(field.hits, []);
}

#[test]
fn landed_hits_keep_a_long_fight_going() {
    let mut field = duel();
    field.run(70.0);
    assert_eq!(field.states(), [Engage, Attack]);
}

#[test]
fn a_blocked_regroup_ends_in_a_teleport_after_8_s() {
    let mut field = duel();
    field.reach(Attack);
    field.level.add_wall(field.own().position.z - 0.3);
    field.speaking = true;
    field.reach(Regroup);
    assert_near(field.reach(Follow), 8.0, 0.05);
    assert!(field.own().position.abs_diff_eq(at(0.0, -3.0), 1e-5));
}

#[test]
fn regroup_completes_when_the_leader_outruns_it() {
    let mut field = duel();
    field.reach(Attack);
    field.leader_velocity = at(0.0, -12.0);
    field.reach(Regroup);
    assert!(field.reach(Follow) < 8.1);
}

#[test]
fn a_long_frame_does_not_carry_it_past_its_target() {
    let mut field = Field { frame: 5.0, ..duel() };
    field.run(15.0);
    assert!(field.own().position.z < 8.0);
    assert_eq!(field.hits.len(), 1);
}

#[test]
fn losing_the_leader_ends_the_fight() {
    let mut field = duel();
    field.reach(Attack);
    field.has_leader = false;
    field.run(2.0);
    assert_eq!((field.state(), field.target(), field.hits.len()), (Follow, None, 0));
}

#[test]
fn time_that_is_zero_negative_or_not_finite_changes_nothing() {
    let mut field = duel();
    field.reach(Engage);
    let before = (field.own(), field.companion().clone());
    for delta in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        field.run_job(|world| world.step(delta, |_| true));
        assert_eq!((field.own(), field.companion().clone()), before);
    }
}

use tandem_core::companion::Gait;
use tandem_core::{ClipClock, GaitMeter, Vec3, attack_clip, attack_step};

use crate::support::tuning;

fn clips_of_steps(own: &[u32]) -> Vec<Option<u32>> {
    let clip_for = |role: &str| attack_step(role).filter(|step| own.contains(step));
    (1..=5).map(|step| attack_clip(step, clip_for)).collect()
}

#[test]
fn steps_without_a_clip_reuse_the_earlier_ones_in_order() {
    assert_eq!(clips_of_steps(&[1]), [1; 5].map(Some));
    assert_eq!(clips_of_steps(&[1, 2]), [1, 2, 1, 2, 1].map(Some));
    assert_eq!(clips_of_steps(&[1, 3]), [1, 1, 3, 3, 1].map(Some));
    assert_eq!(clips_of_steps(&[]), [None; 5]);
}

#[test]
fn the_search_for_a_clip_to_reuse_is_bounded() {
    let mut asked = 0;
    let found = attack_clip(u32::MAX, |role| {
        asked += 1;
        (role == "atk1").then_some(())
    });
    assert!(found.is_some() && asked < 100);
}

fn rate_of(reports: &[(f64, bool)]) -> f64 {
    let mut clock = ClipClock::default();
    reports.iter().for_each(|&(rate, is_attacking)| clock.report(rate, is_attacking));
    clock.end_physics_frame();
    clock.advance(1.0)
}

#[test]
fn of_several_fighters_the_attacking_one_sets_the_pace_and_then_the_slowest() {
    assert_eq!(rate_of(&[(0.5, false), (0.5, false)]), 0.5);
    assert_eq!(rate_of(&[(0.25, false), (2.0, true)]), 2.0);
    assert_eq!(rate_of(&[(2.0, true), (0.25, false)]), 2.0);
    assert_eq!(rate_of(&[(0.75, true), (0.5, true)]), 0.5);
}

#[test]
fn a_drawn_frame_gets_the_mean_rate_of_its_physics_frames() {
    let mut clock = ClipClock::default();
    for rate in [0.0, 0.5] {
        clock.report(rate, true);
        clock.end_physics_frame();
    }
    assert_eq!([clock.advance(1.0), clock.advance(1.0)], [0.25, 0.5]);
}

#[test]
fn a_frame_that_ran_at_full_speed_is_paid_back() {
    let mut clock = ClipClock::default();
    clock.report(0.25, true);
    clock.end_physics_frame();
    clock.skip(1.0);
    assert_eq!([(); 5].map(|()| clock.advance(1.0)), [0.0, 0.0, 0.0, 0.25, 0.25]);
}

#[test]
fn the_clock_is_done_soon_after_its_fighter_falls_silent() {
    let mut clock = ClipClock::default();
    clock.report(0.0, true);
    let is_done = [(); 5].map(|()| {
        clock.end_physics_frame();
        clock.is_done()
    });
    assert_eq!((is_done, clock.rate()), ([false, false, false, true, true], 1.0));
}

#[test]
fn a_body_moved_once_in_four_physics_frames_keeps_one_gait() {
    let mut meter = GaitMeter::default();
    let gaits = (0..240u16).filter_map(|tick| {
        let frame = tick / 4;
        let at = Vec3::X * f32::from(frame) * 2.0 / 60.0;
        meter.update(frame.into(), 1.0 / 240.0, at, tuning())
    });
    assert_eq!(gaits.collect::<Vec<_>>(), [Gait::Walk; 59]);
}

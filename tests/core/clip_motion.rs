use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Quat;
use tandem_core::clip_motion::{GroundSpeed, Stride, forward_of, sample_times, strike_fraction};
use tandem_core::companion::Gait;
use tandem_core::{Affine3A, Vec3};

fn sampled<T>(at: impl Fn(f32) -> T) -> Vec<T> {
    sample_times((0.0, 1.0)).into_iter().map(|time| at(time as f32)).collect()
}

/// Eases from key to key. Each is a time and a value.
fn eased(keys: &[(f32, f32)], time: f32) -> f32 {
    let pair = keys.windows(2).find(|pair| time <= pair[1].0).unwrap();
    let share = (time - pair[0].0) / (pair[1].0 - pair[0].0);
    pair[0].1 + (pair[1].1 - pair[0].1) * (1.0 - (share * PI).cos()) / 2.0
}

/// A straight arm at that angle from the front.
fn arm(yaw: f32) -> Affine3A {
    Affine3A::from_rotation_y(yaw) * Affine3A::from_translation(Vec3::Z * 0.6)
}

fn sweep(keys: &[(f32, f32)]) -> Vec<Affine3A> {
    sampled(|time| arm(eased(keys, time)))
}

#[track_caller]
fn assert_hits_at(hands: &[Vec<Affine3A>], forward: Vec3, expected: f64) {
    let found = strike_fraction(hands, forward).unwrap();
    assert!((found - expected).abs() < 0.02, "{found}, not {expected}");
}

const CUT: [(f32, f32); 5] = [(0.0, 0.0), (0.5, 1.5), (0.6, 1.5), (0.7, -1.5), (1.0, 0.0)];

#[test]
fn a_cut_hits_as_it_passes_in_front_whichever_way_the_model_and_its_bones_lie() {
    for (yaw, size) in [(0.0, 1.0), (PI, 100.0), (1.0, 0.01)] {
        for grip in [Quat::IDENTITY, Quat::from_rotation_x(FRAC_PI_2), Quat::from_rotation_y(PI)] {
            let model = Affine3A::from_rotation_y(yaw) * Affine3A::from_scale(Vec3::splat(size));
            let hand = sweep(&CUT).into_iter().map(|pose| model * pose * Affine3A::from_quat(grip));
            let [right, left] = [Vec3::NEG_X, Vec3::X].map(|at| model.transform_point3(at));
            assert_hits_at(&[hand.collect()], forward_of(right, left), 0.65);
        }
    }
}

#[test]
fn a_wind_up_that_is_faster_than_the_cut_is_not_the_hit() {
    let keys = [(0.0, 0.0), (0.05, 1.5), (0.4, 1.5), (0.7, -1.5), (1.0, -1.5)];
    assert_hits_at(&[sweep(&keys)], Vec3::Z, 0.55);
}

#[test]
fn a_chop_hits_when_the_wrist_brings_the_blade_down_and_not_when_the_hand_is_fastest() {
    let hand = sampled(|time| {
        let ahead = eased(&[(0.0, 0.0), (0.3, 0.0), (0.4, 0.5), (1.0, 0.5)], time);
        let pitch = eased(&[(0.0, -2.0), (0.45, -2.0), (0.55, 1.0), (1.0, 1.0)], time);
        Affine3A::from_rotation_translation(
            Quat::from_rotation_x(pitch),
            Vec3::new(0.0, 0.3, ahead),
        )
    });
    assert_hits_at(&[hand], Vec3::Z, 0.505);
}

#[test]
fn a_thrust_hits_on_its_way_out_even_if_it_comes_back_faster() {
    let keys = [(0.0, 0.0), (0.3, 0.0), (0.4, 0.8), (0.6, 0.8), (0.62, 0.0), (1.0, 0.0)];
    let hand = sampled(|time| Affine3A::from_translation(Vec3::Z * eased(&keys, time)));
    assert_hits_at(&[hand], Vec3::Z, 0.37);
}

#[test]
fn an_even_whirl_hits_when_it_faces_the_front() {
    for front in [0.03, 0.4, 0.9] {
        assert_hits_at(&[sampled(|time| arm((time - front) * TAU))], Vec3::Z, front.into());
    }
}

#[test]
fn the_other_hand_counts_only_if_it_plainly_does_the_work() {
    let early = [(0.0, 1.5), (0.2, 1.5), (0.28, -1.5), (1.0, -1.5)];
    assert_hits_at(&[sweep(&CUT), sweep(&early)], Vec3::Z, 0.65);
    assert_hits_at(&[sweep(&[(0.0, 0.2), (1.0, 0.0)]), sweep(&early)], Vec3::Z, 0.24);
}

#[test]
fn there_is_no_hit_without_a_hand_that_moves() {
    for hand in [vec![], vec![arm(0.0)], sampled(|_| arm(1.0)), sampled(|_| Affine3A::NAN)] {
        assert_eq!(strike_fraction(&[hand], Vec3::Z), None);
    }
    assert_eq!(strike_fraction(&[], Vec3::Z), None);
}

#[test]
fn a_clip_of_any_length_takes_a_bounded_number_of_samples() {
    assert_eq!([1e-4, 1.0, 1e9].map(|to| sample_times((0.0, to)).len()), [33, 121, 1201]);
}

/// It is down for half of the cycle, in which it goes 1 m back, unevenly.
fn foot(phase: f32) -> Vec3 {
    let share = phase.fract() * 2.0;
    if share < 1.0 {
        Vec3::new(0.0, 0.0, 0.5 - share - 0.08 * (share * TAU).sin())
    } else {
        Vec3::new(0.0, 0.2, share - 1.5)
    }
}

fn stride(place: impl Fn(Vec3, f32) -> Vec3) -> Option<Stride> {
    let feet = [0.0, 0.5].map(|lead| sampled(|time| place(foot(time + lead), time)));
    Stride::of(&[], &feet, 1.0)
}

#[test]
fn a_clips_speed_is_its_planted_feets_whichever_way_it_faces_or_travels() {
    let strides = [
        stride(|at, _| at),
        stride(|at, _| at.with_z(-at.z)),
        stride(|at, t| at + Vec3::Z * 2.0 * t),
    ];
    for stride in strides {
        assert!((stride.unwrap().speed() - 2.0).abs() < 0.05);
    }
}

#[test]
fn a_planted_foot_stays_put_although_the_clip_moves_it_unevenly() {
    let stride = stride(|at, _| at).unwrap();
    for (speed, delta) in [(1.0, 1.0 / 144.0), (3.0, 1.0 / 60.0), (7.0, 1.0 / 30.0)] {
        for start in [0.02, 0.1, 0.2, 0.3] {
            let slide = |rate: f64| {
                let step = foot((start + rate * delta) as f32).z - foot(start as f32).z;
                (f64::from(step) / delta + speed).abs() / speed
            };
            assert!(slide(stride.rate(start, speed, delta)) < 0.03, "{speed} m/s from {start}");
        }
    }
}

#[test]
fn feet_that_do_not_step_have_no_stride() {
    assert!(stride(|at, _| at.with_z(0.0)).is_none() && stride(|at, _| at.with_y(0.0)).is_none());
    assert!(stride(|_, _| Vec3::NAN).is_none());
    assert!(Stride::of(&[], &[], 1.0).is_none() && Stride::of(&[vec![]], &[], 1.0).is_none());
}

#[test]
fn a_playing_speed_is_positive_and_finite_for_any_input() {
    let (stride, odd) =
        (stride(|at, _| at).unwrap(), [0.0, -1.0, 1e30, f64::NAN, f64::INFINITY, 0.5]);
    for (fraction, speed) in odd.into_iter().flat_map(|first| odd.map(|second| (first, second))) {
        for delta in odd {
            assert!((0.03..16.0).contains(&stride.rate(fraction, speed, delta)));
        }
    }
}

#[test]
fn the_gait_is_the_one_nearer_its_own_speed_and_a_wobble_or_a_teleport_does_not_swap_it() {
    let mut ground = GroundSpeed::default();
    let gaits = [1.0, 2.1, 500.0, 2.3, 1.9, 1.8].map(|speed| {
        ground.update(speed, 1.0);
        ground.choose_gait(1.0, 4.0) == Some(Gait::Run)
    });
    assert_eq!(gaits, [false, false, false, true, true, false]);
    assert_eq!(ground.choose_gait(2.0, 2.0), None);
}

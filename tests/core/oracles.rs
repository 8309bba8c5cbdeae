use tandem_core::companion::{Gait, Oracles, State};

use crate::support::{FRAME, tuning};

fn lines(oracles: &mut Oracles, frames: u32, state: State, gait: Gait, speed: f64) -> Vec<String> {
    let watch = |_| oracles.watch(FRAME, state, Some(gait), speed * FRAME, &tuning().companion);
    (0..frames).flat_map(watch).map(|verdict| verdict.line("kai")).collect()
}

#[test]
fn only_the_first_hit_is_a_checkpoint() {
    let mut oracles = Oracles::default();
    let line = oracles.hit("Wolf".into(), 39).unwrap().line("kai");
    assert_eq!(line, "[sanity] companion-combat: first hit Wolf dmg=39");
    assert_eq!(oracles.hit("Wolf".into(), 39), None);
}

#[test]
fn over_60_s_of_combat_without_a_hit_trips_once() {
    let mut oracles = Oracles::default();
    assert!(lines(&mut oracles, 1800, State::Engage, Gait::Run, 7.0).is_empty());
    assert!(lines(&mut oracles, 1800, State::Attack, Gait::Wait, 0.0).is_empty());
    let expected = "[sanity] FAIL: companion 'kai' stuck in combat for 60 s without a hit";
    assert_eq!(lines(&mut oracles, 9000, State::Attack, Gait::Wait, 0.0), [expected]);
}

#[test]
fn a_hit_or_a_regroup_restarts_the_60_s() {
    let mut oracles = Oracles::default();
    let mut printed = lines(&mut oracles, 3000, State::Attack, Gait::Wait, 0.0);
    oracles.hit("Wolf".into(), 1);
    for (frames, state) in [(3000, State::Attack), (1, State::Regroup), (3000, State::Engage)] {
        printed.extend(lines(&mut oracles, frames, state, Gait::Wait, 0.0));
    }
    assert!(printed.is_empty(), "{printed:?}");
}

#[test]
fn over_300_ms_of_running_on_the_spot_trips_once() {
    let mut oracles = Oracles::default();
    assert!(lines(&mut oracles, 18, State::Follow, Gait::Run, 0.0).is_empty());
    let expected = "[sanity] FAIL: companion 'kai' holds 'run' while stationary";
    assert_eq!(lines(&mut oracles, 99, State::Follow, Gait::Run, 0.0), [expected]);
}

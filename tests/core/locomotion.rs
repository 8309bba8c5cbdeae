use tandem_core::companion::{Gait, Locomotion};

use crate::support::{FRAME, tuning};

fn gaits(speeds: impl IntoIterator<Item = f64>) -> Vec<Gait> {
    let mut locomotion = Locomotion::default();
    let rules = &tuning().companion.locomotion;
    speeds.into_iter().map(|speed| locomotion.update(FRAME, true, speed * FRAME, rules)).collect()
}

#[test]
fn one_clip_holds_while_the_speed_wobbles_around_the_run_threshold() {
    assert_eq!(gaits([4.2, 3.8].repeat(50)), [Gait::Run; 100]);
}

#[test]
fn swaps_of_walk_and_run_are_300_ms_apart() {
    let gaits = gaits([2.0, 6.0].into_iter().chain([2.0; 20]));
    assert_eq!(gaits[1..19], [Gait::Run; 18]);
    assert_eq!(gaits[19], Gait::Walk);
}

#[test]
fn changes_to_and_from_wait_are_immediate() {
    assert_eq!(gaits([2.0, 6.0, 0.0, 2.0]), [Gait::Walk, Gait::Run, Gait::Wait, Gait::Walk]);
}

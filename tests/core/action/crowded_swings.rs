//! A swing in a crowd of companions skips frames, and does all that it does alone.

use tandem_core::action::{Event, Request};
use tandem_core::companion::Order;
use tandem_core::melee::ClipReport;

use super::duel::try_weapon;
use crate::field::{FIRST, Field, RATES};
use crate::support::{assert_near, at, tuning};

/// The first companion has just begun to swing at two enemies.
fn swinging(fields: &str, others: usize, rate: f64) -> Field {
    let mut field = Field::on_floor(rate, &[at(0.0, 6.0), at(0.2, 6.1)]);
    let weapon = try_weapon(&format!(r#"(id: "a", duration: 1.3, {fields})"#)).unwrap();
    field.fighter(FIRST).set_weapon(weapon, tuning());
    for index in 0..others {
        let other = field.add_companion(at(index as f32, 40.0));
        field.brain(other).settings.order = Order::Hold;
    }
    field.run_until(|field| field.companion().swing_fraction().is_some());
    field
}

/// For each frame of the swing: its hits so far, whether it dodges, and how far it has lunged in
/// centimetres. Also gives the number of its steps.
fn play(mut field: Field) -> (Vec<(usize, bool, i32)>, usize) {
    let (start, mut frames, mut steps) = (field.own().position, Vec::new(), 0);
    while field.companion().swing_fraction().is_some() {
        field.step_with(|_, _, request| {
            steps += usize::from(matches!(request, Request::ReadFighter { fighter: FIRST, .. }));
        });
        let lunged = (field.own().position.distance(start) * 100.0 + 0.123) as i32;
        frames.push((field.hits.len(), field.world.fighter(FIRST).unwrap().is_dodging(), lunged));
    }
    (frames, steps)
}

#[test]
fn it_hits_lunges_dodges_and_ends_in_the_same_frames() {
    let moves = [
        "",
        "hit_times: [0.0, 0.31, 0.33, 1.0]",
        "hit_times: [0.2, 0.7], hit_ends: [0.3, 0.75]",
        "hit_times: [0.1], lunge: -1.0, lunge_from: 0.4, lunge_to: 0.6",
        "lunge: -1.0, lunge_from: 0.601, lunge_to: 0.602",
        "invulnerable_from: 0.1, invulnerable_to: 0.5",
    ];
    for (fields, rate) in moves.into_iter().flat_map(|it| RATES.map(|rate| (it, rate))) {
        for seconds in [None, Some(2.0)] {
            let [alone, crowded] = [0, 45].map(|others| {
                let clip = seconds.map(|seconds| ClipReport { seconds, ended: false });
                play(Field { clip, ..swinging(fields, others, rate) })
            });
            assert_eq!(alone.0, crowded.0, "{fields:?} at {rate}, with a clip of {seconds:?}");
            assert!(alone.0.last().unwrap().0 >= 2, "{fields:?} at {rate}");
            assert!(crowded.1 * 10 < alone.1 * 8, "{} of {}, {fields:?}", crowded.1, alone.1);
        }
    }
}

#[test]
fn a_slow_swing_goes_on_alike_after_a_hit_stop() {
    for (scale, rate) in [0.3, 1.0, 2.0].into_iter().flat_map(|it| RATES.map(|rate| (it, rate))) {
        let [alone, crowded] = [0, 45].map(|others| {
            let mut field = swinging("hit_times: [0.3, 0.35]", others, rate);
            field.fighter(FIRST).settings.time_scale = scale;
            field.run_until(|field| !field.hits.is_empty());
            field.fighter(FIRST).tempo.freeze(0.082);
            play(field).0
        });
        assert_eq!(alone, crowded, "{scale} at {rate}");
    }
}

#[test]
fn it_hits_one_who_has_circled_it_during_the_frames_that_it_skipped() {
    let mut field = swinging("hit_times: [0.5], max_targets: 1", 45, 60.0);
    field.run(0.64);
    let behind = field.own().position - at(0.0, 1.5);
    field.enemies.iter_mut().for_each(|enemy| enemy.position = behind);
    field.run(0.05);
    assert_eq!(field.hits.len(), 1);
}

#[test]
fn its_rest_after_an_interrupt_is_as_long() {
    for (others, frames) in (10..20).flat_map(|frames| [(0, frames), (45, frames)]) {
        let mut field = swinging("", others, 60.0);
        (0..frames).for_each(|_| field.step());
        field.run_job(|world| world.interrupt(FIRST));
        assert_eq!(field.count(Event::SwingEnded), 1);
        assert_near(field.run_until(|it| it.companion().swing_fraction().is_some()), 0.3, 1e-6);
    }
}

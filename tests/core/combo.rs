use proptest::prelude::*;
use tandem_core::melee::ComboEvent::{Ended, Fumbled, Queued, StepStarted, SwingStarted};
use tandem_core::melee::{ClipReport, Combo, ComboEnd, ComboEvent, EarlyPress, Strike, WeaponSpec};

use crate::support::{
    FRAME, assert_near, drain, pass, press, saber_with, swinging, tuning, weapon,
};

const BROKEN_AT_1: ComboEvent = Ended { step: 1, reason: ComboEnd::Broken };

fn strike(name: &str, step: u32) -> ComboEvent {
    ComboEvent::Strike(Strike::new(weapon(name), step, false))
}

fn play(combo: &mut Combo, delta: f64, seconds: f64, ended: bool) -> Vec<ComboEvent> {
    combo.advance(delta, Some(ClipReport { seconds, ended }), &tuning().melee);
    drain(combo)
}

fn chain(combo: &mut Combo, strong: bool) -> Vec<ComboEvent> {
    pass(combo, 0.4);
    press(combo, strong);
    pass(combo, 0.1)
}

#[test]
fn an_early_press_fumbles_and_is_not_buffered() {
    let mut combo = swinging("saber");
    pass(&mut combo, 0.1);
    assert_eq!(press(&mut combo, false), [Fumbled]);
    assert_eq!(pass(&mut combo, 0.4), [strike("saber", 1), BROKEN_AT_1]);
}

#[test]
fn a_fumble_locks_out_every_later_press_of_that_swing() {
    let mut combo = swinging("saber");
    press(&mut combo, false);
    pass(&mut combo, 0.4);
    assert_eq!([press(&mut combo, false), press(&mut combo, true)], [[], []]);
    assert!(combo.is_fumbled() && !combo.is_queued());
    assert_eq!(pass(&mut combo, 0.1), [BROKEN_AT_1]);
}

#[test]
fn the_lockout_ends_with_its_swing_and_on_an_interrupt() {
    let exits: [fn(&mut Combo); 2] =
        [|combo| drop(pass(combo, 0.5)), |combo| drop(combo.interrupt())];
    for exit in exits {
        let mut combo = swinging("saber");
        press(&mut combo, false);
        exit(&mut combo);
        assert!(!combo.is_fumbled());
        press(&mut combo, false);
        chain(&mut combo, false);
        assert_eq!((combo.step(), combo.is_fumbled(), combo.is_queued()), (2, false, false));
    }
}

#[test]
fn a_press_in_the_window_queues_a_step_that_fires_only_at_the_swings_end() {
    let mut combo = swinging("saber");
    pass(&mut combo, 0.3);
    assert_eq!(press(&mut combo, false), [Queued { step: 2, strong: false }]);
    assert_eq!((pass(&mut combo, 0.19), combo.step()), (vec![], 1));
    let next = [StepStarted { step: 2, strong: false }, SwingStarted { step: 2, strong: false }];
    assert_eq!(pass(&mut combo, 0.01), next);
}

#[test]
fn the_window_opens_exactly_at_the_weapons_just_start() {
    for (name, just_start) in [("saber", 0.45), ("sword", 0.55), ("gun_blade", 0.55)] {
        for (fraction, queued) in [(just_start - 0.001, false), (just_start, true)] {
            let mut combo = swinging(name);
            pass(&mut combo, fraction * 0.5);
            press(&mut combo, false);
            assert_eq!(combo.is_queued(), queued, "{name} at {fraction}");
        }
    }
}

#[test]
fn a_press_on_a_just_start_that_came_through_32_bits_queues() {
    let just_start = Some(vec![0.55_f32.into()]);
    let mut combo = Combo::new(saber_with(WeaponSpec { just_start, ..Default::default() }));
    press(&mut combo, false);
    play(&mut combo, 0.55, 1.0, false);
    assert_eq!(press(&mut combo, false), [Queued { step: 2, strong: false }]);
}

#[test]
fn just_start_is_indexed_by_the_step_chained_from() {
    let just_start = Some(vec![0.1, 0.9]);
    let mut combo = Combo::new(saber_with(WeaponSpec { just_start, ..Default::default() }));
    press(&mut combo, false);
    chain(&mut combo, false);
    pass(&mut combo, 0.4);
    assert_eq!((combo.step(), press(&mut combo, false)), (2, vec![Fumbled]));
}

#[test]
fn where_in_the_window_a_press_falls_makes_no_difference() {
    let after_press_at = |seconds| {
        let mut combo = swinging("saber");
        pass(&mut combo, seconds);
        press(&mut combo, false);
        pass(&mut combo, 0.5);
        combo
    };
    assert_eq!(after_press_at(0.225).step(), 2);
    assert_eq!(after_press_at(0.225), after_press_at(0.499));
}

#[test]
fn an_unqueued_swing_breaks_the_combo_with_no_grace() {
    let mut combo = swinging("saber");
    assert_eq!(pass(&mut combo, 0.5), [strike("saber", 1), BROKEN_AT_1]);
    assert_eq!(combo.step(), 0);
    assert_eq!(press(&mut combo, false)[0], StepStarted { step: 1, strong: false });
}

#[test]
fn a_second_press_does_not_replace_the_queued_step() {
    let mut combo = swinging("saber");
    pass(&mut combo, 0.3);
    press(&mut combo, true);
    assert_eq!(press(&mut combo, false), []);
    assert_eq!(pass(&mut combo, 0.2), [StepStarted { step: 2, strong: true }]);
}

#[test]
fn the_finisher_ignores_presses_and_ends_idle() {
    for (name, steps) in [("saber", 3), ("bazooka", 2), ("laser_cannon", 1)] {
        let mut combo = swinging(name);
        (1..steps).for_each(|_| drop(chain(&mut combo, false)));
        assert_eq!(press(&mut combo, false), []);
        pass(&mut combo, 0.4);
        assert_eq!(press(&mut combo, false), []);
        assert_eq!(pass(&mut combo, 0.1), [Ended { step: steps, reason: ComboEnd::Finished }]);
    }
}

#[test]
fn an_interrupted_swing_never_hits_or_fires_its_queued_step() {
    let damaging_frac = Some(vec![0.9; 3]);
    let mut combo = Combo::new(saber_with(WeaponSpec { damaging_frac, ..Default::default() }));
    press(&mut combo, false);
    pass(&mut combo, 0.3);
    press(&mut combo, false);
    assert_eq!(combo.interrupt(), Some(Ended { step: 1, reason: ComboEnd::Interrupted }));
    assert_eq!((pass(&mut combo, 5.0), combo.interrupt()), (vec![], None));
}

#[test]
fn an_interrupt_between_the_hit_and_the_end_of_one_frame_stops_the_queued_step() {
    let mut combo =
        Combo::new(saber_with(WeaponSpec { just_start: Some(vec![0.0]), ..Default::default() }));
    press(&mut combo, false);
    press(&mut combo, false);
    combo.advance(1.0, None, &tuning().melee);
    assert!(matches!(combo.next_event(), Some(ComboEvent::Strike(_))));
    combo.interrupt();
    assert_eq!((drain(&mut combo), combo.step()), (vec![], 0));
}

#[test]
fn a_queued_strong_step_keeps_its_wind_up_and_element() {
    let spec =
        WeaponSpec { element: Some("ice".into()), element_level: Some(2), ..Default::default() };
    let mut combo = Combo::new(saber_with(spec));
    press(&mut combo, false);
    assert_eq!(chain(&mut combo, true), [StepStarted { step: 2, strong: true }]);
    assert_eq!(pass(&mut combo, 0.39), []);
    assert_eq!(pass(&mut combo, 0.01), [SwingStarted { step: 2, strong: true }]);
    let [ComboEvent::Strike(strike)] = &pass(&mut combo, 0.2)[..] else { panic!("no strike") };
    assert_eq!(strike.element().map(|element| (&*element.name, element.level)), Some(("ice", 2)));
    assert_eq!(Strike { strong: false, ..strike.clone() }.element(), None);
}

#[test]
fn a_wind_up_ignores_presses_and_is_cancelled_by_an_interrupt() {
    let mut combo = Combo::new(weapon("saber"));
    press(&mut combo, true);
    pass(&mut combo, 0.2);
    assert_eq!((press(&mut combo, false), combo.is_fumbled()), (vec![], false));
    combo.interrupt();
    assert_eq!(pass(&mut combo, 5.0), []);
}

#[test]
fn a_looping_clip_that_never_signals_ends_each_step_at_its_length() {
    let mut combo = swinging("mech_gun");
    for step in 1..=3 {
        (0..65).for_each(|_| drop(play(&mut combo, FRAME, 1.1, false)));
        press(&mut combo, false);
        assert_eq!(combo.step(), step);
        play(&mut combo, FRAME, 1.1, false);
    }
    assert_eq!(combo.step(), 0);
}

#[test]
fn a_clip_that_ends_as_the_clock_does_ends_the_step_once() {
    let mut combo = swinging("saber");
    play(&mut combo, 0.9, 1.0, false);
    press(&mut combo, false);
    assert_eq!(play(&mut combo, 0.1, 1.0, true).len(), 2);
    assert_eq!((combo.step(), combo.fraction()), (2, 0.0));
}

#[test]
fn a_clip_that_ends_early_still_hits_once() {
    assert_eq!(play(&mut swinging("saber"), FRAME, 1.0, true), [strike("saber", 1), BROKEN_AT_1]);
}

#[test]
fn the_fraction_follows_the_clips_speed() {
    let mut combo = swinging("saber");
    for seconds in [1.0, f64::INFINITY, 0.5] {
        play(&mut combo, 0.1, seconds, false);
    }
    assert_near(combo.fraction(), 0.3, 1e-12);
}

#[test]
fn a_swing_keeps_its_weapon_and_the_next_step_takes_the_new_one() {
    for (swapped_to, second) in [("sword", "sword"), ("laser_cannon", "saber")] {
        let mut combo = swinging("saber");
        combo.weapon = weapon(swapped_to);
        assert_eq!(pass(&mut combo, 0.23), [strike("saber", 1)]);
        press(&mut combo, false);
        pass(&mut combo, 0.27);
        assert_eq!(pass(&mut combo, 0.2), [strike(second, 2)]);
    }
}

#[test]
fn time_that_is_zero_negative_or_not_finite_changes_nothing() {
    let mut combo = swinging("saber");
    for delta in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        pass(&mut combo, delta);
    }
    assert_eq!(combo, swinging("saber"));
}

#[test]
fn a_game_can_have_early_presses_ignored_or_buffered() {
    for (early_press, queued) in [(EarlyPress::Ignore, false), (EarlyPress::Buffer, true)] {
        let mut combo = swinging("saber");
        combo.early_press = early_press;
        press(&mut combo, false);
        assert_eq!((combo.is_queued(), combo.is_fumbled()), (queued, false));
        chain(&mut combo, false);
        assert_eq!(combo.step(), 2);
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(256))]

    #[test]
    fn a_swing_has_one_hit_and_then_one_end_under_any_frames(
        frames in prop::collection::vec(0.001..0.7, 1..20),
        frac in prop_oneof![Just(1.0), Just(1e-9), 0.01..1.0],
    ) {
        let damaging_frac = Some(vec![frac; 3]);
        let mut combo = Combo::new(saber_with(WeaponSpec { damaging_frac, ..Default::default() }));
        let mut events = press(&mut combo, false).split_off(2);
        events.extend(frames.iter().cycle().take(1200).flat_map(|&delta| play(&mut combo, delta, 1.1, false)));
        prop_assert!(matches!(events[..], [ComboEvent::Strike(_), Ended { .. }]), "{events:?}");
    }

    #[test]
    fn mashing_never_chains(frames in prop::collection::vec(0.001..0.2, 200)) {
        let mut combo = swinging("saber");
        for delta in frames {
            pass(&mut combo, delta);
            press(&mut combo, false);
            prop_assert_eq!(combo.step(), 1);
        }
    }
}

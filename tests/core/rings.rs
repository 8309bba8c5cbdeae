use tandem_core::melee::{Combo, Feedback, Rgb, Ring, WeaponSpec};

use crate::support::{assert_near, pass, press, saber_with, tuning};

const GREEN: Rgb = (0.2, 1.0, 0.4);
const MUTED_RED: Rgb = (0.75, 0.3, 0.3);
const RED: Rgb = (1.0, 0.2, 0.2);

struct Watched(Combo, Feedback);

impl Watched {
    fn new(spec: WeaponSpec, strong: bool) -> Self {
        let mut watched = Self(Combo::new(saber_with(spec)), Feedback::default());
        watched.press(strong);
        watched
    }

    fn press(&mut self, strong: bool) -> Vec<Ring> {
        press(&mut self.0, strong).iter().for_each(|event| self.1.note(event, &tuning().feedback));
        self.pass(0.0)
    }

    fn pass(&mut self, seconds: f64) -> Vec<Ring> {
        self.1.advance(seconds, &tuning().feedback);
        pass(&mut self.0, seconds).iter().for_each(|event| self.1.note(event, &tuning().feedback));
        self.1.rings(&self.0, &tuning().feedback)
    }
}

fn colors(rings: Vec<Ring>) -> Vec<Rgb> {
    rings.iter().map(|ring| ring.color).collect()
}

#[test]
fn the_window_ring_is_green_from_just_start_and_shrinks_to_half() {
    let mut watched = Watched::new(WeaponSpec::default(), false);
    assert_eq!(watched.pass(0.22), []);
    let opened = watched.pass(0.005)[0];
    assert_eq!((opened.color, opened.radii, opened.height), (GREEN, (0.8, 1.0), 0.05));
    assert_near(opened.scale, 1.0, 1e-6);
    assert_near(watched.pass(0.274)[0].scale, 0.5, 0.01);
}

#[test]
fn a_queued_press_flashes_green_or_yellow_if_strong() {
    for (strong, color) in [(false, GREEN), (true, (1.0, 0.8, 0.2))] {
        let mut watched = Watched::new(WeaponSpec::default(), false);
        watched.pass(0.3);
        assert_eq!(colors(watched.press(strong)), [GREEN, color]);
    }
}

#[test]
fn a_fumbled_swing_shows_no_window_and_each_flash_fades_whole() {
    let mut watched = Watched::new(WeaponSpec::default(), false);
    watched.pass(0.22);
    assert_eq!(colors(watched.press(false)), [MUTED_RED]);
    let half_faded = watched.pass(0.15);
    assert_near(half_faded[0].opacity, 0.5, 1e-9);
    assert_eq!(colors(half_faded), [MUTED_RED]);
    assert_eq!(colors(watched.pass(0.13)), [MUTED_RED, RED]);
    assert_eq!(colors(watched.pass(0.29)), [RED]);
    assert_eq!(watched.pass(0.01), []);
}

#[test]
fn the_finisher_shows_no_window_and_no_red_flash() {
    let mut watched =
        Watched::new(WeaponSpec { hits_per_step: Some(vec![1]), ..Default::default() }, false);
    assert_eq!([watched.pass(0.4), watched.pass(0.1)], [[], []]);
}

#[test]
fn the_charge_ring_grows_over_the_wind_up_in_the_elements_color() {
    for (element, color) in [("fire", (1.0, 0.4, 0.1)), ("custard", (0.7, 0.7, 0.7))] {
        let mut watched =
            Watched::new(WeaponSpec { element: Some(element.into()), ..Default::default() }, true);
        let (early, late) = (watched.pass(0.1)[0], watched.pass(0.29)[0]);
        assert_eq!((early.color, early.radii), (color, (0.6, 0.8)));
        assert!(early.scale < late.scale);
        assert_eq!(watched.pass(0.01), []);
    }
}

//! Bytes that the first release wrote, and the state that each holds. Neither may ever change.
//!
//! The `_node` files are from frame 75 of the engine suite's skirmish.

use tandem_core::TargetId;
use tandem_core::action::Vitals;
use tandem_core::companion::{Companion, Order, Reason, State};
use tandem_core::melee::{Combo, ComboEvent, EarlyPress, Health};
use tandem_core::snapshot::{Attachments, Names, Reference, load};

use crate::field::{FIRST, Field, HERO};
use crate::support::{assert_near, at, pass};

const NEAR: TargetId = TargetId(1);

struct Skirmish;

impl Names for Skirmish {
    fn name_of(&self, _: TargetId) -> Option<Reference> {
        None
    }

    fn find(&self, name: &Reference) -> Option<TargetId> {
        match name.body.trim_start_matches("../") {
            "Near" => Some(NEAR),
            "Hero" | ".." => Some(TargetId(HERO.0)),
            _ => None,
        }
    }
}

#[test]
fn a_combo_is_late_in_its_first_swing_with_a_strong_step_queued() {
    let mut combo: Combo = load(include_bytes!("combo.bin")).unwrap();
    assert_eq!((combo.weapon.name(), combo.weapon.step(3).hits), ("daggers", 3));
    assert_eq!((combo.step(), combo.fraction(), combo.early_press), (1, 0.75, EarlyPress::Buffer));
    assert_eq!(combo.handles_mut().map(|id| id.0).collect::<Vec<_>>(), [7]);
    assert_eq!(pass(&mut combo, 0.125), [ComboEvent::StepStarted { step: 2, strong: true }]);
}

#[test]
fn a_companion_is_half_way_through_a_swing_that_it_was_ordered_to() {
    let it: Companion = load(include_bytes!("companion.bin")).unwrap();
    assert_eq!((it.weapon.name(), it.weapon.cone().h_dist, it.pass_over_time), ("sword", 3.0, 4.0));
    assert_eq!((it.state(), it.swing_fraction()), (State::Attack, Some(0.5)));
    assert_eq!([it.target(), it.ordered()], [Some(TargetId(7)); 2]);
    assert_eq!(it.reason(), Some(Reason::Ordered));
    assert_eq!(it.trail().collect::<Vec<_>>(), [3.0, 3.5, 4.0, 4.5].map(|x| at(x, 0.0)));
}

#[test]
fn a_health_has_a_fifth_of_a_second_of_stagger_left() {
    let mut health: Health = load(include_bytes!("health.bin")).unwrap();
    assert_eq!((health.points(), health.max()), (75, 120));
    assert_eq!([0.19, 0.01].map(|seconds| health.advance(seconds)), [false, true]);
}

#[test]
fn a_combo_node_has_its_hit_window_open_and_has_struck_one_enemy() {
    let mut field = Field::with_enemies(&[at(0.0, 2.0), at(0.1, 1.0)]);
    field.order = Order::Follow;
    field.world.load_fighter(HERO, include_bytes!("combo_node.bin"), &Skirmish).unwrap();
    let hero = field.fighter(HERO);
    assert_eq!((hero.weapon().name(), hero.weapon().step(1).damaging_end), ("saber", 0.9));
    let (step, fraction) = hero.swing().unwrap();
    assert_eq!(step, 1);
    assert_near(fraction, 0.6, 1e-9);
    field.run(0.1);
    let [hit] = &field.delivered[..] else { panic!("{:?}", field.hits) };
    assert_eq!((field.hits[0].1, hit.attacker), (2, Some(TargetId(HERO.0))));
    assert_eq!((hit.damage, hit.accuracy, hit.step, hit.strong), (9, 100, 1, false));
    assert!(hit.knockback.abs_diff_eq(at(0.1, 1.0).normalize() * 3.0, 1e-5));
}

#[test]
fn a_companion_node_is_attacking_the_near_enemy_and_keeps_its_leaders_trail() {
    let mut field = Field { order: Order::Hold, ..Field::with_enemies(&[at(0.0, 2.0)]) };
    field.show();
    let bytes = include_bytes!("companion_node.bin");
    let Attachments { stance, .. } = field.world.load_fighter(FIRST, bytes, &Skirmish).unwrap();
    let (brain, stance) = (field.brain(FIRST), stance.unwrap());
    let it = &brain.machine;
    assert_eq!((brain.settings.order, brain.dismissed), (Order::Fight, false));
    assert_eq!(
        (it.weapon.name(), it.state(), it.target()),
        ("gun_blade", State::Attack, Some(NEAR))
    );
    assert_eq!((it.trail().count(), it.reason()), (37, Some(Reason::Assist)));
    assert_eq!(stance.position, [1.708_222_9, 0.0, 1.369_257_5]);
    assert_near(it.swing_fraction().unwrap(), 0.8, 1e-9);
}

#[test]
fn a_health_node_is_staggered_at_216_of_300() {
    let mut vitals = Vitals::new(1);
    assert_eq!(vitals.load(include_bytes!("health_node.bin"), &Skirmish), Ok(true));
    let health = vitals.health();
    assert_eq!((health.points(), health.max(), health.is_staggered()), (216, 300, true));
    // Format 2 only adds to it, so all that follows the header comes back, random numbers and all.
    assert!(
        vitals.save(&Skirmish, || 0)[16..].starts_with(&include_bytes!("health_node.bin")[16..])
    );
}

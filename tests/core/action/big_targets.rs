use tandem_core::action::Event;
use tandem_core::companion::Order;
use tandem_core::{TargetId, Vec3, planar_distance};

use crate::field::{FIRST, Field, HERO, RATES};
use crate::support::{at, tuning, weapon};

fn boss(rate: f64, position: Vec3, (radius, height): (f64, f64), is_solid: bool) -> Field {
    let mut field = Field::on_floor(rate, &[position]);
    (field.enemies[0].radius, field.enemies[0].height) = (radius, height);
    if is_solid {
        let (width, height) = (2.0 * radius as f32, height as f32);
        let pillar = field.level.add(position + Vec3::Y * height, [width, height, width]);
        let pillar = &mut field.level.solids[pillar];
        (pillar.id, pillar.is_round) = (TargetId(1), true);
    }
    field
}

fn hero_reaches(position: Vec3, size: (f64, f64)) -> bool {
    let mut field = boss(60.0, position, size, false);
    field.order = Order::Follow;
    let is_in_reticle = field.run_job(|world| world.reticle(HERO)) == [1];
    field.press();
    field.run(0.5);
    assert_eq!(field.hits.len(), usize::from(is_in_reticle), "the reticle and the swing differ");
    is_in_reticle
}

#[test]
fn a_party_hits_a_boss_of_any_size_from_outside_it() {
    for rate in RATES {
        for size in [(0.5, 6.0), (1.5, 2.0), (2.0, 2.0), (3.0, 12.0), (8.0, 1.0)] {
            for (is_solid, count) in [(true, 1), (false, 1), (true, 4), (false, 4)] {
                let centre = at(0.0, 6.0 + size.0 as f32);
                let mut field = boss(rate, centre, size, is_solid).with_party(count);
                let case = format!("{count} at {rate} against {size:?}, solid {is_solid}");
                field.run_with(10.0, |field| {
                    let is_outside = |&it: &Vec3| planar_distance(it, centre) > size.0;
                    assert!(field.positions().iter().all(is_outside), "{case}");
                });
                assert!(field.hits.len() >= 4 * count, "{case}: {}", field.hits.len());
                assert_eq!(field.count(Event::Whiffed), 0, "{case}");
            }
        }
    }
}

#[test]
fn a_companion_steps_out_of_a_boss_that_has_landed_on_it() {
    for offset in [0.0, 0.3, 2.5] {
        let centre = at(offset, -2.0);
        let mut field = boss(60.0, centre, (3.0, 4.0), false);
        field.run_until(|field| !field.hits.is_empty());
        assert!(planar_distance(field.own().position, centre) > 3.0, "{offset}");
    }
}

#[test]
fn a_boss_whose_edge_is_inside_the_leash_is_fought_also_on_hold() {
    let mut field = boss(60.0, at(0.0, 15.0), (5.0, 3.0), true);
    field.run(5.0);
    assert!(field.hits.len() >= 2);

    let mut field = Field { order: Order::Hold, ..boss(60.0, at(6.0, -2.0), (5.0, 3.0), true) };
    field.run(3.0);
    assert_eq!((field.hits.len(), field.own().position.x), (2, 0.0));
}

#[test]
fn a_player_hits_a_tall_enemys_legs_and_a_wide_ones_flank() {
    assert!(hero_reaches(at(0.0, 1.0), (0.5, 6.0)));
    assert!(hero_reaches(Vec3::new(0.0, -8.0, 1.5), (0.5, 10.0)));
    assert!(hero_reaches(at(3.5, 2.0), (3.0, 2.0)));
    assert!(hero_reaches(at(0.0, -1.0), (3.0, 2.0)));
}

#[test]
fn size_does_not_help_against_what_is_behind_overhead_or_too_far() {
    assert!(!hero_reaches(at(0.0, -4.5), (3.0, 2.0)));
    assert!(!hero_reaches(Vec3::new(0.0, 5.0, 1.0), (0.5, 6.0)));
    assert!(!hero_reaches(at(0.0, 5.5), (3.0, 6.0)));
    assert!(!hero_reaches(at(2.0, 1.0), (0.5, 1.5)));
}

#[test]
fn every_weapon_hits_a_boss_from_outside_it() {
    for name in ["daggers", "claw", "spear", "slicer", "handgun", "rifle", "bazooka", "rod"] {
        for size in [(2.0, 2.0), (6.0, 9.0)] {
            let centre = at(3.0, 5.0 + size.0 as f32);
            let mut field = boss(60.0, centre, size, true);
            field.fighter(FIRST).set_weapon(weapon(name), tuning());
            field.run(8.0);
            assert!(field.hits.len() >= 2 && field.count(Event::Whiffed) == 0, "{name}, {size:?}");
            assert!(planar_distance(field.own().position, centre) > size.0, "{name}, {size:?}");
        }
    }
}

#[test]
fn swings_land_on_a_boss_that_runs() {
    for rate in RATES {
        for is_solid in [false, true] {
            let mut field = boss(rate, at(0.0, 9.0), (2.5, 6.0), is_solid);
            field.run_with(30.0, |field| {
                let (sin, cos) = (field.time as f32 / 2.0).sin_cos();
                field.enemies[0].position = at(sin, cos) * 9.0;
                if let Some(body) = field.level.solids.get_mut(1) {
                    body.top = field.enemies[0].position.with_y(6.0);
                }
            });
            let (hits, misses) = (field.hits.len(), field.count(Event::Whiffed));
            assert!(hits >= 6 && misses == 0, "solid {is_solid} at {rate}: {hits}, {misses}");
        }
    }
}

use proptest::prelude::*;
use tandem_core::companion::State::Regroup;
use tandem_core::melee::{Defenses, Health, Outcome};
use tandem_core::{Crowd, Random, Vec3, planar_distance};

use crate::field::Field;
use crate::support::{at, seeded, tuning};

fn point(extent: f32) -> impl Strategy<Value = Vec3> {
    (-extent..extent, -extent..extent).prop_map(|(x, z)| at(x, z))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn it_never_holds_a_target_outside_the_leash(
        enemies in prop::collection::vec((point(20.0), point(6.0)), 1..6),
        legs in prop::collection::vec((point(9.0), 0.004..0.3), 1..12),
        assist in prop::option::of(1..6_i64),
    ) {
        let starts: Vec<Vec3> = enemies.iter().map(|&(start, _)| start).collect();
        let mut field = Field { assist, ..Field::with_enemies(&starts) };
        for (velocity, frame) in legs {
            (field.leader_velocity, field.frame) = (velocity, frame);
            for _ in 0..40 {
                for (enemy, (_, velocity)) in field.enemies.iter_mut().zip(&enemies) {
                    enemy.position += *velocity * frame as f32;
                }
                field.step();
                if let Some(id) = field.target() {
                    let held = field.enemies[id as usize - 1].position;
                    prop_assert!(planar_distance(held, field.leader.position) <= 12.0001);
                }
            }
        }
    }

    #[test]
    fn regroup_always_completes(
        enemy in point(8.0),
        velocity in point(15.0),
        wall in prop::option::of(-8.0..8.0_f32),
        frame in 0.004..0.3,
    ) {
        let mut field = Field { frame, ..Field::with_enemies(&[enemy]) };
        field.run_until(|field| !field.hits.is_empty());
        (field.speaking, field.leader_velocity) = (true, velocity);
        wall.map(|z| field.level.add_wall(z));
        field.reach(Regroup);
        prop_assert!(field.run_until(|field| field.state() != Regroup) < 20.7);
    }

    #[test]
    fn health_loses_exactly_what_it_reports_and_dies_once(
        max in 1..5000_i64,
        hits in prop::collection::vec((prop_oneof![-5..500_i64, any::<i64>()], any::<i64>()), 1..60),
        defense in prop_oneof![0..900_i64, any::<i64>()],
        evasion: i64,
        seed: u64,
    ) {
        let (mut health, mut dice) = (Health::new(max), Random::new(seed));
        let defenses = Defenses { defense, evasion, can_evade: true, takes_criticals: true };
        let (mut lost, mut deaths) = (0_i64, 0);
        for (raw, accuracy) in hits {
            let outcome = health.take_hit(raw, accuracy, defenses, &tuning().health, &mut dice);
            if let Outcome::Damaged { amount, killed, .. } = outcome {
                (lost, deaths) = (lost.saturating_add(amount), deaths + i32::from(killed));
            }
            prop_assert_eq!(health.points(), (max - lost).max(0));
        }
        prop_assert_eq!(deaths, i32::from(lost >= max));
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_crowd_finds_the_same_points_with_and_without_its_cells(
        mut points in prop::collection::vec(point(60.0), 0..3000),
        // It makes its cells only after many searches.
        centres in prop::collection::vec(point(70.0), 160),
        radius in 0.0..20.0,
    ) {
        points.extend([Vec3::NAN, Vec3::INFINITY, Vec3::MAX]);
        let mut crowd = Crowd::default();
        crowd.fill(points.iter().copied());
        for centre in centres {
            let is_inside = |&index: &usize| planar_distance(points[index], centre) <= radius;
            let found = crowd.near(centre, radius);
            prop_assert!(found.iter().all(|&index| planar_distance(points[index], centre) < radius + 0.1));
            let inside: Vec<usize> = (0..points.len()).filter(is_inside).collect();
            prop_assert_eq!(found.into_iter().filter(is_inside).collect::<Vec<_>>(), inside);
        }
    }
}

//! The core alone, at two sizes ten times apart: `cargo bench`.
#![allow(clippy::unwrap_used, missing_docs)]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use tandem_core::companion::{Companion, Scan, Senses};
use tandem_core::melee::Combo;
use tandem_core::tick::{Change, Skill, TickData, World};
use tandem_core::{Crowd, Pose, Random, Target, TargetId, Tuning, Vec3};

const FRAME: f64 = 1.0 / 60.0;

/// One to each 20 square metres.
fn enemies(count: i64) -> Vec<Target> {
    let across = count.isqrt();
    let enemy = |index: i64| Target {
        id: TargetId(index),
        body: TargetId(index),
        position: Vec3::new((index % across) as f32, 0.0, (index / across) as f32) * 4.5,
        radius: 0.5,
        height: 1.5,
        own_distance: None,
    };
    (0..count).map(enemy).collect()
}

fn duels(fighters: i32) -> World {
    let mut world = World::new(TickData::built_in().unwrap(), Random::new(1));
    for pair in 0..fighters / 2 {
        let (player, mob) = (format!("p{pair}"), format!("m{pair}"));
        let place = Vec3::new((pair % 100) as f32, 0.0, (pair / 100) as f32) * 12.0;
        let npc = ["training_brawler", "training_archer", "training_mage"][pair as usize % 3];
        world.add_player(&player, place).unwrap();
        world.add_mob(&mob, npc, place + Vec3::X).unwrap();
        for id in [&player, &mob] {
            world.set(id, Change::Level(Skill::Constitution, 1_000_000)).unwrap();
        }
        world.enter_combat(&player, &mob, None, None).unwrap();
    }
    world
}

fn action(criterion: &mut Criterion) {
    let (tuning, near) = (Tuning::built_in().unwrap(), enemies(30));
    let weapon = tuning.fallback_weapon();
    criterion.bench_function("cone among 30", |timer| {
        timer.iter(|| weapon.cone().scan(black_box(Pose::default()), near.iter().copied()))
    });
    let mut combo = Combo::new(weapon.clone());
    criterion.bench_function("combo frame", |timer| {
        timer.iter(|| {
            combo.press(false);
            combo.advance(FRAME, None, &tuning.melee);
            std::iter::from_fn(|| combo.next_event()).count()
        })
    });
    let (mut companion, mut events) = (Companion::new(weapon.clone()), Vec::new());
    criterion.bench_function("companion frame among 30", |timer| {
        timer.iter(|| {
            let target = companion.target().map(|id| near[id.0 as usize].position);
            let senses = Senses { leader: Some(Pose::default()), target, ..Senses::default() };
            companion.plan(
                FRAME,
                &senses,
                Scan { candidates: &near, assist: None },
                tuning,
                &mut events,
            );
            companion.settle(Vec3::ZERO, tuning);
            events.clear();
        })
    });
}

fn at_scale(criterion: &mut Criterion) {
    for size in [1000, 10_000] {
        let (all, mut crowd) = (enemies(size.into()), Crowd::default());
        criterion.bench_function(&format!("a scan by one in 200/{size}"), |timer| {
            timer.iter(|| {
                crowd.fill(all.iter().map(|enemy| enemy.position));
                all.iter().step_by(200).map(|at| crowd.near(at.position, 12.0).len()).sum::<usize>()
            })
        });
        let mut world = duels(size);
        criterion.bench_function(&format!("tick/{size}"), |timer| {
            timer.iter(|| {
                world.step();
                world.clear_events();
            })
        });
    }
}

criterion_group!(rules, action, at_scale);
criterion_main!(rules);

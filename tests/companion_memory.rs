//! A binary of its own, since it replaces the allocator.
#![allow(clippy::unwrap_used)]

use allocation_counter::measure;
use tandem_core::companion::{Companion, Motion, Scan, Senses};
use tandem_core::{Pose, Tuning, Vec3};

/// At 240 frames a second, behind a leader who never stops, it remembers the most that it can.
fn follow(companion: &mut Companion, frames: std::ops::Range<u32>, own: &mut Pose) {
    let tuning = Tuning::built_in().unwrap();
    for frame in frames {
        let leader = Pose { position: Vec3::Z * frame as f32 / 40.0, yaw: 0.0 };
        let senses = Senses { own: *own, leader: Some(leader), ..Senses::default() };
        let plan = companion.plan(1.0 / 240.0, &senses, Scan::default(), tuning, &mut Vec::new());
        if let Motion::Place(to) | Motion::Blend(to) = plan.motion {
            own.position = to;
        }
        companion.settle(own.position, tuning);
    }
}

#[test]
fn a_companion_holds_under_16_kb_and_then_follows_without_allocating() {
    let weapon = Tuning::built_in().unwrap().fallback_weapon();
    let (mut companion, mut own) = (Companion::new(weapon.clone()), Pose::default());
    let heap = measure(|| follow(&mut companion, 0..10_000, &mut own)).bytes_current as usize;
    let bytes = heap + size_of::<Companion>();
    println!("{bytes} bytes");
    assert!(heap > 0 && bytes < 16_000, "{bytes}");
    assert_eq!(measure(|| follow(&mut companion, 10_000..20_000, &mut own)).count_total, 0);
    assert!(own.position.z > 490.0);
}

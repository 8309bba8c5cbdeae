use proptest::prelude::*;
use tandem_core::companion::Companion;
use tandem_core::melee::{Combo, Defenses, Health};
use tandem_core::snapshot::{Saved, SnapshotError, load, save};
use tandem_core::{Random, Vec3};

use crate::field::{FIRST, Field};
use crate::support::{FRAME, at, pass, press, seeded, swinging, tuning};

fn brawl() -> Field {
    Field::with_enemies(&[at(0.0, 6.0), at(9.0, 9.0), at(-8.0, 20.0)])
}

/// The inputs of a frame depend only on its number.
fn play(field: &mut Field, frame: u32) {
    field.leader_velocity = [at(0.0, 3.0), Vec3::ZERO, at(-4.0, 2.0)][frame as usize / 90 % 3];
    field.speaking = frame % 400 > 370;
    field.enemies[0].position.x = (frame % 120) as f32 / 20.0;
    field.step();
}

fn mid_swing() -> Companion {
    let mut field = brawl();
    field.run_until(|field| !field.hits.is_empty());
    field.companion().clone()
}

/// With a true checksum, as if a faulty program had written it.
pub fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn damaged<T: Saved>(state: &T, edits: &[(usize, u8)]) -> Option<T> {
    let mut bytes = save(state);
    let payload = bytes.len() - 16;
    edits.iter().for_each(|&(place, byte)| bytes[16 + place % payload] = byte);
    load(&resealed(bytes)).ok()
}

/// `cargo xtask test --full` runs this in the release profile too.
#[test]
fn a_seeded_fight_gives_the_same_events_in_every_build() {
    let (mut field, mut combo) = (brawl(), swinging("daggers"));
    let (mut health, mut dice) = (Health::new(1_000_000), Random::new(7));
    let defenses = Defenses { defense: 20, evasion: 90, can_evade: true, takes_criticals: true };
    // Walking a body rounds its position, and this checksum is of what the rules alone give.
    field.level.is_ghostly = true;
    let mut story = String::new();
    for frame in 0..3000 {
        play(&mut field, frame);
        let pressed = if frame % 23 == 0 { press(&mut combo, frame % 5 == 0) } else { Vec::new() };
        let outcome = health.take_hit(50, 100, defenses, &tuning().health, &mut dice);
        let events = pressed.len() + pass(&mut combo, FRAME).len();
        story += &format!("{:?} {outcome:?} {events} {}", field.own(), combo.fraction());
    }
    story += &format!("{:?} {:?}", field.hits, field.states());
    assert_eq!(crc32fast::hash(story.as_bytes()), 3_492_857_885);
}

#[test]
fn every_truncation_is_refused_as_one() {
    let bytes = save(&mid_swing());
    for length in 0..bytes.len() {
        let refusal = load::<Companion>(&bytes[..length]).unwrap_err();
        assert!(matches!(refusal, SnapshotError::Truncated { has, .. } if has == length));
    }
}

#[test]
fn every_flipped_bit_is_refused() {
    let bytes = save(&swinging("saber"));
    for bit in 0..bytes.len() * 8 {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(load::<Combo>(&flipped).is_err(), "bit {bit}");
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let good = save(&Health::new(9));
    let cause = |bytes: &[u8]| load::<Health>(bytes).unwrap_err().to_string();
    let with = |place: usize, byte| {
        let mut bytes = good.clone();
        bytes[place] = byte;
        bytes
    };
    assert_eq!(cause(b"[gd_scene format=3]"), "is not a Tandem snapshot");
    assert!(cause(&with(4, 99)).starts_with("is in format 99, from a newer Tandem"));
    assert!(cause(&[&good[..], b"\n"].concat()).starts_with("is corrupt"));
    assert!(cause(&vec![0; 2_000_000]).starts_with("is oversized"));
    assert_eq!(cause(&save(&swinging("saber"))), "is of a Combo, not of a Health");
    assert!(cause(&resealed(with(good.len() - 2, 2))).contains("points are not between"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn damage_under_a_true_checksum_is_refused_or_harmless(
        edits in prop::collection::vec((any::<usize>(), prop_oneof![0..3_u8, 0x7f..=0xff_u8]), 1..4)
    ) {
        if let Some(mut combo) = damaged(&swinging("daggers"), &edits) {
            press(&mut combo, true);
            (0..5).for_each(|_| drop(pass(&mut combo, 1.0)));
            prop_assert_eq!(combo.step(), 0);
        }
        if let Some(companion) = damaged(&mid_swing(), &edits) {
            let mut field = brawl();
            field.brain(FIRST).machine = companion;
            (0..100).for_each(|frame| play(&mut field, frame));
            prop_assert!(field.own().position.is_finite());
        }
    }
}

use proptest::prelude::*;
use tandem_core::action::{Event, Handle, Vitals};
use tandem_core::melee::{ClipReport, WeaponSpec};
use tandem_core::snapshot::{Attachments, Names, Reference};
use tandem_core::{Pose, TargetId, Vec3};

use crate::field::{FIRST, Field, HERO};
use crate::support::{at, saber_with, seeded, tuning};

/// Names everything by its number.
pub struct Numbers;

impl Names for Numbers {
    fn name_of(&self, id: TargetId) -> Option<Reference> {
        Some(Reference { body: id.0.to_string(), hurtbox: None })
    }

    fn find(&self, name: &Reference) -> Option<TargetId> {
        name.body.parse().ok().map(TargetId)
    }
}

const HEALTHS: [Handle; 2] = [Handle(1), Handle(2)];

#[derive(Debug, PartialEq)]
struct Saved {
    fighters: Vec<(Handle, Option<Pose>, Vec<u8>)>,
    healths: [Vec<u8>; 2],
}

fn save(field: &mut Field) -> Saved {
    let fighters = [vec![HERO], field.party.clone()].concat().into_iter().map(|handle| {
        (
            handle,
            field.fighter(handle).pose,
            field.world.save_fighter(handle, Attachments::default(), &Numbers, || 3).unwrap(),
        )
    });
    let fighters = fighters.collect();
    Saved {
        fighters,
        healths: HEALTHS.map(|it| field.world.health_mut(it).unwrap().save(&Numbers, || 5)),
    }
}

/// Last first, since the order must not matter.
#[track_caller]
fn load(field: &mut Field, saved: &Saved) {
    for (handle, pose, bytes) in saved.fighters.iter().rev() {
        field.world.load_fighter(*handle, bytes, &Numbers).unwrap();
        field.fighter(*handle).pose = *pose;
        field.world.show_to_party(*handle);
    }
    for (handle, bytes) in HEALTHS.into_iter().zip(&saved.healths) {
        field.world.health_mut(handle).unwrap().load(bytes, &Numbers).unwrap();
    }
}

/// A player with a hit window, three companions and two enemies, on a raft.
fn skirmish() -> Field {
    let mut field = Field::on_floor(60.0, &[at(0.0, 2.0), at(0.0, 9.0)]).with_party(3);
    let window = WeaponSpec { damaging_end: Some(vec![0.9; 3]), ..WeaponSpec::default() };
    field.fighter(HERO).set_weapon(saber_with(window), tuning());
    field.fighter(HERO).settings.hit_stop = 0.05;
    field.fighter(FIRST).settings.hit_stop = 0.1;
    HEALTHS.into_iter().for_each(|handle| field.world.add_health(handle, Vitals::new(200)));
    place(&mut field, 0);
    field.show();
    field
}

fn place(field: &mut Field, frame: u16) {
    let (drift, count) = (at(f32::from(frame) / 50.0, 0.0), f32::from(frame));
    field.level.solids[0].top = drift;
    field.leader.position = drift + at(0.0, (count - 200.0).max(0.0) / 30.0);
    field.enemies[0].position = drift + at(0.0, 2.0);
    field.enemies[1].position = drift + at((count / 40.0).sin() * 3.0, 9.0);
    field.time = f64::from(frame);
}

/// The inputs of a frame depend only on its number.
fn play(field: &mut Field, frame: u16) {
    place(field, frame);
    if frame.is_multiple_of(27) {
        field.run_job(|world| world.press(HERO, frame.is_multiple_of(4), Vec3::ZERO));
    }
    field.step();
}

#[test]
fn a_fight_that_is_rewound_and_replayed_every_frame_matches_one_that_is_not() {
    let (mut straight, mut rewound) = (skirmish(), skirmish());
    save(&mut straight);
    for frame in 0..700 {
        let (saved, heard) = (save(&mut rewound), rewound.events.len());
        (frame..frame + 5).for_each(|frame| play(&mut rewound, frame));
        load(&mut rewound, &saved);
        rewound.events.truncate(heard);
        play(&mut rewound, frame);
        play(&mut straight, frame);
        assert!(save(&mut rewound) == save(&mut straight), "frame {frame}");
    }
    assert_eq!(straight.count(Event::Died), 2);
    assert_eq!(rewound.events, straight.events);
}

#[test]
fn a_new_world_goes_on_from_a_save_as_the_old_one_does() {
    for moment in [13, 75, 260, 500] {
        let (mut old, mut new) = (skirmish(), skirmish());
        (0..moment).for_each(|frame| play(&mut old, frame));
        let saved = save(&mut old);
        load(&mut new, &saved);
        assert!(save(&mut new) == saved && saved.fighters[0].2[4] == 2, "frame {moment}");
        old.events.clear();
        for field in [&mut old, &mut new] {
            (moment..moment + 300).for_each(|frame| play(field, frame));
        }
        assert_eq!((new.positions(), &new.events), (old.positions(), &old.events));
    }
}

#[test]
fn bytes_that_are_refused_change_nothing() {
    let mut field = skirmish();
    (0..75).for_each(|frame| play(&mut field, frame));
    let saved = save(&mut field);
    let (players, companions) = (&saved.fighters[0].2, &saved.fighters[1].2);
    for (handle, bytes) in [(HERO, &companions[..]), (FIRST, players), (FIRST, &companions[..99])] {
        assert!(field.world.load_fighter(handle, bytes, &Numbers).is_err());
    }
    assert!(field.world.health_mut(HEALTHS[0]).unwrap().load(players, &Numbers).is_err());
    assert!(save(&mut field) == saved);
}

const EXTREMES: [f64; 10] =
    [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 3e38, 9e11, 1e6, -1.0, 0.0, 1e-320];

const MISHAPS: [fn(&mut Field, f64); 19] = [
    |field, value| field.leader.position.x = value as f32,
    |field, value| field.leader.position.y = value as f32,
    |field, value| field.leader.yaw = value,
    |field, value| field.enemies[0].position = Vec3::splat(value as f32),
    |field, value| field.enemies[0].radius = value,
    |field, value| field.enemies[0].height = value,
    |field, value| field.put(FIRST, Vec3::splat(value as f32)),
    |field, value| field.fighter(FIRST).pose.get_or_insert_default().yaw = value,
    |field, value| _ = field.run_job(|world| world.warp(FIRST, Vec3::splat(value as f32))),
    |field, value| _ = field.run_job(|world| world.press(HERO, false, Vec3::splat(value as f32))),
    |field, value| _ = field.run_job(|world| world.step(value, |_| true)),
    |field, value| field.level.solids[0].top.x = value as f32,
    |field, value| field.clip = Some(ClipReport { seconds: value, ended: false }),
    |field, value| field.brain(FIRST).settings.pass_over_time = value,
    |field, value| field.brain(FIRST).settings.step_height = value,
    |field, value| field.fighter(FIRST).settings.time_scale = value,
    |field, value| field.fighter(FIRST).settings.hit_stop = value,
    |field, value| field.fighter(HERO).settings.time_scale = value,
    |field, value| field.fighter(HERO).settings.hit_stop = value,
];

/// Each mishap is a frame, a kind and a value. It lasts for three frames, or until it is undone.
fn endure(mishaps: &[(u16, usize, f64)]) {
    let mut field = skirmish();
    for frame in 0..100 {
        place(&mut field, frame);
        for &(start, kind, value) in mishaps {
            if (start..start + 3).contains(&frame) {
                MISHAPS[kind](&mut field, value);
            }
        }
        if frame.is_multiple_of(27) {
            field.press();
        }
        field.step();
        for (handle, _, bytes) in save(&mut field).fighters {
            let refusal = field.world.load_fighter(handle, &bytes, &Numbers).err();
            assert_eq!(refusal, None, "{handle:?} in frame {frame} after {mishaps:?}");
        }
    }
}

#[test]
fn no_setting_or_position_makes_a_fighter_refuse_its_own_save() {
    for kind in 0..MISHAPS.len() {
        EXTREMES.into_iter().for_each(|value| endure(&[(20, kind, value)]));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn nor_do_several_together(
        mishaps in prop::collection::vec(
            (0..70_u16, 0..MISHAPS.len(), prop::sample::select(&EXTREMES[..])),
            2..8,
        )
    ) {
        endure(&mishaps);
    }
}

#[test]
fn a_party_follows_again_after_its_leader_was_nowhere() {
    let mut field = Field::on_floor(60.0, &[]).with_party(3);
    for frame in 0..400_u16 {
        let z = if frame == 90 { f32::NAN } else { f32::from(frame) / 20.0 };
        field.leader.position = at(0.0, z);
        field.step();
    }
    assert!(field.positions().iter().all(|it| it.distance(field.leader.position) < 4.5));
}

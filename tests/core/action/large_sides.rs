//! A side of a thousand targets, of which the world learns only what it asks for.

use tandem_core::action::{Fighter, Handle, Leader, Request, Side, TargetState, World};
use tandem_core::{Pose, TargetId, Vec3};

use crate::boxes::Boxes;
use crate::support::{FRAME, at, target, tuning};

const SIDE: Side = Side(0);
const FIRST: Handle = Handle(-1);

#[derive(Default)]
struct Scene {
    world: World,
    level: Boxes,
    /// By the target's id.
    places: Vec<Vec3>,
    /// Who is on the side from its next listing, if that has changed.
    members: Option<Vec<i64>>,
    /// For each frame, how many places were read.
    reads: Vec<usize>,
    hits: Vec<i64>,
}

impl Scene {
    /// Each companion comes a frame after the last, so that one of them searches in every frame.
    fn new() -> Self {
        let places = (0..1000).map(|id| at(id as f32, 300.0)).collect();
        let mut scene = Self { places, ..Self::default() };
        scene.level.add_floor(0.0);
        for index in 0..15 {
            let mut fighter = Fighter::new_companion(TargetId(FIRST.0 - index), tuning());
            let pose = Pose { position: at(index as f32 * -40.0, 0.0), yaw: 0.0 };
            (fighter.pose, fighter.settings.target_side) = (Some(pose), SIDE);
            fighter.brain_mut().unwrap().leader = Some(Leader { id: TargetId(-100 - index), pose });
            scene.world.add_fighter(Handle(FIRST.0 - index), fighter);
            scene.run(1);
        }
        scene.run(30);
        scene
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            let (mut job, mut count) = (self.world.step(FRAME, |_| true), 0);
            while let Some(request) = self.world.resume(&mut job, &mut self.level, tuning()) {
                count += self.answer(request);
            }
            self.reads.push(count);
        }
    }

    fn answer(&mut self, request: Request) -> usize {
        let (world, mut count) = (&mut self.world, 0);
        let mut place_of = |_, id: TargetId| {
            count += 1;
            self.places[id.0 as usize]
        };
        let mut read = |id| TargetState::from(target(id, place_of(0, TargetId(id))));
        match request {
            Request::ReadSide(_) => (0..1000).for_each(|id| world.set_target(SIDE, read(id))),
            Request::ReadTarget(_, id) => world.set_target(SIDE, read(id.0)),
            Request::ReadPart { with_members, .. } => {
                world.move_targets_in_turn(SIDE, place_of);
                if let Some(members) = self.members.take_if(|_| with_members) {
                    world.keep_targets(SIDE, members.into_iter().map(TargetId));
                }
            }
            Request::ReadArea { centre, radius, .. } => {
                world.move_targets_near(SIDE, (centre, radius), place_of)
            }
            Request::Deliver { target, .. } => self.hits.push(target.0),
            _ => {}
        }
        count
    }

    fn target(&self) -> Option<i64> {
        self.world.fighter(FIRST).unwrap().target().map(|id| id.0)
    }
}

#[test]
fn no_frame_reads_much_of_it_and_no_place_is_older_than_the_interval() {
    let mut scene = Scene::new();
    for _ in 0..20 {
        scene.places.iter_mut().for_each(|place| place.z += 1.0);
        scene.reads.clear();
        scene.run(10);
        assert!(scene.reads.iter().all(|count| (110..=112).contains(count)), "{:?}", scene.reads);
        let known =
            (0..1000).map(|id| scene.world.target(SIDE, TargetId(id)).unwrap().shape.position);
        assert!(known.eq(scene.places.iter().copied()));
    }
}

#[test]
fn nobody_misses_a_turn_when_others_leave_or_change_places() {
    let orders: [Vec<i64>; 5] = [
        (15..1000).collect(),
        (0..985).collect(),
        (700..1000).collect(),
        (0..300).collect(),
        (0..1000).rev().collect(),
    ];
    for members in orders {
        let mut scene = Scene { members: Some(members.clone()), ..Scene::new() };
        for frame in 1..=40 {
            scene.places.iter_mut().for_each(|place| place.y = frame as f32);
            scene.run(1);
            let read_in = |&id| scene.world.target(SIDE, TargetId(id)).unwrap().shape.position.y;
            assert!(members.iter().all(|id| frame as f32 - read_in(id) <= 9.0), "in frame {frame}");
        }
        let most = scene.reads[45..].iter().max().unwrap();
        assert!(members.len() != 985 || *most <= 222, "{:?}", scene.reads);
    }
}

#[test]
fn those_who_move_between_many_searches_are_found_where_they_went() {
    let (mut world, mut count) = (World::default(), 0);
    let mut somewhere = || {
        count += 1;
        at((count * 151 % 401) as f32 / 10.0, (count * 277 % 397) as f32 / 10.0)
    };
    let mut places = Vec::from_iter((0..3000).map(|_| somewhere()));
    (0..).zip(&places).for_each(|(id, &place)| world.set_target(SIDE, target(id, place).into()));
    // The world indexes a side only after many searches.
    for _ in 0..600 {
        let (centre, mut found) = (somewhere(), Vec::new());
        let near = Vec::from_iter((0..3000).filter(|&it| places[it].distance(centre) <= 2.0));
        world.move_targets_near(SIDE, (centre, 2.0), |place, _| {
            assert!(places[place].distance(centre) < 2.6 && !found.contains(&place));
            found.push(place);
            places[place] = somewhere();
            places[place]
        });
        assert!(near.iter().all(|place| found.contains(place)));
    }
}

#[test]
fn any_of_them_who_is_teleported_to_a_companion_is_soon_hit() {
    for id in (0..1000).step_by(111) {
        let mut scene = Scene::new();
        scene.places[id] = at(0.0, 2.0);
        scene.run(60);
        assert_eq!(scene.hits, [id as i64]);
    }
}

#[test]
fn one_who_has_left_since_it_was_read_is_passed_over_for_the_next() {
    let mut scene = Scene::new();
    // The first companion searches in every 15th frame, and has just done so.
    (scene.places[0], scene.places[500]) = (at(0.0, 4.0), at(0.0, 8.0));
    scene.run(14);
    assert_eq!(scene.target(), None);
    scene.places[0] = at(0.0, 60.0);
    scene.run(1);
    assert_eq!(scene.target(), Some(500));
}

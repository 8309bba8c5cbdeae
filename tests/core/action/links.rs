use tandem_core::action::{Event, Handle, Link, Path};
use tandem_core::companion::State::Follow;
use tandem_core::{TargetId, Vec3};

use super::duel::{blow, vitals};
use crate::boxes::rest_of;
use crate::field::{FIRST, Field, RATES};
use crate::support::{assert_near, at};

const OVER: Link =
    Link { id: TargetId(77), from: Vec3::new(0.0, 0.0, 2.0), to: Vec3::new(0.0, 0.0, 4.0) };
const BACK: Link = Link { from: OVER.to, to: OVER.from, ..OVER };

/// An enemy beyond a link, which leaps a wall of that height. There may be a way round the wall.
fn linked(rate: f64, wall: f32, has_way_round: bool) -> Field {
    let mut field = Field::on_floor(rate, &[at(0.0, 9.0)]);
    field.level.add(Vec3::new(0.0, wall, 3.0), [12.0, wall, 0.4]);
    field.level.set_map(move |from, to, with_links| {
        let link = if to.z > 3.0 { OVER } else { BACK };
        let round = [link.from, link.from.with_x(7.0), link.to.with_x(7.0)];
        let (points, links) = match (from.z > 3.0) == (to.z > 3.0) && from.x < 6.0 {
            true => (vec![from, to], vec![]),
            false if with_links && from.x < 6.0 => {
                (vec![from, link.from, link.to, to], vec![(1, link)])
            }
            false if has_way_round => (rest_of(&round, from, to), vec![]),
            false => (vec![from, link.from], vec![]),
        };
        Path { points, links }
    });
    field
}

fn crossings(field: &Field) -> Vec<Event> {
    let is_crossing = |it: &Event| matches!(it, Event::LinkEntered(_) | Event::LinkExited(_));
    field.events_of(FIRST).filter(is_crossing).collect()
}

#[test]
fn it_goes_round_a_wall_that_a_link_leaps() {
    for rate in RATES {
        let mut field = linked(rate, 1.2, true);
        field.run(10.0);
        assert!(field.hits.len() >= 4, "at {rate}: {:?}", field.own());
        assert_eq!(crossings(&field), []);
    }
}

#[test]
fn it_leaves_alone_an_enemy_whom_only_a_leap_leads_to() {
    let mut field = linked(60.0, 1.2, false);
    field.run(5.0);
    assert_eq!(field.states(), []);
}

#[test]
fn it_walks_a_link_that_lies_on_plain_ground() {
    let mut field = linked(60.0, 0.0, false);
    assert!(field.run_until(|field| !field.hits.is_empty()) < 2.0);
    assert_eq!(crossings(&field), []);
}

#[test]
fn one_that_may_cross_links_leaps_there_and_back_and_says_so() {
    for rate in RATES {
        let mut field = linked(rate, 0.9, false);
        field.brain(FIRST).settings.crosses_links = true;
        field.run_until(|field| field.own().position.z > 2.8);
        assert!(field.own().position.y > 0.9, "at {rate}: {:?}", field.own());
        assert!(field.run_until(|field| !field.hits.is_empty()) < 1.2);
        assert_near(field.own().position.y, 0.0, 0.01);
        field.enemies.clear();
        field.reach(Follow);
        let due = [OVER, BACK].map(|link| [Event::LinkEntered(link), Event::LinkExited(link)]);
        assert_eq!(crossings(&field), due.as_flattened(), "at {rate}");
        assert!(field.own().position.z < 2.3 && field.count(Event::Teleported) == 0);
    }
}

#[test]
fn a_whole_party_crosses_one_link() {
    for rate in RATES {
        let mut field = linked(rate, 0.9, false).with_party(4);
        for handle in field.party.clone() {
            field.brain(handle).settings.crosses_links = true;
        }
        field.run(5.0);
        assert!(field.positions().iter().all(|it| it.z > 5.0), "{rate}: {:?}", field.positions());
        assert_eq!(field.count(Event::LinkExited(OVER)), 4);
    }
}

#[test]
fn a_leap_is_finished_though_the_target_dies_and_is_ended_by_a_warp() {
    for warps in [false, true] {
        let mut field = linked(60.0, 0.9, false);
        field.brain(FIRST).settings.crosses_links = true;
        field.run_until(|field| field.own().position.y > 0.5);
        field.enemies.clear();
        if warps {
            field.run_job(|world| world.warp(FIRST, at(0.0, -2.0)));
        }
        field.run(3.0);
        assert_eq!(crossings(&field).len(), if warps { 2 } else { 4 });
        assert!(field.state() == Follow && field.own().position.y.abs() < 0.01);
    }
}

#[test]
fn one_who_goes_down_in_a_leap_does_not_hang_in_the_air() {
    let mut field = linked(60.0, 0.9, false);
    field.brain(FIRST).settings.crosses_links = true;
    field.world.add_health(Handle(-7), vitals());
    field.fighter(FIRST).health = Some(Handle(-7));
    field.run_until(|field| field.own().position.y > 0.5);
    field.run_job(|world| world.hurt(Handle(-7), blow(5000)));
    field.run(2.0);
    assert!(field.fighter(FIRST).agent.is_down());
    assert_eq!(crossings(&field), [Event::LinkEntered(OVER), Event::LinkExited(OVER)]);
    assert_near(field.own().position.y, 0.0, 0.01);
}

const LADDER: Link =
    Link { id: TargetId(78), from: Vec3::new(0.0, 0.0, 2.6), to: Vec3::new(0.0, 5.0, 3.4) };

/// A roof 5 m up from z = 3 on, and a companion that may climb the ladder to it.
fn below_a_roof(rate: f64, enemies: &[Vec3]) -> Field {
    let mut field = Field::on_floor(rate, enemies);
    field.level.add(Vec3::new(0.0, 5.0, 23.0), [40.0, 5.0, 40.0]);
    field.level.set_map(|from, to, _| {
        let down = Link { from: LADDER.to, to: LADDER.from, ..LADDER };
        let link = if to.y > from.y { LADDER } else { down };
        match (to.y - from.y).abs() > 2.5 {
            true => Path { points: vec![from, link.from, link.to, to], links: vec![(1, link)] },
            false => Path { points: vec![from, to], links: vec![] },
        }
    });
    field.brain(FIRST).settings.crosses_links = true;
    field
}

#[test]
fn it_climbs_a_ladder_to_a_fight_and_comes_down_again() {
    for rate in RATES {
        let mut field = below_a_roof(rate, &[Vec3::new(0.0, 5.0, 4.5)]);
        assert!(field.run_until(|field| !field.hits.is_empty()) < 3.0);
        field.enemies.clear();
        field.reach(Follow);
        assert_near(field.own().position.y, 0.0, 0.01);
        assert_eq!((crossings(&field).len(), field.count(Event::Teleported)), (4, 0), "at {rate}");
    }
}

#[test]
fn it_climbs_a_ladder_after_its_leader() {
    for rate in RATES {
        let mut field = below_a_roof(rate, &[]);
        let legs =
            [(1.0, at(0.0, 2.6)), (2.5, Vec3::Y * 2.0), (2.0, at(0.0, 3.0)), (3.0, Vec3::ZERO)];
        for (seconds, velocity) in legs {
            field.leader_velocity = velocity;
            field.run(seconds);
        }
        assert_eq!(crossings(&field), [Event::LinkEntered(LADDER), Event::LinkExited(LADDER)]);
        assert!(field.own().position.distance(field.leader.position) < 3.0, "at {rate}");
        assert_eq!(field.count(Event::Teleported), 0, "at {rate}");
    }
}

use tandem_core::TargetId;
use tandem_core::action::{Event, Handle};

use crate::field::{Field, HERO, RATES};
use crate::support::{assert_near, at};

fn shooting(fields: &str, enemies: &[tandem_core::Vec3]) -> Field {
    let mut field = Field::duel(&format!("(id: \"shot\", {fields})"), enemies);
    field.press();
    field
}

#[test]
fn a_shot_hits_the_first_body_once_it_has_flown_there() {
    let mut field =
        shooting("projectile_speed: 10.0", &[at(0.0, 14.0), at(0.0, 10.0), at(2.0, 5.0)]);
    field.run(3.0);
    assert_eq!(field.losses(), [0, 100, 0]);
    assert_near(field.hits[0].0, 0.2 + 0.935, 0.03);
    assert_eq!(field.world.projectiles().count(), 0);
}

#[test]
fn it_tunnels_through_neither_bodies_nor_walls_at_any_speed() {
    for (rate, speed) in RATES.into_iter().zip(["1e6", "5000.0", "300.0", "20.0"]) {
        for (wall, losses) in [(20.0, [100]), (5.0, [0])] {
            let field = shooting(&format!("projectile_speed: {speed}"), &[at(0.0, 10.0)]);
            let mut field = Field { frame: 1.0 / rate, ..field.with_wall(wall) };
            field.run(2.0);
            assert_eq!((field.losses(), field.world.projectiles().count()), (losses.into(), 0));
        }
    }
}

#[test]
fn it_pierces_so_many_bodies_each_once() {
    let file = [at(0.0, 3.0), at(0.0, 5.0), at(0.0, 7.0), at(0.0, 9.0)];
    for speed in ["5.0", "5000.0"] {
        let mut field =
            shooting(&format!("projectile_speed: {speed}, projectile_pierces: 2"), &file);
        field.run(3.0);
        assert_eq!(field.losses(), [100, 100, 100, 0]);
    }
}

#[test]
fn it_passes_one_who_is_invulnerable() {
    let mut field = shooting("projectile_speed: 20.0", &[at(0.0, 3.0), at(0.0, 6.0)]);
    field.vitals(Handle(1)).set_invulnerable(true);
    field.run(1.0);
    assert_eq!((field.losses(), field.outcomes().len()), (vec![0, 100], 2));
}

#[test]
fn only_a_homing_shot_catches_a_target_that_steps_aside() {
    for (homing, losses) in [("0.0", 0), ("180.0", 100)] {
        let fields = format!("projectile_speed: 10.0, projectile_homing: {homing}");
        let mut field = shooting(&fields, &[at(0.0, 12.0)]);
        field.run_with(3.0, |field| field.enemies[0].position.x += 0.04);
        assert_eq!(field.losses(), [losses]);
    }
}

#[test]
fn a_burst_hits_everyone_near_once_but_not_through_a_wall() {
    let enemies = [at(0.0, 8.0), at(2.0, 8.0), at(6.0, 8.0), at(0.0, 10.0)];
    let mut field =
        shooting("projectile_speed: 20.0, projectile_burst: 3.0", &enemies).with_wall(9.0);
    field.run(2.0);
    assert_eq!(field.losses(), [100, 100, 0, 0]);
}

#[test]
fn it_outlives_its_shooter_and_ends_at_its_reach() {
    let mut field = shooting("projectile_speed: 10.0, reach: 8.0", &[at(0.0, 6.0)]);
    field.run(0.3);
    field.world.remove_fighter(HERO);
    for _ in 0..60 {
        let step = field.world.step(field.frame, |_| true);
        field.world.finish(step, &mut field.level, crate::support::tuning());
    }
    assert_eq!(field.losses(), [100]);

    let mut field = shooting("projectile_speed: 10.0, reach: 8.0", &[at(0.0, 9.0)]);
    field.run(2.0);
    let has_ended = field.events_of(HERO).any(|event| matches!(event, Event::ProjectileEnded(_)));
    assert!(has_ended && field.hits.is_empty());
}

#[test]
fn a_shot_at_a_locked_target_climbs_to_it() {
    let mut field =
        Field::duel(r#"(id: "shot", projectile_speed: 30.0)"#, &[at(6.0, 6.0).with_y(5.0)]);
    field.fighter(HERO).set_lock_on(Some(TargetId(1)));
    field.leader.yaw = 0.7;
    field.press();
    field.run(1.0);
    assert_eq!(field.losses(), [100]);
}

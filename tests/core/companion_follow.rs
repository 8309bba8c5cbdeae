use tandem_core::Vec3;
use tandem_core::action::Event;
use tandem_core::companion::State::{Attack, Follow};
use tandem_core::companion::{Gait, follow_speed};

use crate::field::Field;
use crate::support::{assert_near, at};

fn led_at(speed: f32) -> Field {
    let mut field = Field::with_enemies(&[]);
    field.step();
    field.leader_velocity = at(0.0, speed);
    field
}

#[test]
fn it_waits_half_a_second_then_walks_where_the_leader_walked() {
    for rate in [30.0, 47.0, 60.0, 1000.0] {
        let mut field = Field { frame: 1.0 / rate, ..led_at(6.0) };
        assert_near(field.run_until(|field| field.own().position != at(0.0, -2.0)), 0.52, 0.025);
        field.run(1.0);
        assert_near(field.gap(), 3.0, 0.001);
    }
}

#[test]
fn it_rounds_a_corner_on_the_leaders_path_through_any_wall() {
    let mut field = led_at(6.0).with_wall(8.0);
    field.run(2.0);
    field.leader_velocity = Vec3::new(6.0, 1.0, 0.0);
    field.run(0.25);
    assert_near(field.own().position.distance(at(0.0, 10.5)), 0.0, 0.001);
    field.run(0.75);
    assert_near(field.own().position.distance(Vec3::new(3.0, 0.5, 12.0)), 0.0, 0.001);
    assert_near(field.own().yaw, std::f64::consts::FRAC_PI_2, 0.01);
}

#[test]
fn it_stays_out_of_the_personal_space_of_a_slow_or_stopping_leader() {
    for speed in [1.0, 6.0] {
        let mut field = led_at(speed);
        for frame in 0..240 {
            if frame == 120 {
                field.leader_velocity = Vec3::ZERO;
            }
            field.step();
            assert!(field.gap() > 1.499, "{} in frame {frame}", field.gap());
        }
        assert_near(field.gap(), 1.5, 0.001);
    }
}

#[test]
fn it_steps_round_a_leader_who_doubles_back_without_a_jump() {
    let mut field = led_at(6.0);
    field.run(2.0);
    field.leader_velocity = at(0.0, -6.0);
    for _ in 0..120 {
        assert!(field.speed() < 20.0);
        assert!(field.gap() > 1.499);
    }
    assert_near(field.own().position.distance(field.leader.position + at(0.0, 3.0)), 0.0, 0.001);
}

#[test]
fn beside_a_leader_who_stands_it_waits_and_eases_to_the_same_yaw() {
    let mut field = led_at(0.0);
    field.leader.yaw = 1.0;
    field.run(0.2);
    assert_near(field.own().yaw, 1.0 - (-1.0_f64).exp(), 1e-9);
    assert_eq!((field.own().position, field.companion().gait()), (at(0.0, -2.0), Some(Gait::Wait)));
}

#[test]
fn after_a_fight_it_blends_onto_the_trail_in_a_third_of_a_second() {
    let mut field = Field::with_enemies(&[at(8.0, -6.0)]);
    field.reach(Attack);
    field.speaking = true;
    field.leader_velocity = at(0.0, 4.0);
    field.reach(Follow);
    let off_trail = field.own().position.x;
    assert!(off_trail > 1.0);
    field.run(9.0 / 60.0);
    assert_near(field.own().position.x / off_trail, 0.5 / 0.95, 0.001);
    field.run(10.0 / 60.0);
    assert_near(field.own().position.distance(field.leader.position - at(0.0, 2.0)), 0.0, 0.001);
}

#[test]
fn beyond_20_m_it_teleports_to_3_m_behind_and_stays() {
    let mut field = led_at(0.0);
    field.leader.position = at(0.0, 18.0);
    field.step();
    assert_eq!(field.count(Event::Teleported), 0);
    field.leader.position = Vec3::new(0.0, 4.0, 18.3);
    field.leader.yaw = std::f64::consts::FRAC_PI_2;
    field.run(2.0);
    assert_near(field.own().position.distance(Vec3::new(-3.0, 4.0, 18.3)), 0.0, 1e-4);
    assert_eq!(field.times_of(Event::Teleported).len(), 1);
}

#[test]
fn a_leader_who_moves_every_other_frame_is_followed_as_closely() {
    let mut field = led_at(0.0);
    for frame in 0..180 {
        field.leader.position.z += if frame % 2 == 0 { 0.2 } else { 0.0 };
        field.step();
    }
    assert_near(field.gap(), 3.0, 0.11);
}

#[test]
fn a_dismissed_companion_stays_behind() {
    let mut field = Field { dismissed: true, ..led_at(6.0) };
    field.run(6.0);
    assert_eq!(field.own().position, at(0.0, -2.0));
}

#[test]
fn off_the_trail_it_takes_the_leaders_height_where_there_is_no_floor() {
    let mut field = led_at(0.0);
    for height in [0.0, 2.0] {
        field.leader.position.y = height;
        field.step();
        assert_eq!(field.own().position.y, height);
    }
}

#[test]
fn a_leader_at_no_real_position_leaves_it_standing_and_unharmed() {
    let mut field = led_at(6.0);
    field.leader.position = Vec3::NAN;
    field.run(1.0);
    field.leader.position = Vec3::ZERO;
    field.run(2.0);
    assert_near(field.gap(), 3.0, 0.001);
}

#[test]
fn follow_speed_ramps_up_from_the_ring() {
    assert_eq!(
        [1.0, 2.0, 3.0, 9.0].map(|distance| follow_speed(distance, 2.0, 4.0, 8.0)),
        [0.0, 0.0, 2.0, 8.0]
    );
    assert_eq!([2.0, 2.1].map(|distance| follow_speed(distance, 2.0, 0.0, 8.0)), [0.0, 8.0]);
}

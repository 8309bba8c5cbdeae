use tandem_core::action::{Reply, Request, Side, TargetState};
use tandem_core::companion::{Order, Reason};
use tandem_core::{TargetId, Vec3};

use crate::field::{FIRST, Field, HERO};
use crate::support::{at, target, tuning};

fn reticle(field: &mut Field) -> Vec<i64> {
    field.run_job(|world| world.reticle(HERO))
}

#[test]
fn a_fighter_attacks_only_its_target_side() {
    let mut field = Field::with_enemies(&[at(0.0, 1.0)]);
    field.world.set_target(Side(1), TargetState::new(TargetId(7), at(0.0, 2.0), tuning()));
    field.fighter(FIRST).settings.target_side = Side(1);
    assert_eq!(reticle(&mut field), [1]);
    field.run(3.0);
    assert!(!field.hits.is_empty() && field.hits.iter().all(|&(_, body)| body == 7));
}

#[test]
fn nobody_hits_any_part_of_their_own_character() {
    let mut field = Field::with_enemies(&[at(0.0, 0.5), at(0.0, 1.0), at(0.0, 1.5)]);
    field.enemies[0].body = TargetId(HERO.0);
    assert_eq!(reticle(&mut field), [2]);
    field.fighter(HERO).character = TargetId(2);
    assert_eq!(reticle(&mut field), [3]);
}

#[test]
fn a_companion_spares_itself_and_its_leader_even_when_ordered() {
    let mut field = Field::with_enemies(&[at(0.0, 1.0)]);
    field.enemies.extend([target(HERO.0, Vec3::ZERO), target(FIRST.0, at(0.0, -2.0))]);
    assert!(!field.order_attack(HERO.0) && !field.order_attack(FIRST.0));
    field.run(3.0);
    assert!(!field.hits.is_empty() && field.hits.iter().all(|&(_, body)| body == 1));
}

#[test]
fn an_order_is_refused_unless_it_would_be_obeyed() {
    let mut field = Field::with_enemies(&[at(0.0, 12.1), at(0.0, 12.0), at(3.0, 0.0)]);
    field.disabled = Some(3);
    assert_eq!([1, 3, 4].map(|enemy| field.order_attack(enemy)), [false; 3]);
    field.speaking = true;
    assert!(!field.order_attack(2));
    (field.speaking, field.order) = (false, Order::Hold);
    assert!(field.order_attack(2) && !field.order_attack(1));
    field.run_until(|field| !field.hits.is_empty());
    assert_eq!((field.hits[0].1, field.companion().reason()), (2, Some(Reason::Ordered)));
}

#[test]
fn a_vetoed_body_is_neither_chosen_nor_hit_unless_it_was_ordered() {
    for (is_ordered, victim) in [(false, 2), (true, 1)] {
        let mut field = Field::with_enemies(&[at(0.0, 2.5), at(0.0, 3.0)]);
        field.brain(FIRST).settings.has_veto = true;
        assert!(!is_ordered || field.order_attack(1));
        for _ in 0..120 {
            field.step_with(|_, job, request| {
                if let Request::Veto { body: TargetId(1), .. } = request {
                    job.reply(Reply::Refused);
                }
            });
        }
        assert_eq!(field.hits.iter().map(|it| it.1).collect::<Vec<_>>(), [victim]);
    }
}

#[test]
fn a_companion_assists_against_whoever_is_under_the_players_reticle() {
    let mut field = Field::with_enemies(&[at(0.0, -3.0), at(0.0, 2.0)]);
    while field.target().is_none() {
        field.step_with(|_, job, request| {
            if let Request::LeadersTarget(_) = request {
                job.reply(Reply::ReticleOf(HERO));
            }
        });
    }
    assert_eq!((field.target(), field.companion().reason()), (Some(2), Some(Reason::Assist)));
}

#[test]
fn a_wall_hides_a_target_only_from_those_with_sight_layers() {
    let mut field = Field::with_enemies(&[at(0.0, 2.0)]).with_wall(1.0);
    assert_eq!(reticle(&mut field), [1]);
    field.fighter(HERO).settings.sight_layers = 1;
    assert_eq!(reticle(&mut field), [0; 0]);
}

#[test]
fn a_hold_that_ends_during_speech_leaves_it_in_follow_and_it_comes_back() {
    let mut field = Field { order: Order::Hold, ..Field::on_floor(60.0, &[at(0.0, 3.0)]) };
    field.put(FIRST, at(0.0, -8.0));
    field.run(0.2);
    (field.speaking, field.order) = (true, Order::Fight);
    field.run(2.0);
    assert_eq!(field.states(), []);
    assert!(field.gap() < 3.0);
}

#[test]
fn only_the_leaders_target_is_taken_up_at_once_when_it_comes_back_inside_the_leash() {
    for (assist, is_taken_up) in [(Some(1), true), (None, false)] {
        let mut field = Field { assist, ..Field::on_floor(60.0, &[at(0.0, 11.5)]) };
        field.run(0.5);
        assert_eq!(field.target(), Some(1));
        field.enemies[0].position.z = 12.2;
        field.run(0.1);
        assert_eq!(field.target(), None);
        field.enemies[0].position.z = 11.5;
        field.run(0.8);
        assert_eq!(field.target() == Some(1), is_taken_up);
    }
}

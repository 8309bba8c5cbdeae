//! Any weapon of moves, under any inputs.

use proptest::prelude::*;
use tandem_core::Vec3;
use tandem_core::action::{Event, Handle, HitOutcome};
use tandem_core::snapshot::Attachments;

use super::duel::{LIFE, blow};
use super::saving::Numbers;
use crate::field::{Field, HERO};
use crate::support::{at, seeded};

const MOVES: usize = 4;
const HEALTHS: [Handle; 4] = [Handle(1), Handle(2), Handle(3), LIFE];
/// No two entries of different rows set the same field.
const TRAITS: [&[&str]; 7] = [
    &["", "hits: false,", "heals: true,", "damage_mult: 0.0,", "element: \"fire\","],
    &[
        "",
        "hit_times: [0.0, 1.0],",
        "hit_times: [0.1, 0.5], hit_ends: [0.4, 0.9],",
        "hit_ends: [0.8],",
    ],
    &[
        "",
        "shape: circle,",
        "shape: circle_at_target, reach: 8.0,",
        "max_targets: 1, hits_per_target: 3,",
    ],
    &[
        "",
        "",
        "projectile_speed: 6.0,",
        "projectile_speed: 9.0, projectile_homing: 200.0, projectile_pierces: 1,",
        "projectile_speed: 900.0, projectile_burst: 3.0,",
    ],
    &[
        "",
        "wind_up: 0.2,",
        "cooldown: 0.7, interrupts: true,",
        "cancel_at: 0.0, chain_start: 0.0,",
        "cancel_at: 0.5, speed: 3.0,",
    ],
    &["", "lunge: 2.0,", "lunge: -1.0, invulnerable_to: 0.7,"],
    &[
        "",
        "status: (id: \"burn\", duration: 1.5, damage_per_second: 40, element: \"fire\"),",
        "status: (id: \"slow\", speed_mult: 0.5, healing_per_second: 9),",
        "status: (id: \"stun\", duration: 0.4, stuns: true),",
    ],
];

#[derive(Clone, Debug)]
enum Act {
    Wait(f64),
    Press(bool),
    Perform(usize),
    Interrupt,
    Cycle(bool),
    Guard(usize, bool),
    Invulnerable(usize, bool),
    Hurt(usize),
}

fn moves() -> impl Strategy<Value = String> {
    let traits = TRAITS.map(prop::sample::select);
    prop::collection::vec((traits, 0..MOVES, 0..MOVES), MOVES).prop_map(|moves| {
        let write = |(id, (traits, light, strong)): (usize, ([&str; 7], usize, usize))| {
            format!(
                r#"(id: "m{id}", next_light: "m{light}", next_strong: "m{strong}", {}),"#,
                traits.concat()
            )
        };
        moves.into_iter().enumerate().map(write).collect()
    })
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let health = || 0..HEALTHS.len();
    let act = prop_oneof![
        12 => prop::sample::select(&[0.0, 1.0 / 60.0, 0.05, 0.13, 0.9][..]).prop_map(Act::Wait),
        5 => any::<bool>().prop_map(Act::Press),
        2 => (0..MOVES).prop_map(Act::Perform),
        1 => Just(Act::Interrupt),
        1 => any::<bool>().prop_map(Act::Cycle),
        1 => (health(), any::<bool>()).prop_map(|(index, is_on)| Act::Guard(index, is_on)),
        1 => (health(), any::<bool>()).prop_map(|(index, is_on)| Act::Invulnerable(index, is_on)),
        1 => health().prop_map(Act::Hurt),
    ];
    prop::collection::vec(act, 1..120)
}

fn arena(moves: &str) -> Field {
    let mut field = Field::duel(moves, &[at(0.0, 1.5), at(1.0, 4.0), at(-2.0, 7.0)]).with_wall(9.0);
    field.fighter(HERO).as_player_mut().unwrap().damage_varies = true;
    field.fighter(HERO).settings.hit_stop = 0.03;
    field.vitals(Handle(1)).max_poise = 150.0;
    field.vitals(Handle(2)).resistances.push(("fire".into(), 0.0));
    field.vitals(Handle(3)).defenses.can_evade = true;
    field.show();
    // That also fixes the random numbers.
    save(&mut field);
    field
}

fn play(field: &mut Field, act: &Act) {
    match *act {
        Act::Wait(seconds) => _ = field.run_job(|world| world.step(seconds, |_| true)),
        Act::Press(strong) => _ = field.run_job(|world| world.press(HERO, strong, Vec3::ZERO)),
        Act::Perform(id) => _ = field.perform(&format!("m{id}")),
        Act::Interrupt => _ = field.run_job(|world| world.interrupt(HERO)),
        Act::Cycle(goes_left) => _ = field.run_job(|world| world.cycle_lock_on(HERO, goes_left)),
        Act::Guard(index, is_on) => field.vitals(HEALTHS[index]).set_guarding(is_on),
        Act::Invulnerable(index, is_on) => field.vitals(HEALTHS[index]).set_invulnerable(is_on),
        Act::Hurt(index) => _ = field.hurt(HEALTHS[index], blow(120)),
    }
}

fn save(field: &mut Field) -> Vec<Vec<u8>> {
    let hero = field.world.save_fighter(HERO, Attachments::default(), &Numbers, || 3);
    hero.into_iter().chain(HEALTHS.map(|it| field.vitals(it).save(&Numbers, || 5))).collect()
}

fn load(field: &mut Field, saved: &[Vec<u8>]) {
    field.world.load_fighter(HERO, &saved[0], &Numbers).unwrap();
    for (health, bytes) in HEALTHS.into_iter().zip(&saved[1..]) {
        field.vitals(health).load(bytes, &Numbers).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn health_changes_only_by_what_is_reported_and_everything_comes_to_rest(moves in moves(), acts in acts()) {
        let mut field = arena(&moves);
        acts.iter().for_each(|act| play(&mut field, act));
        field.frame = 0.25;
        field.run(15.0);
        prop_assert_eq!((field.move_id(), field.world.projectiles().count()), (None, 0));
        for health in HEALTHS {
            let points = field.events_of(health).fold(1000, |points: i64, event| match event {
                Event::Damaged { amount, .. } => (points - amount).max(0),
                Event::Healed { amount } => points + amount,
                _ => points,
            });
            prop_assert!(points == 1000 - field.lost(health) && points <= 1000);
            let deaths = field.events_of(health).filter(|&event| event == Event::Died).count();
            prop_assert_eq!((deaths, field.vitals(health).statuses().count()), (usize::from(points == 0), 0));
        }
        for (body, outcome, amount) in field.outcomes() {
            let is_free = matches!(outcome, HitOutcome::Dodged | HitOutcome::Parried | HitOutcome::Evaded);
            prop_assert!(amount >= 0 && (!is_free || amount == 0));
            prop_assert_eq!(body == HERO.0, outcome == HitOutcome::Healed);
        }
    }

    #[test]
    fn a_fight_that_is_rewound_after_every_act_matches_one_that_is_not(moves in moves(), acts in acts()) {
        let (mut straight, mut rewound) = (arena(&moves), arena(&moves));
        for (index, act) in acts.iter().enumerate() {
            let (saved, heard) = (save(&mut rewound), rewound.events.len());
            acts[index..].iter().take(4).for_each(|act| play(&mut rewound, act));
            load(&mut rewound, &saved);
            rewound.events.truncate(heard);
            play(&mut rewound, act);
            play(&mut straight, act);
            prop_assert!(save(&mut rewound) == save(&mut straight), "after act {}", index);
        }
        prop_assert_eq!(rewound.outcomes(), straight.outcomes());
    }
}

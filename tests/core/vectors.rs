use serde_json::{Value, json};
use tandem_core::companion::{Gait, locomotion_clip, select_target, within_leash};
use tandem_core::melee::{Cone, Stats, Strike, WeaponSpec, crossed_damaging_frac};
use tandem_core::{Pose, Vec3};

use crate::support::{saber_with, tuning};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn point(value: &Value) -> Vec3 {
    if value.is_null() {
        return Vec3::ZERO;
    }
    Vec3::from_array([0, 1, 2].map(|axis| number(&value[axis]) as f32))
}

fn compute_attack(args: &Value) -> Value {
    let spec: WeaponSpec = serde_json::from_value(args[2].clone()).unwrap();
    let strike = Strike::new(saber_with(spec), 1, false);
    let stats = Stats { attack: args[0].as_i64().unwrap(), accuracy: args[1].as_i64().unwrap() };
    let step = strike.weapon.step(1);
    json!({
        "damage": strike.damage(stats, tuning().companion.combat.damage_scale),
        "knockback": step.knockback,
        "hits": step.hits,
        "accuracy": stats.accuracy,
        "max_targets": step.max_targets,
    })
}

fn answer(function: &str, args: &Value) -> Value {
    let rules = &tuning().companion;
    let arg = |index: usize| number(&args[index]);
    match function {
        "select_target" => {
            let entries = (0i64..).zip(args[0].as_array().unwrap());
            let living = entries.filter(|(_, entry)| entry["alive"] == true);
            let candidates = living.map(|(index, entry)| (index, point(&entry["pos"])));
            let (leader, own) = (point(&args[1]), point(&args[2]));
            json!(
                select_target(candidates, leader, own, args[3].as_i64(), &rules.combat)
                    .unwrap_or(-1)
            )
        }
        "within_leash" => json!(within_leash(point(&args[0]), point(&args[1]), &rules.combat)),
        "compute_attack" => compute_attack(args),
        "swing_crossed_damaging_frac" => {
            json!(crossed_damaging_frac(arg(0), arg(1), arg(2), arg(3)))
        }
        "locomotion_clip" => {
            let current = args[2].as_str().and_then(Gait::of_role).unwrap_or_default();
            json!(locomotion_clip(args[0] == true, arg(1), current, &rules.locomotion).role())
        }
        "weapon_type_for" => json!(tuning().profile(args[0].as_str().unwrap()).weapon_type),
        "distance_in_cone" => {
            let cone =
                Cone { h_dist: arg(2), v_dist: arg(3), h_angle_deg: arg(4), v_angle_deg: arg(5) };
            let origin = Pose { position: point(&args[0]), yaw: arg(1) };
            json!(cone.distance(origin, point(&args[6]), arg(7)).unwrap_or(-1.0))
        }
        other => panic!("no rule answers {other}"),
    }
}

#[test]
fn every_action_vector_gives_its_known_answer() {
    let lines: Vec<&str> = include_str!("../vectors/action.jsonl").lines().collect();
    assert_eq!(lines.len(), 382);
    for line in lines {
        let case: Value = serde_json::from_str(line).unwrap();
        let actual = answer(case["fn"].as_str().unwrap(), &case["args"]);
        if case["fn"] == "distance_in_cone" {
            assert!(
                (number(&actual) - number(&case["expected"])).abs() <= 1e-4,
                "{actual} for {line}"
            );
        } else {
            assert_eq!(actual, case["expected"], "{line}");
        }
    }
}

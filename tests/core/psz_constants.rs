//! The scripts for PSZ repeat figures from `data/`, since an extension class has only integer constants.

use serde_json::{Value, json};

use crate::support::tuning;

const COMBAT: &str = include_str!("../../godot_project/addons/tandem/psz/companion_combat.gd");
const COMPANION: &str = include_str!("../../godot_project/addons/tandem/psz/tandem/companion.gd");

/// The constants that have a stated type. Less their trailing commas, their values are JSON.
fn constants(script: &str) -> Value {
    let script = script.replace(",\n}", "}");
    let declared = script.split("\nconst ").skip(1).filter_map(|declaration| {
        let (name, rest) = declaration.split_once(": ").filter(|(name, _)| !name.contains(' '))?;
        let mut values = serde_json::Deserializer::from_str(rest.split_once(" = ")?.1).into_iter();
        Some((name.to_owned(), values.next()?.unwrap()))
    });
    Value::Object(declared.collect())
}

#[test]
fn companion_combats_constants_equal_the_data() {
    let rules = &tuning().companion;
    let armed = tuning().profiles().iter().filter(|profile| profile.weapon_type != 0);
    let weapon_types: Value = armed.map(|profile| (&profile.id, profile.weapon_type)).collect();
    let expected = json!({
        "LEASH_RADIUS": rules.combat.leash_radius,
        "ENGAGE_REACH_FRAC": rules.combat.reach_frac,
        "ATTACK_COOLDOWN": rules.combat.attack_cooldown,
        "COMBAT_SCAN_INTERVAL": rules.combat.scan_interval,
        "COMPANION_DAMAGE_SCALE": rules.combat.damage_scale,
        "ENGAGE_NO_PROGRESS_TIME": rules.combat.no_progress_time,
        "COMBAT_STUCK_TIME": rules.oracles.stuck_time,
        "FALLBACK_SWING_TIME": tuning().melee.fallback_swing_time,
        "IDLE_EPS": rules.locomotion.idle_speed,
        "RUN_ENTER": rules.locomotion.run_enter,
        "RUN_EXIT": rules.locomotion.run_exit,
        "COMPANION_WEAPON_TYPES": weapon_types,
    });
    assert_eq!(constants(COMBAT), expected);
}

#[test]
fn the_companion_scripts_classes_and_fallbacks_equal_the_data() {
    let profiles = tuning().profiles().iter();
    let classes: Value = profiles.map(|profile| (&profile.id, profile.class.name())).collect();
    let stats = tuning().melee.default_stats;
    let expected = json!({
        "COMPANION_CLASSES": classes,
        "FALLBACK_CLASS": tuning().profile("nobody").class.name(),
        "FALLBACK_STATS": {"attack": stats.attack, "accuracy": stats.accuracy},
    });
    assert_eq!(constants(COMPANION), expected);
}

use std::sync::Arc;

use tandem_core::tick::{AttackType, Change, MovementKind, Skill, TickData};

use super::support::Fight;

const MANIFEST: &str = r##"[
  {"id": "rat", "name": "Rat", "drops": {"common": []}, "stats": {"level": 1, "health": 3}},
  {"id": "clerk", "combat": {"attackable": false}, "movement": {"type": "stationary", "speed": 0}, "stats": null},
  {
    "id": "hexer",
    "stats": {"health": 40, "attack": 2, "strength": 3, "defense": 4, "defenseBonus": 5, "ranged": 6, "magic": 7},
    "combat": {
      "aggressive": true, "retaliates": false, "aggroRange": 3, "combatRange": 8, "leashRange": 9,
      "attackSpeedTicks": 6, "respawnTime": 30000, "xpReward": 12, "poisonous": true, "immuneToPoison": true,
      "attackType": "magic", "spellId": "hex", "arrowId": "bone_arrow"
    },
    "movement": {"type": "wander", "wanderRadius": 2},
    "appearance": {"modelPath": "a.vrm", "iconPath": "b.png", "scale": 1.5, "tint": "#ff8000", "heldWeaponModel": "c.glb"}
  }
]"##;
const SPELLS: &str = r#"{"_comment": "", "dark": {"curse": [{"id": "hex", "level": 3, "baseMaxHit": 5, "baseXp": 2.5,
    "element": "shadow", "attackSpeed": 6, "runes": [{"runeId": "soul_rune", "quantity": 2}]}]}}"#;
const ARROWS: &str = r#"{"arrows": [{"id": "bone_arrow", "rangedStrength": 4, "requiredRangedLevel": 2, "requiredBowTier": 3}]}"#;
const AS_RON: &str = r##"(
    runes: ["soul_rune"],
    spells: [(id: "hex", level: 3, max_hit: 5, xp: 2.5, element: "shadow", speed: 6, runes: [(rune: "soul_rune", count: 2)])],
    arrows: [(id: "bone_arrow", strength: 4, level: 2, bow_tier: 3)],
    npcs: [
        (id: "rat", name: "Rat", stats: (health: 3)),
        (id: "clerk", combat: (attackable: false), movement: (kind: stationary)),
        (
            id: "hexer",
            stats: (health: 40, attack: 2, strength: 3, defense: 4, defense_bonus: 5, ranged: 6, magic: 7),
            combat: (
                aggressive: true, retaliates: false, aggro_range: 3, combat_range: 8, leash_range: 9,
                attack_speed_ticks: 6, respawn_ms: 30000, xp_reward: 12, poisonous: true, immune_to_poison: true,
                attack_type: magic, spell_id: "hex", arrow_id: "bone_arrow",
            ),
            movement: (wander_radius: 2),
            appearance: (model_path: "a.vrm", icon_path: "b.png", scale: 1.5, tint: "#ff8000", held_weapon_model: "c.glb"),
        ),
    ],
)"##;

fn load(files: &[(&str, &str)]) -> Arc<TickData> {
    TickData::built_in().unwrap().with_files(files).unwrap()
}

fn manifests(npcs: &str) -> Arc<TickData> {
    load(&[("npcs.json", npcs), ("spells.json", SPELLS), ("arrows.JSON", ARROWS)])
}

#[track_caller]
fn assert_refused(name: &str, text: &str, words: &[&str]) {
    let error = TickData::built_in().unwrap().with_files(&[(name, text)]).unwrap_err().to_string();
    assert!(error.starts_with(name) && words.iter().all(|word| error.contains(word)), "{error}");
}

#[test]
fn manifests_in_any_order_give_the_same_data_as_ron() {
    let data = manifests(MANIFEST);
    assert_eq!(data, load(&[("all.ron", AS_RON)]));
    assert_eq!(data.npcs().get("hexer").unwrap().appearance.tint, Some([255, 128, 0]));
    assert_eq!(data.npcs().get("clerk").unwrap().movement.kind, MovementKind::Stationary);
}

#[test]
fn an_old_manifest_is_melee_with_the_defaults() {
    let data = load(&[("old.json", r#"[{"id": "old"}]"#)]);
    let npc = data.npcs().get("old").unwrap();
    assert_eq!((npc.stats.health, npc.stats.magic, npc.stats.defense_bonus), (10, 1, 0));
    let combat = &npc.combat;
    assert_eq!(
        (combat.attack_type, combat.attackable, combat.retaliates),
        (AttackType::Melee, true, true)
    );
    assert_eq!(
        (combat.aggressive, combat.poisonous, combat.aggro_range, combat.leash_range),
        (false, false, 0, 42)
    );
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let saved = |text: &str| {
        format!("\u{feff}// Mine.\n{text}\n\n")
            .replace('\n', "\r\n")
            .replace(": 40,", ": 40.0, /* more */")
    };
    assert_eq!(load(&[("all.ron", &saved(AS_RON))]), load(&[("all.ron", AS_RON)]));
    assert_eq!(manifests(&saved(&MANIFEST.replace("}\n]", "},\n]"))), manifests(MANIFEST));
}

#[test]
fn a_file_overrides_only_what_it_names() {
    let file = r#"(rules: (ranged: (base: 2)), spells: [(id: "fire_bolt", max_hit: 30)], npcs: [(id: "hexer", combat: (respawn_ticks: 9))])"#;
    let data = load(&[("all.ron", AS_RON), ("more.ron", file)]);
    let (spell, npc) = (data.spells().get("fire_bolt").unwrap(), data.npcs().get("hexer").unwrap());
    assert_eq!((spell.max_hit, spell.level, spell.runes.len()), (30, 35, 3));
    assert_eq!(
        (npc.combat.respawn_ticks, npc.combat.respawn_ms, npc.combat.leash_range),
        (9, None, 9)
    );
    assert_eq!(data.rules().hit_delay(AttackType::Ranged, 3), 3);
}

#[test]
fn a_mob_without_a_known_spell_or_arrow_is_named_with_the_field() {
    let ron = |combat| format!(r#"(npcs: [(id: "imp", combat: ({combat}))])"#);
    let json = |combat| format!(r#"[{{"id": "imp", "combat": {{{combat}}}}}]"#);
    assert_refused(
        "a.ron",
        &ron("attack_type: magic"),
        &["\"imp\"", "combat.spell_id", "missing", "wind_strike"],
    );
    assert_refused(
        "a.ron",
        &ron(r#"attack_type: ranged, arrow_id: "dart""#),
        &["\"imp\"", "combat.arrow_id", "\"dart\"", "iron_arrow"],
    );
    assert_refused(
        "a.json",
        &json(r#""attackType": "magic", "spellId": "zap""#),
        &["\"imp\"", "combat.spellId", "\"zap\""],
    );
    assert_refused(
        "a.json",
        &json(r#""attackType": "ranged""#),
        &["\"imp\"", "combat.arrowId", "missing"],
    );
}

#[test]
fn faults_in_ron_give_the_place_and_what_is_allowed() {
    let faults: [(&str, &[&str]); 13] = [
        (
            "(npcs: [\n(id: \"a\", combat: (agressive: true))])",
            &["a.ron:2", "agressive", "aggressive"],
        ),
        (
            "(npcs: [\n\n(id: \"a\", stats: (attack: 5000))])",
            &["a.ron:3", "stats.attack", "5000", "0 to 999"],
        ),
        ("(npcs: [(id: \"a\", stats: (health: 2.5))])", &["health", "whole number"]),
        ("(npcs: [(id: \"a\", appearance: (scale: NaN))])", &["scale", "above 0"]),
        ("(npcs: [(id: \"a\", appearance: (tint: \"red\"))])", &["tint", "#ff8800"]),
        ("(npcs: [(id: \"a\", combat: (attack_type: mage))])", &["attack_type", "magic"]),
        ("(npcs: [(id: \"a\"), (id: \"a\")])", &["\"a\"", "duplicate"]),
        ("(npcs: [(id: \"a\"), (name: \"B\")])", &["npc 2", "id", "missing"]),
        ("(npcs: [(id: \"a b\")])", &["\"a b\"", "1 to 64"]),
        ("(spells: [(id: \"zap\", element: \"air\")])", &["\"zap\"", "max_hit", "missing"]),
        (
            "(spells: [(id: \"fire_bolt\", runes: [(rune: \"fier\", count: 1)])])",
            &["\"fire_bolt\"", "\"fier\"", "fire_rune"],
        ),
        ("(weapons: [(id: \"wand\", supplies: \"air\")])", &["\"wand\"", "supplies", "air_rune"]),
        ("(rules: (rate_limit: (window: 0)))", &["rate_limit.window", "1 to 1000"]),
    ];
    faults.iter().for_each(|(text, words)| assert_refused("a.ron", text, words));
}

#[test]
fn faults_in_a_manifest_are_spelt_as_it_spells_them() {
    let faults: [(&str, &[&str]); 9] = [
        (
            r#"[{"id": "a", "combat": {"aggroRange": -1}}]"#,
            &["\"a\"", "combat.aggroRange", "0 to 64"],
        ),
        (r#"[{"id": "a", "combat": {"attackType": "psychic"}}]"#, &["combat.attackType", "melee"]),
        (r#"[{"id": "a", "combat": 5}]"#, &["\"a\"", "combat"]),
        (r#"[{"id": "a", "stats": [1, 2]}]"#, &["\"a\"", "stats"]),
        (r#"[{"id": "a"}, 7]"#, &["npc 2", "object"]),
        (r#"{"arrows": [{"id": "a"}]}"#, &["\"a\"", "rangedStrength", "missing"]),
        (
            r#"{"spells": [{"id": "fire_bolt", "runes": [{"runeId": "x", "quantity": 0}]}]}"#,
            &["runes[0].quantity"],
        ),
        (r#"{"items": []}"#, &["array of NPCs"]),
        ("[\n{\"id\": }]", &["line 2"]),
    ];
    faults.iter().for_each(|(text, words)| assert_refused("a.json", text, words));
}

#[test]
fn files_past_the_limits_or_of_no_known_kind_are_refused() {
    assert_refused("a.ron", &" ".repeat((1 << 20) + 1), &["limit of 1 MiB"]);
    assert_refused("a.json", &" ".repeat((8 << 20) + 1), &["limit of 8 MiB"]);
    assert_refused("a.json", &"[".repeat(100_000), &["recursion"]);
    assert_refused("a.yaml", "", &[".ron or .json"]);
}

#[test]
fn new_data_reaches_a_fight_and_keeps_what_fighters_use() {
    let mut fight = Fight::new("", 1, 0);
    fight.add_mob("brawler", "training_brawler", tandem_core::Vec3::ZERO).unwrap();
    fight.give(&[Change::Weapon(Some("sword"))]);
    fight.attack("p", "m").unwrap();
    let file = r#"(weapons: [(id: "aaa"), (id: "sword", speed: 2)], npcs: [(id: "aaa"), (id: "training_brawler", stats: (attack: 50))])"#;
    fight.set_data(&load(&[("new.ron", file)])).unwrap();
    fight.run(8);
    assert_eq!(fight.swings("p"), [0, 4, 6, 8]);
    assert_eq!(
        (fight.of("m").npc().unwrap().id.as_str(), fight.of("brawler").level(Skill::Attack)),
        ("npc", 50)
    );
}

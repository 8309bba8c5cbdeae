//! Lists of items and runes in the shape of Hyperscape's, with entries of our own.

use std::sync::Arc;

use tandem_core::tick::{AttackType, TickData};

const ITEMS: &str = r#"[
  {"_comment": "Blades", "id": "cleaver", "name": "Cleaver", "type": "weapon", "tier": "iron", "equipSlot": "weapon",
   "weaponType": "SWORD", "attackType": "MELEE", "attackSpeed": 6, "attackRange": 2, "requirements": {"level": 9},
   "modelPath": "a.glb", "equippedModelPath": "b.glb", "bonuses": {"attack": 5, "strength": 6, "defense": 1, "ranged": 0}},
  {"id": "pick", "type": "tool", "equipSlot": "weapon", "modelPath": "c.glb", "equippedModelPath": null,
   "bonuses": {"attackStab": 3, "attackSlash": -2, "meleeStrength": 2}},
  {"id": "yew_bow", "type": "weapon", "equipSlot": "2h", "weaponType": "BOW", "attackType": "RANGED", "attackRange": 8,
   "bonuses": {"attackRanged": 47}, "requirements": {"level": 1, "skills": {"ranged": 40}}},
  {"id": "mist_staff", "type": "weapon", "weaponType": "STAFF", "attackType": "MAGIC", "attackSpeed": 5, "attackRange": 10,
   "bonuses": {"attackMagic": 11}, "providesInfiniteRunes": ["mist_rune"]},
  {"id": "bone_arrow", "name": "Bone arrow", "type": "ammunition", "equipSlot": "arrows", "modelPath": null,
   "bonuses": {"rangedStrength": 12}, "requirements": {"level": 1, "skills": {"ranged": 7}}},
  {"id": "bun", "type": "consumable", "healAmount": 2},
  {"id": "cap", "type": "armor", "equipSlot": "helmet", "bonuses": {"defense": 3}},
  {"id": "pebble", "type": "oddment", "stackable": true},
  {"id": "fluff"}
]"#;
const ITEMS_AS_RON: &str = r#"(
    runes: ["mist_rune"],
    arrows: [(id: "bone_arrow", name: "Bone arrow", strength: 12, level: 7)],
    weapons: [
        (id: "cleaver", name: "Cleaver", speed: 6, range: 2, model_path: "b.glb",
            bonuses: (melee_attack: 5, melee_strength: 6, melee_defense: 1)),
        (id: "pick", model_path: "c.glb", bonuses: (melee_attack: 3, melee_strength: 2)),
        (id: "yew_bow", bow: true, tier: 40, range: 8, bonuses: (ranged_attack: 47)),
        (id: "mist_staff", speed: 5, supplies: "mist_rune", bonuses: (magic_attack: 11)),
    ],
)"#;
const RUNES: &str = r#"{"_comment": "", "runes": [{"id": "ash_rune", "element": null}, {"id": "air_rune"}],
    "elementalStaves": [{"staffId": "cleaver", "providesInfinite": ["ash_rune"]}]}"#;

fn load(files: &[(&str, &str)]) -> Arc<TickData> {
    TickData::built_in().unwrap().with_files(files).unwrap()
}

fn refusal(text: &str) -> String {
    TickData::built_in().unwrap().with_files(&[("a.json", text)]).map(drop).unwrap_err().to_string()
}

#[test]
fn items_give_weapons_and_arrows_and_the_rest_are_passed_over() {
    assert_eq!(load(&[("items.json", ITEMS)]), load(&[("items.ron", ITEMS_AS_RON)]));
    assert_eq!(load(&[("food.json", r#"[{"id": "bun", "healAmount": 2}]"#)]), load(&[]));
}

#[test]
fn a_list_of_runes_and_staves_fits_the_items_in_either_order() {
    let (items, runes) = (("items.json", ITEMS), ("runes.json", RUNES));
    for data in [load(&[items, runes]), load(&[runes, items])] {
        let cleaver = data.weapons().get("cleaver").unwrap();
        assert_eq!((&*cleaver.supplies, cleaver.speed), ("ash_rune", Some(6)));
        assert!(data.runes().find("ash_rune").is_some());
    }
}

#[test]
fn a_list_of_anything_else_is_refused_with_the_cause() {
    for (text, key) in [
        (r#"[{"id": "general", "name": "Shop", "buyback": true}]"#, "buyback"),
        (r#"[{"id": "oak", "type": "tree"}]"#, "type"),
        (r#"[{"itemId": "axe"}]"#, "itemId"),
        (r#"[{"id": "rats", "category": "quest", "stages": []}]"#, "stages"),
    ] {
        let expected = format!("a.json: {key}: is not a key of an NPC or an item");
        assert!(refusal(text).starts_with(&expected), "{}", refusal(text));
    }
    let prayer = refusal(r#"[{"id": "skin", "level": 1, "category": "defensive"}]"#);
    assert!(prayer.starts_with("a.json: category: is none of mob"), "{prayer}");
    let tree = load(&[("a.json", r#"[{"id": "oak", "type": "resource", "appearance": {}}]"#)]);
    assert!(tree.npcs().get("oak").is_none());
    assert_eq!(refusal(r#"["axe"]"#), r#"a.json: npc 1: is "axe", but must be an object"#);
}

#[test]
fn nested_lists_are_a_spellbook_only_if_they_hold_spells() {
    let quests =
        r#"{"rats": {"id": "rats", "stages": [{"id": "go", "type": "kill", "count": 3}]}}"#;
    assert!(refusal(quests).starts_with("a.json: must be an array of NPCs"), "{}", refusal(quests));
    let book = |fields| format!(r#"{{"own": {{"bolts": [{{"id": "wind_bolt", {fields}}}]}}}}"#);
    let bolt = |fields| load(&[("a.json", &book(fields))]).spells().get("wind_bolt").cloned();
    assert_eq!(bolt(r#""name": "Gale""#).unwrap().name, "Gale");
    assert_eq!(bolt(r#""icon": "a.png", "level": 3"#).unwrap().level, 3);
}

#[test]
fn a_fault_in_an_item_is_named_as_its_manifest_spells_it() {
    for (text, expected) in [
        (
            r#"[{"id": "a", "type": "ammunition"}]"#,
            r#"arrows: "a": bonuses.rangedStrength: is missing"#,
        ),
        (
            r#"[{"id": "a", "type": "weapon", "attackSpeed": 2400}]"#,
            r#"weapons: "a": attackSpeed: is 2400"#,
        ),
        (
            r#"[{"id": "a", "type": "weapon", "bonuses": {"strength": "x"}}]"#,
            r#"weapons: "a": bonuses.strength: is "x""#,
        ),
        (
            r#"{"elementalStaves": [{"staffId": "a", "providesInfinite": ["air_rune", "fire_rune"]}]}"#,
            r#"weapons: "a": providesInfinite: lists 2 runes, but a staff can supply only one"#,
        ),
        (
            r#"{"runes": [{"id": "iron_arrow"}]}"#,
            r#"runes: is "iron_arrow", but must be an id that no arrow"#,
        ),
    ] {
        assert!(refusal(text).starts_with(&format!("a.json: {expected}")), "{}", refusal(text));
    }
}

#[test]
fn an_odd_value_is_left_out_of_a_peaceful_npc_and_refused_in_any_other() {
    let odd =
        r#""combatRange": 1.5, "attackSpeedTicks": 0, "attackType": "magic", "leashRange": 3"#;
    let npc = |flags: &str| {
        format!(r#"[{{"id": "a", "stats": {{"health": 0}}, "combat": {{{odd}, {flags}}}}}]"#)
    };
    let data = load(&[("a.json", &npc(r#""attackable": false"#))]);
    let clerk = data.npcs().get("a").unwrap();
    assert_eq!((clerk.stats.health, clerk.combat.combat_range), (10, None));
    assert_eq!((clerk.combat.attackable, clerk.combat.leash_range), (false, 3));
    assert_eq!(clerk.combat.attack_type, AttackType::Melee);
    for flags in [r#""attackable": true"#, r#""attackable": false, "aggressive": true"#] {
        assert!(refusal(&npc(flags)).contains("stats.health: is 0"));
    }
}

use proptest::prelude::*;
use tandem_core::melee::Move;

use super::duel::try_weapon;
use crate::support::seeded;

#[test]
fn a_fault_names_the_weapon_the_move_and_the_field() {
    for (fields, words) in [
        (r#"next_light: "nope""#, ["next_light", "nope"]),
        (r#"next_strong: "Slam""#, ["next_strong", "Slam"]),
        ("chain_start: 0.8, chain_end: 0.5", ["chain_end", "before chain_start"]),
        ("invulnerable_from: 0.5", ["invulnerable_to", "before invulnerable_from"]),
        ("lunge_from: 0.9", ["lunge_to", "before lunge_from"]),
        ("hit_times: [0.5, 0.2]", ["hit_times[1]", "after the hit before it"]),
        ("hit_times: [0.5], hit_ends: [0.3]", ["hit_ends[0]", "0.3"]),
        ("hit_times: [1.5]", ["hit_times[0]", "1.5"]),
        ("duration: inf", ["duration", "inf"]),
        ("reach: NaN", ["reach", "NaN"]),
        ("shape: square", ["shape", "circle_at_target"]),
        ("range: 3.0", ["range", "not a field"]),
        (r#"status: (id: "burn", duration: -1.0)"#, ["duration", "-1"]),
        (r#"), (id: "slam","#, ["id", "slam"]),
    ] {
        let error = try_weapon(&format!(r#"(id: "fine"), (id: "slam", {fields})"#)).unwrap_err();
        let error = error.to_string();
        assert!(["blade", "slam"].iter().chain(&words).all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn a_weapon_may_have_64_moves_and_no_more() {
    let moves = |count| (0..count).map(|id| format!("(id: \"m{id}\"),")).collect::<String>();
    assert_eq!(try_weapon(&moves(64)).unwrap().step_count(), 64);
    assert!(try_weapon(&moves(65)).unwrap_err().to_string().contains("at most 64"));
}

#[test]
fn a_move_finds_its_clip_by_name_then_by_id_then_by_place() {
    let clips = ["spin", "a", "dodge", "atk1", "atk2", "Slash"];
    let role = |fields: &str| {
        let weapon = try_weapon(&format!("({fields})")).unwrap();
        weapon.move_at(1).find_clip(2, |role| clips.contains(&role).then_some(())).map(|it| it.0)
    };
    for (fields, due) in [
        (r#"id: "spin", clip: "Slash""#, Some("Slash")),
        (r#"id: "spin""#, Some("spin")),
        (r#"id: "a""#, Some("atk2")),
        (r#"id: "spin", clip: "Gone""#, Some("atk2")),
        (r#"id: "roll", hits: false, invulnerable_to: 0.5"#, Some("dodge")),
        (r#"id: "taunt", hits: false"#, None),
    ] {
        assert_eq!(role(fields).as_deref(), due, "{fields}");
    }
}

fn mark(action: &Move, name: &str) -> f64 {
    action.marks(Some(0.55)).into_iter().find(|(other, _)| other == name).unwrap().1
}

#[test]
fn a_timeline_shows_the_marks_that_matter_and_a_drag_states_a_found_hit_time() {
    let weapon =
        try_weapon(r#"(id: "a"), (id: "b", hits: false, lunge: 2.0, next_light: "a")"#).unwrap();
    let names = |step| Vec::from_iter(weapon.move_at(step).marks(None).into_iter().map(|it| it.0));
    assert_eq!(names(1), ["cancel_at", "hit_times:0", "hit_ends:0"]);
    assert_eq!(names(2).len(), 7);
    assert_eq!(mark(weapon.move_at(1), "hit_times:0"), 0.55);
    let moved = weapon.move_at(1).moved_mark("hit_times:0", 0.304, Some(0.55));
    assert_eq!(moved, Some(("hit_times", vec![0.3].into())));
    assert_eq!(weapon.move_at(1).moved_mark("cancel_at", f64::NAN, None), None);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_drag_makes_a_move_faulty(drags in prop::collection::vec((0..13_usize, -0.5..1.5), 1..20)) {
        let mut fields = std::collections::BTreeMap::from([("hit_times", "[0.2, 0.4, 0.6]".to_owned())]);
        for (index, wanted) in drags {
            let text: String = fields.iter().map(|(field, value)| format!("{field}: {value},")).collect();
            let weapon = try_weapon(&format!(r#"(id: "a", next_light: "a", lunge: 1.0, {text})"#));
            let weapon = weapon.map_err(|error| TestCaseError::fail(error.to_string()))?;
            let marks = weapon.move_at(1).marks(None);
            let moved = weapon.move_at(1).moved_mark(&marks[index % marks.len()].0, wanted, None);
            fields.extend(moved.map(|(field, value)| (field, ron::to_string(&value).unwrap())));
        }
    }
}

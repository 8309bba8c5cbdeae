//! All that is valid RON reads as its plainest spelling does, and errors stay short and exact.

use tandem_core::tick::TickData;
use tandem_core::{DataError, Tuning};

fn read(path: &str, text: &str) -> Result<String, DataError> {
    Ok(match path.starts_with("tick/") {
        true => format!("{:?}", TickData::built_in()?.with_files(&[(path, text)])?),
        false => format!("{:?}", Tuning::with_files(&[(path, text)])?),
    })
}

/// `file` has a `$` where each spelling goes.
#[track_caller]
fn assert_alike(path: &str, file: &str, spellings: &[&str]) {
    let with = |spelling| read(path, &file.replace('$', spelling)).map_err(|e| e.to_string());
    let expected = with(spellings[0]).unwrap();
    let empty = if path.ends_with(".json") { "[]" } else { "()" };
    assert!(expected != read(path, empty).unwrap(), "{file} changes nothing");
    for spelling in spellings {
        assert!(with(spelling).unwrap() == expected, "{spelling} in {file}");
    }
}

#[test]
fn a_number_may_be_spelt_in_any_way_in_any_kind_of_field() {
    let sixteen = [
        "16",
        "0x10",
        "0b1_0000",
        "0o20",
        "+16",
        "1_6",
        "16.",
        "16.0",
        "1.6e1",
        "160E-1",
        "16u8",
        "16i64",
        "16f32",
        "16.0f64",
        r"b'\x10'",
        "Some(16)",
        "Some(Some(0x10))",
        "Metres(16)",
    ];
    for (path, file) in [
        ("health.ron", "(critical_mult: $)"),
        ("weapons.ron", r#"[(name: "rod", hit_h_dist: $, max_targets: $, knockback: [$, $])]"#),
        ("weapons.ron", r#"[(name: "new", id: $, element_level: $)]"#),
        ("classes.ron", r#"(classes: [(name: "x", levels: [$], attack: [$], accuracy: [$])])"#),
        ("feedback.ron", "(window_radii: (1, $))"),
        ("tick/a.ron", r#"(rules: (speed: $), npcs: [(id: "a", combat: (xp_reward: $))])"#),
    ] {
        assert_alike(path, file, &sixteen);
    }
}

#[test]
fn a_struct_or_tuple_may_have_any_name_at_any_depth() {
    let combat = [
        "(combat: (leash_radius: 5))",
        "CompanionRules(combat: CombatRules(leash_radius: 5))",
        "Rules /* ours */ (combat: r#Any (r#leash_radius: 5), body: Body())",
        "(combat: Some((leash_radius: 5)))",
        "Wrapper((combat: (leash_radius: 5)))",
        r#"{"combat": {"leash_radius": 5}}"#,
        "// Ours.\n#![enable(unwrap_newtypes)] #![type = \"Rules\"]\n(combat: (leash_radius: 5))",
        "#![enable(implicit_some, explicit_struct_names)]\nA(combat: B(leash_radius: 5))",
    ];
    assert_alike("companion_rules.ron", "$", &combat);
    assert_alike("feedback.ron", "(normal_color: $(0, 0.5, 1))", &["", "Rgb", "Color "]);
    assert_alike("combo_configs/rod.ron", "$(just_start: [0.1])", &["", "Config"]);
    assert_alike("companions.ron", r#"$(companions: [$(id: "kai", class: "fomar")])"#, &["", "A"]);
    let tick = r#"$(rules: $(ranged: $(base: 2)), npcs: [$(id: "a", stats: $(health: 3))],
        spells: [$(id: "wind_bolt", runes: [$(rune: "air_rune", count: 9)])])"#;
    assert_alike("tick/a.ron", tick, &["", "Npc"]);
}

#[test]
fn text_and_words_may_be_spelt_in_any_way() {
    let text =
        [r#""a""#, r#"r"a""#, r##"r#"a"#"##, r#""\x61""#, r#""\u{61}""#, "'a'", r#"Some("a")"#];
    assert_alike("weapons.ron", "[(name: $, element: $)]", &text);
    assert_alike("tick/a.ron", "(npcs: [(id: $)])", &text);
    let word = ["patrol", "r#patrol", "\"patrol\"", "Some(patrol)"];
    assert_alike("tick/a.ron", r#"(npcs: [(id: "a", movement: (kind: $))])"#, &word);
}

#[test]
fn lines_may_end_in_any_way_and_are_counted_alike() {
    let ends = ["\n", "\r\n", "\r"];
    assert_alike("health.ron", "// Ours.$($critical_mult: 3, // More.$)$// End.", &ends);
    assert_alike("tick/a.json", r#"// Ours.$[{"id": "a"} // More.$]"#, &ends);
    for end in ends {
        let error = read("health.ron", &"// Ours.$($critical_mult: -1)".replace('$', end));
        assert_eq!(error.unwrap_err().line(), Some(3));
        let error = read("tick/a.json", &r#"// Ours.$[${"id" "a"}]"#.replace('$', end));
        assert_eq!(error.unwrap_err().line(), Some(3));
    }
}

#[test]
fn an_error_has_its_file_line_field_and_problem_apart() {
    let error = read("tick/a.ron", "(npcs: [(id: \"a\",\nstats: (health: 0))])").unwrap_err();
    assert_eq!((error.file(), error.line()), (Some("tick/a.ron"), Some(2)));
    assert_eq!(error.field(), r#"npcs: "a": stats.health"#);
    assert_eq!(error.problem(), "is 0, but must be a whole number from 1 to 1000000");
}

#[test]
fn an_error_never_repeats_more_than_the_start_of_one_line() {
    let (long, lines) = ("x".repeat(50_000), "first\nSECOND\n".repeat(5_000));
    let texts = [format!("\"{long}\""), format!("{lines:?}"), format!("\"{lines}\"")];
    let others = [
        long.clone(),
        format!("({})", "1,\n".repeat(900)),
        format!("b\"{lines}\""),
        "9".repeat(300),
    ];
    let mut refused = 0;
    for (path, file) in [
        ("health.ron", "(critical_mult: $)"),
        ("health.ron", "($: 1)"),
        ("health.ron", "{$: 1, $: 2}"),
        ("health.ron", "#![enable($)] ()"),
        ("weapons.ron", "[(name: $, preset: $)]"),
        ("weapons.ron", r#"[(name: $, id: 99), (name: "b", id: 99)]"#),
        ("weapons.ron", r#"[(name: $), (name: "b", preset: "c")]"#),
        ("weapons.ron", "[(name: $, just_end: [1])]"),
        ("companions.ron", "(companions: [(id: $, class: $)])"),
        ("tick/a.ron", "(runes: [$])"),
        ("tick/a.ron", "(npcs: [(id: $)])"),
        ("tick/a.ron", r#"(npcs: [(id: "a", combat: (spell_id: $))])"#),
        ("tick/a.ron", r#"(npcs: [(id: "a", appearance: (tint: $))])"#),
        ("tick/a.json", r#"[{"id": "a", "combat": {"attackType": $}}]"#),
        ("tick/a.json", r#"[{"id": "a", "stats": [$]}]"#),
        ("tick/a.json", r#"[{"id": $}]"#),
        ("tick/a.json", r#"[{$: 1}]"#),
    ] {
        for value in texts.iter().chain(&others) {
            let error = read(path, &file.replace('$', value)).expect_err(file).to_string();
            assert!(error.len() < 800 && !error.contains('\n'), "{file}: {error:.900}");
            assert!(!error.contains("SECOND"), "{file}: {error}");
            refused += 1;
        }
    }
    assert_eq!(refused, 17 * 7);
}

use tandem_core::Tuning;
use tandem_core::melee::{Element, Stats};

use crate::support::{tuning, weapon};

fn with(path: &str, text: &str) -> Tuning {
    Tuning::with_files(&[(path, text)]).unwrap()
}

#[test]
fn a_file_changes_only_the_fields_and_keys_that_it_names() {
    let changed = with("companion_rules.ron", "(combat: (leash_radius: 20))");
    let expected = format!("{:?}", tuning()).replace("leash_radius: 12.0", "leash_radius: 20.0");
    assert_eq!(changed.companion.combat.leash_radius, 20.0);
    assert_eq!(format!("{changed:?}"), expected);

    let style = with("feedback.ron", r#"(element_colors: {"acid": (0, 1, 0)})"#).feedback;
    let color = |name: &str| style.element_color(&Element { name: name.into(), level: 0 });
    assert_eq!([color("acid"), color("fire")], [(0.0, 1.0, 0.0), (1.0, 0.4, 0.1)]);
}

#[test]
fn a_weapon_entry_changes_its_namesake_and_its_lists_set_the_steps() {
    let changed = with("weapons.ron", r#"[(name: "spear", damage_mult: [1, 2], max_targets: 5)]"#);
    let spear = changed.weapon_of_type(5);
    assert_eq!((spear.step_count(), spear.step(2).max_targets), (2, 5));
    assert_eq!((spear.step(2).damage_mult, spear.cone()), (2.0, weapon("spear").cone()));
    assert_eq!(changed.weapons().zip(tuning().weapons()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn a_new_weapon_class_and_companion_can_refer_to_each_other() {
    let changed = Tuning::with_files(&[
        ("weapons.ron", r#"[(name: "maul", preset: "sword"), (name: "pin", id: 16)]"#),
        ("combo_configs/maul.ron", "(just_end: [0.9])"),
        ("classes.ron", r#"(classes: [(name: "ogre", levels: [1, 3], attack: [10, 30], accuracy: [5, 5])])"#),
        ("companions.ron", r#"(companions: [(id: "Brân", class: "ogre", weapon: "maul"), (id: "ren", weapon: "pin"), (id: "new")])"#),
    ])
    .unwrap();
    let bran = changed.profile("Brân");
    assert_eq!(bran.class.stats_at(2), Stats { attack: 20, accuracy: 5 });
    assert_eq!((bran.weapon_type, bran.weapon.cone()), (17, weapon("sword").cone()));
    assert_eq!(bran.weapon.chain_window(1), Some((0.55, 0.9)));
    let outfit = |id| (changed.profile(id).class.name(), changed.profile(id).weapon.name());
    let expected = [("humar", "pin"), ("humar", "saber"), ("hucast", "sword")];
    assert_eq!(["ren", "new", "dorn"].map(outfit), expected);
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let clean = "[\n(name: \"sword\", hit_h_dist: 5.0, max_targets: 2)\n]\n";
    let expected = with("weapons.ron", clean);
    assert_eq!(expected.weapon_of_type(1).cone().h_dist, 5.0);
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("// Ours, [sic\n{}// the end", clean.replace("5.0", "/* far */ 5.0 // m\n")),
        format!("#![enable(implicit_some)]\n{clean}"),
        clean.replace("2)", "2,),"),
        clean.replace("5.0", "5").replace('2', "2.0"),
        clean.replace("5.0", "Some(5.0)").replace("(name", "Weapon(name"),
    ] {
        assert!(with("weapons.ron", &saved).weapons().eq(expected.weapons()), "{saved}");
    }
}

#[test]
fn empty_brackets_and_a_copy_of_a_built_in_file_change_nothing() {
    for (path, text) in [
        ("weapons.ron", "[]"),
        ("weapons.ron", "()"),
        ("health.ron", "(\n// critical_mult: 2\n)"),
        ("weapons.ron", include_str!("../../data/weapons.ron")),
        ("classes.ron", include_str!("../../data/classes.ron")),
        ("feedback.ron", include_str!("../../data/feedback.ron")),
    ] {
        assert_eq!(format!("{:?}", with(path, text)), format!("{:?}", tuning()), "{text}");
    }
}

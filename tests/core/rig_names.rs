use tandem_core::{Bone, same_bone};

use crate::support::tuning;

fn cast<'a>(names: &[&'a str]) -> [&'a str; 6] {
    let guess = |role| tuning().rig_names.guess_clip(role, names).map_or("-", |index| names[index]);
    ["wait", "walk", "run", "atk1", "atk2", "atk3"].map(guess)
}

#[test]
fn plain_clips_win_over_special_cases() {
    let names = [
        "2H_Melee_Attack_Chop",
        "2H_Melee_Idle",
        "Block_Attack",
        "Jump_Idle",
        "Idle",
        "Running_B",
        "Running_Strafe_Left",
        "Running_A",
        "Walking_Backwards",
        "Walking_A",
        "1H_Melee_Attack_Stab",
        "1H_Melee_Attack_Slice_Diagonal",
        "1H_Melee_Attack_Chop",
        "RunAttack",
    ];
    let attacks =
        ["1H_Melee_Attack_Chop", "1H_Melee_Attack_Slice_Diagonal", "1H_Melee_Attack_Stab"];
    assert_eq!(cast(&names)[..3], ["Idle", "Walking_A", "Running_A"]);
    assert_eq!(cast(&names)[3..], attacks);
}

#[test]
fn prefixed_packs_are_read_and_the_true_run_beats_the_dash() {
    let names = ["pmsa_run", "pmsa_atk3", "pmsa_atk1", "pmsa_run_pso", "pmsa_wait", "pmsa_walk"];
    assert_eq!(
        cast(&names),
        ["pmsa_wait", "pmsa_walk", "pmsa_run_pso", "pmsa_atk1", "-", "pmsa_atk3"]
    );
}

#[test]
fn attacks_are_taken_by_number_from_0_or_1_and_else_by_name() {
    for names in [
        ["Armature|Attack00", "Armature|Attack01", "Armature|Attack02"],
        ["SwordSlash1", "SwordSlash2", "SwordSlash3"],
        ["Great Sword Slash", "Great Sword Slash (2)", "Great Sword Slash (3)"],
    ] {
        assert_eq!(cast(&[names[2], names[0], names[1]])[3..], names);
    }
}

#[test]
fn a_word_inside_another_is_no_match() {
    assert_eq!(cast(&["Drunk", "Sidewalk", "Establish", "mixamo_com"]), ["-"; 6]);
}

#[test]
fn an_unlisted_role_is_found_by_its_own_name() {
    assert_eq!(tuning().rig_names.guess_clip("cheer", &["Idle", "Big_Cheer"]), Some(1));
}

#[test]
fn the_right_hand_is_found_under_its_usual_names() {
    for names in [
        ["hand.r", "handslot.r", "handslot.l"],
        ["mixamorig_RightHandIndex1", "mixamorig_RightHand", "mixamorig_LeftHand"],
        ["ik_hand_r", "hand_r", "hand_l"],
        ["060_RArm01", "070_RArm02", "040_LArm02"],
        ["Bip01 L Hand", "Bip01 R Hand", "Bip01 Head"],
    ] {
        assert_eq!(tuning().rig_names.guess_bone(Bone::RightHand, &names), Some(1), "{names:?}");
    }
    assert_eq!(tuning().rig_names.guess_bone(Bone::RightHand, &["tail", "head"]), None);
}

#[test]
fn mixamo_bones_match_whatever_their_prefix() {
    assert!(
        same_bone("mixamorig_Spine1", "mixamorig7_Spine1") && same_bone("mixamorig_Hips", "Hips")
    );
    assert!(!same_bone("mixamorig_Spine1", "mixamorig_Spine2"));
}

#[test]
fn a_mesh_is_carried_if_it_is_a_weapon_or_lies_in_a_slot() {
    let is_carried = |mesh, bone| tuning().rig_names.is_carried(mesh, bone);
    assert!(is_carried("1H_Sword", "RightHand") && is_carried("Mug", "handslot.r"));
    assert!(!is_carried("Elbow_Pad", "RightHand"));
}

#[test]
fn a_spell_is_told_from_a_shot() {
    let names = ["Spellcast_Shoot", "1H_Ranged_Shoot", "1H_Melee_Attack_Chop"];
    let guesses = ["cast", "shoot"].map(|role| tuning().rig_names.guess_clip(role, &names));
    assert_eq!(guesses, [Some(0), Some(1)]);
}

#[test]
fn dodges_blocks_and_guards_are_guessed() {
    let guesses = |names: &[&'static str]| {
        let guess = |role| tuning().rig_names.guess_clip(role, names).map(|index| names[index]);
        ["dodge", "block", "guard"].map(|role| guess(role).unwrap_or("-"))
    };
    let names = ["Block_Attack", "Block_Hit", "Blocking", "Block", "Dodge_Left", "Dodge_Forward"];
    assert_eq!(guesses(&names), ["Dodge_Forward", "Block", "Blocking"]);
    assert_eq!(guesses(&["Idle", "Roll", "ShieldGuard"]), ["Roll", "ShieldGuard", "ShieldGuard"]);
    assert_eq!(guesses(&["Idle", "Troll"]), ["-"; 3]);
}

#[test]
fn a_word_for_a_defense_does_not_count_against_another_roles_clip() {
    assert_eq!(cast(&["Dash_Attack", "Sword_Slash"])[3..5], ["Dash_Attack", "Sword_Slash"]);
}

#[test]
fn feet_and_toes_are_told_from_the_controls_that_move_them() {
    for names in [
        ["IK-foot.r", "foot.r", "toes.r", "IK-toe.r"],
        ["mixamorig_LeftFoot", "mixamorig_RightFoot", "mixamorig_RightToeBase", "RightToe_End"],
        ["ik_foot_r", "foot_r", "ball_r", "ball_l"],
    ] {
        let guess = |bone| tuning().rig_names.guess_bone(bone, &names);
        assert_eq!([Bone::RightFoot, Bone::RightToes].map(guess), [Some(1), Some(2)]);
    }
}

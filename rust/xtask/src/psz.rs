//! Moving the game in `tests/psz_game` onto Tandem by the steps of `docs/psz.md`, and playing it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::godot::Godot;
use crate::run::{Echo, Run};
use crate::{addon, autopilot, root};

const LIMIT: Duration = Duration::from_secs(300);
const COMPANION_COMBAT: &str = "scripts/3d/elements/companion_combat.gd";
const CONE_TARGETING: &str = "scripts/3d/combat/cone_targeting.gd";
const COMPANION_NPC: &str = "scripts/3d/elements/companion_npc.gd";

const CHECKPOINTS: [&str; 5] = [
    "[sanity] checkpoint: combo probe fumbles and breaks",
    "[sanity] checkpoint: combo probe fires step two",
    "[sanity] companion-combat: first hit Wolf dmg=",
    "[sanity] checkpoint: the field is cleared",
    "[sanity] DONE ok",
];

pub fn test(godot: &Godot) -> Result<()> {
    let (shell, game) = (Shell::new()?, addon::target_dir()?.join("psz_game"));
    shell.remove_path(&game)?;
    addon::copy_folder(&root().join("tests/psz_game"), &game)?;
    shell.change_dir(&game);
    shell.copy_file(root().join("tests/vectors/action.jsonl"), ".")?;

    migrate(&shell, &game)?;
    play(godot, &game, "without assets", &["every_build", "rules", "combo", "companion"])?;

    let mut make_assets = godot.headless(&game);
    make_assets.args(["--script", "res://tools/make_assets.gd"]);
    Run::of(&mut make_assets, LIMIT, Echo::Nothing)?.ensure_clean().context("making assets")?;
    play(godot, &game, "with assets", &["every_build", "combo", "companion", "assets"])?;

    prepare_for_web(&shell, &game)?;
    play(godot, &game, "as for the web, with no addon", &["every_build"])?;
    let loaded = shell.read_file(".godot/extension_list.cfg").unwrap_or_default();
    ensure!(loaded.trim().is_empty(), "the web build loaded an extension: {loaded}");
    Ok(())
}

fn migrate(shell: &Shell, game: &Path) -> Result<()> {
    addon::install(game)?;
    shell.write_file("web/.gdignore", "")?;
    for old in [COMPANION_COMBAT, CONE_TARGETING, COMPANION_NPC] {
        shell.write_file(Path::new("web").join(old), shell.read_file(old)?)?;
    }
    shell.copy_file("addons/tandem/psz/companion_combat.gd", COMPANION_COMBAT)?;
    shell.copy_file("addons/tandem/psz/cone_targeting.gd", CONE_TARGETING)?;
    addon::copy_folder(&game.join("addons/tandem/psz/tandem"), &game.join("scripts/tandem"))?;
    Ok(shell.copy_file("edited/companion_npc.gd", COMPANION_NPC)?)
}

fn prepare_for_web(shell: &Shell, game: &Path) -> Result<()> {
    for native in ["addons/tandem", "scripts/tandem", ".godot"] {
        shell.remove_path(native)?;
    }
    addon::copy_folder(&game.join("web/scripts"), &game.join("scripts"))
}

fn play(godot: &Godot, game: &Path, how: &str, checks: &[&str]) -> Result<()> {
    godot.import(game)?;
    let mut command = godot.headless(game);
    command.env("PSZ_AUTOPILOT", "1").arg("--").args(checks);
    let run = Run::of(&mut command, LIMIT, Echo::Nothing)?;
    autopilot::judge_against(&run, &CHECKPOINTS)
        .with_context(|| format!("{}\nplaying PSZ's stand-in {how}", run.log))?;
    let passed = run.log.matches("[sanity] checkpoint:").count();
    println!("ok  PSZ's stand-in passes {passed} checks {how}");
    Ok(())
}

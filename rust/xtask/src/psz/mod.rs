//! Moving the game in `tests/psz_game` onto Tandem by the steps of `docs/psz.md`, and playing it.

mod page;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use self::page::Section;
use crate::godot::Godot;
use crate::run::{Echo, Run};
use crate::{addon, autopilot, root};

const LIMIT: Duration = Duration::from_secs(300);
const COMPANION_NPC: &str = "scripts/3d/elements/companion_npc.gd";
const PLAYER: &str = "scripts/3d/player/player.gd";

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

    let page = shell.read_file(root().join("docs/psz.md"))?.replace("\r\n", "\n");
    migrate(&shell, &game, &page)?;
    play(godot, &game, "without assets", &["every_build", "rules", "combo", "companion"])?;

    let mut make_assets = godot.headless(&game);
    make_assets.args(["--script", "res://tools/make_assets.gd"]);
    Run::of(&mut make_assets, LIMIT, Echo::Nothing)?.ensure_clean().context("making assets")?;
    play(godot, &game, "with assets", &["every_build", "combo", "companion", "assets"])?;

    Section::of(&page, "The web")?.run_commands(&shell)?;
    play(godot, &game, "as for the web, with no addon", &["every_build"])?;
    let loaded = shell.read_file(".godot/extension_list.cfg").unwrap_or_default();
    ensure!(loaded.trim().is_empty(), "the web build loaded an extension: {loaded}");
    Ok(())
}

fn migrate(shell: &Shell, game: &Path, page: &str) -> Result<()> {
    addon::install(game)?;
    let site = shell.read_dir("web")?;
    Section::of(page, "1. ")?.run_commands(shell)?;
    ensure!(shell.read_dir("web")? == site, "step 1 changed the game's own web folder");
    let companion = Section::of(page, "2. ")?.edit_companion(&shell.read_file(COMPANION_NPC)?)?;
    shell.write_file(COMPANION_NPC, companion)?;
    Section::of(page, "3. ")?.check_player(&shell.read_file(PLAYER)?)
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

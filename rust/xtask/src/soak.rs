//! The long, seeded runs, of which CI takes a slice.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use crate::addon::{self, Library};
use crate::autopilot::{judge_against, switched_on};
use crate::export::{Template, export};
use crate::godot::Godot;
use crate::run::{Echo, Run};
use crate::{demo_project, root};

const LIMIT: Duration = Duration::from_secs(3 * 3600);

/// What `tests/party_soak.gd` can do to a companion, and what its watch must then say.
const PARTY_SABOTAGES: [(&str, &str); 4] = [
    ("bury", "is inside the scenery"),
    ("hoist", "is off the ground"),
    ("drop_through", "went through the scenery"),
    ("stack", "overlaps another"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Slice,
    Full,
}

pub fn party(godot: &Godot, extent: Extent) -> Result<()> {
    let soak = |rate: u32, seeds: [u32; 2], sabotage: Option<&str>, echo| {
        let mut command = godot.headless_at(rate, &demo_project());
        switched_on(&mut command).arg("--script").arg(root().join("tests/party_soak.gd"));
        command.arg("--").args([rate, seeds[0], seeds[1]].map(|number| number.to_string()));
        Run::of(command.args(sabotage), LIMIT, echo)
    };
    for (sabotage, expected) in PARTY_SABOTAGES {
        let log = soak(60, [1, 1], Some(sabotage), Echo::Nothing)?.log;
        ensure!(log.contains(expected), "{log}\n{sabotage} should give \"{expected}\"");
        println!("ok  {sabotage} fails the party's watch");
    }
    for (rate, slice) in [(30, [1, 2]), (60, [3, 4]), (120, [5, 5])] {
        let seeds = if extent == Extent::Full { [1, 100] } else { slice };
        let last = format!("ok  layout {} ", seeds[1]);
        judge_against(&soak(rate, seeds, None, Echo::Everything)?, &[&last])
            .with_context(|| format!("the party at {rate} Hz"))?;
    }
    Ok(())
}

/// In the editor's build, then in an exported game, where neither Godot nor gdext forgives a bad
/// free. `project` is tests/engine, with the addon installed.
pub fn chaos(godot: &Godot, project: &Path, extent: Extent) -> Result<()> {
    let arguments = ["--", "1", if extent == Extent::Full { "1000000" } else { "20000" }];
    judge_chaos(&Run::of(godot.headless(project).args(arguments), LIMIT, Echo::Nothing)?)?;

    addon::build(Library::Game)?;
    let home = addon::target_dir()?.join("chaos");
    let copy = home.join("project");
    Shell::new()?.remove_path(&copy)?;
    for part in ["chaos", "support"] {
        addon::copy_folder(&project.join(part), &copy.join(part))?;
    }
    Shell::new()?.copy_file(project.join("project.godot"), &copy)?;
    addon::install(&copy)?;
    let mut game = Command::new(export(godot, &copy, Template::Release, &home.join("game"))?);
    game.env("RUST_BACKTRACE", "0").args(["--headless", "--fixed-fps", "60"]).args(arguments);
    judge_chaos(&Run::of(&mut game, LIMIT, Echo::Nothing)?).context("in the exported game")
}

/// Errors are what bad calls should give, so only the worst kinds count.
fn judge_chaos(run: &Run) -> Result<()> {
    let is_fault = |line: &&str| {
        ["panic", "FAIL:", "SCRIPT ERROR", "leaked"].iter().any(|mark| line.contains(mark))
    };
    // Godot's own refusal to free a node inside that node's signal.
    let mut lines = run.log.lines().filter(|line| !line.contains("free a locked object"));
    if let Some(line) = lines.find(is_fault) {
        bail!("the chaos test found a fault: {line}\n{}", lines.next().unwrap_or_default());
    }
    let ending = run.log.rsplit_once("chaos: done").map(|(_, rest)| rest);
    run.ensure_clean_in(ending.unwrap_or_default()).context("the chaos test failed")?;
    println!("ok  chaos{}", ending.context("the chaos test stopped early")?.trim_end());
    Ok(())
}

//! Everything that `cargo xtask test` runs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::godot::Godot;
use crate::run::{Echo, Run};
use crate::soak::{self, Extent};
use crate::{
    addon, autopilot, bench, demo_project, editor_tests, prepare_demo, psz, root, server, shipping,
};

const LIMIT: Duration = Duration::from_secs(900);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// The rules, with no engine
    Cargo,
    /// The nodes, in tests/engine
    Engine,
    /// The editor, with the project in tests/editor open, and the game that it exports
    Editor,
    /// Every script and scene of the demo and of art/ loads, with its types checked
    Scripts,
    /// A game shaped like PSZ, with the scripts of addons/tandem/psz
    Psz,
    /// Each of the autopilot's oracles can fire
    Oracles,
    /// The party clears the ruins, with seeded layouts of guards and at three physics rates
    Party,
    /// Seeded misuse of every node, at random frames and from inside its signals
    Chaos,
    /// A headless server and two clients on loopback see the same fight
    Server,
    /// The public API is as tests/api.txt lists it
    Api,
    /// The core works as a git dependency, and packs as a crate
    Crate,
    /// The zip fights in a blank project, and in its export
    Package,
    /// The benchmarks run, and their two sides agree
    Bench,
    /// The autopilot itself
    Autopilot,
}

pub fn run(only: Option<Suite>, filter: Option<&str>, extent: Extent) -> Result<()> {
    let wanted = |suite| only.is_none_or(|only| only == suite);
    if wanted(Suite::Cargo) {
        let (shell, cargo) = (Shell::new()?, addon::cargo());
        shell.change_dir(root());
        cmd!(shell, "{cargo} test --package tandem-core --package xtask {filter...}").run()?;
        if extent == Extent::Full {
            cmd!(shell, "{cargo} test --test core every_build").arg("--release").run()?;
        }
    }
    if wanted(Suite::Crate) {
        shipping::test_crate()?;
    }
    match only {
        Some(Suite::Cargo | Suite::Crate) => return Ok(()),
        Some(Suite::Package) => {
            return shipping::test_package(&Godot::find()?, filter.map(Path::new));
        }
        _ => {}
    }
    let godot = prepare_demo()?;
    if wanted(Suite::Engine) {
        engine_tests(&godot, filter)?;
    }
    if wanted(Suite::Editor) {
        editor_tests::test(&godot, filter)?;
    }
    if wanted(Suite::Scripts) {
        load_everything(&godot)?;
    }
    if wanted(Suite::Psz) {
        psz::test(&godot)?;
    }
    if wanted(Suite::Oracles) {
        autopilot::test_oracles(&godot)?;
    }
    if wanted(Suite::Party) {
        soak::party(&godot, extent)?;
    }
    if wanted(Suite::Chaos) {
        soak::chaos(&godot, &engine_project(&godot)?, extent)?;
    }
    if wanted(Suite::Server) {
        server::test(&godot)?;
    }
    if wanted(Suite::Api) {
        shipping::test_api(&godot, &engine_project(&godot)?)?;
    }
    if wanted(Suite::Bench) {
        bench::test(&godot)?;
    }
    if wanted(Suite::Package) {
        shipping::test_package(&godot, None)?;
    }
    if wanted(Suite::Autopilot) {
        autopilot::fly(&godot, false)?;
    }
    Ok(())
}

fn engine_project(godot: &Godot) -> Result<PathBuf> {
    let project = root().join("tests/engine");
    addon::install(&project)?;
    godot.import(&project)?;
    Ok(project)
}

fn engine_tests(godot: &Godot, filter: Option<&str>) -> Result<()> {
    let mut command = godot.headless(&engine_project(godot)?);
    run_tests(command.args(["--script", "res://runner.gd"]), filter, &[])
        .context("the engine tests failed")
}

/// `command` starts `tests/engine/runner.gd`, or a script that extends it.
pub fn run_tests(command: &mut Command, filter: Option<&str>, noise: &[&str]) -> Result<()> {
    let run = Run::of(command.arg("--").args(filter), LIMIT, Echo::Everything)?.without(noise);
    // Until its closing line the runner answers for errors, some of which the tests expect.
    let after_the_tests = run.log.rsplit_once(" passed, ").map(|(_, rest)| rest);
    run.ensure_clean_in(after_the_tests.unwrap_or_default())?;
    after_the_tests.map(drop).context("they stopped early")
}

/// An import does not compile scripts, and the autopilot does not reach all of them.
fn load_everything(godot: &Godot) -> Result<()> {
    for project in [demo_project(), root().join("art")] {
        let mut command = godot.headless(&project);
        let run = Run::of(
            command.arg("--script").arg(root().join("tests/load_everything.gd")),
            LIMIT,
            Echo::Everything,
        )?;
        run.ensure_clean().with_context(|| format!("loading {}", project.display()))?;
    }
    Ok(())
}

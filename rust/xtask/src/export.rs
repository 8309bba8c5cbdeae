//! Exporting a project as a game for this machine.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use crate::addon::Library;
use crate::godot::Godot;
use crate::run::{Echo, Run};

const LIMIT: Duration = Duration::from_secs(600);
const PRESET: &str = "Tandem";

#[derive(Clone, Copy)]
pub enum Template {
    /// With the editor library in place of the game's, so that nothing more needs building.
    Debug,
    /// With the game library, which must have been built and installed.
    Release,
}

/// Exports with Godot's default filters into `folder`, and returns the program. It writes into
/// `project`, which should be a copy with the addon installed.
pub fn export(godot: &Godot, project: &Path, template: Template, folder: &Path) -> Result<PathBuf> {
    let shell = Shell::new()?;
    let library = Library::Game.path_in(project);
    let build = match template {
        Template::Debug => {
            shell.copy_file(Library::Editor.path_in(project), &library)?;
            "debug"
        }
        Template::Release => "release",
    };
    ensure!(library.exists(), "{} is missing; run `cargo xtask build`", library.display());
    shell.write_file(project.join("export_presets.cfg"), preset(godot, build)?)?;
    godot.import(project)?;

    shell.remove_path(folder)?;
    let suffix = if OS == "macos" { ".app" } else { EXE_SUFFIX };
    let program = shell.create_dir(folder)?.join(format!("game{suffix}"));
    let mut command = godot.on(project);
    command.args(["--headless", &format!("--export-{build}"), PRESET]).arg(&program);
    let run = Run::of(&mut command, LIMIT, Echo::Nothing)?;
    run.ensure_clean().with_context(|| format!("{}\nexporting {}", run.log, project.display()))?;
    if OS == "macos" {
        return shell.read_dir(program.join("Contents/MacOS"))?.pop().context("the app is empty");
    }
    Ok(program)
}

fn preset(godot: &Godot, build: &str) -> Result<String> {
    let platform = match OS {
        "linux" => "Linux",
        "windows" => "Windows Desktop",
        "macos" => "macOS",
        _ => bail!("exporting is set up only for Linux, Windows and macOS"),
    };
    let architecture = match (OS, ARCH) {
        ("macos", _) => "universal",
        (_, "aarch64") => "arm64",
        _ => ARCH,
    };
    // Debian keeps the templates beside the editor. Without one there, Godot looks where it installs them.
    let template = godot.beside(&format!("godot-template-{build}")).unwrap_or_default();
    Ok(format!(
        r#"[preset.0]
name="{PRESET}"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/{build}={template:?}
binary_format/architecture="{architecture}"
application/bundle_identifier="example.tandem"
codesign/entitlements/disable_library_validation=true
"#
    ))
}

//! Building the libraries into the addon, and installing the addon into a project.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tandem_core::Tuning;
use xshell::{Shell, cmd};

use crate::{demo_project, root};

const ADDON: &str = "addons/tandem";

#[derive(Clone, Copy)]
pub enum Library {
    /// With F1 help; the editor and the games that it runs load this one.
    Editor,
    /// Optimised; exported games load this one.
    Game,
}

impl Library {
    fn purpose(self) -> &'static str {
        match self {
            Self::Editor => "editor",
            Self::Game => "game",
        }
    }

    pub fn path_in(self, project: &Path) -> PathBuf {
        let name = format!("{DLL_PREFIX}tandem.{}.{OS}.{ARCH}{DLL_SUFFIX}", self.purpose());
        project.join(ADDON).join("bin").join(name)
    }
}

pub fn cargo() -> String {
    std::env::var("CARGO").unwrap_or_else(|_| "cargo".into())
}

pub fn build(library: Library) -> Result<()> {
    Tuning::built_in().context("in data/")?;
    let (flags, profile): (&[&str], _) = match library {
        Library::Editor => (&[], "debug"),
        Library::Game => (&["--release", "--no-default-features"], "release"),
    };
    let (shell, cargo) = (Shell::new()?, cargo());
    shell.change_dir(root());
    eprintln!("Building the {} library. The first time takes a few minutes.", library.purpose());
    cmd!(shell, "{cargo} build --package tandem-godot {flags...}").quiet().run()?;
    let built = target_dir()?.join(profile).join(format!("{DLL_PREFIX}tandem{DLL_SUFFIX}"));
    copy_if_changed(&built, &library.path_in(&demo_project()))
}

/// Copies the addon as a user would.
pub fn install(project: &Path) -> Result<()> {
    Shell::new()?.remove_path(project.join(ADDON))?;
    copy_folder(&demo_project().join(ADDON), &project.join(ADDON))
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        if entry.file_type().is_file() {
            copy_if_changed(entry.path(), &to.join(entry.path().strip_prefix(from)?))?;
        }
    }
    Ok(())
}

/// Wherever cargo was told to build, this program is in a profile's folder there.
pub fn target_dir() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    Ok(program.ancestors().nth(2).context("xtask is not in a target folder")?.to_owned())
}

/// By renaming, since writing into a library that an open editor has loaded would crash it.
fn copy_if_changed(from: &Path, to: &Path) -> Result<()> {
    let bytes = fs::read(from).with_context(|| format!("reading {}", from.display()))?;
    if fs::read(to).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    let partial = to.with_extension("partial");
    Shell::new()?.write_file(&partial, bytes)?;
    fs::rename(&partial, to).with_context(|| format!("writing {}", to.display()))
}

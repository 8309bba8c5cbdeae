//! Building the libraries into the addon, and installing the addon into a project.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tandem_core::Tuning;
use xshell::Shell;

use crate::target::Target;
use crate::tools::rust::{self, Action};
use crate::{demo_project, root};

pub const ADDON: &str = "addons/tandem";
const PARTIAL: &str = "partial";

#[derive(Clone, Copy, Debug)]
pub enum Library {
    /// With F1 help; the editor and the games that it runs load this one.
    Editor,
    /// Optimised; exported games load this one.
    Game,
}

impl Library {
    /// Where the library for this machine goes.
    pub fn path_in(self, project: &Path) -> PathBuf {
        project.join(ADDON).join("bin").join(self.file_name(OS, ARCH))
    }

    /// As `tandem.gdextension` names it. One file serves every Mac.
    pub fn file_name(self, os: &str, arch: &str) -> String {
        let purpose = match self {
            Self::Editor => "editor",
            Self::Game => "game",
        };
        match os {
            "windows" => format!("tandem.{purpose}.windows.{arch}.dll"),
            "macos" => format!("libtandem.{purpose}.macos.dylib"),
            "web" => format!("tandem.{purpose}.web.wasm"),
            _ => format!("libtandem.{purpose}.{os}.{arch}.so"),
        }
    }

    /// Returns the file that cargo wrote.
    fn compile(self, is_optimised: bool, target: Option<Target>) -> Result<PathBuf> {
        Tuning::built_in().context("in data/")?;
        let shell = Shell::new()?;
        shell.change_dir(root());
        let os = target.map_or(OS, Target::os);
        let (build, folder) = match target {
            Some(it) => (rust::cargo(&shell, Action::Build, it)?, rust::cross_dir()?.join(it.0)),
            None => (shell.cmd(cargo()).arg("build"), target_dir()?),
        };
        let (profile, subfolder) = match (os, is_optimised) {
            ("web", _) => ("web", "web"),
            (_, true) => ("release", "release"),
            (_, false) => ("dev", "debug"),
        };
        eprintln!("Building the {self:?} library for {os}. The first time takes a few minutes.");
        (build.args(["--package", "tandem-godot", "--profile", profile]))
            .args(matches!(self, Self::Game).then_some("--no-default-features"))
            .quiet()
            .run()?;
        let name = match os {
            "windows" => "tandem.dll",
            "macos" => "libtandem.dylib",
            "web" => "tandem.wasm",
            _ => "libtandem.so",
        };
        Ok(folder.join(subfolder).join(name))
    }
}

pub fn cargo() -> String {
    std::env::var("CARGO").unwrap_or_else(|_| "cargo".into())
}

/// Builds into the demo's addon. The editor's library is the debug build, with gdext's strictest checks.
pub fn build(library: Library) -> Result<()> {
    let built = library.compile(matches!(library, Library::Game), None)?;
    copy_if_changed(&built, &library.path_in(&demo_project()))
}

/// Builds the optimised libraries of a target, or else of this machine, into `folder`.
pub fn build_for_release(target: Option<Target>, folder: &Path) -> Result<()> {
    let target = target.filter(|target| !target.is_this_machine());
    let (os, arch) = target.map_or((OS, ARCH), |target| (target.os(), target.arch()));
    let editor = target.is_none_or(Target::has_editor).then_some(Library::Editor);
    for library in editor.into_iter().chain([Library::Game]) {
        let file = Shell::new()?.create_dir(folder)?.join(library.file_name(os, arch));
        if target == Some(Target::MACOS) {
            let mut universal = fat_macho::FatWriter::new();
            for half in Target::MACOS_HALVES {
                universal.add(fs::read(library.compile(true, Some(half))?)?)?;
            }
            universal.write_to_file(file)?;
        } else {
            copy_if_changed(&library.compile(true, target)?, &file)?;
        }
    }
    Ok(())
}

/// Type-checks the library for the platforms that need other features or another system.
pub fn check_targets() -> Result<()> {
    // MinGW's standard library cannot be compiled without its dlltool, and this one needs no tool.
    for target in [Target::WEB, Target("x86_64-pc-windows-msvc")] {
        (rust::cargo(&Shell::new()?, Action::Check, target)?)
            .args(["--package", "tandem-godot"])
            .args((!target.has_editor()).then_some("--no-default-features"))
            .run()?;
    }
    Ok(())
}

/// Copies the addon as a user would.
pub fn install(project: &Path) -> Result<()> {
    Shell::new()?.remove_path(project.join(ADDON))?;
    copy_folder(&demo_project().join(ADDON), &project.join(ADDON))
}

/// The same, with the game's library, which a release export needs.
pub fn install_for_release(project: &Path) -> Result<()> {
    install(project)?;
    copy_if_changed(&Library::Game.compile(true, None)?, &Library::Game.path_in(project))
}

/// Leaves out any file that another copy is still writing.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        if entry.file_type().is_file() && entry.path().extension() != Some(PARTIAL.as_ref()) {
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
    let partial = to.with_extension(PARTIAL);
    Shell::new()?.write_file(&partial, bytes)?;
    fs::rename(&partial, to).with_context(|| format!("writing {}", to.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_names_each_library_that_a_release_builds() {
        let listed =
            fs::read_to_string(demo_project().join(ADDON).join("tandem.gdextension")).unwrap();
        for target in Target::ALL.into_iter().chain([Target("aarch64-linux-android")]) {
            for (library, is_built) in
                [(Library::Editor, target.has_editor()), (Library::Game, true)]
            {
                let name = library.file_name(target.os(), target.arch());
                assert_eq!(listed.contains(&format!("bin/{name}\"")), is_built, "{name}");
            }
        }
    }
}

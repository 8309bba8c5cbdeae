//! Building the libraries into the addon, and installing the addon into a project.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tandem_core::Tuning;
use xshell::{Shell, cmd};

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
    fn file_name(self, os: &str, arch: &str) -> String {
        let purpose = match self {
            Self::Editor => "editor",
            Self::Game => "game",
        };
        match os {
            "windows" => format!("tandem.{purpose}.windows.{arch}.dll"),
            "macos" => format!("libtandem.{purpose}.macos.dylib"),
            _ => format!("libtandem.{purpose}.{os}.{arch}.so"),
        }
    }

    /// Returns the file that cargo wrote.
    fn compile(self, is_optimised: bool, target: Option<&str>) -> Result<PathBuf> {
        Tuning::built_in().context("in data/")?;
        let (shell, cargo) = (Shell::new()?, cargo());
        shell.change_dir(root());
        eprintln!("Building the {self:?} library. The first time takes a few minutes.");
        cmd!(shell, "{cargo} build --package tandem-godot")
            .args(is_optimised.then_some("--release"))
            .args(matches!(self, Self::Game).then_some("--no-default-features"))
            .args(target.map(|target| format!("--target={target}")))
            .quiet()
            .run()?;
        let name = match target.map_or(OS, os_of) {
            "windows" => "tandem.dll",
            "macos" => "libtandem.dylib",
            _ => "libtandem.so",
        };
        let profile = if is_optimised { "release" } else { "debug" };
        Ok(target_dir()?.join(target.unwrap_or_default()).join(profile).join(name))
    }
}

fn os_of(target: &str) -> &'static str {
    let known = [("android", "android"), ("windows", "windows"), ("darwin", "macos")];
    known.into_iter().find(|(word, _)| target.contains(word)).map_or("linux", |(_, os)| os)
}

pub fn cargo() -> String {
    std::env::var("CARGO").unwrap_or_else(|_| "cargo".into())
}

/// Builds into the demo's addon. The editor's library is the debug build, with gdext's strictest checks.
pub fn build(library: Library) -> Result<()> {
    let built = library.compile(matches!(library, Library::Game), None)?;
    copy_if_changed(&built, &library.path_in(&demo_project()))
}

/// Builds an optimised library, for a Rust target or else for this machine.
pub fn build_for_release(library: Library, target: Option<&str>, folder: &Path) -> Result<()> {
    let arch = target.and_then(|target| target.split('-').next()).unwrap_or(ARCH);
    let file =
        Shell::new()?.create_dir(folder)?.join(library.file_name(target.map_or(OS, os_of), arch));
    if arch != "universal" {
        return copy_if_changed(&library.compile(true, target)?, &file);
    }
    let intel = library.compile(true, Some("x86_64-apple-darwin"))?;
    let arm = library.compile(true, Some("aarch64-apple-darwin"))?;
    let shell = Shell::new()?;
    Ok(cmd!(shell, "lipo -create -output {file} {intel} {arm}").run()?)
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
        let workflow = fs::read_to_string(root().join(".github/workflows/build.yml")).unwrap();
        let targets =
            workflow.split("{ target: ").skip(1).filter_map(|rest| rest.split(',').next());
        let names: Vec<String> = targets
            .map(|target| Library::Game.file_name(os_of(target), target.split('-').next().unwrap()))
            .collect();
        assert_eq!(names.len(), 5);
        names.iter().for_each(|name| assert!(listed.contains(&format!("bin/{name}\"")), "{name}"));
    }
}

//! The zip that users install.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::Shell;
use zip::write::SimpleFileOptions;

use crate::addon::{self, ADDON, Library};
use crate::{demo_project, notices, root};

/// Debian 12's.
const NEWEST_GLIBC: u32 = 36;
/// Godot's Asset Library strips a zip's top folder if nothing lies beside it, so this file does.
/// It lands in the user's project, so its name must not be one of theirs.
const NOTE: (&str, &str) = (
    "tandem-readme.txt",
    "Tandem is in addons/tandem/. Start with README.md there. You may delete this file.\n",
);

/// Packs `prebuilt` libraries, else builds them for `target` or this machine. Returns the zip.
pub fn package(target: Option<&str>, prebuilt: Option<&Path>) -> Result<PathBuf> {
    let shell = Shell::new()?;
    let dist = addon::target_dir()?.join("dist");
    let libraries = dist.join("libraries");
    if prebuilt.is_none() {
        shell.remove_path(&libraries)?;
        let has_editor = target.is_none_or(|target| !target.contains("android"));
        for library in has_editor.then_some(Library::Editor).into_iter().chain([Library::Game]) {
            addon::build_for_release(library, target, &libraries)?;
        }
    }
    let libraries = prebuilt.unwrap_or(&libraries);
    for library in shell.read_dir(libraries)? {
        check(&library).with_context(|| library.display().to_string())?;
    }
    let zip = pack(libraries, &dist)?;
    println!("Wrote {}", zip.display());
    Ok(zip)
}

/// Writes a zip of the addon with these libraries into `folder`, and returns it.
pub fn pack(libraries: &Path, folder: &Path) -> Result<PathBuf> {
    let (shell, stage) = (Shell::new()?, folder.join("stage"));
    shell.remove_path(&stage)?;
    shell.write_file(stage.join(NOTE.0), NOTE.1)?;
    let home = stage.join(ADDON);
    addon::copy_folder(&demo_project().join(ADDON), &home)?;
    shell.remove_path(home.join("bin"))?;
    addon::copy_folder(libraries, &home.join("bin"))?;
    // For reading only, so Godot is kept from importing them.
    for folder in ["docs", "data"] {
        addon::copy_folder(&root().join(folder), &home.join(folder))?;
        shell.write_file(home.join(folder).join(".gdignore"), "")?;
    }
    shell.remove_path(home.join("docs/images/dungeon.gif"))?;
    shell.write_file(home.join("THIRD_PARTY_NOTICES.txt"), notices::third_party()?)?;

    let zip = folder.join(format!("tandem-{}.zip", env!("CARGO_PKG_VERSION")));
    write_zip(&stage, &zip).with_context(|| format!("writing {}", zip.display()))?;
    Ok(zip)
}

fn check(library: &Path) -> Result<()> {
    let bytes = std::fs::read(library)?;
    let needed = newest_glibc(&bytes);
    ensure!(
        needed <= NEWEST_GLIBC,
        "it needs glibc 2.{needed}, which Debian 12 lacks. Build it there, or on anything older"
    );
    Ok(())
}

/// The minor number of the newest symbol version that an ELF file names.
fn newest_glibc(library: &[u8]) -> u32 {
    let names = library.split(|&byte| byte == 0).filter_map(|name| name.strip_prefix(b"GLIBC_2."));
    names
        .filter_map(|rest| str::from_utf8(rest).ok()?.split('.').next()?.parse().ok())
        .max()
        .unwrap_or(0)
}

fn write_zip(folder: &Path, zip: &Path) -> Result<()> {
    let mut writer = zip::ZipWriter::new(File::create(zip)?);
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?;
            writer.start_file_from_path(name, SimpleFileOptions::default())?;
            writer.write_all(&std::fs::read(entry.path())?)?;
        }
    }
    Ok(writer.finish().map(drop)?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_newest_glibc_is_found_by_number_and_not_by_spelling() {
        let names = b"\0GLIBC_2.3.4\0GLIBC_2.39\0GLIBC_2.9\0GLIBCXX_3.4.99\0";
        assert_eq!(super::newest_glibc(names), 39);
    }
}

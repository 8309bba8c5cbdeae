//! Getting Godot 4 on Debian, whose stable releases have only Godot 3.
//!
//! The packages of Debian testing are unpacked into the user's cache with every library that they
//! need. This takes no root and leaves the system's own packages alone.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::godot::WHERE_TO_GET;

const SUITE: &str = "forky";
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", "godot-template-release"];
/// Mesa lets a window open even where there is no graphics card.
const SUPPORT_PACKAGES: [&str; 5] =
    ["patchelf", "libgl1", "libegl1", "libglx-mesa0", "libgl1-mesa-dri"];

pub fn from_debian() -> Result<PathBuf> {
    let shell = Shell::new()?;
    let codename =
        debian_codename(&shell).with_context(|| format!("Godot was not found. {WHERE_TO_GET}"))?;
    let cache =
        shell.create_dir(dirs::cache_dir().context("there is no cache folder")?.join("tandem"))?;
    let lock = File::create(cache.join("godot.lock"))?;
    lock.lock()?;
    let home = cache.join("godot");
    let complete = home.join("complete");
    if !complete.exists() {
        eprintln!(
            "Godot 4.5 or later was not found. Fetching Debian {SUITE}'s, once, into {}",
            home.display()
        );
        shell.remove_path(&home)?;
        download(&shell, &home, &codename)
            .with_context(|| format!("Godot could not be fetched. {WHERE_TO_GET}"))?;
        relocate(&shell, &home)?;
        shell.write_file(complete, "")?;
    }
    Ok(home.join("usr/bin/godot"))
}

fn debian_codename(shell: &Shell) -> Result<String> {
    let release = shell.read_file("/etc/os-release").unwrap_or_default();
    let value = |key| {
        release.lines().find_map(|line| line.strip_prefix(key)).map(|value| value.trim_matches('"'))
    };
    let can_fetch = value("ID=") == Some("debian") && std::env::consts::ARCH == "x86_64";
    ensure!(can_fetch, "it can be fetched only on Debian for x86-64");
    Ok(value("VERSION_CODENAME=").context("this Debian has no codename")?.to_owned())
}

fn download(shell: &Shell, home: &Path, codename: &str) -> Result<()> {
    let release = format!("Release: {codename}");
    let mirrors = cmd!(
        shell,
        "apt-get indextargets --no-release-info --format $(REPO_URI) {release} 'Component: main'"
    )
    .read()?;
    let mirror =
        mirrors.lines().next().with_context(|| format!("apt lists no mirror for {codename}"))?;

    let apt = home.join("apt");
    for folder in ["lists/partial", "cache/archives/partial", "no-parts"] {
        shell.create_dir(apt.join(folder))?;
    }
    // With nothing counted as installed, apt fetches every dependency down to the C library.
    shell.write_file(apt.join("status"), "")?;
    let keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
    shell.write_file(
        apt.join("sources.list"),
        format!("deb [signed-by={keyring}] {mirror} {SUITE} main\n"),
    )?;
    let places = [
        ("Etc::SourceList", "sources.list"),
        ("Etc::SourceParts", "no-parts"),
        ("State::Lists", "lists"),
        ("State::status", "status"),
        ("Cache", "cache"),
    ];
    let mut options: Vec<String> =
        places.map(|(key, place)| format!("-oDir::{key}={}", apt.join(place).display())).into();
    options.push(format!("-oAPT::Sandbox::User={}", cmd!(shell, "id -un").read()?));
    let options = &options;
    cmd!(shell, "apt-get -qq {options...} update").quiet().run()?;
    cmd!(shell, "apt-get -qq {options...} install -y --download-only --no-install-recommends {PROGRAMS...} {SUPPORT_PACKAGES...}").quiet().run()?;

    eprintln!("Unpacking Godot.");
    for package in shell.read_dir(apt.join("cache/archives"))? {
        if package.extension().is_some_and(|extension| extension == "deb") {
            cmd!(shell, "dpkg-deb --extract {package} {home}").quiet().run()?;
        }
    }
    Ok(shell.remove_path(apt)?)
}

/// Ties the programs to the unpacked libraries. A wrapper would not do, since the editor starts
/// games through its own path.
fn relocate(shell: &Shell, home: &Path) -> Result<()> {
    let libraries = home.join("usr/lib/x86_64-linux-gnu");
    let (loader, patchelf) =
        (libraries.join("ld-linux-x86-64.so.2"), home.join("usr/bin/patchelf"));
    let patch = || cmd!(shell, "{loader} --library-path {libraries} {patchelf}").quiet();

    // A library's own run path would hide the program's.
    let folders = [libraries.clone(), libraries.join("pulseaudio"), home.join("usr/lib")];
    for library in [shell.read_dir(&folders[0])?, shell.read_dir(&folders[1])?].concat() {
        let name = library.file_name().unwrap_or_default().to_string_lossy();
        if (name.starts_with("libpulse") || name.starts_with("libLLVM")) && !library.is_symlink() {
            patch().arg("--remove-rpath").arg(&library).run()?;
        }
    }
    let run_path = std::env::join_paths(&folders)?;
    for program in PROGRAMS {
        let tie =
            patch().arg("--set-interpreter").arg(&loader).args(["--force-rpath", "--set-rpath"]);
        tie.arg(&run_path).arg(home.join("usr/bin").join(program)).run()?;
    }
    Ok(())
}

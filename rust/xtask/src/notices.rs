//! The licences of the crates that are linked into the libraries.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{addon, root};

const PREFACE: &str = "\
Tandem's libraries contain the Rust standard library (MIT OR Apache-2.0) and these crates, unmodified.
The source of each is at the address given. The godot crates are under the Mozilla Public License 2.0,
which is at https://mozilla.org/MPL/2.0/ and places no conditions on a game's own code.
";

pub fn third_party() -> Result<String> {
    let (shell, cargo) = (Shell::new()?, addon::cargo());
    shell.change_dir(root());
    let linked = cmd!(
        shell,
        "{cargo} tree --package tandem-godot --edges normal,no-proc-macro --target all --prefix none"
    )
    .read()?;
    let metadata: Value =
        serde_json::from_str(&cmd!(shell, "{cargo} metadata --format-version 1").read()?)?;
    let mut notices = format!("{PREFACE}\n");
    let mut users_of: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !linked.lines().any(|line| line.starts_with(&title)) {
            continue;
        }
        writeln!(notices, "{title}: {}, {}", field("license"), field("repository"))?;
        for text in licence_texts(&shell, Path::new(field("manifest_path")))? {
            users_of.entry(text).or_default().push(title.clone());
        }
    }
    for (text, users) in users_of {
        writeln!(notices, "\n{}\n{}\n\n{text}", "=".repeat(79), users.join(", "))?;
    }
    Ok(notices)
}

/// Only the MIT licence where there is that choice.
fn licence_texts(shell: &Shell, manifest: &Path) -> Result<Vec<String>> {
    let has = |file: &Path, word: &str| {
        file.file_name().is_some_and(|name| name.to_string_lossy().to_uppercase().contains(word))
    };
    let mut files = shell.read_dir(manifest.with_file_name(""))?;
    files.retain(|file| file.is_file() && has(file, "LICENSE"));
    let offers_mit = files.iter().any(|file| has(file, "MIT"));
    files.retain(|file| !offers_mit || has(file, "MIT"));
    files.iter().map(|file| Ok(shell.read_file(file)?.trim().to_owned())).collect()
}

//! The shape of the layer that binds the core to Godot.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module may import only those that come after it.
const ORDER: [&str; 14] = [
    "rules",
    "nodes",
    "tick",
    "space",
    "foreign",
    "facing",
    "rig",
    "held_weapon",
    "hit",
    "weapon",
    "resources",
    "editor",
    "data",
    "engine",
];

fn sources(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| sources(&entry.path())).collect(),
        Err(_) => vec![fs::read_to_string(path).expect("a source file")],
    }
}

fn source_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("rust").join(name).join("src")
}

#[test]
fn the_layers_modules_import_one_way() {
    let mut imports = 0;
    for entry in fs::read_dir(source_folder("godot")).unwrap().flatten() {
        let (path, file) = (entry.path(), entry.file_name().into_string().unwrap());
        let module = file.trim_end_matches(".rs");
        if module == "lib" {
            continue;
        }
        let place =
            ORDER.iter().position(|&it| it == module).expect("every module is in the order");
        let text = sources(&path).concat();
        let mut imported = ORDER.iter().filter(|other| text.contains(&format!("crate::{other}::")));
        imports += imported.clone().count();
        let backwards = imported.find(|other| ORDER[..place].contains(other));
        assert_eq!(backwards, None, "{module} imports it");
    }
    assert!(imports > ORDER.len());
}

#[test]
fn the_layer_is_smaller_than_the_core() {
    let [layer, core] =
        ["godot", "core"].map(|name| sources(&source_folder(name)).concat().lines().count());
    assert!(layer < core, "{layer} lines against {core}");
}

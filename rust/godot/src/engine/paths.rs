//! Resource paths, which may be given as `uid://`.

use godot::classes::{ResourceLoader, ResourceUid};
use godot::prelude::*;

/// The file that a `uid://` stands for. Any other path, or an unknown uid, is returned as it is.
pub fn file_path(path: &str) -> String {
    let uids = ResourceUid::singleton();
    let id = uids.text_to_id(path);
    if uids.has_id(id) { uids.get_id_path(id).to_string() } else { path.to_owned() }
}

/// Unlike the loader's own check, this prints no error for an unknown uid.
pub fn resource_exists(path: &str) -> bool {
    let path = file_path(path);
    !path.starts_with("uid://") && ResourceLoader::singleton().exists(&path)
}

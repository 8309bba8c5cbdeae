//! Finding and reading what is in the data folder.

use godot::classes::file_access::ModeFlags;
use godot::classes::resource_loader::CacheMode;
use godot::classes::{DirAccess, FileAccess, ResourceLoader};
use godot::prelude::*;
use tandem_core::{DataError, check_size};

use super::entry::Entry;
use crate::engine::{self, setting};

const SETTING: &str = "tandem/data/folder";
const USUAL_FOLDER: &str = "res://tandem_data/";
const TEXTS: [&str; 2] = ["ron", "json"];
const RESOURCES: [&str; 2] = ["tres", "res"];
/// In case a link leads back to its own folder.
const DEEPEST: usize = 8;

/// A file, or a resource written out as one.
#[derive(Clone, PartialEq)]
pub struct Source {
    /// The built-in file that it lies over.
    pub path: String,
    /// What errors call it.
    pub origin: String,
    pub text: String,
    /// A resource's list and id.
    pub entry: Option<(&'static str, String)>,
}

impl Source {
    /// `None` outside the folder.
    pub fn of_file(origin: &str, text: String) -> Option<Self> {
        Some(Self { path: within(origin)?, origin: origin.into(), text, entry: None })
    }
}

pub fn register_setting() {
    engine::register_setting(SETTING, USUAL_FOLDER);
}

/// With its last slash.
pub fn path() -> String {
    let named = GString::from(setting(SETTING).trim()).simplify_path();
    if named.is_empty() {
        return USUAL_FOLDER.into();
    }
    let folder =
        if named.is_relative_path() { GString::from("res://").path_join(&named) } else { named };
    folder.path_join("").to_string()
}

fn within(file: &str) -> Option<String> {
    file.strip_prefix(&path()).map(str::to_owned)
}

fn ends_in(file: &str, extensions: [&str; 2]) -> bool {
    let extension = file.rsplit_once('.').unwrap_or_default().1;
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// In the order in which they are laid: files, then resources, each by name.
pub fn list() -> Vec<String> {
    let mut files = Vec::new();
    collect(&path().as_str().into(), 0, &mut files);
    files.retain(|file| ends_in(file, TEXTS) || ends_in(file, RESOURCES));
    files.sort_by_cached_key(|file| (ends_in(file, RESOURCES), file.clone()));
    files
}

fn collect(folder: &GString, depth: usize, files: &mut Vec<String>) -> Option<()> {
    let listing = DirAccess::open(folder).filter(|_| depth < DEEPEST)?;
    // An exported game has a .remap in place of each text resource.
    let named = |name: &GString| folder.path_join(&name.trim_suffix(".remap")).to_string();
    files.extend(listing.get_files().as_slice().iter().map(named));
    for inner in listing.get_directories().as_slice() {
        collect(&folder.path_join(inner), depth + 1, files);
    }
    Some(())
}

pub fn read() -> Result<Vec<Source>, DataError> {
    read_with(None)
}

/// `unsaved` takes the place of its file, or comes last.
pub fn read_with(mut unsaved: Option<Source>) -> Result<Vec<Source>, DataError> {
    let folder = path();
    if folder != USUAL_FOLDER && !DirAccess::dir_exists_absolute(&folder) {
        return Err(DataError::new(SETTING, format!("is {folder:?}, but there is no such folder")));
    }
    let mut sources = Vec::new();
    for file in list() {
        sources.extend(match unsaved.take_if(|unsaved| unsaved.origin == file) {
            Some(unsaved) => Some(unsaved),
            None if ends_in(&file, RESOURCES) => read_resource(&file)?,
            None => Source::of_file(&file, read_text(&file)?),
        });
    }
    sources.extend(unsaved);
    check_ids(&sources)?;
    Ok(sources)
}

fn check_ids(sources: &[Source]) -> Result<(), DataError> {
    let mut holders = std::collections::BTreeMap::new();
    for Source { origin, entry, .. } in sources {
        let Some(entry @ (_, id)) = entry else { continue };
        if id.is_empty() {
            return Err(DataError::new(
                origin,
                "id: is empty, but must name what this changes or adds",
            ));
        }
        if let Some(other) = holders.insert(entry, origin) {
            return Err(DataError::new(
                origin,
                format!("id: is {id:?}, which {other} has too; keep one"),
            ));
        }
    }
    Ok(())
}

pub fn read_text(file: &str) -> Result<String, DataError> {
    let unreadable = || DataError::new(file, "is no file that can be read");
    let mut opened = FileAccess::open(file, ModeFlags::READ).ok_or_else(unreadable)?;
    let bytes = opened.get_length();
    check_size(file, bytes)?;
    String::from_utf8(opened.get_buffer(bytes as i64).to_vec())
        .map_err(|_| DataError::new(file, "is not UTF-8 text; save it as UTF-8"))
}

/// As it is on the disk, whatever has been done to the copy in memory.
pub fn load_saved(file: &str) -> Option<Gd<Resource>> {
    ResourceLoader::singleton().load_ex(file).cache_mode(CacheMode::IGNORE).done()
}

/// `None` for a resource that is no entry, such as a weapon, which acts where it is assigned.
fn read_resource(file: &str) -> Result<Option<Source>, DataError> {
    let resource = load_saved(file).ok_or_else(|| DataError::new(file, "does not load"))?;
    if resource.is_class("TandemData") {
        return Err(DataError::new(file, "is a TandemData, which must be saved as a .ron file"));
    }
    let entry = resource.try_dynify::<dyn Entry>().ok();
    entry.map(|entry| entry.dyn_bind().source(file)).transpose()
}

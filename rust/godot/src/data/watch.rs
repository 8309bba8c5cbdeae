//! Noticing saves, in the editor and in the games that it runs.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::{folder, in_force};
use crate::weapon::TandemWeapon;

const PAUSE: Duration = Duration::from_millis(250);

/// Godot's own times are in whole seconds, and would miss the second of two quick saves.
type Stamp = Option<(SystemTime, u64)>;

struct Watch {
    looked_at: Option<Instant>,
    folder: Option<(String, Vec<(String, Stamp)>)>,
    weapons: BTreeMap<InstanceId, Stamp>,
}

static WATCH: Mutex<Watch> =
    Mutex::new(Watch { looked_at: None, folder: None, weapons: BTreeMap::new() });

fn watch() -> MutexGuard<'static, Watch> {
    WATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stamp(file: &str) -> Stamp {
    let facts =
        std::fs::metadata(ProjectSettings::singleton().globalize_path(file).to_string()).ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

/// Called as the folder is read. True if it differs from the time before.
pub(super) fn note_folder() -> bool {
    let files = folder::list().into_iter().map(|file| (stamp(&file), file));
    let now = Some((folder::path(), files.map(|(stamp, file)| (file, stamp)).collect()));
    std::mem::replace(&mut watch().folder, now.clone()) != now
}

/// Keeps a weapon that a game is using in step with its file, if it has one of its own.
pub fn follow(weapon: &Gd<Resource>) {
    if let Some(stamp) = stamp(&weapon.get_path().to_string()) {
        watch().weapons.entry(weapon.instance_id()).or_insert(Some(stamp));
    }
}

pub fn look() {
    if watch().looked_at.is_some_and(|then| then.elapsed() < PAUSE) {
        return;
    }
    watch().looked_at = Some(Instant::now());
    if note_folder() {
        in_force::reload();
    }
    let weapons = std::mem::take(&mut watch().weapons);
    for (id, before) in weapons {
        let Ok(mut weapon) = Gd::<TandemWeapon>::try_from_instance_id(id) else { continue };
        let file = weapon.get_path().to_string();
        let now = stamp(&file);
        watch().weapons.insert(id, now);
        let saved = (now.is_some() && now != before).then(|| folder::load_saved(&file)).flatten();
        if let Some(saved) = saved.filter(|saved| saved.is_class("TandemWeapon")) {
            for property in ["preset", "overrides"] {
                weapon.set(property, &saved.get(property));
            }
        }
    }
}

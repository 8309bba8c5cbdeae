//! Noticing saves, in the editor and in the games that it runs.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use godot::prelude::*;

use super::current;
use super::folder::{self, Stamp, stamp};

const INTERVAL: Duration = Duration::from_millis(250);

struct Watch {
    looked_at: Option<Instant>,
    /// Each resource that follows its file, with the properties that it takes from there.
    resources: BTreeMap<InstanceId, (Stamp, &'static [&'static str])>,
}

static WATCH: Mutex<Watch> = Mutex::new(Watch { looked_at: None, resources: BTreeMap::new() });

fn watch() -> MutexGuard<'static, Watch> {
    WATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps `properties` of a resource that a game is using in step with its file, if it has its own.
pub fn follow(resource: &Gd<Resource>, properties: &'static [&'static str]) {
    if let stamp @ Some(_) = stamp(&resource.get_path().to_string()) {
        watch().resources.entry(resource.instance_id()).or_insert((stamp, properties));
    }
}

pub fn look() {
    if watch().looked_at.is_some_and(|then| then.elapsed() < INTERVAL) {
        return;
    }
    watch().looked_at = Some(Instant::now());
    if current::is_outdated() {
        current::reload();
    }
    let resources = std::mem::take(&mut watch().resources);
    for (id, (before, properties)) in resources {
        let Ok(mut resource) = Gd::<Resource>::try_from_instance_id(id) else { continue };
        let file = resource.get_path().to_string();
        let now = stamp(&file);
        watch().resources.insert(id, (now, properties));
        let saved = (now.is_some() && now != before).then(|| folder::load_saved(&file)).flatten();
        if let Some(saved) = saved.filter(|saved| saved.get_class() == resource.get_class()) {
            properties.iter().for_each(|&property| resource.set(property, &saved.get(property)));
        }
    }
}

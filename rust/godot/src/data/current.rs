//! The data that fights use now: the last that was read without a fault.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use godot::prelude::*;
use tandem_core::project::{Project, Source};
use tandem_core::tick::TickData;
use tandem_core::{DataError, Tuning};

use super::folder::{self, Stamps};

struct Current {
    /// `None` while the built-in data serves.
    project: Option<&'static Project>,
    sources: Vec<Source>,
    fault: Option<DataError>,
    revision: u64,
    /// The folder is read at its first use, as resources cannot be loaded while the library starts.
    is_unread: bool,
    stamps: Stamps,
}

static CURRENT: RwLock<Current> = RwLock::new(Current {
    project: None,
    sources: Vec::new(),
    fault: None,
    revision: 0,
    is_unread: false,
    stamps: Vec::new(),
});

fn current() -> RwLockReadGuard<'static, Current> {
    let state = CURRENT.read().unwrap_or_else(PoisonError::into_inner);
    if !state.is_unread {
        return state;
    }
    drop(state);
    reload();
    current()
}

fn current_mut() -> RwLockWriteGuard<'static, Current> {
    CURRENT.write().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn allow_loading() {
    current_mut().is_unread = true;
}

/// For the defaults of properties, which must not shift under the scenes that were saved with them.
pub fn built_in() -> &'static Tuning {
    Tuning::built_in().expect("`cargo xtask build` refuses faulty data")
}

pub fn built_in_tick() -> Arc<TickData> {
    TickData::built_in().expect("the cargo tests refuse faulty data")
}

pub fn tuning() -> &'static Tuning {
    current().project.map_or_else(built_in, |project| &project.tuning)
}

pub fn tick_data() -> Arc<TickData> {
    current().project.map_or_else(built_in_tick, |project| project.tick.clone())
}

/// Grows whenever the folder is read.
pub fn revision() -> u64 {
    current().revision
}

/// Why the folder, as it was last read, is not in use.
pub fn fault() -> Option<DataError> {
    current().fault.clone()
}

/// Whether anything in the folder has been saved, added or removed since it was read.
pub(super) fn is_outdated() -> bool {
    folder::stamps() != current().stamps
}

pub fn reload() -> Option<DataError> {
    current_mut().is_unread = false;
    // No lock is held while resources load, since they may ask for the data.
    let (stamps, sources) = (folder::stamps(), folder::read(None));
    let mut state = current_mut();
    state.fault = sources.and_then(|sources| state.adopt(sources)).err();
    (state.stamps, state.revision) = (stamps, state.revision + 1);
    let kept = if state.project.is_some() { "last good" } else { "built-in" };
    let fault = state.fault.clone();
    drop(state);
    fault.inspect(|fault| godot_error!("Tandem: {fault}. The {kept} data stays in use."))
}

/// What would be wrong with the folder if this were saved in it.
pub fn try_out(source: Source) -> Option<DataError> {
    folder::read(Some(source)).and_then(|sources| Project::new(&sources)).err()
}

impl Current {
    fn adopt(&mut self, sources: Vec<Source>) -> Result<(), DataError> {
        if sources != self.sources {
            // Each save leaks its data, so that callers can keep a plain reference.
            self.project = Some(Box::leak(Box::new(Project::new(&sources)?)));
            self.sources = sources;
        }
        Ok(())
    }
}

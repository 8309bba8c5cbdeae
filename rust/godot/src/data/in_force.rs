//! The data that fights use now: the last that was read without a fault.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::prelude::*;
use tandem_core::tick::TickData;
use tandem_core::{DataError, Files, Tuning};

use super::folder::{self, Source};

/// The part of the folder that holds tick data, under any names.
const TICK: &str = "tick/";

struct InForce {
    tick: Option<Arc<TickData>>,
    tuning: Option<&'static Tuning>,
    sources: Vec<Source>,
    fault: Option<DataError>,
}

static IN_FORCE: Mutex<InForce> =
    Mutex::new(InForce { tick: None, tuning: None, sources: Vec::new(), fault: None });
static REVISION: AtomicU64 = AtomicU64::new(0);
/// The folder is read at its first use, as resources cannot be loaded while the library starts.
static IS_UNREAD: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Spares every step of every fighter the lock.
    static SEEN: Cell<Option<(u64, &'static Tuning)>> = const { Cell::new(None) };
}

fn in_force() -> MutexGuard<'static, InForce> {
    if IS_UNREAD.load(Ordering::Acquire) {
        reload();
    }
    IN_FORCE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn allow_loading() {
    IS_UNREAD.store(true, Ordering::Release);
    REVISION.fetch_add(1, Ordering::Release);
}

/// For the defaults of properties, which must not shift under the scenes that were saved with them.
pub fn built_in() -> &'static Tuning {
    Tuning::built_in().expect("`cargo xtask build` refuses faulty data")
}

pub fn tuning() -> &'static Tuning {
    let now = revision();
    match SEEN.get() {
        Some((seen, tuning)) if seen == now => tuning,
        _ => {
            let tuning = in_force().tuning.unwrap_or_else(built_in);
            SEEN.set(Some((now, tuning)));
            tuning
        }
    }
}

pub fn tick_data() -> Arc<TickData> {
    in_force().tick.clone().unwrap_or_else(crate::tick::built_in)
}

/// Grows whenever the folder is read.
pub fn revision() -> u64 {
    REVISION.load(Ordering::Acquire)
}

/// Why the folder, as it was last read, is not in force.
pub fn fault() -> Option<DataError> {
    in_force().fault.clone()
}

pub fn reload() -> Option<DataError> {
    IS_UNREAD.store(false, Ordering::Release);
    #[cfg(feature = "editor")]
    super::watch::note_folder();
    let sources = folder::read();
    let mut state = in_force();
    state.fault = sources.and_then(|sources| state.adopt(sources)).err();
    let (fault, has_own) = (state.fault.clone(), state.tuning.is_some());
    drop(state);
    REVISION.fetch_add(1, Ordering::Release);
    if let Some(fault) = &fault {
        let kept = if has_own { "last good" } else { "built-in" };
        godot_error!("Tandem: {fault}. The {kept} data stays in use.");
    }
    fault
}

/// What would be wrong with the folder if this were saved in it.
pub fn try_out(source: Source) -> Option<DataError> {
    let check = folder::read_with(Some(source)).and_then(|sources| build(&sources));
    check.err()
}

impl InForce {
    fn adopt(&mut self, sources: Vec<Source>) -> Result<(), DataError> {
        if sources != self.sources {
            let (tuning, tick) = build(&sources)?;
            // A few kilobytes for each save, so that no reader needs a lock or a count.
            self.tuning = Some(Box::leak(Box::new(tuning)));
            self.tick = Some(tick);
            self.sources = sources;
        }
        Ok(())
    }
}

fn build(sources: &[Source]) -> Result<(Tuning, Arc<TickData>), DataError> {
    let (mut files, mut tick_files) = (Files::built_in()?, Vec::new());
    for Source { path, origin, text, .. } in sources {
        if path.starts_with(TICK) {
            tick_files.push((&**origin, &**text));
        } else {
            files.lay_text(path, origin, text)?;
        }
    }
    Ok((Tuning::new(&files)?, TickData::built_in()?.with_files(&tick_files)?))
}

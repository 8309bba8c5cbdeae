//! A pass is one round of steps: a physics frame, or one turn of a game's own loop of `advance`
//! calls. The scene is read at most once in each.

use std::cell::Cell;

use godot::classes::Engine;
use godot::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Pass {
    pub number: u64,
    /// The physics and process frames in which it began.
    frames: (u64, u64),
    /// Seconds that games have advanced by hand.
    manual_time: f64,
}

thread_local! {
    static PASS: Cell<Pass> = Cell::default();
}

impl Pass {
    pub fn current() -> Self {
        PASS.get()
    }

    pub fn time(self) -> f64 {
        let ticks_per_second = Engine::singleton().get_physics_ticks_per_second();
        self.frames.0 as f64 / f64::from(ticks_per_second) + self.manual_time
    }
}

fn frames() -> (u64, u64) {
    let engine = Engine::singleton();
    (engine.get_physics_frames(), engine.get_process_frames())
}

/// Whatever was read before now is stale.
pub fn begin_pass() {
    PASS.set(Pass { number: PASS.get().number + 1, frames: frames(), ..PASS.get() });
}

/// One caller from outside the physics frame's own round of steps.
#[derive(Default)]
pub struct Reader {
    last_pass: Option<u64>,
}

impl Reader {
    /// Begins a new pass if this caller has had its turn, since the game may have moved things.
    pub fn take_turn(&mut self, delta: f64) {
        let pass = PASS.get();
        if self.last_pass.is_none_or(|last| last == pass.number) || pass.frames != frames() {
            let elapsed = if delta.is_finite() { delta.clamp(0.0, 1.0) } else { 0.0 };
            PASS.set(Pass { manual_time: pass.manual_time + elapsed, ..pass });
            begin_pass();
        }
        self.last_pass = Some(PASS.get().number);
    }
}

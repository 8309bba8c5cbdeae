//! Not looking in every frame for what is not there.

use godot::classes::Engine;
use godot::prelude::*;

const FRAMES_BETWEEN_SEARCHES: u64 = 15;

/// Spaces out the searches for something that is missing.
#[derive(Default)]
pub struct RetryTimer {
    until_frame: u64,
}

impl RetryTimer {
    /// True if the wait is over, which also starts the next wait.
    pub fn is_over(&mut self) -> bool {
        let frame = Engine::singleton().get_physics_frames();
        let is_over = frame >= self.until_frame;
        if is_over {
            self.until_frame = frame + FRAMES_BETWEEN_SEARCHES;
        }
        is_over
    }
}

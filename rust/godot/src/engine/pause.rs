//! Not looking in every frame for what is not there.

use godot::classes::Engine;
use godot::prelude::*;

/// Physics frames between two searches for a part that is missing.
const SEARCH_PAUSE: u64 = 15;

/// Spaces out the searches for something that is missing.
#[derive(Default)]
pub struct Pause {
    until_frame: u64,
}

impl Pause {
    /// If it is, the next one begins.
    pub fn is_over(&mut self) -> bool {
        let frame = Engine::singleton().get_physics_frames();
        let is_over = frame >= self.until_frame;
        if is_over {
            self.until_frame = frame + SEARCH_PAUSE;
        }
        is_over
    }
}

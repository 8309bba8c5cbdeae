//! The world as bytes, and what its nodes do when it is restored.

use godot::prelude::*;

use super::{TandemTickWorld, ground};
use crate::engine::NodeRef;
use crate::saving::refuse;

#[godot_api(secondary)]
impl TandemTickWorld {
    /// Its fighters, fights, projectiles, blocked tiles, time and dice as bytes, for `load_state`.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.prepare();
        self.core.save_state().into()
    }

    /// Takes back what `save_state` gave, with no signal. Load the game's data first. Each
    /// `TandemTickFighter3D` finds its fighter by id. Bad data is refused with an error and false.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let this = NodeRef::to(&this);
        let outcome = this.with(|this| {
            this.follow_data();
            this.dismiss_departed();
            this.core.load_state(bytes.as_slice()).inspect(|()| {
                this.core.grid.set_bounds(ground::corners(this.bounds));
                (this.coasting, this.has_dice) = (Some(this.core.clock), true);
                this.looks += 1;
                this.restore_shots();
            })
        });
        let is_loaded =
            outcome.is_some_and(|outcome| outcome.inspect_err(|error| refuse(this, error)).is_ok());
        this.run_ticks(0, 0.0);
        is_loaded
    }
}

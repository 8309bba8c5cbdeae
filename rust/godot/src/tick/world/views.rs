//! One player's view of the world, taken on a server and applied on a client.

use godot::prelude::*;

use super::TandemTickWorld;
use crate::engine::NodeRef;

#[godot_api(secondary)]
impl TandemTickWorld {
    /// What has changed near a player since its view was last taken, for `apply_view` on its client.
    /// The first view is whole. Levels, XP, ammunition and refusals are in it for that player alone.
    /// Empty, with a warning, if the id is not a player's.
    #[func(gd_self)]
    fn take_view(this: Gd<Self>, id: String) -> PackedByteArray {
        let mut view = Vec::new();
        NodeRef::to(&this)
            .set_up("take_view", &id, |this| this.core.take_view(&id).map(|bytes| view = bytes));
        view.into()
    }

    /// Makes a player's next view whole, as for a client that has reconnected.
    #[func(gd_self)]
    fn reset_view(this: Gd<Self>, id: String) -> GString {
        NodeRef::to(&this).set_up("reset_view", &id, |this| this.core.reset_view(&id))
    }

    /// Makes this world show what a server's `take_view` gave, then sends that view's signals and
    /// `ticked`. Apply every view, in order, with `auto_advance` off. Bad data is refused with an
    /// error and false.
    #[func(gd_self)]
    fn apply_view(this: Gd<Self>, view: PackedByteArray) -> bool {
        NodeRef::to(&this).replace_state(|this| {
            this.core.apply_view(view.as_slice())?;
            this.coasting = Some(this.core.clock);
            this.update_heights(true);
            this.post_events();
            this.post_tick();
            Ok(())
        })
    }
}

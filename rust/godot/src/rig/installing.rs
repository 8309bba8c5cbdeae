//! Putting the rig's own copy of a clip on a player.

use godot::classes::{Animation, AnimationLibrary, AnimationPlayer};
use godot::prelude::*;

use super::sources::OWN_LIBRARY;
use crate::engine::NodeRef;

/// Returns the copy's name on the player.
pub fn install(
    player: NodeRef<AnimationPlayer>,
    clip: &Gd<Animation>,
    label: &str,
) -> Option<String> {
    let mut library = own_library(&mut player.get()?);
    let stem = label.replace(['/', ':', ',', '['], "_");
    let mut name = if stem.is_empty() { "clip".to_owned() } else { stem };
    while library.has_animation(&name) && library.get_animation(&name).as_ref() != Some(clip) {
        name.push('_');
    }
    if !library.has_animation(&name) {
        // A player points into its table of clips, and crashes if that grows while it has one.
        let playback = Playback::stop(&mut player.get()?);
        library.add_animation(&name, clip);
        if let Some(playback) = playback {
            playback.resume(player);
        }
    }
    Some(format!("{OWN_LIBRARY}/{name}"))
}

fn own_library(player: &mut Gd<AnimationPlayer>) -> Gd<AnimationLibrary> {
    let existing = player
        .has_animation_library(OWN_LIBRARY)
        .then(|| player.get_animation_library(OWN_LIBRARY));
    existing.flatten().unwrap_or_else(|| {
        let library = AnimationLibrary::new_gd();
        player.add_animation_library(OWN_LIBRARY, &library);
        library
    })
}

/// What a player was playing.
struct Playback {
    name: StringName,
    section: (f64, f64),
    position: f64,
    speed: f32,
    queue: PackedStringArray,
}

impl Playback {
    /// Leaves the pose as it is.
    fn stop(player: &mut Gd<AnimationPlayer>) -> Option<Self> {
        let playback = player.is_playing().then(|| Self {
            name: StringName::from(&player.get_current_animation()),
            section: (player.get_section_start_time(), player.get_section_end_time()),
            position: player.get_current_animation_position(),
            speed: player.get_playing_speed() / player.get_speed_scale(),
            queue: player.get_queue(),
        });
        player.stop_ex().keep_state(true).done();
        playback
    }

    fn resume(self, player: NodeRef<AnimationPlayer>) -> Option<()> {
        let speed = if self.speed.is_finite() { self.speed } else { 1.0 };
        let mut live = player.get()?;
        let section = live.play_section_ex().name(&self.name).custom_blend(0.0).custom_speed(speed);
        section.start_time(self.section.0).end_time(self.section.1).done();
        player.get()?.seek(self.position);
        for name in self.queue.as_slice() {
            player.get()?.queue(&StringName::from(name));
        }
        Some(())
    }
}

//! Putting the rig's own copy of a clip on a player.

use godot::classes::{Animation, AnimationLibrary, AnimationPlayer};
use godot::prelude::*;

use super::listing::OWN_LIBRARY;
use crate::engine::NodeRef;

/// Returns the copy's name on the player.
pub fn install(
    player: NodeRef<AnimationPlayer>,
    clip: &Gd<Animation>,
    label: &str,
) -> Option<String> {
    let mut live = player.get()?;
    let old = live
        .has_animation_library(OWN_LIBRARY)
        .then(|| live.get_animation_library(OWN_LIBRARY))
        .flatten();
    let holds =
        |name: &str| old.as_ref().filter(|old| old.has_animation(name))?.get_animation(name);
    let stem = label.replace(['/', ':', ',', '['], "_");
    let mut name = if stem.is_empty() { "clip".to_owned() } else { stem };
    while holds(&name).is_some_and(|held| held != *clip) {
        name.push('_');
    }
    if holds(&name).is_none() {
        // A player points into its table of clips, and crashes if that grows while it has one. So
        // this one is stopped, and the library, which a duplicate's player may share, is replaced.
        let mut library = AnimationLibrary::new_gd();
        library.add_animation(&name, clip);
        for kept in
            old.iter().flat_map(|old| old.get_animation_list().iter_shared().collect::<Vec<_>>())
        {
            library.add_animation(&kept, holds(&kept.to_string()).as_ref());
        }
        let playback = Playback::stop(&mut live);
        if old.is_some() {
            player.get()?.remove_animation_library(OWN_LIBRARY);
        }
        player.get()?.add_animation_library(OWN_LIBRARY, &library);
        if let Some(playback) = playback {
            playback.resume(player);
        }
    }
    Some(format!("{OWN_LIBRARY}/{name}"))
}

/// What a player was playing.
struct Playback {
    is_paused: bool,
    name: StringName,
    section: (f64, f64),
    position: f64,
    speed: f32,
    queue: PackedStringArray,
}

impl Playback {
    /// Leaves the pose as it is.
    fn stop(player: &mut Gd<AnimationPlayer>) -> Option<Self> {
        // Only later versions of Godot tell a paused player from a stopped one.
        let is_paused = !player.is_playing()
            && player.try_call("is_animation_active", &[]).is_ok_and(|is| is.booleanize());
        let playback = (is_paused || player.is_playing()).then(|| Self {
            is_paused,
            name: StringName::from(&player.get_assigned_animation()),
            section: (player.get_section_start_time(), player.get_section_end_time()),
            position: player.get_current_animation_position(),
            speed: player.get_playing_speed() / player.get_speed_scale(),
            queue: player.get_queue(),
        });
        player.stop_ex().keep_state(true).done();
        playback
    }

    fn resume(self, player: NodeRef<AnimationPlayer>) -> Option<()> {
        let speed = if self.speed.is_normal() { self.speed } else { 1.0 };
        let mut live = player.get()?;
        let section = live.play_section_ex().name(&self.name).custom_blend(0.0).custom_speed(speed);
        section.start_time(self.section.0).end_time(self.section.1).done();
        player.get()?.seek(self.position);
        if self.is_paused {
            player.get()?.pause();
        }
        for name in self.queue.as_slice() {
            player.get()?.queue(&StringName::from(name));
        }
        Some(())
    }
}

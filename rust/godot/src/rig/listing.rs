//! The clips that a model or a pack offers.

use godot::classes::{Animation, AnimationLibrary, AnimationPlayer};
use godot::prelude::*;

use crate::engine::find_part;
use crate::tuning;

/// Where the rig keeps its prepared copies on the player.
pub const OWN_LIBRARY: &str = "tandem";

#[derive(Clone)]
pub struct NamedClip {
    pub name: String,
    /// What roles are guessed from: the name or, where that says nothing, its file's or library's.
    pub label: String,
    pub animation: Gd<Animation>,
    /// False if it is from a pack, so that its tracks name another skeleton.
    pub on_model: bool,
}

pub fn of_model(player: &AnimationPlayer) -> Vec<NamedClip> {
    let libraries = player.get_animation_library_list();
    let libraries = libraries.iter_shared().filter(|name| *name != OWN_LIBRARY);
    let listed =
        libraries.filter_map(|name| Some((name.to_string(), player.get_animation_library(&name)?)));
    let full_name = |library: &str, clip: NamedClip| match library {
        "" => NamedClip { on_model: true, ..clip },
        _ => NamedClip { name: format!("{library}/{}", clip.name), on_model: true, ..clip },
    };
    listed
        .flat_map(|(name, library)| {
            of_library(&library, &name).into_iter().map(move |clip| full_name(&name, clip))
        })
        .collect()
}

/// `None` for a resource of a kind that holds no clips.
pub fn of_pack(pack: &Gd<Resource>) -> Option<Vec<NamedClip>> {
    let path = pack.get_path();
    let file = if path.is_empty() || path.contains("::") {
        pack.get_name()
    } else {
        path.get_file().get_basename()
    };
    let file = file.to_string();
    if let Ok(animation) = pack.clone().try_cast::<Animation>() {
        return Some(vec![NamedClip {
            name: file.clone(),
            label: file,
            animation,
            on_model: false,
        }]);
    }
    if let Ok(library) = pack.clone().try_cast::<AnimationLibrary>() {
        return Some(of_library(&library, &file));
    }
    let scene = pack
        .clone()
        .try_cast::<PackedScene>()
        .ok()
        .filter(|scene| scene.can_instantiate())?
        .instantiate()?;
    let player = scene.clone().try_cast::<AnimationPlayer>().ok().or_else(|| find_part(&scene));
    let clips = player.map(|player| of_model(&player)).unwrap_or_default();
    scene.free();
    Some(label_lone_clip(
        clips.into_iter().map(|clip| NamedClip { on_model: false, ..clip }).collect(),
        &file,
    ))
}

fn of_library(library: &AnimationLibrary, title: &str) -> Vec<NamedClip> {
    let names = library.get_animation_list();
    let clips = names.iter_shared().filter_map(|name| {
        let animation = library.get_animation(&name)?;
        Some(NamedClip {
            name: name.to_string(),
            label: name.to_string(),
            animation,
            on_model: false,
        })
    });
    label_lone_clip(clips.filter(|clip| !tuning().rig_names.is_filler(&clip.name)).collect(), title)
}

/// Mixamo gives one clip a file, and every clip the same name.
fn label_lone_clip(mut clips: Vec<NamedClip>, title: &str) -> Vec<NamedClip> {
    if let [only] = &mut clips[..]
        && !title.is_empty()
        && !tuning().rig_names.is_telling(&only.label)
    {
        title.clone_into(&mut only.label);
    }
    clips
}

//! What the editor asks of a rig. None of this puts anything on the player.

use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use tandem_core::animation_tree::TreeClip;
use tandem_core::{attack_clip, attack_step};

use super::mixer::skinned_scene;
use super::packs::PackCache;
use super::settings::Settings;
use super::{TandemRig, listing};
use crate::editor::problems;
use crate::engine::{NodeRef, body_of};
use crate::tuning;

/// The name of what plays a role, and for how many seconds.
type Preview = Result<Option<(String, Option<f64>)>, String>;

#[godot_api(secondary)]
impl TandemRig {
    #[func]
    pub(super) fn _get_setup_problems(&self) -> PackedStringArray {
        let settings = self.read_settings();
        let has_skeleton = body_of(&self.base()).and_then(|body| skinned_scene(&body)).is_some();
        if self.mixer_as::<AnimationMixer>().is_none() && !(has_skeleton && settings.has_packs()) {
            return problems([Some("It has nothing to animate. Put it beside a model that has an AnimationPlayer, or beside a rigged model and give it packs.".into())]);
        }
        let packs = (settings.non_packs.iter())
            .map(|pack| Some(format!("The pack \"{pack}\" cannot be loaded. Mend it in packs.")));
        let mut preview = self.previewer(&settings);
        let roles = settings.requests.keys().map(|role| {
            Some(format!("The clip for \"{role}\" {}. Mend it in clips.", preview(role).err()?))
        });
        problems(packs.chain(roles))
    }

    // By role: {clip, seconds}, less whatever is not known.
    #[func]
    fn _get_roles(&self, steps: u32) -> VarDictionary {
        let settings = self.read_settings();
        let mut preview = self.previewer(&settings);
        let mut clip_for = |role: &str| preview(role).ok().flatten();
        let mut roles = VarDictionary::new();
        for role in settings.roles(steps) {
            let found = match attack_step(&role) {
                Some(step) => attack_clip(step, &mut clip_for),
                None => clip_for(&role),
            };
            let mut facts = VarDictionary::new();
            if let Some((clip, seconds)) = found {
                facts.set("clip", clip);
                if let Some(seconds) = seconds.filter(|seconds| seconds.is_finite()) {
                    facts.set("seconds", seconds);
                }
            }
            roles.set(role, &facts);
        }
        roles
    }

    #[func]
    fn _get_clip_names(&self) -> PackedStringArray {
        if let Some(tree) = self.mixer_as::<AnimationTree>() {
            return NodeRef::to(&tree)
                .clips()
                .iter()
                .map(|clip| GString::from(&clip.name))
                .collect();
        }
        let Settings { weapon_pack, packs, .. } = self.read_settings();
        let packs = weapon_pack.iter().chain(&packs).filter_map(listing::of_pack);
        let own = self.mixer_as::<AnimationPlayer>().map(|player| listing::of_model(&player));
        packs.chain(own).flatten().map(|clip| GString::from(&clip.label)).collect()
    }
}

impl TandemRig {
    fn mixer_as<T: Inherits<AnimationMixer>>(&self) -> Option<Gd<T>> {
        self.choose_mixer(&body_of(&self.base())?)?.try_cast().ok()
    }

    fn previewer(&self, settings: &Settings) -> impl FnMut(&str) -> Preview {
        let (player, tree) = (self.mixer_as::<AnimationPlayer>(), self.mixer_as::<AnimationTree>());
        let tree = NodeRef::from(tree.as_ref());
        let in_tree = tree.clips();
        let speed = player.as_ref().map_or(1.0, |player| player.get_speed_scale().abs().into());
        let mut packs = PackCache::new(settings);
        move |role| {
            let request = settings.request(role)?;
            if tree.id().is_some() {
                let clip = TreeClip::find(&in_tree, role, &request.names, &tuning().rig_names)?;
                return Ok(clip.map(|clip| (clip.name.clone(), clip.seconds(&tree))));
            }
            let Some(clip) = packs.find(role, &request, player.as_ref().into())? else {
                return Ok(None);
            };
            let (from, to) = request.section(&clip.animation)?;
            Ok(Some((clip.label, Some((to - from) / (request.speed * speed)))))
        }
    }
}

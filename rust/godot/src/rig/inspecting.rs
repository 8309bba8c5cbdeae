//! What the editor asks of a rig. Unlike a cue, none of this puts anything on the player.

use super::Inner;
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use tandem_core::attack_role;

use super::cast::skinned_scene;
use super::cues::{Cupboard, USUAL_STEPS};
use super::settings::Settings;
use super::{TandemRig, sources, tree};
use crate::editor::problems;
use crate::engine::{NodeRef, body_of};
use crate::tuning;

/// The name of what plays a role, and for how many seconds.
type Preview = Result<Option<(String, Option<f64>)>, String>;

#[godot_api(secondary)]
impl TandemRig {
    #[func]
    pub(super) fn _get_setup_problems(&self) -> PackedStringArray {
        let this = &*self.inner.borrow();
        let settings = this.read_settings();
        let has_skeleton = body_of(&this.own).and_then(|body| skinned_scene(&body)).is_some();
        let is_idle = this.found_mixer().is_none() && !(has_skeleton && this.has_packs());
        if is_idle {
            return problems([Some("It has nothing to animate. Put it beside a model that has an AnimationPlayer, or beside a rigged model and give it packs.".into())]);
        }
        let packs = settings
            .non_packs
            .iter()
            .map(|pack| Some(format!("The pack \"{pack}\" cannot be loaded. Mend it in packs.")));
        let roles = this.previews(&settings, settings.requests.keys().cloned()).into_iter().map(
            |(role, preview)| {
                preview
                    .err()
                    .map(|fault| format!("The clip for \"{role}\" {fault}. Mend it in clips."))
            },
        );
        problems(packs.chain(roles))
    }

    // By role: {clip, seconds}, less whatever is not known.
    #[func]
    fn _get_roles(&self, steps: u32) -> VarDictionary {
        let this = &*self.inner.borrow();
        let settings = this.read_settings();
        let usual = tuning().rig_names.roles().map(str::to_owned);
        let attacks = (1..=steps.max(USUAL_STEPS)).map(attack_role);
        let mut roles = VarDictionary::new();
        for (role, preview) in
            this.previews(&settings, attacks.chain(usual).chain(settings.requests.keys().cloned()))
        {
            let mut facts = VarDictionary::new();
            if let Ok(Some((clip, seconds))) = preview {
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
        let this = &*self.inner.borrow();
        let settings = this.read_settings();
        let names = match this.found::<AnimationTree>() {
            Some(tree) => tree::names(NodeRef::to(&tree)),
            None => {
                let packs =
                    settings.weapon_pack.iter().chain(&settings.packs).filter_map(sources::of_pack);
                let own = this.found::<AnimationPlayer>().map(|player| sources::of_model(&player));
                packs.chain(own).flatten().map(|clip| clip.label).collect()
            }
        };
        names.iter().map(GString::from).collect()
    }
}

impl Inner {
    fn found_mixer(&self) -> Option<Gd<AnimationMixer>> {
        let body = body_of(&self.own)?;
        self.choose_mixer(&body, &self.model.get().unwrap_or_else(|| body.clone()))
    }

    fn found<T: Inherits<AnimationMixer>>(&self) -> Option<Gd<T>> {
        self.found_mixer()?.try_cast().ok()
    }

    fn previews(
        &self,
        settings: &Settings,
        roles: impl Iterator<Item = String>,
    ) -> Vec<(String, Preview)> {
        let (player, tree) = (self.found::<AnimationPlayer>(), self.found::<AnimationTree>());
        let pace = player.as_ref().map_or(1.0, |player| player.get_speed_scale().abs().into());
        let mut cupboard = Cupboard::new(settings);
        let mut preview = |role: &str| -> Preview {
            let request = settings.requests.get(role).cloned().unwrap_or(Some(Default::default()));
            let request = request.ok_or("is neither a name, a pack nor a TandemClip")?;
            if let Some(tree) = &tree {
                let slot = tree::find(NodeRef::to(tree), role, &request.names)?;
                return Ok(slot.map(|slot| (slot.name.to_string(), slot.seconds())));
            }
            let Some(clip) = cupboard.find(role, &request, player.as_ref().into())? else {
                return Ok(None);
            };
            let (from, to) = request.section(&clip.animation)?;
            Ok(Some((clip.label, Some((to - from) / (request.speed * pace)))))
        };
        roles.map(|role| (preview(&role), role)).map(|(preview, role)| (role, preview)).collect()
    }
}

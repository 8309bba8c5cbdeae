//! Finding a role's clip in the packs and the model, and putting it on the player.

use godot::classes::AnimationPlayer;
use godot::prelude::*;
use tandem_core::companion::Gait;

use super::clip::ClipRequest;
use super::fitting::ClipTarget;
use super::installing::install;
use super::listing::{self, NamedClip};
use super::playable::PlayerClip;
use super::settings::Settings;
use crate::engine::NodeRef;
use crate::tuning;

/// The rig's packs, each opened at most once. Errors complete the sentence "Its clip…".
pub struct PackCache<'a> {
    settings: &'a Settings,
    opened: Vec<(Gd<Resource>, Option<Vec<NamedClip>>)>,
}

impl<'a> PackCache<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, opened: Vec::new() }
    }

    /// Finds the role's clip, and gives the player a copy if the clip must be changed to fit.
    pub fn prepare(
        &mut self,
        role: &str,
        request: &ClipRequest,
        looping: bool,
        player: NodeRef<AnimationPlayer>,
    ) -> Result<Option<PlayerClip>, String> {
        let found = self.find(role, request, player)?;
        let root = player.get().and_then(|live| live.get_node_or_null(&live.get_root_node()));
        let Some((clip, root)) = found.zip(root) else {
            return Ok(None);
        };
        let fitted = ClipTarget::of(root)
            .fit(&clip, looping, self.settings.strip)
            .ok_or_else(|| format!("\"{}\" moves no bone that the model has", clip.label))?;
        let section = request.section(&fitted)?;
        let is_own = fitted == clip.animation;
        let name = if is_own { Some(clip.name) } else { install(player, &fitted, &clip.label) };
        Ok(name.map(|name| PlayerClip { player, name, section, speed: request.speed }))
    }

    pub fn find(
        &mut self,
        role: &str,
        request: &ClipRequest,
        player: NodeRef<AnimationPlayer>,
    ) -> Result<Option<NamedClip>, String> {
        let lists = match &request.source {
            Some(source) => vec![self.open([source])?],
            None => {
                // Weapon packs carry only a dash, so locomotion never comes from them.
                let travels = matches!(Gait::of_role(role), Some(Gait::Walk | Gait::Run));
                let Settings { weapon_pack, packs, .. } = self.settings;
                vec![
                    self.open(weapon_pack.iter().filter(|_| !travels))?,
                    self.open(packs)?,
                    player.get().map(|player| listing::of_model(&player)).unwrap_or_default(),
                ]
            }
        };
        let named = |name: &str| {
            lists.iter().flatten().find(|clip| clip.name == name || clip.label == name)
        };
        if !request.names.is_empty() {
            return request
                .names
                .iter()
                .find_map(|name| named(name))
                .cloned()
                .map(Some)
                .ok_or_else(|| {
                    format!(
                        "\"{}\" is not in the model or its packs",
                        request.names.join("\" or \"")
                    )
                });
        }
        if let Some(exact) = named(role).filter(|_| !tuning().rig_names.is_listed(role)) {
            return Ok(Some(exact.clone()));
        }
        Ok(lists.iter().find_map(|list| {
            let labels: Vec<&str> = list.iter().map(|clip| &*clip.label).collect();
            let only = (request.source.is_some() && list.len() == 1).then_some(0);
            list.get(only.or_else(|| tuning().rig_names.guess_clip(role, &labels))?).cloned()
        }))
    }

    fn open<'p>(
        &mut self,
        packs: impl IntoIterator<Item = &'p Gd<Resource>>,
    ) -> Result<Vec<NamedClip>, String> {
        let mut clips = Vec::new();
        for pack in packs {
            let known = self.opened.iter().position(|(opened, _)| opened == pack);
            let index = known.unwrap_or_else(|| {
                self.opened.push((pack.clone(), listing::of_pack(pack)));
                self.opened.len() - 1
            });
            clips.extend(self.opened[index].1.clone().ok_or_else(|| {
                format!("is sought in {pack}, which is no model, AnimationLibrary or Animation")
            })?);
        }
        Ok(clips)
    }
}

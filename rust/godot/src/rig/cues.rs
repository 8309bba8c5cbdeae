//! Deciding what plays each role, and putting it on the player.

use godot::classes::AnimationPlayer;
use godot::prelude::*;
use tandem_core::attack_role;
use tandem_core::companion::Gait;

use super::TandemRig;
use super::cast::Mixer;
use super::clip::Request;
use super::installing::install;
use super::prepare::Stage;
use super::settings::Settings;
use super::sources::{self, Source};
use super::tree::{self, Slot};
use crate::engine::{NodeRef, warn};
use crate::tuning;

/// Attack roles that are made ready before they are asked for.
pub(super) const USUAL_STEPS: u32 = 4;

#[derive(Clone)]
pub enum Cue {
    Clip(ClipCue),
    Slot(Slot),
}

#[derive(Clone)]
pub struct ClipCue {
    pub player: NodeRef<AnimationPlayer>,
    pub name: StringName,
    /// From and to, in the clip's own seconds.
    pub section: (f64, f64),
    pub speed: f64,
}

impl Cue {
    pub fn name(&self) -> StringName {
        match self {
            Self::Clip(clip) => clip.name.clone(),
            Self::Slot(slot) => slot.name.clone(),
        }
    }
}

impl NodeRef<TandemRig> {
    /// What plays a role. A fault in what the user asked for is reported here; a mere absence is not.
    pub(super) fn cue(self, role: &str) -> Option<Cue> {
        let mixer = self.mixer(true)?;
        let (settings, known, is_fresh) = self.with(|this| {
            let settings = this.read_settings();
            if settings != this.settings {
                this.settings = settings.clone();
                this.cues.clear();
            }
            (settings, this.cues.get(role).cloned(), this.cues.is_empty())
        })?;
        if let Some(known) = known {
            return known;
        }
        for value in &settings.non_packs {
            self.warn_of(
                value,
                &format!("cannot load the pack \"{value}\". Mend it in the rig's packs."),
            );
        }
        // All the usual roles go on at once, so that no pack is opened in the middle of a fight.
        let mut roles = vec![role.to_owned()];
        if is_fresh {
            let usual = tuning()
                .rig_names
                .roles()
                .map(str::to_owned)
                .chain((1..=USUAL_STEPS).map(attack_role));
            roles.extend(usual.chain(settings.requests.keys().cloned()));
        }
        let mut cupboard = Cupboard::new(&settings);
        for role in roles {
            let found = match (
                settings.requests.get(&role).cloned().unwrap_or_else(|| Some(Request::default())),
                mixer,
            ) {
                (None, _) => Err("is neither a name, a pack nor a TandemClip".to_owned()),
                (Some(request), Mixer::Player(player)) => cupboard.cue(&role, &request, player),
                (Some(request), Mixer::Tree(tree)) => {
                    tree::find(tree, &role, &request.names).map(|slot| slot.map(Cue::Slot))
                }
            };
            if let Err(fault) = &found {
                self.warn_of(&role, &format!("cannot play the role \"{role}\": its clip {fault}. Mend it in the rig's clips."));
            }
            self.with(|this| this.cues.insert(role, found.ok().flatten()))?;
        }
        self.with(|this| this.cues.get(role).cloned())??
    }

    /// Once for each `subject`.
    pub(super) fn warn_of(self, subject: &str, problem: &str) {
        if self.with(|this| this.warnings.is_new(subject)) == Some(true) {
            warn(self, problem);
        }
    }
}

/// The rig's packs, each opened at most once.
pub(super) struct Cupboard<'a> {
    settings: &'a Settings,
    opened: Vec<(Gd<Resource>, Option<Vec<Source>>)>,
}

impl<'a> Cupboard<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self { settings, opened: Vec::new() }
    }

    fn cue(
        &mut self,
        role: &str,
        request: &Request,
        player: NodeRef<AnimationPlayer>,
    ) -> Result<Option<Cue>, String> {
        let Some(source) = self.find(role, request, player)? else {
            return Ok(None);
        };
        let Some(root) = player.get().and_then(|live| live.get_node_or_null(&live.get_root_node()))
        else {
            return Ok(None);
        };
        let fitted =
            Stage::of(root).fit(&source, Gait::of_role(role).is_some(), self.settings.strip);
        let fitted = fitted
            .ok_or_else(|| format!("\"{}\" moves no bone that the model has", source.label))?;
        let section = request.section(&fitted)?;
        let name = if fitted == source.animation {
            Some(source.name)
        } else {
            install(player, &fitted, &source.label)
        };
        Ok(name.map(|name| {
            Cue::Clip(ClipCue {
                player,
                name: StringName::from(&name),
                section,
                speed: request.speed,
            })
        }))
    }

    pub(super) fn find(
        &mut self,
        role: &str,
        request: &Request,
        player: NodeRef<AnimationPlayer>,
    ) -> Result<Option<Source>, String> {
        let shelves = match &request.source {
            Some(source) => vec![self.open(source)?],
            None => {
                // Weapon packs carry only a dash, so locomotion never comes from them.
                let travels = matches!(Gait::of_role(role), Some(Gait::Walk | Gait::Run));
                let settings = self.settings;
                let weapons = settings
                    .weapon_pack
                    .iter()
                    .filter(|_| !travels)
                    .map(|pack| self.open(pack))
                    .next();
                let shared: Vec<_> =
                    settings.packs.iter().map(|pack| self.open(pack)).collect::<Result<_, _>>()?;
                let own = player.get().map(|player| sources::of_model(&player));
                vec![
                    weapons.transpose()?.unwrap_or_default(),
                    shared.concat(),
                    own.unwrap_or_default(),
                ]
            }
        };
        if !request.names.is_empty() {
            let named = |name: &String| {
                shelves.iter().flatten().find(|clip| clip.name == *name || clip.label == *name)
            };
            let found = request.names.iter().find_map(named).cloned();
            return found.map(Some).ok_or_else(|| {
                format!("\"{}\" is not in the model or its packs", request.names.join("\" or \""))
            });
        }
        let guess = |shelf: &Vec<Source>| {
            let labels: Vec<&str> = shelf.iter().map(|clip| &*clip.label).collect();
            let only = (request.source.is_some() && shelf.len() == 1).then_some(0);
            shelf.get(only.or_else(|| tuning().rig_names.guess_clip(role, &labels))?).cloned()
        };
        Ok(shelves.iter().find_map(guess))
    }

    fn open(&mut self, pack: &Gd<Resource>) -> Result<Vec<Source>, String> {
        let index =
            self.opened.iter().position(|(opened, _)| opened == pack).unwrap_or_else(|| {
                self.opened.push((pack.clone(), sources::of_pack(pack)));
                self.opened.len() - 1
            });
        self.opened[index].1.clone().ok_or_else(|| {
            format!("is sought in {pack}, which is no model, AnimationLibrary or Animation")
        })
    }
}

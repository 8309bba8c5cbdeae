//! The core's weapon that a resource stands for, and what serves while the resource is faulty.

use std::sync::Arc;

use godot::prelude::*;
use tandem_core::melee::Weapon;
use tandem_core::{DataError, Node, Shape};

use super::plain::edit_count;
use super::{TandemMove, TandemWeapon};
use crate::data::{revision, to_node, tuning};
use crate::engine::in_game;

/// Of the data, and of its moves: the count of edits to any, and which it has. A script can change
/// that list in place, with no setter.
type Revision = (u64, Option<(u64, u32)>);

/// The outcome of the last check.
#[derive(Default)]
pub(super) struct Checked {
    /// The weapon in use, with the revision that it was built on. An edit clears it.
    pub(super) in_use: Option<(Arc<Weapon>, Revision)>,
    last_good: Option<Arc<Weapon>>,
    /// The fault that was last reported, so that an edit of another field does not repeat it.
    reported: Option<DataError>,
}

impl TandemWeapon {
    /// What a fighter swings: its `resource`, else `unset`.
    pub fn or(resource: Option<&Gd<Self>>, unset: &Arc<Weapon>) -> Arc<Weapon> {
        resource.map_or_else(|| unset.clone(), |resource| resource.bind().weapon())
    }

    /// The checked weapon. If its values are faulty, the last good ones, or else the preset.
    pub(super) fn weapon(&self) -> Arc<Weapon> {
        let moves = &self.moves.0;
        let now = (revision(), (!moves.is_empty()).then(|| (edit_count(), moves.hash_u32())));
        if let Some((weapon, _)) = self.checked.borrow().in_use.as_ref().filter(|it| it.1 == now) {
            return weapon.clone();
        }
        let weapon = match self.build().map(Arc::new) {
            Ok(weapon) => {
                self.checked
                    .replace(Checked { last_good: Some(weapon.clone()), ..Checked::default() });
                weapon
            }
            Err(error) => Arc::new(self.stand_in(error)),
        };
        #[cfg(feature = "editor")]
        if in_game() {
            crate::data::watch::follow(&self.base(), &["preset", "overrides", "moves"]);
        }
        self.checked.borrow_mut().in_use = Some((weapon.clone(), now));
        weapon
    }

    pub fn build(&self) -> Result<Weapon, DataError> {
        tuning().build_weapon(&self.preset.to_string(), self.changed_fields())
    }

    fn stand_in(&self, error: DataError) -> Weapon {
        let (last_good, preset) = (self.checked.borrow().last_good.clone(), self.preset_weapon());
        let is_new =
            self.checked.borrow_mut().reported.replace(error.clone()).as_ref() != Some(&error);
        // The editor has the inspector and the configuration warnings to say so.
        if is_new && in_game() {
            let instead = match last_good {
                Some(_) => "Its last good values stay in use".into(),
                None => format!("The built-in {} is used instead", preset.name()),
            };
            let (path, name) = (self.base().get_path(), self.base().get_name());
            let title =
                [path, name].into_iter().find(|it| !it.is_empty()).unwrap_or(self.preset.clone());
            godot_error!("Tandem: weapon \"{title}\": {error}. {instead}.");
        }
        last_good.as_ref().unwrap_or(preset).standing_in(&self.changed_fields())
    }

    fn changed_fields(&self) -> Node {
        let mut changes = to_node(&self.changes.to_variant());
        let as_node = |item: Variant| match item.try_to::<Gd<TandemMove>>() {
            Ok(resource) => resource.bind().to_node(),
            Err(_) => to_node(&item),
        };
        // The inspector adds an empty slot before a move is put in it.
        let moves: Vec<Node> =
            self.moves.0.iter_shared().filter(|it| !it.is_nil()).map(as_node).collect();
        if let (Shape::Fields(fields), false) = (&mut changes.shape, moves.is_empty()) {
            fields.retain(|(name, _)| name != "moves");
            fields.push(("moves".into(), moves.into()));
        }
        changes
    }

    pub(super) fn preset_weapon(&self) -> &'static Arc<Weapon> {
        tuning().weapon_named(&self.preset.to_string()).unwrap_or(tuning().fallback_weapon())
    }
}

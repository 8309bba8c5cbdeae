//! What the user has asked of the rig.

use super::Inner;
use std::collections::BTreeMap;

use godot::prelude::*;

use super::clip::{Request, resource_in};
use crate::engine::{spelt, text};

/// All that the cues depend on. It is compared, since a Dictionary can change with no setter called.
#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    /// `None` for a value of no known form.
    pub requests: BTreeMap<String, Option<Request>>,
    pub packs: Vec<Gd<Resource>>,
    /// What `packs` holds that is no resource.
    pub non_packs: Vec<String>,
    pub weapon_pack: Option<Gd<Resource>>,
    pub strip: bool,
}

impl Inner {
    pub(super) fn has_packs(&self) -> bool {
        let Settings { requests, packs, non_packs, weapon_pack, .. } = self.read_settings();
        !packs.is_empty()
            || !non_packs.is_empty()
            || weapon_pack.is_some()
            || requests.values().flatten().any(|request| request.source.is_some())
    }

    pub(super) fn read_settings(&self) -> Settings {
        let requests = self
            .clips
            .0
            .iter_shared()
            .filter_map(|(role, value)| Some((text(&role)?, Request::read(&value))));
        let (mut packs, mut non_packs) = (Vec::new(), Vec::new());
        for value in self.packs.0.iter_shared() {
            match resource_in(&value) {
                Some(pack) => packs.extend(pack),
                None => non_packs.push(spelt(&value)),
            }
        }
        Settings {
            requests: requests.collect(),
            packs,
            non_packs,
            weapon_pack: self.weapon_pack.clone(),
            strip: self.strip_hip_travel,
        }
    }
}

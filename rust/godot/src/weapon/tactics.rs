//! Tactics in the inspector.

use std::cell::RefCell;
use std::sync::Arc;

use godot::prelude::*;
use tandem_core::action::Tactics;
use tandem_core::{DataError, Node};

use crate::data::choices::Choices;
use crate::data::{revision, to_node, tuning};
use crate::engine::in_game;
use crate::resources::{Overriding, resource};

const PREFERENCES: [&str; 4] = ["leaders_target", "nearest", "attacker_of_ally", "weakest"];

resource! {
    /// How one companion or enemy fights: a preset, and whatever you change about it.
    ///
    /// A fault is reported once. Until it is mended, the last good values serve, or else the preset.
    TandemTactics {
        /// `fighter`, `tank`, `archer`, `healer`, or one that you add to `tactics.ron`. The archer and
        /// the healer bring moves, for a fighter that has no `weapon`.
        #[init(val = "fighter".into())]
        preset,
        checked: RefCell<Checked>,
    }
    /// Whom it attacks first, where no order or threat decides. An enemy has no leader or ally to go
    /// by, and takes the nearest instead.
    #[export]
    prefers: GString,
    /// How far from its leader, or from its post, it fights. With 0, 12 m for a companion and 25 m for an enemy.
    #[export_group(name = "Distances")]
    #[export(range = (0.0, 50.0, 0.1, or_greater, suffix = "m"))]
    leash: f64,
    /// It backs away from a target that is nearer than this, if it has a move that reaches further.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m"))]
    min_distance: f64,
    /// It closes in on a target that is further than this. With 0, the reach of its moves decides.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "m"))]
    max_distance: f64,
    /// Its speed in a fight. With 0, 7 m/s for a companion and 4.5 m/s for an enemy.
    #[export_group(name = "Pace")]
    #[export(range = (0.0, 15.0, 0.1, or_greater, suffix = "m/s"))]
    speed: f64,
    /// Its speed on the way back. With 0, 10 m/s for a companion and 6 m/s for an enemy.
    #[export(range = (0.0, 15.0, 0.1, or_greater, suffix = "m/s"))]
    return_speed: f64,
    /// The pause between two strings of moves.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    rest_time: f64,
    /// Where a move has both links, the chance that it takes `next_strong`.
    #[export(range = (0.0, 1.0, 0.01))]
    strong_chance: f64,
    /// Multiplies the threat of its damage and its healing.
    #[export_group(name = "Role")]
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    threat_mult: f64,
    /// It heals the ally with the least health, if that is under this share of their maximum.
    #[export(range = (0.0, 1.0, 0.01))]
    heal_below: f64,
    /// Its heal raises a downed companion with this share of health. With 0 it raises nobody.
    #[export(range = (0.0, 1.0, 0.01))]
    revive_health: f64,
    /// An enemy notices a target that it can see within this distance.
    #[export_group(name = "Enemy")]
    #[export(range = (0.0, 40.0, 0.1, or_greater, suffix = "m"))]
    notice_distance: f64,
    /// It then alerts the other enemies within this distance.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m"))]
    alert_distance: f64,
    /// While it is idle, it strolls within this distance of its post.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m"))]
    wander_radius: f64,
    /// Each of its attacks winds up for at least this long.
    #[export(range = (0.0, 3.0, 0.05, or_greater, suffix = "s"))]
    least_wind_up: f64,
}

/// The outcome of the last check.
#[derive(Default)]
struct Checked {
    /// The revision of the data that it was made on. An edit clears it.
    revision: Option<u64>,
    last_good: Option<Arc<Tactics>>,
    reported: Option<DataError>,
}

impl Overriding for TandemTactics {
    fn inherited(&self, path: &[&str]) -> Option<Node> {
        self.preset_tactics().describe().find(path).cloned()
    }

    fn error(this: &Gd<Self>) -> Option<DataError> {
        this.bind().build().err()
    }

    fn choices(property: &str) -> Option<Choices> {
        match property {
            "preset" => Some(Choices::only(tuning().tactics_presets())),
            "prefers" => Some(Choices::only(PREFERENCES)),
            _ => None,
        }
    }

    /// A script that sets the preset's own value keeps it, since it may change the preset next.
    fn is_no_change(_property: &str, value: &Variant, inherited: &Variant) -> bool {
        !in_game() && value == inherited
    }

    fn after_edit(&mut self) {
        self.checked.get_mut().revision = None;
    }
}

impl TandemTactics {
    /// The checked tactics. If its values are faulty, the last good ones, or else the preset.
    pub fn tactics(&self) -> Arc<Tactics> {
        let mut checked = self.checked.borrow_mut();
        if checked.revision.replace(revision()) != Some(revision()) {
            match self.build() {
                Ok(tactics) => {
                    (checked.last_good, checked.reported) = (Some(Arc::new(tactics)), None)
                }
                // The editor has the inspector and the configuration warnings to say so.
                Err(error)
                    if checked.reported.replace(error.clone()).as_ref() != Some(&error)
                        && in_game() =>
                {
                    let name = Some(self.base().get_path())
                        .filter(|it| !it.is_empty())
                        .unwrap_or(self.preset.clone());
                    godot_error!(
                        "Tandem: tactics \"{name}\": {error}. Its last good values, or its preset, stay in use."
                    );
                }
                Err(_) => {}
            }
            #[cfg(feature = "editor")]
            if in_game() {
                crate::data::watch::follow(&self.base(), &["preset", "overrides"]);
            }
        }
        checked.last_good.as_ref().unwrap_or_else(|| self.preset_tactics()).clone()
    }

    pub fn build(&self) -> Result<Tactics, DataError> {
        tuning().build_tactics(&self.preset.to_string(), &to_node(&self.changes.to_variant()))
    }

    fn preset_tactics(&self) -> &'static Arc<Tactics> {
        tuning().tactics(&self.preset.to_string()).unwrap_or(tuning().fallback_tactics())
    }
}

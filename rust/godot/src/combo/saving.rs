//! A combo as a snapshot.

use super::Inner;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use tandem_core::melee::{Combo, Feedback, Tempo};
use tandem_core::snapshot::Saved;
use tandem_core::{Random, TargetId};

use super::TandemCombo3D;
use crate::engine::{NodeRef, dice};
use crate::saving::{References, SavedHit, from_bytes, to_bytes};

#[derive(PartialEq, Serialize, Deserialize)]
struct State {
    core: Combo,
    tempo: Tempo,
    random: Random,
    open_hit: Option<SavedHit>,
    references: References,
}

impl Saved for State {
    const KIND: &'static str = "TandemCombo3D";

    fn check(&self) -> Result<(), String> {
        self.core.check()
    }
}

impl State {
    fn handles_mut(&mut self) -> impl Iterator<Item = &mut TargetId> {
        self.core.handles_mut().chain(self.open_hit.iter_mut().map(|hit| &mut hit.attacker))
    }
}

impl Inner {
    pub(super) fn save(&mut self) -> PackedByteArray {
        self.apply_settings();
        let mut state = State {
            core: self.core.clone(),
            tempo: self.tempo,
            random: self.random.get_or_insert_with(|| dice(self.seed)).clone(),
            open_hit: self.open_hit.as_ref().map(SavedHit::from),
            references: References::default(),
        };
        let (mut references, own) = (References::default(), self.own.clone().upcast());
        state.handles_mut().for_each(|handle| references.note(&own, handle));
        to_bytes(&State { references, ..state })
    }
}

impl NodeRef<TandemCombo3D> {
    pub(super) fn load(self, bytes: &PackedByteArray) -> Option<()> {
        let mut state: State = from_bytes(self, bytes)?;
        let (references, own) = (std::mem::take(&mut state.references), self.get()?.upcast());
        state.handles_mut().for_each(|handle| references.resolve(&own, handle));
        let (step, fraction) = (state.core.step(), state.core.fraction());
        let is_winding_up = state.core.wind_up().is_some();
        self.with(|this| {
            (this.core, this.tempo, this.random) = (state.core, state.tempo, Some(state.random));
            (this.open_hit, this.feedback) = (state.open_hit.map(Into::into), Feedback::default());
            let attacker = this.attacker();
            this.rig.now_of(&attacker);
            this.wake();
        });
        crate::targets::begin_pass();
        self.update_strong_effects();
        match step {
            0 => self.rig().end_attack(),
            _ if is_winding_up => self.rig().wind_up(),
            _ => self.rig().resume_swing(step, fraction),
        }
        Some(())
    }
}

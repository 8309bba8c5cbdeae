//! A companion as a snapshot.

use super::{Companion, Mode};
use crate::TargetId;
use crate::melee::Swing;
use crate::snapshot::Saved;

impl Saved for Companion {
    const KIND: &'static str = "Companion";

    fn check(&self) -> Result<(), String> {
        match &self.mode {
            Mode::Swing(swing) => swing.check(),
            _ => Ok(()),
        }
    }
}

impl Companion {
    /// Every handle that it holds, for a caller whose handles do not outlast a snapshot.
    pub fn handles_mut(&mut self) -> impl Iterator<Item = &mut TargetId> {
        let struck = match &mut self.mode {
            Mode::Swing(swing) => swing.struck_mut(),
            _ => &mut [],
        };
        (self.target.iter_mut().chain(&mut self.ordered).chain(struck))
            .chain(self.progress.handles_mut())
            .chain(self.passed_over.handles_mut())
    }

    /// How much of its swing has run, while one is in flight.
    pub fn swing_fraction(&self) -> Option<f64> {
        self.swing().map(Swing::fraction)
    }

    pub(crate) fn swing(&self) -> Option<&Swing> {
        if let Mode::Swing(swing) = &self.mode { Some(swing) } else { None }
    }
}

//! How fast a model's clips run while its fighter is slowed, hastened or stopped.

use crate::time::usable;

/// For how many physics frames the last rate stands, if no fighter reports an unusual one.
const PATIENCE: u8 = 2;

/// Turns the rates that fighters report in physics frames into time for a mixer, which may run in
/// frames of another length.
#[derive(Clone, Debug, Default)]
pub struct ClipClock {
    /// The best report of this physics frame: whether its fighter is idle, and its rate.
    report: Option<(bool, f64)>,
    rate: Option<f64>,
    /// The sum and the count of the rates since the mixer last ran.
    unspent: (f64, u32),
    /// Seconds that the mixer is behind, or if negative ahead.
    owed: f64,
    usual_frames: u8,
}

impl ClipClock {
    /// Notes a fighter's rate. Of several, an attacking fighter's counts, and then the slowest.
    pub fn report(&mut self, rate: f64, is_attacking: bool) {
        let report = (!is_attacking, usable(rate));
        self.report = self.report.filter(|best| *best < report).or(Some(report));
        if rate != 1.0 {
            self.usual_frames = 0;
        }
    }

    /// Closes a physics frame's reports.
    pub fn end_physics_frame(&mut self) {
        let standing = self.rate.filter(|_| self.usual_frames <= PATIENCE);
        self.rate = self.report.take().map(|(_, rate)| rate).or(standing);
        self.unspent = (self.unspent.0 + self.rate(), self.unspent.1.saturating_add(1));
        self.usual_frames = self.usual_frames.saturating_add(1);
    }

    /// The fighter's seconds to one of the world's.
    pub fn rate(&self) -> f64 {
        self.rate.unwrap_or(1.0)
    }

    /// How far to advance the mixer in one of its frames, which lasts `delta`.
    pub fn advance(&mut self, delta: f64) -> f64 {
        let (sum, count) = std::mem::take(&mut self.unspent);
        let rate = if count == 0 { self.rate() } else { sum / f64::from(count) };
        let due = usable(delta) * rate + self.owed;
        self.owed = due.min(0.0);
        due.max(0.0)
    }

    /// Accounts for a frame in which the mixer has already run by itself, at full speed.
    pub fn skip(&mut self, delta: f64) {
        let due = self.advance(delta);
        self.owed += due - usable(delta);
    }

    /// Whether the mixer can run by itself again.
    pub fn is_done(&self) -> bool {
        self.usual_frames > PATIENCE + 1 && self.owed == 0.0
    }
}

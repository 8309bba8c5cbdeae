//! The moments of a move that a timeline shows, and how far each may be dragged.
//!
//! A mark is named for its field. That of a hit also has its index, as in `hit_times:1`.

use super::Move;
use super::mark::{NOTCH, snapped};
use super::move_values::WINDOWS;
use crate::data::Node;

const CANCEL_POINT: &str = "cancel_at";
const HIT_TIMES: &str = "hit_times";
const HIT_ENDS: &str = "hit_ends";

#[doc(hidden)]
impl Move {
    /// The marks that have an effect on this move. `clip_hit_time` is when its clip's blade lands.
    pub fn marks(&self, clip_hit_time: Option<f64>) -> Vec<(String, f64)> {
        let is_used = [
            self.chain_window().is_some(),
            self.values.lunge != 0.0,
            self.has_invulnerable_frames() || !self.values.hits,
        ];
        let windows = self.windows().zip(is_used).filter(|&(_, is_used)| is_used);
        let ends = windows
            .flat_map(|(([opens, closes], (start, end)), _)| [(opens, start), (closes, end)]);
        let ends = ends.chain([(CANCEL_POINT, self.values.cancel_at)]);
        let hits = self.hit_windows(clip_hit_time).enumerate().flat_map(|(index, (time, end))| {
            [(format!("{HIT_TIMES}:{index}"), time), (format!("{HIT_ENDS}:{index}"), end)]
        });
        ends.map(|(field, at)| (field.to_owned(), at)).chain(hits).collect()
    }

    /// The field and the value that put a mark as near to `wanted` as keeps the move valid.
    pub fn moved_mark(
        &self,
        mark: &str,
        wanted: f64,
        clip_hit_time: Option<f64>,
    ) -> Option<(&'static str, Node)> {
        let wanted = wanted.is_finite().then(|| snapped(wanted))?;
        if let Some((field, index)) = mark.split_once(':') {
            return self.moved_hit(field, index.parse().ok()?, wanted, clip_hit_time);
        }
        let allowed = self.windows().flat_map(|([opens, closes], (start, end))| {
            [(opens, wanted.min(end)), (closes, wanted.max(start))]
        });
        let found = allowed.chain([(CANCEL_POINT, wanted)]).find(|&(field, _)| field == mark);
        found.map(|(field, at)| (field, at.into()))
    }

    fn windows(&self) -> impl Iterator<Item = ([&'static str; 2], (f64, f64))> {
        WINDOWS.into_iter().zip(self.values.windows())
    }

    fn moved_hit(
        &self,
        field: &str,
        index: usize,
        wanted: f64,
        clip_hit_time: Option<f64>,
    ) -> Option<(&'static str, Node)> {
        let hits: Vec<_> = self.hit_windows(clip_hit_time).collect();
        let (time, _) = *hits.get(index)?;
        let earliest = index.checked_sub(1).map_or(0.0, |last| (hits[last].1 + NOTCH).min(time));
        let latest = hits.get(index + 1).map_or(1.0, |next| (next.0 - NOTCH).max(time));
        let mut ends = self.values.hit_ends.clone();
        ends.resize(hits.len(), 0.0);
        match field {
            HIT_TIMES => {
                let mut times: Vec<f64> = hits.iter().map(|&(time, _)| time).collect();
                times[index] =
                    wanted.max(earliest).min(if ends[index] > 0.0 { ends[index] } else { latest });
                Some((HIT_TIMES, times.into()))
            }
            HIT_ENDS => {
                ends[index] = Some(wanted.min(latest)).filter(|&end| end > time).unwrap_or(0.0);
                let is_used = ends.iter().any(|&end| end > 0.0);
                Some((HIT_ENDS, if is_used { ends } else { Vec::new() }.into()))
            }
            _ => None,
        }
    }
}

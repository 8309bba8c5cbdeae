//! What a companion finds out before it plans: whom it could fight, and which way to go.

use godot::classes::Engine;
use godot::prelude::*;
use tandem_core::companion::{Order, PathVerdict, Reason, Scan, Senses, judge_path};
use tandem_core::{Target, TargetId, Vec3};

use super::TandemCompanion3D;
use super::sensing::Wants;
use crate::engine::{NodeRef, to_core, to_godot};
use crate::tuning;

/// Empty in a frame that needs neither a scan nor a path.
#[derive(Default)]
pub struct Findings {
    candidates: Vec<Target>,
    assist: Option<TargetId>,
    pub path: Option<Vec<Vec3>>,
}

impl Findings {
    pub fn scan(&self) -> Scan<'_> {
        Scan { candidates: &self.candidates, assist: self.assist }
    }
}

impl NodeRef<TandemCompanion3D> {
    pub(super) fn scout(self, wants: Wants, senses: &Senses) -> Option<Findings> {
        let mut findings = Findings::default();
        if wants.scan {
            findings.candidates = self.candidates(senses)?;
            let leaders = (!findings.candidates.is_empty()).then(|| self.assist()).flatten();
            let on_body = |body: InstanceId| {
                findings.candidates.iter().find(|target| target.body.0 == body.to_i64())
            };
            findings.assist = leaders.and_then(on_body).map(|target| target.id);
            if self.vet(senses, &mut findings)? {
                return Some(findings);
            }
        }
        if let Some(goal) = wants.path_to {
            findings.path = self.path(senses.own.position, goal).map(|(path, _)| path);
        }
        Some(findings)
    }

    fn candidates(self, senses: &Senses) -> Option<Vec<Target>> {
        let (sight, area, strays) = self.with(|this| {
            this.equip();
            (
                this.sight(),
                this.core.scan_area(senses, tuning()),
                this.core.strays().collect::<Vec<_>>(),
            )
        })?;
        let mut candidates = sight.candidates(area?);
        for id in strays {
            if candidates.iter().all(|candidate| candidate.id != id) {
                candidates.extend(sight.target(id));
            }
        }
        Some(candidates)
    }

    /// Strikes out the companion's choices until one will do, and says whether one did.
    fn vet(self, senses: &Senses, findings: &mut Findings) -> Option<bool> {
        while let Some((target, reason)) =
            self.with(|this| this.core.choice(senses, findings.scan(), tuning()))?
        {
            if self.sight()?.allows(target.body) {
                let walks = reason == Reason::Ordered || senses.order != Order::Hold;
                match walks.then(|| self.path(senses.own.position, target.position)).flatten() {
                    Some((_, PathVerdict::FallsShort)) => {
                        self.with(|this| this.core.note_no_path(target.id, tuning()))?
                    }
                    path => {
                        findings.path = path.map(|(path, _)| path);
                        return Some(true);
                    }
                }
            }
            findings.candidates.retain(|candidate| candidate.id != target.id);
        }
        Some(false)
    }

    /// `None` where there is no map to go by.
    fn path(self, from: Vec3, to: Vec3) -> Option<(Vec<Vec3>, PathVerdict)> {
        let (layers, reach) =
            self.with(|this| (this.navigation_layers, this.core.reach(tuning())))?;
        let map = self.in_tree().filter(|_| layers != 0)?.get_world_3d()?.get_navigation_map();
        // By name, since gdext binds this server only as an experimental class.
        let mut server = Engine::singleton().get_singleton("NavigationServer3D")?;
        let iteration = server.try_call("map_get_iteration_id", vslice![map]).ok()?;
        // A map that has never been synchronised answers with an error.
        (iteration.booleanize() && from.is_finite() && to.is_finite()).then_some(())?;
        let query = vslice![map, to_godot(from), to_godot(to), true, layers];
        let points: PackedVector3Array =
            server.try_call("map_get_path", query).ok()?.try_to().ok()?;
        let path: Vec<Vec3> = points.as_slice().iter().copied().map(to_core).collect();
        let verdict = judge_path(&path, from, to, reach, &tuning().companion.paths);
        (verdict != PathVerdict::OffTheMap).then_some((path, verdict))
    }
}

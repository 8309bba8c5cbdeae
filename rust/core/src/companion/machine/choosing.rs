//! When a target is chosen, and among whom.

use glam::Vec3;

use super::{Companion, Frame, Mode};
use crate::companion::route::Route;
use crate::companion::targeting::rank;
use crate::companion::{CombatRules, CompanionEvent, Order, Reason, Scan, Senses, within_leash};
use crate::time::{reached, usable};
use crate::{Target, TargetId, Tuning};

impl Companion {
    /// Whether [`plan`](Self::plan) will choose a target with these senses, and so needs a [`Scan`].
    pub fn needs_scan(&self, delta: f64, senses: &Senses, tuning: &Tuning) -> bool {
        let Some((anchor, rules)) = self.leash(senses, tuning) else {
            return false;
        };
        let kept = senses.target.is_some_and(|target| within_leash(target, anchor, &rules));
        let due = reached(self.since_scan + usable(delta), rules.scan_interval);
        let may_choose = !matches!(self.mode, Mode::Swing(_) | Mode::Regroup);
        may_choose && self.may_fight(senses) && (due || (self.target.is_some() && !kept))
    }

    /// The centre and radius of the circle outside which a [`Scan`] needs only its
    /// [`strays`](Self::strays).
    pub fn scan_area(&self, senses: &Senses, tuning: &Tuning) -> Option<(Vec3, f64)> {
        self.leash(senses, tuning).map(|(anchor, rules)| (anchor, rules.leash_radius))
    }

    /// The targets that broke its leash, and that it still keeps an eye on.
    pub fn strays(&self) -> impl Iterator<Item = TargetId> {
        self.passed_over.strays()
    }

    /// Whom [`plan`](Self::plan) would choose from this scan.
    ///
    /// Vetoes and paths are dear, so a caller asks about this one alone, and takes it out of the
    /// scan and asks again if it will not do.
    pub fn choice(&self, senses: &Senses, scan: Scan, tuning: &Tuning) -> Option<(Target, Reason)> {
        self.choices(senses, scan, tuning).into_iter().next()
    }

    /// All whom it may fight, with its first choice first.
    pub(crate) fn choices(
        &self,
        senses: &Senses,
        scan: Scan,
        tuning: &Tuning,
    ) -> Vec<(Target, Reason)> {
        let Some((anchor, rules)) = self.leash(senses, tuning) else {
            return Vec::new();
        };
        let unreachable = self.passed_over.unreachable();
        let fights_only_by_order = self.ordered.is_some() && senses.order != Order::Fight;
        let reason_for = |target: &Target| match Some(target.id) {
            _ if !within_leash(target.position, anchor, &rules) => None,
            id if id == self.ordered => Some(Reason::Ordered),
            _ if fights_only_by_order || unreachable.contains(&target.id) => None,
            id if id == scan.assist => Some(Reason::Assist),
            _ if self.passed_over.is_astray(target, anchor, &rules) => None,
            _ => Some(Reason::Nearest),
        };
        let mut ranked: Vec<_> = (scan.candidates.iter())
            .filter_map(|target| {
                let reason = reason_for(target)?;
                let rank = rank(reason == Reason::Assist, target.position, senses.own.position);
                Some((if reason == Reason::Ordered { f64::MIN } else { rank }, (*target, reason)))
            })
            .collect();
        ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        ranked.into_iter().map(|(_, choice)| choice).collect()
    }

    /// Makes this target come first, whatever the standing [`Order`], until it is lost or given up.
    pub fn order_attack(&mut self, target: TargetId, tuning: &Tuning) {
        self.ordered = Some(target);
        self.since_scan = tuning.companion.combat.scan_interval;
    }

    /// The target of [`order_attack`](Self::order_attack), while that stands.
    pub fn ordered(&self) -> Option<TargetId> {
        self.ordered
    }

    /// Takes back [`order_attack`](Self::order_attack).
    pub fn cancel_attack_order(&mut self) {
        self.ordered = None;
    }

    /// Tells it that no path leads to this target, which it then does not ask about for a moment.
    pub fn note_no_path(&mut self, target: TargetId, tuning: &Tuning) {
        self.passed_over.add_unreachable(target, tuning.companion.paths.retry_time);
    }

    pub(super) fn order(&self, senses: &Senses) -> Order {
        if self.ordered.is_some() { Order::Fight } else { senses.order }
    }

    pub(super) fn may_fight(&self, senses: &Senses) -> bool {
        let has_attack = self.style.is_none_or(|style| style.reach.is_some());
        has_attack && !senses.speaking && !senses.dismissed && self.order(senses) != Order::Follow
    }

    pub(super) fn review_target(&mut self, frame: &mut Frame, scan: Scan) {
        let (senses, tuning) = (frame.senses, frame.tuning);
        let Some((anchor, rules)) = self.leash(senses, tuning) else {
            return;
        };
        let chooses = self.needs_scan(frame.delta, senses, tuning) && !frame.world.awaits_path;
        let chosen = chooses.then(|| self.choice(senses, scan, tuning));
        self.since_scan += frame.delta;
        if chosen.is_some() {
            self.passed_over.review(scan.candidates, anchor, &rules);
        }
        self.passed_over.pass_time(frame.delta, frame.world.awaits_path);
        if let (Some(id), Some(position)) = (self.target, frame.target)
            && !within_leash(position, anchor, &rules)
        {
            self.passed_over.add_stray(id);
            frame.target = None;
        }
        if let Some(chosen) = chosen {
            // Keeps the beat across frames that do not divide the interval.
            let late_by = self.since_scan - rules.scan_interval;
            let is_on_beat = (0.0..frame.delta.min(rules.scan_interval)).contains(&late_by);
            self.since_scan = if is_on_beat { late_by } else { 0.0 };
            self.adopt(chosen, frame);
        } else if self.target.is_some() && frame.target.is_none() {
            // It could not choose another now, so it does as soon as it can.
            self.since_scan = rules.scan_interval;
            self.set_target(None, frame.events);
        }
    }

    pub(super) fn set_target(
        &mut self,
        target: Option<TargetId>,
        events: &mut Vec<CompanionEvent>,
    ) {
        if std::mem::replace(&mut self.target, target) != target {
            events.push(CompanionEvent::TargetChanged(target));
        }
    }

    fn adopt(&mut self, chosen: Option<(Target, Reason)>, frame: &mut Frame) {
        self.ordered = self.ordered.filter(|_| matches!(chosen, Some((_, Reason::Ordered))));
        if let Some((target, reason)) = chosen {
            let walks = self.order(frame.senses) != Order::Hold;
            let path = frame.senses.path.filter(|_| walks).unwrap_or_default();
            (self.route, self.reason) = (Route::along(path, target.position), reason);
        }
        frame.target = chosen.map(|(target, _)| target.position);
        self.set_target(chosen.map(|(target, _)| target.id), frame.events);
    }

    /// What it fights near, and within what limits: the leader, or on hold its own reach.
    fn leash(&self, senses: &Senses, tuning: &Tuning) -> Option<(Vec3, CombatRules)> {
        let (leader, rules) = (senses.leader?, self.combat_rules(tuning));
        Some(match self.order(senses) {
            Order::Hold => {
                let leash_radius = self.reach(tuning);
                (senses.own.position, CombatRules { leash_radius, leash_margin: 0.0, ..rules })
            }
            _ => (leader.position, rules),
        })
    }
}

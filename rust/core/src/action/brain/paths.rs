//! Asking the level for paths, within a budget for each frame.

use std::collections::VecDeque;

use glam::Vec3;

use crate::action::job::Context;
use crate::action::walk::{WalkInputs, can_walk};
use crate::action::{Handle, Link, WorldRules};
use crate::companion::{PathVerdict, judge_path};
use crate::time::reached;

/// A path takes a second query if the first answer has a link that cannot be used. Both are paid
/// for in advance, so that no search has to stop half way.
const QUERIES_PER_PATH: u32 = 2;

/// The path queries left in this frame. Those who had to wait are served first in the next.
#[derive(Debug, Default)]
pub(in crate::action) struct PathBudget {
    unreserved: u32,
    reserved_for: Vec<Handle>,
    waiting: VecDeque<Handle>,
    /// Those whose routes are the most overdue, if there are more than the budget can renew.
    oldest: Vec<(f64, Handle)>,
    is_short: bool,
}

impl PathBudget {
    pub(in crate::action) fn refill(
        &mut self,
        route_ages: impl Iterator<Item = (f64, Handle)>,
        rules: &WorldRules,
    ) {
        let budget = rules.paths_per_frame.get().max(QUERIES_PER_PATH);
        let served = self.waiting.len().min((budget / QUERIES_PER_PATH) as usize);
        self.reserved_for.clear();
        self.reserved_for.extend(self.waiting.drain(..served));
        self.unreserved = budget - served as u32 * QUERIES_PER_PATH;
        self.oldest.clear();
        self.oldest.extend(route_ages.filter(|&(age, _)| reached(age, rules.path_lifetime)));
        let spare = (self.unreserved / QUERIES_PER_PATH) as usize;
        self.is_short = self.oldest.len() > spare;
        self.oldest.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.oldest.truncate(spare);
    }

    /// Pays for renewing a route, unless someone waits for a path or has an older route.
    pub(in crate::action) fn spend_spare(&mut self, handle: Handle) -> bool {
        let is_next = !self.is_short || self.oldest.iter().any(|it| it.1 == handle);
        let left = self.unreserved.checked_sub(QUERIES_PER_PATH).filter(|_| is_next);
        left.map(|left| self.unreserved = left).is_some()
    }

    fn spend(&mut self, handle: Handle) -> bool {
        if let Some(place) = self.reserved_for.iter().position(|&it| it == handle) {
            self.reserved_for.swap_remove(place);
        } else if self.unreserved >= QUERIES_PER_PATH {
            self.unreserved -= QUERIES_PER_PATH;
        } else {
            if !self.waiting.contains(&handle) {
                self.waiting.push_back(handle);
            }
            return false;
        }
        true
    }
}

/// What kind of path is wanted.
#[derive(Clone, Copy)]
pub(in crate::action) struct PathOptions {
    pub(in crate::action) layers: u32,
    pub(in crate::action) crosses_links: bool,
    /// A path that ends further than this from its goal falls short.
    pub(in crate::action) reach: f64,
}

/// The paths that one companion asks for in one step.
#[derive(Debug, Default)]
pub(in crate::action) struct PathFinder {
    paths: u32,
}

/// What came of asking for a path.
pub(in crate::action) enum Way {
    /// No map covers the place, so the companion goes straight.
    Unmapped,
    /// The budget is spent.
    Postponed,
    Found(Walk),
}

/// The part of a path that can be walked.
#[derive(Debug)]
pub(in crate::action) struct Walk {
    pub(in crate::action) points: Vec<Vec3>,
    /// The link that it ends at, if the companion is to cross one.
    pub(in crate::action) link: Option<Link>,
    /// How far the whole path stops from its goal, if that leaves the goal out of reach.
    pub(in crate::action) shortfall: Option<f64>,
}

impl PathFinder {
    /// A companion that is advanced by hand has no `budget`, so that its replays stay exact.
    pub(in crate::action) fn find(
        &mut self,
        options: PathOptions,
        (walk, goal): (WalkInputs, Vec3),
        mut budget: Option<&mut PathBudget>,
        context: &mut Context,
    ) -> Way {
        let (PathOptions { layers, crosses_links, reach }, tuning) = (options, context.tuning);
        if layers == 0 || !context.level.has_paths() {
            return Way::Unmapped;
        }
        if self.paths >= tuning.world.paths_per_companion.get()
            || budget.as_mut().is_some_and(|budget| !budget.spend(walk.handle))
        {
            return Way::Postponed;
        }
        self.paths += 1;
        let mut path = context.level.path(walk.from, goal, layers, true);
        // Games also use links to join two meshes over plain ground, and anyone can walk those.
        let mut is_barred = |&(_, link): &(usize, Link)| !can_walk(link, walk, context);
        let mut end = path.links.first().filter(|_| crosses_links).copied();
        if end.is_none() && path.links.iter().any(&mut is_barred) {
            path = context.level.path(walk.from, goal, layers, false);
            end = path.links.first().copied();
        } else if let Some(budget) = budget {
            budget.unreserved += 1;
        }
        let on_foot = end.map_or(path.points.len(), |(index, _)| path.points.len().min(index + 1));
        let judged = if crosses_links { &path.points } else { &path.points[..on_foot] };
        let shortfall = match judge_path(judged, walk.from, goal, reach, &tuning.companion.paths) {
            PathVerdict::OffTheMap => return Way::Unmapped,
            PathVerdict::FallsShort => path.points.last().map(|end| end.distance(goal).into()),
            PathVerdict::Arrives => None,
        };
        path.points.truncate(on_foot);
        let link = end.map(|(_, link)| link).filter(|_| crosses_links);
        Way::Found(Walk { points: path.points, link, shortfall })
    }
}

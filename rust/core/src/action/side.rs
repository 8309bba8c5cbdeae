//! The targets of each side: who they are, where they are, and whether they can be hit.

use std::ops::Range;

use glam::Vec3;

use super::job::{Question, Resumed};
use super::world::{OrderedMap, make_room};
use super::{Fighter, Handle, Request, World};
use crate::geometry::is_somewhere;
use crate::time::reached;
use crate::{Crowd, Target, TargetId, Tuning};

/// A new place may put a target's turn off by this share of the time between its turns.
const LONGEST_DELAY: f64 = 0.05;

/// The caller's name for a group of targets. A fighter attacks one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side(pub u32);

/// Whether a target is there to be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// It is, unless its health is spent.
    Present,
    /// Its hurtbox is switched off. A companion waits a moment for it.
    Disabled,
    /// It has died or left.
    Gone,
}

/// What a world knows about one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TargetState {
    /// Its name, its body, its place and its size.
    pub shape: Target,
    /// The character that its body is part of. Nobody hits their own character.
    pub character: TargetId,
    /// Whether it can be hit.
    pub presence: Presence,
    /// The health that its hits go on to.
    pub health: Option<Handle>,
    /// Whether it has a shape of its own, and answers [`Request::TestCone`].
    pub tests_cones: bool,
    /// Multiplies the damage of each hit on it, as for a weak spot.
    pub damage_mult: f64,
}

impl TargetState {
    /// A target of the default size that is its own body.
    pub fn new(id: TargetId, position: Vec3, tuning: &Tuning) -> Self {
        let (radius, height) = (tuning.melee.target_radius, tuning.melee.target_height);
        Target { id, body: id, position, radius, height, own_distance: None }.into()
    }
}

impl From<Target> for TargetState {
    fn from(shape: Target) -> Self {
        let (character, presence) = (shape.body, Presence::Present);
        Self { shape, character, presence, health: None, tests_cones: false, damage_mult: 1.0 }
    }
}

/// The targets of one side. Their order breaks ties.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// Each with the round in which it was last read.
    targets: OrderedMap<TargetId, (TargetState, Option<u64>)>,
    read_in: Option<u64>,
    part_read_in: Option<u64>,
    /// The world's time when it, or a part of it, was last read.
    read_at: f64,
    /// The places of that part. Past the last, they go on from the first.
    due: Range<usize>,
    /// After targets have changed places, the next part starts at the first and has at least so many.
    overdue: Option<usize>,
    /// How far a target may be from where it was indexed. Above 0, the index outlasts the round.
    drift: f64,
    index: Crowd,
    indexed_in: Option<u64>,
    /// The greatest radius, and the places of those that test cones, as of the last indexing.
    widest: f64,
    cone_testers: Vec<usize>,
    /// The places that the last search found.
    found: Vec<usize>,
}

impl Roster {
    fn last_found(&self) -> impl Iterator<Item = &TargetState> {
        self.found.iter().map(|&place| &self.targets[place].0)
    }

    /// Finds those whose edge may be within `reach` of a place.
    fn search(&mut self, (centre, reach): (Vec3, f64), round: u64) {
        self.index(round);
        self.index.near_into(centre, reach + self.widest, &mut self.found);
    }

    fn move_target(&mut self, place: usize, position_of: impl FnOnce(usize, TargetId) -> Vec3) {
        let shape = &mut self.targets[place].0.shape;
        shape.position = position_of(place, shape.id);
        if self.indexed_in.is_some() {
            self.index.shift(place, shape.position);
        }
    }

    fn index(&mut self, round: u64) {
        if self.indexed_in.is_some_and(|it| it == round || self.drift > 0.0) {
            return;
        }
        self.indexed_in = Some(round);
        self.cone_testers.clear();
        self.widest = 0.0;
        self.index.fill(self.targets.values().enumerate().map(|(place, (state, _))| {
            self.widest = self.widest.max(state.shape.radius);
            self.cone_testers.extend(state.tests_cones.then_some(place));
            state.shape.position
        }));
    }
}

impl Question {
    /// Has a side read, unless it has been in this round.
    pub(super) fn read_side(&mut self, side: Side, world: &mut World) -> Resumed {
        let (time, roster) = (world.time(), world.rosters.entry(side).or_default());
        let asked =
            self.ask_once_a_round(Request::ReadSide(side), &mut roster.read_in, world.round);
        asked.inspect_err(|_| (roster.read_at, roster.drift, roster.indexed_in) = (time, 0.0, None))
    }

    /// The same for a fighter who needs only those in an area. Where it shares a reading, it asks
    /// only where those are who could have come near since.
    pub(super) fn read_area(
        &mut self,
        (fighter, side): (Handle, Side),
        (centre, radius): (Vec3, f64),
        world: &mut World,
        tuning: &Tuning,
    ) -> Resumed {
        if *self != Self::Unasked || !world.share_reading((fighter, side), tuning)? {
            return self.read_side(side, world);
        }
        *self = Self::Asked;
        Err(Request::ReadArea { side, centre, radius })
    }

    /// Has a target read, unless it has been in this round.
    pub(super) fn read_once_a_round(
        &mut self,
        side: Side,
        id: TargetId,
        world: &mut World,
    ) -> Resumed {
        let target = world.rosters.get_mut(&side).and_then(|roster| roster.targets.get_mut(&id));
        target.map_or(Ok(()), |(_, read_in)| {
            self.ask_once_a_round(Request::ReadTarget(side, id), read_in, world.round)
        })
    }

    /// It asks only once in any case, since the answer may itself begin a round.
    fn ask_once_a_round(
        &mut self,
        request: Request,
        last: &mut Option<u64>,
        round: u64,
    ) -> Resumed {
        let is_new = std::mem::replace(self, Self::Asked) == Self::Unasked;
        if is_new && last.replace(round) != Some(round) { Err(request) } else { Ok(()) }
    }
}

impl World {
    /// Whether a fighter goes by places that are a moment old, as agents do for a large side. Its
    /// targets are then read in turn, a part in each round, so that no frame has to read them all.
    pub(super) fn share_reading(
        &mut self,
        (fighter, side): (Handle, Side),
        tuning: &Tuning,
    ) -> Resumed<bool> {
        let is_agent = |it: &Fighter| it.as_player().is_none() && it.settings.auto_advance;
        let (may_share, rules) = (self.fighter(fighter).is_some_and(is_agent), &tuning.world);
        let (time, roster) = (self.time(), self.rosters.entry(side).or_default());
        let (age, count) = (time - roster.read_at, roster.targets.len());
        if !may_share
            || count <= rules.large_side as usize
            || roster.read_in.is_none_or(|it| it == self.round)
        {
            return Ok(false);
        }
        if roster.part_read_in == Some(self.round) {
            return Ok(true);
        }
        if age <= 0.0 || reached(age, rules.large_side_interval) {
            return Ok(false);
        }
        let place_at =
            |time: f64| ((time / rules.large_side_interval).fract() * count as f64) as usize;
        let (first, end) = (place_at(roster.read_at), place_at(time));
        let starts_again = end < first;
        let end = end + if starts_again { count } else { 0 };
        roster.due = roster.overdue.take().map_or(first..end, |least| 0..end.max(least));
        (roster.read_at, roster.part_read_in) = (time, Some(self.round));
        roster.drift = rules.large_side_interval * rules.fastest_walk;
        roster.indexed_in.take_if(|_| starts_again);
        Err(Request::ReadPart { side, with_members: starts_again })
    }

    /// Has each target read, unless it has been in this round. `done` keeps its place between requests.
    pub(super) fn read_each<T>(
        &mut self,
        side: Side,
        (targets, done): (&[T], &mut usize),
        id_of: impl Fn(&T) -> TargetId,
    ) -> Resumed {
        while let Some(target) = targets.get(*done) {
            *done += 1;
            Question::default().read_once_a_round(side, id_of(target), self)?;
        }
        Ok(())
    }

    /// Adds a target to a side, or updates it. Searches find it at a new place from the next round.
    pub fn set_target(&mut self, side: Side, state: TargetState) {
        let roster = self.rosters.entry(side).or_default();
        make_room(&mut roster.targets);
        let (known, _) = roster.targets.entry(state.shape.id).or_insert_with(|| {
            roster.indexed_in = None;
            (state, None)
        });
        roster.widest = roster.widest.max(state.shape.radius);
        *known = state;
    }

    /// A target of a side.
    pub fn target(&self, side: Side, id: TargetId) -> Option<&TargetState> {
        self.rosters.get(&side)?.targets.get(&id).map(|(state, _)| state)
    }

    /// A target of a side, to move it or to change whether it can be hit.
    pub fn target_mut(&mut self, side: Side, id: TargetId) -> Option<&mut TargetState> {
        self.rosters.get_mut(&side)?.targets.get_mut(&id).map(|(state, _)| state)
    }

    /// Keeps only these targets of a side, in this order.
    pub fn keep_targets(&mut self, side: Side, ids: impl IntoIterator<Item = TargetId>) {
        let roster = self.rosters.entry(side).or_default();
        let known = std::mem::take(&mut roster.targets);
        roster.targets.reserve_exact(known.len());
        let mut old_places = Vec::with_capacity(known.len());
        for (before, &id, &target) in ids.into_iter().filter_map(|id| known.get_full(&id)) {
            old_places.extend(roster.targets.insert(id, target).is_none().then_some(before));
        }
        let count = roster.targets.len() as f64;
        let is_put_off = |&(place, &before): &(usize, &usize)| {
            place as f64 / count > before as f64 / known.len() as f64 + LONGEST_DELAY
        };
        let last = old_places.iter().enumerate().rfind(is_put_off);
        (roster.indexed_in, roster.overdue) = (None, Some(last.map_or(0, |(place, _)| place + 1)));
    }

    /// Moves every target of a side to where `position_of` says that it is. That is also given the
    /// target's place in the side's order.
    pub fn move_targets(
        &mut self,
        side: Side,
        mut position_of: impl FnMut(usize, TargetId) -> Vec3,
    ) {
        let roster = self.rosters.entry(side).or_default();
        for (place, (&id, (state, _))) in roster.targets.iter_mut().enumerate() {
            state.shape.position = position_of(place, id);
        }
        (roster.indexed_in, roster.overdue) = (None, None);
    }

    /// The same for the part that [`Request::ReadPart`] has asked for.
    pub fn move_targets_in_turn(
        &mut self,
        side: Side,
        mut position_of: impl FnMut(usize, TargetId) -> Vec3,
    ) {
        let roster = self.rosters.entry(side).or_default();
        let count = roster.targets.len();
        for place in roster.due.clone().filter_map(|place| place.checked_rem(count)) {
            roster.move_target(place, &mut position_of);
        }
    }

    /// The same for those who may be within `radius` of a place.
    pub fn move_targets_near(
        &mut self,
        side: Side,
        (centre, radius): (Vec3, f64),
        mut position_of: impl FnMut(usize, TargetId) -> Vec3,
    ) {
        let roster = self.rosters.entry(side).or_default();
        roster.search((centre, radius + roster.drift), self.round);
        roster.found.extend(&roster.cone_testers);
        for index in 0..roster.found.len() {
            roster.move_target(roster.found[index], &mut position_of);
        }
    }

    /// Whether a target is present, somewhere, and has health left.
    pub fn can_be_hit(&self, state: &TargetState) -> bool {
        self.presence_of(state) == Presence::Present
    }

    pub(super) fn presence_of(&self, state: &TargetState) -> Presence {
        let health = state.health.and_then(|handle| self.healths.get(&handle));
        let is_alive = health.is_none_or(|vitals| vitals.health().is_alive());
        if is_alive && is_somewhere(state.shape.position) { state.presence } else { Presence::Gone }
    }

    /// Those near a place who are alive, but for companions and enemies, who know their own size.
    pub(super) fn standing_targets(
        &mut self,
        side: Side,
        area: (Vec3, f64),
    ) -> impl Iterator<Item = &Target> {
        drop(self.targets_near(side, area, false));
        let is_standing = |it: &&TargetState| {
            self.can_be_hit(it)
                && self.agent_with(it.character).is_none_or(|(_, it)| !it.is_moved())
        };
        self.rosters[&side].last_found().filter(is_standing).map(|state| &state.shape)
    }

    /// The targets whose edge may be within `reach` of a place, and with `with_cone_testers` those
    /// that could be hit from any distance. The dead are among them.
    pub(super) fn targets_near(
        &mut self,
        side: Side,
        (centre, reach): (Vec3, f64),
        with_cone_testers: bool,
    ) -> impl Iterator<Item = &TargetState> {
        let roster = self.rosters.entry(side).or_default();
        roster.search((centre, reach), self.round);
        let places = &mut roster.found;
        if with_cone_testers && !roster.cone_testers.is_empty() {
            places.extend(&roster.cone_testers);
            places.sort_unstable();
            places.dedup();
        }
        roster.last_found()
    }
}

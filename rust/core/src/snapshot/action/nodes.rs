//! A fighter or a health as the bytes that its node saves.

use glam::Vec3;
use indexmap::IndexSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frozen::Frozen;
use super::v1::{self, Reference, Stance};
use super::v2;
use crate::action::fighter::Role;
use crate::action::hit::OpenHit;
use crate::action::{Brain, Fighter, Handle, Hit, Player, Vitals, World};
use crate::geometry::is_somewhere;
use crate::melee::{Combo, Feedback, Health};
use crate::snapshot::{Payload, Saved, SnapshotError, load, require, save};
use crate::{Random, TargetId};

/// Nothing has this id, so a target that cannot be found counts as lost.
const LOST: TargetId = TargetId(0);

/// Translates between the caller's ids and names that outlast the process.
pub trait Names {
    /// `None` for something that has gone.
    fn name_of(&self, id: TargetId) -> Option<Reference>;
    /// `None` for something that is not there.
    fn find(&self, name: &Reference) -> Option<TargetId>;
}

/// What an engine saves along with a fighter.
#[derive(Clone, Debug, Default)]
pub struct Attachments {
    /// Where a companion stands.
    pub stance: Option<Stance>,
    /// What the game added to the hit whose window is open.
    pub arguments: Vec<u8>,
}

/// A fighter's node in the current format.
#[derive(PartialEq, Serialize, Deserialize)]
struct Node<T>(T, v2::Additions);

impl<T: DeserializeOwned> Node<T> {
    fn migrate(payload: Payload) -> Result<Self, SnapshotError> {
        match payload.version() {
            1 => Ok(Self(payload.decode()?, v2::Additions::default())),
            _ => payload.decode(),
        }
    }
}

impl Saved for Node<v1::ComboNode> {
    const KIND: &'static str = "TandemCombo3D";

    /// The combo is checked once it is live.
    fn check(&self) -> Result<(), String> {
        require(self.1.brain.is_none(), "a combo has a companion's state")
    }

    fn read(payload: Payload) -> Result<Self, SnapshotError> {
        Self::migrate(payload)
    }
}

impl Saved for Node<v1::CompanionNode> {
    const KIND: &'static str = "TandemCompanion3D";

    fn check(&self) -> Result<(), String> {
        require(self.0.stance.is_none_or(is_finite), "its position is not finite")
    }

    fn read(payload: Payload) -> Result<Self, SnapshotError> {
        Self::migrate(payload)
    }
}

impl Saved for v1::HealthNode {
    const KIND: &'static str = "TandemHealth";

    fn check(&self) -> Result<(), String> {
        let v1::Health { points, max, stagger_left } = self.health;
        Health { points, max, stagger_left }.check()
    }
}

fn is_finite(stance: Stance) -> bool {
    stance.basis.iter().chain([&stance.position]).flatten().all(|value| value.is_finite())
}

#[doc(hidden)]
impl Fighter {
    /// Its state as bytes. `seed` is used if it is a player that has yet to roll.
    pub fn save(&mut self, extra: Attachments, names: &dyn Names, seed: fn() -> u64) -> Vec<u8> {
        let (mut copy, mut references) = (self.clone(), IndexSet::new());
        // An id is saved as the place of its name in the list, from 1.
        let mut place_of = |name| TargetId(references.insert_full(name).0 as i64 + 1);
        copy.for_each_id(|id| *id = names.name_of(*id).map_or(LOST, &mut place_of));
        let references = Vec::from_iter(references);
        let tempo = Frozen::freeze(&copy.tempo);
        let open_hit = copy.open_hit.as_ref().map(|open| freeze_hit(&open.hit, extra.arguments));
        let open_hit_forward = copy.open_hit.as_ref().map(|open| open.forward.to_array());
        match copy.role {
            Role::Player(player) => {
                let random = player.random.unwrap_or_else(|| Random::new(seed()));
                self.as_player_mut().into_iter().for_each(|it| it.random = Some(random.clone()));
                let combo = Frozen::freeze(&player.combo);
                let node = v1::ComboNode { combo, tempo, random, open_hit, references };
                save(&Node(node, v2::Additions { open_hit_forward, brain: None }))
            }
            Role::Companion(brain) => {
                let node = v1::CompanionNode {
                    machine: Frozen::freeze(&brain.machine),
                    tempo,
                    open_hit,
                    order: Frozen::freeze(&brain.settings.order),
                    ordered_body: Frozen::freeze(&brain.ordered_body),
                    speaking: brain.settings.speaking,
                    dismissed: brain.dismissed,
                    leader: brain.followed.unwrap_or(LOST).0,
                    rank: brain.rank,
                    stance: extra.stance.filter(|&stance| is_finite(stance)),
                    references,
                };
                let brain = Some(v2::Brain {
                    pursuit: Frozen::freeze(&brain.pursuit),
                    links: Frozen::freeze(&brain.links),
                    walker: Frozen::freeze(&brain.walker),
                    leaders_floor: Frozen::freeze(&brain.leaders_floor),
                });
                save(&Node(node, v2::Additions { open_hit_forward, brain }))
            }
        }
    }

    /// A copy of it with the saved state.
    fn restored(
        &self,
        bytes: &[u8],
        names: &dyn Names,
    ) -> Result<(Self, Attachments), SnapshotError> {
        let mut fighter = self.clone();
        let shared = match &mut fighter.role {
            Role::Player(player) => restore_player(player, load(bytes)?),
            Role::Companion(brain) => restore_brain(brain, load(bytes)?),
        };
        let Shared { tempo, open_hit, forward, stance, references } =
            shared.map_err(SnapshotError::Corrupt)?;
        fighter.tempo.frozen_for = tempo.frozen_for;
        fighter.open_hit = open_hit.as_ref().map(|hit| thaw_hit(hit, forward));
        fighter.forget_due_events();
        fighter.for_each_id(|id| {
            let place = usize::try_from(id.0).ok().and_then(|place| place.checked_sub(1));
            *id = place.and_then(|place| names.find(references.get(place)?)).unwrap_or(LOST);
        });
        let arguments = open_hit.map(|hit| hit.arguments).unwrap_or_default();
        Ok((fighter, Attachments { stance, arguments }))
    }

    /// Every id in its saved state.
    fn for_each_id(&mut self, mut visit: impl FnMut(&mut TargetId)) {
        match &mut self.role {
            Role::Player(player) => player.combo.handles_mut().for_each(&mut visit),
            Role::Companion(brain) => {
                let Brain {
                    machine,
                    ordered_body,
                    followed,
                    pursuit,
                    links,
                    walker,
                    leaders_floor,
                    ..
                } = &mut **brain;
                let floors = [&mut walker.rider.platform, &mut leaders_floor.platform];
                let crossed = links.crossing.iter_mut().map(|crossing| &mut crossing.link);
                (machine.handles_mut().chain(ordered_body).chain(followed))
                    .chain(pursuit.last_seen.iter_mut().map(|(id, _)| id))
                    .chain(links.ahead.iter_mut().chain(crossed).map(|link| &mut link.id))
                    .chain(floors.into_iter().flatten().map(|platform| &mut platform.id))
                    .for_each(&mut visit);
            }
        }
        self.open_hit.iter_mut().filter_map(|open| open.hit.attacker.as_mut()).for_each(visit);
    }
}

#[doc(hidden)]
impl World {
    /// Takes back what [`Fighter::save`] gave, or changes nothing. A companion should know its
    /// leader first, and afterwards be given its pose and [shown to its party](Self::show_to_party).
    pub fn load_fighter(
        &mut self,
        handle: Handle,
        bytes: &[u8],
        names: &dyn Names,
    ) -> Result<Attachments, SnapshotError> {
        let Some(present) = self.fighter(handle) else {
            return Ok(Attachments::default());
        };
        let (mut fighter, attachments) = present.restored(bytes, names)?;
        if let Some(brain) = fighter.brain_mut() {
            brain.follow(brain.leader.map(|leader| leader.id));
        }
        self.add_fighter(handle, fighter);
        self.begin_round();
        Ok(attachments)
    }
}

#[doc(hidden)]
impl Vitals {
    /// Its state as bytes. `seed` is used if it has yet to roll.
    pub fn save(&mut self, seed: fn() -> u64) -> Vec<u8> {
        let random = self.random.get_or_insert_with(|| Random::new(seed())).clone();
        save(&v1::HealthNode { health: Frozen::freeze(&self.health), random })
    }

    /// Takes back what [`save`](Self::save) gave, or changes nothing. True if its points changed.
    pub fn load(&mut self, bytes: &[u8]) -> Result<bool, SnapshotError> {
        let v1::HealthNode { health, random } = load(bytes)?;
        let health: Health = health.thaw().map_err(SnapshotError::Corrupt)?;
        let is_changed = (health.points, health.max) != (self.health.points, self.health.max);
        (self.health, self.random, self.owes_death_report) = (health, Some(random), false);
        Ok(is_changed)
    }
}

/// What is left of a node's state once its combo or its brain has been restored.
struct Shared {
    tempo: v1::Tempo,
    open_hit: Option<v1::Hit>,
    forward: Option<v1::Point>,
    stance: Option<Stance>,
    references: Vec<Reference>,
}

fn restore_player(
    player: &mut Player,
    Node(node, added): Node<v1::ComboNode>,
) -> Result<Shared, String> {
    let v1::ComboNode { combo, tempo, random, open_hit, references } = node;
    let combo: Combo = combo.thaw()?;
    combo.check()?;
    // The way that an early press is judged is a setting, which stays the game's.
    player.combo = Combo { early_press: player.combo.early_press, ..combo };
    (player.random, player.feedback) = (Some(random), Feedback::default());
    Ok(Shared { tempo, open_hit, forward: added.open_hit_forward, stance: None, references })
}

fn restore_brain(
    brain: &mut Brain,
    Node(node, added): Node<v1::CompanionNode>,
) -> Result<Shared, String> {
    brain.machine = node.machine.thaw()?;
    brain.machine.check()?;
    (brain.settings.order, brain.settings.speaking) = (node.order.thaw()?, node.speaking);
    (brain.dismissed, brain.ordered_body) = (node.dismissed, node.ordered_body.thaw()?);
    (brain.followed, brain.rank, brain.has_velocity) =
        (Some(TargetId(node.leader)), node.rank, true);
    (brain.pursuit, brain.links, brain.walker, brain.leaders_floor) = match added.brain {
        Some(it) => {
            (it.pursuit.thaw()?, it.links.thaw()?, it.walker.thaw()?, it.leaders_floor.thaw()?)
        }
        None => Default::default(),
    };
    let v1::CompanionNode { tempo, open_hit, stance, references, .. } = node;
    Ok(Shared { tempo, open_hit, forward: added.open_hit_forward, stance, references })
}

fn freeze_hit(hit: &Hit, arguments: Vec<u8>) -> v1::Hit {
    v1::Hit {
        attacker: hit.attacker.unwrap_or(LOST).0,
        damage: hit.damage,
        knockback: if is_somewhere(hit.knockback) { hit.knockback } else { Vec3::ZERO }.to_array(),
        accuracy: hit.accuracy,
        step: hit.step,
        strong: hit.strong,
        element: Frozen::freeze(&hit.element),
        arguments,
    }
}

/// Format 1 has no `forward`. Every knockback then turned towards its target, and so it does here.
fn thaw_hit(hit: &v1::Hit, forward: Option<v1::Point>) -> OpenHit {
    let knockback = Vec3::from_array(hit.knockback);
    let element =
        crate::melee::Element { name: hit.element.name.clone(), level: hit.element.level };
    let v1::Hit { attacker, damage, accuracy, step, strong, .. } = *hit;
    let (attacker, position) = (Some(TargetId(attacker)), Vec3::ZERO);
    OpenHit {
        hit: Hit { attacker, damage, knockback, accuracy, position, step, strong, element },
        forward: forward.map_or(knockback.with_y(0.0).normalize_or_zero(), Vec3::from_array),
    }
}

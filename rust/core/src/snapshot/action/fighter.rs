//! A fighter, with its projectiles, as the bytes that its node saves.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frozen::Frozen;
use super::hits::{freeze_hit, freeze_projectile, thaw_hit, thaw_projectile};
use super::names::{LOST, Names, References, id_at};
use super::v1::{self, Reference, Stance};
use super::v2;
use crate::action::fighter::Role;
use crate::action::{Brain, Fighter, Handle, Player, Projectile, World};
use crate::melee::{Combo, Feedback};
use crate::snapshot::{Payload, Saved, SnapshotError, load, require, save};
use crate::{Random, TargetId};

/// What an engine saves along with a fighter.
#[derive(Clone, Debug, Default)]
pub struct Attachments {
    /// Where a companion stands.
    pub stance: Option<Stance>,
    /// What the game added to the hit whose window is open.
    pub arguments: Vec<u8>,
    /// The same for each of its projectiles, oldest first.
    pub projectile_arguments: Vec<Vec<u8>>,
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

fn is_finite(stance: Stance) -> bool {
    stance.basis.iter().chain([&stance.position]).flatten().all(|value| value.is_finite())
}

impl Fighter {
    /// It is a copy, since its ids are turned into places in the list of names.
    fn into_bytes(
        mut self,
        mut projectiles: Vec<Projectile>,
        extra: Attachments,
        names: &dyn Names,
    ) -> Option<Vec<u8>> {
        let mut references = References::default();
        let mut rename = |id: &mut TargetId| *id = references.place_of(*id, names);
        self.for_each_id(&mut rename);
        projectiles.iter_mut().flat_map(Projectile::ids_mut).for_each(rename);
        let (references, tempo) = (references.into_list(), Frozen::freeze(&self.tempo));
        let (open_hit, hit_additions) =
            self.open_hit.as_ref().map(|open| freeze_hit(open, extra.arguments)).unzip();
        let arguments = extra.projectile_arguments.into_iter().chain(std::iter::repeat(Vec::new()));
        let mut added = v2::Additions {
            open_hit: hit_additions,
            cooldowns: self.cooldowns,
            lunge: Some(Frozen::freeze(&self.lunge)),
            projectiles: projectiles
                .iter()
                .zip(arguments)
                .map(|(it, own)| freeze_projectile(it, own))
                .collect(),
            ..v2::Additions::default()
        };
        Some(match self.role {
            Role::Player(player) => {
                let (combo, random) = (Frozen::freeze(&player.combo), player.random?);
                added.lock_on = Frozen::freeze(&player.lock_on);
                save(&Node(v1::ComboNode { combo, tempo, random, open_hit, references }, added))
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
                added.brain = Some(v2::Brain {
                    pursuit: Frozen::freeze(&brain.pursuit),
                    links: Frozen::freeze(&brain.links),
                    walker: Frozen::freeze(&brain.walker),
                    leaders_floor: Frozen::freeze(&brain.leaders_floor),
                });
                save(&Node(node, added))
            }
        })
    }

    /// Takes on the state that both kinds of fighter save, and gives its projectiles.
    fn restore_shared(
        &mut self,
        handle: Handle,
        Shared { tempo, open_hit, added, stance, references }: Shared,
        names: &dyn Names,
    ) -> Result<(Vec<Projectile>, Attachments), String> {
        let (open_hit, arguments) =
            open_hit.map(|hit| thaw_hit(hit, added.open_hit)).transpose()?.unzip();
        (self.tempo.frozen_for, self.open_hit) = (tempo.frozen_for, open_hit);
        (self.cooldowns, self.lunge) = (added.cooldowns, added.lunge.thaw()?.unwrap_or_default());
        self.forget_due_events();
        let thawed = added.projectiles.into_iter().filter_map(|saved| {
            let attacker = if saved.heals { self.healer(handle)? } else { self.attacker(handle) };
            Some(thaw_projectile(saved, attacker))
        });
        let (mut projectiles, projectile_arguments): (Vec<_>, _) =
            thawed.collect::<Result<_, _>>()?;
        let rename = |id: &mut TargetId| *id = id_at(*id, &references, names);
        self.for_each_id(rename);
        projectiles.iter_mut().flat_map(Projectile::ids_mut).for_each(rename);
        let arguments = arguments.unwrap_or_default();
        Ok((projectiles, Attachments { stance, arguments, projectile_arguments }))
    }

    /// Every id in its saved state.
    fn for_each_id(&mut self, mut visit: impl FnMut(&mut TargetId)) {
        match &mut self.role {
            Role::Player(player) => {
                player.combo.handles_mut().chain(&mut player.lock_on).for_each(&mut visit)
            }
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
    /// A fighter's state as bytes. `seed` is used if it is a player that has yet to roll.
    pub fn save_fighter(
        &mut self,
        handle: Handle,
        extra: Attachments,
        names: &dyn Names,
        seed: fn() -> u64,
    ) -> Option<Vec<u8>> {
        if let Some(player) = self.fighter_mut(handle)?.as_player_mut() {
            player.random.get_or_insert_with(|| Random::new(seed()));
        }
        let own = self.projectiles().filter(|(_, projectile)| projectile.shooter() == handle);
        let projectiles = own.map(|(_, projectile)| projectile.clone()).collect();
        self.fighter(handle)?.clone().into_bytes(projectiles, extra, names)
    }

    /// Takes back what [`save_fighter`](Self::save_fighter) gave, or changes nothing. A companion should know its
    /// leader first, and afterwards be given its pose and [shown to its party](Self::show_to_party).
    pub fn load_fighter(
        &mut self,
        handle: Handle,
        bytes: &[u8],
        names: &dyn Names,
    ) -> Result<Attachments, SnapshotError> {
        let Some(mut fighter) = self.fighter(handle).cloned() else {
            return Ok(Attachments::default());
        };
        let shared = match &mut fighter.role {
            Role::Player(player) => restore_player(player, load(bytes)?),
            Role::Companion(brain) => restore_brain(brain, load(bytes)?),
        };
        let restored = shared.and_then(|shared| fighter.restore_shared(handle, shared, names));
        let (projectiles, attachments) = restored.map_err(SnapshotError::Corrupt)?;
        self.keep_projectiles(|_, projectile| projectile.shooter() != handle);
        projectiles.into_iter().for_each(|projectile| _ = self.add_projectile(projectile));
        if let Some(brain) = fighter.brain_mut() {
            brain.follow(brain.leader.map(|leader| leader.id));
        }
        self.add_fighter(handle, fighter);
        self.begin_round();
        Ok(attachments)
    }
}

/// What is left of a node's state once its combo or its brain has been restored.
struct Shared {
    tempo: v1::Tempo,
    open_hit: Option<v1::Hit>,
    added: v2::Additions,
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
    player.lock_on = added.lock_on.thaw()?;
    Ok(Shared { tempo, open_hit, added, stance: None, references })
}

fn restore_brain(
    brain: &mut Brain,
    Node(node, mut added): Node<v1::CompanionNode>,
) -> Result<Shared, String> {
    brain.machine = node.machine.thaw()?;
    brain.machine.check()?;
    (brain.settings.order, brain.settings.speaking) = (node.order.thaw()?, node.speaking);
    (brain.dismissed, brain.ordered_body) = (node.dismissed, node.ordered_body.thaw()?);
    (brain.followed, brain.rank, brain.has_velocity) =
        (Some(TargetId(node.leader)), node.rank, true);
    (brain.pursuit, brain.links, brain.walker, brain.leaders_floor) = match added.brain.take() {
        Some(it) => {
            (it.pursuit.thaw()?, it.links.thaw()?, it.walker.thaw()?, it.leaders_floor.thaw()?)
        }
        None => Default::default(),
    };
    let v1::CompanionNode { tempo, open_hit, stance, references, .. } = node;
    Ok(Shared { tempo, open_hit, added, stance, references })
}

//! Whose an attack is, and so whom it can hit.

use super::aim::Query;
use super::job::Context;
use super::{Fighter, Handle, ProjectileId, Ray, Side, TargetState, World};
use crate::melee::Strike;
use crate::{Pose, Target, TargetId};

/// What an attack knows of its fighter. A projectile keeps it after the fighter has gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attacker {
    pub(crate) handle: Handle,
    /// The fighter's `loads` when the attack began.
    pub(super) loads: u64,
    /// The projectile that makes the attack, if the fighter does not.
    pub(crate) projectile: Option<ProjectileId>,
    /// The side that it reaches. For a heal, that is the fighter's own.
    pub(crate) side: Side,
    pub(crate) heals: bool,
    pub(super) body: TargetId,
    /// Those whom it never hits: its body, its character and its leader.
    pub(super) spared: [Option<TargetId>; 3],
    pub(crate) sight_layers: u32,
}

impl Attacker {
    pub(super) fn spares(&self, target: &TargetState) -> bool {
        let is_target = |&id: &TargetId| id == target.shape.body || id == target.character;
        self.spared.iter().flatten().any(is_target)
    }

    /// The same, with walls on the first physics layer unless it names others.
    pub(super) fn stopped_by_walls(self) -> Self {
        Self { sight_layers: self.sight_layers.max(1), ..self }
    }

    /// Whether no wall stands between the height of a swing and the target's stand-in.
    pub(super) fn can_see(&self, pose: Pose, target: &Target, context: &mut Context) -> bool {
        let (layers, rules) = (self.sight_layers, &context.tuning.melee);
        if layers == 0 {
            return true;
        }
        let from = rules.cone_origin(pose).position;
        let to = rules.stand_in(target, pose.position).centre();
        let ray = Ray { from, to, layers, ignored: [self.body, target.body] };
        context.level.is_ready() && context.level.ray(ray).is_none()
    }
}

impl Attacker {
    /// For a projectile that is restored after its shooter has gone.
    pub(crate) fn gone(side: Side, heals: bool, sight_layers: u32) -> Self {
        let (handle, body) = (Handle(0), TargetId(0));
        Self {
            handle,
            loads: 0,
            projectile: None,
            side,
            heals,
            body,
            spared: [None; 3],
            sight_layers,
        }
    }
}

impl Fighter {
    /// Nobody hits themselves, and a companion never hits its leader.
    pub(crate) fn attacker(&self, handle: Handle) -> Attacker {
        let leader = self.brain().and_then(|brain| brain.leader).map(|leader| leader.id);
        Attacker {
            handle,
            loads: self.loads,
            projectile: None,
            side: self.settings.target_side,
            heals: false,
            body: self.body,
            spared: [Some(self.body), Some(self.character), leader],
            sight_layers: self.settings.sight_layers,
        }
    }

    /// For a heal that is aimed at others of its own side, if it has one.
    pub(crate) fn healer(&self, handle: Handle) -> Option<Attacker> {
        let spared = [Some(self.body), Some(self.character), None];
        Some(Attacker { side: self.own_side?, heals: true, spared, ..self.attacker(handle) })
    }

    pub(super) fn attacker_of(&self, handle: Handle, strike: &Strike) -> Option<Attacker> {
        if strike.action().values.heals { self.healer(handle) } else { Some(self.attacker(handle)) }
    }

    /// Looks for those whom a strike covers, when it is aimed at a target that stands `at` a place.
    pub(super) fn query(
        &self,
        handle: Handle,
        strike: &Strike,
        pose: Pose,
        at: Option<glam::Vec3>,
    ) -> Option<Query> {
        let (action, mut attacker) = (strike.action(), self.attacker_of(handle, strike)?);
        if attacker.heals && !action.is_shot() {
            attacker.spared = Default::default();
        }
        Some(Query {
            room: strike.room(),
            hits: action.values.hits_per_target,
            struck: strike.already_struck.clone(),
            preferred: self.preferred_for(action),
            ..Query::new(attacker, action.area(pose), action.origin(pose, at))
        })
    }
}

impl World {
    /// Whether the fighter or the projectile that makes an attack is still here, and has not been
    /// replaced by a saved one.
    pub(super) fn has(&self, attacker: &Attacker) -> bool {
        match attacker.projectile {
            Some(id) => self.projectiles.contains_key(&id),
            None => self.fighter(attacker.handle).is_some_and(|it| it.loads == attacker.loads),
        }
    }

    /// A target, if this attacker can hit it.
    pub(super) fn hittable(&self, attacker: &Attacker, id: TargetId) -> Option<&TargetState> {
        let state = self.target(attacker.side, id).filter(|_| self.has(attacker))?;
        (self.can_be_hit(state) && !attacker.spares(state)).then_some(state)
    }
}

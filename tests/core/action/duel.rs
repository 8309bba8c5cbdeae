//! A player with moves, and enemies that have health.

use std::sync::Arc;

use tandem_core::action::{Event, Handle, Hit, HitOutcome, Side, TargetState, Vitals};
use tandem_core::melee::Weapon;
use tandem_core::{DataError, TargetId, Tuning, Vec3};

use crate::field::{FIRST, Field, HERO};
use crate::support::{target, tuning};

pub const PARTY: Side = Side(1);
/// The hero's own health.
pub const LIFE: Handle = Handle(999);

/// `moves` is the inside of a RON list.
pub fn try_weapon(moves: &str) -> Result<Arc<Weapon>, DataError> {
    let text = format!("[(name: \"blade\", moves: [{moves}])]");
    Ok(Tuning::with_files(&[("weapons.ron", &text)])?.weapon_named("blade").unwrap().clone())
}

/// With 1,000 points, and no luck either way.
pub fn vitals() -> Vitals {
    let mut vitals = Vitals::new(1000);
    (vitals.defenses.can_evade, vitals.defenses.takes_criticals) = (false, false);
    vitals
}

pub fn blow(damage: i64) -> Hit {
    let mut hit = Hit::default();
    hit.damage = damage;
    hit
}

impl Field {
    /// The hero has an attack of 100 that does not vary, and its companion is dismissed.
    pub fn duel(moves: &str, enemies: &[Vec3]) -> Self {
        let mut field = Self { dismissed: true, ..Self::on_floor(60.0, enemies) };
        let hero = field.fighter(HERO);
        hero.set_weapon(try_weapon(moves).unwrap(), tuning());
        hero.as_player_mut().unwrap().damage_varies = false;
        (hero.settings.stats.attack, hero.own_side, hero.health) = (100, Some(PARTY), Some(LIFE));
        field.fighter(FIRST).own_side = Some(PARTY);
        let healths = (1..=enemies.len() as i64).map(Handle).chain([LIFE]);
        healths.for_each(|handle| field.world.add_health(handle, vitals()));
        field.add_ally(HERO.0, LIFE, Vec3::ZERO);
        field
    }

    pub fn add_ally(&mut self, id: i64, health: Handle, position: Vec3) {
        let mut state = TargetState::from(target(id, position));
        state.health = Some(health);
        self.world.set_target(PARTY, state);
    }

    pub fn vitals(&mut self, handle: Handle) -> &mut Vitals {
        self.world.health_mut(handle).unwrap()
    }

    pub fn lost(&self, handle: Handle) -> i64 {
        let health = self.world.health(handle).unwrap().health();
        health.max() - health.points()
    }

    /// For each enemy.
    pub fn losses(&self) -> Vec<i64> {
        (1..=self.enemies.len() as i64).map(|id| self.lost(Handle(id))).collect()
    }

    /// Gives the outcome and the amount.
    pub fn hurt(&mut self, health: Handle, hit: Hit) -> (HitOutcome, i64) {
        let mut job = self.world.hurt(health, hit);
        while let Some(request) = self.world.resume(&mut job, &mut self.level, tuning()) {
            if let tandem_core::action::Request::Event(handle, event) = request {
                self.events.push((self.time, handle, event));
            }
        }
        (job.hit_mut().outcome.unwrap(), job.hit_mut().amount)
    }

    pub fn press_strong(&mut self) {
        self.run_job(|world| world.press(HERO, true, Vec3::ZERO));
    }

    /// True if the move started.
    pub fn perform(&mut self, id: &str) -> bool {
        let before = self.started().len();
        self.run_job(|world| world.perform(HERO, id, Vec3::ZERO));
        self.started().len() > before
    }

    /// The step of each move that the hero has started.
    pub fn started(&self) -> Vec<u32> {
        let step =
            |event| if let Event::StepStarted { step, .. } = event { Some(step) } else { None };
        self.events_of(HERO).filter_map(step).collect()
    }

    /// What the hero has learnt of its hits.
    pub fn outcomes(&self) -> Vec<(i64, HitOutcome, i64)> {
        let outcome = |event| match event {
            Event::HitResolved { body: TargetId(id), outcome, amount } => {
                Some((id, outcome, amount))
            }
            _ => None,
        };
        self.events_of(HERO).filter_map(outcome).collect()
    }

    pub fn move_id(&self) -> Option<&str> {
        self.world.fighter(HERO).unwrap().current_move().map(|action| action.id())
    }
}

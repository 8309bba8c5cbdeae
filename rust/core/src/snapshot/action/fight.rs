//! A whole fight: the states of its nodes, and the projectiles that belong to none of them.

use super::hits::{freeze_projectile, thaw_projectile};
use super::names::{Names, References, id_at};
use super::v2;
use crate::action::{Attacker, ProjectileId, Side, World};
use crate::snapshot::{Saved, SnapshotError, load, save};

/// A fight that has been read, and is yet to be restored.
pub struct SavedFight(v2::Fight);

impl Saved for v2::Fight {
    const KIND: &'static str = "TandemFight";
    const MOST_BYTES: usize = 64 << 20;

    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

impl SavedFight {
    /// Takes what [`World::save_fight`] gave.
    pub fn read(bytes: &[u8]) -> Result<Self, SnapshotError> {
        load(bytes).map(Self)
    }

    /// The path, the class and the state of each node.
    pub fn nodes(&self) -> &[(String, String, Vec<u8>)] {
        &self.0.nodes
    }
}

#[doc(hidden)]
impl World {
    /// `describe` gives the name of a projectile's side, and what the game added to its hit.
    pub fn save_fight(
        &self,
        nodes: Vec<(String, String, Vec<u8>)>,
        names: &dyn Names,
        describe: impl Fn(ProjectileId, Side) -> (String, Vec<u8>),
    ) -> Vec<u8> {
        let mut references = References::default();
        let strays = self.projectiles().filter(|(_, it)| self.fighter(it.shooter()).is_none());
        let strays = strays.map(|(id, projectile)| {
            let (mut copy, (side, arguments)) =
                (projectile.clone(), describe(id, projectile.attacker.side));
            copy.ids_mut().for_each(|id| *id = references.place_of(*id, names));
            (side, copy.attacker.sight_layers, freeze_projectile(&copy, arguments))
        });
        let strays = strays.collect();
        save(&v2::Fight { nodes, strays, references: references.into_list() })
    }

    /// Replaces the projectiles whose shooters have gone. Gives each, with what the game added to its hit.
    pub fn load_strays(
        &mut self,
        SavedFight(fight): SavedFight,
        names: &dyn Names,
        side_named: impl Fn(&str) -> Side,
    ) -> Result<Vec<(ProjectileId, Vec<u8>)>, SnapshotError> {
        let thawed = fight.strays.into_iter().map(|(side, walls, saved)| {
            let attacker = Attacker::gone(side_named(&side), saved.heals, walls);
            thaw_projectile(saved, attacker)
        });
        let thawed: Vec<_> = thawed.collect::<Result<_, _>>().map_err(SnapshotError::Corrupt)?;
        let shooters =
            Vec::from_iter(self.projectiles().map(|(_, it)| self.fighter(it.shooter()).is_some()));
        let mut has_shooter = shooters.into_iter();
        self.keep_projectiles(|_, _| has_shooter.next() == Some(true));
        let add = |(mut projectile, arguments): (crate::action::Projectile, Vec<u8>)| {
            projectile.ids_mut().for_each(|id| *id = id_at(*id, &fight.references, names));
            (self.add_projectile(projectile), arguments)
        };
        Ok(thawed.into_iter().map(add).collect())
    }
}

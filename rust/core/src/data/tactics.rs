//! `tactics.ron`.

use std::borrow::Cow;
use std::sync::Arc;

use super::files::Files;
use super::record::Format;
use super::{DataError, Node};
use crate::action::{Tactics, TacticsValues};
use crate::melee::Weapon;

/// Each preset with its name. The first is that of a fighter which names none.
pub(super) type Presets = Vec<(String, Arc<Tactics>)>;

impl Files {
    pub(super) fn tactics(&self, weapon: &Weapon) -> Result<Presets, DataError> {
        let tree = self.merged("tactics.ron")?;
        let Some((_, first)) = tree.pairs().first() else {
            return Err(tree.must_be("presets by name, in round brackets"));
        };
        let read = |entry: &Node| {
            let mut whole = first.clone();
            whole.merge(entry)?;
            Tactics::new(TacticsValues::read(&whole)?, weapon).map_err(|error| whole.blame(error))
        };
        let preset = |(name, entry): &(Cow<str>, Node)| {
            Ok((name.to_string(), Arc::new(read(entry).map_err(|error| error.in_field(name))?)))
        };
        tree.pairs().iter().map(preset).collect()
    }
}

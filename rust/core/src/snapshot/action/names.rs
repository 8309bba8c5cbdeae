//! Saving ids as names that outlast the process.

use indexmap::IndexSet;

use super::v1::Reference;
use crate::TargetId;

/// Nothing has this id, so a target that cannot be found counts as lost.
pub(super) const LOST: TargetId = TargetId(0);

/// Translates between the caller's ids and names that outlast the process.
pub trait Names {
    /// `None` for something that has gone.
    fn name_of(&self, id: TargetId) -> Option<Reference>;
    /// `None` for something that is not there.
    fn find(&self, name: &Reference) -> Option<TargetId>;
}

/// The names in one snapshot. An id is saved as the place of its name in the list, from 1.
#[derive(Default)]
pub(super) struct References(IndexSet<Reference>);

impl References {
    pub(super) fn place_of(&mut self, id: TargetId, names: &dyn Names) -> TargetId {
        names.name_of(id).map_or(LOST, |name| TargetId(self.0.insert_full(name).0 as i64 + 1))
    }

    pub(super) fn into_list(self) -> Vec<Reference> {
        self.0.into_iter().collect()
    }
}

/// The id of what was saved at this place of a list.
pub(super) fn id_at(place: TargetId, references: &[Reference], names: &dyn Names) -> TargetId {
    let index = usize::try_from(place.0).ok().and_then(|place| place.checked_sub(1));
    index.and_then(|index| names.find(references.get(index)?)).unwrap_or(LOST)
}

//! Entries by id, and by a number that stays the same when more data is loaded.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::DataError;

const MAX_ENTRIES: usize = u16::MAX as usize;

pub(super) fn too_many() -> DataError {
    DataError::of_value(format!("brings more than {MAX_ENTRIES} entries of one kind"))
}

/// An entry's place in its [`Table`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T>(u16, #[serde(skip)] PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(in crate::tick) fn index(self) -> usize {
        self.0.into()
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// The NPCs, spells, arrows or weapons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table<T> {
    entries: Vec<T>,
    places: BTreeMap<String, u16>,
}

impl<T: Clone> Table<T> {
    /// The place of the entry with that id.
    pub fn find(&self, id: &str) -> Option<Id<T>> {
        Some(Id(*self.places.get(id)?, PhantomData))
    }

    /// The entry with that id.
    pub fn get(&self, id: &str) -> Option<&T> {
        Some(&self[self.find(id)?])
    }

    /// Every id, in alphabetical order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.places.keys().map(String::as_str)
    }

    pub(in crate::tick) fn ids_by_place(&self) -> Vec<String> {
        let mut ids = vec![String::new(); self.entries.len()];
        self.places.iter().for_each(|(id, &place)| ids[usize::from(place)].clone_from(id));
        ids
    }

    pub(super) fn get_mut(&mut self, id: &str) -> Option<&mut T> {
        self.entries.get_mut(usize::from(*self.places.get(id)?))
    }

    /// An id that it has keeps its place. `None` if the table is full.
    pub(super) fn insert(&mut self, id: &str, entry: T) -> Option<()> {
        if let Some(own) = self.get_mut(id) {
            *own = entry;
        } else if self.entries.len() < MAX_ENTRIES {
            self.places.insert(id.to_owned(), self.entries.len() as u16);
            self.entries.push(entry);
        } else {
            return None;
        }
        Some(())
    }

    pub(super) fn has_room_for(&self, newer: &Self) -> bool {
        let added = newer.ids().filter(|id| self.find(id).is_none()).count();
        self.entries.len() + added <= MAX_ENTRIES
    }

    /// Takes on the entries of `newer`, for which it must have room.
    pub(super) fn absorb(&mut self, newer: &Self) {
        for (id, entry) in newer.ids_by_place().iter().zip(&newer.entries) {
            self.insert(id, entry.clone());
        }
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.entries[id.index()]
    }
}

//! Entries by id, and by a number that stays the same when data is loaded over them.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Index;

use serde::{Deserialize, Serialize};

pub(super) const MOST_ENTRIES: usize = u16::MAX as usize;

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

    pub(super) fn entries(&self) -> &[T] {
        &self.entries
    }

    /// A copy of `new` if there was none. `None` if the table is full.
    pub(super) fn entry(&mut self, id: &str, new: &T) -> Option<&mut T> {
        if !self.places.contains_key(id) && self.entries.len() < MOST_ENTRIES {
            self.places.insert(id.to_owned(), self.entries.len() as u16);
            self.entries.push(new.clone());
        }
        self.entries.get_mut(usize::from(*self.places.get(id)?))
    }

    /// Takes on the entries of `newer`, and keeps its own in their places.
    pub(super) fn absorb(&mut self, newer: &Self) -> Option<()> {
        newer.places.iter().try_for_each(|(id, &place)| {
            let entry = &newer.entries[usize::from(place)];
            self.entry(id, entry).map(|own| own.clone_from(entry))
        })
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.entries[id.index()]
    }
}

//! The files that a game loads into one world as it runs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::data::{Content, List, Patch, stage};
use super::{TickData, World};
use crate::DataError;

/// A patch, by the number of its file and its own number there.
type Position = (usize, usize);

/// Files that apply to a project's data in the order in which they were first loaded. One that is
/// loaded again takes the place of its earlier self, so a line that was taken out of it is undone.
#[derive(Clone, Debug)]
pub struct Mods {
    project: Arc<TickData>,
    /// The project's data with every file; `None` while they do not fit together. A world's own
    /// data also keeps the entries that have gone.
    merged: Option<Arc<TickData>>,
    files: Vec<Vec<Patch>>,
    numbers: BTreeMap<String, usize>,
    /// The patches of each entry and, under `None`, of the settings.
    positions: BTreeMap<Option<(List, String)>, BTreeSet<Position>>,
}

impl Mods {
    /// No files yet, for a world that has the data `project`.
    pub fn new(project: Arc<TickData>) -> Self {
        Self {
            merged: Some(project.clone()),
            project,
            files: Vec::new(),
            numbers: BTreeMap::new(),
            positions: BTreeMap::new(),
        }
    }

    /// Applies the files to `project` from now on. After an error the world keeps the data it has.
    pub fn set_project(
        &mut self,
        world: &mut World,
        project: Arc<TickData>,
    ) -> Result<(), DataError> {
        if Arc::ptr_eq(&project, &self.project) {
            return Ok(());
        }
        (self.project, self.merged) = (project, None);
        self.merged = Some(self.rebuilt(world, self.files.iter().flatten())?);
        Ok(())
    }

    /// Loads a file as [`TickData::with_files`] does. A file with an error changes nothing.
    ///
    /// The cost follows the size of the file. Only a file that is loaded again with settings, or
    /// without an entry or rune that it had, makes every file apply afresh.
    pub fn load(&mut self, world: &mut World, name: &str, text: &str) -> Result<(), DataError> {
        let patches = Patch::read_file(name, text)?;
        let number = self.numbers.get(name).copied().unwrap_or(self.files.len());
        let changes = self.changes(number, &patches).transpose()?;
        match changes.zip(self.merged.as_mut()) {
            Some((changes, merged)) => {
                world.retune(&changes).map_err(|error| error.in_file(name))?;
                Arc::make_mut(merged).commit(&changes)?;
            }
            None => {
                let before = self.files.iter().take(number).flatten();
                let after = self.files.iter().skip(number + 1).flatten();
                self.merged = Some(self.rebuilt(world, before.chain(&patches).chain(after))?);
            }
        }
        self.store(name, number, patches);
        Ok(())
    }

    /// What a file changes, or `None` if that cannot be told from the entries that it names.
    fn changes(&self, number: usize, patches: &[Patch]) -> Option<Result<Content, DataError>> {
        let merged = self.merged.as_ref()?.content();
        let Some(earlier) = self.files.get(number) else {
            return Some(stage(merged, merged, patches));
        };
        let named: BTreeSet<_> = patches.iter().filter_map(Patch::subject).collect();
        let is_still_named = |patch: &Patch| patch.subject().is_some_and(|it| named.contains(&it));
        if !earlier.iter().chain(patches).all(is_still_named) {
            return None;
        }
        let keys = patches.iter().filter_map(key).chain([None]);
        let others = keys.filter_map(|key| self.positions.get(&key)).flatten();
        let others = others.filter(|(file, _)| *file != number);
        let mut ordered: BTreeMap<Position, &Patch> =
            others.map(|&(file, index)| ((file, index), &self.files[file][index])).collect();
        ordered.extend(patches.iter().enumerate().map(|(index, patch)| ((number, index), patch)));
        Some(stage(self.project.content(), merged, ordered.into_values()))
    }

    fn rebuilt<'a>(
        &self,
        world: &mut World,
        patches: impl Iterator<Item = &'a Patch>,
    ) -> Result<Arc<TickData>, DataError> {
        let merged = self.project.with_patches(patches)?;
        world.set_data(&merged)?;
        Ok(merged)
    }

    fn store(&mut self, name: &str, number: usize, patches: Vec<Patch>) {
        self.numbers.insert(name.to_owned(), number);
        self.files.resize_with(self.numbers.len(), Vec::new);
        let keyed = |patches: &[Patch]| -> Vec<_> {
            (0..).zip(patches).filter_map(|(index, patch)| Some((index, key(patch)?))).collect()
        };
        for (index, key) in keyed(&self.files[number]) {
            self.positions.entry(key).or_default().remove(&(number, index));
        }
        for (index, key) in keyed(&patches) {
            self.positions.entry(key).or_default().insert((number, index));
        }
        self.files[number] = patches;
    }
}

/// A rune has no key, since nothing about it is merged.
fn key(patch: &Patch) -> Option<Option<(List, String)>> {
    match patch.subject() {
        Some((list, id)) => list.map(|list| Some((list, id.to_owned()))),
        None => Some(None),
    }
}

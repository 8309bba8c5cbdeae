//! A world's data: the project's, and what the game loads over it as it runs.

use std::sync::Arc;

use godot::classes::ResourceUid;
use godot::prelude::*;
use tandem_core::DataError;
use tandem_core::tick::TickData;

use super::TandemTickWorld;
use crate::data::{read_text, revision, tick_data};

/// A name and its text.
type Source = (String, String);

/// The project's data, and what this world has loaded over it. That is laid again whole, so that a
/// line taken out of a file is undone.
pub(super) struct Sources {
    project: Arc<TickData>,
    revision: u64,
    loaded: Vec<Source>,
}

impl Default for Sources {
    fn default() -> Self {
        Self { project: tick_data(), revision: revision(), loaded: Vec::new() }
    }
}

#[godot_api(secondary)]
impl TandemTickWorld {
    /// Lays a `.ron` or `.json` file over this world's data, as for a mod, in place of its earlier self if it was loaded
    /// before. Returns the error, or empty. A file with an error changes nothing.
    #[func]
    fn load_data(&mut self, path: GString) -> GString {
        let name = ResourceUid::ensure_path(&path).to_string();
        self.load(read_text(&name).map(|text| (name, text)))
    }

    /// The same for text. The ending of `name` gives the format.
    #[func]
    fn load_data_text(&mut self, name: String, text: String) -> GString {
        self.load(Ok((name, text)))
    }

    /// The ids that the data has, under `npcs`, `spells`, `arrows`, `runes` and `weapons`.
    #[func]
    fn get_data_ids(&self) -> VarDictionary {
        let packed = |ids: &mut dyn Iterator<Item = &str>| {
            ids.map(GString::from).collect::<PackedStringArray>()
        };
        let data = self.core.data();
        vdict! {
            "npcs" => &packed(&mut data.npcs().ids()),
            "spells" => &packed(&mut data.spells().ids()),
            "arrows" => &packed(&mut data.arrows().ids()),
            "runes" => &packed(&mut data.runes().ids()),
            "weapons" => &packed(&mut data.weapons().ids()),
        }
    }

    /// What players call an NPC, spell, arrow or weapon. Its id if it has no name.
    #[func]
    fn get_display_name(&self, data_id: String) -> GString {
        let data = self.core.data();
        let names = [
            data.npcs().get(&data_id).map(|npc| &npc.name),
            data.spells().get(&data_id).map(|spell| &spell.name),
            data.arrows().get(&data_id).map(|arrow| &arrow.name),
            data.weapons().get(&data_id).map(|weapon| &weapon.name),
        ];
        names.into_iter().flatten().find(|name| !name.is_empty()).unwrap_or(&data_id).into()
    }
}

impl TandemTickWorld {
    /// Takes up a save in the data folder.
    pub(super) fn follow_data(&mut self) {
        let now = revision();
        if std::mem::replace(&mut self.sources.revision, now) == now {
            return;
        }
        let earlier = std::mem::replace(&mut self.sources.project, tick_data());
        if !Arc::ptr_eq(&earlier, &self.sources.project) {
            report(self.lay(self.sources.loaded.clone()));
        }
    }

    fn load(&mut self, source: Result<Source, DataError>) -> GString {
        self.follow_data();
        report(source.and_then(|source| {
            let mut loaded = self.sources.loaded.clone();
            match loaded.iter_mut().find(|(name, _)| *name == source.0) {
                Some(earlier) => *earlier = source,
                None => loaded.push(source),
            }
            self.lay(loaded)
        }))
    }

    fn lay(&mut self, loaded: Vec<Source>) -> Result<(), DataError> {
        let files: Vec<(&str, &str)> =
            loaded.iter().map(|(name, text)| (&**name, &**text)).collect();
        self.core.set_data(&*self.sources.project.with_files(&files)?)?;
        self.sources.loaded = loaded;
        self.looks += 1;
        Ok(())
    }
}

fn report(outcome: Result<(), DataError>) -> GString {
    let Err(error) = outcome else {
        return GString::new();
    };
    godot_error!("Tandem: {error}");
    GString::from(&error.to_string())
}

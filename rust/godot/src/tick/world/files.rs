//! A game's data files, read into the world.

use godot::classes::{FileAccess, ResourceUid, file_access::ModeFlags};
use godot::prelude::*;
use tandem_core::DataError;
use tandem_core::tick::TickData;

use super::TandemTickWorld;
use crate::engine::in_game;
use crate::tick::built_in;

/// A name and its text.
type Source = (String, String);

/// All that lies over the built-in data. It is laid again whole, so that a line taken out of a file
/// is undone.
#[derive(Clone, Default)]
pub(super) struct Sources {
    listed: Vec<Source>,
    loaded: Vec<Source>,
    /// What is wrong with `data_files`.
    pub fault: Option<String>,
}

/// The only place where tick data comes off the disk.
fn read_file(path: &GString) -> Result<Source, DataError> {
    let name = ResourceUid::ensure_path(path).to_string();
    let unreadable = || {
        DataError::new(
            if name.is_empty() { "the path" } else { &name },
            "is no file that can be read",
        )
    };
    let mut file = FileAccess::open(&name, ModeFlags::READ).ok_or_else(unreadable)?;
    let bytes = file.get_length();
    TickData::check_size(&name, bytes)?;
    let text = String::from_utf8(file.get_buffer(bytes as i64).to_vec());
    let text = text.map_err(|_| DataError::new(&name, "is not UTF-8 text; save it as UTF-8"))?;
    Ok((name, text))
}

#[godot_api(secondary)]
impl TandemTickWorld {
    /// Lays a `.ron` or `.json` file over the data, in place of its earlier self if it was loaded
    /// before. Returns the error, or empty. A file with an error changes nothing.
    #[func]
    fn load_data(&mut self, path: GString) -> GString {
        self.load(read_file(&path))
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
    pub(super) fn read_data_files(&mut self) {
        let paths = self.data_files.as_slice().iter().filter(|path| !path.is_empty());
        let listed: Result<_, _> = paths.map(read_file).collect();
        let outcome =
            listed.and_then(|listed| self.lay(Sources { listed, ..self.sources.clone() }));
        self.sources.fault = outcome.err().map(|error| error.to_string());
        match &self.sources.fault {
            Some(fault) if in_game() => godot_error!("Tandem: {fault}"),
            _ => self.base_mut().update_configuration_warnings(),
        }
    }

    fn load(&mut self, source: Result<Source, DataError>) -> GString {
        let outcome = source.and_then(|source| {
            let mut sources = self.sources.clone();
            match sources
                .listed
                .iter_mut()
                .chain(&mut sources.loaded)
                .find(|(name, _)| *name == source.0)
            {
                Some(earlier) => *earlier = source,
                None => sources.loaded.push(source),
            }
            self.lay(sources)
        });
        let Err(error) = outcome else {
            return GString::new();
        };
        godot_error!("Tandem: {error}");
        GString::from(&error.to_string())
    }

    fn lay(&mut self, sources: Sources) -> Result<(), DataError> {
        let all = sources.listed.iter().chain(&sources.loaded);
        let files: Vec<(&str, &str)> = all.map(|(name, text)| (&**name, &**text)).collect();
        self.core.set_data(&*built_in().with_files(&files)?)?;
        self.sources = sources;
        self.looks += 1;
        Ok(())
    }
}

//! A file of tick data, as the list of changes that it makes.

use super::content::{List, Settings};
use super::manifest::{self, Field};
use crate::data::record::Record;
use crate::data::{DataError, Node, Segment, has_extension, parse_ron};
use crate::tick::check_id;

#[derive(Clone, Debug)]
pub(crate) enum Patch {
    Settings(Node),
    Rune(Node),
    Entry(EntryPatch),
}

/// What one file says about one entry.
#[derive(Clone, Debug)]
pub(crate) struct EntryPatch {
    pub(super) list: List,
    pub(super) id: String,
    pub(super) fields: Node,
    /// What a manifest calls the fields; empty for our own format.
    pub(super) spelling: Vec<Field>,
    /// A value that is refused is left out, as for an NPC that never fights.
    pub(super) is_lenient: bool,
}

impl Patch {
    /// The ending of `name` gives the format.
    pub(crate) fn read_file(name: &str, text: &str) -> Result<Vec<Self>, DataError> {
        if has_extension(name, "json") {
            manifest::read(name, text)
        } else if has_extension(name, "ron") {
            Self::read_tree(parse_ron(name, text)?)
        } else {
            Err(DataError::of_file(name, "must end in .ron or .json"))
        }
    }

    pub(crate) fn read_tree(mut file: Node) -> Result<Vec<Self>, DataError> {
        file.check_fields(&[Settings::FIELDS, &["runes"], &List::ALL.map(List::field)].concat())?;
        file.drop_unset_fields();
        let mut patches = Vec::new();
        if let Some(runes) = file.remove(&["runes"]) {
            let runes = runes.list().map_err(|error| error.in_field("runes"))?;
            patches.extend(runes.iter().cloned().map(Self::Rune));
        }
        for list in List::ALL {
            let Some(items) = file.remove(&[list.field()]) else { continue };
            let entries = checked_ids(list, &items)?.into_iter().zip(items.items());
            patches.extend(entries.map(|(id, fields)| {
                let fields = fields.clone();
                Self::Entry(EntryPatch { list, id, fields, spelling: vec![], is_lenient: false })
            }));
        }
        // The settings come first, since new entries start from their defaults.
        if !file.pairs().is_empty() {
            patches.insert(0, Self::Settings(file));
        }
        Ok(patches)
    }

    /// The list and id of the entry that it is about; a rune is in no list. `None` for settings.
    pub(in crate::tick) fn subject(&self) -> Option<(Option<List>, &str)> {
        match self {
            Self::Settings(_) => None,
            Self::Rune(id) => Some((None, id.text().unwrap_or_default())),
            Self::Entry(patch) => Some((Some(patch.list), &patch.id)),
        }
    }
}

/// The id of each entry of a list.
pub(super) fn checked_ids(list: List, items: &Node) -> Result<Vec<String>, DataError> {
    items.list().map_err(|error| error.in_field(list.field()))?;
    let check = |(id, entry): (&str, &Node)| match check_id(id) {
        Ok(()) => Ok(id.to_owned()),
        Err(refusal) => Err(entry.blame(DataError::new("id", refusal)).in_field(list.field())),
    };
    items.entries(list.noun(), "id")?.into_iter().map(check).collect()
}

/// The id of the rune that `node` declares.
pub(super) fn rune_id(node: &Node) -> Result<String, DataError> {
    let id: String = node.read().map_err(|error| error.in_field("runes"))?;
    match check_id(&id) {
        Ok(()) => Ok(id),
        Err(refusal) => {
            let error = DataError::of_value(refusal).inside(Segment::Entry(id));
            Err(node.locate(error.in_field("runes")))
        }
    }
}

impl EntryPatch {
    /// Gives a fault in this entry its file and line, and its field as that file spells it.
    pub(super) fn blame(&self, error: DataError) -> DataError {
        let mut error = self.fields.blame(error);
        let within = error.path.split_off(1);
        error.path.extend(manifest::respell(&within, &self.spelling));
        error.in_field(self.list.field())
    }
}

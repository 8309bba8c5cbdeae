//! Resources that each stand for one entry of a data file.

use super::{Body, Source};
use crate::data::record::Record;
use crate::data::{DataError, Node, Tuning};
use crate::tick::{Table, TickData};

/// A property of a resource, and the path of the field that it stands for.
pub type Property = (&'static str, &'static [&'static str]);

/// What a resource is an entry of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is named after its entries")]
pub enum EntryKind {
    Companion,
    Class,
    Npc,
    Spell,
    Arrow,
    Weapon,
}

impl EntryKind {
    /// Its file, its list there, and the field that holds an entry's id.
    fn place(self) -> [&'static str; 3] {
        match self {
            Self::Companion => ["companions.ron", "companions", "id"],
            Self::Class => ["classes.ron", "classes", "name"],
            Self::Npc => ["tick/npcs.ron", "npcs", "id"],
            Self::Spell => ["tick/spells.ron", "spells", "id"],
            Self::Arrow => ["tick/arrows.ron", "arrows", "id"],
            Self::Weapon => ["tick/weapons.ron", "weapons", "id"],
        }
    }

    /// What the field at `path` holds until a resource with that id changes it.
    pub fn inherited(self, id: &str, path: &[&str]) -> Option<Node> {
        self.built_in(id).ok()?.1.remove(path)
    }

    /// A resource whose `changes` are named by property. A built-in entry gets only those, and any
    /// other entry all that the inspector shows.
    pub fn source(
        self,
        origin: &str,
        id: &str,
        properties: &[Property],
        changes: &Node,
    ) -> Result<Source, DataError> {
        let names = || properties.iter().map(|(name, _)| *name);
        if let Some((key, _)) = changes.pairs().iter().find(|(key, _)| names().all(|it| it != key))
        {
            return Err(DataError::unknown("a key of overrides", key, names()).in_file(origin));
        }
        let ([file, list, key], (is_built_in, inherited)) = (self.place(), self.built_in(id)?);
        let mut entry = Node::fields([(key, id.into())]);
        for (name, path) in properties {
            if let Some(value) =
                changes.field(name).or(inherited.find(path).filter(|_| !is_built_in))
            {
                entry.set(path, value.clone());
            }
        }
        let mut tree = Node::fields([(list, vec![entry].into())]);
        tree.set_file(&origin.into());
        let body = Body::Entry { kind: self, id: id.into(), tree };
        Ok(Source { origin: origin.into(), path: file.into(), body })
    }

    /// Whether an id is built in, and its fields, or else those that a new entry starts with.
    fn built_in(self, id: &str) -> Result<(bool, Node), DataError> {
        let (tuning, tick) = (Tuning::built_in()?, TickData::built_in()?);
        let (npc, spell, arrow, weapon) = tick.defaults();
        Ok(match self {
            Self::Companion => {
                let profile = tuning.profile(id);
                let fields = [("class", profile.class.name()), ("weapon", profile.weapon.name())];
                (profile.id == id, Node::fields(fields.map(|(field, name)| (field, name.into()))))
            }
            Self::Class => class(tuning, id),
            Self::Npc => listed_or(tick.npcs(), id, npc),
            Self::Spell => {
                let (is_built_in, mut fields) = listed_or(tick.spells(), id, spell);
                // The inspector edits a spell's runes as a map.
                let costs = tick.spells().get(id).unwrap_or(spell).runes.iter();
                let counts = costs.map(|cost| (cost.rune.clone(), cost.count.into()));
                fields.set(&["runes"], Node::fields(counts));
                (is_built_in, fields)
            }
            Self::Arrow => listed_or(tick.arrows(), id, arrow),
            Self::Weapon => listed_or(tick.weapons(), id, weapon),
        })
    }
}

fn listed_or<T: Record + Clone>(table: &Table<T>, id: &str, default: &T) -> (bool, Node) {
    (table.get(id).is_some(), table.get(id).unwrap_or(default).to_node())
}

fn class(tuning: &Tuning, name: &str) -> (bool, Node) {
    let listed = tuning.classes().iter().find(|class| class.name() == name);
    let class = listed.unwrap_or(&tuning.profile("").class);
    let stats = || class.levels().map(|level| class.stats_at(level));
    let lists: [(_, Vec<i64>); 3] = [
        ("levels", class.levels().collect()),
        ("attack", stats().map(|stats| stats.attack).collect()),
        ("accuracy", stats().map(|stats| stats.accuracy).collect()),
    ];
    (listed.is_some(), Node::fields(lists.map(|(field, list)| (field, list.into()))))
}

//! The files of `data/`, and a game's changes to them.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::{DataError, Node, parse_ron};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

pub(super) const COMBO_CONFIGS: &str = "combo_configs/";

/// Defaults of the engine's own settings, which must not shift under the scenes that were saved
/// with them: a file, the path of its field or none for all, and the remedy.
const FIXED: [(&str, &[&str], &str); 3] = [
    ("companion_rules.ron", &["body", "step_height"], "Set step_height on the companion instead"),
    ("target_names.ron", &[], "Change the project settings under tandem/targets/ instead"),
    ("melee.ron", &["default_stats"], "Set attack and accuracy on the combo instead"),
];

/// The built-in data and a game's changes to it. [`Tuning::new`](super::Tuning::new) checks the whole.
#[derive(Clone, Debug)]
pub struct Files {
    /// By path within `data/`; each is merged into those before it.
    layers: BTreeMap<String, Vec<Node>>,
}

impl Files {
    /// The data that was compiled in.
    pub fn built_in() -> Result<Self, DataError> {
        let configs = DATA.get_dir(COMBO_CONFIGS).into_iter().flat_map(Dir::files);
        let files = DATA.files().chain(configs);
        let layers = files.map(|file| {
            let path = file.path().to_string_lossy().into_owned();
            let tree =
                parse_ron(&format!("data/{path}"), &String::from_utf8_lossy(file.contents()))?;
            Ok((path, vec![tree]))
        });
        Ok(Self { layers: layers.collect::<Result<_, _>>()? })
    }

    /// Adds a game's changes to the file at `path` within `data/`. Errors call them `origin`.
    pub fn lay_text(&mut self, path: &str, origin: &str, text: &str) -> Result<(), DataError> {
        self.check_name(path).map_err(|error| error.in_file(origin))?;
        self.add(path, parse_ron(origin, text)?)
    }

    pub(crate) fn add(&mut self, path: &str, changes: Node) -> Result<(), DataError> {
        for (_, field, remedy) in FIXED.iter().filter(|(file, ..)| *file == path) {
            if let Some(fixed) = changes.find(field) {
                let error = DataError::of_value(format!("is fixed. {remedy}"));
                return Err(fixed.locate(field.iter().rfold(error, |e, name| e.in_field(name))));
            }
        }
        // Empty round brackets change nothing, even in a file that is a list.
        let is_list = self.layers(path).first().is_some_and(|base| !base.items().is_empty());
        if !(is_list && changes.shape == Node::empty().shape) {
            self.layers.entry(path.to_owned()).or_default().push(changes);
        }
        Ok(())
    }

    fn check_name(&self, path: &str) -> Result<(), DataError> {
        let is_config = path.starts_with(COMBO_CONFIGS) && path.ends_with(".ron");
        if is_config || self.layers.contains_key(path) {
            return Ok(());
        }
        let open = |path: &&str| {
            !path.starts_with(COMBO_CONFIGS)
                && !FIXED.iter().any(|(file, field, _)| file == path && field.is_empty())
        };
        let patterns = ["combo_configs/WEAPON.ron", "tick/NAME.ron", "tick/NAME.json"];
        Err(DataError::unknown("its name", path, self.paths().filter(open).chain(patterns)))
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.layers.keys().map(String::as_str)
    }

    pub(super) fn layers(&self, path: &str) -> &[Node] {
        self.layers.get(path).map_or(&[], Vec::as_slice)
    }

    /// A weapon's combo config is merged into the default one.
    pub(super) fn merged(&self, path: &str) -> Result<Node, DataError> {
        let default = format!("{COMBO_CONFIGS}default.ron");
        let is_derived = path.starts_with(COMBO_CONFIGS) && path != default;
        let below = if is_derived { self.layers(&default) } else { &[] };
        let mut layers = below.iter().chain(self.layers(path));
        let mut merged =
            layers.next().ok_or_else(|| DataError::of_file(path, "is missing"))?.clone();
        layers.try_for_each(|layer| merged.merge(layer))?;
        Ok(merged)
    }

    /// `check` is for a file whose fields must also agree with each other.
    pub(super) fn read<T: DeserializeOwned>(
        &self,
        path: &str,
        check: impl FnOnce(&T) -> Result<(), DataError>,
    ) -> Result<T, DataError> {
        let tree = self.merged(path)?;
        let value = tree.read()?;
        check(&value).map_err(|error| tree.blame(error))?;
        Ok(value)
    }
}

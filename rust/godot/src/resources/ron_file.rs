//! A game's `.ron` file, as a resource.

use godot::prelude::*;

use crate::data::{self, folder};

/// A `.ron` file of the game's own.
///
/// Those in the data folder, `res://tandem_data/` unless the project setting `tandem/data/folder`
/// names another, change what they name in the built-in files of the same name.
/// A game that the editor runs picks up every save.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TandemData {
    /// The whole file. A change takes effect once it is saved.
    #[export(multiline)]
    #[var(set)]
    pub(super) text: GString,
    base: Base<Resource>,
}

#[godot_api]
impl TandemData {
    /// Reads the data folder again. Returns the error, or empty. After an error, the last good data
    /// stays in use.
    #[func]
    fn reload() -> String {
        data::reload().map(|fault| fault.to_string()).unwrap_or_default()
    }

    /// What would be wrong with the data folder if this text were saved, or empty if nothing.
    #[func(gd_self)]
    fn get_error(this: Gd<Self>) -> String {
        let source =
            folder::file_source(&this.get_path().to_string(), this.bind().text.to_string());
        source.and_then(data::try_out).map(|fault| fault.to_string()).unwrap_or_default()
    }

    #[func]
    fn set_text(&mut self, text: GString) {
        self.text = text;
        self.base_mut().emit_changed();
    }

    #[func]
    fn _get_folder() -> String {
        folder::path()
    }

    #[func]
    fn _get_revision() -> i64 {
        data::revision() as i64
    }
}

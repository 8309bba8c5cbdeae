//! Ways round the engine's traps, with nothing of combat in them.

mod callbacks;
mod collider;
mod ids;
mod in_tree;
mod lookup;
mod loose;
pub mod navigation;
mod node_ref;
mod overlap;
mod parts;
mod paths;
mod properties;
mod retry;
mod scenery;
pub mod schedule;
mod shape_edits;
mod sweep;
mod views;
mod warnings;

use std::sync::LazyLock;

pub use callbacks::Listener;
pub use collider::Collider;
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
pub use ids::target_id;
pub use in_tree::InTree;
pub use loose::{LooseArray, LooseDictionary};
pub use node_ref::NodeRef;
pub use overlap::Overlaps;
pub use parts::{
    Arrivals, Part, body_of, bone_names, descendants, find_part, lineage, transform_within,
};
pub use paths::{file_path, resource_exists};
pub(crate) use properties::properties;
pub use properties::{Configured, Property, pass_on};
pub use retry::RetryTimer;
pub use scenery::{Scenery, Surface, space_of};
pub use sweep::Sweeper;
use tandem_core::melee::Rgb;
use tandem_core::{Random, Vec3};
pub use views::views_of;
pub use warnings::{Grace, Warnings, complain, complain_of_thread, refuse_state, warn};

pub fn to_core(vector: Vector3) -> Vec3 {
    Vec3::from_array(vector.to_array())
}

pub fn to_godot(vector: Vec3) -> Vector3 {
    Vector3::from_array(vector.to_array())
}

pub fn to_color((red, green, blue): Rgb) -> Color {
    Color::from_rgb(red, green, blue)
}

/// An int or a finite float.
pub fn number(value: &Variant) -> Option<f64> {
    let number = match value.get_type() {
        VariantType::INT => value.try_to::<i64>().ok()? as f64,
        VariantType::FLOAT => value.try_to::<f64>().ok()?,
        _ => return None,
    };
    number.is_finite().then_some(number)
}

/// A String or a StringName.
pub fn text(value: &Variant) -> Option<String> {
    matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME)
        .then(|| value.to_string())
}

/// For a message. An object is named by its class, since its own text would run game code.
pub fn spelt(value: &Variant) -> String {
    let class = value.try_to::<Gd<Object>>().map(|object| format!("a {}", object.get_class()));
    class.unwrap_or_else(|_| value.to_string())
}

/// The elements of an Array, or of a packed array.
pub fn elements(value: &Variant) -> Option<Vec<Variant>> {
    let array = match value.try_to::<AnyArray>() {
        Ok(array) => array,
        Err(_) => value.try_to_relaxed::<VarArray>().ok()?.upcast_any_array(),
    };
    Some(array.iter_shared().collect())
}

/// Our classes are tools, so that the editor sees their defaults; but they act only in a game.
pub fn in_game() -> bool {
    static IN_GAME: LazyLock<bool> = LazyLock::new(|| !Engine::singleton().is_editor_hint());
    *IN_GAME
}

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

pub fn forget_everything() {
    scenery::forget();
    lookup::forget();
}

/// A seed that follows Godot's own `seed()`.
pub fn random_seed() -> u64 {
    godot::global::randi() as u64
}

/// The random numbers that a node's `seed` fixes. A seed of 0 fixes none.
pub fn fixed_random(seed: i64) -> Option<Random> {
    (seed != 0).then(|| Random::new(seed as u64))
}

/// Lists a text setting under Project Settings.
pub fn register_setting(name: &str, default: &str) {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(name) {
        settings.set_setting(name, &default.to_variant());
    }
    settings.set_initial_value(name, &default.to_variant());
    settings.set_as_basic(name, true);
}

pub fn setting(name: &str) -> String {
    text(&ProjectSettings::singleton().get_setting(name)).unwrap_or_default()
}

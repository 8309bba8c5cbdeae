//! The rules of Tandem's action-RPG combat, with no engine, clock or I/O.
//!
//! [`tick`] and [`snapshot`] are what a server needs. [`melee`] and [`companion`] are for a binding
//! to an engine. Items hidden from these pages serve the Godot addon, and may change.
//!
//! Everything here takes time as an argument and returns events. State is plain data.
//!
//! ```
//! use tandem_core::Tuning;
//! use tandem_core::melee::{Combo, ComboEvent};
//!
//! let tuning = Tuning::built_in()?;
//! let mut combo = Combo::new(tuning.weapon_named("saber").expect("built in").clone());
//! combo.press(false);
//! while combo.next_event().is_some() {}
//! combo.advance(0.25, None, &tuning.melee);
//! assert!(matches!(combo.press(false), Some(ComboEvent::Queued { step: 2, .. })));
//! # Ok::<(), tandem_core::DataError>(())
//! ```
#![warn(missing_docs)]

pub mod companion;
mod data;
mod geometry;
pub mod melee;
mod random;
mod rig_names;
pub mod snapshot;
mod spatial;
mod target;
pub mod tick;
mod time;

pub use data::{DataError, Files, Tuning, check_size};
pub use geometry::{Pose, planar_distance};
pub use glam::Vec3;
pub use random::Random;
#[doc(hidden)]
pub use rig_names::{Bone, RigNames, attack_role, same_bone};
#[doc(hidden)]
pub use spatial::Crowd;
pub use target::{Target, TargetId, TargetNames};

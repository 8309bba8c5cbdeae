//! The rules of Tandem's action-RPG combat, with no engine, clock or I/O.
//!
//! [`tick`] and [`snapshot`] are what a server needs. [`action`] runs real-time
//! fights, from the parts in [`melee`] and [`companion`]. Items hidden from these pages serve the Godot addon, and may change.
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

pub mod action;
#[doc(hidden)]
pub mod animation_tree;
mod clip_clock;
#[doc(hidden)]
pub mod clip_motion;
pub mod companion;
mod data;
mod gait_meter;
mod geometry;
pub mod melee;
#[doc(hidden)]
pub mod project;
mod random;
mod rig_names;
pub mod snapshot;
mod spatial;
mod target;
pub mod tick;
mod time;

#[doc(hidden)]
pub use clip_clock::ClipClock;
pub use data::{DataError, Files, Tuning, check_size};
#[doc(hidden)]
pub use data::{Node, Shape};
#[doc(hidden)]
pub use gait_meter::GaitMeter;
pub use geometry::{Pose, planar_distance};
pub use glam::{Affine3A, Vec3};
pub use random::Random;
#[doc(hidden)]
pub use rig_names::{
    Bone, RigNames, attack_clip, attack_role, attack_step, gait_stand_ins, same_bone,
};
#[doc(hidden)]
pub use spatial::Crowd;
pub use target::{Target, TargetId, TargetNames};

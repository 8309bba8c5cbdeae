//! The rules, through the crate's public API.
#![allow(clippy::unwrap_used)]

mod combo;
mod combo_options;
mod companion_combat;
mod companion_follow;
mod companion_targets;
mod cone;
mod damage;
mod data;
mod field;
mod locomotion;
mod oracles;
mod psz_constants;
mod rig_names;
mod rings;
mod support;
mod vectors;

//! The nodes of real-time combat: each is its exports, its signals and a handle on its state.

mod combo;
mod companion;
mod fighter;
mod health;
mod hurtbox;
#[cfg(feature = "editor")]
mod inspecting;
mod oracles;
#[cfg(feature = "editor")]
mod outlines;
mod shape;
mod timing_ring;

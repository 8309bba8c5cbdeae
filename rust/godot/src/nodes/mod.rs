//! The nodes of real-time combat: each is its exports, its signals and a handle on its state.

mod agent;
mod combo;
mod companion;
mod enemy;
mod fight;
mod fighter;
mod health;
mod hurtbox;
#[cfg(feature = "editor")]
mod inspecting;
mod oracles;
#[cfg(feature = "editor")]
mod outlines;
mod shape;
mod threat;
mod timing_ring;

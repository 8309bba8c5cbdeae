//! One player's view of the world: what changed near its hero, and private values only for itself.
//!
//! A server takes each client's view after every tick, and the client applies it to a world of its
//! own that it never steps.

mod describing;
mod message;
mod mirror;
mod viewers;

pub(super) use mirror::Mirror;
pub(super) use viewers::Viewers;

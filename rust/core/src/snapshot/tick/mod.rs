//! The formats of a tick world. The live types convert to and from the newest.

pub mod v1;
pub mod v2;

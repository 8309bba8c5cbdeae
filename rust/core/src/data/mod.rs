//! Reading `data/`, and a game's changes to it, into the types that the rules use.

mod companions;
mod error;
mod files;
mod parse;
pub(crate) mod range;
mod tree;
mod tuning;
mod typed;
mod weapons;

pub use error::DataError;
pub use files::Files;
pub use parse::check_size;
pub(crate) use parse::{has_extension, read};
pub use tuning::Tuning;

//! Reading `data/` into the types that the rules use.

mod error;
mod files;
pub(crate) mod parse;
pub(crate) mod range;
mod tuning;

pub use error::DataError;
pub use tuning::Tuning;

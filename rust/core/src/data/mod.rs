//! Reading `data/`, and a game's changes to it, into the types that the rules use.
//!
//! Every source, be it RON, JSON or an engine's dictionary, becomes a [`Node`]. One merge,
//! [`Node::merge`], applies a node to the data below it, and the result is read and checked.

mod companions;
mod deserialize;
mod error;
mod files;
mod merge;
mod node;
mod parse;
pub(crate) mod range;
pub(crate) mod record;
mod tactics;
mod tuning;
mod weapons;

pub use error::DataError;
pub(crate) use error::Segment;
pub use files::Files;
pub use node::{Node, Shape};
pub use parse::check_size;
pub(crate) use parse::{has_extension, parse_ron, plain_text};
pub use tuning::Tuning;

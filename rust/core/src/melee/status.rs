//! A timed effect: poison, regeneration, a slow or a stun.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::data::record::{Format, Name, NotNegative, Positive, Record, ShortText, Whole, record};
use crate::data::{DataError, Node, Shape, parse_ron};

record! {
    /// `docs/hits.md` explains each field.
    StatusValues {
        id: String as Name,
        duration: f64 as Positive = 5.0,
        damage_per_second: u32 as Whole<0, 1_000_000_000> = 0,
        healing_per_second: u32 as Whole<0, 1_000_000_000> = 0,
        element: String as ShortText = String::new(),
        speed_mult: f64 as NotNegative = 1.0,
        attack_mult: f64 as NotNegative = 1.0,
        defense_mult: f64 as NotNegative = 1.0,
        stuns: bool = false,
    }
}

/// A timed effect whose values have been checked. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Status(pub(crate) Arc<StatusValues>);

impl Status {
    /// Reads one as a move's `status` is written: `(id: "poison", damage_per_second: 3)`.
    pub fn from_ron(text: &str) -> Result<Self, DataError> {
        Self::from_node(&parse_ron("the status", text)?)
    }

    /// Its name. A health has at most one status of each.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    #[doc(hidden)]
    pub fn from_node(node: &Node) -> Result<Self, DataError> {
        StatusValues::read(node).map(Arc::new).map(Self)
    }

    #[doc(hidden)]
    pub fn to_node(&self) -> Node {
        self.0.to_node()
    }

    /// The value that a field has when data leaves it out.
    #[doc(hidden)]
    pub fn default_of(field: &str) -> Option<Node> {
        let blank = Self::from_node(&Node::fields([("id", "status".into())])).ok()?;
        blank.to_node().field(field).cloned().filter(|_| field != "id")
    }
}

/// As RON, with every field by name, so that a later release reads it whatever has been added.
impl From<Status> for String {
    fn from(status: Status) -> Self {
        ron::to_string(&status.to_node()).expect("values are plain data")
    }
}

impl TryFrom<String> for Status {
    type Error = DataError;

    fn try_from(text: String) -> Result<Self, DataError> {
        Self::from_ron(&text)
    }
}

impl Format<Self> for Option<Status> {
    fn read(node: &Node) -> Result<Self, DataError> {
        (node.shape != Shape::None).then(|| Status::from_node(node)).transpose()
    }

    fn write(value: &Self) -> Node {
        value.as_ref().map(Status::to_node).into()
    }
}

//! A companion that follows a leader and fights near it.

mod follow;
mod locomotion;
mod machine;
mod oracles;
mod profile;
mod progress;
mod rules;
mod step;
mod targeting;
mod trail;

pub use follow::follow_speed;
pub use locomotion::{Gait, Locomotion, LocomotionRules, locomotion_clip};
pub use machine::Companion;
pub use oracles::{Oracles, Verdict};
pub(crate) use profile::ClassTable;
pub use profile::{Class, Profile};
pub use rules::{BodyRules, CombatRules, CompanionRules, FollowRules, OracleRules};
pub use step::{CompanionEvent, Motion, Plan, Scan, Senses, State};
pub use targeting::{select_target, within_leash};

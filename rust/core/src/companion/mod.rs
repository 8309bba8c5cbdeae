//! A companion that follows a leader and fights near it.

mod follow;
mod footprints;
mod locomotion;
mod machine;
mod oracles;
mod party;
mod profile;
mod progress;
mod route;
mod rules;
mod step;
mod targeting;
mod trail;

pub use follow::follow_speed;
pub use locomotion::{Gait, Locomotion, LocomotionRules, locomotion_clip};
pub use machine::Companion;
pub use oracles::{Oracles, Verdict};
pub use party::{Mate, Party};
pub use profile::{Class, Profile};
pub use route::{PathVerdict, judge_path};
pub use rules::{
    BodyRules, CombatRules, CompanionRules, FollowRules, OracleRules, PartyRules, PathRules,
};
pub use step::{CompanionEvent, Motion, Order, Plan, Reason, Scan, Senses, State, teleport_spots};
pub use targeting::{select_target, within_leash};

//! Choosing the physics engine of one run.

use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::run::Run;

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Physics {
    /// Godot Physics
    #[default]
    Godot,
    /// Jolt, the default for new projects
    Jolt,
    /// Godot Physics on its own thread
    GodotThread,
    /// Jolt on its own thread
    JoltThread,
}

impl Physics {
    /// The projects override their physics settings for these feature tags. No file is changed,
    /// so runs with different engines can share a project.
    pub fn select(self, command: &mut Command) -> &mut Command {
        let features = match self {
            Self::Godot => "",
            Self::Jolt => "jolt",
            Self::GodotThread => "physics_thread",
            Self::JoltThread => "jolt,physics_thread",
        };
        command.env("GODOT_EDITOR_CUSTOM_FEATURES", features)
    }

    /// Godot falls back to its default engine in silence, so each run prints the one that it has.
    pub fn ensure_used_in(self, run: &Run) -> Result<()> {
        let proof = match self {
            Self::Godot => "physics: GodotPhysicsDirectSpaceState3D, own thread: false",
            Self::Jolt => "physics: JoltPhysicsDirectSpaceState3D, own thread: false",
            Self::GodotThread => "physics: GodotPhysicsDirectSpaceState3D, own thread: true",
            Self::JoltThread => "physics: JoltPhysicsDirectSpaceState3D, own thread: true",
        };
        ensure!(run.log.lines().any(|line| line == proof), "the run did not print \"{proof}\"");
        Ok(())
    }
}

//! The party soak: seeded plays of the ruins and the dungeon, under their watches.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::autopilot::{judge_against, switched_on};
use crate::godot::Godot;
use crate::physics::Physics;
use crate::run::{Echo, Run};
use crate::{demo_project, root};

const LIMIT: Duration = Duration::from_secs(3 * 3600);

/// What `tests/party_soak.gd` can do to a companion, and what its watch must then say.
const SABOTAGES: [(&str, &str); 6] = [
    ("bury", "is inside the scenery"),
    ("hoist", "is off the ground"),
    ("drop_through", "went through the scenery"),
    ("stack", "overlaps another"),
    ("strand", "teleports too often"),
    ("disarm", "landed no hit"),
];

/// The same for `tests/dungeon_soak.gd`.
const DUNGEON_SABOTAGES: [(&str, &str); 3] = [
    ("wall_in", "is inside the scenery"),
    ("stack", "is inside another fighter"),
    ("root", "is stuck"),
];

pub fn test(godot: &Godot, physics: Physics, full: bool, echo: Echo) -> Result<()> {
    test_ruins(godot, physics, full, echo)?;
    let soak = |last: u32, sabotage: Option<&str>, echo| {
        let mut command = godot.headless(&demo_project());
        switched_on(physics.select(&mut command));
        command.arg("--script").arg(root().join("tests/dungeon_soak.gd"));
        Run::of(command.args(["--", "1", &last.to_string()]).args(sabotage), LIMIT, echo)
    };
    for (sabotage, expected) in DUNGEON_SABOTAGES {
        ensure_caught(&soak(1, Some(sabotage), Echo::Nothing)?.log, sabotage, expected)?;
    }
    let last = if full { 100 } else { 3 };
    let run = soak(last, None, echo)?;
    judge_against(&run, &[&format!("ok  dungeon {last}:")]).context("the dungeon")
}

fn ensure_caught(log: &str, sabotage: &str, expected: &str) -> Result<()> {
    let is_caught = log.lines().any(|line| line.contains("FAIL:") && line.contains(expected));
    ensure!(is_caught, "{log}\n{sabotage} should give \"{expected}\"");
    println!("ok  {sabotage} fails the watch");
    Ok(())
}

fn test_ruins(godot: &Godot, physics: Physics, full: bool, echo: Echo) -> Result<()> {
    let soak = |rate: u32, layouts: [u32; 2], sabotage: Option<&str>, echo| {
        let mut command = godot.headless_at(rate, &demo_project());
        switched_on(physics.select(&mut command));
        command.arg("--script").arg(root().join("tests/party_soak.gd"));
        command.arg("--").args([rate, layouts[0], layouts[1]].map(|number| number.to_string()));
        Run::of(command.args(sabotage), LIMIT, echo)
    };
    for (sabotage, expected) in SABOTAGES {
        // The player fights in this layout, so it is cleared even if the party does nothing.
        ensure_caught(&soak(60, [2, 2], Some(sabotage), Echo::Nothing)?.log, sabotage, expected)?;
    }
    for (rate, sample) in [(30, [1, 2]), (60, [3, 4]), (120, [5, 5])] {
        let layouts = if full { [1, 100] } else { sample };
        let run = soak(rate, layouts, None, echo)?;
        judge_against(&run, &[&format!("ok  layout {} ", layouts[1])])
            .and_then(|()| physics.ensure_used_in(&run))
            .with_context(|| format!("the party at {rate} Hz"))?;
    }
    Ok(())
}

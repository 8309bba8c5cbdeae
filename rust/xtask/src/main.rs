//! Builds, runs and tests Tandem: `cargo xtask --help`.

mod addon;
mod autopilot;
mod bench;
mod chaos;
mod editor_tests;
mod engine_tests;
mod export;
mod godot;
mod installing;
mod notices;
mod package;
mod party;
mod physics;
mod platforms;
mod psz;
mod requirements;
mod run;
mod server;
mod shipping;
mod suites;
mod target;
mod tools;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;

use addon::Library;
use godot::Godot;
use physics::Physics;
use run::Echo;
use target::Target;

/// Builds, runs and tests Tandem. Godot 4.5 or later is taken from GODOT4_BIN, else from PATH or
/// its usual place, else fetched on Debian.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the addon into godot_project/addons/tandem/, ready to copy into a game
    Build {
        /// Leaves out the optimised library, which only exported games need
        #[arg(long)]
        editor_only: bool,
    },
    /// Plays the demo headless and checks its fights
    Autopilot {
        /// Shows it in a window, in real time
        #[arg(long)]
        watch: bool,
        /// The physics engine to play with
        #[arg(long, default_value = "godot")]
        physics: Physics,
    },
    /// Opens the demo
    Play {
        /// Passed on to Godot
        #[arg(last = true)]
        godot_args: Vec<String>,
    },
    /// Opens the demo project in the editor
    Editor {
        /// Passed on to Godot
        #[arg(last = true)]
        godot_args: Vec<String>,
    },
    /// Times Tandem against the same rules in GDScript, in an exported game
    Bench {
        /// Runs only these: siege, siege_tuned, siege_animated, party, crowd, horde, tick, or a
        /// psz_ function
        scenes: Vec<String>,
        /// How many times each side plays each scene
        #[arg(long, default_value_t = 5)]
        rounds: u32,
    },
    /// Writes target/dist/tandem-<version>.zip, which users unzip into a project
    Package {
        /// Builds, on Linux, for Windows, Linux on x86-64 and arm64, macOS and the web
        #[arg(long, conflicts_with_all = ["target", "libraries"])]
        all: bool,
        /// A Rust target to build for in place of this machine, or universal-apple-darwin
        #[arg(long, conflicts_with = "libraries")]
        target: Option<String>,
        /// Builds nothing, and packs the libraries in this folder
        #[arg(long)]
        libraries: Option<PathBuf>,
    },
    /// Exports the demo to target/web/, and serves it to this machine's browsers
    Web {
        /// With 0, any that is free
        #[arg(long, default_value_t = 8060)]
        port: u16,
        /// Does not serve it
        #[arg(long)]
        export_only: bool,
        /// A package to take the libraries from, in place of building them
        #[arg(long)]
        zip: Option<PathBuf>,
    },
    /// Type-checks the library for the web and for Windows
    Check,
    /// Runs the cargo tests, the in-engine tests and the autopilot
    Test(suites::Options),
}

fn root() -> &'static Path {
    let manifest_dir = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest_dir.ancestors().nth(2).unwrap_or(manifest_dir)
}

fn demo_project() -> PathBuf {
    root().join("godot_project")
}

fn prepare_demo(godot: &Godot) -> Result<()> {
    addon::build(Library::Editor)?;
    godot.import(&demo_project())
}

/// Godot comes first, so that a machine without it hears so before a long build.
fn with_demo(task: impl FnOnce(&Godot) -> Result<()>) -> Result<()> {
    let godot = Godot::find()?;
    prepare_demo(&godot)?;
    task(&godot)
}

fn main() -> std::process::ExitCode {
    let outcome = match Task::parse() {
        Task::Build { editor_only: true } => addon::build(Library::Editor),
        Task::Build { .. } => {
            addon::build(Library::Editor).and_then(|()| addon::build(Library::Game))
        }
        Task::Autopilot { watch: true, physics } => {
            with_demo(|godot| autopilot::watch(godot, physics))
        }
        Task::Autopilot { physics, .. } => {
            with_demo(|godot| autopilot::fly(godot, physics, Echo::Everything))
        }
        Task::Play { godot_args } => with_demo(|godot| godot.open(&[], &godot_args)),
        Task::Editor { godot_args } => with_demo(|godot| godot.open(&["--editor"], &godot_args)),
        Task::Bench { scenes, rounds } => {
            with_demo(|godot| bench::run(godot, rounds, &scenes, Echo::Everything))
        }
        Task::Package { libraries: Some(folder), .. } => package::release(&folder).map(drop),
        Task::Package { all: true, .. } => package::build(&Target::ALL).map(drop),
        Task::Package { target, .. } => {
            package::build(target.as_deref().map(Target).as_slice()).map(drop)
        }
        Task::Web { port, export_only, zip } => {
            platforms::demo::show(zip.as_deref(), (!export_only).then_some(port))
        }
        Task::Check => addon::check_targets(),
        Task::Test(options) => suites::run(&options),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error:#}");
    }
    u8::from(outcome.is_err()).into()
}

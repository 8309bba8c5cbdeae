//! The multiplayer example on loopback: a server, a client that leaves, and one that joins late.

use std::collections::BTreeMap;
use std::path::Path;
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use crate::autopilot::judge_against;
use crate::godot::Godot;
use crate::run::{Echo, Run};
use crate::{demo_project, root};

const LIMIT: Duration = Duration::from_secs(120);
const FEWEST_TICKS: usize = 5;

/// What a process saw, by tick.
type Sights<'a> = BTreeMap<u32, &'a str>;

pub fn test(godot: &Godot) -> Result<()> {
    let folder = Shell::new()?.create_temp_dir()?;
    let play = |role: &str, port: &str| {
        let mut command = godot.on(&demo_project());
        command
            .args(["--headless", "--script"])
            .arg(root().join(format!("tests/serving/{role}.gd")));
        command.args([
            "--",
            &format!("--port={port}"),
            &format!("--cues={}", folder.path().display()),
        ]);
        let run = Run::of(&mut command, LIMIT, Echo::Nothing)?;
        let remarks: Vec<_> = run.log.lines().filter(|line| !line.starts_with("seen ")).collect();
        judge_against(&run, &["serving: done"])
            .with_context(|| format!("{}\nthe {role} process", remarks.join("\n")))?;
        Ok(run.log)
    };
    // With port 0 the system picks a free one.
    let logs = thread::scope(|scope| {
        let server = scope.spawn(|| play("server", "0"));
        let Some(port) = cue(&folder.path().join("port"), &server) else {
            return vec![outcome(server)];
        };
        let early = scope.spawn({
            let port = port.clone();
            move || play("early", &port)
        });
        let late = cue(&folder.path().join("fighting"), &early).map(|_| play("late", &port));
        [outcome(server), outcome(early)].into_iter().chain(late).collect()
    });
    let faults: Vec<_> =
        logs.iter().filter_map(|log| Some(format!("{:#}", log.as_ref().err()?))).collect();
    let [Ok(server), Ok(early), Ok(late)] = &logs[..] else {
        bail!("{}\nnot all three processes finished", faults.join("\n"));
    };
    ensure!(server.contains("Listening on 127.0.0.1,"), "the server did not keep to loopback");
    let (server, early, late) = (sights(server), sights(early), sights(late));
    compare(&server, &early).context("the early client")?;
    compare(&server, &late).context("the late client")?;
    let shared = early.keys().filter(|tick| late.contains_key(tick)).count();
    ensure!(
        0 < shared && shared < early.len().min(late.len()),
        "the clients did not overlap in part"
    );
    println!(
        "ok  two clients saw {} and {} ticks as the server did, {shared} of them together",
        early.len(),
        late.len()
    );
    Ok(())
}

/// The line that the server leaves in a file, unless `process` ends first.
fn cue<T>(file: &Path, process: &ScopedJoinHandle<T>) -> Option<String> {
    while !process.is_finished() {
        match std::fs::read_to_string(file).unwrap_or_default().strip_suffix('\n') {
            Some(line) => return Some(line.to_owned()),
            None => thread::sleep(Duration::from_millis(20)),
        }
    }
    None
}

fn outcome(process: ScopedJoinHandle<Result<String>>) -> Result<String> {
    process.join().ok().context("running Godot")?
}

fn sights(log: &str) -> Sights<'_> {
    let seen = log.lines().filter_map(|line| line.strip_prefix("seen ")?.split_once(' '));
    seen.filter_map(|(tick, sight)| Some((tick.parse().ok()?, sight))).collect()
}

fn compare(server: &Sights, client: &Sights) -> Result<()> {
    ensure!(client.len() >= FEWEST_TICKS, "it saw only {} ticks", client.len());
    let first = client.keys().next().copied().unwrap_or_default();
    for (due, (tick, sight)) in (first..).zip(client) {
        ensure!(*tick == due, "it missed tick {due}");
        let truth = server.get(tick).unwrap_or(&"nothing");
        ensure!(sight == truth, "in tick {tick} it saw\n{sight}\nand the server saw\n{truth}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{compare, sights};

    #[test]
    fn a_client_that_differs_skips_or_sees_too_little_fails() {
        let server = "seen 1 a\nseen 2 b\nnoise\nseen 3 c\nseen 4 d\nseen 5 e\nseen 6 f\n";
        let verdict = |client: &str| {
            compare(&sights(server), &sights(client)).map_err(|error| error.to_string())
        };
        assert_eq!(verdict(&server[9..]), Ok(()));
        assert!(verdict(&server.replace('c', "x")).is_err_and(|fault| fault.contains("tick 3")));
        assert_eq!(verdict(&server.replace("seen 4", "")), Err("it missed tick 4".into()));
        assert!(verdict("").is_err());
    }
}

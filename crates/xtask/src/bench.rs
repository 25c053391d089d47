//! `cargo xtask bench`: the benchmarks, one after another. Runs them all, even after one misses its target.

use std::process::Command;

use crate::tools::{self, Node};
use crate::{Result, project, test};

/// The package and name of each of cargo's.
const NATIVE: [(&str, &str); 10] = [
    ("gezi-rules", "replay"),
    ("gezi-levels", "read"),
    ("gezi-engines", "twenty48"),
    ("gezi-engines", "snake"),
    ("gezi-engines", "solve"),
    ("gezi-engines", "optimize"),
    ("gezi", "deadline"),
    ("gezi", "load"),
    ("gezi", "leaderboards"),
    ("gezi", "rooms"),
];
/// The scripts in `e2e/bench`.
const IN_A_BROWSER: [&str; 5] = ["page", "sokoban", "solver", "coach", "sync"];

pub fn run(wanted: &str) -> Result {
    let mut commands: Vec<Command> = Vec::new();
    for (package, name) in NATIVE.into_iter().filter(|(_, name)| name.contains(wanted)) {
        let mut command = tools::cargo();
        command.args(["bench", "--package", package, "--bench", name, "--all-features"]);
        commands.push(command);
    }
    let scripts: Vec<_> = IN_A_BROWSER.into_iter().filter(|name| name.contains(wanted)).collect();
    if !scripts.is_empty() {
        let (gezi, node) = (project::release_build()?, Node::install()?);
        let chromium = test::chromium(&node)?;
        for name in scripts {
            let mut command = node.command();
            command.arg(format!("e2e/bench/{name}.js")).env("GEZI_BIN", &gezi).env("GEZI_CHROMIUM", &chromium);
            commands.push(command);
        }
    }
    if commands.is_empty() {
        let names: Vec<_> = NATIVE.map(|(_, name)| name).into_iter().chain(IN_A_BROWSER).collect();
        return Err(format!("no benchmark has {wanted:?} in its name. They are {}", names.join(", ")).into());
    }
    tools::all(commands.iter_mut().map(tools::run))
}

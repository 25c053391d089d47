//! Runs the programs that tests and checks need, and says which is missing.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Result, project};

/// Runs `command`, in the project's root unless it has a folder.
pub fn run(command: &mut Command) -> Result {
    if command.get_current_dir().is_none() {
        command.current_dir(project::root());
    }
    let words: Vec<_> =
        std::iter::once(command.get_program()).chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    let line = words.join(" ");
    eprintln!("$ {line}");
    let status = command.status().map_err(|error| format!("`{line}` did not start: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed ({status})").into()) }
}

/// Fails with every failure, once all have had their turn.
pub fn all(outcomes: impl IntoIterator<Item = Result>) -> Result {
    let failures: Vec<_> = outcomes.into_iter().filter_map(|outcome| Some(outcome.err()?.to_string())).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    env::split_paths(&env::var_os("PATH")?)
        .flat_map(|folder| endings.iter().map(move |ending| folder.join(format!("{name}{ending}"))))
        .find(|file| file.is_file())
}

pub fn copy_into(folder: &Path, file: &Path) -> Result {
    fs::create_dir_all(folder)?;
    let copied = fs::copy(file, folder.join(file.file_name().unwrap_or_default()));
    copied.map(drop).map_err(|error| format!("cannot copy {}: {error}", file.display()).into())
}

/// The tools of `package.json`, installed.
pub struct Node {
    node: PathBuf,
}

impl Node {
    pub fn install() -> Result<Self> {
        let find = |name| {
            on_path(name).ok_or_else(|| format!("{name} is not on PATH. Browser tests and JavaScript checks need Node.js 20 or later, with npm: https://nodejs.org"))
        };
        let node = find("node")?;
        // npm writes this file last, so it dates the last complete install.
        let modified = |path| fs::metadata(project::root().join(path)).and_then(|file| file.modified()).ok();
        if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
            run(Command::new(find("npm")?).args(["ci", "--no-audit", "--no-fund"]))?;
        }
        Ok(Self { node })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.node);
        command.current_dir(project::root());
        command
    }

    /// What `npx` would run, given the script's path in `node_modules`.
    pub fn tool(&self, script: &str) -> Command {
        let mut command = self.command();
        command.arg(format!("node_modules/{script}"));
        command
    }
}

//! `cargo xtask test`: every test, native and in a browser.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{self, PathBuf};
use std::process::Command;

use crate::tools::{self, Node};
use crate::{Result, project};

const PLAYWRIGHT: &str = "@playwright/test/cli.js";
const SCHEMATHESIS: &str = "4.32.5";

pub fn run() -> Result {
    project::wasm_toolchain()?;
    // This also builds the binary that the browser tests start.
    let mut tests = tools::cargo();
    match schemathesis() {
        Ok(program) => _ = tests.env("GEZI_SCHEMATHESIS", program),
        Err(error) => eprintln!("Schemathesis is not installed: {error}. It needs Python 3.11 or later, with venv."),
    }
    tools::run(tests.args(["test", "--workspace", "--no-fail-fast"]))?;
    let gezi = project::binaries_dir()?.join(format!("gezi{EXE_SUFFIX}"));
    let node = Node::install()?;
    let chromium = chromium(&node)?;
    tools::run(node.tool(PLAYWRIGHT).args(["test", "-c", "e2e"]).env("GEZI_BIN", gezi).env("GEZI_CHROMIUM", chromium))
}

/// Installs it under the target folder, the first time.
fn schemathesis() -> Result<PathBuf> {
    let folder = project::target_dir()?.join(format!("schemathesis-{SCHEMATHESIS}"));
    let program = |name| folder.join(if cfg!(windows) { "Scripts" } else { "bin" }).join(format!("{name}{EXE_SUFFIX}"));
    if !program("schemathesis").is_file() {
        // Windows has a `python3` that only opens its app store.
        let names = if cfg!(windows) { ["py", "python"] } else { ["python3", "python"] };
        let python = names.into_iter().find_map(tools::on_path).ok_or("Python is not on PATH")?;
        tools::run(Command::new(python).args(["-m", "venv"]).arg(&folder))?;
        tools::run(Command::new(program("pip")).args([
            "install",
            "--quiet",
            &format!("schemathesis=={SCHEMATHESIS}"),
        ]))?;
    }
    Ok(program("schemathesis"))
}

pub fn chromium(node: &Node) -> Result<PathBuf> {
    if let Some(chosen) = env::var("GEZI_CHROMIUM").ok().filter(|chosen| !chosen.is_empty()) {
        let found = Some(path::absolute(&chosen)?).filter(|file| file.is_file()).or_else(|| tools::on_path(&chosen));
        return Ok(found
            .ok_or_else(|| format!("GEZI_CHROMIUM is {chosen}, which is not a program. Correct it or unset it."))?);
    }
    // The headless shell has no window to build for each test, which halves the time.
    let names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
    if let Some(found) = names.into_iter().find_map(tools::on_path) {
        return Ok(found);
    }
    let asked = node.command().args(["-p", "require('@playwright/test').chromium.executablePath()"]).output()?;
    let downloaded = PathBuf::from(String::from_utf8_lossy(&asked.stdout).trim());
    if !downloaded.is_file() {
        tools::run(node.tool(PLAYWRIGHT).args(["install", "--no-shell", "chromium"])).map_err(|error| {
            format!(
                "Chromium is missing: it is not on PATH, and {error}.\n\
                 Install it (on Debian: apt-get install chromium), or set GEZI_CHROMIUM to Chromium or Chrome."
            )
        })?;
    }
    Ok(downloaded)
}

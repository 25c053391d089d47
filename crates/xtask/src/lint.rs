//! `cargo xtask lint`: formatting, lints, types and the libraries' API. Runs every check, even after one fails.

use gezi_bundle::WASM_TARGET;

use crate::tools::{self, Node};
use crate::{Result, api, project};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

pub fn run() -> Result {
    let mut wasm_clippy = project::wasm_toolchain()?.cargo();
    wasm_clippy.args([
        "clippy",
        "--package",
        "gezi-web",
        "--package",
        "gezi-worker",
        "--target",
        WASM_TARGET,
        "--target-dir",
    ]);
    wasm_clippy.arg(project::target_dir()?.join("wasm")).args(DENY_WARNINGS);
    let mut fuzz_clippy = tools::cargo();
    fuzz_clippy.args(["clippy", "--manifest-path", "fuzz/Cargo.toml"]).args(DENY_WARNINGS);
    let node = Node::install()?;
    let outcomes = [
        tools::run(tools::cargo().args(["fmt", "--all", "--check"])),
        tools::run(tools::cargo().args(["fmt", "--manifest-path", "fuzz/Cargo.toml", "--check"])),
        tools::run(tools::cargo().args(["clippy", "--workspace", "--all-targets"]).args(DENY_WARNINGS)),
        tools::run(&mut fuzz_clippy),
        tools::run(&mut wasm_clippy),
        tools::run(node.tool("eslint/bin/eslint.js").args(["--max-warnings", "0", "."])),
        tools::run(node.tool("typescript/bin/tsc").args(["--project", "."])),
        tools::run(node.tool("typescript/bin/tsc").args(["--project", "tsconfig.worker.json"])),
        api::check(),
    ];
    tools::all(outcomes)
}

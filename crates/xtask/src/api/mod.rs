//! `cargo xtask api`: whether the libraries keep every promise that they have released.

mod promises;
mod signature;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::{Result, project, tools};

const RELEASED: &str = "crates/xtask/released-api.txt";
const LIBRARIES: [&str; 3] = ["gezi_rules", "gezi_levels", "gezi_engines"];
/// They promise nothing, except for what a library exports of them.
const INTERNAL: [&str; 1] = ["gezi_json"];
/// Ends a promise that needs the one feature that there is.
const WITH_FILES: &str = " [feature files]";
const JSON_FLAGS: [&str; 2] = ["-Zunstable-options", "--output-format=json"];

pub fn check() -> Result {
    let released = released()?;
    if released.is_empty() {
        return Err(format!("{RELEASED} is empty").into());
    }
    Today::read()?.keeps(&released)?;
    eprintln!("The libraries keep all {} lines of {RELEASED}", released.len());
    Ok(())
}

pub fn record() -> Result {
    let (mut lines, today) = (released()?, Today::read()?);
    today.keeps(&lines)?;
    lines.extend(today.with_files.difference(&today.plain).map(|line| format!("{line}{WITH_FILES}")));
    lines.extend(today.plain);
    Ok(fs::write(project::root().join(RELEASED), lines.into_iter().map(|line| line + "\n").collect::<String>())?)
}

fn released() -> Result<BTreeSet<String>> {
    let text = fs::read_to_string(project::root().join(RELEASED));
    Ok(text.map_err(|error| format!("cannot read {RELEASED}: {error}"))?.lines().map(String::from).collect())
}

/// The promises that the code makes now.
struct Today {
    plain: BTreeSet<String>,
    with_files: BTreeSet<String>,
}

impl Today {
    fn read() -> Result<Today> {
        let mut crates = document("plain", &[&LIBRARIES[..], &INTERNAL].concat(), &[])?;
        let plain = promises::of(&crates, &LIBRARIES)?;
        crates.retain(|docs| promises::crate_name(docs) != "gezi_levels");
        crates.extend(document("files", &["gezi_levels"], &["--features", "files"])?);
        Ok(Today { plain, with_files: promises::of(&crates, &LIBRARIES)? })
    }

    fn keeps(&self, released: &BTreeSet<String>) -> Result {
        let is_kept = |line: &str| match line.strip_suffix(WITH_FILES) {
            Some(line) => self.with_files.contains(line),
            None => self.plain.contains(line) && self.with_files.contains(line),
        };
        let broken: String = released.iter().filter(|line| !is_kept(line)).map(|line| format!("\n  {line}")).collect();
        if broken.is_empty() {
            Ok(())
        } else {
            Err(format!("these lines of {RELEASED} no longer hold:{broken}").into())
        }
    }
}

/// Each set of features has a folder of its own, since they would overwrite each other's JSON.
fn document(folder: &str, crates: &[&str], flags: &[&str]) -> Result<Vec<Value>> {
    let target = project::target_dir()?.join("api").join(folder);
    let mut cargo = tools::cargo();
    // Stable Rust writes this JSON only when it is asked to act as a nightly one.
    cargo.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", JSON_FLAGS.join(" "));
    cargo.args(["doc", "--quiet", "--no-deps", "--lib", "--target-dir"]).arg(&target).args(flags);
    tools::run(cargo.args(crates.iter().map(|name| format!("--package={}", name.replace('_', "-")))))?;
    let read = |name| Ok(serde_json::from_slice(&fs::read(target.join(format!("doc/{name}.json")))?)?);
    crates.iter().map(read).collect()
}

//! `cargo xtask fuzz`: the fuzz targets, one after another, each seeded from the project's own files.

use std::fs;
use std::path::Path;

use crate::{Result, project, tools};

const DEFAULT_SECONDS: u32 = 300;
/// Gezi has no unsafe code to sanitize, and without a sanitizer a stable toolchain will do.
const CARGO_FUZZ: [&str; 7] = ["fuzz", "run", "--sanitizer", "none", "--debug-assertions", "--codegen-units", "16"];
const LIBFUZZER: [&str; 3] = ["-timeout=20", "-entropic_scale_per_exec_time=1", "-print_final_stats=1"];

struct Target {
    name: &'static str,
    dictionary: &'static str,
    max_bytes: usize,
    /// Folders of `samples`.
    samples: &'static [&'static str],
    more_seeds: fn() -> Result<Vec<String>>,
}

const TARGETS: [Target; 5] = [
    Target { name: "record", dictionary: "json", max_bytes: 4096, samples: &["record-1"], more_seeds: golden_records },
    Target { name: "link", dictionary: "json", max_bytes: 4096, samples: &["link-1", "record-1"], more_seeds: none },
    Target { name: "levels", dictionary: "levels", max_bytes: 1024, samples: &["levels-1"], more_seeds: other_levels },
    Target {
        name: "save",
        dictionary: "json",
        max_bytes: 16384,
        samples: &["export-1", "export-1b", "browser-1", "browser-1b"],
        more_seeds: none,
    },
    Target { name: "config", dictionary: "config", max_bytes: 4096, samples: &["config-1"], more_seeds: example },
];

/// `words` may be a target's name and a number of seconds.
pub fn run(words: &[&str]) -> Result {
    let (mut targets, mut seconds) = (&TARGETS[..], DEFAULT_SECONDS);
    for word in words {
        match (TARGETS.iter().position(|target| target.name == *word), word.parse()) {
            (Some(index), _) if targets.len() > 1 => targets = &TARGETS[index..=index],
            (_, Ok(number @ 1..)) => seconds = number,
            _ => {
                let names = TARGETS.map(|target| target.name).join(", ");
                return Err(format!("{word:?}: give seconds from 1, and at most one of the targets {names}").into());
            }
        }
    }
    if !tools::cargo().args(["fuzz", "--version"]).output()?.status.success() {
        return Err("cargo-fuzz is not installed. Run `cargo install cargo-fuzz`".into());
    }
    tools::all(targets.iter().map(|target| fuzz(target, seconds)))
}

fn fuzz(target: &Target, seconds: u32) -> Result {
    seed(target, &project::root().join("fuzz").join("corpus").join(target.name))?;
    tools::run(tools::cargo().args(CARGO_FUZZ).args([target.name, "--"]).args(LIBFUZZER).args([
        format!("-dict=fuzz/dictionaries/{}.dict", target.dictionary),
        format!("-max_len={}", target.max_bytes),
        format!("-max_total_time={seconds}"),
    ]))
}

fn seed(target: &Target, corpus: &Path) -> Result {
    for folder in target.samples {
        for file in fs::read_dir(project::root().join("samples").join(folder))? {
            tools::copy_into(&corpus.join(folder), &file?.path())?;
        }
    }
    for (index, seed) in (target.more_seeds)()?.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed)?;
    }
    Ok(())
}

fn none() -> Result<Vec<String>> {
    Ok(Vec::new())
}

fn golden_records() -> Result<Vec<String>> {
    let record = |line: &str| Some(line.split_once(r#""record":"#)?.1.rsplit_once(r#","expect""#)?.0.into());
    Ok(read("crates/rules/tests/golden-records.jsonl")?.lines().filter_map(record).collect())
}

fn other_levels() -> Result<Vec<String>> {
    let campaign = read("crates/levels/packs/campaign.txt")?.split_inclusive('\n').take(40).collect();
    let maps = ["map = [[3,3,3,3,3], [3,2,4,1,3], [3,3,3,3,3]]", "3,3,3,3,3\n3,2,4,1,3\n3,3,3,3,3"];
    Ok(maps.map(String::from).into_iter().chain([campaign]).collect())
}

fn example() -> Result<Vec<String>> {
    Ok(vec![read("crates/gezi/gezi.example.toml")?])
}

fn read(path: &str) -> Result<String> {
    fs::read_to_string(project::root().join(path)).map_err(|error| format!("cannot read {path}: {error}").into())
}

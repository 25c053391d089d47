//! Builds the site, or takes a finished one, and writes the list of files that `gezi serve` embeds.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use gezi_bundle::{Search, Site, Workspace};
use gezi_engines::twenty48::WEIGHTS_FILE;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").ok_or("CARGO_MANIFEST_DIR is not set")?);
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    // Only a packaged crate has this file. It has no page sources beside it, and carries the site instead.
    let packaged = package.join("Cargo.toml.orig").exists();
    let root = package.ancestors().nth(2).filter(|_| !packaged).unwrap_or(&package);

    println!("cargo::rerun-if-env-changed=GEZI_WEB_DIST");
    let supplied = env::var_os("GEZI_WEB_DIST").filter(|dir| !dir.is_empty()).map(|dir| root.join(dir));
    let site = match supplied.or_else(|| packaged.then(|| package.join("site"))) {
        Some(dir) => {
            watch(&dir);
            Site::read(&dir)?
        }
        None => build(root, &out)?,
    };
    embed(&site, &out)
}

/// The site, which is empty if there is no toolchain and this build need not have one.
fn build(root: &Path, out: &Path) -> Result<Site> {
    // OUT_DIR is below <target>/<profile>/build.
    let target_dir =
        out.ancestors().find(|dir| dir.ends_with("build")).and_then(|dir| dir.ancestors().nth(2)).unwrap_or(out);
    let workspace = Workspace::new(root, target_dir);
    workspace.sources().iter().for_each(|path| watch(path));
    for name in Search::VARIABLES {
        println!("cargo::rerun-if-env-changed={name}");
    }

    let cargo_args = outer_cargo_args();
    let cargo_has = |words: &[&str]| cargo_args.iter().any(|arg| words.contains(&arg.as_str()));
    let checking = cargo_has(&["check", "c", "clippy"])
        || ["CLIPPY_ARGS", "RA_RUSTC_WRAPPER"].iter().any(|name| env::var_os(name).is_some());
    let needs_page = env::var("PROFILE")? == "release" && !checking;
    let search = Search::from_env().offline(cargo_has(&["--offline", "--frozen"]));
    let found = if needs_page { search.find_or_fetch(announce) } else { search.find() };
    match found {
        Err(gezi_bundle::Error::NoToolchain(_)) if !needs_page => {
            println!(
                "cargo::warning=Built without the page, for lack of a WebAssembly toolchain. `cargo xtask web` fetches one."
            );
            // A missing file counts as changed, so the next build looks again.
            watch(&out.join("no-toolchain"));
            Ok(Site { files: Vec::new() })
        }
        found => Ok(Site::build(&workspace, &found?)?),
    }
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// Cargo shows a build script's messages only when it ends, so a long download is also announced on the terminal.
fn announce(news: &str) {
    println!("cargo::warning={news}");
    if let Ok(mut terminal) =
        fs::OpenOptions::new().write(true).open(if cfg!(windows) { "CONOUT$" } else { "/dev/tty" })
    {
        let _ = std::io::Write::write_all(&mut terminal, format!("\n{news}\n").as_bytes());
    }
}

/// Cargo tells a build script neither its subcommand nor `--offline`, so this asks the system.
fn outer_cargo_args() -> Vec<String> {
    #[cfg(unix)]
    let line = {
        let cargo = std::os::unix::process::parent_id().to_string();
        let from_ps =
            |_| std::process::Command::new("ps").args(["-o", "args=", "-p", &cargo]).output().map(|ps| ps.stdout);
        fs::read(format!("/proc/{cargo}/cmdline")).or_else(from_ps).unwrap_or_default()
    };
    #[cfg(not(unix))]
    let line = Vec::new();
    let line = String::from_utf8_lossy(&line);
    let separator = if line.contains('\0') { '\0' } else { ' ' };
    line.trim().split(separator).take_while(|&arg| arg != "--").map(String::from).collect()
}

fn embed(site: &Site, out: &Path) -> Result<()> {
    let mut list = String::from("vec![\n");
    for (index, file) in site.files.iter().enumerate() {
        write!(
            list,
            "SiteFile {{ path: {:?}, hash: {:?}, immutable: {}",
            file.path,
            file.hash(),
            file.is_named_by_content()
        )?;
        // The program has the weights already, for `gezi autoplay`, and they are packed as they are.
        if file.bytes == WEIGHTS_FILE {
            list.push_str(", plain: gezi_engines::twenty48::WEIGHTS_FILE, brotli: &[], gzip: &[] },\n");
            continue;
        }
        // Brotli is slow, and most runs change few files.
        let unchanged = fs::read(out.join(format!("{index}.plain"))).is_ok_and(|old| old == file.bytes);
        if !unchanged {
            let if_smaller = |packed: Vec<u8>| if packed.len() < file.bytes.len() { packed } else { Vec::new() };
            let _ = fs::remove_file(out.join(format!("{index}.plain")));
            fs::write(out.join(format!("{index}.brotli")), if_smaller(file.brotli()))?;
            fs::write(out.join(format!("{index}.gzip")), if_smaller(file.gzip()))?;
            fs::write(out.join(format!("{index}.plain")), &file.bytes)?;
        }
        for form in ["plain", "brotli", "gzip"] {
            write!(list, ", {form}: include_bytes!(\"{index}.{form}\")")?;
        }
        list.push_str(" },\n");
    }
    Ok(fs::write(out.join("site.rs"), list + "]\n")?)
}

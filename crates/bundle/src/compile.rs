//! Compiles a crate of the workspace to WebAssembly, in a nested cargo.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::{Error, Toolchain, WASM_TARGET, at};

/// A checkout of Gezi, and where its WebAssembly is built.
#[derive(Debug)]
pub struct Workspace {
    pub(crate) root: PathBuf,
    wasm_dir: PathBuf,
}

impl Workspace {
    /// `target_dir` is the outer cargo's. The nested one works in a folder inside it, so that it never waits for the outer lock.
    pub fn new(root: &Path, target_dir: &Path) -> Self {
        Self { root: root.to_owned(), wasm_dir: target_dir.join("wasm") }
    }

    /// The files and folders that the site is made from.
    pub fn sources(&self) -> Vec<PathBuf> {
        const CRATES: [&str; 8] = ["client", "web", "worker", "protocol", "json", "engines", "rules", "levels"];
        let crates = CRATES.map(|name| self.root.join("crates").join(name));
        crates.into_iter().chain(["Cargo.toml", "Cargo.lock"].map(|name| self.root.join(name))).collect()
    }

    /// Builds `package` and returns its `.wasm` file. The compiler's messages go to standard error.
    pub(crate) fn compile(&self, toolchain: &Toolchain, package: &str, profile: &str) -> Result<PathBuf, Error> {
        let mut cargo = toolchain.cargo();
        cargo
            .current_dir(&self.root)
            .args(["rustc", "--lib", "--package", package, "--profile", profile, "--target", WASM_TARGET])
            .arg("--target-dir")
            .arg(&self.wasm_dir)
            // Cargo skips link-time optimisation for a crate that is an rlib too. Splitting needs the relocations.
            .args(["--crate-type", "cdylib", "--", "-Clink-arg=--emit-relocs"])
            .env("CARGO_ENCODED_RUSTFLAGS", self.remap_flags(toolchain).join("\x1f"))
            .stdout(io::stderr());
        if !cargo.status().map_err(at(Path::new(cargo.get_program())))?.success() {
            return Err(Error::Build(format!("{package} did not compile to WebAssembly: see the messages above")));
        }
        Ok(self.wasm_dir.join(WASM_TARGET).join(profile).join(package.replace('-', "_")).with_extension("wasm"))
    }

    /// Panic messages hold source paths. These flags keep the builder's folders out of them; the last match wins.
    fn remap_flags(&self, toolchain: &Toolchain) -> Vec<String> {
        let mut folders = vec![self.root.clone(), self.wasm_dir.clone()];
        folders.extend(toolchain.sysroot());
        if let Some(home) =
            env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")))
        {
            let registries = fs::read_dir(home.join("registry").join("src")).into_iter().flatten().flatten();
            folders.extend(registries.map(|registry| registry.path()));
            folders.push(home);
        }
        folders.sort();
        folders.iter().map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect()
    }
}

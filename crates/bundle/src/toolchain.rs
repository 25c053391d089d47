//! Finds, or fetches, a Rust toolchain that can compile to WebAssembly.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use crate::Error;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96";

/// A `cargo` and a `rustc` that has the WebAssembly target.
#[derive(Debug)]
pub struct Toolchain {
    cargo: PathBuf,
    rustc: PathBuf,
    path: OsString,
    offline: bool,
}

impl Toolchain {
    /// This toolchain's `cargo`, without the settings that an outer cargo meant for the host.
    pub fn cargo(&self) -> Command {
        let mut command = Command::new(&self.cargo);
        command.env("RUSTC", &self.rustc).env("PATH", &self.path);
        for name in ["CARGO", "RUSTC_WORKSPACE_WRAPPER", "CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "CARGO_BUILD_TARGET"] {
            command.env_remove(name);
        }
        if self.offline {
            command.env("CARGO_NET_OFFLINE", "true");
        }
        command
    }

    pub(crate) fn sysroot(&self) -> Option<PathBuf> {
        self.print_path(&["--print", "sysroot"])
    }

    fn has_wasm_target(&self) -> bool {
        // rustc prints the folder whether or not the target is installed.
        self.print_path(&["--print", "target-libdir", "--target", WASM_TARGET])
            .and_then(|folder| fs::read_dir(folder).ok())
            .is_some_and(|files| files.flatten().any(|file| file.file_name().to_string_lossy().starts_with("libstd-")))
    }

    fn print_path(&self, args: &[&str]) -> Option<PathBuf> {
        let output = Command::new(&self.rustc).args(args).env("PATH", &self.path).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }
}

/// The places where a toolchain may be.
#[derive(Debug)]
pub struct Search {
    chosen: Option<PathBuf>,
    own_cargo: PathBuf,
    own_rustc: PathBuf,
    cached: Option<PathBuf>,
    path: OsString,
    offline: bool,
}

impl Search {
    /// The variables that decide which toolchain is found, beyond those of cargo and the system.
    pub const VARIABLES: [&str; 1] = ["GEZI_WASM_TOOLCHAIN"];

    pub fn from_env() -> Self {
        Self::from_variables(|name| env::var_os(name))
    }

    fn from_variables(variable: impl Fn(&str) -> Option<OsString>) -> Self {
        let path_in = |name: &str| variable(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let user_cache = path_in("XDG_CACHE_HOME").or_else(|| match env::consts::OS {
            "windows" => path_in("LOCALAPPDATA"),
            "macos" => Some(path_in("HOME")?.join("Library/Caches")),
            _ => Some(path_in("HOME")?.join(".cache")),
        });
        Self {
            chosen: path_in("GEZI_WASM_TOOLCHAIN"),
            own_cargo: path_in("CARGO").unwrap_or_else(|| "cargo".into()),
            own_rustc: path_in("RUSTC").unwrap_or_else(|| "rustc".into()),
            cached: user_cache.map(|cache| cache.join("gezi").join(format!("rust-{CONDA_RUST}"))),
            path: variable("PATH").unwrap_or_default(),
            offline: variable("CARGO_NET_OFFLINE").is_some_and(|value| value == "true"),
        }
    }

    /// With `true`, fetches nothing, as under `CARGO_NET_OFFLINE`.
    pub fn offline(mut self, offline: bool) -> Self {
        self.offline |= offline;
        self
    }

    /// The first toolchain that is already installed: the chosen one, the user's own, or one fetched earlier.
    pub fn find(&self) -> Result<Toolchain, Error> {
        if let Some(prefix) = &self.chosen {
            return Some(self.installed_in(prefix)).filter(Toolchain::has_wasm_target).ok_or_else(|| {
                Error::Build(format!(
                    "GEZI_WASM_TOOLCHAIN is {}, which has no bin/rustc with the {WASM_TARGET} target. Correct it or unset it.",
                    prefix.display()
                ))
            });
        }
        let own = Toolchain {
            cargo: self.own_cargo.clone(),
            rustc: self.own_rustc.clone(),
            path: self.path.clone(),
            offline: self.offline,
        };
        std::iter::once(own)
            .chain(self.cached.as_deref().map(|prefix| self.installed_in(prefix)))
            .find(Toolchain::has_wasm_target)
            .ok_or_else(|| Error::NoToolchain(self.advice()))
    }

    /// Like [`find`](Self::find), but then tries to install one, unless cargo is offline.
    pub fn find_or_fetch(&self, mut announce: impl FnMut(&str)) -> Result<Toolchain, Error> {
        let mut found = self.find();
        for installer in self.installers() {
            if self.offline || !matches!(found, Err(Error::NoToolchain(_))) {
                break;
            }
            let Some(program) = self.on_path(installer.program) else {
                continue;
            };
            announce(&format!("Fetching Rust's WebAssembly target, once: {installer}"));
            let status = Command::new(program)
                .args(&installer.args)
                .env("PATH", &self.path)
                .stdin(Stdio::null())
                // Cargo reads a build script's standard output as instructions.
                .stdout(io::stderr())
                .status();
            match status {
                Ok(status) if status.success() => found = self.find(),
                Ok(status) => announce(&format!("{} failed ({status})", installer.program)),
                Err(error) => announce(&format!("{} did not start: {error}", installer.program)),
            }
        }
        found
    }

    fn installed_in(&self, prefix: &Path) -> Toolchain {
        // conda's Windows packages keep their programs one folder down.
        let bin =
            Some(prefix.join("Library").join("bin")).filter(|bin| bin.is_dir()).unwrap_or_else(|| prefix.join("bin"));
        let path = env::join_paths(std::iter::once(bin.clone()).chain(env::split_paths(&self.path)));
        Toolchain {
            cargo: bin.join(format!("cargo{EXE_SUFFIX}")),
            rustc: bin.join(format!("rustc{EXE_SUFFIX}")),
            path: path.unwrap_or_else(|_| self.path.clone()),
            offline: self.offline,
        }
    }

    fn on_path(&self, program: &str) -> Option<PathBuf> {
        env::split_paths(&self.path)
            .map(|folder| folder.join(format!("{program}{EXE_SUFFIX}")))
            .find(|file| file.is_file())
    }

    fn installers(&self) -> Vec<Installer> {
        let micromamba = self.cached.as_ref().map(|prefix| {
            let mut args = ["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"]
                .map(OsString::from)
                .to_vec();
            args.extend([
                prefix.into(),
                format!("rust={CONDA_RUST}").into(),
                format!("rust-std-{WASM_TARGET}={CONDA_RUST}").into(),
            ]);
            Installer { program: "micromamba", args }
        });
        let rustup = Installer { program: "rustup", args: ["target", "add", WASM_TARGET].map(OsString::from).to_vec() };
        micromamba.into_iter().chain([rustup]).collect()
    }

    fn advice(&self) -> String {
        let commands: String = self.installers().iter().rev().map(|installer| format!("    {installer}\n")).collect();
        format!(
            "The page needs Rust's {WASM_TARGET} target. Run one of these, then build again:\n{commands}\
             Or set GEZI_WEB_DIST to a folder that holds the finished site."
        )
    }
}

struct Installer {
    program: &'static str,
    args: Vec<OsString>,
}

impl std::fmt::Display for Installer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.program)?;
        self.args
            .iter()
            .map(|arg| arg.to_string_lossy())
            .try_for_each(|arg| if arg.contains(' ') { write!(out, " \"{arg}\"") } else { write!(out, " {arg}") })
    }
}

#[cfg(all(test, unix))]
mod tests;

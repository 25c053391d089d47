//! The search, on a made-up computer whose PATH holds only stand-ins.

use std::os::unix::fs::PermissionsExt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::*;

/// Has the WebAssembly target if the `lib` folder beside its `bin` holds the library.
const RUSTC: &str = r#"echo "${0%/*}/../lib""#;
const RUSTUP: &str = r#": > "${0%/*}/../lib/libstd-0.rlib""#;
const MICROMAMBA: &str = r#"while [ "$1" != --prefix ]; do shift; done
PATH=/usr/bin:/bin
mkdir -p "$2/bin" "$2/lib" && cp "${0%/*}/rustc" "$2/bin" && : > "$2/lib/libstd-0.rlib""#;
const CACHED: &str = "cache/gezi/rust-1.96";

struct Computer {
    home: tempfile::TempDir,
    variables: Vec<(&'static str, OsString)>,
    /// A script cannot start while another thread's child still holds it open for writing.
    _alone: MutexGuard<'static, ()>,
}

impl Computer {
    fn new() -> Self {
        static ALONE: Mutex<()> = Mutex::new(());
        let _alone = ALONE.lock().unwrap_or_else(PoisonError::into_inner);
        let home = tempfile::tempdir().unwrap();
        let variables =
            vec![("PATH", home.path().join("own/bin").into()), ("XDG_CACHE_HOME", home.path().join("cache").into())];
        let computer = Self { home, variables, _alone };
        computer.script("own/bin/rustc", RUSTC);
        fs::create_dir(computer.path("own/lib")).unwrap();
        computer
    }

    fn path(&self, path: &str) -> PathBuf {
        self.home.path().join(path)
    }

    fn script(&self, path: &str, body: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn installer(&self, name: &str, body: &str) {
        self.script(
            &format!("own/bin/{name}"),
            &format!("echo \"{name} $*\" >> '{}'\n{body}", self.path("calls").display()),
        );
    }

    fn toolchain(&self, prefix: &str) {
        self.script(&format!("{prefix}/bin/rustc"), RUSTC);
        self.script(&format!("{prefix}/lib/libstd-0.rlib"), "");
    }

    fn calls(&self) -> String {
        fs::read_to_string(self.path("calls")).unwrap_or_default()
    }

    fn search(&self) -> Search {
        Search::from_variables(|wanted| {
            self.variables.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.clone())
        })
    }
}

#[test]
fn the_chosen_one_comes_before_the_users_own_and_that_before_the_cached() {
    let mut computer = Computer::new();
    computer.installer("rustup", RUSTUP);
    let found = |computer: &Computer| computer.search().find_or_fetch(|_| {}).unwrap().rustc;
    computer.toolchain(CACHED);
    assert_eq!(found(&computer), computer.path(CACHED).join("bin/rustc"));
    computer.toolchain("own");
    assert_eq!(found(&computer), Path::new("rustc"));
    computer.toolchain("chosen");
    computer.variables.push(("GEZI_WASM_TOOLCHAIN", computer.path("chosen").into()));
    assert_eq!(found(&computer), computer.path("chosen/bin/rustc"));
    assert_eq!(computer.calls(), "");
}

#[test]
fn a_wrong_choice_is_an_error_even_with_another_at_hand() {
    let mut computer = Computer::new();
    computer.toolchain("own");
    computer.variables.push(("GEZI_WASM_TOOLCHAIN", computer.path("absent").into()));
    assert!(computer.search().find().unwrap_err().to_string().starts_with("GEZI_WASM_TOOLCHAIN is "));
}

#[test]
fn micromamba_fills_the_cache_once() {
    let computer = Computer::new();
    computer.installer("micromamba", MICROMAMBA);
    computer.installer("rustup", RUSTUP);
    for _ in 0..2 {
        assert_eq!(computer.search().find_or_fetch(|_| {}).unwrap().rustc, computer.path(CACHED).join("bin/rustc"));
    }
    assert_eq!(computer.calls().lines().count(), 1);
    assert!(computer.calls().ends_with(" rust=1.96 rust-std-wasm32-unknown-unknown=1.96\n"));
}

#[test]
fn rustup_adds_the_target_and_says_so() {
    let computer = Computer::new();
    computer.installer("rustup", RUSTUP);
    let mut news = String::new();
    assert_eq!(computer.search().find_or_fetch(|line| news += line).unwrap().rustc, Path::new("rustc"));
    assert_eq!(computer.calls(), "rustup target add wasm32-unknown-unknown\n");
    assert!(news.contains("rustup target add"), "{news}");
}

#[test]
fn rustup_follows_a_micromamba_that_fails() {
    let computer = Computer::new();
    computer.installer("micromamba", "exit 1");
    computer.installer("rustup", RUSTUP);
    assert_eq!(computer.search().find_or_fetch(|_| {}).unwrap().rustc, Path::new("rustc"));
    assert_eq!(computer.calls().lines().count(), 2);
}

#[test]
fn unasked_or_offline_it_only_says_what_to_run() {
    let mut computer = Computer::new();
    computer.installer("micromamba", MICROMAMBA);
    computer.installer("rustup", RUSTUP);
    let unasked = computer.search().find();
    let by_flag = computer.search().offline(true).find_or_fetch(|_| {});
    computer.variables.push(("CARGO_NET_OFFLINE", "true".into()));
    for found in [unasked, by_flag, computer.search().find_or_fetch(|_| {})] {
        assert!(
            matches!(found, Err(Error::NoToolchain(advice)) if advice.contains("rustup target add wasm32-unknown-unknown"))
        );
    }
    assert_eq!(computer.calls(), "");
}

//! Changes to a small library, and whether the check tells the breaking ones from the rest.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use super::{JSON_FLAGS, promises};

const LIBRARY: &str = "
    mod inner { #[derive(Clone)] pub struct Opaque { secret: u8 } }
    pub use inner::Opaque;
    pub struct Open { pub size: u8 }
    pub enum Closed { Up, Down }
    #[non_exhaustive] pub enum Growing { Small(u8), Large { by: u8 } }
    pub trait Player { fn play(&self); }
    #[doc(hidden)] pub trait Seal {}
    pub trait Sealed: Seal { fn name(&self); }
    #[doc(hidden)] pub fn internal() {}
    impl Opaque { pub const fn get(&self, at: usize) -> Option<&Opaque> { None } }
    pub fn all<T: Copy>(of: T) -> impl Iterator<Item = u8> { 0..1 }
";

fn promises(source: &str) -> BTreeSet<String> {
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.env("RUSTC_BOOTSTRAP", "1").args(JSON_FLAGS).args(["--edition=2024", "--crate-name=small", "-o", "-", "-"]);
    let mut child = rustdoc.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let docs = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    promises::of(&[docs], &["small"]).unwrap()
}

fn broken_by(released: &BTreeSet<String>, old: &str, new: &str) -> Vec<String> {
    assert!(LIBRARY.contains(old), "{old}");
    released.difference(&promises(&LIBRARY.replace(old, new))).cloned().collect()
}

#[test]
fn a_breaking_change_takes_its_line_away() {
    let released = promises(LIBRARY);
    let get = "small::Opaque::get: fn(self: &Self, usize) -> Option<&small::Opaque>";
    let all = "small::all: fn<T: Copy>(T) -> impl Iterator<Item = u8>";
    for (old, new, line) in [
        ("pub use", "use", "small::Opaque: struct"),
        ("pub fn all", "#[doc(hidden)] pub fn all", all),
        ("T: Copy", "T: Copy + Send", all),
        ("Item = u8", "Item = u16", all),
        ("at: usize", "at: u8", get),
        ("get(&self", "get(&mut self", get),
        ("const fn", "fn", "small::Opaque::get: is const"),
        ("#[derive(Clone)]", "", "small::Opaque: impl Clone"),
        ("secret: u8", "secret: std::rc::Rc<u8>", "small::Opaque: impl Send"),
        ("pub size: u8", "pub size: u8, more: u8", "small::Open: has only {size}"),
        ("pub size: u8", "pub size: u16", "small::Open.size: u8"),
        ("Up, Down", "Up, Down, Left", "small::Closed: has only Down | Up"),
        ("Up, Down", "Down, Up", "small::Closed::Up: is number 0"),
        ("Small(u8)", "Small(u8, u8)", "small::Growing::Small: has only (0)"),
        ("fn play(&self);", "fn play(&self); fn rest(&self);", "small::Player: requires only [play]"),
    ] {
        let broken = broken_by(&released, old, new);
        assert!(broken.iter().any(|broken| broken == line), "{new}: {broken:?}");
    }
}

#[test]
fn a_compatible_change_takes_none() {
    let released = promises(LIBRARY);
    for (old, new) in [
        ("inner", "moved"),
        ("at: usize", "place: usize"),
        ("secret: u8", "secret: u8, more: String"),
        ("Small(u8),", "Small(u8), Medium,"),
        ("pub fn all", "pub fn more() {} pub const MORE: u8 = 1; pub fn all"),
        ("internal()", "internal(with: u8)"),
        ("fn play(&self);", "fn play(&self); fn rest(&self) {}"),
        ("fn name(&self);", "fn name(&self); fn title(&self);"),
    ] {
        assert_eq!(broken_by(&released, old, new), [""; 0], "{new}");
    }
}

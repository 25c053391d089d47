//! Keeps the page in layers, its statics few, and the client free of the browser.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module may use only those after it, so there can be no cycle.
const LAYERS: [&str; 15] = [
    "app", "screens", "games", "play", "parts", "worker", "ui", "input", "settings", "route", "host", "text",
    "language", "platform", "browser",
];

const MAX_STATICS: usize = 12;

/// What the source of a crate says about its shape.
#[derive(Default)]
struct Survey {
    modules: BTreeSet<String>,
    /// Which top-level module uses which, and a file in which it does.
    uses: BTreeMap<(String, String), String>,
    /// The file of each `static` item.
    statics: Vec<String>,
}

impl Survey {
    fn of_crate(name: &str) -> Survey {
        let (mut survey, source) = (Survey::default(), Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name));
        survey.add_folder(&source.join("src"), "");
        survey
    }

    fn add_folder(&mut self, folder: &Path, prefix: &str) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let file = [prefix, entry.file_name().to_str().unwrap()].concat();
            if entry.path().is_dir() {
                self.add_folder(&entry.path(), &(file + "/"));
            } else if file.ends_with(".rs") {
                self.add_file(&file, &std::fs::read_to_string(entry.path()).unwrap());
            }
        }
    }

    fn add_file(&mut self, file: &str, source: &str) {
        let path = file.trim_end_matches(".rs").trim_end_matches("/mod");
        let module: Vec<&str> = path.split('/').filter(|_| file != "lib.rs").collect();
        self.modules.extend(module.first().map(|top| top.to_string()));
        self.scan(file, module.first().unwrap_or(&""), module.len(), source.parse().unwrap());
    }

    /// Reads tokens, not syntax, so it sees into macros such as `lazy!` too. `depth` is how far below the root they are.
    fn scan(&mut self, file: &str, top: &str, depth: usize, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let words: Vec<String> = tokens.iter().map(word).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        for (at, token) in tokens.iter().enumerate() {
            let (before, rest) = words.split_at(at);
            let supers = rest.chunks(3).take_while(|step| *step == ["super", ":", ":"]).count();
            let used = match (token, rest) {
                (TokenTree::Group(group), _) => {
                    let is_module = matches!(before, [.., "mod", _]);
                    self.scan(file, top, depth + usize::from(is_module), group.stream());
                    continue;
                }
                (_, ["static", ..]) if before.last() != Some(&"'") => {
                    self.statics.push(file.into());
                    continue;
                }
                (_, ["crate", ":", ":", ..]) => first_names(&tokens[at + 3]),
                (_, ["super", ..]) if supers > 0 && supers == depth && !before.ends_with(&["super", ":", ":"]) => {
                    first_names(&tokens[at + 3 * supers])
                }
                // Under another name, the root would lead anywhere unseen.
                (_, ["crate", "as", ..]) => vec!["*".into()],
                (_, ["lazy", "!", ..]) => vec!["parts".into()],
                (_, ["texts", "!", ..]) => vec!["language".into()],
                (_, ["commands", "!", ..]) => vec!["play".into()],
                _ => continue,
            };
            for used in used.into_iter().filter(|used| used != top && !top.is_empty()) {
                self.uses.insert((top.into(), used), file.into());
            }
        }
    }

    /// Each use that does not go down the layers.
    fn violations(&self, layers: &[&str]) -> Vec<String> {
        let level = |module: &str| layers.iter().position(|layer| *layer == module);
        let goes_down = |user, used| level(user).zip(level(used)).is_some_and(|(user, used)| user < used);
        let wrong = self.uses.iter().filter(|((user, used), _)| !goes_down(user, used));
        wrong.map(|((_, used), file)| format!("{file} uses {used}")).collect()
    }

    /// The modules that are part of a cycle or lead to one: what is left once no more can be peeled off from below.
    fn tangled(&self) -> BTreeSet<&str> {
        let mut left: BTreeSet<&str> = self.modules.iter().map(String::as_str).collect();
        let uses_any = |module: &str, left: &BTreeSet<&str>| {
            self.uses.keys().any(|(user, used)| user == module && left.contains(used.as_str()))
        };
        while let Some(lowest) = left.iter().copied().find(|module| !uses_any(module, &left)) {
            left.remove(lowest);
        }
        left
    }
}

fn word(token: &TokenTree) -> String {
    if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() }
}

/// The start of each path in `a::b` or in `{a::b, c}`.
fn first_names(token: &TokenTree) -> Vec<String> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
            tokens.split(|token| word(token) == ",").filter_map(<[_]>::first).flat_map(first_names).collect()
        }
        _ => vec![word(token)],
    }
}

fn survey(files: &[(&str, &str)]) -> Survey {
    let mut survey = Survey::default();
    files.iter().for_each(|(file, source)| survey.add_file(file, source));
    survey
}

#[test]
fn each_module_of_the_page_uses_only_those_below_it() {
    let page = Survey::of_crate("web");
    assert_eq!(page.modules, LAYERS.map(String::from).into(), "every top-level module needs a place in LAYERS");
    assert_eq!(page.violations(&LAYERS), [""; 0]);
}

#[test]
fn the_client_has_no_cycle() {
    let client = Survey::of_crate("client");
    assert_eq!(client.tangled(), [].into(), "{:#?}", client.uses);
    // What the root re-exports would hide where it comes from.
    let hidden = client.uses.iter().filter(|((_, used), _)| !client.modules.contains(used));
    assert_eq!(hidden.collect::<Vec<_>>(), []);

    let ring = survey(&[("a.rs", "use crate::b;"), ("b.rs", "use crate::{a, c};"), ("c.rs", "")]);
    assert_eq!(ring.tangled(), ["a", "b"].into());
}

#[test]
fn nothing_under_the_client_knows_the_browser() {
    let libraries_of = |package: &str| {
        let tree = ["tree", "--offline", "--edges", "normal", "--prefix", "none", "--package", package];
        let output = std::process::Command::new(env!("CARGO")).args(tree).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let knows_browser = |libraries: String| ["web-sys", "js-sys", "wasm-bindgen"].map(|name| libraries.contains(name));
    assert_eq!(knows_browser(libraries_of("gezi-client")), [false; 3]);
    assert_eq!(knows_browser(libraries_of("gezi-web")), [true; 3]);
}

#[test]
fn the_page_has_few_statics() {
    let statics = Survey::of_crate("web").statics;
    assert!((1..=MAX_STATICS).contains(&statics.len()), "{statics:#?}");
}

#[test]
fn an_upward_use_is_caught_however_it_is_written() {
    for (file, source, used) in [
        ("ui/toast.rs", "use crate::play::Panel;", "play"),
        ("ui/toast.rs", "use crate::{text::{self, site}, play};", "play"),
        ("ui/toast.rs", "fn f() { super::super::games::open() }", "games"),
        ("ui/mod.rs", "use super::{app, text};", "app"),
        ("ui.rs", "mod tests { use super::*; use super::super::app; }", "app"),
        ("play/menu.rs", "fn f() { lazy!(settings, crate::screens::settings::show) }", "screens"),
        ("ui/toast.rs", "fn f() { lazy!(settings, show) }", "parts"),
        ("ui/toast.rs", "use crate::*;", "*"),
        ("ui/toast.rs", "use crate as root;", "*"),
    ] {
        assert_eq!(survey(&[(file, source)]).violations(&LAYERS), [format!("{file} uses {used}")], "{source}");
    }
    let innocent = "use super::play; use crate::text; /* crate::app */ pub(crate) const A: &str = \"crate::app\";";
    assert_eq!(survey(&[("ui/toast.rs", innocent)]).violations(&LAYERS), [""; 0]);
}

#[test]
fn every_static_is_counted_and_no_lifetime() {
    let source =
        "static A: u8 = 0; thread_local! { static B: &'static str = \"static\"; } fn f() { static C: u8 = 0; }";
    assert_eq!(survey(&[("lib.rs", source)]).statics.len(), 3);
}

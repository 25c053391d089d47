//! The site as a list of files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, File, Toolchain, Workspace, at, bindings, minify, split};

const INDEX: &str = "index.html";
const MANIFEST: &str = "manifest.webmanifest";
pub(crate) const SERVICE_WORKER: &str = "sw.js";
pub(crate) const ASSETS: &str = "assets";
/// Starts the file name of each part of the page.
pub(crate) const PART: &str = "part-";
/// The style of the parts, which is fetched with the first of them that needs it.
const LATER_STYLE: &str = "later.css";
/// The weights of the 2048 coach. They come deflated, and are fetched only by those who use it.
pub(crate) const WEIGHTS: &str = "twenty48.bin";

/// A WebAssembly module of the site. It becomes `<name>.wasm` and `<name>.js`.
struct Module {
    name: &'static str,
    package: &'static str,
    profile: &'static str,
    /// The script that follows the glue and starts the module.
    boot: &'static str,
}

const MODULES: &[Module] = &[
    Module { name: "page", package: "gezi-web", profile: "page", boot: "crates/web/assets/boot.js" },
    Module { name: "worker", package: "gezi-worker", profile: "worker", boot: "crates/web/assets/worker.js" },
];

/// Files of `crates/web/assets` that are served as they are.
const COPIED: &[&str] = &["icon.svg", "icon-192.png", "icon-512.png"];

/// Files of `crates/web/assets` that keep their names, and refer to the others.
const TEMPLATES: &[&str] = &[INDEX, MANIFEST, SERVICE_WORKER];

#[derive(Debug, PartialEq)]
pub struct Site {
    /// In order of path.
    pub files: Vec<File>,
}

impl Site {
    pub fn build(workspace: &Workspace, toolchain: &Toolchain) -> Result<Self, Error> {
        let web = workspace.root.join("crates").join("web");
        let mut assets = Vec::new();
        let mut add = |path: String, bytes: Vec<u8>| assets.push(File { path, bytes });
        let (mut addresses, mut early) = (Vec::new(), Vec::new());
        for module in MODULES {
            let split = split::split(&workspace.compile(toolchain, module.package, module.profile)?)?;
            for (name, part) in split.parts {
                addresses.push(format!(r#""{name}":"{{{{{PART}{name}.wasm}}}}""#));
                add(format!("{PART}{name}.wasm"), part);
                early.extend(leads_to_a_board(&name).then_some(name));
            }
            let bindings = bindings::generate(module.name, split.core)?;
            let boot = minify::script(&read_text(&workspace.root.join(module.boot))?);
            add(format!("{}.wasm", module.name), bindings.wasm);
            add(format!("{}.js", module.name), (bindings.glue + &boot).into());
        }
        for (name, folder) in [("page.css", web.join("style")), (LATER_STYLE, web.join("style").join("later"))] {
            let sheets = entries(&folder)?.into_iter().filter(|path| path.extension().is_some_and(|end| end == "css"));
            let style: String =
                sheets.map(|path| Ok(minify::style(&read_text(&path)?))).collect::<Result<_, Error>>()?;
            add(name.into(), style.into());
        }
        for &name in COPIED {
            let path = web.join(ASSETS).join(name);
            add(name.into(), fs::read(&path).map_err(at(&path))?);
        }
        let weights = workspace.root.join("crates").join("engines").join("weights").join(WEIGHTS);
        add(WEIGHTS.into(), fs::read(&weights).map_err(at(&weights))?);
        let parts = format!("{{{}}}", addresses.join(","));
        let template = |&name: &&'static str| {
            let text = read_text(&web.join(ASSETS).join(name))?;
            Ok((name, text.replace("{{parts}}", &parts).replace("{{early}}", &early.join(" "))))
        };
        Self::link(TEMPLATES.iter().map(template).collect::<Result<_, Error>>()?, assets)
    }

    /// Names each asset after its content, and puts that name in place of `{{name}}` in the templates.
    /// `{{files}}` stands for what the service worker stores, and `{{build}}` for a digest of the whole site.
    fn link(mut templates: Vec<(&str, String)>, mut files: Vec<File>) -> Result<Self, Error> {
        let fill = |templates: &mut [(&str, String)], name: &str, value: &str| {
            templates.iter_mut().for_each(|(_, text)| *text = text.replace(&format!("{{{{{name}}}}}"), value));
        };
        for file in &mut files {
            let hashed = format!("{ASSETS}/{}", file.path.replacen('.', &format!(".{}.", file.hash()), 1));
            fill(&mut templates, &file.path, &hashed);
            file.path = hashed;
        }
        let stored = files.iter().filter(|file| !file.is_weights());
        let stored: Vec<_> = stored.map(|file| file.path.as_str()).chain([MANIFEST]).collect();
        fill(&mut templates, "files", &stored.join(" "));
        let whole = File { path: String::new(), bytes: templates.iter().flat_map(|(_, text)| text.bytes()).collect() };
        fill(&mut templates, "build", &whole.hash());
        for (path, text) in templates {
            if let Some((name, _)) = text.split_once("{{").and_then(|(_, rest)| rest.split_once("}}")) {
                return Err(Error::Build(format!("{path} refers to {name}, which is not a file of the site")));
            }
            files.push(File { path: path.into(), bytes: text.into() });
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { files })
    }

    /// Reads a site that [`write`](Self::write) wrote, with anything added to it since, except hidden files.
    pub fn read(root: &Path) -> Result<Self, Error> {
        if !root.join(INDEX).is_file() {
            return Err(Error::Build(format!(
                "{} has no {INDEX}. `cargo xtask web DIR` writes the site.",
                root.display()
            )));
        }
        let mut files = Vec::new();
        let mut folders = vec![(root.to_owned(), String::new())];
        while let Some((folder, prefix)) = folders.pop() {
            for entry in entries(&folder)? {
                let path = format!("{prefix}{}", file_name(&entry));
                if entry.is_dir() {
                    folders.push((entry, path + "/"));
                } else {
                    files.push(File { path, bytes: fs::read(&entry).map_err(at(&entry))? });
                }
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { files })
    }

    /// Writes the files, and removes the assets of earlier builds. Anything else in the folder stays.
    pub fn write(&self, root: &Path) -> Result<(), Error> {
        let assets = root.join(ASSETS);
        fs::create_dir_all(&assets).map_err(at(&assets))?;
        for file in &self.files {
            let path = root.join(&file.path);
            // An unchanged file keeps its date, so that cargo does not embed it again.
            if !fs::read(&path).is_ok_and(|old| old == file.bytes) {
                fs::write(&path, &file.bytes).map_err(at(&path))?;
            }
        }
        for entry in entries(&assets)? {
            let Ok(bytes) = fs::read(&entry) else {
                continue;
            };
            let found = File { path: format!("{ASSETS}/{}", file_name(&entry)), bytes };
            if found.is_named_by_content() && !self.files.contains(&found) {
                fs::remove_file(&entry).map_err(at(&entry))?;
            }
        }
        Ok(())
    }
}

/// Such a part needs only the first style sheet, and does not wait for [`LATER_STYLE`].
fn leads_to_a_board(part: &str) -> bool {
    matches!(part.split('_').next(), Some("game" | "board" | "home" | "link" | "branch" | "daily"))
}

fn read_text(path: &Path) -> Result<String, Error> {
    fs::read_to_string(path).map_err(at(path))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What a folder holds, in order of name, without hidden files.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(at(folder))?;
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::file::HASH_DIGITS;

    fn site(index: &str, style: &str) -> Result<Site, Error> {
        Site::link(vec![(INDEX, index.into())], vec![File { path: "page.css".into(), bytes: style.into() }])
    }

    #[test]
    fn the_index_names_each_asset_by_its_content() {
        let [style, index] = &site("<{{page.css}}>", "a").unwrap().files[..] else { panic!("expected two files") };
        assert_eq!(index.bytes, format!("<assets/page.{}.css>", style.hash()).as_bytes());
        assert!(style.is_named_by_content() && !index.is_named_by_content());
        assert_ne!(style.path, site("", "b").unwrap().files[0].path);
    }

    #[test]
    fn the_build_changes_with_any_stored_file() {
        let index =
            |style| String::from_utf8(site("{{build}} {{files}}", style).unwrap().files.remove(1).bytes).unwrap();
        assert_ne!(index("a")[..HASH_DIGITS], index("b")[..HASH_DIGITS]);
        assert!(index("a").ends_with(".css manifest.webmanifest"));
    }

    #[test]
    fn the_weights_are_not_stored_with_the_site() {
        let weights = File { path: WEIGHTS.into(), bytes: "w".into() };
        let site = Site::link(vec![(SERVICE_WORKER, "{{files}}".into())], vec![weights]).unwrap();
        assert!(site.files[0].is_named_by_content() && site.files[0].is_fetched_later());
        assert_eq!(site.files[1].bytes, MANIFEST.as_bytes());
    }

    #[test]
    fn only_parts_on_the_way_to_a_board_do_without_the_later_style() {
        assert_eq!(["game_snake", "board_2048", "home", "link"].map(leads_to_a_board), [true; 4]);
        assert_eq!(["leaderboard", "progress", "scenery"].map(leads_to_a_board), [false; 3]);
    }

    #[test]
    fn an_unknown_name_is_an_error() {
        assert!(site("{{page.png}}", "").unwrap_err().to_string().contains("page.png"));
    }

    #[test]
    fn writing_replaces_an_earlier_build_and_nothing_else() {
        let dir = tempfile::tempdir().unwrap();
        site("", "old").unwrap().write(dir.path()).unwrap();
        fs::write(dir.path().join("assets/a.txt"), "mine").unwrap();
        let mut new = site("", "new").unwrap();
        new.write(dir.path()).unwrap();
        new.files.insert(0, File { path: "assets/a.txt".into(), bytes: "mine".into() });
        assert_eq!(Site::read(dir.path()).unwrap(), new);
    }
}

//! The site that the build script embedded, with a host's configuration written into it.

use std::path::PathBuf;
use std::sync::LazyLock;

use gezi_config::Config;
use gezi_server::{Catalogue, RoomOpeners, Settings, SiteFile};
use serde_json::{Value, json};

use crate::config;
use crate::host_levels::{self, HostCollection};
use crate::outcome::Failure;

/// Listed at run time: a constant that named the coach's weights would get a copy of its own.
static BUILT: LazyLock<Vec<SiteFile>> = LazyLock::new(|| include!(concat!(env!("OUT_DIR"), "/site.rs")));

pub const INDEX: &str = "index.html";
const MANIFEST: &str = "manifest.webmanifest";
const SERVICE_WORKER: &str = "sw.js";

/// The flags that `serve` and `export` share.
#[derive(clap::Args)]
#[group(id = "site")]
pub struct Args {
    /// The host's configuration [default: gezi.toml, if it is there]
    #[arg(long, env = "GEZI_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// A folder of Sokoban collections to offer
    #[arg(long, env = "GEZI_LEVELS", value_name = "DIR")]
    levels: Option<PathBuf>,
}

pub struct Site {
    config: Config,
    collections: Vec<HostCollection>,
}

impl Site {
    pub fn load(args: &Args) -> Result<Site, Failure> {
        let config = config::load(args.config.as_deref())?;
        if BUILT.is_empty() {
            return Err(Failure::CannotRun(
                "this build has no page, because no WebAssembly toolchain was found.\n\
                 Run `cargo run --release`, which fetches one."
                    .into(),
            ));
        }
        let collections = args.levels.as_deref().map(host_levels::load).transpose()?.unwrap_or_default();
        Ok(Site { config, collections })
    }

    /// Tells the page that there are leaderboards, rooms and sync, and gives what they need. `None` without leaderboards.
    pub fn enable_leaderboards(&mut self) -> Option<(Catalogue, Settings)> {
        if !self.config.leaderboards.enabled {
            return None;
        }
        self.config.for_page.insert("leaderboards".into(), true.into());
        let mut catalogue = Catalogue::new(&self.config.games());
        for game in self.config.games() {
            self.config.presets(game).for_each(|(name, setup)| catalogue.add_preset(game, name, &setup));
        }
        for collection in &self.collections {
            for (number, rows) in (1..).zip(&collection.boards) {
                catalogue.add_level(&format!("{} {number}", collection.title), rows);
            }
        }
        let mut settings = config::server_settings(&self.config.leaderboards);
        let (openers, for_page) = match (self.config.rooms.enabled, self.config.rooms.admin_only) {
            (false, _) => (RoomOpeners::Nobody, None),
            (true, true) => (RoomOpeners::Administrator, Some("admin")),
            (true, false) => (RoomOpeners::Anybody, Some("open")),
        };
        settings.rooms = openers;
        self.config.for_page.extend(for_page.map(|word| ("rooms".into(), word.into())));
        settings.sync = config::sync_quotas(&self.config.sync);
        self.config.for_page.extend(settings.sync.map(|_| ("sync".into(), true.into())));
        Some((catalogue, settings))
    }

    pub fn has_rooms(&self) -> bool {
        self.config.leaderboards.enabled && self.config.rooms.enabled
    }

    /// The files that are named by their content.
    pub fn assets(&self) -> impl Iterator<Item = &SiteFile> {
        BUILT.iter().filter(|file| file.immutable)
    }

    /// Every file, the entry page last.
    pub fn files(&self) -> Vec<SiteFile> {
        let (template, by_path) = (built_text(INDEX), |file: &SiteFile| file.path.to_owned());
        let mut levels: Vec<SiteFile> = self.collections.iter().map(|collection| collection.file).collect();
        // Two files with the same levels are one file of the site.
        levels.sort_by_key(|file| file.path);
        levels.dedup_by_key(|file| file.path);
        let stored: String = levels.iter().map(|file| [file.path, " "].concat()).chain([MANIFEST.into()]).collect();
        // Another configuration is another build to the service worker.
        let old_build = between(&template, "name=\"gezi-build\" content=\"", "\"").map_or("", |span| &template[span]);
        let new_build = gezi_server::digest(self.entry_page(&template, by_path).as_bytes());
        let restamped =
            |text: &str| if old_build.is_empty() { text.to_owned() } else { text.replace(old_build, &new_build) };
        let changed = [
            (MANIFEST, self.manifest()),
            (SERVICE_WORKER, restamped(&built_text(SERVICE_WORKER)).replace(MANIFEST, &stored)),
            (INDEX, self.entry_page(&restamped(&template), by_path)),
        ];
        let mut files: Vec<_> =
            BUILT.iter().filter(|file| changed.iter().all(|(path, _)| *path != file.path)).copied().collect();
        files.extend(levels);
        files.extend(changed.map(|(path, text)| SiteFile::compress(path.into(), text.into(), false)));
        files
    }

    /// Writes the configuration into an entry page. Do this last, so that nothing is looked for in the host's text.
    pub fn entry_page(&self, template: &str, address: fn(&SiteFile) -> String) -> String {
        let mut for_page = self.config.for_page.clone();
        let collection = |own: &HostCollection| json!({ "id": own.id, "title": own.title, "url": address(&own.file) });
        for_page.extend(
            (!self.collections.is_empty())
                .then(|| ("collections".into(), self.collections.iter().map(collection).collect())),
        );
        let mut page = template.to_owned();
        // Inside a script element, JSON is safe from `</script>` and `<!--` once it has no `<`.
        let json = Value::from(for_page).to_string().replace('<', "\\u003c");
        let title =
            self.config.title().map(|title| title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"));
        for (start, end, text) in [
            ("<script id=\"host\" type=\"application/json\">", "</script>", Some(json)),
            ("<title>", "</title>", title),
        ] {
            if let Some((span, text)) = between(&page, start, end).zip(text) {
                page.replace_range(span, &text);
            }
        }
        page
    }

    fn manifest(&self) -> String {
        let built = built_text(MANIFEST);
        match (self.config.title(), serde_json::from_str::<serde_json::Map<String, Value>>(&built)) {
            (Some(title), Ok(mut manifest)) => {
                manifest.extend(["name", "short_name"].map(|key| (key.into(), title.into())));
                Value::from(manifest).to_string()
            }
            _ => built,
        }
    }
}

pub fn built_text(path: &str) -> String {
    BUILT
        .iter()
        .find(|file| file.path == path)
        .map(|file| String::from_utf8_lossy(file.plain).into())
        .unwrap_or_default()
}

fn between(text: &str, start: &str, end: &str) -> Option<std::ops::Range<usize>> {
    let from = text.find(start)? + start.len();
    Some(from..from + text[from..].find(end)?)
}

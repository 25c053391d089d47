//! `gezi.toml`: what a host may change, checked, and turned into the JSON that the page reads.

mod colour;
mod leaderboards;
mod reader;
mod rooms;
mod sync;

use gezi_rules::twenty48::Tile;
use gezi_rules::{GAMES, GameKind, Record, RecordError, Session};
use serde_json::{Map, Value, json};

pub use leaderboards::Leaderboards;
use reader::{Fault, Item, likely};
pub use rooms::Rooms;
pub use sync::SyncOffer;

const MAX_TEXT_CHARS: usize = 100;
const MAX_PRESETS: usize = 50;

#[derive(Debug, Default)]
pub struct Config {
    /// The keys that were given, with colours as `#rrggbb`.
    pub for_page: Map<String, Value>,
    pub leaderboards: Leaderboards,
    pub rooms: Rooms,
    pub sync: SyncOffer,
}

/// What is wrong with a file.
#[derive(Debug)]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

impl Config {
    pub fn read(bytes: &[u8]) -> Result<Config, Mistake> {
        let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
        let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
        let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        if damaged {
            let line = line_at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
            let message = "this is not UTF-8. Save the file again, with UTF-8 as its encoding.".into();
            return Err(Mistake { line, message });
        }
        Config::parse(&text).map_err(|fault| Mistake { line: line_at(fault.offset), message: fault.message })
    }

    pub fn title(&self) -> Option<&str> {
        self.for_page.get("title")?.as_str()
    }

    /// The games on offer, in order.
    pub fn games(&self) -> Vec<&'static GameKind> {
        let chosen = self.for_page.get("games").and_then(Value::as_array);
        chosen.map_or(GAMES.into(), |ids| ids.iter().filter_map(|id| GameKind::find(id.as_str()?)).collect())
    }

    /// The name and setup of each of the host's presets of a game.
    pub fn presets(&self, game: &GameKind) -> impl Iterator<Item = (&str, String)> {
        let presets = self.for_page.get(game.id()).and_then(|table| table["presets"].as_array());
        presets.into_iter().flatten().filter_map(|preset| Some((preset["name"].as_str()?, preset["setup"].to_string())))
    }

    fn parse(text: &str) -> Result<Config, Fault> {
        let document = reader::parse(text)?;
        let (mut leaderboards, mut rooms, mut sync) = (Leaderboards::default(), Rooms::default(), SyncOffer::default());
        let keys = ["title", "language", "games", "2048", "snake", "leaderboards", "rooms", "sync"];
        let mut for_page = Item::root(&document).table(&keys, |key, item| match key {
            "title" => item.text(MAX_TEXT_CHARS).map(Value::from),
            "language" => item.one_of(&["auto", "zh", "en"]).map(Value::from),
            "games" => games(item),
            "2048" => twenty48(item),
            "leaderboards" => leaderboards.read(item).map(|()| Value::Null),
            "rooms" => rooms.read(item).map(|()| Value::Null),
            "sync" => sync.read(item).map(|()| Value::Null),
            _ => item.table(&["presets"], |_, item| presets(item, &gezi_rules::snake::KIND)).map(Value::from),
        })?;
        // Those tables are the server's alone.
        for_page.remove("leaderboards");
        for_page.remove("rooms");
        for_page.remove("sync");
        Ok(Config { for_page, leaderboards, rooms, sync })
    }
}

fn games(item: &Item) -> Result<Value, Fault> {
    let (known, mut chosen): (Vec<_>, Vec<_>) = (GAMES.iter().map(|kind| kind.id()).collect(), Vec::new());
    for game in item.list(1, known.len())? {
        let id = game.one_of(&known)?;
        if chosen.contains(&id) {
            return Err(game.fault(&format!("has {id:?} twice")));
        }
        chosen.push(id);
    }
    Ok(chosen.into())
}

fn twenty48(item: &Item) -> Result<Value, Fault> {
    let table = item.table(&["background", "width", "gap", "colors", "presets"], |key, item| match key {
        "background" => colour::read(item),
        "width" => item.number(10, 100).map(Value::from),
        "gap" => item.number(0, 100).map(Value::from),
        "colors" => tile_colours(item),
        _ => presets(item, &gezi_rules::twenty48::KIND),
    });
    table.map(Value::from)
}

fn tile_colours(item: &Item) -> Result<Value, Fault> {
    let colour = |(key, item): (&str, Item)| match key
        .parse()
        .ok()
        .filter(|&value| value == 0 || Tile::from_value(value).is_some())
    {
        Some(value) => Ok((value.to_string(), colour::read(&item)?)),
        None => Err(item.fault("is not a tile. Use 0 for an empty cell, or a power of two such as 2, 4 or 8.")),
    };
    item.entries()?.into_iter().map(colour).collect::<Result<Map<_, _>, _>>().map(Value::from)
}

fn presets(item: &Item, kind: &'static GameKind) -> Result<Value, Fault> {
    let mut presets: Vec<Value> = Vec::new();
    for entry in item.list(0, MAX_PRESETS)? {
        let preset = entry.table(&["name", "setup"], |key, item| {
            if key == "name" { item.text(MAX_TEXT_CHARS).map(Value::from) } else { setup(item, kind) }
        })?;
        let name = preset.get("name").ok_or_else(|| entry.fault("needs a name, as in name = \"Wide\""))?;
        if presets.iter().any(|earlier| earlier["name"] == *name) {
            return Err(entry.fault(&format!("has two presets named {name}")));
        }
        presets.push(json!({ "name": name, "setup": preset.get("setup").unwrap_or(&json!({})) }));
    }
    Ok(presets.into())
}

/// The rules judge a setup. This only finds the line of the field that they name.
fn setup(item: &Item, kind: &'static GameKind) -> Result<Value, Fault> {
    let fields = item.entries()?;
    let mut setup = Map::new();
    for (name, field) in &fields {
        // TOML has no null.
        let value = field.json()?;
        setup.insert((*name).into(), if *name == "undos" && value == "unlimited" { Value::Null } else { value });
    }
    let start = |setup: &str| Record::new(kind, setup, 0).and_then(|record| Session::replay(&record));
    let setup = Value::from(setup);
    let (field, problem) = match start(&setup.to_string()) {
        Ok(_) => return Ok(setup),
        Err(RecordError::Field { field, problem }) => (field, problem),
        Err(error) => return Err(item.fault(&error.to_string())),
    };
    let name = field.split('.').nth(1).unwrap_or(&field);
    let Some((_, blamed)) = fields.iter().find(|(key, _)| *key == name) else {
        return Err(item.fault(&format!("{name} {problem}")));
    };
    if problem != gezi_rules::Problem::Unknown {
        let hint = if name == "undos" { ", or \"unlimited\"" } else { "" };
        return Err(blamed.fault(&format!("{problem}{hint}")));
    }
    let defaults = start("{}")
        .ok()
        .and_then(|session| serde_json::from_str::<Map<String, Value>>(&session.game().canonical_setup()).ok())
        .unwrap_or_default();
    Err(blamed
        .fault(&format!("is unknown. {}", likely(name, &defaults.keys().map(String::as_str).collect::<Vec<_>>()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_has_its_line_and_the_likely_fix() {
        for (text, line, words) in [
            ("\ntitel = 'x'", 2, "titel is unknown. Did you mean \"title\"?"),
            ("Title = 'x'", 1, "Did you mean \"title\"?"),
            ("[2048]\ncolours = {}", 2, "Did you mean \"colors\"?"),
            ("[2048]\ntitle = 'x'", 2, "belongs at the top"),
            ("[2048]\n\nbackground = 'pnik'", 3, "Did you mean \"pink\"?"),
            ("[2048]\nbackground = '#12345'", 2, "is not a colour"),
            ("[2048]\nbackground = 'red;}</style>'", 2, "is not a colour"),
            ("[2048]\nbackground = '#0008'", 2, "see-through"),
            ("[2048]\nbackground = #fff", 2, "quotes"),
            ("[2048.colors]\n2 = 'red'\n3 = 'red'", 3, "is not a tile"),
            ("[2048]\nwidth = '80%'", 2, "from 10 to 100"),
            ("games = ['snake',\n'sokobam']", 2, "Did you mean \"sokoban\"?"),
            ("games = ['snake', 'snake']", 1, "twice"),
            ("games = []", 1, "a list of 1 to"),
            ("language = 'zh-CN'", 1, "\"zh\""),
            ("title = “Class”", 1, "straight"),
            ("title = ''", 1, "1 to 100 characters"),
            ("[[2048.presets]]\nname = 'a'\n[2048.presets.setup]\nrows = 4\ncolls = 5", 5, "Did you mean \"cols\"?"),
            ("[[snake.presets]]\nname = 'a'\nsetup = { rows = 99 }", 3, "rows must be a whole number from 4 to 64"),
            ("\n[[snake.presets]]\nsetup = {}", 2, "needs a name"),
            ("[leaderboards]\nenabled = 'no'", 2, "true or false"),
            ("leaderboards = false", 1, "[leaderboards]"),
            ("[leaderboards]\ntime_zone = 'Beijing'", 2, "Asia/Shanghai"),
            ("[leaderboards]\ntrusted_proxies = ['::1',\n'nginx']", 3, "10.0.0.0/8"),
            ("rooms = false", 1, "[rooms]"),
            ("[rooms]\nopened_by = 'admn'", 2, "Did you mean \"admin\"?"),
            ("sync = false", 1, "[sync]"),
            ("[sync]\nplayer_quota = 5", 2, "Did you mean \"player_quota_mb\"?"),
            ("[sync]\n\ntotal_quota_mb = '2 GB'", 3, "without quotes or a unit"),
            ("[sync]\nplayer_quota_mb = 0", 2, "from 1 to"),
            ("[snake.presets]\nname = 'a'", 1, "[[snake.presets]]"),
        ] {
            let fault = Config::parse(text).unwrap_err();
            assert_eq!(text[..fault.offset].matches('\n').count() + 1, line, "{text}");
            assert!(fault.message.contains(words), "{text}: {}", fault.message);
        }
    }
}

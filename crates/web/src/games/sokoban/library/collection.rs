//! Our campaign, the host's collections and the player's own, behind one type.
//!
//! The player's are documents in storage. `doc/collections` has a line for each, and `doc/levels/ID`
//! a line for each level: its content key, then its JSON.

use super::super::catalogue::{self, CAMPAIGN, Position};
use super::super::text;
use super::stored::{self as storage, commit};
use crate::browser::fetch_text;
use crate::host;
use crate::play::{self, Context};
use crate::ui::toast;
use gezi_client::{Key, Table, rows::Write};
use gezi_json::{Json, Object};
use gezi_rules::Record;
use gezi_rules::sokoban::{KIND, setup};

/// The collection that the editor saves to.
pub const MINE: &str = "mine";
pub const HOST_PREFIX: &str = "host-";

#[derive(Clone)]
pub struct Heading {
    pub id: String,
    /// A JSON object with the title, the author and the notes.
    pub json: String,
}

pub struct Collection {
    pub heading: Heading,
    pub levels: Vec<Level>,
}

pub struct Level {
    pub content_key: String,
    /// Read only when it is needed, since there may be thousands.
    pub json: String,
}

/// A text field of a heading or a level.
pub fn field(json: &str, name: &str) -> String {
    Json::parse(json).ok().and_then(|json| json.get_string(name)).unwrap_or_default()
}

/// The same object with one field set to this JSON.
pub fn with_field(json: &str, name: &str, value: &str) -> String {
    let others = Json::parse(json).ok().and_then(Json::fields).into_iter().flatten().filter(|(key, _)| key != name);
    others.fold(Object::new().raw(name, value), |object, (key, value)| object.raw(&key, value.text())).finish()
}

impl Heading {
    pub fn titled(id: &str, title: &str) -> Heading {
        Heading { id: id.into(), json: Object::new().string("title", title).finish() }
    }

    pub async fn all() -> Vec<Heading> {
        let mut headings = vec![Heading::titled(CAMPAIGN, text::campaign())];
        headings.extend(hosts().filter_map(|json| {
            Some(Heading { id: [HOST_PREFIX, &json.get_string("id")?].concat(), json: json.text().into() })
        }));
        let own = storage::read_one(&headings_key()).await.unwrap_or_default();
        headings.extend(lines(&own).map(|(id, json)| Heading { id: id.into(), json: json.into() }));
        headings
    }

    pub fn title(&self) -> String {
        Some(field(&self.json, "title"))
            .filter(|title| !title.is_empty())
            .unwrap_or_else(|| text::untitled_collection().into())
    }

    pub fn is_own(&self) -> bool {
        self.id != CAMPAIGN && !self.id.starts_with(HOST_PREFIX)
    }

    pub fn rename(&self, title: &str) {
        commit(vec![self.write(Some(with_field(&self.json, "title", &gezi_json::quote(title))))]);
    }

    pub fn remove(&self) {
        commit(vec![self.write(None), Write::remove(levels_key(&self.id))]);
    }

    fn write(&self, json: Option<String>) -> Write {
        Write::line(&headings_key(), &self.id, json)
    }
}

impl Level {
    pub fn new(title: &str, board: &str) -> Level {
        Level {
            content_key: catalogue::content_key(board),
            json: Object::new().string("title", title).string("board", board).finish(),
        }
    }

    pub fn from_json(json: &str) -> Level {
        Level { content_key: catalogue::content_key(&field(json, "board")), json: json.into() }
    }
}

impl Collection {
    /// `None` if it was removed, or is the host's and cannot be fetched.
    pub async fn load(id: &str) -> Option<Collection> {
        let heading = Heading::all().await.into_iter().find(|heading| heading.id == id)?;
        let levels = if id == CAMPAIGN {
            gezi_levels::campaign().map(|level| Level::new(catalogue::title(&level), level.board)).collect()
        } else if heading.is_own() {
            let stored = storage::read_one(&levels_key(id)).await.unwrap_or_default();
            lines(&stored).map(|(key, json)| Level { content_key: key.into(), json: json.into() }).collect()
        } else {
            let fetched = fetch_text(&field(&heading.json, "url")).await?;
            let mut lines = fetched.split('\n').filter(|line| !line.is_empty());
            let heading = Heading { json: lines.next()?.into(), ..heading };
            return Some(Collection { heading, levels: lines.map(Level::from_json).collect() });
        };
        Some(Collection { heading, levels })
    }

    /// Keeps it as one of the player's.
    pub fn store(&self) {
        let mut row = String::new();
        self.levels.iter().for_each(|level| row.extend([&level.content_key, " ", &level.json, "\n"]));
        commit(vec![
            self.heading.write(Some(self.heading.json.clone())),
            Write::put(levels_key(&self.heading.id), row),
        ]);
    }

    pub fn play(&self, cx: Context, index: usize) {
        let Some(level) = self.levels.get(index) else { return };
        let mut meta = Object::new();
        if self.heading.id != CAMPAIGN {
            meta = meta.string("title", &field(&level.json, "title")).string("collection", &self.heading.id);
            meta = meta.number("index", index as u64).number("count", self.levels.len() as u64);
        }
        if let Ok(record) = Record::new(&KIND, &setup(&field(&level.json, "board")), 0) {
            play::choose(
                cx,
                &if self.heading.id == CAMPAIGN {
                    record
                } else {
                    record.clone().with_meta(&meta.finish()).unwrap_or(record)
                },
            );
        }
    }
}

/// Adds a level to the player's own, in place of one with the same content or the same title.
pub async fn add_to_mine(title: &str, board: &str) {
    let (level, key) = (Level::new(title, board), levels_key(MINE));
    let mut writes = match Collection::load(MINE).await {
        Some(mine) => {
            let namesakes = mine.levels.iter().filter(|old| !title.is_empty() && field(&old.json, "title") == title);
            namesakes.map(|old| Write::line(&key, &old.content_key, None)).collect()
        }
        None => {
            let heading = Heading::titled(MINE, text::my_levels());
            vec![heading.write(Some(heading.json.clone()))]
        }
    };
    writes.push(Write::line(&key, &level.content_key, Some(level.json)));
    commit(writes);
}

pub async fn play_next(cx: Context, position: Position) {
    match Collection::load(&position.collection).await.filter(|collection| position.index + 1 < collection.levels.len())
    {
        Some(collection) => collection.play(cx, position.index + 1),
        None => toast::warn(text::collection_gone()),
    }
}

fn hosts() -> impl Iterator<Item = Json<'static>> {
    host::get(&["collections"]).and_then(Json::items).into_iter().flatten()
}

fn lines(document: &str) -> impl Iterator<Item = (&str, &str)> {
    document.split('\n').filter_map(|line| line.split_once(' '))
}

fn headings_key() -> Key {
    Table::Document.key("collections")
}

fn levels_key(id: &str) -> Key {
    Table::Document.key(&["levels/", id].concat())
}

//! The player's own collections. A change is written whole before it is reported, or it is refused and leaves no trace.

use super::collection::{Collection, Heading, Level, MINE};
use super::document::{self, Line, objects};
use super::{entries, fields};
use crate::client::Client;
use crate::key::{Key, Table};
use crate::levels::bookmarks::SavedGames;
use crate::rows::{Batch, Write};
use crate::storage::{NotRead, NotStored};
use gezi_json::quote;

/// How often a change is worked out afresh, if other tabs keep getting in first.
const ATTEMPTS: usize = 5;

/// Why the collections are as they were.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotChanged {
    NotRead,
    NotStored(NotStored),
}

/// What to do if another of the player's levels has the title.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IfTaken {
    Ask,
    Replace,
    /// The new one's title gets a number.
    KeepBoth,
}

#[derive(Debug, PartialEq)]
pub enum Saved {
    /// With the title that it has there.
    As(String),
    /// Nothing was saved. Ask the player.
    TitleTaken,
}

pub struct Library<'a>(&'a Client);

/// One collection and the list of them all, while they are being changed.
struct Change<'a> {
    id: &'a str,
    now: u64,
    headings: Vec<Line>,
    levels: Vec<Line>,
}

impl<'a> Library<'a> {
    pub fn of(client: &'a Client) -> Self {
        Library(client)
    }

    /// Oldest first.
    pub async fn headings(&self) -> Result<Vec<Heading>, NotRead> {
        let lines = self.lines(&headings_key()).await?;
        Ok(lines.map(|line| Heading { id: line.name, json: line.value }).collect())
    }

    /// `None` if it has been removed.
    pub async fn collection(&self, id: &str) -> Result<Option<Collection>, NotRead> {
        let Some(heading) = self.headings().await?.into_iter().find(|heading| heading.id == id) else {
            return Ok(None);
        };
        let lines = self.lines(&levels_key(id)).await?;
        let levels = lines.map(|line| Level { content_key: line.name, json: line.value }).collect();
        Ok(Some(Collection { heading, levels }))
    }

    /// Keeps a file's collection, under `name` if it has no title. If its boards are here already, that collection keeps
    /// its name and its solutions, and takes the file's words and solutions too. Its saved games become bookmarks.
    pub async fn add(&self, collection: &Collection, name: &str) -> Result<(), NotChanged> {
        let mut collection = collection.clone();
        let saved_games =
            SavedGames::take_from(self.0, &mut collection).await.map_err(|NotRead| NotChanged::NotRead)?;
        self.change(&collection.heading.id, &mut |change| {
            change.list(&collection.heading.json, name);
            let old = std::mem::take(&mut change.levels);
            for (index, Level { content_key, json }) in collection.levels.iter().enumerate() {
                // While a sync is bringing the collection, some places are empty.
                let at = old.binary_search_by_key(&(index as u64), |old| old.place).unwrap_or(index);
                let old = old.get(at).filter(|old| old.name == *content_key);
                let value = old.map_or_else(|| json.clone(), |old| fields::updated(&old.value, json, change.now));
                change.levels.push(Line { place: index as u64, name: content_key.clone(), value });
            }
        })
        .await
        .map(|()| saved_games.keep(self.0))
    }

    /// Adds a level to a collection that [can change](super::can_change). If there is none yet, it is called `name`.
    pub async fn add_level(&self, id: &str, name: &str, level: &Level) -> Result<(), NotChanged> {
        self.change(id, &mut |change| {
            change.list("{}", name);
            change.put(level);
        })
        .await
    }

    /// Saves a level from the editor. A board that is there already only takes the title. `name` is for a new collection.
    pub async fn save(&self, name: &str, title: &str, board: &str, if_taken: IfTaken) -> Result<Saved, NotChanged> {
        let mut saved = Saved::TitleTaken;
        self.change(MINE, &mut |change| saved = change.save(name, title, board, if_taken)).await?;
        Ok(saved)
    }

    pub async fn rename(&self, id: &str, title: &str) -> Result<(), NotChanged> {
        self.change(id, &mut |change| {
            for heading in change.headings.iter_mut().filter(|heading| heading.name == id) {
                heading.value = fields::touched(&fields::with(&heading.value, "title", &quote(title)), change.now);
            }
        })
        .await
    }

    pub async fn remove(&self, id: &str) -> Result<(), NotChanged> {
        self.change(id, &mut Change::remove_all).await
    }

    /// A collection goes with its last level.
    pub async fn remove_level(&self, id: &str, content_key: &str) -> Result<(), NotChanged> {
        self.change(id, &mut |change| {
            change.remove(content_key);
            if change.levels.is_empty() {
                change.remove_all();
            }
        })
        .await
    }

    async fn lines(&self, key: &Key) -> Result<impl Iterator<Item = Line> + use<>, NotRead> {
        Ok(document::read(&self.0.storage().read_one(key).await?.unwrap_or_default())
            .into_iter()
            .filter(Line::is_object))
    }

    async fn change<'b>(&self, id: &'b str, work: &mut dyn FnMut(&mut Change<'b>)) -> Result<(), NotChanged> {
        for _ in 0..ATTEMPTS {
            let mut batch = Batch::default();
            for key in [headings_key(), levels_key(id)] {
                let row = self.0.storage().read_one(&key).await.map_err(|NotRead| NotChanged::NotRead)?;
                batch.guards.push((key, row));
            }
            let [headings, levels] = [0, 1].map(|at| document::read(batch.guards[at].1.as_deref().unwrap_or("")));
            let mut change = Change { id, now: self.0.storage().clock().timestamp(), headings, levels };
            work(&mut change);
            for ((key, before), lines) in batch.guards.iter().zip([change.headings, change.levels]) {
                let value = Some(document::write(&lines)).filter(|row| !row.is_empty());
                batch.writes.extend((value != *before).then(|| Write { key: key.clone(), line: None, value }));
            }
            if batch.writes.is_empty() {
                return Ok(());
            }
            match self.0.storage().commit_now(batch).await.inspect(|()| self.0.note_change()) {
                Err(NotStored::Outdated) => {}
                written => return written.map_err(NotChanged::NotStored),
            }
        }
        Err(NotChanged::NotStored(NotStored::Outdated))
    }
}

impl Change<'_> {
    /// Gives the collection a heading, with a title that no other has.
    fn list(&mut self, json: &str, name: &str) {
        if let Some(old) = self.headings.iter_mut().find(|heading| heading.name == self.id && heading.is_object()) {
            old.value = fields::updated(&old.value, &fields::with(json, "title", "\"\""), self.now);
            return;
        }
        let title = fields::text(json, "title");
        let title = unused_title(if title.is_empty() { name } else { &title }, &mut self.headings.iter());
        let json = fields::touched(&fields::with(json, "title", &quote(&title)), self.now);
        self.headings.push(Line::after(&self.headings, self.now, self.id, json));
    }

    fn put(&mut self, Level { content_key, json }: &Level) -> &mut Line {
        let at = self.levels.iter().position(|line| line.name == *content_key && line.is_object());
        let at = at.unwrap_or_else(|| {
            self.levels.push(Line::after(&self.levels, self.now, content_key, fields::touched(json, self.now)));
            self.levels.len() - 1
        });
        self.levels[at].value = fields::updated(&self.levels[at].value, json, self.now);
        &mut self.levels[at]
    }

    fn save(&mut self, name: &str, title: &str, board: &str, if_taken: IfTaken) -> Saved {
        let key = super::content_key(board);
        let has_title = |line: &&Line| !title.is_empty() && fields::text(&line.value, "title") == title;
        // A merge can leave two levels with one title. Saving either of them again replaces nothing.
        let is_saved = objects(&self.levels).filter(has_title).any(|line| line.name == key);
        let namesake = objects(&self.levels).rfind(has_title).filter(|_| !is_saved).cloned();
        let mut title = title.to_owned();
        match (&namesake, if_taken) {
            (Some(_), IfTaken::Ask) => return Saved::TitleTaken,
            (Some(_), IfTaken::KeepBoth) => {
                title = unused_title(&title, &mut self.levels.iter().filter(|line| line.name != key));
            }
            _ => {}
        }
        self.list("{}", name);
        let line = self.put(&Level::new(&title, board));
        let saved = Saved::As(fields::text(&line.value, "title"));
        if let Some(replaced) = namesake.filter(|_| if_taken == IfTaken::Replace) {
            line.place = replaced.place;
            self.remove(&replaced.name);
            self.levels = document::in_order(std::mem::take(&mut self.levels));
        }
        saved
    }

    fn remove(&mut self, content_key: &str) {
        self.levels.retain(|line| line.name != content_key);
    }

    fn remove_all(&mut self) {
        self.headings.retain(|heading| heading.name != self.id);
        self.levels.clear();
    }
}

/// The title, or else the title and the lowest number from 2 that tells it from the others.
fn unused_title(title: &str, others: &mut dyn Iterator<Item = &Line>) -> String {
    let taken: Vec<String> = others.map(|line| fields::text(&line.value, "title")).collect();
    let numbered = (2..).map(|number: u64| [title, " (", &number.to_string(), ")"].concat());
    [title.to_owned()].into_iter().chain(numbered).find(|title| !taken.contains(title)).unwrap_or_default()
}

fn headings_key() -> Key {
    Table::Document.key(entries::HEADINGS)
}

fn levels_key(id: &str) -> Key {
    Table::Document.key(&entries::levels_of(id))
}

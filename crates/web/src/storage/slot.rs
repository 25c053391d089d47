//! A place that keeps one game in progress: there is one for each setup, daily challenge and link.
//!
//! The row `slot/NAME` holds the game's id, a revision, and the id of the game before it. Every
//! save is guarded by that row and gives it a new revision, so a stale tab cannot overwrite.

use super::saved_game::{self, SavedGame, Stored};
use super::trouble::{self, Trouble};
use super::{Batch, Write, commit, new_id, outcome, read, read_one, try_read};
use crate::browser::time;
use gezi_rules::Session;

pub const PREFIX: &str = "slot/";
/// Copies of what could not be read.
pub const ASIDE_PREFIX: &str = "aside/";
pub const MAX_NAME_BYTES: usize = 100;

pub struct Slot {
    pub key: String,
    /// The row as this tab last read or wrote it.
    pub row: Option<String>,
    /// The game that the one in the slot replaced.
    pub previous: Option<String>,
    /// Goes with the next save.
    pending: Vec<Write>,
}

impl Slot {
    /// The slot and its game. One that cannot be read is set aside.
    pub async fn open(name: &str) -> (Slot, Option<SavedGame>) {
        let key = [PREFIX, name].concat();
        let mut slot = Slot { row: read_one(&key).await, key, previous: None, pending: Vec::new() };
        let Some(row) = slot.row.clone() else { return (slot, None) };
        let id = game_id(&row);
        slot.previous = previous_id(&row).map(String::from);
        let rows = if id.is_empty() { Some(Vec::new()) } else { try_read(&saved_game::key(id)).await };
        // The game may be whole. With a guard that cannot hold, no save takes its place.
        let Some(rows) = rows else { return (Slot { row: None, ..slot }, None) };
        let game = SavedGame::from_rows(id, &rows);
        if game.is_none() {
            for (key, value) in rows.into_iter().chain([(slot.key.clone(), row.clone())]) {
                slot.pending.push(Write::row(format!("{ASIDE_PREFIX}{}/{key}", time::timestamp()), Some(value)));
            }
            trouble::report(Trouble::Unreadable);
        }
        (slot, game)
    }

    /// Puts a game in a slot that no screen has open.
    pub async fn seat(name: &str, mut game: SavedGame) {
        match Slot::open(name).await {
            (_, Some(earlier)) if earlier.id == game.id => {}
            (mut slot, Some(mut earlier)) => slot.replace(&mut earlier, game),
            (mut slot, None) => slot.save(&mut game),
        }
    }

    pub fn save(&mut self, game: &mut SavedGame) {
        let mut writes = std::mem::take(&mut self.pending);
        writes.append(&mut game.take_changes());
        if game.has_ended() && !game.is_blank() {
            writes.extend(outcome::list(game));
        }
        let row = row(&game.id, self.previous.as_deref());
        writes.push(Write::row(self.key.clone(), Some(row.clone())));
        commit(Batch { guards: vec![(self.key.clone(), self.row.replace(row))], writes });
    }

    /// Lists a game in the history while it stays in the slot.
    pub fn list(&self, game: &SavedGame) {
        commit(Batch { guards: vec![(self.key.clone(), self.row.clone())], writes: outcome::list(game).into() });
    }

    /// Puts `next` in place of `current`, which goes to the history unless nothing was played.
    pub fn replace(&mut self, current: &mut SavedGame, next: SavedGame) {
        let replaced = std::mem::replace(current, next);
        if replaced.is_blank() {
            self.pending.push(Write::row(saved_game::key(&replaced.id), None));
            self.previous.take_if(|previous| *previous == current.id);
        } else {
            self.pending.extend(outcome::list(&replaced));
            self.previous = Some(replaced.id);
        }
        if !current.is_blank() {
            // A game that is brought back is no longer abandoned.
            self.pending.push(outcome::unlist(current));
        }
        self.save(current);
    }
}

/// The game in a slot as it was before its first move, which takes no replay.
pub async fn opening(name: &str) -> Option<Session> {
    let row = read_one(&[PREFIX, name].concat()).await?;
    let key = saved_game::key(game_id(&row));
    let head = read_one(&key).await?;
    Session::replay(&Stored::from_rows(&[(key, head)])?.record).ok()
}

/// The games that have begun and not ended, in the slots whose names start with `prefix`.
pub async fn under_way(prefix: &str) -> Vec<SavedGame> {
    let mut games = Vec::new();
    for (_, row) in read(&[PREFIX, prefix].concat()).await {
        games.extend(SavedGame::load(game_id(&row)).await.filter(|game| !game.is_blank() && !game.has_ended()));
    }
    games
}

/// Saves the clock alone, without a new revision, so leaving a tab never makes another one stale.
pub fn save_clock(game: &SavedGame) {
    commit(Batch::put(saved_game::key(&game.id) + "/clock", game.marks.clock_ms.to_string()));
}

pub fn game_id(row: &str) -> &str {
    row.split(' ').next().unwrap_or("")
}

pub fn previous_id(row: &str) -> Option<&str> {
    row.split(' ').nth(2)
}

pub fn row(id: &str, previous: Option<&str>) -> String {
    [id, &new_id()].into_iter().chain(previous).collect::<Vec<_>>().join(" ")
}

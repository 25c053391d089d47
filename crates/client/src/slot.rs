//! A slot keeps one game in progress. There is one for each setup, daily challenge, link and copy.
//!
//! The row `slot/NAME` holds the game's id, a revision, and the id of the game before it. Every save is guarded by that
//! row and gives it a new revision, so a stale tab cannot overwrite.

use crate::event::Event;
use crate::game::{SavedGame, list_as_past, list_as_seated};
use crate::key::{GameId, Key, SlotName, Table};
use crate::rows::{Batch, Rows, Write};
use crate::storage::{NotRead, Storage};

/// What a slot's row says.
pub struct Seating {
    pub game: GameId,
    /// The game that it replaced, which can be brought back.
    pub previous: Option<GameId>,
}

impl Seating {
    pub fn parse(row: &str) -> Option<Seating> {
        let mut words = row.split(' ');
        Some(Seating { game: GameId::parse(words.next()?)?, previous: words.nth(1).and_then(GameId::parse) })
    }

    /// Each slot among some rows of that table.
    pub fn all(rows: &[(String, String)]) -> impl Iterator<Item = (SlotName, Seating)> {
        rows.iter().filter_map(|(key, row)| Some((SlotName::parse(Table::Slot.name_in(key)?)?, Seating::parse(row)?)))
    }

    pub fn to_row(&self, revision: &str) -> String {
        [&self.game, revision].into_iter().chain(self.previous.as_deref()).collect::<Vec<_>>().join(" ")
    }
}

pub struct Slot {
    storage: Storage,
    pub key: Key,
    /// The row as this tab last read or wrote it.
    pub row: Option<String>,
    pub previous: Option<GameId>,
    /// Goes with the next save.
    pending: Vec<Write>,
}

impl Slot {
    /// A slot that is taken to be empty. If it is not, its guard fails, and what is played goes to the history.
    pub fn unread(storage: &Storage, name: &SlotName) -> Slot {
        Slot { storage: storage.clone(), key: Key::slot(name), row: None, previous: None, pending: Vec::new() }
    }

    /// The slot and its game. One that cannot be understood is set aside.
    pub async fn open(storage: &Storage, name: &SlotName) -> Result<(Slot, Option<SavedGame>), NotRead> {
        let mut slot = Slot::unread(storage, name);
        slot.row = storage.read_one(&slot.key).await?;
        loop {
            let Some(row) = &slot.row else { return Ok((slot, None)) };
            let mut rows = Rows::new();
            if let Some(Seating { game, previous }) = Seating::parse(row) {
                (slot.previous, rows) = (previous, storage.read(&Key::game(&game)).await?);
                if let Some(mut game) = SavedGame::from_rows(&game, &rows) {
                    game.marks.home = name.link_name().map(|_| name.clone());
                    return Ok((slot, Some(game)));
                }
            }
            // Another tab may have replaced the game between the two reads.
            let again = storage.read_one(&slot.key).await?;
            if again == slot.row {
                rows.extend(again.map(|row| (String::from(&*slot.key), row)));
                slot.pending = copies_aside(storage, rows);
                storage.emit(Event::SetAside);
                return Ok((slot, None));
            }
            slot.row = again;
        }
    }

    /// Puts a game in a slot that this tab has not open.
    pub async fn seat(storage: &Storage, name: &SlotName, mut game: SavedGame) -> Result<(), NotRead> {
        match Slot::open(storage, name).await? {
            (_, Some(earlier)) if earlier.id == game.id => {}
            (mut slot, Some(mut earlier)) => slot.replace(&mut earlier, game),
            (mut slot, None) => slot.save(&mut game),
        }
        Ok(())
    }

    pub fn save(&mut self, game: &mut SavedGame) {
        let mut writes = std::mem::take(&mut self.pending);
        writes.append(&mut game.take_changes());
        writes.append(&mut list_as_seated(game));
        let row = Seating { game: game.id.clone(), previous: self.previous.clone() }.to_row(&self.storage.new_id());
        writes.push(Write::put(self.key.clone(), row.clone()));
        let guards = vec![(self.key.clone(), self.row.replace(row))];
        self.storage.commit(Batch { guards, writes, has_moves: !game.is_untouched() });
    }

    /// Puts `next` in place of `current`, which stays in the history unless the player has made no move in it. This is the
    /// only way in which a game leaves its slot.
    pub fn replace(&mut self, current: &mut SavedGame, next: SavedGame) {
        let mut replaced = std::mem::replace(current, next);
        if replaced.is_untouched() {
            let id = replaced.id.clone();
            replaced.fork(id.clone());
            self.pending.extend(replaced.take_changes().into_iter().map(|write| Write::remove(write.key)));
            self.pending.push(Write::remove(Key::unfinished(replaced.setup_key(), &id)));
            if !replaced.is_blank() {
                self.pending.push(Write::line(&Key::results(replaced.setup_key()), &id, None));
            }
            self.previous.take_if(|previous| *previous == current.id);
        } else {
            self.pending.append(&mut list_as_past(&replaced));
            self.previous = Some(replaced.id);
        }
        self.save(current);
    }
}

/// The writes that keep a copy of rows, which is then part of every export.
pub fn copies_aside(storage: &Storage, rows: Rows) -> Vec<Write> {
    let folder = Table::Aside.key(&storage.clock().timestamp().to_string()).and("/");
    rows.into_iter().map(|(key, value)| Write::put(folder.and(&key), value)).collect()
}

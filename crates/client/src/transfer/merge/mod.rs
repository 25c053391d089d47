//! Adds games and documents to what is stored, as one batch. Nothing that is here already is lost, the order of two merges
//! does not matter, and merging twice adds nothing.

mod receive;

pub use receive::{Received, Since};

use super::entry::Place;
use crate::game::{Head, Outcome, SavedGame, list_as_past, list_as_seated};
use crate::key::{GameId, Key, SlotName, Table};
use crate::levels;
use crate::rows::{Batch, Rows, Write, starting_with, value_of};
use crate::slot::Seating;
use crate::storage::Storage;
use std::collections::BTreeMap;

pub struct Merge<'a> {
    storage: &'a Storage,
    /// Storage as it was read: all of it, or the index, the slots and the games that the merge concerns.
    stored: Rows,
    /// The rows that change, as they will be.
    changed: BTreeMap<String, Option<String>>,
    /// The games that have [parted from](crate::Marks::parted_from) each id.
    branches: BTreeMap<GameId, Vec<GameId>>,
    /// The slot of each game that is in one.
    seats: BTreeMap<GameId, SlotName>,
    /// How many games were new, or went further than here.
    pub added: u64,
}

/// Whether `game` has all that `other` has: its start, its moves, its end, what it earned and the fact that it had help.
fn covers(game: &SavedGame, other: &SavedGame) -> bool {
    let (steps, other_steps) = (game.session().steps(), other.session().steps());
    let keeps_the_end =
        if steps == other_steps { game.has_ended() || !other.has_ended() } else { !other.marks.stopped };
    game.session().opening() == other.session().opening()
        && steps.starts_with(other_steps)
        && keeps_the_end
        && (game.marks.stopped || !other.marks.stopped)
        && (game.marks.assisted || !other.marks.assisted)
        // A score of 0 is nothing that help could take away.
        && (Outcome::of(game).merit() >= Outcome::of(other).merit() || Outcome::of(other).earned() == Some(0))
}

impl<'a> Merge<'a> {
    pub fn new(storage: &'a Storage, stored: Rows) -> Self {
        let mut branches: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (key, row) in
            starting_with(&stored, Table::Game.prefix()).iter().filter(|row| row.1.contains("parted_from"))
        {
            let id = Table::Game.name_in(key).and_then(GameId::parse);
            if let Some((id, root)) = id.zip(Head::parse(row).and_then(|head| head.marks.parted_from)) {
                branches.entry(root).or_default().push(id);
            }
        }
        let mut seats = BTreeMap::new();
        for (name, seating) in Seating::all(starting_with(&stored, Table::Slot.prefix())) {
            seats.insert(seating.game, name);
        }
        Merge { storage, stored, changed: BTreeMap::new(), branches, seats, added: 0 }
    }

    pub fn add_game(&mut self, mut game: SavedGame, place: Option<Place>) {
        if (game.is_blank() && place.is_none()) || !self.find_id(&mut game) {
            return;
        }
        match (self.seats.get(&game.id).cloned(), place) {
            // The new revision makes open tabs catch up.
            (Some(name), _) => self.set_seating(&name, &game.id, self.seating(&name).and_then(|here| here.previous)),
            (None, Some((name, previous))) => self.seat(&game, &name, previous),
            (None, None) => {}
        }
        let is_new = self.row(&Key::game(&game.id)).is_none();
        self.write(game, is_new);
    }

    fn write(&mut self, mut game: SavedGame, is_new: bool) {
        let is_seated = self.seats.contains_key(&game.id);
        if is_seated || !game.is_blank() {
            self.added += u64::from(!game.is_blank());
            for write in if is_seated { list_as_seated(&game) } else { list_as_past(&game) } {
                if is_new { self.apply_to_new_game(write, &game.id) } else { self.apply(write) }
            }
            game.take_changes().into_iter().for_each(|write| self.apply(write));
        }
    }

    /// Guards the merge by a row that it need not change.
    fn hold(&mut self, key: Key) {
        let value = self.row(&key).map(String::from);
        self.apply(Write { key, line: None, value });
    }

    pub fn add_document(&mut self, name: &str, lines: &str) {
        let key = Table::Document.key(name);
        let here = self.row(&key).unwrap_or("");
        let merged = levels::merge_document(name, here, lines);
        if merged != here {
            self.apply(Write::put(key, merged));
        }
    }

    pub fn add_if_absent(&mut self, key: Key, value: String) {
        if self.row(&key).is_none() {
            self.apply(Write::put(key, value));
        }
    }

    pub fn apply(&mut self, write: Write) {
        let value = write.applied_to(self.row(&write.key));
        self.changed.insert(String::from(&*write.key), value);
    }

    /// It is guarded by every row that several games or tabs share.
    pub fn finish(self) -> Batch {
        let mut batch = Batch::default();
        for (key, value) in self.changed {
            let (before, key) = (value_of(&self.stored, &key), Key::stored(&key));
            if [Table::Slot, Table::Results, Table::Document, Table::Unmerged].into_iter().any(|table| key.is_in(table))
            {
                batch.guards.push((key.clone(), before.map(String::from)));
            }
            if before != value.as_deref() {
                batch.writes.push(Write { key, line: None, value });
            }
        }
        batch
    }

    /// Says whether the game adds anything. It takes the id of a game here that it continues. Where it went another way
    /// than the game that has its id here, it gets an id of its own.
    fn find_id(&mut self, game: &mut SavedGame) -> bool {
        let root = game.marks.parted_from.clone().unwrap_or_else(|| game.id.clone());
        let own = Some(&game.id).filter(|&id| *id != root);
        let ids = own.into_iter().chain([&root]).chain(self.branches.get(&root).into_iter().flatten());
        let relatives: Vec<SavedGame> = ids.filter_map(|id| self.game(id)).collect();
        if let Some(here) = relatives.iter().find(|here| covers(here, game)) {
            if game.marks.reviewed && !here.marks.reviewed {
                self.apply(Write::put(Key::reviewed(&here.id), "1".into()));
            }
            return false;
        }
        if let Some(here) = relatives.into_iter().find(|here| covers(game, here)) {
            (game.id, game.marks.parted_from) = (here.id, here.marks.parted_from);
            game.marks.reviewed |= here.marks.reviewed;
            game.marks.time = game.marks.time.max(here.marks.time);
            return true;
        }
        if game.is_blank() {
            return !self.is_taken(&game.id);
        }
        while self.is_taken(&game.id) {
            game.id = GameId::derived_from(&[&game.id, &*game.session().write_actions(0..usize::MAX)].concat());
        }
        if game.id != root {
            self.branches.entry(root.clone()).or_default().push(game.id.clone());
            game.marks.parted_from = Some(root);
        }
        true
    }

    /// Puts a game in its slot, unless one is under way there. Then it can be brought back, if no other can.
    fn seat(&mut self, game: &SavedGame, name: &SlotName, previous: Option<GameId>) {
        let Some(here) = self.seating(name) else { return self.set_seating(name, &game.id, previous) };
        match self.game(&here.game) {
            _ if game.is_blank() => {}
            Some(blank) if blank.is_blank() => {
                self.apply(Write::remove(Key::game(&blank.id)));
                self.set_seating(name, &game.id, here.previous.or(previous));
            }
            Some(ended) if ended.has_ended() && !game.has_ended() => self.set_seating(name, &game.id, Some(ended.id)),
            _ if here.previous.is_none() => self.set_seating(name, &here.game, Some(game.id.clone())),
            _ => {}
        }
    }

    fn seating(&self, name: &SlotName) -> Option<Seating> {
        Seating::parse(self.row(&Key::slot(name))?)
    }

    fn set_seating(&mut self, name: &SlotName, game: &GameId, previous: Option<GameId>) {
        if let Some(before) = self.seating(name) {
            self.seats.remove(&before.game);
        }
        self.seats.insert(game.clone(), name.clone());
        let seating = Seating { game: game.clone(), previous: previous.filter(|previous| previous != game) };
        self.apply(Write::put(Key::slot(name), seating.to_row(&self.storage.new_id())));
    }

    /// A new game's line is appended to its setup's results, which keeps ten thousand of them linear.
    fn apply_to_new_game(&mut self, write: Write, id: &GameId) {
        match (self.changed.get_mut(&*write.key), &write.line, &write.value) {
            (Some(Some(row)), Some(name), Some(value)) if **name == **id => row.extend([name, " ", value, "\n"]),
            (Some(Some(_)), Some(_), _) => {}
            _ => self.apply(write),
        }
    }

    fn row(&self, key: &Key) -> Option<&str> {
        self.changed.get(&**key).map_or_else(|| value_of(&self.stored, key), Option::as_deref)
    }

    pub fn rows_of(&self, id: &GameId) -> Rows {
        let prefix = Key::game(id);
        let changes = self.changed.range(String::from(&*prefix)..).take_while(|(key, _)| key.starts_with(&*prefix));
        let writes = changes.map(|(key, value)| Write { key: Key::stored(key), line: None, value: value.clone() });
        let mut rows = starting_with(&self.stored, &prefix).to_vec();
        Batch::of(writes.collect()).overlay(&prefix, &mut rows);
        rows
    }

    /// A game's clock and review are written apart from it, so they may be here before it is.
    fn is_taken(&self, id: &GameId) -> bool {
        self.rows_of(id).iter().any(|(key, _)| **key != *Key::clock(id) && **key != *Key::reviewed(id))
    }

    fn game(&self, id: &GameId) -> Option<SavedGame> {
        SavedGame::from_rows(id, &self.rows_of(id))
    }
}

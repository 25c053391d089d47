//! Merges a game from another of the player's devices. It differs from an import in knowing what both once had, so that an undo
//! or a new game there is followed here, and a game keeps one id everywhere.

use super::{Merge, covers};
use crate::game::{Outcome, SavedGame, list_as_past, list_as_seated};
use crate::key::{GameId, Key, SlotName};
use crate::rows::Write;
use crate::slot::copies_aside;
use crate::transfer::entry::Place;
use gezi_protocol::is_puzzle;

/// What has happened to a game here since the devices last agreed on it.
#[derive(Clone, Copy, PartialEq)]
pub enum Since {
    Unchanged,
    Changed,
    /// They never have, or the server has lost what it knew.
    Unknown,
}

#[derive(PartialEq)]
pub enum Received {
    Taken,
    /// It was taken, and has no other moves than it had here.
    Unmoved,
    Same,
    /// The game here has gone further.
    Outdone,
    /// It was taken. The game here had gone another way, and goes on under this id.
    Parted(GameId),
}

impl Merge<'_> {
    pub fn receive(&mut self, mut game: SavedGame, place: Option<Place>, since: Since) -> Received {
        let Some(here) = self.game(&game.id) else {
            if self.is_taken(&game.id) {
                copies_aside(self.storage, self.rows_of(&game.id)).into_iter().for_each(|write| self.apply(write));
            }
            self.store(game, place);
            return Received::Taken;
        };
        self.hold(Key::slot(&here.home()));
        let is_taken_back = is_puzzle(here.session().kind())
            && !here.has_ended()
            && here.session().opening() == game.session().opening();
        let goes_on = covers(&game, &here) || (since == Since::Unchanged && is_taken_back);
        if covers(&here, &game) && !(goes_on && since == Since::Unchanged) {
            let is_same = goes_on && since == Since::Unknown && here.session().cursor() == game.session().cursor();
            if is_same && Outcome::of(&here) != Outcome::of(&game) {
                // Only its times differ, and every device shows the server's.
                game.marks.reviewed |= here.marks.reviewed;
                self.store(game, self.seats.get(&here.id).map(|name| (name.clone(), None)));
            }
            return if is_same { Received::Same } else { Received::Outdone };
        }
        if !goes_on {
            let own = self.part(here);
            self.store(game, place);
            return Received::Parted(own);
        }
        game.marks.reviewed |= here.marks.reviewed;
        // News of nothing but its rank must not push another game off the screen.
        let is_in_the_way = |name: &SlotName| {
            self.seating(name)
                .and_then(|seating| self.game(&seating.game))
                .is_some_and(|other| other.id != here.id && !other.is_blank())
        };
        let has_not_moved = game.session().steps() == here.session().steps();
        let place = place.filter(|(name, _)| !(has_not_moved && is_in_the_way(name)));
        self.store(game, place);
        if has_not_moved { Received::Unmoved } else { Received::Taken }
    }

    pub fn is_seated(&self, id: &GameId) -> bool {
        self.seats.contains_key(id)
    }

    /// Gives a game an id of its own. It keeps its slot.
    fn part(&mut self, mut game: SavedGame) -> GameId {
        let (old, seat) = (game.id.clone(), self.seats.get(&game.id).cloned());
        let root = game.marks.parted_from.clone().unwrap_or_else(|| old.clone());
        // Two devices that part with the same game give it the same id, so it stays one game.
        let id = GameId::derived_from(&[&old, &*game.session().write_actions(0..usize::MAX)].concat());
        let is_listed = self.row(&Key::unfinished(game.setup_key(), &id)).is_some()
            || self.row(&Key::results(game.setup_key())).is_some_and(|row| row.contains(&*id));
        let twin = self.game(&id).filter(|twin| covers(twin, &game));
        let is_free = twin.is_some() || !(is_listed || self.is_seated(&id));
        game = twin.unwrap_or(game);
        game.fork(if is_free { id } else { self.storage.new_id() });
        game.marks.parted_from = Some(root);
        if let Some(name) = &seat {
            self.set_seating(name, &game.id, self.seating(name).and_then(|seating| seating.previous));
        }
        self.apply(Write::remove(Key::unfinished(game.setup_key(), &old)));
        self.apply(Write::line(&Key::results(game.setup_key()), &old, None));
        let listing = if self.is_seated(&game.id) { list_as_seated(&game) } else { list_as_past(&game) };
        listing.into_iter().chain(game.take_changes()).for_each(|write| self.apply(write));
        game.id
    }

    /// In place of whatever has its id here.
    fn store(&mut self, game: SavedGame, place: Option<Place>) {
        let old_rows = self.rows_of(&game.id);
        match (self.seats.get(&game.id).cloned(), place) {
            // The new revision makes open tabs catch up.
            (Some(name), Some(_)) => {
                self.set_seating(&name, &game.id, self.seating(&name).and_then(|here| here.previous))
            }
            (Some(name), None) => {
                self.seats.remove(&game.id);
                self.apply(Write::remove(Key::slot(&name)));
            }
            (None, Some((name, previous))) => {
                // A game that is under way here stays, untouched, since the player may be at it.
                let occupant = self.seating(&name).and_then(|seating| self.game(&seating.game));
                match occupant {
                    Some(here) if here.has_ended() && game.has_ended() => {
                        self.set_seating(&name, &game.id, Some(here.id))
                    }
                    Some(here) if !here.is_blank() && !here.has_ended() => {}
                    _ => self.seat(&game, &name, previous),
                }
            }
            (None, None) => {}
        }
        old_rows.iter().for_each(|(key, _)| self.apply(Write::remove(Key::stored(key))));
        if !old_rows.is_empty() && self.is_seated(&game.id) && !game.has_ended() {
            // A line from before it was brought back may have a later time, by another clock.
            self.apply(Write::line(&Key::results(game.setup_key()), &game.id, None));
        }
        self.write(game, old_rows.is_empty());
    }
}

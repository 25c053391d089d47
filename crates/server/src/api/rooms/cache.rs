//! The games that this instance has replayed lately. One that is missing or behind catches up from the database.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::OwnedMutexGuard;

use super::locked;
use super::replayed::Replayed;
use crate::api::Api;
use crate::api::problem::{Answer, Code};
use crate::store::rooms::games::{self, Game};
use crate::store::rooms::rounds;

const MAX_BYTES: usize = 64 << 20;
const ENTRY_BYTES: usize = 256;
const KEEP_UNUSED: Duration = Duration::from_secs(600);

/// A player and a game. So asking for another player's game holds up nobody.
type Key = (i64, i64);
/// Empty while its game is being changed. So a request that breaks off leaves nothing that the database lacks.
type Slot = tokio::sync::Mutex<Option<Replayed>>;

struct Entry {
    slot: Arc<Slot>,
    bytes: usize,
    used: Instant,
}

#[derive(Default)]
struct Entries {
    by_key: HashMap<Key, Entry>,
    bytes: usize,
}

impl Entries {
    fn slot(&mut self, key: Key) -> Arc<Slot> {
        let entry = self.by_key.entry(key).or_insert_with(|| {
            self.bytes += ENTRY_BYTES;
            Entry { slot: Arc::default(), bytes: ENTRY_BYTES, used: Instant::now() }
        });
        entry.used = Instant::now();
        let slot = entry.slot.clone();
        self.make_room();
        slot
    }

    fn weigh(&mut self, key: Key, bytes: usize) {
        if let Some(entry) = self.by_key.get_mut(&key) {
            self.bytes = self.bytes - entry.bytes + ENTRY_BYTES + bytes;
            entry.bytes = ENTRY_BYTES + bytes;
        }
        self.make_room();
    }

    /// Frees a quarter at a time, the least recently used first, so that sorting is rare.
    fn make_room(&mut self) {
        if self.bytes <= MAX_BYTES {
            return;
        }
        let mut by_age: Vec<_> = self.by_key.iter().map(|(key, entry)| (entry.used, *key)).collect();
        by_age.sort_unstable();
        for (_, key) in by_age {
            if self.bytes > MAX_BYTES / 4 * 3 {
                self.bytes -= self.by_key.remove(&key).map_or(0, |entry| entry.bytes);
            }
        }
    }
}

#[derive(Default)]
pub struct GameCache(Mutex<Entries>);

/// The turn to use a game on this instance.
pub struct Turn<'a> {
    cache: &'a GameCache,
    key: Key,
    held: OwnedMutexGuard<Option<Replayed>>,
}

/// A game as the database has it.
pub struct Loaded {
    pub game: Game,
    /// The start and the end of its round.
    pub times: RangeInclusive<i64>,
    pub replayed: Replayed,
}

impl GameCache {
    pub async fn turn(&self, player: i64, game: i64) -> Turn<'_> {
        let slot = locked(&self.0).slot((player, game));
        Turn { cache: self, key: (player, game), held: slot.lock_owned().await }
    }

    pub fn tidy(&self) {
        let mut entries = locked(&self.0);
        entries.by_key.retain(|_, entry| entry.used.elapsed() < KEEP_UNUSED);
        entries.bytes = entries.by_key.values().map(|entry| entry.bytes).sum();
    }
}

impl Turn<'_> {
    /// The game, if it has got this far without asking the database.
    pub fn at_least(&self, version: i64) -> Option<&Replayed> {
        self.held.as_ref().filter(|replayed| replayed.version >= version)
    }

    /// Takes the game out, and brings it up to date. [`keep`](Self::keep) puts it back.
    pub async fn load(&mut self, api: &Api) -> Answer<Loaded> {
        let ((player, id), known) = (self.key, self.held.as_ref().map(|replayed| replayed.version));
        let read = api.pool.read(move |sql| {
            let found = games::with_times(sql, id)?.filter(|(game, _)| game.player == player);
            let Some((game, times)) = found else { return Ok(None) };
            // It is ahead only if the database was put back to an earlier state.
            let known = known.filter(|&version| version <= game.version);
            let round = if known.is_none() { rounds::find(sql, game.room, game.round)? } else { None };
            let opening = round.map(|round| rounds::opening(sql, game.room, &round, game.number)).transpose()?;
            Ok(Some((game, times, opening, games::batches(sql, id, known.unwrap_or(0) + 1..=game.version)?)))
        });
        let missing = || Code::NoSuchGame.because("This player has no such game in this room.");
        let (game, times, opening, batches) = read.await?.ok_or_else(missing)?;
        let held = self.held.take();
        // A count in front of a letter can make a short text a long replay.
        let kind = opening.as_ref().map(|opening| opening.kind()).or(held.as_ref().map(|held| held.session.kind()));
        let actions = |text| kind.and_then(|kind| kind.count_actions(text).ok()).unwrap_or(0);
        let size = opening.as_ref().map_or(0, |opening| opening.setup().len())
            + batches.iter().map(|batch| actions(&batch.actions)).sum::<usize>();
        let replay = move || match opening {
            Some(opening) => Replayed::start(&opening)?.catch_up(&batches),
            None => held.ok_or_else(missing)?.catch_up(&batches),
        };
        Ok(Loaded { game, times, replayed: api.lanes.run(size, replay).await? })
    }

    /// For a game that is as the database has it.
    pub fn keep(&mut self, replayed: Replayed) {
        locked(&self.cache.0).weigh(self.key, replayed.bytes());
        *self.held = Some(replayed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_that_were_used_last_stay_within_the_limit() {
        let mut entries = Entries::default();
        for game in 0..200 {
            entries.slot((1, game));
            entries.weigh((1, game), 1 << 20);
            entries.slot((0, 0));
            assert!(entries.bytes <= MAX_BYTES);
            assert_eq!(entries.bytes, entries.by_key.values().map(|entry| entry.bytes).sum::<usize>());
        }
        assert_eq!([(0, 0), (1, 199), (1, 100)].map(|key| entries.by_key.contains_key(&key)), [true, true, false]);
    }
}

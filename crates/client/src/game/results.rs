//! The index of a player's games, so that ten thousand are read at once and without a replay.
//!
//! Each setup has a row `results/GAME/SETUP` with a line for each game that has ended or been replaced. A game under way
//! has a small row `unfinished/GAME/SETUP/ID` of the same form, which every save rewrites. So every game with a move is
//! in the index from the save of that move on.

use super::outcome::Outcome;
use super::saved::SavedGame;
use crate::key::{Key, SetupKey, Table};
use crate::rows::Write;
use crate::storage::{NotRead, Storage};
use gezi_protocol::is_puzzle;
use gezi_rules::{GameKind, Record};

/// The line that holds a record with the row's setup.
const SETUP_LINE: &str = "setup";

/// The games of one setup.
#[derive(Debug, PartialEq)]
pub struct Results {
    pub setup_key: SetupKey,
    /// A record with this setup.
    pub example: Option<Record>,
    pub outcomes: Vec<Outcome>,
}

impl Results {
    /// Of every setup of a game, in key order.
    pub async fn of_game(storage: &Storage, kind: &GameKind) -> Result<Vec<Results>, NotRead> {
        Results::load(storage, kind, &[kind.id(), "/"].concat()).await
    }

    pub(crate) async fn of_setup(
        storage: &Storage,
        kind: &GameKind,
        setup: &SetupKey,
    ) -> Result<Vec<Outcome>, NotRead> {
        Ok(Results::load(storage, kind, setup).await?.pop().map(|results| results.outcomes).unwrap_or_default())
    }

    async fn load(storage: &Storage, kind: &GameKind, prefix: &str) -> Result<Vec<Results>, NotRead> {
        // In this order, a game that ends meanwhile is seen twice and not missed.
        let unfinished = storage.read(&Table::Unfinished.key(prefix)).await?;
        let past = storage.read(&Table::Results.key(prefix)).await?;
        let read = |(key, row): &(String, String)| Results::from_row(key, row, is_puzzle(kind));
        let mut all: Vec<Results> = past.iter().filter_map(read).collect();
        for results in unfinished.iter().filter_map(read) {
            let at = all.partition_point(|known| known.setup_key < results.setup_key);
            match all.get_mut(at).filter(|known| known.setup_key == results.setup_key) {
                Some(known) => results.outcomes.into_iter().for_each(|outcome| known.update(outcome)),
                None => all.insert(at, results),
            }
        }
        all.retain(|results| !results.outcomes.is_empty());
        Ok(all)
    }

    /// A game that was brought back, or undone after its end, keeps its old line until it ends again.
    fn update(&mut self, outcome: Outcome) {
        match self.outcomes.iter_mut().find(|known| known.id == outcome.id) {
            Some(known) if known.time > outcome.time => {}
            Some(known) => *known = outcome,
            None => self.outcomes.push(outcome),
        }
    }

    /// A line that cannot be read is passed over. It stays in the row.
    fn from_row(key: &str, row: &str, is_puzzle: bool) -> Option<Results> {
        let mut results = Results { setup_key: SetupKey::in_key(key)?, example: None, outcomes: Vec::new() };
        for line in row.split('\n') {
            match line.strip_prefix(SETUP_LINE) {
                Some(json) => results.example = Record::from_json(json).ok(),
                None => results.outcomes.extend(Outcome::from_line(line, is_puzzle)),
            }
        }
        Some(results)
    }
}

/// The writes that index a game that is in a slot.
pub fn list_as_seated(game: &SavedGame) -> Vec<Write> {
    if game.is_blank() {
        return Vec::new();
    }
    if game.has_ended() {
        return list_as_past(game);
    }
    let (opening, figures) = (game.session().opening().to_json(), Outcome::of(game).to_line());
    let row = [SETUP_LINE, " ", &opening, "\n", game.id(), " ", &figures, "\n"].concat();
    vec![Write::put(Key::unfinished(game.setup_key(), game.id()), row)]
}

/// The writes that index a game that has ended or has left its slot.
pub fn list_as_past(game: &SavedGame) -> Vec<Write> {
    let key = Key::results(game.setup_key());
    vec![
        Write::line(&key, SETUP_LINE, Some(game.session().opening().to_json())),
        Write::line(&key, game.id(), Some(Outcome::of(game).to_line())),
        Write::remove(Key::unfinished(game.setup_key(), game.id())),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_gives_its_readable_lines_in_the_released_form_too() {
        let row = "broken line\nsetup {\"v\":1,\"game\":\"snake\"}\naaaaaaaaaaaaaaaa 5 2199023255552 7 64 10\n";
        let results = Results::from_row("results/snake/x", row, false).unwrap();
        assert_eq!((&*results.setup_key, results.example.unwrap().kind().id()), ("snake/x", "snake"));
        let [outcome] = &results.outcomes[..] else { panic!("{:?}", results.outcomes) };
        assert_eq!((outcome.earned(), outcome.moves, outcome.ended, outcome.daily), (Some(1 << 41), 7, true, true));
        let line = [&outcome.id, " ", &outcome.to_line()].concat();
        assert_eq!(Outcome::from_line(&line, false).as_ref(), Some(outcome));
    }
}

//! The model: what the player was shown, and so may count on. It knows nothing of rows, slots or queues.

use gezi_client::{GameId, SavedGame, SetupKey};
use gezi_protocol::is_puzzle;
use gezi_rules::{Action, Record, Session, Status};
use std::collections::{BTreeMap, BTreeSet};

/// A game as it stood on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    /// A game that went two ways is two games with one name.
    pub name: GameId,
    pub opening: Record,
    /// With those that can be redone.
    pub actions: Vec<Action>,
    pub is_helped: bool,
    pub has_ended: bool,
}

impl Shown {
    pub fn of(game: &SavedGame) -> Shown {
        Shown {
            name: game.marks().parted_from.as_ref().unwrap_or(game.id()).clone(),
            opening: game.session().opening().clone(),
            actions: game.session().steps().iter().map(|step| step.action).collect(),
            is_helped: game.marks().assisted,
            has_ended: game.has_ended(),
        }
    }

    pub fn continues(&self, earlier: &Shown) -> bool {
        self.name == earlier.name && self.opening == earlier.opening && self.actions.starts_with(&earlier.actions)
    }

    pub fn keeps(&self, earlier: &Shown) -> bool {
        self.continues(earlier) && self.is_helped >= earlier.is_helped
    }
}

/// A best score, or the moves of a best solution. Higher is better, and 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit(u64);

impl Merit {
    pub fn new(value: Option<u64>, is_puzzle: bool) -> Merit {
        Merit(value.map_or(0, |value| if is_puzzle { 1_000_000 - value } else { value }))
    }

    pub fn reached_in(session: &Session) -> Merit {
        match session.game() {
            game if is_puzzle(session.kind()) => {
                Merit::new((game.status() == Status::Won).then(|| game.moves().into()), true)
            }
            game => Merit(game.score()),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Bests(pub BTreeMap<SetupKey, Merit>);

impl Bests {
    pub fn of(&self, setup: &SetupKey) -> Merit {
        self.0.get(setup).copied().unwrap_or_default()
    }

    pub fn raise(&mut self, setup: &SetupKey, merit: Merit) {
        if merit > self.of(setup) {
            self.0.insert(setup.clone(), merit);
        }
    }
}

/// A tab holds its promises until its screen says that all is saved, or it closes in good order. Then the device holds them.
#[derive(Clone, Debug, Default)]
pub struct Promises {
    pub games: Vec<Shown>,
    pub bests: Bests,
    pub collections: BTreeSet<String>,
}

impl Promises {
    pub fn is_empty(&self) -> bool {
        self.games.is_empty() && self.bests.0.is_empty() && self.collections.is_empty()
    }

    pub fn add_game(&mut self, game: Shown) {
        if !game.actions.is_empty() && !self.games.iter().any(|known| known.keeps(&game)) {
            self.games.retain(|known| !game.keeps(known));
            self.games.push(game);
        }
    }

    pub fn add(&mut self, more: Promises) {
        more.games.into_iter().for_each(|game| self.add_game(game));
        more.bests.0.iter().for_each(|(setup, &merit)| self.bests.raise(setup, merit));
        self.collections.extend(more.collections);
    }

    /// The player has undone a puzzle to so many steps and gone another way, which gives up the steps after them.
    pub fn give_up(&mut self, before: &Shown, kept: usize) {
        for game in self.games.iter_mut().filter(|game| before.continues(game) && !game.has_ended) {
            game.actions.truncate(kept);
        }
        self.games.retain(|game| !game.actions.is_empty());
    }
}

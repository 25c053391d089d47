//! Short words for a player who follows a script, in a test that expects storage to answer.

use crate::games::Choice;
use crate::page::Page;
use gezi_client::fake::{Browser, World};
use gezi_client::{ActiveGame, GameId, Outcome, SavedGame, Wish, history};
use gezi_rules::{Action, Direction};

impl Page {
    /// In a new browser.
    pub fn fresh() -> Page {
        Page::new(&Browser::new(&World::new(1)))
    }

    pub fn other_tab(&self) -> Page {
        Page::new(&self.browser)
    }

    pub fn other_device(&self) -> Page {
        Page::new(&Browser::new(self.world()))
    }

    pub fn reloaded(self) -> Page {
        let browser = self.browser.clone();
        self.close();
        Page::new(&browser)
    }

    pub fn game(&mut self) -> &mut ActiveGame {
        self.active.as_mut().unwrap()
    }

    pub fn id(&mut self) -> GameId {
        self.game().game().id().clone()
    }

    pub fn actions(&mut self) -> String {
        self.game().session().record().actions().into()
    }

    pub fn score(&mut self) -> u64 {
        self.game().session().game().score()
    }

    /// Opens a game, and waits for its ticket if it gets one.
    pub fn begin(&mut self, choice: Choice) {
        self.choose(choice, Wish::AsItIs).unwrap();
        self.rest();
    }

    /// Makes so many moves round the compass, or fewer if the game ends.
    pub fn wander(&mut self, moves: usize) {
        let game = self.game();
        for _ in 0..moves {
            let compass = [Direction::Left, Direction::Down, Direction::Right, Direction::Up].into_iter().cycle();
            compass.skip(game.session().cursor() % 4).take(4).any(|direction| game.play(Action::Go(direction)).is_ok());
        }
        game.save();
    }

    pub fn go(&mut self, directions: &[Direction]) {
        for &direction in directions {
            self.game().play(Action::Go(direction)).unwrap();
        }
        self.game().save();
    }

    pub fn resume(&mut self, id: &GameId) {
        self.leave();
        let start = self.finish(history::resume(self.client(), id)).unwrap().unwrap();
        self.open(start).unwrap();
    }

    /// Plays on from so many actions into the game on the screen.
    pub fn play_on_from(&mut self, cursor: usize) {
        let mut session = self.game().session().clone();
        session.seek(cursor);
        self.leave();
        let start = self.finish(history::play_on(self.client(), &session)).unwrap();
        self.open(start).unwrap();
    }

    /// Every game of the histories, by id.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let setups = self.histories().unwrap().into_iter().flat_map(|history| history.setups);
        let mut outcomes: Vec<_> = setups.flat_map(|results| results.outcomes).collect();
        outcomes.sort_by(|a, b| a.id.cmp(&b.id));
        outcomes
    }

    pub fn saved(&self, id: &GameId) -> SavedGame {
        self.load(id).unwrap().unwrap()
    }

    /// The actions of every game of the histories, in alphabetical order.
    pub fn listed(&self) -> Vec<String> {
        let actions = |outcome: &Outcome| self.saved(&outcome.id).record().actions().into();
        let mut listed: Vec<String> = self.outcomes().iter().map(actions).collect();
        listed.sort();
        listed
    }
}

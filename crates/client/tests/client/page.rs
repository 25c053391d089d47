//! What a page does with its client: it opens games, answers events and draws the history.

use crate::games::Choice;
use gezi_client::fake::{Browser, Server, Tab, World};
use gezi_client::history::History;
use gezi_client::ranked::Leaderboards;
use gezi_client::transfer::{self, ImportError};
use gezi_client::{ActiveGame, Client, Event, GameId, NotRead, Origin, SavedGame, SetupKey, StartingPoint, Wish};
use gezi_json::Json;
use gezi_rules::{GAMES, GameKind, twenty48};
use std::rc::Rc;

pub struct Page {
    pub browser: Rc<Browser>,
    /// `None` on any screen but the play screen.
    pub active: Option<ActiveGame>,
    /// Another tab has changed the game, and storage has yet to say how.
    wants_news: bool,
    tab: Tab,
}

impl Page {
    pub fn new(browser: &Rc<Browser>) -> Page {
        Page { browser: browser.clone(), active: None, wants_news: false, tab: browser.open_tab() }
    }

    pub fn world(&self) -> &World {
        &self.browser.world
    }

    pub fn client(&self) -> &Client {
        &self.tab.client
    }

    pub fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        self.world().finish(work)
    }

    pub fn leaderboards(&self, server: &Rc<Server>) -> Leaderboards {
        Leaderboards::of(self.client(), || server.site())
    }

    pub fn choose(&mut self, choice: Choice, wish: Wish) -> Result<(), NotRead> {
        let start = choice.start();
        if start.origin == Origin::Own {
            self.client().choose(start.session().opening(), wish);
        }
        self.open(start)
    }

    pub fn open(&mut self, start: StartingPoint) -> Result<(), NotRead> {
        self.leave();
        let mut active = self.finish(ActiveGame::open(self.client(), start))?;
        active.watch(true);
        self.active = Some(active);
        Ok(())
    }

    /// Goes from the play screen to another.
    pub fn leave(&mut self) {
        self.wants_news = false;
        if let Some(mut active) = self.active.take() {
            active.save();
            active.watch(false);
        }
    }

    /// Closes the page in good order. Dropping it kills it.
    pub fn close(mut self) {
        self.leave();
        self.tab.close();
    }

    pub fn has_answered_events(&self) -> bool {
        self.tab.events.borrow().is_empty() && !self.wants_news
    }

    /// Answers the events so far, and gives them.
    pub fn answer_events(&mut self) -> Vec<Event> {
        let events = self.tab.events.take();
        if events.contains(&Event::Unmerged) {
            // The client asks again if this fails.
            let _ = self.finish(transfer::take_in_unmerged(self.client()));
        }
        let Some(active) = &mut self.active else { return events };
        if events.contains(&Event::RanksChanged) {
            active.follow_ranks();
        }
        self.wants_news |=
            events.iter().any(|event| matches!(event, Event::Changed(key) if active.is_affected_by(key)));
        if self.wants_news
            && let Ok(news) = self.browser.world.finish(active.news())
        {
            self.wants_news = false;
            if active.catch_up(news) {
                let start = active.start().clone();
                // If this fails, the page shows no game, and says that storage does not answer.
                let _ = self.open(start);
            }
        }
        events
    }

    /// Lets time pass until there is nothing left to answer. It gives the events.
    pub fn rest(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..20 {
            self.world().run_for(500);
            if self.has_answered_events() {
                break;
            }
            events.append(&mut self.answer_events());
        }
        events
    }

    pub fn history(&self, kind: &'static GameKind) -> Result<History, NotRead> {
        let default = if kind == &twenty48::KIND { Choice::Small } else { Choice::Snake };
        self.finish(History::load(self.client(), kind, &SetupKey::of(default.start().session())))
    }

    pub fn histories(&self) -> Result<Vec<History>, NotRead> {
        GAMES.iter().map(|&kind| self.history(kind)).collect()
    }

    pub fn load(&self, id: &GameId) -> Result<Option<SavedGame>, NotRead> {
        self.finish(SavedGame::load(self.client().storage(), id))
    }

    pub fn export(&self) -> Result<String, NotRead> {
        self.finish(transfer::export(self.client(), "{}"))
    }

    /// Gives how many games were added.
    pub fn import(&self, file: &str) -> Result<u64, ImportError> {
        let file = Json::parse_around_records(file).unwrap();
        self.finish(transfer::import(self.client(), file)).map(|imported| imported.games)
    }
}

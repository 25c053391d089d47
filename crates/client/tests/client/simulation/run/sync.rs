//! What a run with sync does and checks besides.

use super::{Run, TABS};
use crate::page::Page;
use crate::simulation::checks::{Probe, Screens};
use crate::simulation::intent::{Intent, SyncIntent, Weather, pick};
use crate::simulation::promises::{Promises, Shown};
use crate::simulation::ranks::Said;
use crate::simulation::shelf::Levels;
use gezi_client::fake::Items;
use gezi_client::ranked::{Progress, SyncState};
use gezi_client::{GameId, Table};
use std::collections::{BTreeMap, BTreeSet};

/// After so many rounds on each device, nothing may be left to send.
const MOST_ROUNDS: usize = 6;
/// Only this device's browser is cleared, so the others still have whatever all once had.
const CLEARED: usize = 2;

#[derive(Default)]
pub struct Past {
    /// The server's items before each step.
    backups: Vec<BTreeMap<u64, Items>>,
    /// The tabs in which each game was played, by its name.
    players: BTreeMap<GameId, BTreeSet<usize>>,
    /// Something has happened that can leave an earlier state of a game beside a later one.
    has_had_faults: bool,
}

/// Each game's outcome and moves. A copy travels only once it has a move of its own.
fn played_games(page: &Page, screens: &Screens) -> BTreeSet<String> {
    let setups = screens.histories.iter().flat_map(|history| &history.setups);
    let games = setups.flat_map(|results| &results.outcomes).map(|outcome| (outcome, page.saved(&outcome.id)));
    let played = games.filter(|(_, game)| !game.is_untouched());
    played.map(|(outcome, game)| format!("{outcome:?} {}", game.session().write_actions(0..usize::MAX))).collect()
}

impl Run {
    /// Most devices are signed in from the start, and the others come with games of their own.
    pub(super) fn begin_with_sync(&mut self) {
        for device in (0..self.devices.len()).rev() {
            self.at = device * TABS;
            if device == 0 || !self.world.one_in(5) {
                self.take(Intent::SignIn);
            }
        }
        if !self.world.one_in(8) {
            self.take(Intent::Sync(SyncIntent::Switch(true)));
            self.take(Intent::Sync(SyncIntent::RoundsEverywhere));
        }
    }

    /// Called before each step.
    pub(super) fn remember(&mut self, intent: Intent) {
        self.past.backups.push(self.server.items.borrow().clone());
        match intent {
            Intent::Move(_) | Intent::Undo | Intent::Redo | Intent::Help | Intent::Stop => {
                let name = Shown::of(self.tabs[self.at].page.active.as_ref().unwrap().game()).name;
                self.past.players.entry(name).or_default().insert(self.at);
            }
            Intent::Weather(Weather::Calm | Weather::WrongClock(_)) => {}
            Intent::Weather(_)
            | Intent::Import
            | Intent::Sync(SyncIntent::Restore | SyncIntent::Switch(false) | SyncIntent::ClearBrowser) => {
                self.past.has_had_faults = true;
            }
            _ => {}
        }
    }

    fn progress(&self, at: usize) -> Progress {
        self.tabs[at].page.leaderboards(&self.server).progress()
    }

    pub(super) fn act_with_sync(&mut self, intent: SyncIntent) {
        match intent {
            SyncIntent::Nudge => self.progress(self.at).nudge(),
            SyncIntent::Round => {
                let state = self.round(self.at);
                self.note(&format!("{state:?}"));
            }
            SyncIntent::RoundsEverywhere => {
                if (0..3).any(|_| self.rounds_change_nothing()) {
                    self.shelf.note_agreement();
                    self.note("all agree");
                }
            }
            SyncIntent::Switch(enabled) => {
                if !enabled {
                    self.shelf.note_gap();
                }
                drop(self.world.finish(self.progress(self.at).choose(enabled)));
            }
            SyncIntent::Restore => {
                let step = self.world.below(self.past.backups.len());
                self.server.items.replace(self.past.backups[step].clone());
                self.shelf.note_gap();
                self.note(&format!("to before step {step}"));
            }
            SyncIntent::ClearBrowser => self.clear_browser(),
            SyncIntent::Edit(edit) => self.shelf.edit(&self.tabs[self.at].page, self.at / TABS, edit),
        }
    }

    /// The player says that the games in a browser are theirs, if they are asked.
    fn round(&self, at: usize) -> SyncState {
        let progress = self.progress(at);
        if let SyncState::OtherPlayer(_) = progress.status().state {
            progress.claim_games_here();
        }
        self.world.finish(progress.sync_now()).state
    }

    /// Runs a round in one tab of each device, and says whether all were done and had nothing to send.
    fn rounds_change_nothing(&mut self) -> bool {
        let (before, mut are_done) = (self.server.items.borrow().clone(), true);
        for device in 0..self.devices.len() {
            let at = device * TABS + self.world.below(TABS);
            let is_saved =
                self.tabs[device * TABS..][..TABS].iter().all(|tab| tab.page.client().health() == Default::default());
            let is_signed_in = self.tabs[at].page.leaderboards(&self.server).account().is_some();
            are_done &= self.round(at) == SyncState::Done && is_saved && is_signed_in;
        }
        are_done && before == *self.server.items.borrow()
    }

    /// Both tabs have just begun a round. The player gives up all that this device alone has.
    fn clear_browser(&mut self) {
        let tabs = CLEARED * TABS..(CLEARED + 1) * TABS;
        tabs.clone().for_each(|at| self.reopen(at, true));
        self.world.run_for(pick(&self.world, &[0, 5, 40, 90]));
        self.shelf.note_clearing(CLEARED);
        self.forgive(CLEARED, |_| true);
        if self.world.finish(self.progress(tabs.start).clear_browser()).is_ok() {
            self.devices[CLEARED].promises = Promises::default();
        }
    }

    /// The player signs in everywhere, turns sync on, and looks at each device a few times.
    pub(super) fn settle(&mut self) {
        for device in 0..self.devices.len() {
            self.at = device * TABS;
            self.sign_in();
            self.round(self.at);
        }
        self.world.finish(self.progress(0).choose(true)).unwrap();
        let mut is_at_rest = || {
            let is_quiet = self.rounds_change_nothing();
            let before = self.server.items.borrow().clone();
            for _ in 0..3 {
                self.answer_events();
                self.world.run_for(6000);
            }
            is_quiet && before == *self.server.items.borrow()
        };
        assert!((0..MOST_ROUNDS).any(|_| is_at_rest()), "sync: the devices never come to rest");
    }

    /// A round that takes in a game can overtake its replacement, like another tab. The player then has it before them again.
    pub(super) fn is_back_in_play(&self, said: &Said) -> bool {
        let rows = self.devices[said.tab / TABS].browser.rows.borrow();
        let is_seated = rows.iter().any(|(key, row)| Table::Slot.name_in(key).is_some() && row.starts_with(&*said.id));
        self.habits.has_sync() && is_seated && !said.has_ended
    }

    pub(super) fn conclude_sync(&mut self) {
        let look = |device: &super::Device| {
            let probe = Probe::after_power_cut(&device.browser);
            let screens = probe.screens();
            (played_games(&probe.0, &screens), screens, Levels::of(&probe.0).unwrap())
        };
        let all: Vec<_> = self.devices.iter().map(look).collect();
        let (games, screens, levels) = &all[0];
        for (other_games, _, other_levels) in &all[1..] {
            let odd: Vec<_> = games.symmetric_difference(other_games).map(String::as_str).collect();
            assert!(odd.is_empty(), "sync: two devices have different games:\n{}", odd.join("\n"));
            assert_eq!(levels, other_levels, "sync: two devices have different levels");
        }
        for device in &self.devices {
            let synced = Promises { collections: BTreeSet::new(), ..device.promises.clone() };
            screens.assert_keep(&synced, "on the other devices");
        }
        self.shelf.assert_matches(levels);
        for (name, _) in self.past.players.iter().filter(|(_, tabs)| tabs.len() == 1 && !self.past.has_had_faults) {
            let copies: Vec<_> = screens.games.iter().filter(|game| game.name == *name).collect();
            assert!(copies.len() <= 1, "sync: a game that one tab played has a copy: {copies:?}");
        }
        self.assert_is_quiet();
    }

    fn assert_is_quiet(&mut self) {
        let requests = || self.server.log.take().into_iter().filter(|request| request.path == "sync");
        drop(requests());
        self.world.run_for(3_600_000);
        assert_eq!(requests().count(), 0, "sync: an idle device asks the server");
        for at in 0..self.tabs.len() {
            assert_eq!(self.world.finish(self.progress(at).sync_now()).state, SyncState::Done);
            let bodies: Vec<String> = requests().filter_map(|request| request.body).collect();
            assert!(matches!(&bodies[..], [one] if !one.contains("items")), "sync: a further round sends {bodies:?}");
        }
        for (at, tab) in self.tabs.iter().enumerate() {
            self.progress(at).nudge();
            self.world.finish(tab.page.leaderboards(&self.server).sign_out());
        }
        self.world.run_for(100);
        drop(requests());
        self.world.run_for(3_600_000);
        assert_eq!(requests().count(), 0, "sync: a device asks the server after signing out");
    }
}

//! One seed's run: the devices, their tabs, and the model beside them.

mod acts;
mod sync;

use super::checks::{Probe, Screens, assert_merge_in_any_order};
use super::intent::{Habits, Intent, Weather, pick};
use super::promises::{Bests, Merit, Promises, Shown};
use super::ranks::{Said, assert_only_fair_games_were_sent};
use super::shelf::Shelf;
use crate::page::Page;
use gezi_client::fake::{Browser, Server, World};
use gezi_client::rows::Rows;
use gezi_client::{GameId, Health, RankStatus, Table};
use gezi_protocol::is_puzzle;
use gezi_rules::Record;
use std::collections::BTreeMap;
use std::rc::Rc;

const TABS: usize = 2;

struct Device {
    browser: Rc<Browser>,
    promises: Promises,
    /// Ranked games that have ended or been replaced, which the server must get.
    owed: Vec<Said>,
    /// What storage held when the promises were last checked, unless there are new ones.
    checked: Option<(Rows, BTreeMap<String, String>)>,
}

struct Tab {
    device: usize,
    page: Page,
    promises: Promises,
    owed: Vec<Said>,
    /// Every best that this tab has shown.
    bests: Bests,
    /// The last that it said of its game.
    said: Option<Said>,
    /// The solution that was last undone, with the id of the game that has so far only followed it.
    retraced: Option<(GameId, Shown)>,
    /// Storage has been failing or full, so what the tab has not saved is no fault of the client's.
    has_excuse: bool,
}

pub struct Run {
    pub steps: Vec<String>,
    world: World,
    server: Rc<Server>,
    habits: Habits,
    devices: Vec<Device>,
    tabs: Vec<Tab>,
    /// The tab that the player is in.
    at: usize,
    /// The best that the player has reached without help, on any device.
    earned: Bests,
    fair: Vec<Record>,
    /// Each game that has been touched, as each tab showed it.
    tries: Vec<Said>,
    exports: Vec<(String, Promises)>,
    recovery_code: Option<String>,
    account_was_deleted: bool,
    past: sync::Past,
    shelf: Shelf,
}

impl Tab {
    fn open(device: usize, browser: &Rc<Browser>, server: &Rc<Server>, has_sync: bool) -> Tab {
        let page = Page::new(browser);
        let progress = page.leaderboards(server).progress();
        if has_sync {
            progress.start();
        }
        let (promises, owed, bests, said) = Default::default();
        Tab { device, page, promises, owed, bests, said, retraced: None, has_excuse: true }
    }

    /// Storage is idle, and the screen shows no warning.
    fn says_all_is_saved(&self) -> bool {
        self.page.browser.is_idle() && self.page.client().health() == Health::Fine
    }

    fn is_at_rest(&self) -> bool {
        let is_merging = self.page.browser.rows.borrow().iter().any(|(key, _)| Table::Unmerged.name_in(key).is_some());
        self.says_all_is_saved() && self.page.has_answered_events() && !is_merging
    }
}

impl Run {
    pub fn new(seed: u64, has_sync: bool) -> Run {
        let world = World::new(seed);
        let server = Server::new(&world);
        let device =
            |_| Device { browser: Browser::new(&world), promises: Promises::default(), owed: vec![], checked: None };
        let devices: Vec<_> = (0..if has_sync { 3 } else { 2 }).map(device).collect();
        // Nobody can sign in where storage is blocked.
        devices[1].browser.is_blocked.set(!has_sync && world.one_in(10));
        let tabs = (0..devices.len() * TABS)
            .map(|tab| Tab::open(tab / TABS, &devices[tab / TABS].browser, &server, has_sync))
            .collect();
        let (steps, earned, fair, tries, exports, recovery_code, account_was_deleted) = Default::default();
        let habits = if has_sync { Habits::with_sync(&world) } else { Habits::new(&world) };
        let mut run = Run {
            steps,
            world,
            server,
            habits,
            devices,
            tabs,
            at: 0,
            earned,
            fair,
            tries,
            exports,
            recovery_code,
            account_was_deleted,
            past: sync::Past::default(),
            shelf: Shelf::default(),
        };
        if has_sync {
            run.begin_with_sync();
        } else if run.world.one_in(2) {
            run.take(Intent::SignIn);
        }
        run
    }

    pub fn step(&mut self) {
        if self.world.one_in(5) {
            let is_same_device = !self.habits.has_sync() && !self.world.one_in(4);
            self.at = if is_same_device {
                self.at / TABS * TABS + self.world.below(TABS)
            } else {
                self.world.below(self.tabs.len())
            };
        }
        self.take(self.habits.next(&self.world, self.tabs[self.at].page.active.is_some()));
    }

    fn take(&mut self, intent: Intent) {
        self.steps.push(format!(
            "{:>7} ms, device {}, tab {}: {intent:?}",
            self.world.now(),
            self.at / TABS,
            self.at % TABS
        ));
        self.excuse_tabs();
        if self.habits.has_sync() {
            self.remember(intent);
        }
        if self.act(intent).is_err() {
            self.note("storage did not answer");
        }
        self.world.run_for(0);
        self.look_at(self.at);
        if let Some(Said { id, record, score, status, .. }) = &self.tabs[self.at].said {
            self.note(&format!("{:.4} {:?} {score} {status:?}", &**id, record.actions()));
        }
        // Often the next step comes before the page has heard its events.
        if matches!(intent, Intent::Wait(_)) || self.world.one_in(2) {
            self.answer_events();
        }
        self.world.run_for(pick(&self.world, &[0, 0, 0, 3, 150]));
        self.excuse_tabs();
        self.check();
    }

    fn note(&mut self, remark: &str) {
        self.steps.last_mut().unwrap().extend([" → ", remark]);
    }

    fn answer_events(&mut self) {
        for at in 0..self.tabs.len() {
            self.tabs[at].page.answer_events();
            self.world.run_for(0);
            self.look_at(at);
        }
    }

    fn excuse_tabs(&mut self) {
        for tab in &mut self.tabs {
            let browser = &tab.page.browser;
            let is_bad =
                browser.failing_writes.get() > 0 || browser.quota.get() < usize::MAX || browser.is_blocked.get();
            tab.has_excuse = is_bad || (tab.has_excuse && !tab.says_all_is_saved());
        }
    }

    /// The server no longer has to get these games of a device.
    fn forgive(&mut self, device: usize, is_forgiven: impl Fn(&Said) -> bool) {
        let tabs = self.tabs.iter_mut().filter(|tab| tab.device == device).map(|tab| &mut tab.owed);
        tabs.chain([&mut self.devices[device].owed]).for_each(|owed| owed.retain(|said| !is_forgiven(said)));
    }

    /// Notes what a tab's play screen shows.
    fn look_at(&mut self, at: usize) {
        let (is_at_rest, tab) = (self.tabs[at].is_at_rest(), &mut self.tabs[at]);
        let before = tab.said.take();
        let Some(active) = &tab.page.active else { return };
        let (setup, said) = (active.game().setup_key(), Said::of(at, active));
        let best = Merit::new(active.best(), is_puzzle(active.start().kind()));
        assert!(best <= self.earned.of(setup), "3: the best on the screen was not reached without help");
        if is_at_rest && active.best().is_some() {
            assert!(
                best >= tab.bests.of(setup),
                "2: the best on the screen fell: {:?} to {best:?}",
                tab.bests.of(setup)
            );
        }
        if best > tab.bests.of(setup) {
            tab.bests.raise(setup, best);
            tab.promises.bests.raise(setup, best);
        }
        let is_same = |before: &Said| before.id == said.id;
        if before.as_ref().is_some_and(|before| is_same(before) && before.is_ranked()) && is_at_rest {
            assert_ne!(said.status, RankStatus::Unknown, "4: a game said Ranked, and now says nothing");
        }
        if matches!(said.status, RankStatus::Accepted(_)) {
            assert!(said.has_arrived(&self.server), "4: a game says that the server has it: {said:?}");
        }
        if before.as_ref() != Some(&said) && (!said.record.actions().is_empty() || said.is_helped) {
            self.tries.push(said.clone());
        }
        let is_news =
            before.is_none_or(|before| !is_same(&before) || before.record != said.record || !before.has_ended);
        if said.has_ended && is_news && said.is_owed_if_left() {
            tab.owed.push(said.clone());
        }
        tab.said = Some(said.clone());
        if !said.is_ranked() && said.status != RankStatus::Unknown {
            // The player has been told.
            self.forgive(at / TABS, |owed| owed.id == said.id);
        }
    }

    fn check(&mut self) {
        for tab in &mut self.tabs {
            // The tab may have yet to hear that the player has signed out in another.
            if tab.page.leaderboards(&self.server).account().is_none() {
                tab.owed.clear();
            }
            // Without an excuse, a write that fails has held up no other.
            if tab.says_all_is_saved() || (tab.page.browser.is_idle() && !tab.has_excuse) {
                self.devices[tab.device].take_over(std::mem::take(&mut tab.promises), std::mem::take(&mut tab.owed));
            }
        }
        for device in self.devices.iter_mut().filter(|device| !device.browser.is_blocked.get()) {
            let stored = Some((device.browser.rows.borrow().clone(), device.browser.notes.borrow().clone()));
            if device.checked != stored {
                let screens = Probe::after_power_cut(&device.browser).screens();
                screens.assert_keep(&device.promises, "after a power cut");
                screens.assert_earned(&self.earned);
                device.checked = stored;
            }
        }
    }

    /// The weather clears. Then all must get saved, merged and sent, with no help from the player.
    pub fn conclude(&mut self) {
        self.steps.push("The weather clears.".into());
        (0..self.devices.len()).for_each(|device| self.change_weather(device, Weather::Calm));
        for ms in [40_000, 500_000, 20_000, 5000] {
            self.world.run_for(ms);
            self.answer_events();
        }
        self.world.run_for(5000);
        if self.habits.has_sync() {
            self.settle();
        }
        self.check();
        for (at, tab) in self.tabs.iter().enumerate().filter(|(_, tab)| !tab.page.browser.is_blocked.get()) {
            assert_eq!(tab.page.client().health(), Health::Fine, "6: saving has not begun again");
            Screens::of(&tab.page).unwrap().assert_keep(&self.devices[tab.device].promises, "in calm weather");
            let said = tab.page.active.as_ref().map(|active| Said::of(at, active));
            assert!(!matches!(said, Some(Said { status: RankStatus::Waiting { .. }, .. })), "4: it waits: {said:?}");
        }
        for said in self.devices.iter().flat_map(|device| &device.owed).filter(|_| !self.account_was_deleted) {
            assert!(
                said.has_arrived(&self.server) || said.is_contested(&self.tries) || self.is_back_in_play(said),
                "4: a ranked game was not sent: {said:?}"
            );
        }
        assert_only_fair_games_were_sent(&self.server, &self.fair);
        if self.habits.has_sync() {
            return self.conclude_sync();
        }
        let export = |device: &Device| Probe::after_power_cut(&device.browser).assert_export_shows_the_same();
        let files: Vec<_> = self.devices.iter().map(export).collect();
        files.windows(2).for_each(|pair| assert_merge_in_any_order(&pair[0], &pair[1]));
    }
}

impl Device {
    fn take_over(&mut self, promises: Promises, mut owed: Vec<Said>) {
        if !promises.is_empty() {
            self.promises.add(promises);
            self.checked = None;
        }
        self.owed.append(&mut owed);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.world.end();
    }
}

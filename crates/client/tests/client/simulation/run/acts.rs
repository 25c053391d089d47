//! Does what an intent says, and notes what the player may count on afterwards.

use super::{Run, TABS, Tab};
use crate::games::Choice;
use crate::simulation::checks::{Probe, Screens, assert_merge_in_any_order};
use crate::simulation::intent::{Intent, Weather, pick};
use crate::simulation::promises::{Merit, Promises, Shown};
use crate::simulation::ranks::Said;
use gezi_client::fake::World;
use gezi_client::rows::{Batch, Write};
use gezi_client::{ActiveGame, GameId, NotRead, Origin, SavedGame, Table, Wish, history};
use gezi_protocol::is_puzzle;
use gezi_rules::{Action, Direction};

const HOARD_BYTES: usize = 20_000;

impl Run {
    pub(super) fn act(&mut self, intent: Intent) -> Result<(), NotRead> {
        let (world, tab) = (self.world.clone(), &mut self.tabs[self.at]);
        match intent {
            Intent::Choose(choice, wish) => return self.choose(choice, wish),
            Intent::Move(count) => self.play(|active| moves(&world, active), count),
            Intent::Undo | Intent::Redo if is_puzzle(active(tab).start().kind()) => {
                let (cursor, count) = (active(tab).session().cursor(), 1 + world.below(3));
                let before = Shown::of(active(tab).game());
                active(tab).seek(if matches!(intent, Intent::Undo) {
                    cursor.saturating_sub(count)
                } else {
                    cursor + count
                });
                active(tab).save();
                if before.has_ended {
                    tab.retraced = Some((active(tab).game().id().clone(), before));
                }
            }
            Intent::Undo => self.play(|_| vec![Action::Undo], 1 + world.below(3)),
            Intent::Redo => {}
            Intent::Help => self.help(),
            Intent::Stop if active(tab).game().has_ended() || is_puzzle(active(tab).start().kind()) => {}
            Intent::Stop => active(tab).stop(),
            Intent::Restart => self.restart(),
            Intent::BringBack => {
                let Some(id) = active(tab).previous().cloned() else { return Ok(()) };
                if let Some(game) = tab.page.load(&id)? {
                    tab.owed.extend(
                        Some(Said::of(self.at, tab.page.active.as_ref().unwrap())).filter(Said::is_owed_if_left),
                    );
                    active(tab).bring_back(game);
                    self.goes_on(&id);
                }
            }
            Intent::Resume | Intent::PlayOn | Intent::Review => return self.use_history(intent),
            Intent::AddCollection => {
                let key = Table::Document.key(&format!("test/added-{}", world.random()));
                let batch = Batch::of(vec![Write::put(key.clone(), format!("level {}\n", "#".repeat(1000)))]);
                if tab.page.finish(tab.page.client().storage().commit_now(batch)).is_ok() {
                    tab.promises.collections.insert(key.to_string());
                }
            }
            Intent::Hoard => {
                tab.page.browser.longest_value.set(HOARD_BYTES - 1);
                let write = Write::put(Table::Current.key("hoard"), "#".repeat(HOARD_BYTES));
                tab.page.client().storage().commit(Batch::of(vec![write]));
            }
            Intent::Export => return self.export(),
            Intent::Import if self.exports.is_empty() => return self.export(),
            Intent::Import => {
                let (file, promises) = pick(&world, &self.exports);
                tab.page.leave();
                self.shelf.note_import(tab.device);
                if tab.page.import(&file).is_ok() {
                    tab.promises.add(promises);
                }
            }
            Intent::SignIn => self.sign_in(),
            Intent::SignOut => {
                tab.page.finish(tab.page.leaderboards(&self.server).sign_out());
                tab.said = None;
                self.forgive(self.at / TABS, |_| true);
            }
            Intent::DeleteAccountElsewhere => {
                self.server.forget_tokens();
                (self.recovery_code, self.account_was_deleted) = (None, true);
            }
            Intent::Hide => tab.page.client().rescue(),
            Intent::Reload | Intent::Kill => self.reopen(self.at, matches!(intent, Intent::Reload)),
            Intent::Wait(ms) => world.run_for(ms),
            Intent::Weather(weather) => self.change_weather(self.at / TABS, weather),
            Intent::Sync(intent) => self.act_with_sync(intent),
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice, wish: Wish) -> Result<(), NotRead> {
        let (due, page) = (self.due_in_tab(self.at), &mut self.tabs[self.at].page);
        // A player whose storage does not answer may play all the same.
        if page.choose(choice, wish).is_err() {
            page.active = self.world.one_in(2).then(|| ActiveGame::open_unread(page.client(), choice.start()));
            return Err(NotRead);
        }
        let active = active(&mut self.tabs[self.at]);
        let best = Merit::new(active.best(), is_puzzle(active.start().kind()));
        assert!(best >= due.bests.of(active.game().setup_key()), "6: a game opens without the best that was stored");
        Ok(())
    }

    /// Plays so many actions, each the first of some candidates that the rules allow.
    fn play(&mut self, candidates: impl Fn(&ActiveGame) -> Vec<Action>, count: usize) {
        let active = active(&mut self.tabs[self.at]);
        let (before, cursor, marks) = (Shown::of(active.game()), active.session().cursor(), active.game().marks());
        let is_helped = marks.assisted || marks.reviewed || active.start().origin == Origin::Copy;
        let mut played = 0;
        while played < count && candidates(active).into_iter().any(|action| active.play(action).is_ok()) {
            played += 1;
            if !is_helped {
                self.earned.raise(active.game().setup_key(), Merit::reached_in(active.session()));
            }
        }
        if played == 0 {
            return;
        }
        active.save();
        let (shown, setup) = (Shown { is_helped, ..Shown::of(active.game()) }, active.game().setup_key().clone());
        assert_eq!(active.game().marks().assisted, is_helped, "3: a game does not say that it had help");
        let reached = if is_helped { Merit::default() } else { Merit::reached_in(active.session()) };
        self.fair.extend((!is_helped).then(|| active.session().record()));
        if cursor < before.actions.len() {
            let tabs = self.tabs.iter_mut().map(|tab| &mut tab.promises);
            let all = tabs.chain(self.devices.iter_mut().map(|device| &mut device.promises));
            all.chain(self.exports.iter_mut().map(|export| &mut export.1)).for_each(|all| all.give_up(&before, cursor));
        }
        // The moves of a solution are kept by that solution.
        let tab = &mut self.tabs[self.at];
        tab.retraced = tab.retraced.take().filter(|(id, solution)| {
            (id, solution.is_helped) == (&shown.name, is_helped) && solution.actions.starts_with(&shown.actions)
        });
        tab.promises.add_game(tab.retraced.as_ref().map_or(shown, |retraced| retraced.1.clone()));
        tab.promises.bests.raise(&setup, reached);
    }

    fn help(&mut self) {
        let tab = &mut self.tabs[self.at];
        if !active(tab).game().has_ended() && !active(tab).game().marks().assisted {
            active(tab).assist();
            let game = active(tab).game();
            let shown = (!game.is_untouched()).then(|| Shown { is_helped: true, ..Shown::of(game) });
            shown.into_iter().for_each(|shown| tab.promises.add_game(shown));
        }
    }

    fn restart(&mut self) {
        let tab = &mut self.tabs[self.at];
        let (before, copied_at) = (Said::of(self.at, active(tab)), active(tab).game().marks().copied_at);
        let taken_over = active(tab).session().write_actions(0..copied_at);
        tab.owed.extend(Some(before).filter(Said::is_owed_if_left));
        let active = active(tab);
        active.start_again();
        if active.start().origin == Origin::Copy {
            assert!(active.game().marks().assisted, "3: a copy that was restarted has lost its help");
            assert_eq!(active.session().record().actions(), taken_over, "3: a copy restarts somewhere else");
        }
    }

    /// A game that is taken up again before it was sent is owed only at its next end.
    fn goes_on(&mut self, id: &GameId) {
        self.forgive(self.at / TABS, |owed| owed.id == *id && !owed.has_ended);
    }

    fn use_history(&mut self, intent: Intent) -> Result<(), NotRead> {
        let tab = &mut self.tabs[self.at];
        let left = tab.page.active.as_ref().map(|active| (Said::of(self.at, active), active.start().slot.clone()));
        let was_at_rest = tab.is_at_rest();
        tab.page.leave();
        let Some(game) = self.pick_from_history()? else { return Ok(()) };
        let tab = &mut self.tabs[self.at];
        let (client, mut session) = (tab.page.client().clone(), game.session().clone());
        match intent {
            Intent::Resume => {
                let Some(start) = tab.page.finish(history::resume(&client, game.id()))? else { return Ok(()) };
                // The game that was on the screen has been replaced, unless another tab had got ahead.
                let is_replaced =
                    |(said, slot): &(Said, _)| was_at_rest && *slot == start.slot && said.id != *game.id();
                tab.owed.extend(left.filter(is_replaced).map(|(said, _)| said).filter(Said::is_owed_if_left));
                self.goes_on(game.id());
                self.tabs[self.at].page.open(start)?;
            }
            Intent::PlayOn => {
                session.seek(self.world.below(session.steps().len()));
                let start = tab.page.finish(history::play_on(&client, &session))?;
                tab.page.open(start)?;
                assert_eq!(active(tab).start().origin, Origin::Copy, "3: a copy passes for something else");
            }
            _ => history::mark_reviewed(&client, game.id()),
        }
        Ok(())
    }

    /// The tab's own history, which is read in the weather of the moment, is whole or says that it could not be read.
    fn pick_from_history(&mut self) -> Result<Option<SavedGame>, NotRead> {
        let (due, page) = (self.due_in_tab(self.at), &self.tabs[self.at].page);
        let screens = Screens::of(page)?;
        screens.assert_keep(&due, "in the tab's history");
        let setups = screens.histories.iter().flat_map(|history| &history.setups);
        let ids: Vec<&GameId> = setups.flat_map(|results| &results.outcomes).map(|outcome| &outcome.id).collect();
        if ids.is_empty() { Ok(None) } else { page.load(pick(&self.world, &ids)) }
    }

    /// What a tab must show by now. What another tab has yet to write or to merge is not among it.
    fn due_in_tab(&self, at: usize) -> Promises {
        let (tab, device) = (&self.tabs[at], &self.devices[at / TABS]);
        let is_left_over = device.browser.notes.borrow().keys().any(|name| name.starts_with("unsaved."));
        match () {
            () if device.browser.is_blocked.get() => tab.promises.clone(),
            () if tab.is_at_rest() && !is_left_over => device.promises.clone(),
            () => Promises::default(),
        }
    }

    fn export(&mut self) -> Result<(), NotRead> {
        self.tabs[self.at].page.leave();
        let promises = self.due_in_tab(self.at);
        let file = self.tabs[self.at].page.export()?;
        let imported = Probe::importing(&[&file]).screens();
        imported.assert_keep(&promises, "in an export");
        imported.assert_earned(&self.earned);
        if let Some((earlier, _)) = self.exports.last() {
            assert_merge_in_any_order(earlier, &file);
        }
        self.exports.push((file, promises));
        Ok(())
    }

    pub(super) fn sign_in(&mut self) {
        let page = &self.tabs[self.at].page;
        let leaderboards = page.leaderboards(&self.server);
        match &self.recovery_code {
            _ if leaderboards.account().is_some() => {}
            Some(code) => drop(page.finish(leaderboards.sign_in(code))),
            None => self.recovery_code = page.finish(leaderboards.join("Ada")).ok(),
        }
    }

    pub(super) fn reopen(&mut self, at: usize, is_orderly: bool) {
        let Tab { device, page, promises, owed, .. } = self.tabs.remove(at);
        let browser = page.browser.clone();
        if is_orderly {
            page.close();
            if !browser.is_blocked.get() {
                self.devices[device].take_over(promises, owed);
            }
        } else {
            drop(page);
        }
        self.tabs.insert(at, Tab::open(device, &browser, &self.server, self.habits.has_sync()));
    }

    pub(super) fn change_weather(&self, device: usize, weather: Weather) {
        let (browser, server) = (&self.devices[device].browser, &self.server);
        match weather {
            Weather::Calm => {
                browser.latency_ms.set(1);
                [&browser.failing_reads, &browser.failing_writes].iter().for_each(|chance| chance.set(0));
                [&server.lost_answers, &server.lost_requests, &server.repeats, &server.late_answers]
                    .iter()
                    .for_each(|chance| chance.set(0));
                [&browser.quota, &browser.longest_value, &server.quota].iter().for_each(|limit| limit.set(usize::MAX));
                [&browser.is_deaf, &server.is_away].iter().for_each(|fault| fault.set(false));
            }
            Weather::Asleep(ms) => browser.asleep_until.set(self.world.now() + ms),
            Weather::Latency(ms) => browser.latency_ms.set(ms),
            Weather::FailingReads(times) => browser.failing_reads.set(times),
            Weather::FailingWrites(times) => browser.failing_writes.set(times),
            Weather::Full(room) => browser.quota.set(browser.bytes() + room),
            Weather::Deaf => browser.is_deaf.set(true),
            Weather::ServerAway => server.is_away.set(true),
            Weather::LostAnswers => server.lost_answers.set(2),
            Weather::LostRequests => server.lost_requests.set(3),
            Weather::Repeats => server.repeats.set(2),
            Weather::LateAnswers => server.late_answers.set(3),
            Weather::Quota(bytes) => server.quota.set(bytes),
            Weather::WrongClock(ms) => browser.clock_error_ms.set(self.world.below(2 * ms) as i64 - ms as i64),
        }
    }
}

fn active(tab: &mut Tab) -> &mut ActiveGame {
    tab.page.active.as_mut().unwrap()
}

/// The directions in a random order. A puzzle's are mostly to the right, which solves the first level.
fn moves(world: &World, active: &ActiveGame) -> Vec<Action> {
    let mut directions = [Direction::Right, Direction::Up, Direction::Left, Direction::Down];
    if !is_puzzle(active.start().kind()) || world.one_in(4) {
        directions.rotate_left(world.below(4));
    }
    directions.map(Action::Go).into()
}

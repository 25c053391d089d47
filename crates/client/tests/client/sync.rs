//! Games on their way between a player's devices.

use crate::games::Choice;
use crate::page::Page;
use gezi_client::fake::Server;
use gezi_client::ranked::{Progress, SyncState};
use gezi_client::{RankStatus, WhyUnranked};
use gezi_rules::{Action, Direction};
use std::rc::Rc;

struct Account {
    server: Rc<Server>,
    code: String,
}

impl Account {
    /// With its first device.
    fn new() -> (Account, Page) {
        let phone = Page::fresh();
        let server = Server::new(phone.world());
        let account = Account { code: phone.finish(phone.leaderboards(&server).join("Ada")).unwrap(), server };
        account.progress(&phone).start();
        phone.finish(account.progress(&phone).choose(true)).unwrap();
        (account, phone)
    }

    fn progress(&self, page: &Page) -> Progress {
        page.leaderboards(&self.server).progress()
    }

    fn sign_in(&self, page: Page) -> Page {
        page.finish(page.leaderboards(&self.server).sign_in(&self.code)).unwrap();
        self.progress(&page).start();
        page
    }

    fn sync(&self, page: &mut Page) -> SyncState {
        page.rest();
        let state = page.finish(self.progress(page).sync_now()).state;
        page.rest();
        state
    }

    fn settle(&self, pages: &mut [&mut Page]) {
        for _ in 0..3 {
            pages.iter_mut().for_each(|page| assert_eq!(self.sync(page), SyncState::Done));
        }
    }

    /// Two devices that both have this game, after so many moves.
    fn both_at(choice: Choice, moves: usize) -> (Account, Page, Page) {
        let (account, mut phone) = Account::new();
        phone.begin(choice);
        phone.wander(moves);
        let mut laptop = account.sign_in(phone.other_device());
        account.settle(&mut [&mut phone, &mut laptop]);
        laptop.begin(choice);
        (account, phone, laptop)
    }

    fn sent_games(&self) -> Vec<String> {
        self.server.scores.borrow().values().map(|score| score.record.actions().into()).collect()
    }
}

/// Makes the first or the last move that the rules allow.
fn step(page: &mut Page, last: bool) {
    let game = page.game();
    let mut ways = Direction::ALL.into_iter().filter(|&way| game.session().clone().play(Action::Go(way)).is_ok());
    let way = if last { ways.next_back() } else { ways.next() };
    page.go(&[way.unwrap()]);
}

#[test]
fn a_game_goes_on_from_the_same_move_on_another_device_and_still_counts() {
    for choice in [Choice::Small, Choice::Daily2048] {
        let (account, mut phone, mut laptop) = Account::both_at(choice, 5);
        assert_eq!((laptop.id(), laptop.actions()), (phone.id(), phone.actions()));
        assert_eq!(laptop.game().rank_status(), RankStatus::Ranked);
        laptop.wander(5000);
        account.settle(&mut [&mut laptop, &mut phone]);
        assert_eq!((account.sent_games(), phone.actions()), (vec![laptop.actions()], laptop.actions()));
        assert_eq!(phone.game().rank_status(), RankStatus::Accepted(Some(1)));
    }
}

#[test]
fn two_ways_of_one_game_are_both_kept_and_the_first_to_be_sent_counts() {
    for (choice, why) in
        [(Choice::Small, WhyUnranked::Refused("ticket_used".into())), (Choice::Daily2048, WhyUnranked::DailySpent)]
    {
        let (account, mut phone, mut laptop) = Account::both_at(choice, 4);
        step(&mut phone, false);
        step(&mut laptop, true);
        let ways = [phone.actions(), laptop.actions()];
        account.settle(&mut [&mut phone, &mut laptop]);
        assert_eq!([phone.actions(), laptop.actions()], ways);
        assert_eq!((phone.outcomes().len(), phone.outcomes()), (2, laptop.outcomes()));
        assert_eq!(account.sent_games(), [""; 0]);

        laptop.wander(5000);
        account.settle(&mut [&mut laptop, &mut phone]);
        assert_eq!(account.sent_games(), [laptop.actions()]);
        assert_eq!(phone.game().rank_status(), RankStatus::Unranked(why));
    }
}

#[test]
fn an_undo_and_a_new_game_are_followed() {
    let (account, mut phone, mut laptop) = Account::both_at(Choice::DailyLevel, 0);
    for last in [false, true] {
        phone.game().seek(0);
        step(&mut phone, last);
        assert_ne!(phone.actions(), laptop.actions());
        account.settle(&mut [&mut phone, &mut laptop]);
    }
    assert_eq!(laptop.listed(), [phone.actions()]);

    phone.game().start_again();
    phone.wander(1);
    account.settle(&mut [&mut phone, &mut laptop]);
    assert_eq!((laptop.id(), laptop.listed().len()), (phone.id(), 2));
}

#[test]
fn a_change_travels_by_itself_and_alone_and_nothing_new_is_one_request() {
    let (account, mut phone) = Account::new();
    phone.begin(Choice::Custom);
    for _ in 0..30 {
        phone.wander(100);
        phone.game().start_again();
    }
    account.sync(&mut phone);
    phone.world().run_for(60_000);
    account.server.log.take();
    phone.wander(3);
    phone.world().run_for(3000);
    let sent: String = account.server.log.take().into_iter().filter_map(|request| request.body).collect();
    assert_eq!((sent.matches("\"game/").count(), sent.contains(&*phone.id())), (1, true));
    phone.world().run_for(600_000);
    account.sync(&mut phone);
    assert_eq!(account.server.log.take().len(), 1);
}

#[test]
fn a_restored_server_is_filled_again_and_takes_nothing_back() {
    let (account, mut phone, mut laptop) = Account::both_at(Choice::Toolbox, 3);
    let older = account.server.items.borrow().clone();
    for backup in [older, Default::default()] {
        phone.wander(4);
        account.settle(&mut [&mut phone, &mut laptop]);
        account.server.items.replace(backup);
        laptop.begin(Choice::Custom);
        laptop.wander(2);
        account.settle(&mut [&mut laptop, &mut phone]);
        let mut tablet = account.sign_in(phone.other_device());
        account.sync(&mut tablet);
        assert_eq!((tablet.outcomes(), tablet.listed().len()), (phone.outcomes(), 2));
        assert!(tablet.listed().contains(&phone.actions()));
    }
}

#[test]
fn at_a_quota_or_offline_the_player_hears_what_waits() {
    let (account, mut phone) = Account::new();
    phone.begin(Choice::Custom);
    account.server.quota.set(0);
    phone.wander(2);
    assert_eq!((account.sync(&mut phone), account.progress(&phone).status().waiting), (SyncState::OwnQuota, 1));
    account.server.quota.set(usize::MAX);
    account.server.is_away.set(true);
    assert_eq!((account.sync(&mut phone), account.progress(&phone).status().waiting), (SyncState::Offline, 1));
    account.server.is_away.set(false);
    phone.world().run_for(60_000);
    assert_eq!((account.progress(&phone).status().state, phone.listed().len()), (SyncState::Done, 1));
}

#[test]
fn nothing_is_sent_before_the_player_agrees_or_after_they_turn_it_off() {
    let mut phone = Page::fresh();
    phone.begin(Choice::Custom);
    phone.wander(2);
    let server = Server::new(phone.world());
    let account = Account { code: phone.finish(phone.leaderboards(&server).join("Ada")).unwrap(), server };
    account.progress(&phone).start();
    let has_sent =
        || account.server.log.take().iter().any(|request| request.body.iter().any(|body| body.contains("items")));
    assert_eq!((account.sync(&mut phone), has_sent()), (SyncState::Unasked, false));
    let mut laptop = account.sign_in(phone.other_device());
    for (enabled, state) in [(true, SyncState::Done), (false, SyncState::Off), (true, SyncState::Done)] {
        laptop.finish(account.progress(&laptop).choose(enabled)).unwrap();
        phone.wander(1);
        assert_eq!((account.sync(&mut phone), has_sent()), (state, enabled));
    }
    account.sync(&mut laptop);
    assert_eq!(laptop.listed(), phone.listed());
}

#[test]
fn another_players_games_are_not_mixed_in_without_an_answer() {
    for keeps_them in [false, true] {
        let (ada, mut shared) = Account::new();
        shared.begin(Choice::Custom);
        shared.wander(2);
        ada.sync(&mut shared);
        shared.leave();
        let mut own = shared.other_device();
        let bo =
            Account { code: own.finish(own.leaderboards(&ada.server).join("Bo")).unwrap(), server: ada.server.clone() };
        bo.progress(&own).start();
        own.finish(bo.progress(&own).choose(true)).unwrap();
        own.begin(Choice::Toolbox);
        own.wander(3);
        bo.sync(&mut own);

        shared.finish(shared.leaderboards(&ada.server).sign_out());
        let mut shared = bo.sign_in(shared);
        assert_eq!((bo.sync(&mut shared), shared.listed().len()), (SyncState::OtherPlayer("Ada".into()), 1));
        if keeps_them {
            bo.progress(&shared).claim_games_here()
        } else {
            shared.finish(bo.progress(&shared).clear_browser()).unwrap()
        }
        bo.settle(&mut [&mut shared, &mut own]);
        assert_eq!((own.listed().len(), own.listed()), (1 + usize::from(keeps_them), shared.listed()));
    }
}

#[test]
fn no_ticket_is_given_back_while_another_players_games_hold_up_the_sync() {
    let (ada, mut shared) = Account::new();
    shared.begin(Choice::Custom);
    shared.wander(2);
    ada.sync(&mut shared);
    shared.leave();
    shared.finish(shared.leaderboards(&ada.server).sign_out());
    let mut own = shared.other_device();
    let bo =
        Account { code: own.finish(own.leaderboards(&ada.server).join("Bo")).unwrap(), server: ada.server.clone() };
    bo.progress(&own).start();
    own.finish(bo.progress(&own).choose(true)).unwrap();
    own.begin(Choice::Small);
    own.wander(3);
    bo.sync(&mut own);
    // Further devices take all the tickets that are left.
    for _ in 0..5 {
        bo.sign_in(shared.other_device()).begin(Choice::Snake);
    }

    let mut shared = bo.sign_in(shared);
    bo.server.log.take();
    shared.begin(Choice::Toolbox);
    assert_eq!(bo.sync(&mut shared), SyncState::OtherPlayer("Ada".into()));
    let has_given_back = || bo.server.log.take().iter().any(|request| request.method == "DELETE");
    assert_eq!((has_given_back(), shared.game().rank_badge()), (false, Some(false)));

    bo.progress(&shared).claim_games_here();
    bo.settle(&mut [&mut shared]);
    shared.begin(Choice::Toolbox);
    assert_eq!((has_given_back(), shared.game().rank_badge()), (true, Some(true)));
    own.wander(5000);
    bo.sync(&mut own);
    assert_eq!(own.game().rank_status(), RankStatus::Accepted(Some(1)));
}

#[test]
fn an_item_that_the_rules_refuse_is_set_aside_and_the_rest_arrive() {
    let (account, mut phone) = Account::new();
    for choice in [Choice::Custom, Choice::Toolbox] {
        phone.begin(choice);
        phone.wander(3);
    }
    account.sync(&mut phone);
    let name = ["game/", &phone.id()].concat();
    for items in account.server.items.borrow_mut().values_mut() {
        let value = &mut items.values.get_mut(&name).unwrap().1;
        *value = value.replace("\"actions\":\"", "\"actions\":\"?");
    }
    let mut laptop = account.sign_in(phone.other_device());
    assert_eq!((account.sync(&mut laptop), laptop.listed().len()), (SyncState::Done, 1));
    assert!(laptop.export().unwrap().contains(&["sync/", &name].concat()));
}

#[test]
fn a_choice_after_a_restore_is_not_outranked_by_earlier_ones() {
    let (account, mut phone) = Account::new();
    for enabled in [false, true] {
        phone.finish(account.progress(&phone).choose(enabled)).unwrap();
    }
    account.sync(&mut phone);
    account.server.items.take();
    phone.finish(account.progress(&phone).choose(false)).unwrap();
    assert_eq!(account.sync(&mut phone), SyncState::Off);
}

#[test]
fn help_before_the_first_point_leaves_no_copy() {
    let (account, mut phone, mut laptop) = Account::both_at(Choice::Snake, 1);
    assert_eq!(phone.score(), 0);
    phone.game().assist();
    account.settle(&mut [&mut phone, &mut laptop]);
    assert_eq!(laptop.outcomes().iter().map(|outcome| outcome.assisted).collect::<Vec<_>>(), [true]);
}

#[test]
fn two_devices_that_part_with_the_same_game_keep_it_once() {
    let (account, mut phone, mut laptop) = Account::both_at(Choice::DailyLevel, 0);
    let mut tablet = account.sign_in(phone.other_device());
    step(&mut phone, false);
    account.settle(&mut [&mut phone, &mut laptop, &mut tablet]);
    account.server.items.take();
    phone.game().seek(0);
    step(&mut phone, true);
    account.settle(&mut [&mut phone, &mut laptop, &mut tablet]);
    assert_eq!(tablet.listed().len(), 2);
}

#[test]
fn a_game_has_one_time_everywhere_whatever_the_clocks_say() {
    let (account, mut phone, mut laptop) = Account::both_at(Choice::Toolbox, 2);
    laptop.browser.clock_error_ms.set(86_400_000);
    laptop.wander(1);
    phone.wander(2);
    account.settle(&mut [&mut phone, &mut laptop]);
    assert_eq!((phone.outcomes().len(), phone.outcomes()), (1, laptop.outcomes()));
}

#[test]
fn a_game_stays_ranked_when_a_device_that_has_signed_in_anew_only_touches_it() {
    let (account, mut phone, laptop) = Account::both_at(Choice::Small, 3);
    laptop.finish(laptop.leaderboards(&account.server).sign_out());
    let mut laptop = account.sign_in(laptop);
    laptop.game().keep_going();
    account.settle(&mut [&mut laptop, &mut phone]);
    assert_eq!(phone.game().rank_status(), RankStatus::Ranked);
}

#[test]
fn a_game_that_was_sent_but_never_saved_here_comes_back() {
    let (account, mut phone) = Account::new();
    account.sync(&mut phone);
    let browser = phone.browser.clone();
    // There is room for the sync's own rows, but not for a game's head.
    browser.longest_value.set(200);
    phone.begin(Choice::Custom);
    phone.wander(2);
    assert_eq!(account.sync(&mut phone), SyncState::NotStored);
    let played = phone.actions();
    drop(phone);
    browser.longest_value.set(usize::MAX);
    let mut phone = Page::new(&browser);
    account.progress(&phone).start();
    account.sync(&mut phone);
    assert_eq!(phone.listed(), [played]);
}

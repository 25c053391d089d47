//! What a ranked game says, and what the server gets.

use crate::games::{Choice, session};
use crate::page::Page;
use gezi_client::fake::Server;
use gezi_client::{Event, RankStatus, StartingPoint, WhyUnranked};
use gezi_protocol::{Date, daily_opening};
use gezi_rules::Direction::Right;
use gezi_rules::{Session, snake, twenty48};
use std::rc::Rc;

const ACCEPTED: RankStatus = RankStatus::Accepted(Some(1));

/// With the recovery code.
fn joined() -> (Page, Rc<Server>, String) {
    let page = Page::fresh();
    let server = Server::new(page.world());
    let code = page.finish(page.leaderboards(&server).join("Ada")).unwrap();
    (page, server, code)
}

fn second_device(first: &Page, server: &Rc<Server>, code: &str) -> Page {
    let page = first.other_device();
    page.finish(page.leaderboards(server).sign_in(code)).unwrap();
    page
}

fn scores(server: &Server) -> Vec<String> {
    server.scores.borrow().values().map(|score| score.record.actions().into()).collect()
}

fn times_sent(server: &Server) -> usize {
    server.log.borrow().iter().filter(|request| request.path == "scores").count()
}

#[test]
fn a_ranked_game_is_sent_once_by_whichever_route_it_is_replaced() {
    let routes: [fn(&mut Page); 4] = [
        |page| page.game().start_again(),
        |page| page.choose(Choice::Toolbox, gezi_client::Wish::NewGame).unwrap(),
        |page| {
            let earlier = page.game().previous().cloned().unwrap();
            page.resume(&earlier);
        },
        |page| {
            let earlier = page.game().previous().cloned().unwrap();
            let earlier = page.saved(&earlier);
            assert!(page.game().bring_back(earlier));
        },
    ];
    for replace in routes {
        let mut page = Page::fresh();
        let server = Server::new(page.world());
        page.begin(Choice::Toolbox);
        page.wander(5);
        page.finish(page.leaderboards(&server).join("Ada")).unwrap();
        page.game().start_again();
        page.rest();
        let mut bystander = page.other_tab();
        bystander.leaderboards(&server);
        page.wander(20);
        bystander.rest();
        let actions = page.actions();
        assert_eq!(page.game().rank_status(), RankStatus::Ranked);
        replace(&mut page);
        page.world().run_for(60_000);
        assert_eq!((scores(&server), times_sent(&server)), (vec![actions], 1));
    }
}

#[test]
fn a_daily_that_another_device_has_begun_says_so_before_its_first_move() {
    let (mut first, server, code) = joined();
    first.begin(Choice::Daily2048);
    first.wander(1);
    first.rest();
    let mut second = second_device(&first, &server, &code);
    second.begin(Choice::Daily2048);
    assert_eq!(second.game().rank_status(), RankStatus::Unranked(WhyUnranked::DailySpent));
}

#[test]
fn a_second_devices_try_at_a_daily_is_told_at_once_and_does_not_void_the_first() {
    let (mut first, server, code) = joined();
    let mut second = second_device(&first, &server, &code);
    first.begin(Choice::Daily2048);
    second.begin(Choice::Daily2048);
    first.wander(10);
    first.rest();
    second.wander(30);
    second.rest();
    assert_eq!(second.game().rank_status(), RankStatus::Unranked(WhyUnranked::DailySpent));
    for page in [&mut second, &mut first] {
        page.game().stop();
        page.rest();
    }
    assert_eq!((first.game().rank_status(), scores(&server)), (ACCEPTED, vec![first.actions()]));
}

#[test]
fn the_player_is_asked_before_a_restart_or_help_costs_a_ranked_game() {
    let (mut page, _server, _) = joined();
    let asks = |page: &mut Page| (page.game().restart_spends_the_day(), page.game().help_needs_consent());
    for (choice, untouched, begun) in [
        (Choice::Daily2048, (false, true), (true, true)),
        (Choice::Toolbox, (false, false), (false, true)),
        (Choice::Custom, (false, false), (false, false)),
    ] {
        page.begin(choice);
        assert_eq!(asks(&mut page), untouched, "{choice:?}");
        page.wander(1);
        assert_eq!(asks(&mut page), begun, "{choice:?}");
    }
}

#[test]
fn help_unranks_a_game_at_once_and_it_is_never_sent() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Small);
    page.wander(5);
    page.game().assist();
    assert_eq!(page.game().rank_status(), RankStatus::Unranked(WhyUnranked::Assisted));
    page.wander(1000);
    page.rest();
    assert_eq!(times_sent(&server), 0);
}

#[test]
fn a_game_whose_account_was_deleted_elsewhere_says_so() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Small);
    page.wander(5);
    page.rest();
    server.forget_tokens();
    page.wander(1000);
    assert!(page.rest().contains(&Event::SignedOut));
    assert_eq!(page.game().rank_status(), RankStatus::SignedOut);
}

#[test]
fn joining_sends_earlier_solutions_and_says_why_another_game_cannot_count() {
    let mut page = Page::fresh();
    let server = Server::new(page.world());
    page.begin(Choice::Level);
    page.go(&[Right; 3]);
    page.begin(Choice::Small);
    page.wander(1000);
    page.leave();
    let leaderboards = page.leaderboards(&server);
    page.finish(leaderboards.join("Ada")).unwrap();
    page.rest();
    assert_eq!(scores(&server), ["rRR"]);
    let status = page.finish(leaderboards.status_in(&Choice::Small.start()));
    assert_eq!(status, Ok(Some(RankStatus::Unranked(WhyUnranked::NoTicket))));
}

#[test]
fn a_waiting_game_arrives_when_the_server_is_back_and_the_page_hears_of_it() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Small);
    server.is_away.set(true);
    page.wander(1000);
    page.rest();
    assert_eq!(page.game().rank_status(), RankStatus::Waiting { is_stalled: true });
    server.is_away.set(false);
    page.world().run_for(20_000);
    assert!(page.rest().contains(&Event::RanksChanged));
    assert_eq!((page.game().rank_status(), times_sent(&server)), (ACCEPTED, 1));
}

#[test]
fn a_tab_sends_the_game_that_another_was_closed_before_sending() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Small);
    let bystander = page.other_tab();
    bystander.leaderboards(&server);
    server.is_away.set(true);
    page.wander(1000);
    page.world().run_for(500);
    let actions = page.actions();
    page.close();
    server.is_away.set(false);
    bystander.world().run_for(20_000);
    assert_eq!(scores(&server), [actions]);
}

#[test]
fn another_tab_does_not_give_up_a_ranked_game_that_has_yet_to_be_saved() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Toolbox);
    // There is room for the ticket's row, and not for the game's.
    page.browser.longest_value.set(260);
    page.game().start_again();
    page.wander(20);
    page.rest();
    assert_eq!(page.client().health(), gezi_client::Health::NotSaving);
    let mut bystander = page.other_tab();
    bystander.leaderboards(&server);
    bystander.rest();
    page.browser.longest_value.set(usize::MAX);
    page.game().stop();
    page.rest();
    assert_eq!((page.game().rank_status(), scores(&server)), (ACCEPTED, vec![page.actions()]));
}

#[test]
fn a_tab_that_is_behind_does_not_send_a_solution_again_and_again() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Level);
    page.go(&[Right; 3]);
    page.rest();
    page.browser.is_deaf.set(true);
    let mut other = page.other_tab();
    other.begin(Choice::Level);
    for _ in 0..2 {
        other.game().start_again();
        other.go(&[Right]);
    }
    page.game().attend();
    page.world().run_for(10_000);
    page.rest();
    assert_eq!(times_sent(&server), 1);
}

#[test]
fn a_tab_that_missed_a_sign_out_sends_nothing_in_that_players_name() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Level);
    page.browser.is_deaf.set(true);
    let other = page.other_tab();
    other.finish(other.leaderboards(&server).sign_out());
    page.go(&[Right; 3]);
    page.rest();
    assert_eq!((page.game().rank_status(), times_sent(&server)), (RankStatus::SignedOut, 0));
}

#[test]
fn a_tab_that_is_behind_does_not_take_anothers_verdict_for_its_own() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Small);
    page.wander(3);
    page.rest();
    let mut other = page.other_tab();
    other.leaderboards(&server);
    other.begin(Choice::Small);
    other.wander(1000);
    other.rest();
    page.game().stop();
    assert_eq!(page.game().rank_status(), RankStatus::Unranked(WhyUnranked::Refused("ticket_used".into())));
}

#[test]
fn a_future_daily_is_unranked_from_its_start() {
    let (mut page, _server, _) = joined();
    let date = Date::from_number(20991231).unwrap();
    let opening = Session::replay(&daily_opening(&snake::KIND, date).unwrap()).unwrap();
    page.open(StartingPoint::daily(opening, date)).unwrap();
    page.rest();
    assert_eq!(page.game().rank_status(), RankStatus::Unranked(WhyUnranked::Refused("daily_closed".into())));
}

#[test]
fn a_replay_is_sealed_only_if_it_has_the_kind_seed_and_moves_of_a_game_under_way() {
    let (mut page, server, _) = joined();
    page.begin(Choice::Snake);
    page.wander(2);
    page.rest();
    let (leaderboards, opening) = (page.leaderboards(&server), page.game().session().opening().clone());
    let is_sealed = |replay: Session| page.finish(leaderboards.begins_a_sealed_game(&replay));
    let after = |actions: &str| Session::replay(&opening.clone().with_actions(actions)).unwrap();
    assert!(is_sealed(after("D")));
    assert!(!is_sealed(after("U")));
    assert!(!is_sealed(session(&snake::KIND, "{}", opening.seed() ^ 1)));
    assert!(!is_sealed(session(&twenty48::KIND, "{}", opening.seed())));
}

#[test]
fn a_past_day_is_unranked_before_the_server_has_answered() {
    let (mut page, server, _) = joined();
    server.is_away.set(true);
    let yesterday = gezi_client::fake::World::today().day_before().unwrap();
    let opening = Session::replay(&daily_opening(&snake::KIND, yesterday).unwrap()).unwrap();
    page.open(StartingPoint::daily(opening, yesterday)).unwrap();
    page.rest();
    assert_eq!(page.game().rank_status(), RankStatus::Unranked(WhyUnranked::Refused("daily_closed".into())));
}

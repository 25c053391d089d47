//! Storage that is slow, failing, full or shared with another tab.

use crate::games::{Choice, session};
use crate::page::Page;
use gezi_client::fake::Traffic;
use gezi_client::rows::{Batch, Write};
use gezi_client::{ActiveGame, Event, Health, Key, NotRead, NotStored, StartingPoint, Table, Wish, history};
use gezi_rules::Direction::{Down, Left, Right, Up};
use gezi_rules::sokoban;

/// A new page in a browser that holds a game of ten moves, and those moves.
fn returning() -> (Page, String) {
    let mut page = Page::fresh();
    page.begin(Choice::Toolbox);
    page.wander(10);
    page.rest();
    let actions = page.actions();
    (page.reloaded(), actions)
}

fn collection(bytes: usize) -> Batch {
    Batch::of(vec![Write::put(Table::Document.key("levels/big"), "#".repeat(bytes))])
}

#[test]
fn storage_that_takes_six_seconds_is_waited_for() {
    let (mut page, actions) = returning();
    let doze = |page: &Page| page.browser.asleep_until.set(page.world().now() + 6000);
    doze(&page);
    page.choose(Choice::Toolbox, Wish::AsItIs).unwrap();
    assert_eq!(page.actions(), actions);
    assert_eq!(page.rest(), [Event::Health(Health::Slow), Event::Health(Health::Fine)]);
    doze(&page);
    assert_eq!(page.listed(), [&*actions]);
    doze(&page);
    assert!(page.export().unwrap().contains(&actions));
}

#[test]
fn storage_that_fails_or_never_answers_is_not_taken_for_empty() {
    for (failing_reads, asleep_until) in [(1, 0), (0, 1 << 40)] {
        let (mut page, _) = returning();
        page.browser.failing_reads.set(failing_reads);
        page.browser.asleep_until.set(asleep_until);
        assert_eq!(page.choose(Choice::Toolbox, Wish::AsItIs), Err(NotRead));
        assert_eq!((page.histories(), page.export()), (Err(NotRead), Err(NotRead)));
        assert!(page.rest().iter().any(|event| matches!(event, Event::Failed(cause) if cause.starts_with("reading "))));
    }
}

#[test]
fn what_is_played_while_storage_cannot_be_read_is_kept_beside_what_it_held() {
    let (mut page, earlier) = returning();
    page.browser.failing_reads.set(1);
    page.active = Some(ActiveGame::open_unread(page.client(), Choice::Toolbox.start()));
    page.wander(4);
    let later = page.actions();
    // The first attempt to merge fails as well.
    page.rest();
    page.browser.failing_reads.set(0);
    page.world().run_for(30_000);
    page.rest();
    let listed = page.listed();
    assert!(listed.len() == 2 && listed.contains(&earlier) && listed.contains(&later), "{listed:?}");
}

#[test]
fn a_collection_beyond_the_quota_is_refused_and_games_go_on_saving() {
    let mut page = Page::fresh();
    page.browser.quota.set(1_500_000);
    assert_eq!(page.finish(page.client().storage().commit_now(collection(6_000_000))), Err(NotStored::NoRoom));
    page.begin(Choice::Toolbox);
    page.wander(10);
    page.rest();
    assert_eq!(page.client().health(), Health::Fine);
    let (actions, next) = (page.actions(), page.other_tab());
    assert_eq!(next.listed(), [actions]);
    assert_eq!(next.finish(next.client().storage().read(&Table::Document.key(""))), Ok(vec![]));
}

#[test]
fn a_write_that_keeps_failing_shows_until_it_is_stored_and_holds_up_no_game() {
    let mut page = Page::fresh();
    page.browser.quota.set(10_000);
    page.client().storage().commit(collection(20_000));
    page.begin(Choice::Toolbox);
    page.wander(10);
    page.world().run_for(60_000);
    assert_eq!(page.client().health(), Health::NotSaving);
    assert_eq!(page.other_tab().listed(), [page.actions()]);
    page.browser.quota.set(usize::MAX);
    page.world().run_for(11_000);
    assert_eq!((page.client().health(), page.browser.bytes() > 20_000), (Health::Fine, true));
}

#[test]
fn a_page_that_closes_before_storage_answers_leaves_its_moves_to_the_next() {
    let mut page = Page::fresh();
    page.begin(Choice::Toolbox);
    page.wander(10);
    let actions = page.actions();
    let mut page = page.reloaded();
    page.rest();
    assert_eq!((page.listed(), page.browser.notes.borrow().len()), (vec![actions], 0));
}

#[test]
fn the_next_page_opens_on_the_last_move_whether_or_not_the_save_under_way_was_finished() {
    let mut page = Page::fresh();
    page.begin(Choice::Toolbox);
    // The fake storage finishes about half of the saves of a page that has gone.
    for round in 0..12 {
        page.rest();
        page.browser.asleep_until.set(page.world().now() + 100);
        page.wander(1);
        page.world().run_for(1);
        page.wander(round % 2);
        let actions = page.actions();
        page = page.reloaded();
        page.choose(Choice::Toolbox, Wish::AsItIs).unwrap();
        assert_eq!(page.actions(), actions, "round {round}");
        assert!(!page.rest().contains(&Event::Unmerged), "round {round}");
    }
}

#[test]
fn a_game_that_is_set_aside_leaves_its_slot_and_stays_in_the_history() {
    let (mut page, actions) = returning();
    page.finish(history::set_aside(page.client(), &Choice::Toolbox.start().slot)).unwrap();
    let chosen = page.finish(StartingPoint::chosen(page.client().storage(), Choice::Toolbox.start().kind()));
    assert!(chosen.unwrap().is_none());
    page.begin(Choice::Toolbox);
    assert_eq!((page.actions(), page.listed()), (String::new(), vec![actions]));
}

#[test]
fn two_tabs_that_go_different_ways_keep_both_games() {
    let mut first = Page::fresh();
    first.browser.is_deaf.set(true);
    first.begin(Choice::Level);
    let mut second = first.other_tab();
    second.begin(Choice::Level);
    first.go(&[Up, Right]);
    first.rest();
    second.go(&[Down, Right]);
    assert!(second.rest().contains(&Event::Unmerged));
    assert_eq!((second.actions(), second.listed()), ("ur".into(), vec!["dr".into(), "ur".into()]));
}

#[test]
fn an_unknown_row_under_a_game_is_not_read_as_moves_and_is_exported() {
    let (mut page, actions) = returning();
    let key = [&Table::Game.key(&page.outcomes()[0].id), "/bookmark"].concat();
    page.client().storage().commit(Batch::of(vec![Write::put(Key::stored(&key), "LR".into())]));
    page.begin(Choice::Toolbox);
    assert_eq!(page.actions(), actions);
    assert!(page.export().unwrap().contains(&format!(r#""set_aside":{{"{key}":"LR"}}"#)));
}

/// What storage is asked when a game of so many moves is opened, and then when one more is made.
fn traffic_at(moves: usize) -> [Traffic; 2] {
    let start = StartingPoint::own(session(&sokoban::KIND, &sokoban::setup("######\n#  $.#\n#@   #\n######"), 0));
    let mut page = Page::fresh();
    page.open(start.clone()).unwrap();
    page.go(&[Right, Left].repeat(moves / 2));
    page.rest();
    let mut page = page.reloaded();
    page.rest();
    page.browser.traffic.take();
    page.open(start).unwrap();
    page.rest();
    let opening = page.browser.traffic.take();
    page.go(&[Up]);
    page.rest();
    assert_eq!(page.game().session().cursor(), moves + 1);
    [opening, page.browser.traffic.take()]
}

#[test]
fn opening_a_game_and_moving_in_it_ask_no_more_of_storage_at_move_50000() {
    // Both are as far into their last block.
    let ([open_short, move_short], [open_long, move_long]) = (traffic_at(50_000 % 512), traffic_at(50_000));
    assert_eq!((open_long, open_long.writes), (open_short, 0));
    assert_eq!((move_long.reads, move_long.writes), (0, 1));
    // The counts of moves have more digits.
    assert!(move_long.bytes_written <= move_short.bytes_written + 6, "{move_long:?} {move_short:?}");
}

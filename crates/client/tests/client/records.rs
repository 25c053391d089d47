//! Finding games again, and the best scores that they set.

use crate::games::{Choice, session};
use crate::page::Page;
use gezi_client::fake::World;
use gezi_client::{Origin, StartingPoint, Wish, history};
use gezi_rules::{Action, Record, Session, sokoban, twenty48};

#[test]
fn a_generated_level_that_was_left_for_another_is_in_the_history_with_its_par() {
    let level = Record::new(&sokoban::KIND, &sokoban::setup("######\n#    #\n# @$.#\n#    #\n######"), 0).unwrap();
    let mut page = Page::fresh();
    page.open(StartingPoint::own(Session::replay(&level.with_meta(r#"{"par":9}"#).unwrap()).unwrap())).unwrap();
    page.go(&[gezi_rules::Direction::Up, gezi_rules::Direction::Down].repeat(10));
    page.begin(Choice::Level);
    let history = page.history(&sokoban::KIND).unwrap();
    let left = &history.setups[0].outcomes[0];
    assert!(history.is_past(left));
    page.resume(&left.id);
    let session = page.game().session();
    assert_eq!((session.cursor(), session.opening().meta()), (20, Some(r#"{"par":9}"#)));
}

#[test]
fn a_best_stands_after_undos_and_after_help() {
    let mut page = Page::fresh();
    page.begin(Choice::Toolbox);
    page.wander(40);
    let best = page.score();
    for _ in 0..3 {
        page.game().play(Action::Undo).unwrap();
    }
    assert!(page.score() < best);
    page.game().assist();
    page.wander(30);
    assert!(page.score() > best && page.game().game().marks().assisted);
    page.game().start_again();
    assert_eq!(page.game().best(), Some(best));
    let (mut page, mut elsewhere) = (page.reloaded(), Page::fresh());
    elsewhere.import(&page.export().unwrap()).unwrap();
    for page in [&mut page, &mut elsewhere] {
        page.begin(Choice::Toolbox);
        assert_eq!(page.game().best(), Some(best));
    }
}

#[test]
fn a_copy_restarts_where_it_was_copied_and_never_sets_the_best() {
    let mut page = Page::fresh();
    page.begin(Choice::Toolbox);
    page.wander(20);
    let best = page.score();
    page.play_on_from(12);
    let (at_the_mistake, name) = (page.actions(), page.game().start().slot.link_name().unwrap().to_owned());
    page.wander(5);
    let mut page = page.reloaded();
    page.open(page.finish(StartingPoint::branch(page.client().storage(), &name)).unwrap().unwrap()).unwrap();
    page.game().start_again();
    assert_eq!((page.game().start().origin, page.actions()), (Origin::Copy, at_the_mistake));
    page.wander(50);
    assert!(page.score() > best && page.game().game().marks().assisted);
    assert_eq!(page.game().best(), Some(best));
}

#[test]
fn a_copy_of_a_won_game_does_not_announce_the_win() {
    let mut page = Page::fresh();
    page.open(StartingPoint::own(session(&twenty48::KIND, r#"{"target":16}"#, 0))).unwrap();
    page.wander(30);
    assert!(page.outcomes()[0].won && !page.game().game().marks().kept_going);
    page.play_on_from(30);
    assert!(page.game().game().marks().kept_going);
}

#[test]
fn a_copy_that_is_dropped_untouched_leaves_the_history() {
    let mut page = Page::fresh();
    page.begin(Choice::Toolbox);
    page.wander(20);
    page.play_on_from(12);
    page.game().stop();
    let dropped = page.id();
    page.game().start_again();
    assert!(page.outcomes().iter().all(|outcome| outcome.id != dropped));
}

#[test]
fn a_move_after_a_review_is_assisted() {
    let mut page = Page::fresh();
    page.begin(Choice::Toolbox);
    page.wander(20);
    let (id, best) = (page.id(), page.score());
    let reviewer = page.other_tab();
    history::mark_reviewed(reviewer.client(), &id);
    page.rest();
    page.wander(20);
    assert_eq!((page.game().game().marks().assisted, page.game().best()), (true, Some(best)));
}

#[test]
fn an_older_try_at_a_daily_resumes_as_that_daily_and_stays_the_days_result() {
    let mut page = Page::fresh();
    let ordinary = StartingPoint::own(session(&twenty48::KIND, "{}", 0));
    page.open(ordinary.clone()).unwrap();
    page.wander(3);
    let under_way = page.id();
    page.begin(Choice::Daily2048);
    let first = page.id();
    for moves in [10, 30, 20] {
        page.wander(moves);
        page.game().stop();
        page.game().start_again();
    }
    let result = page.finish(gezi_client::days::days_result(page.client(), &twenty48::KIND, World::today()));
    assert_eq!(result.unwrap().unwrap().id(), &first);
    page.resume(&first);
    assert_eq!((page.id(), page.game().start().origin), (first, Origin::Daily(World::today())));
    page.open(ordinary).unwrap();
    assert_eq!(page.id(), under_way);
}

#[test]
fn a_tie_is_no_record_even_when_it_is_opened_again() {
    let mut page = Page::fresh();
    page.begin(Choice::Link);
    page.wander(1000);
    assert!(page.game().has_set_record());
    page.game().start_again();
    page.wander(1000);
    assert_eq!((Some(page.score()), page.game().has_set_record()), (page.game().best(), false));
    let mut page = page.reloaded();
    page.choose(Choice::Link, Wish::AsItIs).unwrap();
    assert!(page.game().game().has_ended() && !page.game().has_set_record());
}

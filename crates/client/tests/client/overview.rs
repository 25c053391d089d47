//! What the home page is told.

use crate::games::Choice;
use crate::page::Page;
use gezi_client::NotRead;
use gezi_client::days::Day;
use gezi_client::fake::World;
use gezi_client::overview::{Goal, Overview, is_newcomer};
use gezi_rules::Direction::Up;

fn overview(page: &Page, choice: Choice) -> Result<Overview, NotRead> {
    page.finish(Overview::load(page.client(), &choice.start()))
}

#[test]
fn another_tab_sees_the_game_under_way_its_best_and_the_daily() {
    let mut page = Page::fresh();
    assert_eq!(page.finish(is_newcomer(page.client())), Ok(true));
    page.begin(Choice::Daily2048);
    page.wander(3);
    page.begin(Choice::Toolbox);
    page.wander(20);
    page.rest();
    let other = page.other_tab();
    assert_eq!(other.finish(is_newcomer(other.client())), Ok(false));
    let seen = overview(&other, Choice::Toolbox).unwrap();
    assert_eq!(seen.game.unwrap().record().actions(), page.actions());
    assert_eq!((seen.best, seen.goal), (Some(page.score()), Some(Goal::Tile(128))));
    assert_eq!(seen.days.on(World::today()), Some(Day::Begun));
    assert!(seen.has_played && !overview(&other, Choice::Snake).unwrap().has_played);
}

#[test]
fn solved_levels_and_their_stars_count_after_an_import_too() {
    let (mut page, elsewhere) = (Page::fresh(), Page::fresh());
    page.begin(Choice::Level);
    let solution = Choice::Level.start().session().opening().clone();
    let solution = solution.with_actions(gezi_levels::campaign_solution(0).unwrap());
    for step in gezi_rules::Session::replay(&solution).unwrap().steps() {
        page.game().play(step.action).unwrap();
    }
    page.leave();
    elsewhere.import(&page.export().unwrap()).unwrap();
    assert_eq!(elsewhere.finish(is_newcomer(elsewhere.client())), Ok(false));
    assert_eq!(overview(&elsewhere, Choice::Level).unwrap().goal, Some(Goal::Levels { solved: 1, of: 108, stars: 3 }));
}

#[test]
fn more_games_take_no_more_reads() {
    let mut page = Page::fresh();
    page.begin(Choice::Snake);
    let reads = [1, 50].map(|games| {
        for _ in 0..games {
            page.go(&[Up]);
            page.game().start_again();
        }
        page.game().save();
        page.rest();
        let before = page.browser.traffic.get().reads;
        overview(&page, Choice::Snake).unwrap();
        page.browser.traffic.get().reads - before
    });
    assert_eq!(reads[0], reads[1]);
}

#[test]
fn a_failed_read_is_not_taken_for_a_newcomer() {
    let page = Page::fresh();
    page.browser.failing_reads.set(1);
    assert_eq!(page.finish(is_newcomer(page.client())), Err(NotRead));
    assert!(overview(&page, Choice::Small).is_err());
}

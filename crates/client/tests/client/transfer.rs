//! Exports and imports.

use crate::games::Choice;
use crate::page::Page;
use gezi_client::rows::Rows;
use gezi_client::transfer::{ImportError, export_rows};
use gezi_client::{GameId, Origin};

const A: &str = "aaaaaaaaaaaaaaaa";
const B: &str = "bbbbbbbbbbbbbbbb";

/// Games of Snake, each with its id, its actions, and whether it is in its slot.
fn file(games: &[(&str, &str, bool)]) -> String {
    let game = |&(id, actions, is_seated): &(&str, &str, bool)| {
        let slot = if is_seated { format!(r#","slot":"{}""#, &*Choice::Snake.start().slot) } else { String::new() };
        let (record, cursor) = (format!(r#"{{"v":1,"game":"snake","actions":"{actions}"}}"#), actions.len());
        format!(r#"{{"id":"{id}","record":{record},"cursor":{cursor}{slot}}}"#)
    };
    format!(r#"{{"version":1,"games":[{}]}}"#, games.iter().map(game).collect::<Vec<_>>().join(","))
}

fn rows(page: &Page) -> Rows {
    page.browser.rows.borrow().clone()
}

fn in_slot(page: &mut Page) -> String {
    page.begin(Choice::Snake);
    page.actions()
}

#[test]
fn an_unfinished_daily_challenge_and_copy_arrive_with_the_best() {
    let mut here = Page::fresh();
    for (choice, moves) in [(Choice::Link, 8), (Choice::Daily2048, 60)] {
        here.begin(choice);
        here.wander(moves);
    }
    let best = here.score();
    here.play_on_from(10);
    here.wander(3);
    let copy = here.id();
    let mut there = here.other_device();
    assert_eq!(there.import(&here.export().unwrap()), Ok(3));
    assert_eq!((there.outcomes().len(), there.outcomes()), (3, here.outcomes()));
    there.begin(Choice::Daily2048);
    assert_eq!((there.score(), there.game().best()), (best, Some(best)));
    there.resume(&copy);
    assert_eq!((there.game().start().origin, there.game().session().cursor()), (Origin::Copy, 13));
}

#[test]
fn an_export_comes_back_whole_and_only_once() {
    let (here, mut there) = (Page::fresh(), Page::fresh());
    assert_eq!(here.import(&file(&[(A, "UL", false), (B, "DR", true)])), Ok(2));
    let exported = here.export().unwrap();
    assert_eq!([there.import(&exported), there.import(&exported)], [Ok(2), Ok(0)]);
    assert_eq!(there.export(), Ok(exported));
    assert_eq!((there.listed(), in_slot(&mut there)), (vec!["DR".into(), "UL".into()], "DR".into()));
}

#[test]
fn the_longer_of_one_game_wins_and_two_that_part_are_both_kept() {
    let mut page = Page::fresh();
    for (played, added) in [("UR", 1), ("U", 0), ("URD", 1), ("ULD", 1), ("ULD", 0)] {
        assert_eq!(page.import(&file(&[(A, played, true)])), Ok(added), "{played}");
    }
    assert_eq!((page.listed(), in_slot(&mut page)), (vec!["ULD".into(), "URD".into()], "URD".into()));
    let previous = page.game().previous().cloned().unwrap();
    assert_eq!(page.saved(&previous).record().actions(), "ULD");
}

#[test]
fn a_game_under_way_takes_the_place_of_one_that_has_ended() {
    let mut page = Page::fresh();
    page.import(&file(&[(A, "UUUUUUUU", true)])).unwrap();
    page.import(&file(&[(B, "DR", true)])).unwrap();
    assert_eq!((page.listed(), in_slot(&mut page)), (vec!["8U".into(), "DR".into()], "DR".into()));
}

#[test]
fn a_game_keeps_its_id_where_only_its_clock_has_come_before_it() {
    let page = Page::fresh();
    page.browser.rows.replace(vec![(format!("game/{A}/clock"), "155".into())]);
    page.import(&file(&[(A, "UL", false)])).unwrap();
    assert_eq!(*page.outcomes()[0].id, *A);
}

#[test]
fn a_bad_game_is_named_a_newer_file_is_refused_and_neither_changes_anything() {
    let page = Page::fresh();
    let Err(ImportError::Damaged(place, Some(cause))) = page.import(&file(&[(A, "U", false), (B, "L", false)])) else {
        panic!("the file was not refused as damaged");
    };
    assert_eq!(
        format!("{place}: {cause}"),
        "games[1].record: action 0 is not allowed: the snake cannot turn back on itself"
    );
    assert_eq!(page.import(r#"{"version":2}"#), Err(ImportError::Newer));
    assert_eq!(rows(&page), []);
}

#[test]
fn documents_merge_line_by_line_even_if_one_stands_twice() {
    let page = Page::fresh();
    page.import(r#"{"version":1,"games":[],"documents":{"d":"a 1","d":"b 2"}}"#).unwrap();
    page.import(&export_rows(&[("doc/d".into(), "a 1\nc 3\n".into())], "{}")).unwrap();
    assert_eq!(rows(&page), [("doc/d".into(), "a 1\nb 2\nc 3\n".into())]);
}

#[test]
fn a_damaged_game_is_exported_as_set_aside() {
    let page = Page::fresh();
    page.import(&export_rows(&[(format!("game/{A}"), "{oops".into())], "{}")).unwrap();
    assert_eq!(rows(&page), [(format!("aside/game/{A}"), "{oops".into())]);
}

#[test]
fn a_damaged_key_does_not_spoil_an_export() {
    let whole = Page::fresh();
    whole.import(&file(&[(A, "UL", true), (B, "DR", false)])).unwrap();
    for (key, damaged, games) in [(B, "b?", 1), ("slot/", &format!("slot/{}", "s".repeat(200)), 2)] {
        let rows: Rows = rows(&whole).into_iter().map(|row| (row.0.replace(key, damaged), row.1)).collect();
        assert_eq!(Page::fresh().import(&export_rows(&rows, "{}")), Ok(games), "{damaged}");
    }
}

#[test]
fn a_record_that_nests_as_deep_as_it_may_is_saved_and_exported_whole() {
    let meta = [r#"{"a":"#, &"[".repeat(126), &"]".repeat(126), "}"].concat();
    let (here, there) = (Page::fresh(), Page::fresh());
    here.import(&file(&[(A, "U", false)]).replace(r#""U""#, &format!(r#""U","meta":{meta}"#))).unwrap();
    assert_eq!(there.import(&here.export().unwrap()), Ok(1));
    assert_eq!(there.saved(&GameId::parse(A).unwrap()).session().opening().meta(), Some(&*meta));
    assert_eq!(rows(&there), rows(&here));
}

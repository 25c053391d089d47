//! Every level of the campaign fits a phone and can be solved.

use gezi_levels::campaign;
use gezi_rules::sokoban::{self, Board};
use gezi_rules::{Record, Session, Status};
use std::collections::BTreeSet;

/// A line a level: its English title, `|`, and a solution with the fewest pushes.
const SOLUTIONS: &str = include_str!("../packs/campaign-solutions.txt");

#[test]
fn every_level_is_won_by_its_stored_solution() {
    assert_eq!(campaign().count(), SOLUTIONS.lines().count());
    for (level, line) in campaign().zip(SOLUTIONS.lines()) {
        let (title, solution) = line.split_once('|').unwrap();
        assert_eq!(title, level.title_en);
        let record = Record::new(&sokoban::KIND, &sokoban::setup(level.board), 0).unwrap().with_actions(solution);
        let session = Session::replay(&record).unwrap_or_else(|error| panic!("{title}: {error}"));
        assert_eq!(session.game().status(), Status::Won, "{title}");
        assert_eq!(session.record().actions(), solution, "{title}: pushes are upper case");
    }
}

#[test]
fn levels_are_small_and_most_have_three_to_six_boxes() {
    let boards: Vec<Board> = campaign().map(|level| level.board.parse().unwrap()).collect();
    assert!(boards.len() >= 12);
    assert!(boards.iter().all(|board| board.grid().cols() <= 12 && board.grid().rows() <= 9));
    assert!(boards.iter().filter(|board| (3..=6).contains(&board.box_count())).count() >= 10);
    assert!(boards.is_sorted_by_key(Board::box_count));
}

#[test]
fn titles_and_boards_are_distinct() {
    let texts: BTreeSet<_> = campaign().flat_map(|level| [level.title_en, level.title_zh, level.board]).collect();
    assert_eq!(texts.len(), 3 * campaign().count());
    assert!(campaign().all(|level| !level.title_en.is_empty() && !level.title_zh.is_ascii()));
}

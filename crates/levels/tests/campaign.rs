//! Every level of our own fits a phone, is unlike the others, and is solved at par.

use gezi_levels::{
    Level, campaign, campaign_solution, chapters, daily, daily_solution, showpiece_solution, showpieces,
};
use gezi_rules::sokoban::{self, Board, Sokoban};
use gezi_rules::{Direction, Record, Session, Status};
use std::collections::BTreeSet;

fn with_solutions() -> impl Iterator<Item = (Level, &'static str)> {
    let campaign = campaign().enumerate().map(|(index, level)| (level, campaign_solution(index).unwrap()));
    campaign.chain((1..=366).map(|day| (daily(day), daily_solution(day))))
}

fn showpieces_with_solutions() -> impl Iterator<Item = (Level, &'static str)> {
    showpieces().map(|level| (level, showpiece_solution(level.chapter).unwrap()))
}

fn replay(level: &Level, actions: &str) -> Session {
    let record = Record::new(&sokoban::KIND, &sokoban::setup(level.board), 0).unwrap().with_actions(actions);
    Session::replay(&record).unwrap_or_else(|error| panic!("{}\n{error}", level.board))
}

/// The boxes, by number, in the order in which the solution turns to them.
fn boxes_taken_up(level: &Level, solution: &str) -> Vec<usize> {
    let board: Board = level.board.parse().unwrap();
    let mut boxes: Vec<_> = board.grid().cells().filter(|&cell| board.square(cell).has_box).collect();
    let (mut player, mut pushed) = (board.player(), Vec::new());
    for letter in solution.chars() {
        let way = Direction::from_letter(letter.to_ascii_uppercase()).unwrap();
        player = board.floor_beyond(player, way).unwrap();
        if let Some(number) = boxes.iter().position(|&cell| cell == player) {
            boxes[number] = board.floor_beyond(player, way).unwrap();
            pushed.push(number);
        }
    }
    pushed.dedup();
    pushed
}

/// The least of the eight ways to turn and mirror the floor, goals and boxes. The player's place is left out.
fn shape(rows: &str) -> Vec<(isize, isize, bool, bool)> {
    let board: Board = rows.parse().unwrap();
    let turned = |turn: u8| {
        let floor = board.grid().cells().filter(|&cell| board.square(cell).inside).map(|cell| {
            let ((row, col), square) = (board.grid().locate(cell), board.square(cell));
            let (row, col) = if turn & 4 == 0 { (row, col) } else { (col, row) };
            let flip = |number: usize, bit: u8| if turn & bit == 0 { number as isize } else { -(number as isize) };
            (flip(row, 1), flip(col, 2), square.goal, square.has_box)
        });
        let mut cells: Vec<_> = floor.collect();
        cells.sort();
        cells.iter().map(|&(row, col, goal, has_box)| (row - cells[0].0, col - cells[0].1, goal, has_box)).collect()
    };
    (0..8).map(turned).min().unwrap()
}

#[test]
fn every_level_is_won_at_par_by_its_stored_solution() {
    for (level, solution) in with_solutions().chain(showpieces_with_solutions()) {
        let session = replay(&level, solution);
        assert_eq!(session.game().status(), Status::Won, "{}", level.board);
        assert_eq!(session.game_as::<Sokoban>().unwrap().pushes(), level.par, "{}", level.board);
        assert_eq!(session.record().actions(), solution, "pushes are upper case");
    }
    assert_eq!(campaign_solution(campaign().count()), None);
}

#[test]
fn every_box_moves() {
    for (level, solution) in with_solutions() {
        let moved: BTreeSet<_> = boxes_taken_up(&level, solution).into_iter().collect();
        assert_eq!(moved.len(), level.board.matches(['$', '*']).count(), "{}", level.board);
    }
}

#[test]
fn levels_fit_twelve_columns_and_nine_rows() {
    for (level, _) in with_solutions() {
        let grid = level.board.parse::<Board>().unwrap().grid();
        assert!(grid.cols() <= 12 && grid.rows() <= 9, "{}", level.board);
    }
}

#[test]
fn no_two_levels_are_alike_when_turned_or_mirrored() {
    assert_eq!(shape("######\n#@$ .#\n######"), shape("###\n#.#\n# #\n#$#\n#@#\n###"));
    let mut shapes = BTreeSet::new();
    with_solutions().for_each(|(level, _)| assert!(shapes.insert(shape(level.board)), "{}", level.board));
}

#[test]
fn chapters_follow_each_other_and_none_takes_fewer_box_changes_than_the_one_before() {
    let levels: Vec<_> = with_solutions().take(campaign().count()).collect();
    let runs: Vec<_> = levels.chunk_by(|one, next| one.0.chapter == next.0.chapter).collect();
    assert!(levels.len() >= 100);
    assert!(runs.iter().map(|run| run[0].0.chapter).eq(0..chapters().count()));
    let changes = |(level, solution): &(Level, &str)| boxes_taken_up(level, solution).len();
    assert!(runs.iter().map(|run| run.iter().map(changes).sum::<usize>() / run.len()).is_sorted());
}

#[test]
fn titles_are_distinct_and_in_both_languages() {
    let levels = campaign().chain(showpieces()).map(|level| [level.title_en, level.title_zh]);
    let titles: Vec<_> = levels.chain(chapters().map(|chapter| [chapter.title_en, chapter.title_zh])).collect();
    assert_eq!(titles.iter().flatten().collect::<BTreeSet<_>>().len(), 2 * titles.len());
    assert!(titles.iter().all(|[english, chinese]| !english.is_empty() && !chinese.is_ascii()));
}

#[test]
fn the_solutions_file_names_the_levels_in_order() {
    let lines = include_str!("../packs/campaign-solutions.txt").lines();
    assert!(lines.map(|line| line.split_once('|').unwrap().0).eq(campaign().map(|level| level.title_en)));
}

#[test]
fn each_chapter_has_one_showpiece_of_8_to_16_boxes_that_fits_a_phone() {
    assert!(showpieces().map(|level| level.chapter).eq(0..chapters().count()));
    assert_eq!((campaign().count(), showpiece_solution(chapters().count())), (108, None));
    for level in showpieces() {
        let board: Board = level.board.parse().unwrap();
        assert_eq!(board.rows(), level.board, "the page finds a level by its rows");
        assert!((8..=16).contains(&board.box_count()), "{}", level.board);
        assert!(board.grid().cols() <= 13 && board.grid().rows() <= 13, "{}", level.board);
    }
}

#[test]
fn days_outside_the_year_wrap_around() {
    assert_eq!([daily(0), daily(367), daily(usize::MAX)], [daily(366), daily(1), daily(usize::MAX % 366)]);
}

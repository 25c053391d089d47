//! Solutions that are no games: imported ones and shortened ones.

use crate::{Player, board, file, go, moves_of};
use gezi_client::StartingPoint;
use gezi_client::levels::lurd::Lurd;
use gezi_client::levels::{Collection, Level, Progress, Solution, content_key};
use gezi_client::levels::{imported, shortened};
use gezi_client::overview::{Goal, Overview};
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Record, Session};

const ROOM: &str = "########\n#      #\n#@$    #\n#   .  #\n#      #\n########";
const FEW_MOVES: &str = "RRRurrdLulD";
const FEW_PUSHES: &str = "ududududRRurD";
const POOR: &str = "ududRRRurrdLulD";

fn start(board: &str) -> Session {
    Session::replay(&Record::new(&KIND, &setup(board), 0).unwrap()).unwrap()
}

fn letters(solutions: Vec<Lurd>) -> Vec<String> {
    solutions.iter().map(|solution| solution.letters().into()).collect()
}

fn room(solutions: &[&str]) -> Level {
    let mut level = Level::new("", ROOM);
    solutions.iter().for_each(|&moves| level.add_solution(&Solution { title: String::new(), moves: moves.into() }));
    level
}

impl Player {
    fn progress(&self) -> Progress {
        self.wait(Progress::load(&self.tab.client)).unwrap()
    }

    fn claim(&self, levels: &[Level]) {
        self.wait(imported::claim(&self.tab.client, levels)).unwrap();
    }

    fn shorten(&self, moves: &str) {
        let solution = Lurd::read(&start(ROOM), moves).unwrap();
        self.wait(shortened::keep(&self.tab.client, &content_key(ROOM), solution)).unwrap();
        self.browser.world.run_for(10);
    }

    fn shortened(&self) -> Vec<String> {
        letters(self.wait(shortened::load(&self.tab.client, &content_key(ROOM))).unwrap())
    }

    fn room_for_a_file(&self) -> Level {
        let mut collection = Collection { levels: vec![room(&[])], ..file(&[]) };
        self.wait(self.progress().add_best_to(&self.tab.client, &mut collection)).unwrap();
        self.wait(shortened::add_to(&self.tab.client, &mut collection)).unwrap();
        collection.levels.remove(0)
    }
}

#[test]
fn the_rules_say_which_moves_are_a_solution_and_which_of_them_push() {
    let read = |moves| Lurd::read(&start(ROOM), moves).map(|it| (it.letters().to_owned(), it.moves(), it.pushes()));
    assert_eq!(read("2rURdll"), Some(("RRurD".into(), 5, 3)));
    assert_eq!(["RRur", "lRRurD", "", "no"].map(read), [None, None, None, None]);
}

#[test]
fn claimed_solutions_solve_their_levels_on_every_device_and_make_no_game() {
    let (player, collection) = (Player::new(), file(&[("", 1, &["rR"]), ("", 2, &["rr", "lrrR"]), ("", 3, &[])]));
    let solved = |player: &Player| [1, 2, 3].map(|n| player.progress().is_solved(&content_key(&board(n))));
    player.add(&collection);
    assert_eq!(solved(&player), [false; 3]);
    assert!(imported::can_claim(&collection.levels) && !imported::can_claim(&collection.levels[1..]));

    player.claim(&collection.levels);
    player.wait(player.library().remove(&collection.heading.id)).unwrap();
    let (other_tab, elsewhere) = (Player::of(&player.browser), player.elsewhere());
    elsewhere.import(&player.export());
    assert_eq!([&player, &other_tab, &elsewhere].map(solved), [[true, false, false]; 3]);
    let key = content_key(&board(1));
    assert_eq!((player.progress().stars(&key, 1), player.progress().best(&key)), (None, None));
    assert!(player.export().contains(r#""games":[]"#));
}

#[test]
fn the_home_page_counts_a_claimed_level_of_the_campaign_without_stars() {
    let (player, first) = (Player::new(), gezi_levels::campaign().next().unwrap());
    let mut level = Level::new("", first.board);
    level.add_solution(&Solution { title: String::new(), moves: gezi_levels::campaign_solution(0).unwrap().into() });
    player.claim(&[level]);
    let overview = player.wait(Overview::load(&player.tab.client, &StartingPoint::own(start(first.board)))).unwrap();
    assert!(overview.has_played && matches!(overview.goal, Some(Goal::Levels { solved: 1, stars: 0, .. })));
}

#[test]
fn only_the_best_claimed_solutions_are_kept_and_go_into_a_file() {
    let player = Player::new();
    player.claim(&[room(&[POOR])]);
    player.claim(&[room(&[FEW_PUSHES, FEW_MOVES])]);
    assert_eq!(moves_of(&player.room_for_a_file()), [FEW_MOVES, FEW_PUSHES]);
    assert!(!player.export().contains(POOR));
}

#[test]
fn a_claim_that_cannot_read_says_so() {
    let player = Player::new();
    player.browser.failing_reads.set(1);
    assert!(player.wait(imported::claim(&player.tab.client, &[room(&[POOR])])).is_err());
}

#[test]
fn shortened_solutions_merge_to_the_best_by_each_measure() {
    let (player, elsewhere) = (Player::new(), Player::new());
    player.shorten(POOR);
    let backup = player.export();
    Player::of(&player.browser).shorten(FEW_MOVES);
    player.shorten(POOR);
    assert_eq!(player.shortened(), [FEW_MOVES]);
    elsewhere.shorten(FEW_PUSHES);
    [backup, elsewhere.export()].iter().for_each(|export| player.import(export));
    assert_eq!(player.reload().shortened(), [FEW_MOVES, FEW_PUSHES]);
}

#[test]
fn a_shortened_solution_never_becomes_the_players_own() {
    let (player, key) = (Player::new(), content_key(ROOM));
    player.shorten("RRurD");
    assert!(!player.progress().is_solved(&key) && !imported::can_claim(&[player.room_for_a_file()]));

    go(&mut player.open(ROOM), POOR);
    assert_eq!(player.progress().best(&key).unwrap().map(|best| best.moves), [15, 15]);
    let level = player.room_for_a_file();
    let titles: Vec<_> = level.solutions().into_iter().map(|solution| solution.title).collect();
    assert_eq!(titles, ["Solution 15/5", "Solution 5/3 (shortened by Gezi)"]);
    let elsewhere = player.elsewhere();
    elsewhere.claim(&[level]);
    assert_eq!(letters(elsewhere.wait(imported::load(&elsewhere.tab.client, &key)).unwrap()), [POOR]);
}

#[test]
fn every_game_that_solved_a_level_gives_its_moves() {
    let player = Player::new();
    let mut game = player.open(ROOM);
    for moves in [POOR, FEW_PUSHES, FEW_MOVES, "R"] {
        game.start_again();
        go(&mut game, moves);
    }
    let played = player.wait(player.progress().played(&player.tab.client, &content_key(ROOM))).unwrap();
    assert_eq!(letters(played), [FEW_MOVES, FEW_PUSHES, POOR]);
}

#[test]
fn an_export_tells_the_players_solutions_from_those_that_came_with_the_levels() {
    let player = Player::new();
    let given = file(&[("", 1, &["rR"]), ("", 2, &["rlrrR"]), ("", 3, &["rrrR"])]);
    let exported = |mut collection: Collection| {
        player.wait(player.progress().add_best_to(&player.tab.client, &mut collection)).unwrap();
        collection
    };
    assert_eq!(exported(given.clone()), given);
    go(&mut player.open(&board(1)), "rR");
    go(&mut player.open(&board(2)), "rrlrR");
    let (file, elsewhere) = (exported(given), player.elsewhere());
    assert_eq!(exported(file.clone()), file);
    elsewhere.claim(&file.levels);
    let claimed = |n| letters(elsewhere.wait(imported::load(&elsewhere.tab.client, &content_key(&board(n)))).unwrap());
    assert_eq!([1, 2, 3].map(claimed), [vec!["rR"], vec!["rrlrR"], vec![]]);
}

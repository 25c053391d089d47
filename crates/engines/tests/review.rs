//! The review of 2048: its reasons against the rules, and its turning point against known blunders.
//! `-- --nocapture` prints the figures.

mod coached_games;

use coached_games::{WEIGHTS, advise, game, start};
use gezi_engines::twenty48::{Advice, Coach, Reason, Review};
use gezi_rules::twenty48::{Board, Setup, Tile};
use gezi_rules::{Action, Cell, Direction, Session, Status};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use std::collections::{BTreeMap, BTreeSet};

const REVIEW_NODES: u64 = 2000;

fn slides(board: &Board) -> Vec<Direction> {
    Direction::ALL.into_iter().filter(|&way| board.slid(way).is_some()).collect()
}

/// A beginner's habit: down or left, whichever scores more, else right, else up.
fn into_the_corner(board: &Board) -> Direction {
    let scored = [Direction::Left, Direction::Down].into_iter().filter_map(|way| Some((way, board.slid(way)?.1)));
    let way_out = if board.slid(Direction::Right).is_some() { Direction::Right } else { Direction::Up };
    scored.max_by_key(|scored| scored.1).map_or(way_out, |scored| scored.0)
}

/// Checks a reason with the rules' own boards.
struct Checker<'a> {
    setup: &'a Setup,
    board: &'a Board,
}

fn value(board: &Board, cell: Cell) -> u64 {
    board.tile(cell).map_or(0, Tile::value)
}

fn cells_with(board: &Board, number: u64) -> Vec<Cell> {
    board.grid().cells().filter(|&cell| value(board, cell) == number).collect()
}

fn destination(board: &Board, way: Direction, cell: Cell) -> Cell {
    board.travels(way).iter().find(|travel| travel.from == cell).unwrap().to
}

fn merges(board: &Board, way: Direction, number: u64) -> bool {
    let ends: Vec<_> = board.travels(way).into_iter().filter(|travel| value(board, travel.from) == number).collect();
    ends.iter().any(|one| ends.iter().any(|other| one.from != other.from && one.to == other.to))
}

fn is_corner(board: &Board, cell: Cell) -> bool {
    let (grid, (row, col)) = (board.grid(), board.grid().locate(cell));
    [0, grid.rows() - 1].contains(&row) && [0, grid.cols() - 1].contains(&col)
}

/// The smallest neighbour of each tile with this number.
fn walls(board: &Board, number: u64) -> Vec<u64> {
    let around = |cell| Direction::ALL.into_iter().filter_map(move |way| board.grid().step(cell, way));
    cells_with(board, number).into_iter().map(|cell| around(cell).map(|it| value(board, it)).min().unwrap()).collect()
}

impl Checker<'_> {
    /// Every board that can follow a move, with its chance.
    fn outcomes(&self, board: &Board, way: Direction) -> Vec<(Board, f64)> {
        assert_eq!(self.setup.tiles_per_move, 1);
        let (slid, mut outcomes) = (board.slid(way).unwrap().0, Vec::new());
        let (gaps, total) = (cells_with(&slid, 0), self.setup.spawn.iter().map(|spawn| spawn.1).sum::<u32>());
        for (&gap, &(tile, weight)) in gaps.iter().flat_map(|gap| self.setup.spawn.iter().map(move |it| (gap, it))) {
            let mut values: Vec<_> = slid.grid().cells().map(|cell| value(&slid, cell)).collect();
            values[gap.index()] = tile.value();
            let session = start(&format!(r#"{{"board":{:?}}}"#, Vec::from_iter(values.chunks(slid.grid().cols()))), 0);
            outcomes.push((game(&session).board().clone(), f64::from(weight) / f64::from(total) / gaps.len() as f64));
        }
        outcomes
    }

    fn chance(&self, way: Direction, holds: impl Fn(&Board) -> bool) -> f64 {
        self.outcomes(self.board, way).iter().filter(|outcome| holds(&outcome.0)).map(|outcome| outcome.1).sum()
    }

    /// The best chance that something still slides after so many moves.
    fn survival(&self, board: &Board, way: Direction, moves: u8) -> f64 {
        let go_on = |next: &Board, way| if moves == 1 { 1.0 } else { self.survival(next, way, moves - 1) };
        let best = |next: &Board| {
            slides(next)
                .into_iter()
                .fold(0.0, |best, way| if best > 1.0 - 1e-12 { best } else { go_on(next, way).max(best) })
        };
        self.outcomes(board, way).iter().map(|(next, chance)| chance * best(next)).sum()
    }

    /// The corner of the one largest tile, which has this number.
    fn home(&self, tile: u64) -> Option<Cell> {
        let [cell] = cells_with(self.board, tile)[..] else { return None };
        (self.board.max_tile()?.value() == tile && is_corner(self.board, cell)).then_some(cell)
    }

    fn confirms(&self, reason: Reason, played: Direction, better: Direction) -> bool {
        let (board, same) = (self.board, |a: f64, b: f64| (a - b).abs() < 1e-9);
        let [after, after_better] = [played, better].map(|way| board.slid(way).unwrap().0);
        let can_reach = |next: &Board, from, to| slides(next).into_iter().any(|way| destination(next, way, from) == to);
        match reason {
            Reason::Risk { moves, chance, otherwise } => {
                let risk = |way| 1.0 - self.survival(board, way, moves);
                chance > otherwise && same(chance, risk(played)) && same(otherwise, risk(better))
            }
            Reason::LeavesCorner { tile, kept_out } => self.home(tile).is_some_and(|home| {
                let away = destination(board, played, home);
                let is_exact = |stated| same(stated, self.chance(played, |next| !can_reach(next, away, home)));
                !is_corner(board, away) && destination(board, better, home) == home && kept_out.is_none_or(is_exact)
            }),
            Reason::ForcedOut { tile, chance, otherwise } => self.home(tile).is_some_and(|home| {
                let forced = |way| self.chance(way, |next| !slides(next).is_empty() && !can_reach(next, home, home));
                let stays = [played, better].iter().all(|&way| destination(board, way, home) == home);
                stays && chance > otherwise && same(chance, forced(played)) && same(otherwise, forced(better))
            }),
            Reason::MissedMerge { tile } => {
                let is_lined_up = Direction::ALL.iter().any(|&way| merges(&after, way, tile));
                merges(board, better, tile) && !merges(board, played, tile) && !is_lined_up
            }
            Reason::Wedged { tile, among } => {
                let is_free = |board| walls(board, tile).iter().all(|&wall| wall < 8 * tile);
                among >= 8 * tile && walls(&after, tile).contains(&among) && is_free(board) && is_free(&after_better)
            }
            Reason::Parted { tile } => {
                let distance = |board: &Board| {
                    let ([one], [other]) = (&cells_with(board, tile)[..], &cells_with(board, tile / 2)[..]) else {
                        return 0;
                    };
                    let [one, other] = [one, other].map(|&cell| board.grid().locate(cell));
                    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
                };
                distance(board) == 1 && distance(&after_better) == 1 && distance(&after) > 1
            }
            Reason::MissedCorner { tile } => {
                let [cell] = cells_with(board, tile)[..] else { return false };
                let ends_in_corner = |way| is_corner(board, destination(board, way, cell));
                let is_largest = board.max_tile().unwrap().value() == tile;
                is_largest && !is_corner(board, cell) && ends_in_corner(better) && !ends_in_corner(played)
            }
            Reason::Cramped { empty, otherwise } => {
                let counted = [&after, &after_better].map(|board| cells_with(board, 0).len() as u8);
                empty < otherwise && counted == [empty, otherwise]
            }
        }
    }
}

#[test]
fn each_reason_for_a_thousand_mistakes_holds_by_the_rules() {
    let setups = [
        "{}",
        "{}",
        r#"{"rows":3,"cols":3}"#,
        r#"{"spawn":[[2,1],[4,1]]}"#,
        r#"{"rows":3,"cols":5,"spawn":[[2,5],[4,2],[16,1]]}"#,
        r#"{"tiles_per_move":2}"#,
        r#"{"rows":2,"cols":4}"#,
    ];
    let (mut coach, mut dice) = (Coach::new(Some(&WEIGHTS)), Pcg32::new(1, 1));
    // Of the mistakes that a review points out, how many there are and how many have a reason.
    let (mut shown, mut shown_explained) = (0, 0);
    let (mut mistakes, mut kinds) = (0, BTreeMap::<String, usize>::new());
    for (seed, setup) in (0..).zip(setups.iter().cycle()) {
        let (mut session, mut review, mut explained) = (start(setup, seed), Review::new(), Vec::new());
        while let Some(advice) = advise(&mut coach, &session, 500) {
            let (setup, board) = (game(&session).setup(), game(&session).board());
            let ways = slides(board);
            let played = match (seed % 2, dice.next_u32() % 8) {
                (_, 0) => ways[dice.next_u32() as usize % ways.len()],
                (0, _) | (_, 1 | 2) => into_the_corner(board),
                _ => advice.best,
            };
            review.push(&advice, played);
            if review.moves().last().unwrap().loss >= 0.01 {
                mistakes += 1;
                if let Some(reason) = Reason::find(setup, board, played, advice.best) {
                    let checker = Checker { setup, board };
                    assert!(checker.confirms(reason, played, advice.best), "{reason:?} for {played:?} on {board:?}");
                    assert!(!checker.confirms(reason, advice.best, played), "{reason:?} holds either way round");
                    explained.push(session.cursor());
                    *kinds.entry(format!("{reason:?}").split(' ').next().unwrap().into()).or_default() += 1;
                }
            }
            session.play(Action::Go(played)).unwrap();
        }
        let pointed_out: BTreeSet<_> = review.costliest(3).into_iter().chain(review.turning_point()).collect();
        shown += pointed_out.len();
        shown_explained += explained.iter().filter(|place| pointed_out.contains(place)).count();
        if kinds.values().sum::<usize>() >= 1000 || seed == 2000 {
            break;
        }
    }
    let explained: usize = kinds.values().sum();
    println!("{explained} of {mistakes} mistakes have a reason, and {shown_explained} of the {shown} shown: {kinds:?}");
    assert!(
        explained >= 1000 && shown_explained * 3 >= shown && kinds.len() == 8,
        "{shown_explained} of {shown}: {kinds:?}"
    );
}

/// A game that the engine plays, but for one blunder, with the place of that. It is the first chance after a random move to
/// give away 3% of the outlook, by a deeper search than the review's. `None` unless the game goes on well past it.
fn game_with_a_blunder(coach: &mut Coach, setup: &str, seed: u64, latest: u32) -> Option<(Session, usize)> {
    let (mut session, mut blunder) = (start(setup, seed), None);
    let earliest = 20 + (Pcg32::new(seed, 2).next_u32() % latest) as usize;
    while let Some(advice) =
        advise(coach, &session, 700).filter(|_| session.cursor() < blunder.unwrap_or(earliest) + 200)
    {
        let worst = |advice: &Advice| {
            let outlook = |way: Direction| advice.outlook[way as usize].unwrap();
            let way = slides(game(&session).board()).into_iter().min_by(|&a, &b| outlook(a).total_cmp(&outlook(b)))?;
            (outlook(advice.best) - outlook(way) >= 0.03).then_some(way)
        };
        let is_due = blunder.is_none() && session.cursor() >= earliest && worst(&advice).is_some();
        let bad = is_due.then(|| worst(&advise(coach, &session, 30_000)?)).flatten();
        blunder = blunder.or(bad.map(|_| session.cursor()));
        session.play(Action::Go(bad.unwrap_or(advice.best))).unwrap();
    }
    blunder.filter(|place| session.cursor() > place + 10).map(|place| (session, place))
}

fn review(coach: &mut Coach, played: &Session, is_own: impl Fn(usize) -> bool) -> Review {
    let (mut session, mut review) = (played.restarted(), Review::new());
    for (place, step) in played.steps().iter().enumerate() {
        let (Action::Go(way), Some(advice)) = (step.action, advise(coach, &session, REVIEW_NODES)) else { panic!() };
        if is_own(place) {
            review.push(&advice, way)
        } else {
            review.pass(&advice, way)
        }
        session.play(step.action).unwrap();
    }
    review
}

#[test]
fn the_turning_point_is_the_one_blunder_in_four_games_of_five() {
    const GAMES: usize = 40;
    let mut coach = Coach::new(Some(&WEIGHTS));
    let games: Vec<_> =
        (1000..1400).filter_map(|seed| game_with_a_blunder(&mut coach, "{}", seed, 900)).take(GAMES).collect();
    let found = games.iter().filter(|(game, place)| review(&mut coach, game, |_| true).turning_point() == Some(*place));
    let found = found.count();
    println!("the turning point is the blunder in {found} of {} games", games.len());
    assert!(games.len() == GAMES && found * 5 >= GAMES * 4, "{found} of {}", games.len());
}

fn corner_game(seed: u64) -> Session {
    let mut session = start("{}", seed);
    while session.game().status() == Status::Playing {
        session.play(Action::Go(into_the_corner(game(&session).board()))).unwrap();
    }
    session
}

#[test]
fn a_corner_game_seldom_turns_at_its_last_move() {
    let mut coach = Coach::new(Some(&WEIGHTS));
    let mut before_the_end = |seed| {
        let review = review(&mut coach, &corner_game(seed), |_| true);
        review.turning_point().map(|place| review.moves().len() - 1 - place)
    };
    let mut distances: Vec<_> = (100..130).filter_map(&mut before_the_end).collect();
    distances.sort_unstable();
    println!("corner games turn so many moves before their last: {distances:?}");
    assert!(distances.len() >= 25 && distances[distances.len() / 2] > 0, "{distances:?}");
}

#[test]
fn moves_that_are_not_the_players_are_no_mistakes_and_leave_the_accuracy_alone() {
    let (mut coach, mut game) = (Coach::new(Some(&WEIGHTS)), corner_game(1));
    let none = review(&mut coach, &game, |_| false);
    assert_eq!((none.accuracy(), none.turning_point(), none.costliest(4)), (None, None, vec![]));
    let early = review(&mut coach, &game, |place| place < 50);
    game.seek(50);
    let alone = review(&mut coach, &Session::replay(&game.record()).unwrap(), |_| true);
    assert!(alone.accuracy().is_some());
    assert_eq!((early.accuracy(), early.costliest(4)), (alone.accuracy(), alone.costliest(4)));
}

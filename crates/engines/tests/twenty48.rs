//! The 2048 coach, against the rules.

mod coached_games;

use coached_games::{WEIGHTS, advise, game, start};
use gezi_engines::twenty48::{Coach, Pace, Position, Review, WEIGHTS_FILE, Weights};
use gezi_rules::{Action, Direction, Session, Status};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use std::time::Duration;

fn gains(session: &Session) -> Vec<(Direction, u64)> {
    Direction::ALL.into_iter().filter_map(|way| Some((way, game(session).board().slid(way)?.1))).collect()
}

type Style = fn(&Session, &mut Coach, &mut Pcg32) -> Direction;
const RANDOM: Style = |session, _, dice| gains(session)[dice.next_u32() as usize % gains(session).len()].0;
const GREEDY: Style = |session, _, _| gains(session).into_iter().max_by_key(|gain| gain.1).unwrap().0;
const ENGINE: Style = |session, coach, _| advise(coach, session, 300).unwrap().best;

fn play(setup: &str, seed: u64, moves: usize, style: Style, mut before: impl FnMut(&Session, Direction)) -> Session {
    let (mut session, mut coach, mut dice) = (start(setup, seed), Coach::new(Some(&WEIGHTS)), Pcg32::new(seed, 1));
    while session.game().status() == Status::Playing && session.cursor() < moves {
        let direction = style(&session, &mut coach, &mut dice);
        before(&session, direction);
        session.play(Action::Go(direction)).unwrap();
    }
    session
}

#[test]
fn the_same_position_gets_the_same_advice_whatever_the_seed_and_whatever_was_asked_before() {
    for board in ["[[2,4,8,64],[0,2,16,32],[0,0,4,4],[0,0,0,2]]", "[[2,4,8],[0,2,16],[0,0,4]]"] {
        let setup = format!(r#"{{"board":{board}}}"#);
        let mut coach = Coach::new(Some(&WEIGHTS));
        let first = advise(&mut coach, &start(&setup, 1), 20_000).unwrap();
        advise(&mut coach, &start(&setup.replace("16", "0"), 2), 20_000).unwrap();
        assert_eq!(advise(&mut coach, &start(&setup, 3), 20_000), Some(first));
    }
}

#[test]
fn it_rates_just_the_moves_that_the_rules_allow_on_every_kind_of_board() {
    let setups = [
        "{}",
        r#"{"rows":2,"cols":2}"#,
        r#"{"rows":2,"cols":12}"#,
        r#"{"rows":7,"cols":3,"tiles_per_move":8}"#,
        r#"{"rows":12,"cols":12,"start_tiles":140}"#,
        r#"{"spawn":[[1048576,1]]}"#,
        r#"{"spawn":[[2,1],[8,10000],[64,3],[1024,1]]}"#,
        r#"{"spawn":[[4,1],[16,1]],"start_tiles":15}"#,
        r#"{"board":[[1099511627776,1099511627776,65536,32768],[2,4,8,32768],[0,0,0,0],[0,0,0,2]]}"#,
        r#"{"board":[[131072,65536,32768,16384],[1024,2048,4096,8192],[512,256,128,64],[4,8,16,32]]}"#,
        r#"{"board":[[65536,32768,16384,8192],[512,1024,2048,4096],[256,128,64,32],[4,4,8,16]]}"#,
    ];
    let mut coach = Coach::new(Some(&WEIGHTS));
    for (seed, setup) in (0..).zip(setups) {
        let end = play(setup, seed, 120, RANDOM, |session, _| {
            let advice = advise(&mut coach, session, 200).unwrap();
            let rated: Vec<_> =
                Direction::ALL.into_iter().filter(|&way| advice.outlook[way as usize].is_some()).collect();
            assert_eq!(rated, gains(session).iter().map(|gain| gain.0).collect::<Vec<_>>(), "{setup}");
            let best = advice.outlook[advice.best as usize].unwrap();
            assert!(best <= 1.0 && advice.outlook.iter().flatten().all(|outlook| (0.0..=best).contains(outlook)));
        });
        assert_eq!(advise(&mut coach, &end, 200).is_none(), end.game().status() == Status::Over, "{setup}");
    }
}

#[test]
fn it_sees_a_certain_loss() {
    // Right leaves one gap, among tiles that match nothing. Left leads on to 16 + 16.
    let setup = r#"{"board":[[512,256,128,64],[256,128,64,32],[512,16,32,128],[64,8,8,256]]}"#;
    for mut coach in [Coach::new(Some(&WEIGHTS)), Coach::new(None)] {
        let advice = advise(&mut coach, &start(setup, 0), 1000).unwrap();
        assert_eq!((advice.best, advice.outlook[Direction::Right as usize]), (Direction::Left, Some(0.0)));
    }
}

#[test]
fn the_tuned_search_plays_on_past_32768() {
    let setup = r#"{"board":[[65536,32768,16384,0],[0,0,0,0],[0,0,0,0],[0,0,0,2]]}"#;
    assert!(Position::of(game(&start(setup, 0))).uses_weights());
    let long_games = (0..5).filter(|&seed| play(setup, seed, 500, ENGINE, |_, _| ()).cursor() == 500).count();
    assert!(long_games >= 4, "{long_games}");
}

#[test]
fn it_outplays_a_greedy_player_on_other_boards() {
    for setup in [r#"{"rows":3,"cols":3}"#, r#"{"rows":3,"cols":5}"#, r#"{"tiles_per_move":2}"#] {
        let total = |style| (0..4).map(|seed| play(setup, seed, 1500, style, |_, _| ()).game().score()).sum::<u64>();
        assert!(total(ENGINE) > 2 * total(GREEDY), "{setup}");
    }
}

#[test]
fn accuracy_ranks_random_below_greedy_below_the_engine() {
    for setup in ["{}", r#"{"rows":3,"cols":4}"#] {
        let mut coach = Coach::new(Some(&WEIGHTS));
        let accuracies = [RANDOM, GREEDY, ENGINE].map(|style| {
            let accuracy = |seed| {
                let mut review = Review::new();
                play(setup, seed, 200, style, |at, played| review.push(&advise(&mut coach, at, 1000).unwrap(), played));
                let losses: Vec<_> = review.costliest(3).iter().map(|&place| review.moves()[place].loss).collect();
                assert!(losses.is_sorted_by(|a, b| a >= b) && losses.iter().all(|&loss| loss > 0.0));
                assert!(review.moves().iter().all(|verdict| verdict.loss <= *losses.first().unwrap_or(&0.0)));
                review.accuracy().unwrap()
            };
            (0..6).map(accuracy).sum::<f32>() / 6.0
        });
        assert!(accuracies.is_sorted_by(|a, b| a + 0.05 < *b), "{setup}: {accuracies:?}");
    }
}

#[test]
fn threads_share_a_search_and_a_search_can_be_stopped() {
    let session = start(r#"{"board":[[2,4,8,64,0],[0,2,16,32,0],[0,0,4,4,0]]}"#, 0);
    let mut coach = Coach::new(None).with_threads(3);
    let shared = advise(&mut coach, &session, 200_000).unwrap();
    assert!(shared.nodes > 30_000 && shared.nodes < 210_000, "{}", shared.nodes);
    assert_eq!(advise(&mut coach, &session, 200_000), Some(shared));
    assert_eq!(advise(&mut Coach::new(None), &session, 200_000).unwrap().best, shared.best);
    assert!(coach.advise(&Position::of(game(&session)), u64::MAX, &|| false).unwrap().nodes < 5000);
}

#[test]
fn a_pace_spends_what_easy_moves_save_and_no_more() {
    let (mut pace, mut total) = (Pace::new(Duration::from_millis(1)), Duration::ZERO);
    for number in 0..30_000 {
        let nodes = if number % 3 == 0 { pace.nodes() } else { 100 };
        let time = Duration::from_nanos(nodes * 50);
        pace.spent(nodes, time);
        total += time;
    }
    assert!((29_500..=30_000).contains(&total.as_millis()), "{total:?}");
}

#[test]
fn the_weights_are_small_enough_and_a_damaged_file_is_refused() {
    assert!(WEIGHTS_FILE.len() <= 3_000_000);
    let mut changed = WEIGHTS_FILE.to_vec();
    changed[WEIGHTS_FILE.len() / 2] ^= 1;
    for file in [&changed[..], &WEIGHTS_FILE[..1000], b"<html>", b""] {
        assert!(Weights::from_bytes(file).is_err());
    }
}

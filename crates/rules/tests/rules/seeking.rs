//! Seeking in games that are long enough for a session to keep checkpoints.

use crate::support::action;
use gezi_rules::{Action, Direction, GameKind, Record, Session, snake, twenty48};
use rand_core::RngCore;
use rand_pcg::Pcg32;

const LENGTH: usize = 13_000;

/// Plays on from the cursor, and keeps the result after each action.
fn play_on(session: &mut Session, reports: &mut Vec<String>, next: &mut dyn FnMut() -> Action) {
    reports.truncate(session.cursor() + 1);
    for _ in 0..LENGTH * 3 {
        if session.cursor() < LENGTH && session.play(next()).is_ok() {
            reports.push(session.report());
        }
    }
    assert_eq!(session.cursor(), LENGTH);
}

fn seeks_everywhere(session: &mut Session, reports: &[String]) {
    let around_checkpoints = [12_288, 8192, 4096].into_iter().flat_map(|at| [at + 1, at, at - 1]);
    for cursor in (LENGTH - 20..LENGTH).rev().chain(around_checkpoints).chain([0, 9000, 8999, LENGTH]) {
        session.seek(cursor);
        assert_eq!(session.report(), reports[cursor], "seeking to {cursor}");
    }
}

fn check(kind: &'static GameKind, setup: &str, next: &mut dyn FnMut() -> Action) {
    let mut session = Session::replay(&Record::new(kind, setup, 3).unwrap()).unwrap();
    let mut reports = vec![session.report()];
    // Each round but the first plays other actions in place of the later ones.
    for branch in [0, 8192, 4095] {
        session.seek(branch);
        play_on(&mut session, &mut reports, next);
        seeks_everywhere(&mut session.clone(), &reports);
        seeks_everywhere(&mut session, &reports);
    }
}

#[test]
fn a_long_game_of_2048_is_the_same_by_every_way() {
    for undos in ["0", "999", "null"] {
        let (setup, mut random) = (format!(r#"{{"rows":8,"cols":8,"hammers":999,"undos":{undos}}}"#), Pcg32::new(1, 1));
        check(&twenty48::KIND, &setup, &mut || action(random.next_u32() as u16));
    }
}

#[test]
fn a_long_game_of_snake_is_the_same_by_every_way() {
    // The snake sweeps the board, and from each branch on it turns down at other columns.
    let mut ticks = 0;
    check(&snake::KIND, r#"{"rows":64,"cols":64,"wrap":true}"#, &mut || {
        ticks += 1;
        Action::Go(if ticks % 60 == 0 { Direction::Down } else { Direction::Right })
    });
}

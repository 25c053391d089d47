//! `gezi autoplay` plays games that `gezi verify` agrees with.

use crate::support::{finish, gezi, objects, reading};

fn autoplay(flags: &str) -> (i32, String, String) {
    finish(&mut gezi(&["autoplay"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>()))
}

#[test]
fn games_come_in_order_and_replay_to_their_scores() {
    for game in [r#"2048 --nodes 100 --setup {"rows":3,"cols":3}"#, r#"snake --setup {"rows":6,"cols":6}"#] {
        let games = |threads| objects(&autoplay(&format!("{game} --games 4 --seed 7 --threads {threads} --json")).1);
        let (alone, side_by_side) = (games(1), games(3));
        let records: String = alone.iter().map(|game| format!("{}\n", game["record"])).collect();
        let verified = objects(&finish(&mut reading("verify", &records, &[])).1);
        assert_eq!(verified.len(), 4);
        for (number, (game, verified)) in alone.iter().zip(&verified).enumerate() {
            assert_eq!(game["record"]["seed"], (7 + number).to_string());
            assert_eq!(game["record"], side_by_side[number]["record"]);
            assert_eq!(game["record"]["meta"]["assisted"], true);
            assert_eq!((&game["score"], &game["moves"]), (&verified["score"], &verified["moves"]));
            assert_ne!(verified["status"], "playing");
            assert!(game["ms"].is_number());
        }
    }
}

#[test]
fn the_summary_has_the_mean_and_the_tile_rates() {
    let (status, summary, errors) = autoplay(r#"2048 --games 2 --ms 0.05 --setup {"target":64,"stop_at_target":true}"#);
    assert_eq!((status, errors.as_str()), (0, ""));
    for words in ["2 won, 0 over", "standard error", "64       reached in 100.0%", "ms a move"] {
        assert!(summary.contains(words), "{summary}");
    }
}

#[test]
fn a_snake_that_cannot_reach_its_fruit_ends() {
    let walled_in = r#"{"rows":4,"cols":6,"fruits":16,"obstacles":[4,10,16,22]}"#;
    let (status, games, _) = autoplay(&format!("snake --json --setup {walled_in}"));
    assert_eq!(status, 0);
    assert!(objects(&games)[0]["moves"].as_u64().unwrap() < 5000);
}

#[test]
fn wrong_usage_is_named() {
    let cases = [
        (r#"2048 --setup {"rows":13}"#, "rows"),
        ("snake --setup [", "--setup"),
        (r#"snake --setup {"stones":true}"#, "does not play with stones"),
        (r#"snake --setup {"portals":true}"#, "portals"),
        (r#"snake --setup {"flip":true}"#, "flip"),
        ("2048 --ms 0", "--ms"),
        ("2048 --ms NaN", "--ms"),
        ("2048 --ms 1 --nodes 5", "--nodes"),
        ("2048 --compare", "--bot"),
        ("2048 --bot=", "expected a command"),
        (r#"snake --bot=true --compare --setup {"flip":true}"#, "flip"),
        ("sokoban", "sokoban"),
    ];
    for (flags, cause) in cases {
        let (status, output, errors) = autoplay(flags);
        assert!(status == 2 && output.is_empty() && errors.contains(cause), "{flags}: {errors}");
    }
}

//! Sending moves.

use std::thread;

use serde_json::{Value, json};

use super::{DETOUR, sokoban_round};
use crate::support::client::text;
use crate::support::database::Database;
use crate::support::games;
use crate::support::room::{Member, endless_round};
use crate::support::server::Server;

on_both_databases!(
    moves_are_only_added,
    a_snake_cannot_outrun_the_clock,
    sokoban_can_undo_and_keeps_the_best_solution,
    two_instances_take_one_games_moves_at_once,
);

fn moves_are_only_added(database: &Database) {
    let server = Server::start(database);
    let mut host = Member::host(&server);
    let (mut ann, mut bo) = (host.admit("Ann"), host.admit("Bo"));
    host.begin(database, endless_round());
    let game = ann.game(0);
    let actions = text(&games::play(&game, 6000)["actions"]);
    let taken = |length| json!({"length": length, "score": games::replay(&games::play(&game, length)).game().score()});
    assert_eq!(ann.moves(&game, 0, &actions[..10]).is(200), taken(10));
    assert_eq!(ann.moves(&game, 5, &actions[5..20]).is(200), taken(20));
    let before = database.dump();
    for (from, again) in [(0, &actions[..10]), (20, ""), (3, "")] {
        assert_eq!(ann.moves(&game, from, again).is(200), taken(20));
    }
    assert_eq!(ann.moves(&game, 21, "L").refused(409, "gap")["length"], 20);
    assert_eq!(ann.moves(&game, 19, "Z").refused(409, "changed")["length"], 20);
    assert_eq!(ann.moves(&game, 20, &format!("{}Z", &actions[20..5000])).refused(422, "bad_record")["at"], 5000);
    ann.moves(&game, 20, "x").refused(422, "bad_record");
    ann.moves(&game, 20, &"L".repeat(50_001)).refused(413, "too_large");
    bo.moves(&game, 20, &actions[20..21]).refused(404, "no_such_game");
    assert_eq!(database.dump(), before);

    assert_eq!(ann.moves(&game, 20, &actions[20..5990]).is(200), taken(5990));
    let again = ann.game(0);
    assert_eq!((&again["record"]["actions"], &again["length"]), (&json!(actions[..5990]), &json!(5990)));
    assert_eq!(ann.get("/me").is(200)["score"], taken(5990)["score"]);

    // A move that is on its way at the bell counts. The edit keeps a slow machine within the 2 seconds.
    host.post("/end", Value::Null).is(204);
    host.pass_time(database, -60_000);
    ann.moves(&game, 5990, &actions[5990..5995]).is(200);
    let room = host.get("").is(200);
    assert_eq!((&room["state"], &room["settled"]), (&json!("ended"), &json!(false)));
    host.pass_time(database, 62_001);
    assert_eq!(ann.moves(&game, 5995, &actions[5995..]).refused(409, "round_over")["length"], 5995);
    assert_eq!(host.table("standings", &["score"]), json!([[taken(5995)["score"]], [0]]));
}

fn a_snake_cannot_outrun_the_clock(database: &Database) {
    let server = Server::start(database);
    let mut host = Member::host(&server);
    // Each tick takes 2 seconds. It eats at most a row's few fruits, and so never meets its tail.
    let setup = json!({"cols": 64, "rows": 64, "wrap": true, "start_ms": 2000, "floor_ms": 2000});
    host.begin(database, json!({"game": "snake", "setup": setup, "seconds": 600}));
    host.pass_time(database, 300_000);
    let mut late = host.admit("Late");
    let (first, second) = (late.game(0), late.game(1));
    assert_eq!(late.moves(&first, 0, "200R").refused(422, "too_fast")["length"], 0);
    assert_eq!(late.moves(&first, 0, "100R").is(200)["length"], 100);
    late.moves(&second, 0, "100R").refused(422, "too_fast");
    late.moves(&second, 0, "51R").is(200);
    assert_eq!(late.moves(&first, 90, "10R").is(200)["length"], 100);

    assert_eq!(late.game(1)["record"]["actions"], "51R");
    host.pass_time(database, 200_000);
    late.moves(&second, 51, "100R").is(200);
}

fn sokoban_can_undo_and_keeps_the_best_solution(database: &Database) {
    let servers = [Server::start(database), Server::start(database)];
    let mut host = Member::host(&servers[0]);
    let mut ann = host.admit("Ann");
    let mut elsewhere = ann.at(&servers[1].address);
    host.begin(database, sokoban_round());
    ann.post("/games", json!({"level": 2})).refused(404, "no_such_game");
    let game = ann.level(1);
    assert_eq!(ann.line(&game, 1, 0, "urr").is(200)["length"], 3);
    assert_eq!(elsewhere.line(&game, 3, 1, "d").is(200)["length"], 2);
    assert_eq!(ann.line(&game, 2, 3, "r").is(200)["length"], 2);
    assert_eq!(ann.line(&game, 4, 3, "r").refused(409, "gap")["length"], 2);
    // A line that is refused takes nothing back.
    assert_eq!(ann.line(&game, 4, 0, "dd").refused(422, "bad_record")["at"], 1);
    let again = ann.level(1);
    assert_eq!((&again["record"]["actions"], &again["seq"]), (&json!("ud"), &json!(3)));

    let mut standing = || host.table("standings", &["score", "pushes"]);
    ann.line(&game, 5, 0, DETOUR).is(200);
    assert_eq!(standing(), json!([[1, 4]]));
    assert_eq!(elsewhere.line(&game, 6, 0, "").is(200)["length"], 0);
    assert_eq!(standing(), json!([[1, 4]]));
    ann.line(&game, 7, 0, "RR").is(200);
    elsewhere.line(&game, 8, 0, DETOUR).is(200);
    assert_eq!(standing(), json!([[1, 2]]));
    host.settle(database);
    assert_eq!(host.get("/rounds/1/winner").is(200)["record"]["actions"], "RR");
}

fn two_instances_take_one_games_moves_at_once(database: &Database) {
    let servers = [Server::start(database), Server::start(database)];
    let mut host = Member::host(&servers[0]);
    let mut ann = host.admit("Ann");
    host.begin(database, endless_round());
    let game = ann.game(0);
    let record = games::play(&game, 60);
    let actions = text(&record["actions"]);
    thread::scope(|scope| {
        for (server, step) in servers.iter().cycle().zip(1..=4) {
            let (mut ann, game, actions) = (ann.at(&server.address), &game, &actions);
            scope.spawn(move || {
                for from in (0..60).step_by(step) {
                    let taken = ann.moves(game, from, &actions[from..from + step]).is(200);
                    assert!(taken["length"].as_u64().unwrap() as usize >= from + step);
                }
            });
        }
    });
    for server in &servers {
        assert_eq!(ann.at(&server.address).game(0)["record"], record);
        assert_eq!(ann.at(&server.address).get("/me").is(200)["score"], games::replay(&record).game().score());
    }
}

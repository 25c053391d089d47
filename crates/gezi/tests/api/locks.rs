//! On PostgreSQL, writes take turns only where they meet.

use std::thread;
use std::time::{Duration, Instant};

use postgres::NoTls;
use serde_json::json;

use crate::sokoban::campaign;
use crate::support::bouncer::Bouncer;
use crate::support::client::{Client, text};
use crate::support::database::Database;
use crate::support::games::{self, CLASSIC, LARGE};
use crate::support::server::{Server, UNLIMITED, can_serve};
use crate::support::syncing::{Device, item};

const EVERYTHING: i64 = 1734703721;

/// Runs a case on a new database, by its own address and then by way of PgBouncer.
fn direct_and_pooled(case: impl Fn(&Database, &dyn Fn() -> Server)) {
    for is_pooled in [false, true] {
        let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
        let bouncer = is_pooled.then(|| Bouncer::before(database.cluster())).flatten();
        let url = bouncer.as_ref().map_or(database.location.clone(), |bouncer| database.through(bouncer.port));
        case(&database, &|| Server::with(&database, UNLIMITED, &["--db", &url]));
    }
}

/// Holds locks as another instance would in the middle of a write, until it is dropped.
fn hold(database: &Database, names: &[String]) -> postgres::Client {
    let mut other = postgres::Client::connect(&database.location, NoTls).unwrap();
    other.batch_execute(&format!("BEGIN; SELECT pg_advisory_xact_lock_shared({EVERYTHING})")).unwrap();
    for name in names {
        let key = format!("('x' || left(encode(sha256('{name}'), 'hex'), 16))::bit(64)::bigint");
        other.batch_execute(&format!("SELECT pg_advisory_xact_lock({key})")).unwrap();
    }
    other
}

fn until_a_writer_waits(database: &Database) {
    let waiting = "SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database
        WHERE datname = current_database() AND locktype = 'advisory' AND NOT granted";
    let start = Instant::now();
    while database.sql(waiting).is_empty() {
        assert!(start.elapsed() < Duration::from_secs(30), "no writer waits");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_held_board_holds_up_only_its_own_writes() {
    direct_and_pooled(|database, start| {
        let server = start();
        let (mut ann, mut bo) = (server.player("Ann"), server.player("Bo"));
        bo.play(CLASSIC, 5);
        // More locks than the instance has writers.
        let levels = [0, 1, 2].map(campaign);
        let boards = levels.iter().map(|(board, ..)| board.as_str()).chain([CLASSIC]);
        let other = hold(database, &boards.map(|board| format!("board {board}")).collect::<Vec<_>>());
        thread::scope(|scope| {
            let mut again = ann.at(&server.address);
            scope.spawn(move || again.play(CLASSIC, 10));
            scope.spawn(move || bo.delete("players/me").is(204));
            for (board, level, solution) in &levels {
                let mut again = ann.at(&server.address);
                scope.spawn(move || again.solve(board, level, solution).is(201));
            }
            until_a_writer_waits(database);
            // These share the player, and the board of levels solved, with writes that wait.
            let (board, level, solution) = campaign(3);
            ann.solve(&board, level, solution).is(201);
            ann.play(LARGE, 10);
            server.player("Cy").play(LARGE, 10);
            ann.get("/healthz").is(200);
            assert_eq!((ann.names(CLASSIC), ann.names(&levels[0].0)), (vec!["Bo".into()], vec![]));
            drop(other);
        });
        assert_eq!(ann.names(CLASSIC), ["Ann"]);
        assert_eq!(ann.page("sokoban-solved")["me"]["value"], 4);
    });
}

#[test]
fn a_sync_waits_only_for_its_own_player() {
    direct_and_pooled(|database, start| {
        let server = start();
        let [mut ann, mut bo] = ["Ann", "Bo"].map(|name| Device::join(&server, name));
        let id = ann.client.get("players/me").is(200)["id"].clone();
        let mut other = hold(database, &[format!("player {id}")]);
        other.batch_execute(&format!("UPDATE sync_accounts SET bytes = bytes WHERE player = {id}")).unwrap();
        thread::scope(|scope| {
            let mut again = ann.at(&server);
            scope.spawn(move || again.store([item("a", 10)]));
            until_a_writer_waits(database);
            bo.store([item("b", 10)]);
            assert!(ann.everything().is_empty());
            drop(other);
        });
        assert_eq!(ann.everything(), [item("a", 10)]);
    });
}

#[test]
fn a_held_room_or_board_holds_up_no_other_room() {
    direct_and_pooled(|database, start| {
        let server = start();
        let open = || text(&server.visitor().post("rooms", json!({})).is(201)["code"]);
        let join = |code: &str| server.visitor().post(&format!("rooms/{code}/players"), json!({"name": "Bo"})).is(201);
        let (mut ann, held) = (server.player("Ann"), open());
        let other = hold(database, &[format!("room {held}"), format!("board {CLASSIC}")]);
        thread::scope(|scope| {
            scope.spawn(|| join(&held));
            until_a_writer_waits(database);
            scope.spawn(|| ann.play(CLASSIC, 10));
            join(&open());
            server.player("Cy").play(LARGE, 10);
            assert_eq!(database.sql("SELECT count(*) FROM room_players"), [["1"]]);
            drop(other);
        });
    });
}

#[test]
fn a_writer_of_the_first_release_keeps_all_others_out() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let server = Server::start(&database);
    let mut old = postgres::Client::connect(&database.location, NoTls).unwrap();
    old.batch_execute(&format!("BEGIN; SELECT pg_advisory_xact_lock({EVERYTHING})")).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| server.player("Ann"));
        until_a_writer_waits(&database);
        assert!(database.sql("SELECT id FROM players").is_empty());
        drop(old);
    });
}

#[test]
fn a_write_that_loses_a_deadlock_is_run_again() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let server = Server::start(&database);
    database.sql(
        "CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE deadlock_detected; END';
        CREATE TRIGGER lose BEFORE INSERT ON players FOR EACH ROW WHEN (NEW.id < 3 OR NEW.name = 'Never')
        EXECUTE FUNCTION lose()",
    );
    assert_eq!(server.visitor().join("Ann")["id"], 3);
    server.visitor().post("players", json!({"name": "Never"})).refused(503, "unavailable");
}

/// Each finds the rows that are wrong.
const FAULTS: [&str; 5] = [
    // A block's size is the number of standings from its start to the next block's.
    "WITH counted AS (SELECT s.period, s.board, b.sort_key, b.score_id, count(*) FROM standings s LEFT JOIN LATERAL (
        SELECT * FROM blocks WHERE (period, board) = (s.period, s.board) AND (sort_key, score_id) <= (s.sort_key, s.score_id)
        ORDER BY sort_key DESC, score_id DESC LIMIT 1) b ON true GROUP BY 1, 2, 3, 4)
    (TABLE counted EXCEPT TABLE blocks) UNION ALL (TABLE blocks EXCEPT TABLE counted)",
    "WITH ranked AS (SELECT s.* FROM scores s JOIN players p ON p.id = player WHERE hidden + banned = 0),
    due AS (SELECT contest, player, min(-score) FROM ranked WHERE contest LIKE '2048-%' GROUP BY 1, 2
        UNION SELECT contest || '-moves', player, min(moves) FROM ranked WHERE contest LIKE 'sokoban-%' GROUP BY 1, 2
        UNION SELECT contest || '-pushes', player, min(pushes) FROM ranked WHERE contest LIKE 'sokoban-%' GROUP BY 1, 2
        UNION SELECT 'sokoban-solved', player, -count(DISTINCT contest) FROM ranked WHERE contest LIKE 'sokoban-%' GROUP BY 2),
    found AS (SELECT board, player, sort_key FROM standings WHERE period = 0)
    (TABLE due EXCEPT TABLE found) UNION ALL (TABLE found EXCEPT TABLE due)",
    "SELECT * FROM standings WHERE score_id NOT IN (SELECT id FROM scores)",
    "SELECT player FROM scores UNION SELECT player FROM tickets UNION SELECT player FROM sessions
    EXCEPT SELECT id FROM players",
    "SELECT player FROM tickets WHERE accepted = -1 GROUP BY 1 HAVING count(*) > 10",
];

/// Plays on every board, and on after a ban or a deletion, which only those may refuse.
fn play_on(player: &mut Client, turn: usize) {
    let check = |status| assert!([200, 201, 401, 403, 404, 409].contains(&status), "{status}");
    for round in turn..turn + 3 {
        let ticket = player.post("tickets", json!({"board": ([CLASSIC, LARGE][round % 2])}));
        check(ticket.status);
        if ticket.status == 201 {
            check(player.submit(&ticket.body, &games::play(&ticket.body, 5 + round * 7 % 30)).status);
        }
        let (board, level, solution) = campaign(round % 4);
        check(player.solve(&board, level, solution).status);
        check(player.send("PATCH", "players/me", r#"{"name": "Renamed"}"#).status);
    }
}

#[test]
fn two_instances_at_once_keep_ranks_and_blocks_true() {
    direct_and_pooled(|database, start| {
        let servers = [start(), start()];
        let mut players: Vec<_> = (0..12).map(|_| servers[0].player("Player")).collect();
        // The first split of a block comes at 64 entries.
        database.seed(LARGE, 63, 10, 63);
        players.extend((0..8).map(|_| servers[1].player("Player")));
        thread::scope(|scope| {
            for (number, player) in players.iter().enumerate() {
                for (side, server) in servers.iter().enumerate() {
                    let mut player = player.at(&server.address);
                    scope.spawn(move || {
                        play_on(&mut player, number + side);
                        match (number % 5, side) {
                            (0, 0) => _ = player.delete("players/me").is(204),
                            (1, 0) => {
                                let id = text(&player.get("players/me").is(200)["id"]);
                                database.admin(&["ban", &id]);
                                if number % 2 == 0 {
                                    database.admin(&["ban", &id, "--undo"]);
                                }
                            }
                            (2, _) => (0..8).for_each(|_| _ = player.post("tickets", json!({"board": CLASSIC}))),
                            _ => play_on(&mut player, number + 3),
                        }
                    });
                }
            }
        });
        for faults in FAULTS {
            assert_eq!(database.sql(faults), [[""; 0]; 0], "{faults}");
        }
        let page = servers[0].visitor().page(LARGE);
        assert_eq!(page["total"], 63 + 8 - 4 - 2);
        assert!(database.sql(&format!("SELECT size FROM blocks WHERE period = 0 AND board = '{LARGE}'")).len() > 1);
        let log = std::fs::read_to_string(database.path("log")).unwrap();
        assert!(!log.contains("the database failed"), "{log}");
    });
}

//! How much a room, an address and a token may have.

use std::thread;

use serde_json::{Value, json};

use super::access::routes;
use super::sokoban_round;
use crate::support::client::text;
use crate::support::database::Database;
use crate::support::games;
use crate::support::room::{Member, endless_round};
use crate::support::server::{Server, can_serve};

on_both_databases!(what_a_room_stores_is_bounded);

fn limited(config: &str) -> Option<(Server, Database)> {
    can_serve().then(Database::sqlite).map(|database| (Server::with(&database, config, &[]), database))
}

/// How many requests get through before one is refused with 429. A slow machine earns a few more meanwhile.
fn allowed(most: usize, mut status: impl FnMut(usize) -> u16) -> usize {
    (0..most).find(|&number| status(number) == 429).expect("a refusal")
}

#[test]
fn two_hundred_players_play_behind_one_address() {
    // The address may make 500 requests at once, which the polls and moves alone exceed.
    let Some((server, database)) = limited("[leaderboards]\nrate_limit = 50") else { return };
    let mut host = Member::host(&server);
    let mut players: Vec<_> = (0..200).map(|number| host.admit(&format!("p{number}"))).collect();
    host.stranger().post("/players", json!({"name": "One more"})).refused(409, "room_full");
    host.begin(&database, endless_round());
    allowed(100_000, |_| server.visitor().get("nothing").status);
    thread::scope(|scope| {
        for group in players.chunks_mut(25) {
            scope.spawn(|| {
                for player in group {
                    let score = player.play(0, 20);
                    (0..3).for_each(|_| assert_eq!(player.get("/me").is(200)["score"], score));
                }
            });
        }
    });
    // One token that floods is stopped alone. Each of these counts as 50 requests.
    let (game, flood) = (players[0].game(0), "L".repeat(49_000));
    allowed(1000, |_| players[0].moves(&game, 99, &flood).status);
    players[1].get("/me").is(200);
}

#[test]
fn an_address_gets_sixty_wrong_codes_over_all_routes() {
    let Some((server, _database)) = limited("[leaderboards]\ntrusted_proxies = ['127.0.0.1']") else { return };
    let (mut host, mut closed) = (Member::host(&server), Member::host(&server));
    let (mut ann, mut left_behind) = (host.admit("Ann"), closed.admit("Bo"));
    closed.send("DELETE", "", Value::Null).is(204);
    // The phones of a room that was closed cost one guess together.
    (0..100).for_each(|_| _ = left_behind.get("/me").refused(404, "no_such_room"));
    let routes = routes(&server, &ann.id);
    let guesses = allowed(100, |number| {
        let (method, route, _) = &routes[number % routes.len()];
        let mut guesser = ann.with_token(ann.client.token.clone());
        guesser.code = format!("{:06}", number + 1);
        let status = guesser.send(method, route, Value::Null).status;
        assert!(matches!(status, 404 | 429), "{method} {route}: {status}");
        status
    });
    assert!(matches!(guesses, 59 | 60), "{guesses}");
    // A right guess is not told from a wrong one.
    let refusal = host.stranger().get("");
    assert!(refusal.retry_after().as_secs() <= 61);
    refusal.refused(429, "rate_limited");
    host.with_token(Some("made-up".into())).get("/me").refused(429, "rate_limited");
    ann.get("/me").is(200);
    host.post("/rounds", endless_round()).is(201);
    let mut elsewhere = host.stranger();
    elsewhere.client.forwarded_for = Some("192.0.2.7".into());
    elsewhere.get("").is(200);
}

#[test]
fn an_address_gets_sixty_rooms_and_four_hundred_streams() {
    let Some((server, _database)) = limited("") else { return };
    let stranger = Member::host(&server).stranger();
    assert!(matches!(allowed(100, |_| server.visitor().post("rooms", json!({})).status), 59 | 60));
    let mut streams: Vec<_> = (0..400).map(|_| stranger.watch("")).collect();
    assert!(streams.iter().all(|stream| stream.status == 200));
    assert_eq!(stranger.watch("").status, 429);
    // None of the others is read, which holds up nobody.
    stranger.admit("Ann");
    streams.pop().unwrap().until(|room| room["standings"][0]["name"] == "Ann");
    let reopens = |_| {
        thread::sleep(std::time::Duration::from_millis(50));
        stranger.watch("").status == 200
    };
    assert!((0..600).any(reopens));
}

fn what_a_room_stores_is_bounded(database: &Database) {
    let server = Server::start(database);
    let mut host = Member::host(&server);
    let mut ann = host.admit("Ann");
    host.begin(database, sokoban_round());
    let level = ann.level(1);
    for (seq, steps) in (1..=4).zip(["ud", "du"].iter().cycle()) {
        ann.line(&level, seq, 0, &steps.repeat(25_000)).is(200);
    }
    assert_eq!(ann.line(&level, 5, 50_000, "u").refused(409, "limit_reached")["length"], 50_000);
    host.settle(database);

    database.sql("UPDATE rooms SET round = 99");
    host.begin(database, endless_round());
    let game = ann.game(0);
    let actions = text(&games::play(&game, 2)["actions"]);
    ann.moves(&game, 0, &actions[..1]).is(200);
    for (table, limit) in [("room_games", 4 << 20), ("rooms", 256 << 20)] {
        database.sql(&format!("UPDATE {table} SET bytes = bytes + {limit}"));
        let detail = text(&ann.moves(&game, 1, &actions[1..]).refused(409, "limit_reached")["detail"]);
        assert!(detail.contains(&format!(" {} MiB", limit >> 20)), "{detail}");
        database.sql(&format!("UPDATE {table} SET bytes = bytes - {limit}"));
    }
    ann.moves(&game, 1, &actions[1..]).is(200);
    database.sql("UPDATE room_games SET number = 999 WHERE round = 100");
    ann.post("/games", json!({"try": 1000})).refused(409, "limit_reached");
    host.settle(database);
    host.post("/rounds", endless_round()).refused(409, "limit_reached");

    database.sql(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9999)
        INSERT INTO rooms (code, host_hash, title, locked, round, created_at, active_at, revision, arranged, bytes)
        SELECT i, 'none', '', 0, 0, created_at, 0, 0, 0, 0 FROM n, rooms",
    );
    server.visitor().post("rooms", json!({})).refused(409, "limit_reached");
}

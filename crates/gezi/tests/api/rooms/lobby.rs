//! Opening a room, its players, and starting rounds.

use serde_json::{Value, json};

use super::{SHORT_LEVEL, sokoban_round};
use crate::support::client::text;
use crate::support::database::Database;
use crate::support::room::{Member, endless_round};
use crate::support::server::{Server, UNLIMITED};

on_both_databases!(players_come_and_go, a_wrong_round_is_named, seeds_are_shared_and_secret_until_the_start);

fn players_come_and_go(database: &Database) {
    let server = Server::start(database);
    server.visitor().post("rooms", json!({"title": "a\u{202e}b"})).refused(422, "bad_name");
    server.visitor().send("POST", "rooms", "").is(201);
    let mut host = Member::host(&server);
    assert!(host.code.len() == 6 && host.code.bytes().all(|byte| byte.is_ascii_digit()));
    let (mut ann, mut ming) = (host.admit("Ann"), host.admit(" 小\u{3000}明 "));
    for taken in ["Ann", "ann ", "ＡＮＮ", "A\u{200d}nn", "小 明"] {
        host.stranger().post("/players", json!({"name": taken})).refused(409, "name_taken");
    }
    host.stranger().post("/players", json!({"name": " "})).refused(422, "bad_name");
    assert_eq!(host.stranger().table("standings", &["rank", "name", "score"]), json!([[1, "Ann", 0], [1, "小 明", 0]]));

    let seat = format!("/players/{}", ann.id);
    host.send("PATCH", &seat, json!({"name": "小 明"})).refused(409, "name_taken");
    host.send("PATCH", &seat, json!({"name": "ANN"})).is(204);
    host.send("PATCH", "", json!({"locked": true, "title": " Class  3B"})).is(204);
    host.stranger().post("/players", json!({"name": "Bo"})).refused(403, "room_locked");
    let me = ann.get("/me").is(200);
    let fields = ["name", "title", "locked", "state", "round", "players", "id"].map(|field| me[field].clone());
    assert_eq!(json!(fields), json!(["ANN", "Class 3B", true, "lobby", 0, 2, ann.id]));

    // Another room's host cannot reach this player by their id.
    let mut other = Member::host(&server);
    other.send("DELETE", &seat, Value::Null).refused(404, "no_such_player");
    other.send("PATCH", &seat, json!({"name": "Eve"})).refused(404, "no_such_player");
    host.send("DELETE", &seat, Value::Null).is(204);
    ann.get("/me").refused(401, "bad_token");
    ming.send("DELETE", "/me", Value::Null).is(204);
    host.send("PATCH", "", json!({"locked": false})).is(204);
    let mut again = host.admit("Ann");
    assert_eq!(host.table("standings", &["id"]), json!([[again.id]]));

    let dump = database.dump().concat();
    assert!([&host, &again].iter().all(|member| !dump.contains(member.client.token.as_ref().unwrap())));
    host.send("DELETE", "", Value::Null).is(204);
    again.get("/me").refused(404, "no_such_room");
    host.get("").refused(404, "no_such_room");
    assert!(dump.contains("|Ann|") && !database.dump().concat().contains("|Ann|"));
}

fn a_wrong_round_is_named(database: &Database) {
    let server = Server::with(database, &format!("games = ['2048', 'sokoban']\n{UNLIMITED}"), &[]);
    let mut host = Member::host(&server);
    for (round, named) in [
        (json!({"game": "chess", "seconds": 60}), "chess"),
        (json!({"game": "snake", "seconds": 60}), "snake"),
        (json!({"game": "2048", "seconds": 4}), "5 to 3600"),
        (json!({"game": "2048", "seconds": 3601}), "5 to 3600"),
        (json!({"game": "2048", "setup": {"rows": 99}, "seconds": 60}), "setup.rows"),
        (json!({"game": "2048", "levels": [SHORT_LEVEL], "seconds": 60}), "only Sokoban"),
        (json!({"game": "sokoban", "seconds": 60}), "1 to 200"),
        (json!({"game": "sokoban", "levels": vec![SHORT_LEVEL; 201], "seconds": 60}), "1 to 200"),
        (
            json!({"game": "sokoban", "levels": [SHORT_LEVEL, "#####\n# $.#\n#####"], "seconds": 60}),
            "Level 2 of 2: a level needs one player",
        ),
    ] {
        let detail = text(&host.post("/rounds", round).refused(422, "bad_round")["detail"]);
        assert!(detail.contains(named), "{detail}");
    }
    assert_eq!(host.get("").is(200)["state"], "lobby");
    let wide = format!("{0}\n#@$.{1}#\n{0}", "#".repeat(255), " ".repeat(250));
    host.post("/rounds", json!({"game": "sokoban", "levels": vec![wide; 200], "seconds": 60})).is(201);
    host.post("/rounds", sokoban_round()).refused(409, "round_running");
    assert_eq!(host.get("").is(200)["levels"], 200);
}

fn seeds_are_shared_and_secret_until_the_start(database: &Database) {
    let server = Server::start(database);
    let mut host = Member::host(&server);
    let mut ann = host.admit("Ann");
    ann.post("/games", json!({"try": 0})).refused(409, "not_playing");
    let started = host.post("/rounds", endless_round()).is(201);
    assert_eq!(started["ends_at"].as_i64().unwrap() - started["starts_at"].as_i64().unwrap(), 3_600_000);
    host.pass_time(database, -60_000);
    assert_eq!(ann.get("/me").is(200)["state"], "countdown");
    ann.post("/games", json!({"try": 0})).refused(409, "not_playing");
    host.pass_time(database, 64_000);

    let first = ann.post("/games", json!({"try": 0, "round": 1})).is(201);
    assert_eq!(ann.post("/games", json!({"try": 0})).is(200), first);
    ann.post("/games", json!({"try": 0, "round": 2})).refused(409, "not_playing");
    ann.post("/games", json!({"level": 0})).refused(422, "wrong_game");
    let seeds = |player: &mut Member| (0..=5).map(|attempt| text(&player.game(attempt)["record"]["seed"])).collect();
    let mut all: Vec<_> = seeds(&mut ann);
    assert_eq!(seeds(&mut host.admit("Late")), all);
    ann.post("/games", json!({"try": 6})).refused(409, "too_far_ahead");
    ann.play(1, 1);
    ann.game(6);
    ann.post("/games", json!({"try": 7})).refused(409, "too_far_ahead");

    let public = [host.get("").is(200), ann.get("/me").is(200), host.watch("?boards=4").until(|_| true)];
    assert!(all.iter().all(|seed| !json!(public).to_string().contains(seed)));
    host.settle(database);
    ann.post("/games", json!({"try": 0})).refused(409, "not_playing");
    host.begin(database, endless_round());
    all.extend(seeds(&mut ann));
    assert_eq!(all.iter().collect::<std::collections::HashSet<_>>().len(), 12);
}

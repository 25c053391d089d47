//! Databases that earlier versions left behind: see samples/README.md.

use std::fs;

use serde_json::{Value, json};

use crate::support::client::{column, text};
use crate::support::database::Database;
use crate::support::games::{self, CLASSIC};
use crate::support::server::Server;
use crate::support::syncing::{Device, item};

on_both_databases!(
    a_database_of_version_1_is_whole_and_goes_on,
    a_database_of_version_2_has_its_time_zone_too,
    a_database_of_version_3_has_a_claim_too,
    a_database_of_version_4_has_a_room_too,
    a_database_of_version_5_has_devices_and_synced_items_too
);

const VERSION_1: &[u8] = include_bytes!("../../../../samples/database-1/gezi.db");
const VERSION_2: &[u8] = include_bytes!("../../../../samples/database-2/gezi.db");
const VERSION_3: &[u8] = include_bytes!("../../../../samples/database-3/gezi.db");
const VERSION_4: &[u8] = include_bytes!("../../../../samples/database-4/gezi.db");
const VERSION_5: &[u8] = include_bytes!("../../../../samples/database-5/gezi.db");
const SYNC: &str = include_str!("../../../../samples/database-5/sync.json");
const ROOM: &str = include_str!("../../../../samples/database-4/room.json");
const PLAYERS: &str = include_str!("../../../../samples/database-1/players.json");

fn a_database_of_version_1_is_whole_and_goes_on(database: &Database) {
    load(database, VERSION_1);
    // It has no time zone, and a guess would file scores under the wrong day.
    let (status, _, message) = database.try_admin(&["hide", "1"]);
    assert!(status == 2 && message.contains("`gezi serve`"), "{message}");
    check_contents(database, None);
}

fn a_database_of_version_2_has_its_time_zone_too(database: &Database) {
    load(database, VERSION_2);
    assert_eq!(database.sql("SELECT name, value FROM settings"), [["time_zone", "Asia/Shanghai"]]);
    check_contents(database, None);
}

fn a_database_of_version_3_has_a_claim_too(database: &Database) {
    load(database, VERSION_3);
    check_contents(database, Some("sample-game"));
}

fn a_database_of_version_4_has_a_room_too(database: &Database) {
    load(database, VERSION_4);
    // As if the room had been left a moment ago, in its second round.
    let age = jiff::Timestamp::now().as_millisecond()
        - database.sql("SELECT active_at FROM rooms")[0][0].parse::<i64>().unwrap();
    database.sql(&format!("UPDATE rooms SET created_at = created_at + {age}, active_at = active_at + {age}"));
    database.sql(&format!("UPDATE room_rounds SET starts_at = starts_at + {age}, ends_at = ends_at + {age}"));
    check_contents(database, Some("sample-game"));

    let (server, room) = (Server::start(database), serde_json::from_str::<Value>(ROOM).unwrap());
    let path = format!("rooms/{}", text(&room["code"]));
    let [mut host, mut ada] = [&room["host_token"], &room["players"][1]["token"]].map(|token| {
        let mut client = server.visitor();
        client.token = Some(text(token));
        client
    });
    let game = ada.post(&format!("{path}/games"), json!({"try": 0})).is(200);
    assert_eq!(
        (&game["record"]["seed"], &game["record"]["actions"]),
        (&json!("9629671681778538667"), &json!("LDRU".repeat(8)))
    );
    host.post(&format!("{path}/end"), json!({})).is(204);
    let shown = host.get(&path).is(200);
    assert_eq!(shown["title"], "三年二班");
    assert_eq!(column(&shown["standings"], "score"), [196, 0]);
    assert_eq!(column(&shown["totals"], "points"), [2, 2]);
    database.sql("UPDATE room_rounds SET ends_at = ends_at - 60000 WHERE round = 1");
    let winner = host.get(&format!("{path}/rounds/1/winner")).is(200);
    assert_eq!((&winner["name"], &winner["record"]["actions"]), (&json!("小明"), &json!("RR")));
}

fn a_database_of_version_5_has_devices_and_synced_items_too(database: &Database) {
    load(database, VERSION_5);
    check_contents(database, Some("sample-game"));

    let (server, sample) = (Server::start(database), serde_json::from_str::<Value>(SYNC).unwrap());
    let mut laptop = Device { client: server.visitor(), cursor: sample["cursor"].clone() };
    laptop.client.token = Some(text(&sample["token"]));
    let devices = laptop.client.get("sessions").is(200)["sessions"].clone();
    assert!(column(&devices, "device").contains(&json!("Mac · Firefox")), "{devices}");
    laptop.store([item("new", 10)]);
    assert_eq!(json!(laptop.everything()), json!([sample["items"][0], sample["items"][1], item("new", 10)]));
}

/// SQLite opens a copy in place, and PostgreSQL takes one as a backup.
fn load(database: &Database, sample: &[u8]) {
    if database.is_postgres() {
        fs::write(database.path("sample.db"), sample).unwrap();
        database.admin(&["restore", "sample.db"]);
    } else {
        fs::write(&database.location, sample).unwrap();
    }
}

/// `claimant` is the game that has claimed the first player's oldest ticket.
fn check_contents(database: &Database, claimant: Option<&str>) {
    let server = Server::start(database);
    assert!(database.admin(&["verify"]).contains("all 6"));

    let mut visitor = server.visitor();
    for (board, names, values) in [
        (CLASSIC, vec!["Ada", "小明"], vec![444, 176]),
        ("snake-classic-normal", vec!["Ada"], vec![4]),
        ("sokoban-9ea70c05b45362c1-moves", vec!["小明"], vec![3]),
        ("sokoban-9ea70c05b45362c1-pushes", vec!["小明"], vec![2]),
        ("sokoban-solved", vec!["小明"], vec![1]),
    ] {
        assert_eq!(visitor.names(board), names, "{board}");
        assert_eq!(column(&visitor.page(board)["entries"], "value"), values, "{board}");
    }
    let best = visitor.page(CLASSIC)["entries"][0].clone();
    assert_eq!(games::replay(&visitor.watch(&best).is(200)["record"]).game().score(), 444);

    let players: [Value; 3] = serde_json::from_str(PLAYERS).unwrap();
    let [mut ming, mut ada, mut mallory] = players.each_ref().map(|player| {
        let mut client = server.visitor();
        client.token = Some(text(&player["token"]));
        client
    });
    assert_eq!(ada.get("players/me").is(200), json!({"id": 2, "name": "Ada", "banned": false}));
    assert_eq!(ada.post("sync", json!({})).is(200), json!({"state": "unasked", "choices": 0}));
    let device = &ada.get("sessions").is(200)["sessions"][0];
    assert!(device["device"].is_null() && device["created"].as_i64().unwrap() > 1 << 40, "{device}");
    assert_eq!(mallory.get("players/me").is(200)["banned"], true);
    assert_eq!(visitor.post("sessions", json!({"recovery_code": players[0]["recovery_code"]})).is(201)["name"], "小明");

    let tickets = ming.get("tickets").is(200)["tickets"].clone();
    assert_eq!(column(&tickets, "board").len(), 6);
    assert_eq!(json!(column(&tickets, "game")), json!([claimant, null, null, null, null, null]));
    ming.claim(&tickets[0], "another-game").is(if claimant.is_some() { 409 } else { 204 });
    let receipt = ming.submit(&tickets[0], &games::play(&tickets[0], 5)).is(201);
    // PostgreSQL gets the sample by a restore, after which ids go on from the clock.
    let id = receipt["id"].as_i64().unwrap();
    assert!(if database.is_postgres() { id > 1 << 40 } else { id == 7 }, "{id}");
    assert_eq!(receipt["rank"], 2);
}

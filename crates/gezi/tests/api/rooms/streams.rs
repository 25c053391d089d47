//! Watching a room.

use serde_json::{Value, json};

use crate::support::bouncer::Bouncer;
use crate::support::client::{Client, column, text};
use crate::support::database::Database;
use crate::support::events::Events;
use crate::support::games;
use crate::support::nginx::Nginx;
use crate::support::room::{Member, endless_round};
use crate::support::server::{Server, UNLIMITED, can_serve};

on_both_databases!(a_stream_follows_its_own_instance, a_stream_follows_another_instance);

fn a_stream_follows_its_own_instance(database: &Database) {
    let server = Server::start(database);
    follow(database, &server, &server);
}

fn a_stream_follows_another_instance(database: &Database) {
    follow(database, &Server::start(database), &Server::start(database));
}

#[test]
fn a_stream_follows_another_instance_behind_pgbouncer() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let Some(bouncer) = Bouncer::before(database.cluster()) else { return };
    let servers = [(); 2].map(|()| Server::with(&database, UNLIMITED, &["--db", &database.through(bouncer.port)]));
    follow(&database, &servers[0], &servers[1]);
}

fn follow(database: &Database, played_on: &Server, watched_on: &Server) {
    let mut host = Member::host(played_on);
    let mut projector = host.stranger().at(&watched_on.address);
    projector.get("/events?boards=5").refused(400, "bad_request");
    let (mut plain, mut events) = (projector.watch(""), projector.watch("?boards=1"));
    assert!(events.head.contains("text/event-stream") && events.head.contains("x-accel-buffering: no"));
    let timeless = |room: &Value| games::with(room, "now", Value::Null);
    assert_eq!(timeless(&events.until(|_| true)), timeless(&projector.get("").is(200)));

    let (mut ann, mut bo) = (host.admit("Ann"), host.admit("Bo"));
    events.until(|room| column(&room["standings"], "name") == ["Ann", "Bo"]);
    host.begin(database, endless_round());
    ann.play(0, 10);
    let best = bo.play(0, 100);
    let game = bo.game(1);
    let actions = text(&games::play(&game, 3)["actions"]);
    for at in 0..3 {
        bo.moves(&game, at, &actions[at..=at]).is(200);
        let result: Value = serde_json::from_str(&games::replay(&games::play(&game, at + 1)).report()).unwrap();
        let room = events.until(|room| room["boards"] == json!([{"id": bo.id, "result": result}]));
        assert_eq!((&room["state"], &room["standings"][0]["score"]), (&json!("playing"), &best));
    }
    assert!(plain.until(|room| room["standings"][0]["score"] == best)["boards"].is_null());
    host.settle(database);
    let room = events.until(|room| room["settled"] == true);
    assert!(room["boards"].is_null() && column(&room["totals"], "points") == [2, 1]);
    host.send("DELETE", "", Value::Null).is(204);
    events.ends();
    plain.ends();
    assert_eq!(projector.watch("").status, 404);
}

#[test]
fn the_clock_alone_moves_a_stream_on_behind_the_manuals_nginx() {
    let Some(database) = can_serve().then(Database::sqlite) else { return };
    let server = Server::start(&database);
    let Some(nginx) = Nginx::before(&server.address) else { return };
    let mut host = Client::new(&nginx.address);
    let room = host.post("/games/api/v1/rooms", json!({})).is(201);
    host.token = Some(text(&room["host_token"]));
    let path = format!("/games/api/v1/rooms/{}", text(&room["code"]));
    let mut events = Events::open(&nginx.address, &format!("{path}/events"), None);
    assert_eq!(events.until(|_| true)["state"], "lobby");
    host.post(&format!("{path}/rounds"), json!({"game": "snake", "seconds": 5})).is(201);
    let counting = events.until(|room| room["state"] == "countdown");
    let time = |room: &Value, field: &str| room[field].as_i64().unwrap();
    assert!(time(&counting, "starts_at") - time(&counting, "now") <= 4000);
    let playing = events.until(|room| room["state"] == "playing");
    assert!(time(&playing, "now") >= time(&playing, "starts_at"));
    let settled = events.until(|room| room["settled"] == true);
    assert!(settled["state"] == "ended" && time(&settled, "now") >= time(&settled, "ends_at") + 2000);
}

#[test]
#[cfg(unix)]
fn a_server_that_stops_ends_its_streams() {
    let Some(database) = can_serve().then(Database::sqlite) else { return };
    let server = Server::start(&database);
    let mut events = Member::host(&server).watch("");
    events.until(|_| true);
    assert!(
        std::process::Command::new("sh").args(["-c", &format!("kill {}", server.id())]).status().unwrap().success()
    );
    events.ends();
    assert!(server.wait().success());
    let log = std::fs::read_to_string(database.path("log")).unwrap();
    assert!(log.contains("stopping") && !log.contains("had not finished"), "{log}");
}

//! What whoever runs the server relies on.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::HOUR_MS;
use crate::support::client::text;
use crate::support::database::Database;
use crate::support::room::{self, Member, endless_round};
use crate::support::server::{Server, UNLIMITED, can_serve};

on_both_databases!(no_kill_loses_an_acknowledged_move, a_room_is_deleted_after_seven_days, a_backup_has_the_rooms);

fn no_kill_loses_an_acknowledged_move(database: &Database) {
    let toll = room::kills_in_mid_round(database, 3, 4);
    assert!(toll.acknowledged >= 24 && toll.lost == 0, "{} of {} are lost", toll.lost, toll.acknowledged);
}

fn a_room_is_deleted_after_seven_days(database: &Database) {
    let server = Server::start(database);
    let [mut old, mut closed, young] = ["Olga", "Cleo", "Yuki"].map(|name| {
        let mut host = Member::host(&server);
        host.begin(database, super::sokoban_round());
        let mut player = host.admit(name);
        let game = player.level(0);
        player.line(&game, 1, 0, "R").is(200);
        host
    });
    young.pass_time(database, (7 * 24 - 1) * HOUR_MS);
    old.pass_time(database, (7 * 24 + 1) * HOUR_MS);
    closed.send("DELETE", "", Value::Null).is(204);
    old.get("").refused(404, "no_such_room");
    // An instance tidies up when it starts, and then once a minute.
    let restarted = Server::start(database);
    let count = |table: &str| database.sql(&format!("SELECT count(*) FROM {table}"))[0][0].clone();
    let is_swept = |_| {
        thread::sleep(Duration::from_millis(50));
        count("rooms") == "1"
    };
    assert!((0..600).any(is_swept));
    assert_eq!(["room_rounds", "room_levels", "room_games", "room_moves"].map(count), ["1", "2", "1", "1"]);
    assert_eq!(database.sql("SELECT name FROM room_players"), [["Yuki"]]);
    assert_eq!(young.at(&restarted.address).table("standings", &["score"]), json!([[1]]));
}

fn a_backup_has_the_rooms(database: &Database) {
    let server = Server::start(database);
    let mut host = Member::host(&server);
    let mut ann = host.admit("小明");
    host.begin(database, super::sokoban_round());
    host.settle(database);
    host.begin(database, endless_round());
    ann.play(0, 30);
    let (game, results) = (ann.game(0), host.get("/results.csv").is(200));
    let file = database.path("backup.db");
    let file = file.to_str().unwrap();
    database.admin(&["backup", file]);
    let rooms =
        |database: &Database| database.dump().into_iter().filter(|row| row.starts_with("room")).collect::<Vec<_>>();
    for target in [Some(Database::sqlite()), Database::postgres()].iter().flatten() {
        target.admin(&["restore", file]);
        assert_eq!(rooms(target), rooms(database));
        let restored = Server::start(target);
        let mut host = host.at(&restored.address);
        assert_eq!(host.get("/results.csv").is(200), results);
        assert_eq!(ann.at(&restored.address).game(0), game);
        host.admit("Bo").play(0, 5);
        assert!(target.try_admin(&["restore", file]).2.contains("or rooms"));
    }
}

#[test]
fn rooms_can_be_off_or_opened_only_by_the_administrator() {
    let Some(database) = can_serve().then(Database::sqlite) else { return };
    let with = |rooms: &str| Server::with(&database, &format!("{UNLIMITED}{rooms}"), &[]);
    let for_administrator = include_str!("../../../../../samples/config-1b/gezi.toml");
    let told_to_page = |server: &Server| {
        let page = text(&server.visitor().get("/").is(200));
        let json =
            page.split_once(r#"<script id="host" type="application/json">"#).unwrap().1.split_once('<').unwrap().0;
        serde_json::from_str::<Value>(json).unwrap()["rooms"].clone()
    };
    let servers = [with(""), with(for_administrator), with("[rooms]\nenabled = false")];
    assert_eq!(json!(servers.each_ref().map(told_to_page)), json!(["open", "admin", null]));
    let [open, kept, off] = &servers;
    let host = Member::host(open);
    off.visitor().post("rooms", json!({})).refused(404, "no_such_route");
    host.at(&off.address).get("").refused(404, "no_such_route");
    kept.visitor().post("rooms", json!({})).refused(401, "no_token");
    kept.player("Ann").post("rooms", json!({})).refused(401, "bad_token");
    host.client.at(&kept.address).post("rooms", json!({})).refused(401, "bad_token");
    let mut administrator = kept.visitor();
    administrator.token = Some(database.admin_secret());
    administrator.post("rooms", json!({})).is(201);
    host.at(&kept.address).admit("Bo");
}

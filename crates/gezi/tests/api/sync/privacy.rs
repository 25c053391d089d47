//! Synced items are their player's alone, and go when the player says so.

use serde_json::json;

use crate::support::client::{column, text};
use crate::support::database::Database;
use crate::support::server::Server;
use crate::support::syncing::{Device, item};

on_both_databases!(no_player_reaches_anothers_items_or_devices, turning_off_or_leaving_removes_the_rows);

fn no_player_reaches_anothers_items_or_devices(database: &Database) {
    let server = Server::start(database);
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|name| Device::join(&server, name));
    let (start, id) = (ann.cursor.clone(), ann.client.get("players/me").is(200)["id"].clone());
    let hers = [item("game/1", 20), item("game/2", 20)];
    ann.store(hers.clone());
    // Both are at the same revision, with the same names.
    let his = [item("game/1", 10), item("game/2", 10)];
    bo.store(his.clone());
    for cursor in [start, ann.cursor.clone(), json!(format!("0.0.{id}")), json!("' OR 1=1 --")] {
        let body = json!({"cursor": cursor, "items": [item("game/1", 30)], "player": id, "id": id});
        let answer = bo.client.post(&format!("sync?player={id}"), body).is(200);
        assert_eq!(json!([answer["reset"], answer["stored"], answer["items"]]), json!([true, false, his]));
    }
    bo.store([&format!("../{id}/game/1"), "%", "game/1', 1); --", "game/2"].map(|name| item(name, 10)));
    bo.choose(json!({"enabled": false, "choices": 99, "player": id})).is(200);

    let devices = |device: &mut Device| column(&device.client.get("sessions").is(200)["sessions"], "id");
    let (her_devices, his_devices) = (devices(&mut ann), devices(&mut bo));
    assert!(her_devices.len() == 1 && his_devices.len() == 1 && her_devices != his_devices);
    bo.client.delete(&format!("sessions/{}", text(&her_devices[0]))).refused(404, "no_such_session");
    bo.client.delete("players/me").is(204);
    let mut administrator = ann.at(&server);
    administrator.client.token = Some(database.admin_secret());
    administrator.offer(json!(null)).refused(401, "bad_token");

    let news = ann.fetch();
    assert_eq!(json!([news["choices"], news["reset"], news["items"]]), json!([1, false, []]));
    assert_eq!(ann.everything(), hers);
}

fn turning_off_or_leaving_removes_the_rows(database: &Database) {
    let server = Server::start(database);
    Device::join(&server, "Bo").store([item("his", 10)]);
    let before = database.dump();
    let mut ann = Device::join(&server, "Ann");
    ann.store([item("hers", 10)]);
    ann.choose(json!({"enabled": false})).is(200);
    let left =
        "SELECT (SELECT count(*) FROM sync_items), count(DISTINCT player), (SELECT sum(bytes) FROM sync_accounts)
        FROM sync_marks";
    assert_eq!(database.sql(left), [["1", "1", "113"]]);

    ann.choose(json!({"enabled": true})).is(200);
    ann.fetch();
    ann.store([item("hers", 10)]);
    ann.client.post("pairings", json!({})).is(201);
    ann.client.delete("players/me").is(204);
    assert_eq!(database.dump(), before);
}

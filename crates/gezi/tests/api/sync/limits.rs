//! Malformed requests, sizes and quotas.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::database::Database;
use crate::support::server::{Server, UNLIMITED};
use crate::support::syncing::{Device, item};

on_both_databases!(a_bad_item_refuses_them_all, a_player_has_a_quota, all_players_have_one_too);

/// 1 MB for a player and 2 MB for all.
const SMALL: &str = include_str!("../../../../../samples/config-1c/gezi.toml");
/// With a name of one byte and its row, it counts 1 MB.
const FULL: usize = 1_000_000 - 101;

fn a_bad_item_refuses_them_all(database: &Database) {
    let server = Server::start(database);
    let mut ann = Device::join(&server, "Ann");
    let before = database.dump();
    for body in ["", "{", "[]", "null", r#"{"cursor":1}"#, r#"{"items":{}}"#, &"[".repeat(100_000)] {
        ann.client.send("POST", "sync", body).refused(400, "bad_request");
    }
    for choice in [json!({}), json!({"enabled": 1}), json!({"enabled": true, "choices": -1})] {
        ann.choose(choice).refused(400, "bad_request");
    }
    let shapes = [json!(["a", {}]), json!({"name": "a"}), json!({"value": {}}), json!({"name": "a", "value": []})];
    for bad in shapes.into_iter().chain([item(&"长".repeat(67), 10), item("a\0", 10)]) {
        assert_eq!(ann.offer(json!([item("good", 10), bad])).refused(400, "bad_request")["at"], 1);
    }
    assert_eq!(ann.offer(vec![item("a", 10); 301].into()).refused(400, "bad_request")["at"], 300);
    assert_eq!(ann.offer(json!([item("a", (1 << 20) + 1)])).refused(413, "too_large")["at"], 0);
    // The length alone is enough: the body is never sent.
    let fields = format!("Authorization: Bearer {}\r\nContent-Length: 2097153", ann.client.token.as_ref().unwrap());
    let request = format!("POST /api/v1/sync HTTP/1.1\r\nHost: localhost\r\n{fields}\r\n\r\n");
    ann.client.exchange(&request).unwrap().refused(413, "too_large");
    let nested = |depth| json!({"name": "deep", "value": (1..depth).fold(json!({}), |inner, _| json!({"x": inner}))});
    ann.offer(json!([nested(131)])).refused(400, "bad_request");
    assert_eq!(database.dump(), before);
    // A game around a record that uses all of its own levels.
    ann.store([nested(129), item(&"x".repeat(200), 10)]);
}

fn a_player_has_a_quota(database: &Database) {
    let roomy = Server::start(database);
    let server = Server::with(database, &format!("{UNLIMITED}[sync]\nplayer_quota_mb = 1"), &[]);
    let mut ann = Device::join(&server, "Ann");
    ann.offer(json!([item("a", FULL - 110), item("b", 10)])).refused(409, "own_quota");
    assert!(ann.everything().is_empty());
    ann.store([item("a", FULL)]);
    ann.offer(json!([item("a", FULL + 1)])).refused(409, "own_quota");
    Device::join(&server, "Bo").store([item("a", FULL)]);

    // As if the host had lowered the quota.
    ann.at(&roomy).store([item("b", 5000)]);
    ann.fetch();
    ann.store([item("b", 5000)]);
    ann.store([item("b", 4000), item("c", 10)]);
    ann.offer(json!([item("c", 11)])).refused(409, "own_quota");
    ann.store([item("a", 10)]);
    ann.store([item("d", 900_000)]);
}

fn all_players_have_one_too(database: &Database) {
    let [server, other] = [(); 2].map(|()| Server::with(database, &format!("{UNLIMITED}{SMALL}"), &[]));
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|name| Device::join(&server, name));
    ann.store([item("a", FULL)]);
    bo.store([item("a", FULL)]);
    cy.offer(json!([item("a", 10)])).refused(409, "server_quota");
    cy.at(&other).offer(json!([item("a", 10)])).refused(409, "server_quota");
    bo.store([item("a", FULL - 111)]);
    cy.store([item("a", 10)]);

    ann.client.delete("players/me").is(204);
    let items: Value = json!([item("b", 900_000)]);
    let is_taken = |_| {
        thread::sleep(Duration::from_millis(200));
        cy.offer(items.clone()).status == 200
    };
    assert!((0..100).any(is_taken), "the next sum must find the space");
}

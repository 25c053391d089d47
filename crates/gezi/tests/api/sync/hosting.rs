//! Backups, restores, and a server without sync.

use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::client::text;
use crate::support::database::Database;
use crate::support::server::{Server, UNLIMITED, can_serve};
use crate::support::syncing::{Device, item, names};

on_both_databases!(a_backup_has_the_items_but_no_pairing_code, a_host_can_turn_sync_off);

/// `early` last synced before the backup, which has the item "old". `late` has stored one more since.
fn check_restored(server: &Server, early: &Device, late: &Device) {
    let shape = |answer: Value| json!([answer["reset"], answer["stored"], names(&answer)]);
    assert_eq!(shape(late.at(server).offer(json!([item("x", 10)])).is(200)), json!([true, false, ["old"]]));
    // This brings the server to the very revision that the late cursor has.
    early.at(server).store([item("other", 10)]);
    let mut late = late.at(server);
    assert_eq!(shape(late.offer(json!([item("x", 10)])).is(200)), json!([true, false, ["old", "other"]]));
    late.store([item("lost", 10)]);
}

fn a_backup_has_the_items_but_no_pairing_code(database: &Database) {
    let server = Server::start(database);
    let mut early = Device::join(&server, "Ann");
    early.store([item("old", 10)]);
    let code = early.client.post("pairings", json!({})).is(201)["code"].clone();
    let file = database.path("backup.db");
    let file = file.to_str().unwrap();
    database.admin(&["backup", file]);
    let hash = &database.sql("SELECT code_hash FROM pairings")[0][0];
    assert!(memchr::memmem::find(&fs::read(file).unwrap(), hash.as_bytes()).is_none());
    let kept = |database: &Database| {
        database.dump().into_iter().filter(|row| row.starts_with("sync") || row.starts_with("sess")).collect::<Vec<_>>()
    };
    let (rows, mut late) = (kept(database), early.at(&server));
    late.store([item("lost", 10)]);
    for target in [Some(Database::sqlite()), Database::postgres()].iter().flatten() {
        target.admin(&["restore", file]);
        assert_eq!(kept(target), rows);
        let restored = Server::start(target);
        restored.visitor().post("sessions", json!({"pairing_code": code})).refused(401, "bad_pairing_code");
        check_restored(&restored, &early, &late);
    }
}

#[test]
fn a_copied_file_is_noticed_too() {
    let Some(database) = can_serve().then(Database::sqlite) else { return };
    let (server, copy) = (Server::start(&database), Database::sqlite());
    let mut early = Device::join(&server, "Ann");
    early.store([item("old", 10)]);
    assert_eq!(database.sql("PRAGMA wal_checkpoint(TRUNCATE)")[0][0], "0");
    fs::copy(&database.location, &copy.location).unwrap();
    let mut late = early.at(&server);
    late.store([item("lost", 10)]);
    check_restored(&Server::start(&copy), &early, &late);
}

#[test]
fn plans_for_a_small_table_do_not_read_all_of_a_players_items() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let server = Server::start(&database);
    Device::join(&server, "Bo").store([item("a", 10), item("b", 10), item("c", 10)]);
    database.sql("VACUUM ANALYZE");
    let mut ann = Device::join(&server, "Ann");
    for part in 0..10 {
        ann.store((0..250).map(|number| item(&format!("{part}/{number}"), 10)));
    }
    assert_eq!(ann.everything().len(), 2500);
    // A connection reports what it has read when it ends, if not before.
    drop(server);
    let others = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
    let have_ended = |_| {
        thread::sleep(Duration::from_millis(50));
        database.sql(others).is_empty()
    };
    assert!((0..600).any(have_ended));
    let read = database.sql("SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relname = 'sync_items'");
    assert!((2500..10_000).contains(&read[0][0].parse::<i64>().unwrap()), "{read:?}");
}

fn a_host_can_turn_sync_off(database: &Database) {
    let (on, off) =
        (Server::start(database), Server::with(database, &format!("{UNLIMITED}[sync]\nenabled = false"), &[]));
    let told_to_page = |server: &Server| text(&server.visitor().get("/").is(200)).contains(r#""sync":true"#);
    assert_eq!([&on, &off].map(told_to_page), [true, false]);
    let mut ann = Device::join(&on, "Ann");
    ann.store([item("a", 10)]);
    let mut there = ann.at(&off);
    there.offer(Value::Null).refused(404, "sync_not_offered");
    there.choose(json!({"enabled": true})).refused(404, "sync_not_offered");
    let code = there.client.post("pairings", json!({})).is(201)["code"].clone();
    off.visitor().post("sessions", json!({"pairing_code": code})).is(201);
    assert!(there.client.get("sessions").is(200)["sessions"][1].is_object());
    assert_eq!(ann.everything(), [item("a", 10)]);
    there.client.delete("players/me").is(204);
    assert!(database.sql("SELECT name FROM sync_items").is_empty());
}

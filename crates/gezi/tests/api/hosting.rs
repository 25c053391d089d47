//! What a host relies on: the database's comings and goings, and the settings.

use std::fs;
use std::sync::Arc;

use serde_json::json;

use crate::support::cluster::Cluster;
use crate::support::database::Database;
use crate::support::games::{self, CLASSIC};
use crate::support::kills;
use crate::support::server::{Server, can_serve};

on_both_databases!(
    no_kill_loses_an_acknowledged_score,
    a_newer_database_is_refused_untouched,
    an_outage_gives_503_and_then_ends,
    leaderboards_can_be_switched_off,
    instances_share_all_that_they_know,
);

fn no_kill_loses_an_acknowledged_score(database: &Database) {
    let toll = kills::under_load(database, 4);
    assert!(toll.acknowledged >= 40 && toll.lost == 0, "{} of {} are lost", toll.lost, toll.acknowledged);
}

fn a_newer_database_is_refused_untouched(database: &Database) {
    Server::start(database).player("Ann").play(CLASSIC, 10);
    database.sql("UPDATE gezi_schema SET version = version + 1");
    let contents = || (database.dump(), fs::read(database.path("gezi.db")).ok());
    let before = contents();
    for args in [&["serve", "--listen", "127.0.0.1:0"][..], &["admin", "reset", CLASSIC, "--yes"], &["admin", "verify"]]
    {
        let output = database.gezi(args).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains("newer"), "{message}");
    }
    assert!(contents() == before);
}

fn an_outage_gives_503_and_then_ends(shared: &Database) {
    // Windows lets nobody take an open file away.
    if cfg!(windows) {
        return;
    }
    let own = shared.is_postgres().then(|| Database::within(Arc::new(Cluster::new(false).unwrap())));
    let database = own.as_ref().unwrap_or(shared);
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let before = ann.play(CLASSIC, 10);
    let ticket = ann.ticket(CLASSIC);
    let record = games::play(&ticket, 50);
    database.without(|| {
        assert_eq!(ann.get("/healthz").status, 503);
        ann.submit(&ticket, &record).refused(503, "unavailable");
        ann.get(&format!("boards/{CLASSIC}")).refused(503, "unavailable");
        server.visitor().post("players", json!({"name": "Bo"})).refused(503, "unavailable");
        ann.get("/").is(200);
    });
    ann.get("/healthz").is(200);
    let after = ann.submit(&ticket, &record).is(201);
    // An outage that no request met leaves no trace either.
    database.without(|| ());
    ann.watch(&before).is(200);
    drop(server);
    Server::start(database).visitor().watch(&after).is(200);
}

fn leaderboards_can_be_switched_off(database: &Database) {
    let server = Server::with(database, "[leaderboards]\nenabled = false\n", &[]);
    let mut visitor = server.visitor();
    visitor.get("/").is(200);
    visitor.get("/healthz").is(200);
    visitor.get("boards").is(404);
    assert!(matches!(visitor.post("players", json!({"name": "Ann"})).status, 404 | 405));
    assert!(!database.path("gezi.db").exists() && database.dump().is_empty());
}

fn instances_share_all_that_they_know(database: &Database) {
    let (first, second) = (Server::start(database), Server::start(database));
    let mut here = first.player("Ann");
    let mut there = here.at(&second.address);
    assert_eq!(here.page(CLASSIC)["total"], 0);
    let ticket = here.ticket(CLASSIC);
    there.submit(&ticket, &games::play(&ticket, 10)).is(201);
    assert_eq!(here.names(CLASSIC), ["Ann"]);
    there.delete("sessions/current").is(204);
    here.get("players/me").refused(401, "bad_token");
}

#[test]
fn a_bad_setting_or_database_is_named() {
    if !can_serve() {
        return;
    }
    let database = Database::sqlite();
    let refusal = |flags: &[&str]| {
        let output = database.gezi(&["serve", "--listen", "127.0.0.1:0"]).args(flags).output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)));
        String::from_utf8(output.stderr).unwrap()
    };
    for setting in ["enabled = 1", "time_zone = 'Mars/Olympus'", "trusted_proxies = ['10.0.0.0/33']", "rate_limit = -1"]
    {
        fs::write(database.path("bad.toml"), format!("[leaderboards]\n{setting}")).unwrap();
        let message = refusal(&["--config", "bad.toml"]);
        assert!(message.contains(setting.split(' ').next().unwrap()), "{message}");
    }
    let notes = "These are my notes, not a database.\n".repeat(100);
    fs::write(database.path("notes.txt"), &notes).unwrap();
    assert!(refusal(&["--db", "notes.txt"]).contains("notes.txt"));
    assert_eq!(fs::read_to_string(database.path("notes.txt")).unwrap(), notes);
}

#[test]
fn a_refused_connection_does_not_print_the_password() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let url = database.location.replace('@', ":sesame@") + "_missing";
    let (status, results, message) = database.try_admin(&["--db", &url, "boards"]);
    assert!(status == 2 && message.contains("_missing") && !(results + &message).contains("sesame"), "{message}");
}

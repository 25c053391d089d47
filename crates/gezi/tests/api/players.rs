//! Joining, names, devices and leaving.

use serde_json::json;

use crate::support::client::text;
use crate::support::database::{Database, hex};
use crate::support::games::CLASSIC;
use crate::support::server::Server;

on_both_databases!(
    a_player_joins_renames_and_signs_out,
    every_keyed_route_needs_a_valid_token,
    names_are_normalised_limited_and_stay_text,
    no_secret_is_stored_or_logged,
    leaving_deletes_everything,
);

fn a_player_joins_renames_and_signs_out(database: &Database) {
    let server = Server::start(database);
    let (mut phone, mut laptop) = (server.visitor(), server.visitor());
    let joined = phone.join("小明");
    assert_eq!(phone.get("players/me").is(200), json!({"id": joined["id"], "name": "小明", "banned": false}));
    phone.play(CLASSIC, 20);

    let old_code = json!({"recovery_code": joined["recovery_code"]});
    let session = laptop.post("sessions", old_code.clone()).is(201);
    assert_eq!((&session["id"], &session["name"]), (&joined["id"], &joined["name"]));
    assert_ne!(session["token"], joined["token"]);
    laptop.token = Some(text(&session["token"]));
    let renamed = laptop.send("PATCH", "players/me", r#"{"name":"Ming"}"#).is(200);
    assert_eq!(renamed, json!({"id": joined["id"], "name": "Ming", "banned": false}));
    assert_eq!(phone.names(CLASSIC), ["Ming"]);

    laptop.delete("sessions/current").is(204);
    laptop.get("players/me").refused(401, "bad_token");
    let new_code = phone.send("POST", "players/me/recovery-code", "").is(201);
    server.visitor().post("sessions", old_code).refused(401, "bad_recovery_code");
    server.visitor().post("sessions", json!({"recovery_code": ""})).refused(401, "bad_recovery_code");
    assert_eq!(server.visitor().post("sessions", new_code).is(201)["id"], joined["id"]);
}

fn every_keyed_route_needs_a_valid_token(database: &Database) {
    let server = Server::start(database);
    let ticket = server.player("Ann").ticket(CLASSIC);
    let (mut nobody, mut stranger) = (server.visitor(), server.visitor());
    stranger.token = Some("0123456789abcdef".into());
    for (method, path, body) in [
        ("DELETE", "sessions/current", String::new()),
        ("GET", "sessions", String::new()),
        ("DELETE", "sessions/1", String::new()),
        ("POST", "pairings", "{}".into()),
        ("PUT", "sync", json!({"enabled": false}).to_string()),
        ("POST", "sync", "{}".into()),
        ("GET", "players/me", String::new()),
        ("PATCH", "players/me", json!({"name": "Bo"}).to_string()),
        ("POST", "players/me/recovery-code", String::new()),
        ("DELETE", "players/me", String::new()),
        ("POST", "tickets", json!({"board": CLASSIC}).to_string()),
        ("GET", "tickets", String::new()),
        ("DELETE", &format!("tickets/{}", text(&ticket["ticket"])), String::new()),
        ("POST", "scores", json!({"ticket": ticket["ticket"], "record": ticket["record"]}).to_string()),
    ] {
        nobody.send(method, path, &body).refused(401, "no_token");
        stranger.send(method, path, &body).refused(401, "bad_token");
    }
}

fn names_are_normalised_limited_and_stay_text(database: &Database) {
    let server = Server::start(database);
    let unchanged =
        ["小明", "محمد", "हिन्दी", "Zoë 🐍", "<b>&amp;</b>", "'); --", "\"a\\b\" $1 ?"].map(|name| (name, name));
    for (given, kept) in unchanged.into_iter().chain([("e\u{301}", "é"), ("  Ann   Lee ", "Ann Lee")]) {
        let mut player = server.visitor();
        assert_eq!(player.join(given)["name"], kept);
        player.play(CLASSIC, 1);
        assert_eq!(player.page(CLASSIC)["me"]["name"], kept);
    }
    let mut ann = server.player("Ann");
    let (long, stacked) = ("长".repeat(100), format!("a{}", "\u{301}".repeat(200)));
    for name in ["", "   ", "\u{200b}", "\u{3164}", "a\0b", "a\u{1b}[2J", "a\u{202e}b", "a\u{2066}b", &long, &stacked] {
        let body = json!({"name": name});
        server.visitor().post("players", body.clone()).refused(422, "bad_name");
        ann.send("PATCH", "players/me", &body.to_string()).refused(422, "bad_name");
    }
    assert_eq!(ann.get("players/me").is(200)["name"], "Ann");
}

fn no_secret_is_stored_or_logged(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.visitor();
    let joined = ann.join("Annabel");
    let session = server.visitor().post("sessions", json!({"recovery_code": joined["recovery_code"]})).is(201);
    let renewed = ann.send("POST", "players/me/recovery-code", "").is(201);
    ann.play(CLASSIC, 5);
    let stored = database.dump().concat();
    assert!(stored.contains("Annabel") && !stored.contains("127.0.0.1"), "{stored}");
    let written = (stored + &std::fs::read_to_string(database.path("log")).unwrap()).to_lowercase();
    for secret in [&joined["token"], &joined["recovery_code"], &session["token"], &renewed["recovery_code"]].map(text) {
        for form in [hex(secret.as_bytes()), secret.replace('-', ""), secret] {
            assert!(!written.contains(&form.to_lowercase()), "{form} is in {written}");
        }
    }
}

fn leaving_deletes_everything(database: &Database) {
    let server = Server::start(database);
    let mut bo = server.player("Bo");
    bo.play(CLASSIC, 0);
    let before = database.dump();
    let mut ann = server.visitor();
    let joined = ann.join("Ann");
    let score = ann.play(CLASSIC, 40);
    ann.ticket(CLASSIC);
    let (board, level, solution) = crate::sokoban::campaign(0);
    ann.solve(&board, level, solution).is(201);
    assert_eq!(bo.page(CLASSIC)["me"]["rank"], 2);

    ann.delete("players/me").is(204);
    ann.get("players/me").refused(401, "bad_token");
    bo.post("sessions", json!({"recovery_code": joined["recovery_code"]})).refused(401, "bad_recovery_code");
    bo.watch(&score).refused(404, "no_such_score");
    assert_eq!(bo.page(CLASSIC)["me"]["rank"], 1);
    assert_eq!(bo.page("sokoban-solved")["total"], 0);
    assert_eq!(database.dump(), before);
}

//! Which token opens what.

use serde_json::{Value, json};

use super::HOUR_MS;
use crate::support::client::text;
use crate::support::database::Database;
use crate::support::room::{Member, endless_round};
use crate::support::server::Server;

on_both_databases!(every_route_refuses_every_other_token, an_idle_room_answers_only_to_its_tokens);

/// Every route of a room in the OpenAPI document: its method, its path under the room's, and its summary.
pub fn routes(server: &Server, player: &Value) -> Vec<(String, String, String)> {
    let (document, mut routes) = (server.visitor().get("openapi.json").is(200), Vec::new());
    for (path, methods) in document["paths"].as_object().unwrap() {
        let Some(route) = path.strip_prefix("/api/v1/rooms/{code}") else { continue };
        let route = route.replace("{id}", &player.to_string()).replace("{round}", "1");
        for (method, operation) in methods.as_object().unwrap() {
            routes.push((method.to_uppercase(), route.clone(), text(&operation["summary"])));
        }
    }
    routes
}

fn every_route_refuses_every_other_token(database: &Database) {
    let server = Server::start(database);
    let (mut host, other_host) = (Member::host(&server), Member::host(&server));
    let (mut ann, mut removed) = (host.admit("Ann"), host.admit("Rude"));
    removed.send("DELETE", "/me", Value::Null).is(204);
    host.begin(database, endless_round());
    // It would do for any of the routes.
    let body =
        json!({"name": "Eve", "locked": true, "try": 1, "game": ann.game(0)["game"], "from": 0, "actions": "LR"});
    let strangers = [
        other_host.client.token.clone(),
        other_host.admit("Bo").client.token,
        removed.client.token,
        server.player("Ranked").token,
        Some(database.admin_secret()),
        Some(database.sql("SELECT host_hash FROM rooms ORDER BY id")[0][0].clone()),
    ];
    let rooms = || database.dump().into_iter().filter(|row| row.starts_with("room")).collect::<Vec<_>>();
    let (before, mut guarded) = (rooms(), Vec::new());
    for (method, route, summary) in routes(&server, &ann.id) {
        let wrong_role = match summary.rsplit(' ').next() {
            Some("(host)") => &ann,
            Some("(player)") => &host,
            _ => continue,
        };
        let body = if matches!(&*method, "GET" | "DELETE") { Value::Null } else { body.clone() };
        let ask = |token: &Option<String>| host.with_token(token.clone()).send(&method, &route, body.clone());
        ask(&None).refused(401, "no_token");
        ask(&wrong_role.client.token).refused(403, "wrong_role");
        strangers.iter().for_each(|token| _ = ask(token).refused(401, "bad_token"));
        guarded.push(summary.ends_with("(host)"));
    }
    assert_eq!((guarded.len(), guarded.iter().filter(|is_hosts| **is_hosts).count()), (11, 7));
    assert_eq!(rooms(), before);
    host.client.get("players/me").refused(401, "bad_token");
    ann.client.get("players/me").refused(401, "bad_token");
}

fn an_idle_room_answers_only_to_its_tokens(database: &Database) {
    let server = Server::start(database);
    let mut host = Member::host(&server);
    let (mut ann, mut stranger) = (host.admit("Ann"), host.stranger());
    host.pass_time(database, 2 * HOUR_MS - 120_000);
    stranger.get("").is(200);
    host.pass_time(database, 121_000);
    host.get("").is(200);
    host.get("/results.csv").is(200);
    ann.get("/me").is(200);
    assert_eq!((ann.watch("").status, stranger.watch("").status), (200, 404));
    stranger.get("").refused(404, "no_such_room");
    stranger.post("/players", json!({"name": "Bo"})).refused(404, "no_such_room");
    host.with_token(Member::host(&server).client.token).get("").refused(404, "no_such_room");
    // The host puts it on the projector again.
    assert_eq!(host.watch("").status, 200);
    host.admit("Bo");
}

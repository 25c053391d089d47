//! The OpenAPI document, and whether the server keeps to it.

use std::process::Command;
use std::{env, fs};

use serde_json::json;

use crate::support::client::Client;
use crate::support::database::Database;
use crate::support::games::{CLASSIC, LARGE};
use crate::support::room::{Member, endless_round};
use crate::support::server::{Server, skip};
use crate::support::syncing::{Device, item};

on_both_databases!(the_document_has_every_route, schemathesis_finds_no_fault);

fn the_document_has_every_route(database: &Database) {
    let document = Server::start(database).visitor().get("openapi.json").is(200);
    let mut routes = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let ways = operation["security"].as_array().cloned().unwrap_or_default();
            let keyed = !ways.is_empty() && ways.iter().all(|way| !way.as_object().unwrap().is_empty());
            routes.push(format!("{method} {}{}", path.trim_start_matches("/api/v1"), if keyed { " 🔑" } else { "" }));
        }
    }
    routes.sort();
    let (of_admin, routes): (Vec<_>, Vec<_>) = routes.into_iter().partition(|route| route.contains(" /admin"));
    let expected = "delete ~/boards/{id} 🔑, delete ~/rooms/{code} 🔑, get ~/backup 🔑, get ~/boards 🔑, \
        get ~/boards/{id} 🔑, get ~/boards/{id}/export.csv 🔑, get ~/players 🔑, get ~/players/{id} 🔑, get ~/rooms 🔑, \
        get ~/scores 🔑, patch ~/players/{id} 🔑, patch ~/scores/{id} 🔑";
    assert_eq!(of_admin.join(", ").replace("/admin", "~"), expected);
    let expected = "delete /players/me 🔑, delete /sessions/current 🔑, delete /sessions/{id} 🔑, delete /tickets/{ticket} 🔑, \
        get /address, get /boards, get /boards/{id}, get /players/me 🔑, get /scores/{id}, get /sessions 🔑, get /tickets 🔑, \
        patch /players/me 🔑, post /pairings 🔑, post /pairings/preview, post /players, post /players/me/recovery-code 🔑, \
        post /scores 🔑, post /sessions, post /sync 🔑, post /tickets 🔑, put /sync 🔑, put /tickets/{ticket}/game 🔑";
    let (of_rooms, routes): (Vec<_>, Vec<_>) = routes.into_iter().partition(|route| route.contains(" /rooms"));
    assert_eq!(routes.join(", "), expected);
    let expected = "delete ~ 🔑, delete ~/me 🔑, delete ~/players/{id} 🔑, get ~, get ~/events, get ~/me 🔑, \
        get ~/results.csv 🔑, get ~/rounds/{round}/winner, patch ~ 🔑, patch ~/players/{id} 🔑, post /rooms, post ~/end 🔑, \
        post ~/games 🔑, post ~/moves 🔑, post ~/players, post ~/rounds 🔑";
    assert_eq!(of_rooms.join(", ").replace("/rooms/{code}", "~"), expected);
}

/// Gives the administrator's routes their secret, and things to change that no other route needs.
fn settings_for_admin(server: &Server, database: &Database) -> String {
    let mut di = server.visitor();
    let (player, score) = (di.join("Di")["id"].clone(), di.play(CLASSIC, 30)["id"].clone());
    server.player("Ed").play(LARGE, 30);
    let headers = format!("headers = {{ Authorization = 'Bearer {}' }}", database.admin_secret());
    let mut config = String::new();
    for (route, parameter) in [
        ("PATCH players/{id}", format!("'path.id' = {player}")),
        ("PATCH scores/{id}", format!("'path.id' = {score}")),
        ("DELETE boards/{id}", format!("'path.id' = '{LARGE}'")),
        ("DELETE rooms/{code}", format!("'path.code' = '{}'", Member::host(server).code)),
    ] {
        let name = route.replace(' ', " /api/v1/admin/");
        config += &format!("\n[[operations]]\ninclude-name = '{name}'\n{headers}\nparameters = {{ {parameter} }}");
    }
    config + &format!("\n[[operations]]\ninclude-name-regex = '^GET /api/v1/admin/'\n{headers}")
}

/// Gives each route a room of its own with a round in play, and the token that it takes. Closing a room gets none:
/// Schemathesis would repeat the request with a wrong token, and take the 404 for a fault.
fn settings_for_rooms(server: &Server, database: &Database) -> String {
    let of_host =
        ["PATCH ", "PATCH /players/{id}", "DELETE /players/{id}", "POST /rounds", "POST /end", "GET /results.csv"];
    let of_player =
        ["GET ", "POST /players", "GET /me", "DELETE /me", "POST /games", "POST /moves", "GET /rounds/{round}/winner"];
    // A stream has no end to wait for.
    let mut config = "\n[[operations]]\ninclude-name = 'GET /api/v1/rooms/{code}/events'\nenabled = false".to_string();
    for route in of_host.into_iter().chain(of_player) {
        let mut host = Member::host(server);
        let mut player = host.admit("Ann");
        host.begin(database, endless_round());
        player.play(0, 30);
        let mut parameters = format!("'path.code' = '{}'", host.code);
        match route {
            "POST /rounds" => host.settle(database),
            "GET /rounds/{round}/winner" => {
                host.settle(database);
                parameters += ", 'path.round' = 1";
            }
            "POST /moves" => parameters += &format!(", 'body.game' = {}", player.game(0)["game"]),
            "PATCH /players/{id}" | "DELETE /players/{id}" => parameters += &format!(", 'path.id' = {}", player.id),
            _ => {}
        }
        let token = if of_host.contains(&route) { host } else { player }.client.token.unwrap();
        config += &format!(
            "\n[[operations]]\ninclude-name = '{}'\nheaders = {{ Authorization = 'Bearer {token}' }}\nparameters = {{ {parameters} }}",
            route.replace(' ', " /api/v1/rooms/{code}")
        );
    }
    config
}

/// `GEZI_SCHEMATHESIS` names the program. `GEZI_SCHEMATHESIS_FLAGS` stands in for the flags of a short run.
fn schemathesis_finds_no_fault(database: &Database) {
    let Some(program) = env::var_os("GEZI_SCHEMATHESIS") else {
        return skip("GEZI_SCHEMATHESIS is not set; `cargo xtask test` sets it");
    };
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    ann.play(CLASSIC, 30);
    let played = ann.ticket(CLASSIC);
    let headers = |player: Client| format!("headers = {{ Authorization = 'Bearer {}' }}", player.token.unwrap());
    let game = format!("'body.record.game' = '2048', 'body.record.seed' = {}", played["record"]["seed"]);
    let code = server.player("Eve").post("pairings", json!({})).is(201)["code"].clone();
    let mut syncing = Device::join(&server, "Fay");
    syncing.store([item("game/1", 20)]);
    let mut gil = server.visitor();
    let recovery_code = gil.join("Gil")["recovery_code"].clone();
    gil.post("sessions", json!({"recovery_code": recovery_code})).is(201);
    let other_device = format!("parameters = {{ 'path.id' = {} }}", gil.get("sessions").is(200)["sessions"][1]["id"]);
    let mut config = headers(ann);
    for (operation, setting) in [
        // These two end the token that they are given, so each has its own.
        ("DELETE /api/v1/players/me", headers(server.player("Bo"))),
        ("DELETE /api/v1/sessions/current", headers(server.player("Cy"))),
        // This one is kept to another device than its own.
        ("DELETE /api/v1/sessions/{id}", format!("{}\n{other_device}", headers(gil))),
        // Nothing turns this player's sync off.
        ("POST /api/v1/sync", headers(syncing.client)),
        ("POST /api/v1/pairings/preview", format!("parameters = {{ 'body.pairing_code' = {code} }}")),
        // With a made-up ticket, no request would get far.
        ("POST /api/v1/scores", format!("parameters = {{ 'body.ticket' = {}, {game} }}", played["ticket"])),
    ] {
        config += &format!("\n[[operations]]\ninclude-name = '{operation}'\n{setting}");
    }
    config += &settings_for_admin(&server, database);
    config += &settings_for_rooms(&server, database);
    fs::write(database.path("schemathesis.toml"), config).unwrap();
    let flags = env::var("GEZI_SCHEMATHESIS_FLAGS").unwrap_or("--seed 1 --max-examples 10".into());
    let output = Command::new(program)
        .args(["--no-color", "run", &format!("http://{}/api/v1/openapi.json", server.address)])
        // A name or a record may fit its schema and still be refused by the rules.
        .args(["--checks", "all", "--exclude-checks", "positive_data_acceptance", "--generation-database", "none"])
        .args(flags.split_whitespace())
        .current_dir(database.path(""))
        .env("NO_PROXY", "127.0.0.1")
        .output()
        .unwrap();
    println!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success());
}

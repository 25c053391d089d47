//! The administrator's links and routes.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::sokoban::campaign;
use crate::support::client::{Answer, Client, column, text};
use crate::support::database::{Database, hex};
use crate::support::games::{CLASSIC, LARGE};
use crate::support::server::Server;

on_both_databases!(
    every_route_refuses_all_but_a_valid_secret,
    a_secret_is_in_neither_the_log_nor_the_database,
    the_twenty_newest_links_work_on_every_instance,
    players_are_found_renamed_and_banned,
    a_long_list_comes_in_pages,
    a_score_is_found_hidden_and_shown_again,
    a_board_is_exported_and_reset,
    a_downloaded_backup_restores_without_its_links,
    rooms_are_listed_and_closed,
);

fn holding(server: &Server, token: &str) -> Client {
    let mut client = server.visitor();
    client.token = Some(token.into());
    client
}

fn patch(client: &mut Client, path: &str, body: Value) -> Answer {
    client.send("PATCH", path, &body.to_string())
}

/// A new room's code, its host's token and its one player's.
fn open_room(server: &Server) -> [String; 3] {
    let room = server.visitor().post("rooms", json!({"title": "7b"})).is(201);
    let code = text(&room["code"]);
    let seat = server.visitor().post(&format!("rooms/{code}/players"), json!({"name": "Cy"})).is(201);
    [code, text(&room["host_token"]), text(&seat["token"])]
}

fn every_route_refuses_all_but_a_valid_secret(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.visitor();
    let (player, score) = (text(&ann.join("Ann")["id"]), text(&ann.play(CLASSIC, 9)["id"]));
    let ([code, host, seat], revoked) = (open_room(&server), database.admin_secret());
    holding(&server, &revoked).get("admin/boards").is(200);
    database.admin(&["link", "--revoke"]);
    let secret = database.admin_secret();
    let stored_hash = database.sql("SELECT name FROM settings WHERE name LIKE 'link:%'")[0][0].replace("link:", "");

    let (document, mut requests) = (ann.get("openapi.json").is(200), Vec::new());
    for (path, methods) in document["paths"].as_object().unwrap() {
        let Some(route) = path.strip_prefix("/api/v1/admin/") else { continue };
        let (id, body) = match route.split('/').next().unwrap() {
            "players" => (player.as_str(), r#"{"name": "Bo"}"#),
            "scores" => (score.as_str(), r#"{"hidden": false}"#),
            _ => (CLASSIC, ""),
        };
        for (method, operation) in methods.as_object().unwrap() {
            assert_eq!(operation["security"], json!([{"admin": []}]), "{method} {path}");
            let body = if operation["requestBody"].is_null() { "" } else { body };
            requests.push((method.to_uppercase(), path.replace("{id}", id).replace("{code}", &code), body));
        }
    }
    assert!(requests.len() >= 12, "{requests:?}");
    let before = database.dump();
    for (method, path, body) in &requests {
        // Like every request here, it comes from loopback.
        server.visitor().send(method, path, body).refused(401, "no_token");
        for token in [ann.token.as_ref().unwrap(), &host, &seat, &revoked, &stored_hash] {
            holding(&server, token).send(method, path, body).refused(401, "bad_token");
        }
    }
    assert_eq!(database.dump(), before);
    // The token was all that was wrong with them.
    requests.sort_by_key(|(method, ..)| method == "DELETE");
    for (method, path, body) in &requests {
        let answer = holding(&server, &secret).send(method, path, body);
        assert!(matches!(answer.status, 200 | 204), "{method} {path}: {answer:?}");
    }
    holding(&server, &secret).get("players/me").refused(401, "bad_token");
}

fn a_secret_is_in_neither_the_log_nor_the_database(database: &Database) {
    let server = Server::with(database, "", &["--log", "trace"]);
    let secret = database.admin_secret();
    let mut admin = holding(&server, &secret);
    admin.get("admin/boards").is(200);
    patch(&mut admin, "admin/players/7", json!({"banned": true})).refused(404, "no_such_player");
    let (dump, backup) = (database.dump().concat(), download(&server, &secret, "backup").1);
    database.admin(&["link", "--revoke"]);
    admin.get("admin/scores").refused(401, "bad_token");
    let mut logs = (0..900).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        fs::read_to_string(database.path("log")).unwrap()
    });
    let log = logs.find(|log| log.contains("admin/scores")).expect("the last request is logged");
    for (place, content) in [("log", &*log), ("database", &dump), ("backup", &String::from_utf8_lossy(&backup))] {
        assert!(!content.contains(&secret) && !content.contains(&hex(secret.as_bytes())), "it is in the {place}");
    }
}

fn the_twenty_newest_links_work_on_every_instance(database: &Database) {
    let servers = [Server::start(database), Server::start(database)];
    let secrets: Vec<_> = (0..21).map(|_| database.admin_secret()).collect();
    let statuses = |secret: &str| servers.each_ref().map(|server| holding(server, secret).get("admin/players").status);
    assert_eq!([0, 1, 20].map(|index| statuses(&secrets[index])), [[401; 2], [200; 2], [200; 2]]);
    assert_eq!(database.admin(&["link", "--revoke"]), "Links revoked: 20\n");
    assert_eq!(statuses(&secrets[20]), [401; 2]);
    let link = database.admin(&["link", "--url", "https://example.org/games"]);
    assert_eq!(statuses(link.trim_end().strip_prefix("https://example.org/games/#/admin/").unwrap()), [200; 2]);
}

fn players_are_found_renamed_and_banned(database: &Database) {
    let server = Server::start(database);
    let [mut ann, ..] = ["Ann", "Hanna", "100%", "a_b!", "小明"].map(|name| server.player(name));
    ann.play(CLASSIC, 9);
    let mut admin = holding(&server, &database.admin_secret());
    for (part, names) in [
        ("", &["小明", "a_b!", "100%", "Hanna", "Ann"][..]),
        ("+ANN+", &["Hanna", "Ann"]),
        ("%25", &["100%"]),
        ("_", &["a_b!"]),
        ("!", &["a_b!"]),
        ("%E6%98%8E", &["小明"]),
        ("%00", &[]),
    ] {
        assert_eq!(column(&admin.get(&format!("admin/players?name={part}")).is(200)["players"], "name"), names);
    }
    let id = text(&ann.get("players/me").is(200)["id"]);
    let path = format!("admin/players/{id}");
    patch(&mut admin, &path, json!({"name": "", "banned": true})).refused(422, "bad_name");
    patch(&mut admin, &path, json!({"ban": true})).refused(400, "bad_request");
    patch(&mut admin, "admin/players/987654", json!({"name": "Bo"})).refused(404, "no_such_player");
    patch(&mut admin, &path, json!({"name": " Anne  B "})).is(204);
    assert_eq!(ann.names(CLASSIC), ["Anne B"]);
    patch(&mut admin, &path, json!({"banned": true})).is(204);
    assert_eq!(ann.page(CLASSIC)["total"], 0);
    assert_eq!(admin.get("admin/players?name=Anne").is(200)["players"][0]["banned"], true);
    patch(&mut admin, &path, json!({"banned": false})).is(204);
    database.admin(&["rename", &id, "Annie"]);
    assert_eq!(ann.names(CLASSIC), ["Annie"]);
}

fn a_long_list_comes_in_pages(database: &Database) {
    let server = Server::start(database);
    (0..51).for_each(|number| drop(server.player(&number.to_string())));
    let mut admin = holding(&server, &database.admin_secret());
    for (offset, length, more) in [(0, 50, true), (1, 50, false), (50, 1, false), (51, 0, false)] {
        let page = admin.get(&format!("admin/players?offset={offset}")).is(200);
        assert_eq!((column(&page["players"], "id").len(), &page["more"]), (length, &json!(more)));
    }
}

fn a_score_is_found_hidden_and_shown_again(database: &Database) {
    let server = Server::start(database);
    let (mut ann, mut bo) = (server.player("Ann"), server.player("Bo"));
    let (level_board, level, solution) = campaign(0);
    let (best, other) = (ann.play(LARGE, 400), bo.play(LARGE, 100));
    let solved = ann.solve(&level_board, level, solution).is(201);
    let mut admin = holding(&server, &database.admin_secret());
    let entries = admin.get(&format!("admin/boards/{LARGE}")).is(200)["scores"].clone();
    assert_eq!(column(&entries, "value"), [best["score"].clone(), other["score"].clone()]);
    assert_eq!(column(&entries, "rank"), [1, 2]);

    let path = format!("admin/scores/{}", best["id"]);
    patch(&mut admin, &path, json!({"hidden": true})).is(204);
    assert_eq!(bo.names(LARGE), ["Bo"]);
    let mut find = |query: &str| admin.get(&format!("admin/scores?{query}")).is(200)["scores"].clone();
    assert_eq!(column(&find(""), "name"), ["Ann", "Bo", "Ann"]);
    assert_eq!(column(&find("hidden=true"), "id"), [best["id"].clone()]);
    let shown = find(&format!("hidden=false&player={}", entries[0]["player"]));
    assert_eq!((column(&shown, "board"), &shown[0]["value"]), (vec![json!(level_board)], &solved["moves"]));
    patch(&mut admin, &path, json!({"hidden": false})).is(204);
    assert_eq!(bo.names(LARGE), ["Ann", "Bo"]);
    patch(&mut admin, "admin/scores/987654", json!({"hidden": true})).refused(404, "no_such_score");
}

fn a_board_is_exported_and_reset(database: &Database) {
    let server = Server::start(database);
    let (mut ann, secret) = (server.player("小明"), database.admin_secret());
    for board in [CLASSIC, CLASSIC, LARGE] {
        ann.play(board, 9);
    }
    let (head, csv) = download(&server, &secret, &format!("boards/{CLASSIC}/export.csv?period=week"));
    assert!(head.contains(&format!("attachment; filename=\"{CLASSIC}.csv\"")), "{head}");
    assert_eq!(String::from_utf8(csv).unwrap(), database.admin(&["export", CLASSIC, "--period", "week"]));
    let mut admin = holding(&server, &secret);
    assert_eq!(admin.delete(&format!("admin/boards/{CLASSIC}")).is(200), json!({"deleted": 2}));
    let left = json!([{"id": LARGE, "title": ann.page(LARGE)["board"]["title"], "entries": 1}]);
    assert_eq!(admin.get("admin/boards").is(200)["boards"], left);
    for (method, path) in [("DELETE", CLASSIC), ("GET", "chess"), ("GET", "a%0A%22/export.csv")] {
        admin.send(method, &format!("admin/boards/{path}"), "").refused(404, "no_such_board");
    }
}

fn a_downloaded_backup_restores_without_its_links(database: &Database) {
    let server = Server::start(database);
    let (mut ann, secret) = (server.player("Ann"), database.admin_secret());
    let score = ann.play(CLASSIC, 30);
    // It is sent in several pieces.
    database.sql(&format!("INSERT INTO settings VALUES ('ballast', '{}')", "x".repeat(600_000)));
    let target = Database::sqlite();
    fs::write(target.path("backup.db"), download(&server, &secret, "backup").1).unwrap();
    target.admin(&["restore", "backup.db"]);
    assert_eq!(target.sql("SELECT length(value) FROM settings WHERE name = 'ballast'"), [["600000"]]);
    let restored = Server::start(&target);
    assert_eq!(ann.at(&restored.address).watch(&score).is(200), ann.watch(&score).is(200));
    holding(&restored, &secret).get("admin/boards").refused(401, "bad_token");
}

fn rooms_are_listed_and_closed(database: &Database) {
    let server = Server::start(database);
    let ([closed, ..], [kept, ..]) = (open_room(&server), open_room(&server));
    let mut admin = holding(&server, &database.admin_secret());
    assert_eq!(column(&admin.get("admin/rooms").is(200)["rooms"], "code").len(), 2);
    admin.delete(&format!("admin/rooms/{closed}")).is(204);
    let rooms = admin.get("admin/rooms").is(200)["rooms"].clone();
    assert_eq!(
        ["code", "title", "players"].map(|field| column(&rooms, field)),
        [[json!(kept)], [json!("7b")], [json!(1)]]
    );
    server.visitor().get(&format!("rooms/{closed}")).is(404);
    admin.delete(&format!("admin/rooms/{closed}")).refused(404, "no_such_room");
}

/// The head and the bytes of an answer from under `/admin`.
fn download(server: &Server, secret: &str, path: &str) -> (String, Vec<u8>) {
    let (mut stream, mut answer) = (TcpStream::connect(&server.address).unwrap(), Vec::new());
    write!(stream, "GET /api/v1/admin/{path} HTTP/1.0\r\nAuthorization: Bearer {secret}\r\n\r\n").unwrap();
    stream.read_to_end(&mut answer).unwrap();
    let body = answer.split_off(memchr::memmem::find(&answer, b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8(answer).unwrap();
    assert!(head.starts_with("HTTP/1.0 200") && head.contains(&format!("content-length: {}\r", body.len())), "{head}");
    (head, body)
}

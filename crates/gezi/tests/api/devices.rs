//! Pairing, and the list of a player's devices.

use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::client::{Answer, Client, column, text};
use crate::support::database::Database;
use crate::support::server::Server;

on_both_databases!(
    a_code_is_previewed_and_works_once,
    a_code_that_is_spent_at_once_by_many_works_once,
    a_code_ends_with_time_with_its_device_and_after_ten_more,
    wrong_codes_are_limited,
    devices_are_listed_and_signed_out,
    a_visit_is_noted_only_now_and_then,
);

fn new_code(player: &mut Client) -> String {
    text(&player.post("pairings", json!({})).is(201)["code"])
}

fn preview(server: &Server, code: &str) -> Answer {
    server.visitor().post("pairings/preview", json!({"pairing_code": code}))
}

fn spend(server: &Server, code: &str) -> Answer {
    server.visitor().post("sessions", json!({"pairing_code": code}))
}

#[track_caller]
fn assert_has_ended(server: &Server, code: &str) {
    preview(server, code).refused(401, "bad_pairing_code");
    spend(server, code).refused(401, "bad_pairing_code");
}

fn devices(player: &mut Client) -> Value {
    player.get("sessions").is(200)["sessions"].clone()
}

fn a_code_is_previewed_and_works_once(database: &Database) {
    let server = Server::start(database);
    let (mut phone, mut laptop) = (server.visitor(), server.visitor());
    let joined = phone.join("小明");
    let pairing = phone.post("pairings", json!({})).is(201);
    let (code, plain) = (text(&pairing["code"]), text(&pairing["code"]).replace('-', ""));
    assert_eq!((plain.len(), &pairing["expires_in"]), (10, &json!(300)));
    let wide: String = code.chars().filter_map(|c| char::from_u32(u32::from(c) + 0xfee0)).collect();
    for typed in [&code, &plain, &format!(" {} ", code.to_lowercase().replace('-', " ")), &wide] {
        assert_eq!(preview(&server, typed).is(200), json!({"name": "小明"}));
    }
    let written = database.dump().concat() + &fs::read_to_string(database.path("log")).unwrap();
    assert!(written.contains("pairings: ") && !written.contains(&code) && !written.contains(&plain), "{written}");
    laptop.post("sessions", json!({"recovery_code": code})).refused(401, "bad_recovery_code");
    laptop.post("sessions", json!({"recovery_code": code, "pairing_code": code})).refused(400, "bad_request");
    assert_has_ended(&server, &text(&joined["recovery_code"]));

    let session = spend(&server, &wide).is(201);
    assert_eq!((&session["id"], &session["name"]), (&joined["id"], &joined["name"]));
    laptop.token = Some(text(&session["token"]));
    assert_eq!(laptop.get("players/me").is(200)["id"], joined["id"]);
    assert_has_ended(&server, &code);
}

fn a_code_that_is_spent_at_once_by_many_works_once(database: &Database) {
    let servers = [Server::start(database), Server::start(database)];
    let mut ann = servers[0].player("Ann");
    let code = &new_code(&mut ann);
    let mut statuses: Vec<_> = thread::scope(|scope| {
        let tries = servers.iter().cycle().take(8).map(|server| scope.spawn(move || spend(server, code).status));
        tries.collect::<Vec<_>>().into_iter().map(|sent| sent.join().unwrap()).collect()
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 401, 401, 401, 401, 401, 401, 401]);
    assert_eq!(column(&devices(&mut ann), "id").len(), 2);
}

fn a_code_ends_with_time_with_its_device_and_after_ten_more(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let pass = |seconds: u32| database.sql(&format!("UPDATE pairings SET expires_at = expires_at - {seconds}000"));
    let code = new_code(&mut ann);
    pass(270);
    preview(&server, &code).is(200);
    pass(30);
    assert_has_ended(&server, &code);

    let codes = [(); 11].map(|()| {
        pass(1);
        new_code(&mut ann)
    });
    assert_eq!(database.sql("SELECT count(*) FROM pairings"), [["10"]]);
    assert_has_ended(&server, &codes[0]);
    spend(&server, &codes[1]).is(201);
    ann.delete("sessions/current").is(204);
    assert_has_ended(&server, &codes[10]);
}

fn wrong_codes_are_limited(database: &Database) {
    let server = Server::with(database, "", &[]);
    let mut ann = server.visitor();
    let (joined, code) = (ann.join("Ann"), new_code(&mut ann));
    (0..70).for_each(|_| _ = preview(&server, &code).is(200));
    let guess = |number: &usize| [preview, spend][number % 2](&server, &format!("{number:010}")).status == 401;
    assert!((60..70).contains(&(0..100).take_while(guess).count()));
    // Or a guess would still tell whether it was right. One try may just have come back.
    assert!((0..3).any(|number| !guess(&number) && preview(&server, &code).status == 429));
    server.visitor().post("sessions", json!({"recovery_code": joined["recovery_code"]})).is(201);
}

fn devices_are_listed_and_signed_out(database: &Database) {
    let (server, start) = (Server::start(database), jiff::Timestamp::now().as_millisecond());
    let mut phone = server.visitor();
    let joined = phone.post("players", json!({"name": "Ann", "device": "iPhone · Safari"})).is(201);
    phone.token = Some(text(&joined["token"]));
    let (code, longest) = (new_code(&mut phone), "长".repeat(64));
    let mut laptop = server.visitor();
    for (device, status, problem) in [("长".repeat(65), 400, "bad_request"), ("a\0".into(), 422, "bad_name")] {
        laptop.post("players", json!({"name": "Bo", "device": device})).refused(status, problem);
        laptop.post("sessions", json!({"pairing_code": code, "device": device})).refused(status, problem);
    }
    let session = laptop.post("sessions", json!({"pairing_code": code, "device": longest})).is(201);
    laptop.token = Some(text(&session["token"]));
    server.visitor().post("sessions", json!({"recovery_code": joined["recovery_code"]})).is(201);

    let list = devices(&mut laptop);
    assert_eq!(json!(column(&list, "device")), json!(["iPhone · Safari", longest, null]));
    assert_eq!(column(&list, "current"), [false, true, false]);
    let lately = start..=jiff::Timestamp::now().as_millisecond();
    let times = [column(&list, "created"), column(&list, "last_seen")].concat();
    assert!(times.iter().all(|time| lately.contains(&time.as_i64().unwrap())), "{list}");

    let first = format!("sessions/{}", list[0]["id"]);
    laptop.delete(&first).is(204);
    phone.get("sessions").refused(401, "bad_token");
    laptop.delete(&first).refused(404, "no_such_session");
    laptop.delete("sessions/first").refused(400, "bad_request");
    assert_eq!(column(&devices(&mut laptop), "id"), column(&list, "id")[1..]);
}

fn a_visit_is_noted_only_now_and_then(database: &Database) {
    let server = Server::start(database);
    let (mut ann, mut bo) = (server.player("Ann"), server.player("Bo"));
    let seen = || database.sql("SELECT last_seen FROM sessions ORDER BY id").concat();
    database.sql("UPDATE sessions SET last_seen = last_seen - id * 600000");
    let before = seen();
    ann.get("players/me").is(200);
    bo.get("players/me").is(200);
    let is_noted = |_| {
        thread::sleep(Duration::from_millis(50));
        seen()[1] > before[1]
    };
    assert!((0..600).any(is_noted));
    assert_eq!(seen()[0], before[0]);
}

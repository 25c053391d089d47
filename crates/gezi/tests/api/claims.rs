//! A game's claim on a ticket, which keeps a player's devices from spoiling each other's tries.

use std::thread;

use jiff::ToSpan;
use serde_json::{Value, json};

use crate::dailies::{daily, date_at};
use crate::support::client::{Answer, Client, text};
use crate::support::database::Database;
use crate::support::games::{self, CLASSIC};
use crate::support::server::Server;

on_both_databases!(
    a_second_device_sees_the_claim_and_cannot_void_the_try,
    a_score_without_a_game_ignores_the_claim,
    a_used_ticket_cannot_be_claimed,
    of_claims_made_at_once_one_wins,
    a_claimed_ticket_can_be_given_back_unless_its_daily_is_open,
    a_claim_needs_ones_own_ticket_and_a_plain_id,
);

fn submit_as(player: &mut Client, game: &str, ticket: &Value, record: &Value) -> Answer {
    player.post("scores", json!({"ticket": ticket["ticket"], "game": game, "record": record}))
}

fn give_back(player: &mut Client, ticket: &Value) -> Answer {
    player.delete(&format!("tickets/{}", text(&ticket["ticket"])))
}

fn state(ticket: &Value) -> Value {
    json!([ticket["used"], ticket.get("game").expect("game")])
}

fn a_second_device_sees_the_claim_and_cannot_void_the_try(database: &Database) {
    let server = Server::start(database);
    let mut phone = server.player("Ann");
    let (mut laptop, board) = (phone.at(&server.address), daily("2048", date_at(0)));
    let ticket = phone.ticket(&board);
    assert_eq!(state(&ticket), json!([false, null]));
    phone.claim(&ticket, "first").is(204);
    phone.claim(&ticket, "first").is(204);

    assert_eq!(state(&laptop.post("tickets", json!({"board": board})).is(200)), json!([false, "first"]));
    assert_eq!(state(&laptop.get("tickets").is(200)["tickets"][0]), json!([false, "first"]));
    laptop.claim(&ticket, "second").refused(409, "ticket_used");
    submit_as(&mut laptop, "second", &ticket, &games::play_otherwise(&ticket, 3)).refused(409, "ticket_used");
    give_back(&mut laptop, &ticket).refused(409, "ticket_used");
    assert_eq!(laptop.page(&board)["total"], 0);

    submit_as(&mut phone, "first", &ticket, &games::play(&ticket, 10)).is(201);
    phone.claim(&ticket, "first").is(204);
    assert_eq!(state(&laptop.post("tickets", json!({"board": board})).is(200)), json!([true, "first"]));
    for moves in [10, 20] {
        submit_as(&mut laptop, "second", &ticket, &games::play(&ticket, moves)).refused(409, "ticket_used");
    }
    assert_eq!(submit_as(&mut phone, "first", &ticket, &games::play(&ticket, 15)).is(201)["moves"], 15);
}

fn a_score_without_a_game_ignores_the_claim(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let ticket = ann.ticket(CLASSIC);
    ann.claim(&ticket, "first").is(204);
    for (moves, status) in [(5, 201), (5, 200), (10, 201)] {
        ann.submit(&ticket, &games::play(&ticket, moves)).is(status);
    }
}

fn a_used_ticket_cannot_be_claimed(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let ticket = ann.ticket(CLASSIC);
    submit_as(&mut ann, "first", &ticket, &games::play(&ticket, 5)).is(201);
    ann.claim(&ticket, "second").refused(409, "ticket_used");
    submit_as(&mut ann, "first", &ticket, &games::play(&ticket, 10)).is(201);
}

fn of_claims_made_at_once_one_wins(database: &Database) {
    let servers = [Server::start(database), Server::start(database)];
    let mut ann = servers[0].player("Ann");
    let ticket = ann.ticket(CLASSIC);
    let statuses = thread::scope(|scope| {
        let claims = [0, 1, 2, 3, 4, 5].map(|number| {
            let (mut device, ticket) = (ann.at(&servers[number % 2].address), &ticket);
            scope.spawn(move || device.claim(ticket, &number.to_string()).status)
        });
        claims.map(|claim| claim.join().unwrap())
    });
    let winner: usize = text(&ann.get("tickets").is(200)["tickets"][0]["game"]).parse().unwrap();
    assert_eq!(statuses, std::array::from_fn(|number| if number == winner { 204 } else { 409 }));
}

fn a_claimed_ticket_can_be_given_back_unless_its_daily_is_open(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let (today, past) = (daily("2048", date_at(0)), daily("2048", date_at(-12) - 1.day()));
    let [ordinary, claimed, unclaimed] = [CLASSIC, &today, &daily("snake", date_at(0))].map(|board| ann.ticket(board));
    ann.claim(&ordinary, "first").is(204);
    ann.claim(&claimed, "second").is(204);
    give_back(&mut ann, &ordinary).is(204);
    give_back(&mut ann, &unclaimed).is(204);
    give_back(&mut ann, &claimed).refused(409, "ticket_used");
    database.sql(&format!("UPDATE tickets SET board = '{past}'"));
    give_back(&mut ann, &claimed).is(204);
}

fn a_claim_needs_ones_own_ticket_and_a_plain_id(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let ticket = ann.ticket(CLASSIC);
    server.visitor().claim(&ticket, "first").refused(401, "no_token");
    server.player("Bo").claim(&ticket, "first").refused(403, "not_your_ticket");
    ann.claim(&json!({"ticket": "unknown"}), "first").refused(404, "no_such_ticket");
    for game in ["", "a b", "局", "a\0", &"a".repeat(65)] {
        assert!(text(&ann.claim(&ticket, game).refused(400, "bad_request")["detail"]).contains("1 to 64"));
        submit_as(&mut ann, game, &ticket, &games::play(&ticket, 5)).refused(400, "bad_request");
    }
    ann.claim(&ticket, &"a".repeat(64)).is(204);
}

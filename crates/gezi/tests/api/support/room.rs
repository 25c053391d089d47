//! The host and the players of a room.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::client::{Answer, Client, text};
use super::database::Database;
use super::events::Events;
use super::games;
use super::kills::Toll;
use super::server::Server;

const COUNTDOWN_MS: i64 = 4000;

/// Somebody who uses one room.
pub struct Member {
    pub client: Client,
    pub code: String,
    /// A player's.
    pub id: Value,
    address: String,
}

/// A round of 2048 in which no game is lost.
pub fn endless_round() -> Value {
    json!({"game": "2048", "setup": {"rows": 8, "cols": 8}, "seconds": 3600})
}

impl Member {
    /// Opens a room.
    #[track_caller]
    pub fn host(server: &Server) -> Self {
        let mut client = server.visitor();
        let room = client.post("rooms", json!({})).is(201);
        client.token = Some(text(&room["host_token"]));
        Member { client, code: text(&room["code"]), id: Value::Null, address: server.address.clone() }
    }

    /// The same person, at another instance.
    pub fn at(&self, address: &str) -> Self {
        Member {
            client: self.client.at(address),
            code: self.code.clone(),
            id: self.id.clone(),
            address: address.into(),
        }
    }

    pub fn with_token(&self, token: Option<String>) -> Self {
        let mut other = self.at(&self.address);
        other.client.token = token;
        other
    }

    pub fn stranger(&self) -> Self {
        self.with_token(None)
    }

    /// Somebody else joins.
    #[track_caller]
    pub fn admit(&self, name: &str) -> Self {
        let mut player = self.stranger();
        let seat = player.post("/players", json!({"name": name})).is(201);
        (player.client.token, player.id) = (Some(text(&seat["token"])), seat["id"].clone());
        player
    }

    /// `route` is under the room's, and a null `body` is none.
    pub fn try_send(&mut self, method: &str, route: &str, body: Value) -> io::Result<Answer> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.client.try_send(method, &format!("rooms/{}{route}", self.code), &body)
    }

    pub fn send(&mut self, method: &str, route: &str, body: Value) -> Answer {
        self.try_send(method, route, body).unwrap()
    }

    pub fn get(&mut self, route: &str) -> Answer {
        self.send("GET", route, Value::Null)
    }

    pub fn post(&mut self, route: &str, body: Value) -> Answer {
        self.send("POST", route, body)
    }

    pub fn watch(&self, query: &str) -> Events {
        Events::open(&self.address, &format!("/api/v1/rooms/{}/events{query}", self.code), self.client.token.as_deref())
    }

    /// Starts a round, and skips its countdown.
    #[track_caller]
    pub fn begin(&mut self, database: &Database, round: Value) {
        self.post("/rounds", round).is(201);
        self.pass_time(database, COUNTDOWN_MS);
    }

    /// Ends the round, and skips the wait for late moves.
    #[track_caller]
    pub fn settle(&mut self, database: &Database) {
        self.post("/end", Value::Null).is(204);
        self.pass_time(database, 3000);
    }

    /// As if all that has happened in the room had happened so much earlier.
    pub fn pass_time(&self, database: &Database, ms: i64) {
        let code = &self.code;
        database.sql(&format!(
            "UPDATE room_rounds SET starts_at = starts_at - {ms}, ends_at = ends_at - {ms}
            WHERE room = (SELECT id FROM rooms WHERE code = {code})"
        ));
        database.sql(&format!(
            "UPDATE rooms SET created_at = created_at - {ms}, active_at = active_at - {ms}, revision = revision + 1,
            arranged = revision + 1 WHERE code = {code}"
        ));
    }

    /// A try, new or not.
    #[track_caller]
    pub fn game(&mut self, attempt: usize) -> Value {
        let answer = self.post("/games", json!({"try": attempt}));
        assert!(matches!(answer.status, 200 | 201), "{}", answer.body);
        answer.body
    }

    pub fn moves(&mut self, game: &Value, from: usize, actions: &str) -> Answer {
        self.post("/moves", json!({"game": game["game"], "from": from, "actions": actions}))
    }

    /// Plays so many moves of a new try, and gives its score.
    #[track_caller]
    pub fn play(&mut self, attempt: usize, moves: usize) -> Value {
        let game = self.game(attempt);
        self.moves(&game, 0, &text(&games::play(&game, moves)["actions"])).is(200)["score"].clone()
    }
}

/// Kills the server in mid-round while moves pour in, and after each kill looks for all that it acknowledged.
pub fn kills_in_mid_round(database: &Database, kills: usize, players: usize) -> Toll {
    let mut server = Server::start(database);
    let mut host = Member::host(&server);
    let players: Vec<_> = (0..players).map(|number| host.admit(&format!("p{number}"))).collect();
    host.begin(database, endless_round());
    let (mut acknowledged, mut lost) = (vec![String::new(); players.len()], 0);
    for kill in 0..kills {
        let (receipts, received) = mpsc::channel();
        let mut note = |(player, actions): (usize, String)| acknowledged[player] = actions;
        thread::scope(|scope| {
            for (number, player) in players.iter().enumerate() {
                let (mut player, receipts) = (player.at(&server.address), receipts.clone());
                let game = player.game(0);
                scope.spawn(move || move_until_cut_off(player, &game, number, &receipts));
            }
            drop(receipts);
            received.iter().take(2 * players.len()).for_each(&mut note);
            // Each kill falls at another point of the work.
            thread::sleep(Duration::from_micros(kill as u64 * 7919 % 50_000));
            drop(server);
        });
        received.into_iter().for_each(note);
        server = Server::start(database);
        for (player, actions) in players.iter().zip(&acknowledged) {
            let kept = text(&player.at(&server.address).game(0)["record"]["actions"]);
            lost += actions.len() - actions.bytes().zip(kept.bytes()).take_while(|(a, b)| a == b).count();
        }
    }
    Toll { acknowledged: acknowledged.iter().map(String::len).sum(), lost }
}

fn move_until_cut_off(
    mut player: Member,
    game: &Value,
    number: usize,
    receipts: &Sender<(usize, String)>,
) -> io::Result<()> {
    let from = text(&game["record"]["actions"]).len();
    let actions = text(&games::play(game, from + 500)["actions"]);
    for at in from..actions.len() {
        let moves = json!({"game": game["game"], "from": at, "actions": actions[at..=at]});
        assert_eq!(player.try_send("POST", "/moves", moves)?.is(200)["length"], at + 1);
        receipts.send((number, actions[..=at].into())).unwrap();
    }
    Ok(())
}

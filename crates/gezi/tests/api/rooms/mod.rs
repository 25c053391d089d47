//! Live rooms. Time is made to pass by editing the tables, except where its passing is what is tested.

mod access;
mod hosting;
mod limits;
mod lobby;
mod moves;
mod results;
mod streams;

use serde_json::{Value, json};

use crate::support::client::Answer;
use crate::support::room::Member;

const HOUR_MS: i64 = 3_600_000;
/// `R` solves it.
const SHORT_LEVEL: &str = "#####\n#@$.#\n#####";
/// `RR` solves it, and [`DETOUR`] does with four pushes.
const OPEN_LEVEL: &str = "########\n#      #\n#@$ .  #\n#      #\n########";
const DETOUR: &str = "RurrdLulldRR";

fn sokoban_round() -> Value {
    json!({"game": "sokoban", "levels": [SHORT_LEVEL, OPEN_LEVEL], "seconds": 600})
}

impl Member {
    fn level(&mut self, level: usize) -> Value {
        self.post("/games", json!({"level": level})).body
    }

    fn line(&mut self, game: &Value, seq: usize, from: usize, actions: &str) -> Answer {
        self.post("/moves", json!({"game": game["game"], "from": from, "actions": actions, "seq": seq}))
    }

    /// These fields of each standing.
    #[track_caller]
    fn table(&mut self, list: &str, fields: &[&str]) -> Value {
        let room = self.get("").is(200);
        let row = |entry: &Value| fields.iter().map(|field| entry[field].clone()).collect::<Value>();
        room[list].as_array().unwrap().iter().map(row).collect()
    }
}

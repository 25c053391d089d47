//! A device that syncs, with its cursor.

use serde_json::{Value, json};

use super::client::{Answer, Client, column, text};
use super::server::Server;

pub struct Device {
    pub client: Client,
    pub cursor: Value,
}

/// An item whose value has so many bytes.
pub fn item(name: &str, bytes: usize) -> Value {
    json!({"name": name, "value": {"x": "y".repeat(bytes - r#"{"x":""}"#.len())}})
}

pub fn names(answer: &Value) -> Vec<String> {
    column(&answer["items"], "name").iter().map(text).collect()
}

impl Device {
    /// A new player's, with sync on and its cursor at the end.
    #[track_caller]
    pub fn join(server: &Server, name: &str) -> Self {
        let mut device = Device { client: server.player(name), cursor: Value::Null };
        device.choose(json!({"enabled": true})).is(200);
        device.fetch();
        device
    }

    /// The same token and cursor, on a new connection.
    pub fn at(&self, server: &Server) -> Self {
        Device { client: self.client.at(&server.address), cursor: self.cursor.clone() }
    }

    pub fn choose(&mut self, choice: Value) -> Answer {
        self.client.send("PUT", "sync", &choice.to_string())
    }

    /// Sends items, or none if they are null, and keeps the answer's cursor.
    pub fn offer(&mut self, items: Value) -> Answer {
        let answer = self.client.post("sync", json!({"cursor": self.cursor, "items": items}));
        self.cursor = answer.body.get("cursor").unwrap_or(&self.cursor).clone();
        answer
    }

    #[track_caller]
    pub fn fetch(&mut self) -> Value {
        self.offer(Value::Null).is(200)
    }

    #[track_caller]
    pub fn store(&mut self, items: impl IntoIterator<Item = Value>) {
        let answer = self.offer(items.into_iter().collect()).is(200);
        assert_eq!(json!(["stored", "items", "more", "reset"].map(|it| &answer[it])), json!([true, [], false, false]));
    }

    /// Every item, as a new device would get them.
    #[track_caller]
    pub fn everything(&mut self) -> Vec<Value> {
        self.cursor = Value::Null;
        let mut items = Vec::new();
        loop {
            let page = self.fetch();
            items.extend(page["items"].as_array().unwrap().clone());
            if page["more"] == false {
                return items;
            }
        }
    }
}

//! What a room's host can do.

use super::{Keyring, is_code};
use crate::api::{self, Answer, Failure};
use crate::client::Client;
use crate::platform::{Http, Request};
use gezi_json::{Json, Object, array, quote};
use gezi_rules::GameKind;
use std::rc::Rc;

const LAST_CHOICE: &str = "host-choice";

/// A round to start.
pub struct Plan {
    pub kind: &'static GameKind,
    pub material: Material,
    pub seconds: u64,
}

pub enum Material {
    /// A JSON object.
    Setup(String),
    /// Sokoban's boards.
    Levels(Vec<String>),
}

#[derive(Clone)]
pub struct Host {
    client: Client,
    http: Rc<dyn Http>,
    keyring: Keyring,
    code: String,
    token: String,
}

impl Host {
    /// `None` unless this browser opened the room.
    pub fn of(client: &Client, http: Rc<dyn Http>, keyring: &Keyring, code: &str) -> Option<Host> {
        let token = keyring.host_token(code)?;
        Some(Host { client: client.clone(), http, keyring: keyring.clone(), code: code.into(), token })
    }

    /// `secret` is the administrator's, for a server on which nobody else may open a room.
    pub async fn open_room(
        client: &Client,
        http: Rc<dyn Http>,
        keyring: &Keyring,
        secret: Option<String>,
    ) -> Result<Host, Failure> {
        let answer = api::send(&*http, client.storage(), secret, ("POST", "rooms"), Some(Object::new())).await?;
        let code = answer.json().get_string("code").filter(|code| is_code(code));
        let (code, token) = code.zip(answer.json().get_string("host_token")).ok_or(Failure::Away(0))?;
        let host = Host { client: client.clone(), http, keyring: keyring.clone(), code, token };
        if keyring.keep_host_token(&host.code, &host.token) {
            return Ok(host);
        }
        // Nobody could ever run this room.
        let _ = host.close().await;
        Err(Failure::CannotStore)
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub async fn start(&self, plan: &Plan) -> Result<(), Failure> {
        let body = Object::new().string("game", plan.kind.id()).number("seconds", plan.seconds);
        let body = match &plan.material {
            Material::Setup(setup) => body.raw("setup", setup),
            Material::Levels(boards) => body.raw("levels", &array(&mut boards.iter().map(|board| quote(board)))),
        };
        self.send("POST", "/rounds", Some(body)).await
    }

    pub async fn end_round(&self) -> Result<(), Failure> {
        self.send("POST", "/end", Some(Object::new())).await
    }

    pub async fn lock(&self, locked: bool) -> Result<(), Failure> {
        self.send("PATCH", "", Some(Object::new().bool("locked", locked))).await
    }

    pub async fn rename(&self, player: &str, name: &str) -> Result<(), Failure> {
        self.send("PATCH", &["/players/", player].concat(), Some(Object::new().string("name", name))).await
    }

    pub async fn remove(&self, player: &str) -> Result<(), Failure> {
        self.send("DELETE", &["/players/", player].concat(), None).await
    }

    pub async fn close(&self) -> Result<(), Failure> {
        self.send("DELETE", "", None).await?;
        self.keyring.forget_host_token(&self.code);
        self.keyring.forget_seat(&self.code);
        Ok(())
    }

    /// Every player and round, as CSV.
    pub async fn results(&self) -> Result<String, Failure> {
        let request =
            Request { method: "GET", path: self.path("/results.csv"), token: Some(self.token.clone()), body: None };
        match self.http.send(request).await.map_err(|_| Failure::Away(0))? {
            // A network's login page answers 200 too.
            response if response.status == 200 && !response.body.trim_ascii_start().starts_with('<') => {
                Ok(response.body)
            }
            response => Err(api::interpret(response).err().unwrap_or(Failure::Away(0))),
        }
    }

    /// What a field of the form for a round held last time, in any room.
    pub fn last_choice(&self, field: &str) -> Option<String> {
        Json::parse(&self.client.storage().notes().get(LAST_CHOICE)?).ok()?.get_string(field)
    }

    /// Other fields keep what they held.
    pub fn remember(&self, choices: &[(&str, String)]) {
        let notes = self.client.storage().notes();
        let earlier = notes.get(LAST_CHOICE).and_then(|note| Json::parse(&note).ok()?.strings()).unwrap_or_default();
        let kept = earlier.iter().filter(|(field, _)| choices.iter().all(|(new, _)| new != field));
        let all = kept
            .map(|(field, value)| (field.as_str(), value))
            .chain(choices.iter().map(|(field, value)| (*field, value)));
        notes.set(LAST_CHOICE, &all.fold(Object::new(), |note, (field, value)| note.string(field, value)).finish());
    }

    async fn send(&self, method: &'static str, rest: &str, body: Option<Object>) -> Result<(), Failure> {
        let token = Some(self.token.clone());
        api::send(&*self.http, self.client.storage(), token, (method, &self.path(rest)), body).await.map(|_: Answer| ())
    }

    fn path(&self, rest: &str) -> String {
        ["rooms/", &self.code, rest].concat()
    }
}

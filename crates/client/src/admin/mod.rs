//! What the administrator's page asks of the server, with the secret from a link.

mod items;
mod place;

pub use items::{Board, Item, Page, Player, Room, Score};
pub use place::Place;

use crate::api::{self, Answer, Failure};
use crate::client::Client;
use crate::platform::Http;
use crate::room::Keyring;
use crate::storage::Storage;
use gezi_json::Object;
use gezi_protocol::BoardId;
use std::rc::Rc;

/// How many items the server gives at once.
pub const PAGE: u64 = 50;
const SECRET_LENGTH: usize = 64;

/// Why the page cannot be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shut {
    NoSecret,
    DamagedLink,
    Revoked,
    CannotStore,
}

/// Each names a thing by its id or code.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Hide(String, bool),
    Ban(String, bool),
    Rename(String, String),
    Reset(BoardId),
    CloseRoom(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Download {
    Backup,
    /// A board in the period `all`, `week` or `today`.
    Export(BoardId, &'static str),
}

#[derive(Clone)]
pub struct Administration {
    http: Rc<dyn Http>,
    storage: Storage,
    keyring: Keyring,
}

impl Administration {
    pub fn new(client: &Client, keyring: Keyring, http: Rc<dyn Http>) -> Self {
        Administration { http, storage: client.storage().clone(), keyring }
    }

    pub fn has_secret(&self) -> bool {
        self.keyring.admin_secret().is_some()
    }

    /// Keeps a link's secret, unless the server refuses it. So an old link does not cost this browser a good one.
    pub async fn accept(&self, secret: &str) -> Result<(), Shut> {
        if secret.len() != SECRET_LENGTH || !secret.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Shut::DamagedLink);
        }
        match api::send(&*self.http, &self.storage, Some(secret.into()), ("GET", "admin/players"), None).await {
            Err(Failure::SignedOut) => Err(Shut::Revoked),
            _ => self.keyring.keep_admin_secret(secret).then_some(()).ok_or(Shut::CannotStore),
        }
    }

    pub fn forget(&self) {
        self.keyring.forget_admin_secret();
    }

    /// What a place lists from `offset` on. `search` is a part of a player's name.
    pub async fn list(&self, place: &Place, search: &str, offset: u64) -> Result<Page, Failure> {
        let (path, player) = match place {
            // It lists nothing, but learns whether the secret still works.
            Place::Overview => return self.get("players").await.map(|_| Page::default()),
            Place::Players => (["players?name=", &escaped(search), "&"].concat(), None),
            Place::Player(id) => {
                let player = Player::read(self.get(&["players/", id].concat()).await?.json());
                (["scores?player=", id, "&"].concat(), player)
            }
            Place::Scores => ("scores?".into(), None),
            Place::HiddenScores => ("scores?hidden=true&".into(), None),
            Place::Boards => return self.get("boards").await.map(|answer| Page::read(answer.json())),
            Place::Board(board) => (["boards/", board.as_str(), "?"].concat(), None),
            Place::Rooms => ("rooms?".into(), None),
        };
        match self.get(&[&path, "offset=", &offset.to_string()].concat()).await {
            // Its last entry has gone.
            Err(failure) if failure.is("no_such_board") => Ok(Page::default()),
            answer => Ok(Page { player, ..Page::read(answer?.json()) }),
        }
    }

    pub async fn order(&self, order: &Order) -> Result<(), Failure> {
        let (method, path, body) = match order {
            Order::Hide(id, hidden) => ("PATCH", ["scores/", id], Some(Object::new().bool("hidden", *hidden))),
            Order::Ban(id, banned) => ("PATCH", ["players/", id], Some(Object::new().bool("banned", *banned))),
            Order::Rename(id, name) => ("PATCH", ["players/", id], Some(Object::new().string("name", name))),
            Order::Reset(board) => ("DELETE", ["boards/", board.as_str()], None),
            Order::CloseRoom(code) => ("DELETE", ["rooms/", code], None),
        };
        self.send(&*self.http, method, &path.concat(), body).await.map(drop)
    }

    /// `saver` keeps the file that it is given, and answers 204 in its place.
    pub async fn download(&self, download: &Download, saver: &dyn Http) -> Result<(), Failure> {
        let path = match download {
            Download::Backup => "backup".into(),
            Download::Export(board, period) => ["boards/", board.as_str(), "/export.csv?period=", period].concat(),
        };
        self.send(saver, "GET", &path, None).await.map(drop)
    }

    async fn get(&self, path: &str) -> Result<Answer, Failure> {
        self.send(&*self.http, "GET", path, None).await
    }

    async fn send(
        &self,
        http: &dyn Http,
        method: &'static str,
        path: &str,
        body: Option<Object>,
    ) -> Result<Answer, Failure> {
        let secret = Some(self.keyring.admin_secret().ok_or(Failure::SignedOut)?);
        let answer = api::send(http, &self.storage, secret.clone(), (method, &["admin/", path].concat()), body).await;
        // Another tab may have opened a new link meanwhile.
        if answer == Err(Failure::SignedOut) && self.keyring.admin_secret() == secret {
            self.forget();
        }
        answer
    }
}

/// For a query.
fn escaped(text: &str) -> String {
    let digit = |value: u8| char::from(b"0123456789ABCDEF"[usize::from(value)]);
    text.bytes().flat_map(|byte| ['%', digit(byte >> 4), digit(byte & 15)]).collect()
}

//! This browser's secrets for one site's rooms. They are notes, apart from the rows that an export reads.

use crate::api::id_in;
use crate::client::Client;
use crate::storage::Storage;
use gezi_json::{Json, Object};

/// The server has deleted a room by then.
const KEEP_MS: u64 = 8 * 24 * 3_600_000;

/// A player's place in a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub id: String,
    pub(super) token: String,
}

/// Each `keep_…` says whether the secret will outlast the page.
#[derive(Clone)]
pub struct Keyring {
    storage: Storage,
    site: String,
}

impl Keyring {
    /// `site` tells sites apart that share an origin, and so their notes.
    pub fn new(client: &Client, site: &str) -> Keyring {
        Keyring { storage: client.storage().clone(), site: site.into() }
    }

    pub fn admin_secret(&self) -> Option<String> {
        self.storage.notes().get(&self.admin_note())
    }

    pub fn keep_admin_secret(&self, secret: &str) -> bool {
        self.storage.notes().set(&self.admin_note(), secret)
    }

    pub fn forget_admin_secret(&self) {
        self.storage.notes().remove(&self.admin_note());
    }

    pub fn host_token(&self, code: &str) -> Option<String> {
        Json::parse(&self.get("host", code)?).ok()?.get_string("token")
    }

    pub fn keep_host_token(&self, code: &str, token: &str) -> bool {
        self.keep("host", code, Object::new().string("token", token))
    }

    pub fn forget_host_token(&self, code: &str) {
        self.storage.notes().remove(&self.note("host", code));
    }

    pub fn seat(&self, code: &str) -> Option<Seat> {
        let note = self.get("seat", code)?;
        let json = Json::parse(&note).ok()?;
        Some(Seat { id: id_in(json, "id")?, token: json.get_string("token")? })
    }

    pub(super) fn keep_seat(&self, code: &str, seat: &Seat) -> bool {
        self.keep("seat", code, Object::new().string("id", &seat.id).string("token", &seat.token))
    }

    pub fn forget_seat(&self, code: &str) {
        for kind in ["seat", "round"] {
            self.storage.notes().remove(&self.note(kind, code));
        }
    }

    /// The codes of the rooms that this browser hosts or plays in, the latest first.
    pub fn rooms(&self) -> Vec<String> {
        let mut codes = Vec::new();
        let mut notes = self.dated_notes();
        while let Some(latest) = (0..notes.len()).max_by_key(|&index| notes[index].1) {
            let code = notes.swap_remove(latest).0.rsplit('.').next().unwrap_or_default().to_string();
            if !codes.contains(&code) {
                codes.push(code);
            }
        }
        codes
    }

    pub(super) fn get(&self, kind: &str, code: &str) -> Option<String> {
        self.storage.notes().get(&self.note(kind, code))
    }

    pub(super) fn keep(&self, kind: &str, code: &str, value: Object) -> bool {
        let (notes, now) = (self.storage.notes(), self.storage.clock().timestamp());
        let old = self.dated_notes().into_iter().filter(|(_, time)| now.saturating_sub(*time) > KEEP_MS);
        old.for_each(|(name, _)| notes.remove(&name));
        notes.set(&self.note(kind, code), &value.number("time", now).finish())
    }

    fn dated_notes(&self) -> Vec<(String, u64)> {
        let notes = self.storage.notes();
        let time = |name: &str| Json::parse(&notes.get(name)?).ok()?.get_u64("time");
        let names = notes.names_starting(&["room", &self.site, "."].concat());
        names.into_iter().filter_map(|name| time(&name).map(|time| (name, time))).collect()
    }

    fn note(&self, kind: &str, code: &str) -> String {
        ["room", &self.site, ".", kind, ".", code].concat()
    }

    fn admin_note(&self) -> String {
        ["admin", &self.site].concat()
    }
}

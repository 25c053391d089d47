//! Who has joined in this browser. The token is in a note, apart from the rows that an export reads.

use gezi_json::{Json, Object};

#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub id: u64,
    pub name: String,
    pub(super) token: String,
}

impl Account {
    pub(super) fn from_json(json: Json) -> Option<Account> {
        Some(Account { id: json.get_u64("id")?, name: json.get_string("name")?, token: json.get_string("token")? })
    }

    pub(super) fn to_json(&self) -> String {
        Object::new().number("id", self.id).string("name", &self.name).string("token", &self.token).finish()
    }
}

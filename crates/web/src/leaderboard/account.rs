//! Who has joined in this browser. It is kept apart from the settings and the rows that an export reads.

use super::account_name;
use crate::browser::local;
use gezi_json::{Json, Object};

#[derive(Clone)]
pub struct Account {
    pub id: u64,
    pub name: String,
    pub token: String,
}

impl Account {
    pub fn current() -> Option<Account> {
        Account::from_json(Json::parse(&local::get(&account_name())?).ok()?)
    }

    pub fn from_json(json: Json) -> Option<Account> {
        Some(Account { id: json.get_u64("id")?, name: json.get_string("name")?, token: json.get_string("token")? })
    }

    /// Whether nobody has signed out since, in this tab or another.
    pub fn is_current(&self) -> bool {
        Account::current().is_some_and(|current| current.token == self.token)
    }

    pub fn store(&self) {
        let json = Object::new().number("id", self.id).string("name", &self.name).string("token", &self.token);
        local::set(&account_name(), &json.finish());
    }

    /// Forgets the token, with its tickets and whatever waits to be sent.
    pub async fn forget(&self) {
        self.drop_token();
        super::ledger::wipe(self).await;
    }

    /// Forgets a token that the server does not know. What waits is kept, for when the player signs in again.
    pub fn lapse(&self) {
        if self.is_current() {
            self.drop_token();
            super::ledger::shelve(self);
        }
    }

    fn drop_token(&self) {
        if self.is_current() {
            local::remove(&account_name());
        }
    }
}

/// Without this, joining would take a name and lose its token.
pub fn can_be_stored() -> bool {
    let stored = local::set("probe", &" ".repeat(1000));
    local::remove("probe");
    stored
}

/// One of the server's ids, which the page only hands back.
pub fn id(json: Json, field: &str) -> Option<String> {
    json.get_string(field).or_else(|| Some(json.get_u64(field)?.to_string()))
}

//! What the routes of sync take and give.

use gezi_json::Json;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::api::problem::{Answer, Code, Problem};
use crate::db::{self, DatabaseError};
use crate::store::sync::cursor::Cursor;
use crate::store::sync::items::Item;
use crate::store::sync::{Account, MAX_CHOICES};

const MAX_ITEMS: usize = 300;
const MAX_NAME_BYTES: usize = 200;
const MAX_VALUE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Deserialize, ToSchema)]
pub struct Choice {
    pub enabled: bool,
    /// To repeat a choice that a restored server has lost. It counts only if this is higher than the server's.
    #[schema(minimum = 0, maximum = 9007199254740991_i64)]
    choices: Option<i64>,
}

impl Choice {
    pub fn checked_choices(&self) -> Answer<Option<i64>> {
        match self.choices {
            None | Some(0..=MAX_CHOICES) => Ok(self.choices),
            _ => Err(Code::BadRequest.because(format!("`choices` must be from 0 to {MAX_CHOICES}."))),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SyncState {
    Unasked,
    On,
    Off,
}

#[derive(Serialize, ToSchema)]
pub struct Consent {
    state: SyncState,
    /// How often the player has chosen.
    choices: i64,
}

impl From<Account> for Consent {
    fn from(Account { enabled, choices, .. }: Account) -> Self {
        let state = match (choices, enabled) {
            (0, _) => SyncState::Unasked,
            (_, true) => SyncState::On,
            (_, false) => SyncState::Off,
        };
        Consent { state, choices }
    }
}

#[derive(Serialize, ToSchema)]
pub struct SyncItem {
    /// At most 200 bytes.
    #[schema(max_length = 200)]
    name: String,
    /// Any object of at most 1 MiB. It comes back byte for byte.
    #[schema(value_type = Object)]
    value: Box<RawValue>,
}

impl TryFrom<Item> for SyncItem {
    type Error = DatabaseError;

    fn try_from(Item { name, value }: Item) -> db::Result<Self> {
        let value = RawValue::from_string(value).map_err(|_| DatabaseError("a row of sync_items is damaged".into()))?;
        Ok(SyncItem { name, value })
    }
}

#[derive(ToSchema)]
pub struct Exchange {
    /// From the last answer. Without it, the answer starts from the beginning.
    pub cursor: Option<String>,
    /// Stored, all or none, if the cursor is at the very end.
    #[schema(value_type = Option<Vec<SyncItem>>, max_items = 300)]
    pub items: Option<Vec<Item>>,
}

impl Exchange {
    /// The page's own reader does this, and an answer wraps an item just as a request does. So no item is stored that is
    /// nested too deeply for the player's devices.
    pub fn read(body: &[u8]) -> Answer<Self> {
        let text = str::from_utf8(body).map_err(|error| malformed(&format!("In the body: {error}")))?;
        let json = Json::parse_around_records(text).map_err(|error| malformed(&format!("In the body: {error}")))?;
        let mut exchange = Exchange { cursor: None, items: None };
        let fields = json.fields().ok_or_else(|| malformed("The body must be a JSON object."))?;
        for (name, value) in fields.filter(|(_, value)| !value.is_null()) {
            if name == "cursor" {
                exchange.cursor = Some(value.as_string().ok_or_else(|| malformed("`cursor` must be a string."))?);
            } else if name == "items" {
                let items = value.items().ok_or_else(|| malformed("`items` must be a list."))?.enumerate();
                let items = items.map(|(index, item)| read_item(index, item).map_err(|problem| problem.at(index)));
                exchange.items = Some(items.collect::<Answer<_>>()?);
            }
        }
        Ok(exchange)
    }
}

fn read_item(index: usize, item: Json) -> Answer<Item> {
    if index >= MAX_ITEMS {
        return Err(malformed(&format!("A request has at most {MAX_ITEMS} items.")));
    }
    // PostgreSQL's text cannot hold U+0000.
    let name = item.get_string("name").filter(|name| name.len() <= MAX_NAME_BYTES && !name.contains('\0'));
    let name = name.ok_or_else(|| {
        malformed(&format!("An item's `name` must be a string of at most {MAX_NAME_BYTES} bytes, without U+0000."))
    })?;
    match item.get("value").filter(|value| value.is_object()).map(Json::text) {
        None => Err(malformed("An item's `value` must be an object.")),
        Some(value) if value.len() > MAX_VALUE_BYTES => {
            Err(Code::TooLarge.because(format!("An item's `value` has at most {MAX_VALUE_BYTES} bytes.")))
        }
        Some(value) => Ok(Item { name, value: value.into() }),
    }
}

fn malformed(detail: &str) -> Problem {
    Code::BadRequest.because(detail)
}

#[derive(Serialize, ToSchema)]
pub struct Exchanged {
    #[serde(flatten)]
    pub consent: Consent,
    #[serde(flatten)]
    #[schema(value_type = News)]
    pub news: Option<News>,
}

#[derive(Serialize, ToSchema)]
pub struct News {
    /// To send with the next request.
    #[schema(required = false)]
    pub cursor: String,
    /// What was stored after the request's cursor, oldest first.
    #[schema(required = false)]
    pub items: Vec<SyncItem>,
    /// Whether other items follow.
    #[schema(required = false)]
    pub more: bool,
    /// Whether the request's items were stored.
    #[schema(required = false)]
    pub stored: bool,
    /// The request's cursor is not from this database's past, so the answer starts from the beginning.
    #[schema(required = false)]
    pub reset: bool,
}

impl News {
    pub fn none_after(end: Cursor, stored: bool) -> Self {
        News { cursor: end.to_string(), items: Vec::new(), more: false, stored, reset: false }
    }
}

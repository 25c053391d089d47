//! What the administrator's lists hold.

use crate::api::id_in;
use gezi_json::Json;
use gezi_protocol::BoardId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Whose scores they are, if they are one player's.
    pub player: Option<Player>,
    pub items: Vec<Item>,
    pub more: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Player(Player),
    Score(Score),
    /// With its number of entries.
    Board(Board, u64),
    Room(Room),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: String,
    pub name: String,
    pub banned: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub id: BoardId,
    /// The server's, in English.
    pub title: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub id: String,
    pub player: String,
    pub name: String,
    pub board: Board,
    /// What the board ranks by.
    pub value: u64,
    /// As in RFC 3339.
    pub time: String,
    pub hidden: bool,
    pub rank: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub code: String,
    pub title: String,
    pub players: u64,
}

impl Page {
    pub(super) fn read(json: Json) -> Page {
        let mut items = Vec::new();
        let mut add = |field, read: fn(Json) -> Option<Item>| {
            items.extend(json.get(field).and_then(Json::items).into_iter().flatten().filter_map(read));
        };
        add("players", |json| Player::read(json).map(Item::Player));
        add("scores", |json| Score::read(json).map(Item::Score));
        add("boards", |json| Some(Item::Board(Board::read(json, "id")?, json.get_u64("entries")?)));
        add("rooms", |json| Room::read(json).map(Item::Room));
        Page { player: None, items, more: json.get_bool("more") == Some(true) }
    }
}

impl Player {
    pub(super) fn read(json: Json) -> Option<Player> {
        Some(Player { id: id_in(json, "id")?, name: json.get_string("name")?, banned: json.get_bool("banned")? })
    }
}

impl Board {
    fn read(json: Json, id_field: &str) -> Option<Board> {
        Some(Board { id: BoardId::parse(&json.get_string(id_field)?)?, title: json.get_string("title")? })
    }
}

impl Score {
    fn read(json: Json) -> Option<Score> {
        Some(Score {
            id: id_in(json, "id")?,
            player: id_in(json, "player")?,
            name: json.get_string("name")?,
            board: Board::read(json, "board")?,
            value: json.get_u64("value")?,
            time: json.get_string("time")?,
            hidden: json.get_bool("hidden")?,
            rank: json.get_u64("rank"),
        })
    }
}

impl Room {
    fn read(json: Json) -> Option<Room> {
        let title = json.get_string("title").unwrap_or_default();
        Some(Room { code: json.get_string("code")?, title, players: json.get_u64("players")? })
    }
}

//! A room as everybody may see it.

use crate::api::id_in;
use gezi_json::Json;
use gezi_rules::GameKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Lobby,
    Countdown,
    Playing,
    Ended,
}

impl Phase {
    /// From a room's `state`.
    pub fn read(room: Json) -> Option<Phase> {
        let name = room.get_string("state")?;
        [Phase::Lobby, Phase::Countdown, Phase::Playing, Phase::Ended].into_iter().find(|phase| phase.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Phase::Lobby => "lobby",
            Phase::Countdown => "countdown",
            Phase::Playing => "playing",
            Phase::Ended => "ended",
        }
    }
}

/// A player's place in a round, or over all rounds. Equal results share a rank.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub rank: u64,
    pub id: String,
    pub name: String,
    /// In Sokoban the levels solved, and over all rounds the points.
    pub score: u64,
    /// Only in Sokoban, as is `ms`.
    pub pushes: Option<u64>,
    pub ms: Option<u64>,
}

impl Standing {
    /// The standings in a field of a room. A room without that field has none.
    pub fn list(room: Json, field: &str) -> Vec<Standing> {
        room.get(field).and_then(Json::items).into_iter().flatten().filter_map(Standing::read).collect()
    }

    fn read(json: Json) -> Option<Standing> {
        Some(Standing {
            rank: json.get_u64("rank")?,
            id: id_in(json, "id")?,
            name: json.get_string("name")?,
            score: json.get_u64("score").or_else(|| json.get_u64("points"))?,
            pushes: json.get_u64("pushes"),
            ms: json.get_u64("ms"),
        })
    }
}

/// What is played, and when by the server's clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// From 1.
    pub number: u64,
    pub kind: &'static GameKind,
    /// A JSON object. Sokoban has none.
    pub setup: Option<String>,
    /// How many there are, in Sokoban.
    pub levels: Option<u64>,
    pub starts_at: u64,
    pub ends_at: u64,
}

impl Round {
    /// `None` in the lobby.
    pub fn read(room: Json) -> Option<Round> {
        Some(Round {
            number: room.get_u64("round")?,
            kind: GameKind::find(&room.get_string("game")?)?,
            setup: room.get("setup").filter(|setup| setup.is_object()).map(|setup| setup.text().into()),
            levels: room.get_u64("levels"),
            starts_at: room.get_u64("starts_at")?,
            ends_at: room.get_u64("ends_at")?,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomView {
    pub title: String,
    pub phase: Phase,
    pub locked: bool,
    /// The server's clock when it said all this.
    pub now: u64,
    pub round: Option<Round>,
    /// The round has ended, and late moves no longer count.
    pub settled: bool,
    /// Every player. In the lobby, in order of arrival.
    pub standings: Vec<Standing>,
    /// Over all rounds, once this one has ended.
    pub totals: Vec<Standing>,
    /// A leader's id, and the result of their current try as JSON.
    pub boards: Vec<(String, String)>,
}

impl RoomView {
    pub fn read(room: Json) -> Option<RoomView> {
        let board =
            |json: Json| Some((id_in(json, "id")?, json.get("result").filter(|it| it.is_object())?.text().into()));
        Some(RoomView {
            title: room.get_string("title").unwrap_or_default(),
            phase: Phase::read(room)?,
            locked: room.get_bool("locked") == Some(true),
            now: room.get_u64("now")?,
            round: Round::read(room),
            settled: room.get_bool("settled") == Some(true),
            standings: Standing::list(room, "standings"),
            totals: Standing::list(room, "totals"),
            boards: room.get("boards").and_then(Json::items).into_iter().flatten().filter_map(board).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<RoomView> {
        RoomView::read(Json::parse(text).unwrap())
    }

    #[test]
    fn a_lobby_has_players_and_no_round() {
        let room = r#"{"title":null,"state":"lobby","round":0,"locked":true,"now":5,
            "standings":[{"rank":1,"id":7,"name":"<b>小明","score":0}]}"#;
        let room = read(room).unwrap();
        assert_eq!((room.phase, room.locked, room.round, room.title.as_str()), (Phase::Lobby, true, None, ""));
        assert_eq!((room.standings[0].id.as_str(), room.standings[0].name.as_str()), ("7", "<b>小明"));
    }

    #[test]
    fn a_round_brings_its_times_totals_and_boards() {
        let room = r#"{"state":"ended","round":2,"now":9,"game":"snake","setup":{"wrap":true},"starts_at":3,"ends_at":8,
            "settled":true,"standings":[{"rank":1,"id":"a","name":"Ann","score":2,"pushes":14,"ms":900}],
            "totals":[{"rank":1,"id":"a","name":"Ann","points":6}],"boards":[{"id":"a","result":{"score":2}}]}"#;
        let room = read(room).unwrap();
        let round = room.round.unwrap();
        assert_eq!((round.number, round.kind.id(), round.starts_at, round.ends_at), (2, "snake", 3, 8));
        assert_eq!(round.setup.as_deref(), Some(r#"{"wrap":true}"#));
        assert_eq!((room.standings[0].pushes, room.standings[0].ms, room.totals[0].score), (Some(14), Some(900), 6));
        assert_eq!(room.boards, [("a".into(), r#"{"score":2}"#.into())]);
    }

    #[test]
    fn what_is_no_room_is_not_read_as_one() {
        for text in ["{}", "[]", r#"{"state":"dancing","now":1}"#, r#"{"state":"lobby"}"#] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}

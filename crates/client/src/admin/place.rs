//! The views of the administrator's page, and their addresses after `#/admin/`.

use gezi_protocol::{BoardId, is_plain_id};

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Overview,
    Players,
    Player(String),
    Scores,
    HiddenScores,
    Boards,
    Board(BoardId),
    Rooms,
}

impl Place {
    /// `None` for anything else, which is taken for a link with a secret.
    pub fn parse(path: &str) -> Option<Place> {
        Some(match path.split_once('/').unwrap_or((path, "")) {
            ("", _) => Place::Overview,
            ("players", id) if !id.is_empty() && is_plain_id(id) => Place::Player(id.into()),
            ("players", _) => Place::Players,
            ("scores", "hidden") => Place::HiddenScores,
            ("scores", _) => Place::Scores,
            ("boards", id) => BoardId::parse(id).map_or(Place::Boards, Place::Board),
            ("rooms", _) => Place::Rooms,
            _ => return None,
        })
    }

    /// The whole address, from its `#`.
    pub fn address(&self) -> String {
        let (path, id) = match self {
            Place::Overview => ("", ""),
            Place::Players => ("/players", ""),
            Place::Player(id) => ("/players/", id.as_str()),
            Place::Scores => ("/scores", ""),
            Place::HiddenScores => ("/scores/hidden", ""),
            Place::Boards => ("/boards", ""),
            Place::Board(board) => ("/boards/", board.as_str()),
            Place::Rooms => ("/rooms", ""),
        };
        ["#/admin", path, id].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::Place;

    #[test]
    fn an_address_leads_back_to_its_place_and_a_secret_to_none() {
        for path in
            ["", "/players", "/players/7", "/scores", "/scores/hidden", "/boards", "/boards/snake-wrap", "/rooms"]
        {
            assert_eq!(Place::parse(path.trim_start_matches('/')).unwrap().address(), ["#/admin", path].concat());
        }
        assert_eq!(Place::parse("players/../backup"), Some(Place::Players));
        assert_eq!(Place::parse("0f3a/room"), None);
    }
}

//! The ids of leaderboards.

use std::fmt;

use gezi_rules::{GameKind, Preset};

use crate::contest::game_of;
use crate::{ContestId, Date, is_plain_id};

const SOLVED: &str = "sokoban-solved";
const BY_MOVES: &str = "-moves";
const BY_PUSHES: &str = "-pushes";

/// What a board ranks by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Score,
    Moves,
    Pushes,
    /// The number of levels solved.
    Solved,
}

impl Measure {
    /// What a board's id adds to its contest's.
    fn ending(self) -> &'static str {
        match self {
            Measure::Moves => BY_MOVES,
            Measure::Pushes => BY_PUSHES,
            Measure::Score | Measure::Solved => "",
        }
    }
}

/// The id of a board. Whether a server offers that board is another matter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardId {
    id: String,
    measure: Measure,
}

impl BoardId {
    /// `None` if no board could have this id.
    pub fn parse(id: &str) -> Option<BoardId> {
        let measure = match id {
            SOLVED => return Some(BoardId::solved()),
            _ if id.ends_with(BY_MOVES) => Measure::Moves,
            _ if id.ends_with(BY_PUSHES) => Measure::Pushes,
            _ => Measure::Score,
        };
        let contest = ContestId::parse(id.strip_suffix(measure.ending())?)?;
        (is_plain_id(id) && contest.is_puzzle() == (measure != Measure::Score)).then(|| contest.board_by(measure))
    }

    pub fn preset(game: &GameKind, preset: &Preset) -> BoardId {
        ContestId::preset(game, preset).board()
    }

    /// `hash` is the [`fingerprint`](gezi_rules::fingerprint) of the canonical setup.
    pub fn host_preset(game: &GameKind, hash: &str) -> BoardId {
        ContestId::host_preset(game, hash).board()
    }

    /// A level's board by moves. `hash` is as for [`host_preset`](BoardId::host_preset).
    pub fn level(hash: &str) -> BoardId {
        ContestId::level(hash).board()
    }

    /// For a puzzle, the board by moves.
    pub fn daily(game: &GameKind, date: Date) -> BoardId {
        ContestId::daily(game, date).board()
    }

    /// The board of the levels solved, which no contest has to itself.
    pub fn solved() -> BoardId {
        BoardId { id: SOLVED.into(), measure: Measure::Solved }
    }

    pub fn as_str(&self) -> &str {
        &self.id
    }

    pub fn game(&self) -> &'static GameKind {
        game_of(&self.id).expect("an id begins with a game")
    }

    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// `None` for the levels solved.
    pub fn contest(&self) -> Option<ContestId> {
        let id = self.id.strip_suffix(self.measure.ending())?;
        (self.measure != Measure::Solved).then(|| ContestId(id.into()))
    }

    /// A daily's date.
    pub fn date(&self) -> Option<Date> {
        self.contest()?.date()
    }

    /// The same puzzle's board by moves or by pushes. Where there is no such sister, this board.
    pub fn by(&self, measure: Measure) -> BoardId {
        match (self.contest(), measure) {
            (Some(contest), Measure::Moves | Measure::Pushes) if self.is_puzzle() => contest.board_by(measure),
            _ => self.clone(),
        }
    }

    /// Whether it is a board of one Sokoban level, daily or not.
    pub fn is_puzzle(&self) -> bool {
        matches!(self.measure, Measure::Moves | Measure::Pushes)
    }

    /// Whether its contest [is a level](ContestId::is_level): a puzzle that is no daily.
    pub fn is_level(&self) -> bool {
        self.contest().is_some_and(|contest| contest.is_level())
    }
}

impl fmt::Display for BoardId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.id)
    }
}

impl ContestId {
    /// Its board: for a puzzle, the one by moves.
    pub fn board(&self) -> BoardId {
        self.board_by(if self.is_puzzle() { Measure::Moves } else { Measure::Score })
    }

    /// Every board that a game of it counts on, but for the levels solved.
    pub fn boards(&self) -> Vec<BoardId> {
        std::iter::once(self.board()).chain(self.is_puzzle().then(|| self.board_by(Measure::Pushes))).collect()
    }

    fn board_by(&self, measure: Measure) -> BoardId {
        BoardId { id: [self.as_str(), measure.ending()].concat(), measure }
    }
}

#[cfg(test)]
mod tests {
    use gezi_rules::{snake, sokoban, twenty48};

    use super::*;

    #[test]
    fn every_kind_of_board_has_its_released_id_and_is_read_back() {
        let day = Date::from_number(20270131).unwrap();
        let (tiles, boxes) = (&twenty48::KIND, &sokoban::KIND);
        let preset = |index: usize| BoardId::preset(tiles, &tiles.presets()[index]);
        // With its game, its date, and whether it is a puzzle and a level.
        let boards = [
            (preset(0), "2048-classic-3x3", (tiles, None, false, false)),
            (BoardId::host_preset(&snake::KIND, "ab"), "snake-host-ab", (&snake::KIND, None, false, false)),
            (BoardId::daily(tiles, day), "2048-daily-20270131", (tiles, Some(day), false, false)),
            (BoardId::daily(boxes, day), "sokoban-daily-20270131-moves", (boxes, Some(day), true, false)),
            (BoardId::level("ab"), "sokoban-ab-moves", (boxes, None, true, true)),
            (BoardId::level("ab").by(Measure::Pushes), "sokoban-ab-pushes", (boxes, None, true, true)),
            (BoardId::solved(), "sokoban-solved", (boxes, None, false, false)),
        ];
        for (board, id, facts) in boards {
            assert_eq!(board.as_str(), id);
            assert_eq!((board.game(), board.date(), board.is_puzzle(), board.is_level()), facts, "{id}");
            assert_eq!(BoardId::parse(id), Some(board));
        }
    }

    #[test]
    fn only_a_puzzle_has_a_sister() {
        let level = BoardId::level("ab");
        assert_eq!(level.contest().unwrap().boards(), [level.clone(), level.by(Measure::Pushes)]);
        assert_eq!(level.by(Measure::Pushes).by(Measure::Moves), level);
        assert_eq!(level.by(Measure::Score), level);
        for board in [BoardId::solved(), BoardId::host_preset(&snake::KIND, "ab")] {
            assert_eq!(board.by(Measure::Pushes), board);
        }
    }

    #[test]
    fn ids_that_no_board_could_have_are_refused() {
        let long = format!("sokoban-{}-moves", "a".repeat(51));
        for id in ["", "chess-classic", "sokoban-ab", "2048-toolbox-moves", "snake-a b", "snake-é", &long] {
            assert_eq!(BoardId::parse(id), None, "{id}");
        }
        for id in ["snake-daily-2027", "snake-daily-20270229", "snake-host-daily-20270131"] {
            assert_eq!(BoardId::parse(id).unwrap().date(), None, "{id}");
        }
    }
}

//! What the id of a board or of a [`contest`] says.

use gezi_rules::GameKind;
use gezi_rules::contest::{self, BY_MOVES, BY_PUSHES, SOLVED};
use jiff::civil::Date;

use crate::calendar::{Period, digits};

const MAX_ID_BYTES: usize = 64;

/// What a board ranks by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Score,
    Moves,
    Pushes,
    Solved,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Contest(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub id: String,
    pub measure: Measure,
}

impl Contest {
    pub fn daily(game: &GameKind, date: Date) -> Self {
        Contest(contest::daily(game, digits(date) as u64))
    }

    pub fn game(&self) -> Option<&'static GameKind> {
        contest::game(&self.0)
    }

    pub fn is_puzzle(&self) -> bool {
        self.game().is_some_and(contest::has_levels)
    }

    /// A daily's date.
    pub fn date(&self) -> Option<Date> {
        let date = Date::strptime("%Y%m%d", contest::date(&self.0)?).ok()?;
        (Contest::daily(self.game()?, date) == *self).then_some(date)
    }

    /// Whether it counts among the levels solved.
    pub fn is_level(&self) -> bool {
        self.is_puzzle() && self.date().is_none()
    }

    pub fn boards(&self) -> Vec<Board> {
        let board = |ending, measure| Board { id: format!("{}{ending}", self.0), measure };
        if self.is_puzzle() {
            vec![board(BY_MOVES, Measure::Moves), board(BY_PUSHES, Measure::Pushes)]
        } else {
            vec![board("", Measure::Score)]
        }
    }
}

impl Board {
    pub fn solved() -> Self {
        Board { id: SOLVED.into(), measure: Measure::Solved }
    }

    /// `None` if no board could have this id.
    pub fn parse(id: &str) -> Option<Self> {
        if id == SOLVED {
            return Some(Board::solved());
        }
        let contest = contest_of(id);
        let plausible = is_plain(id) && contest.game().is_some();
        contest.boards().into_iter().find(|board| plausible && board.id == id)
    }

    /// `None` for the levels solved.
    pub fn contest(&self) -> Option<Contest> {
        (self.measure != Measure::Solved).then(|| contest_of(&self.id))
    }

    pub fn game(&self) -> Option<&'static GameKind> {
        contest::game(&self.id)
    }

    pub fn date(&self) -> Option<Date> {
        self.contest()?.date()
    }

    /// The periods that it is ranked in. A daily has one.
    pub fn periods(&self) -> &'static [Period] {
        if self.date().is_some() { &[Period::All] } else { &[Period::All, Period::Week, Period::Today] }
    }

    /// The period to show when this one is asked for.
    pub fn period(&self, asked: Period) -> Period {
        if self.periods().contains(&asked) { asked } else { Period::All }
    }

    /// Turns what is ranked into a key that is lowest for the best, and back.
    pub fn sort_key(&self, value: i64) -> i64 {
        if matches!(self.measure, Measure::Score | Measure::Solved) { -value } else { value }
    }
}

fn contest_of(board: &str) -> Contest {
    Contest(contest::stem(board).unwrap_or(board).into())
}

/// Whether a text from a request could be one of our ids, and so is fit for a query or a message.
pub fn is_plain(id: &str) -> bool {
    id.len() <= MAX_ID_BYTES && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

//! How a game went, in a line of figures.

use super::saved::SavedGame;
use crate::key::GameId;
use gezi_protocol::{Date, is_puzzle};
use gezi_rules::snake::Snake;
use gezi_rules::sokoban::Sokoban;
use gezi_rules::twenty48::{Tile, Twenty48};
use gezi_rules::{Session, Status};

/// A game's own figure (the highest tile, the snake's length, the pushes, or else the score), and whether it is won.
pub fn achievement(session: &Session) -> (u64, bool) {
    if let Some(game) = session.game_as::<Twenty48>() {
        return (game.board().max_tile().map_or(0, Tile::value), game.made_target());
    }
    let length = session.game_as::<Snake>().map(|snake| snake.body().len() as u64);
    let pushes = session.game_as::<Sokoban>().map(|level| level.pushes().into());
    (length.or(pushes).unwrap_or(session.game().score()), session.game().status() == Status::Won)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub id: GameId,
    /// When it was last played.
    pub time: u64,
    pub started: u64,
    pub score: u64,
    /// The highest score that it had without help.
    pub peak: u64,
    pub moves: u64,
    /// The game's own [figure](achievement).
    pub detail: u64,
    pub won: bool,
    /// It was played to its end.
    pub ended: bool,
    pub assisted: bool,
    pub daily: bool,
    pub day: Option<Date>,
    /// A puzzle goes by the fewest moves that solve it, and any other game by the highest score.
    pub is_puzzle: bool,
}

impl Outcome {
    pub fn of(game: &SavedGame) -> Outcome {
        let (session, marks) = (game.session(), game.marks());
        let ((detail, won), is_puzzle) = (achievement(session), is_puzzle(session.kind()));
        Outcome {
            id: game.id().clone(),
            time: marks.time,
            started: marks.started,
            score: session.game().score(),
            peak: if is_puzzle { 0 } else { game.peak() },
            moves: session.game().moves().into(),
            detail,
            won,
            ended: game.has_ended(),
            assisted: marks.assisted,
            daily: marks.daily,
            day: game.day(),
            is_puzzle,
        }
    }

    /// What games of one setup are compared by: the score, or the moves of a solution.
    pub fn value(&self) -> Option<u64> {
        if self.is_puzzle { self.won.then_some(self.moves) } else { Some(self.score) }
    }

    /// The best value that the player reached in it without help. Nothing that happens later takes it back.
    pub fn earned(&self) -> Option<u64> {
        match self.peak {
            _ if self.is_puzzle => self.value().filter(|_| !self.assisted),
            0 if self.assisted => None,
            peak => Some(peak),
        }
    }

    /// Higher for a better [`earned`](Self::earned), and 0 for none.
    pub(crate) fn merit(&self) -> u64 {
        self.earned().map_or(0, |value| if self.is_puzzle { u64::MAX - value } else { value.saturating_add(1) })
    }

    /// The line after its first word, which is the id.
    pub(crate) fn to_line(&self) -> String {
        let flags = [self.daily, self.assisted, self.ended, self.won];
        let flags = flags.into_iter().fold(0, |flags, flag| flags * 2 + u64::from(flag));
        let day = self.day.map_or(0, Date::digits);
        [self.time, self.score, self.moves, self.detail, flags, self.peak, self.started, day]
            .map(|number| number.to_string())
            .join(" ")
    }

    pub(crate) fn from_line(line: &str, is_puzzle: bool) -> Option<Outcome> {
        let (id, figures) = line.split_once(' ')?;
        let mut figures = figures.as_bytes().split(|&byte| byte == b' ');
        let mut next = || {
            let digit = |number: u64, byte: &u8| {
                byte.is_ascii_digit().then(|| number.wrapping_mul(10).wrapping_add((byte - b'0').into()))
            };
            figures.next()?.iter().try_fold(0, digit)
        };
        let (time, score, moves, detail, flags) = (next()?, next()?, next()?, next()?, next()?);
        let [won, ended, assisted, daily] = [1, 2, 4, 8].map(|flag| flags & flag != 0);
        // The lines of version 0.1.0 end here.
        let peak = next().unwrap_or(if assisted || is_puzzle { 0 } else { score });
        let (started, day) = (next().unwrap_or(time), next().filter(|_| daily).and_then(Date::from_number));
        let id = GameId::parse(id)?;
        Some(Outcome { id, time, started, score, peak, moves, detail, won, ended, assisted, daily, day, is_puzzle })
    }
}

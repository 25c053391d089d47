//! How past games went. Each setup has one row, `results/GAME/SETUP`, with a line a game, so ten
//! thousand games are read at once and without a replay.

use super::Write;
use super::saved_game::SavedGame;
use crate::games;
use gezi_rules::Record;

pub const PREFIX: &str = "results/";
/// The line that holds a record with the row's setup.
const SETUP_LINE: &str = "setup";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The id of the saved game.
    pub id: String,
    pub time: u64,
    pub score: u64,
    pub moves: u64,
    /// The game's own figure: the highest tile, the snake's length, the pushes.
    pub detail: u64,
    pub won: bool,
    /// It was played to its end, not abandoned.
    pub ended: bool,
    pub assisted: bool,
    pub daily: bool,
}

impl Outcome {
    pub fn of(saved: &SavedGame) -> Outcome {
        let session = saved.session();
        let (detail, won) = games::of(session.kind()).achievement(session);
        Outcome {
            id: saved.id.clone(),
            time: saved.marks.time,
            score: session.game().score(),
            moves: session.game().moves().into(),
            detail,
            won,
            ended: saved.has_ended(),
            assisted: saved.marks.assisted,
            daily: saved.marks.daily,
        }
    }

    /// The line after its first word, which is the id.
    pub fn to_line(&self) -> String {
        let flags = [self.won, self.ended, self.assisted, self.daily]
            .iter()
            .rev()
            .fold(0, |flags, &flag| flags * 2 + u64::from(flag));
        [self.time, self.score, self.moves, self.detail, flags].map(|number| number.to_string()).join(" ")
    }

    fn from_line(line: &str) -> Option<Outcome> {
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
        Some(Outcome { id: id.into(), time, score, moves, detail, won, ended, assisted, daily })
    }
}

/// The past games of one setup.
#[derive(Default)]
pub struct Results {
    pub setup_key: String,
    /// A record with this setup.
    pub example: Option<Record>,
    /// In the order in which they ended.
    pub outcomes: Vec<Outcome>,
}

impl Results {
    /// Of every setup whose key starts with `prefix`.
    pub async fn load(prefix: &str) -> Vec<Results> {
        let rows = super::read(&key(prefix)).await;
        rows.iter().map(|(key, row)| Results::from_row(key, row)).collect()
    }

    /// A line that cannot be read is passed over. It stays in the row.
    pub fn from_row(key: &str, row: &str) -> Results {
        let mut results = Results { setup_key: key.strip_prefix(PREFIX).unwrap_or(key).into(), ..Results::default() };
        for line in row.split('\n') {
            match line.strip_prefix(SETUP_LINE) {
                Some(json) => results.example = Record::from_json(json).ok(),
                None => results.outcomes.extend(Outcome::from_line(line)),
            }
        }
        results
    }
}

pub fn key(setup_key: &str) -> String {
    [PREFIX, setup_key].concat()
}

/// The writes that list a game among the results.
pub fn list(saved: &SavedGame) -> [Write; 2] {
    let key = key(&saved.setup_key);
    [
        Write::line(&key, SETUP_LINE, Some(saved.session().opening().to_json())),
        Write::line(&key, &saved.id, Some(Outcome::of(saved).to_line())),
    ]
}

pub fn unlist(saved: &SavedGame) -> Write {
    Write::line(&key(&saved.setup_key), &saved.id, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_gives_its_readable_lines() {
        let outcome = Outcome {
            id: "a1".into(),
            time: 5,
            score: 1 << 41,
            moves: 7,
            detail: 64,
            ended: true,
            daily: true,
            ..Outcome::default()
        };
        let row = format!("broken line\nsetup {{\"v\":1,\"game\":\"snake\"}}\na1 {}\n", outcome.to_line());
        let results = Results::from_row("results/snake/x", &row);
        assert_eq!(results.outcomes, [outcome]);
        assert_eq!((results.setup_key.as_str(), results.example.unwrap().kind().id()), ("snake/x", "snake"));
    }
}

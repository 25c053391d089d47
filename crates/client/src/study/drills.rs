//! Mistakes from the player's own games of 2048, kept until they are played right.

use super::lesson::Grade;
use crate::client::Client;
use crate::levels::notebook::{Note, Notebook};
use crate::storage::NotRead;
use gezi_json::{Json, Object, array, numbers};
use gezi_protocol::worker::{Question, Verdict, WHOLE};
use gezi_rules::twenty48::{KIND, Tile, Twenty48};
use gezi_rules::{Direction, Record, Session, fingerprint};

const NOTEBOOK: &str = "drills";
/// Beyond this, passed drills are forgotten, and then those that have waited longest.
pub const MAX_DRILLS: usize = 200;
/// A good move loses at most so much, and at most this part of what the mistake lost.
const TOLERANCE: u64 = WHOLE / 100;
const PARTS_OF_THE_MISTAKE: u64 = 4;

/// A position, the move that was played there, and what the coach makes of all four.
#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    /// The JSON of a setup that starts there. It has no seed, so it tells nothing of the game's later tiles.
    setup: String,
    pub played: Direction,
    pub verdict: Verdict,
}

impl Drill {
    pub fn new(game: &Twenty48, played: Direction, verdict: Verdict) -> Drill {
        let (board, rules) = (game.board(), Question::new(game.setup(), 0));
        let values: Vec<_> = board.grid().cells().map(|cell| board.tile(cell).map_or(0, Tile::value)).collect();
        let mut rows = values.chunks(board.grid().cols()).map(|row| numbers(&mut row.iter().copied()));
        let setup = Object::new().raw("board", &array(&mut rows)).raw("spawn", &rules.spawn);
        Drill { setup: setup.number("tiles_per_move", rules.tiles_per_move).finish(), played, verdict }
    }

    /// A game that starts at the position. `None` if the rules refuse it.
    pub fn start(&self, seed: u64) -> Option<Session> {
        Session::replay(&Record::new(&KIND, &self.setup, seed).ok()?).ok()
    }

    pub(super) fn is_good(&self, direction: Direction) -> bool {
        self.verdict.loss(direction) <= TOLERANCE.min(self.verdict.loss(self.played) / PARTS_OF_THE_MISTAKE)
    }

    /// Whether the verdict is about this position, and the move played was a mistake.
    fn is_sound(&self) -> bool {
        let Some(session) = self.start(0) else { return false };
        let slides = |way| session.game_as::<Twenty48>().is_some_and(|game| game.board().slid(way).is_some());
        let is_rated = |way: Direction| self.verdict.outlooks[way as usize].is_some_and(|outlook| outlook <= WHOLE);
        Direction::ALL.into_iter().all(|way| slides(way) == is_rated(way)) && !self.is_good(self.played)
    }

    /// A passed drill stays, so that another review of its game does not bring it back.
    fn store(&self, client: &Client, is_passed: bool) {
        let json = Object::new().raw("setup", &self.setup).number("played", self.played as u64);
        let json = json.raw("verdict", &self.verdict.write()).bool("passed", is_passed);
        Notebook::open(client, NOTEBOOK).put(&fingerprint(&self.setup), &json.finish());
    }
}

struct Kept {
    name: String,
    drill: Drill,
    is_due: bool,
    changed: u64,
}

fn read(Note { name, json }: Note) -> Option<Kept> {
    let json = Json::parse(&json).ok()?;
    let drill = Drill {
        setup: json.get("setup")?.text().into(),
        played: *Direction::ALL.get(usize::try_from(json.get_u64("played")?).ok()?)?,
        verdict: Verdict::read(json.get("verdict")?)?,
    };
    let is_sound = name == fingerprint(&drill.setup) && drill.is_sound();
    is_sound.then_some(Kept { name, drill, is_due: !json.get_bool("passed")?, changed: json.get_u64("changed")? })
}

/// Passed ones first, and then those that have waited longest. A note that cannot be read is left as it is.
async fn kept(client: &Client) -> Result<Vec<Kept>, NotRead> {
    let mut all: Vec<Kept> = Vec::new();
    for kept in Notebook::open(client, NOTEBOOK).notes().await?.into_iter().filter_map(read) {
        all.insert(all.partition_point(|it| (it.is_due, it.changed) <= (kept.is_due, kept.changed)), kept);
    }
    Ok(all)
}

/// The drills that have not been passed, those that have waited longest first.
pub async fn due(client: &Client) -> Result<Vec<Drill>, NotRead> {
    Ok(kept(client).await?.into_iter().filter(|kept| kept.is_due).map(|kept| kept.drill).collect())
}

/// Keeps those mistakes whose positions are new.
pub async fn add(client: &Client, mut mistakes: Vec<Drill>) -> Result<(), NotRead> {
    let kept = kept(client).await?;
    mistakes.retain(|new| new.is_sound() && kept.iter().all(|old| old.drill.setup != new.setup));
    mistakes.truncate(MAX_DRILLS);
    for old in &kept[..(kept.len() + mistakes.len()).saturating_sub(MAX_DRILLS)] {
        Notebook::open(client, NOTEBOOK).remove(&old.name);
    }
    mistakes.iter().for_each(|drill| drill.store(client, false));
    Ok(())
}

/// A passed drill is done with, and a missed one goes to the end of the line.
pub fn record(client: &Client, drill: &Drill, grade: Grade) {
    drill.store(client, grade == Grade::Passed);
}

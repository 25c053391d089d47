//! One game in storage: a head at `game/ID`, and its actions in blocks at `game/ID/NUMBER`. A move
//! rewrites the head and the last block, so it costs the same however long the game is.

use super::Write;
use gezi_json::{Json, Object};
use gezi_rules::{Action, Effect, Illegal, Record, Session, Status, fingerprint};

const FORMAT: u64 = 1;
const BLOCK_STEPS: usize = 512;
const REVIEWED: &str = "/reviewed";

/// What is kept about a game besides its record.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    /// When it was last played.
    pub time: u64,
    pub clock_ms: u64,
    pub assisted: bool,
    pub daily: bool,
    /// The player ended it.
    pub stopped: bool,
    /// The player chose to play on past the win.
    pub kept_going: bool,
    /// The coach has reviewed it, so any further move is assisted.
    pub reviewed: bool,
}

impl Marks {
    pub fn write(&self, json: Object) -> Object {
        json.number("time", self.time)
            .number("clock_ms", self.clock_ms)
            .bool("assisted", self.assisted)
            .bool("daily", self.daily)
            .bool("stopped", self.stopped)
            .bool("kept_going", self.kept_going)
            .bool("reviewed", self.reviewed)
    }

    pub fn read(json: Json) -> Marks {
        let flag = |name| json.get_bool(name).unwrap_or(false);
        Marks {
            time: json.get_u64("time").unwrap_or(0),
            clock_ms: json.get_u64("clock_ms").unwrap_or(0),
            assisted: flag("assisted"),
            daily: flag("daily"),
            stopped: flag("stopped"),
            kept_going: flag("kept_going"),
            reviewed: flag("reviewed"),
        }
    }
}

/// A game as it was stored, not yet checked against the rules.
pub struct Stored {
    /// With every step, those that can be redone too.
    pub record: Record,
    pub cursor: usize,
    pub marks: Marks,
    length: usize,
}

impl Stored {
    /// From the rows of one game. `None` if they are damaged, or a newer version wrote them.
    pub fn from_rows(rows: &[(String, String)]) -> Option<Stored> {
        let ((head_key, head), rest) = rows.split_first()?;
        let own_prefix = [head_key, "/"].concat();
        let head = Json::parse_around_records(head).ok().filter(|head| head.get_u64("format") == Some(FORMAT))?;
        let mut marks = Marks::read(head);
        let mut actions = String::new();
        for (key, value) in super::starting_with(rest, &own_prefix) {
            if key.ends_with("/clock") {
                marks.clock_ms = marks.clock_ms.max(value.parse().unwrap_or(0));
            } else if key.ends_with(REVIEWED) {
                marks.reviewed = true;
            } else {
                actions += value;
            }
        }
        let record = Record::from_json(head.get("record")?.text()).ok()?.with_actions(actions);
        Some(Stored {
            record,
            cursor: head.get_u64("cursor")? as usize,
            marks,
            length: head.get_u64("length")? as usize,
        })
    }

    /// `None` if the rules refuse it, or a block is missing.
    pub fn replay(&self) -> Option<Session> {
        Session::replay(&self.record)
            .ok()
            .filter(|session| session.cursor() == self.length && self.cursor <= self.length)
    }
}

pub struct SavedGame {
    pub id: String,
    pub marks: Marks,
    /// Names the game's setup, as in `2048/0123456789abcdef`.
    pub setup_key: String,
    session: Session,
    /// How many steps storage holds, and how many of those are still the session's.
    stored: usize,
    unchanged: usize,
}

impl SavedGame {
    /// A game that storage does not hold yet.
    pub fn new(id: String, session: Session, marks: Marks) -> Self {
        SavedGame { id, marks, setup_key: setup_key(&session), session, stored: 0, unchanged: 0 }
    }

    pub async fn load(id: &str) -> Option<Self> {
        Self::from_rows(id, &super::read(&key(id)).await)
    }

    pub fn from_rows(id: &str, rows: &[(String, String)]) -> Option<Self> {
        let stored = Stored::from_rows(rows)?;
        let mut session = stored.replay()?;
        session.seek(stored.cursor);
        Some(SavedGame {
            stored: stored.length,
            unchanged: stored.length,
            ..Self::new(id.into(), session, stored.marks)
        })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn play(&mut self, action: Action) -> Result<Effect, Illegal> {
        if self.marks.stopped {
            return Err(Illegal::Ended);
        }
        let effect = self.session.play(action)?;
        self.marks.assisted |= self.marks.reviewed;
        self.unchanged = self.unchanged.min(self.session.cursor() - 1);
        Ok(effect)
    }

    pub fn seek(&mut self, cursor: usize) {
        self.session.seek(cursor);
    }

    /// Goes on under another id, leaving what is stored as it is.
    pub fn fork(&mut self, id: String) {
        (self.id, self.stored, self.unchanged) = (id, 0, 0);
    }

    pub fn is_blank(&self) -> bool {
        self.session.steps().is_empty()
    }

    pub fn has_ended(&self) -> bool {
        self.marks.stopped || self.session.game().status() != Status::Playing
    }

    /// The record at the cursor, with the clock and the assisted mark in its `meta`.
    pub fn record(&self) -> Record {
        let record = self.session.record();
        let given = record.meta().and_then(|meta| Json::parse(meta).ok()?.fields());
        let mut meta = Object::new();
        for (name, value) in given.into_iter().flatten().filter(|(name, _)| name != "clock_ms" && name != "assisted") {
            meta = meta.raw(&name, value.text());
        }
        if self.marks.clock_ms > 0 {
            meta = meta.number("clock_ms", self.marks.clock_ms);
        }
        if self.marks.assisted {
            meta = meta.bool("assisted", true);
        }
        match meta.finish() {
            meta if meta == "{}" && record.meta().is_none() => record,
            meta => record.clone().with_meta(&meta).unwrap_or(record),
        }
    }

    /// The writes that bring storage up to date.
    pub fn take_changes(&mut self) -> Vec<Write> {
        let length = self.session.steps().len();
        let head = Object::new()
            .number("format", FORMAT)
            .raw("record", &self.session.opening().to_json())
            .number("length", length as u64)
            .number("cursor", self.session.cursor() as u64);
        let mut writes = vec![Write::row(key(&self.id), Some(self.marks.write(head).finish()))];
        let end = length.max(self.stored);
        if self.unchanged < end {
            for block in self.unchanged / BLOCK_STEPS..end.div_ceil(BLOCK_STEPS) {
                let actions = self.session.write_actions(block * BLOCK_STEPS..(block + 1) * BLOCK_STEPS);
                let key = format!("{}/{block:04}", key(&self.id));
                writes.push(Write::row(key, Some(actions).filter(|actions| !actions.is_empty())));
            }
        }
        (self.stored, self.unchanged) = (length, length);
        writes
    }
}

pub const PREFIX: &str = "game/";

pub fn key(id: &str) -> String {
    [PREFIX, id].concat()
}

pub fn is_id(id: &str) -> bool {
    id.len() == 16 && id.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A row of its own, since the game's head may be written only by the tab that plays it.
pub fn reviewed_key(id: &str) -> String {
    key(id) + REVIEWED
}

pub fn mark_reviewed(id: &str) {
    // Other tabs hear of a guarded write.
    let guards = vec![(reviewed_key(id), None)];
    super::commit(super::Batch { guards, writes: vec![Write::row(reviewed_key(id), Some("1".into()))] });
}

pub fn setup_key(session: &Session) -> String {
    [session.kind().id(), "/", &fingerprint(&session.game().canonical_setup())].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::{Batch, Rows};
    use gezi_rules::{Direction, sokoban};

    fn walker() -> SavedGame {
        let record = Record::new(&sokoban::KIND, &sokoban::setup("######\n#  $.#\n#@   #\n######"), 0).unwrap();
        SavedGame::new("1".into(), Session::replay(&record).unwrap(), Marks::default())
    }

    fn pace(game: &mut SavedGame, there: Direction, steps: usize) {
        for direction in [there, there.opposite()].into_iter().cycle().take(steps) {
            game.play(Action::Go(direction)).unwrap();
        }
    }

    fn save(game: &mut SavedGame, rows: &mut Rows) -> usize {
        let writes = game.take_changes();
        let bytes = writes.iter().flat_map(|write| &write.value).map(String::len).sum();
        Batch { guards: Vec::new(), writes }.overlay("", rows);
        bytes
    }

    #[test]
    fn a_move_writes_no_more_in_a_long_game() {
        let (mut game, mut rows) = (walker(), Rows::new());
        pace(&mut game, Direction::Up, 50_000);
        assert!(save(&mut game, &mut rows) > 50_000);
        pace(&mut game, Direction::Up, 1);
        assert!(save(&mut game, &mut rows) < BLOCK_STEPS + 300);
        assert_eq!(SavedGame::from_rows("1", &rows).unwrap().record(), game.record());
    }

    #[test]
    fn redo_survives_and_a_new_move_drops_the_blocks_after_it() {
        let (mut game, mut rows) = (walker(), Rows::new());
        pace(&mut game, Direction::Up, 2000);
        game.seek(BLOCK_STEPS);
        save(&mut game, &mut rows);
        let mut game = SavedGame::from_rows("1", &rows).unwrap();
        assert_eq!((game.session().cursor(), game.session().steps().len()), (BLOCK_STEPS, 2000));
        pace(&mut game, Direction::Right, 1);
        save(&mut game, &mut rows);
        assert_eq!(rows.len(), 3);
        assert_eq!(SavedGame::from_rows("1", &rows).unwrap().session().steps(), game.session().steps());
    }

    #[test]
    fn a_records_marks_are_the_games_own_and_not_those_that_it_came_with() {
        let record = Record::from_json(r#"{"v":1,"game":"snake","meta":{"assisted":true,"clock_ms":5}}"#).unwrap();
        let game = SavedGame::new("1".into(), Session::replay(&record).unwrap(), Marks::default());
        assert_eq!(game.record().meta(), Some("{}"));
    }

    #[test]
    fn a_missing_block_or_a_newer_format_does_not_load() {
        let (mut game, mut rows) = (walker(), Rows::new());
        pace(&mut game, Direction::Up, 2000);
        save(&mut game, &mut rows);
        let mut newer = rows.clone();
        newer[0].1 = newer[0].1.replace("\"format\":1", "\"format\":2");
        assert!(SavedGame::from_rows("1", &newer).is_none());
        rows.remove(2);
        assert!(SavedGame::from_rows("1", &rows).is_none());
    }

    #[test]
    fn a_row_whose_key_only_starts_like_the_games_is_not_its_own() {
        let (mut game, mut rows) = (walker(), Rows::new());
        pace(&mut game, Direction::Up, 2);
        save(&mut game, &mut rows);
        rows.extend([("game/1x/0000".into(), "u".into()), ("game/1x/clock".into(), "198".into())]);
        assert_eq!(SavedGame::from_rows("1", &rows).unwrap().record(), game.record());
    }
}

//! One game in storage: a head at `game/ID`, and its actions in blocks at `game/ID/NUMBER`. A move rewrites the head and
//! the last block, so it costs the same however long the game is.

use super::marks::Marks;
use crate::key::{GameId, GameRow, Key, SetupKey, SlotName};
use crate::rows::{Write, starting_with};
use crate::storage::{NotRead, Storage};
use gezi_json::{Json, Object};
use gezi_protocol::{Date, is_puzzle};
use gezi_rules::{Action, Effect, Illegal, Record, Session, Status};

const FORMAT: u64 = 1;
const BLOCK_STEPS: usize = 512;
/// A game gets a new shortcut after each so many steps.
const SHORTCUT_STEPS: usize = 4096;

/// What is known of a stored game without a replay.
pub struct Head {
    pub opening: Record,
    /// How many steps there are, with those that can be redone.
    pub length: usize,
    pub cursor: usize,
    pub marks: Marks,
    /// Version 0.1.0 stored neither of these.
    pub has_ended: Option<bool>,
    peak: Option<u64>,
    shortcut: Option<String>,
    runs: String,
}

impl Head {
    /// `None` if the row is damaged, or a newer version wrote it.
    pub fn parse(row: &str) -> Option<Head> {
        let json = Json::parse_around_records(row).ok().filter(|json| json.get_u64("format") == Some(FORMAT))?;
        Some(Head {
            opening: Record::from_json(json.get("record")?.text()).ok()?,
            length: json.get_u64("length")? as usize,
            cursor: json.get_u64("cursor")? as usize,
            marks: Marks::read(json),
            has_ended: json.get_bool("ended"),
            peak: json.get_u64("peak"),
            shortcut: json.get_string("shortcut"),
            runs: json.get_string("runs").unwrap_or_default(),
        })
    }

    /// A game's head and its whole record, which nothing has checked yet.
    pub fn with_record(id: &GameId, rows: &[(String, String)]) -> Option<(Head, Record)> {
        let head_key = Key::game(id);
        let mut head = Head::parse(crate::rows::value_of(rows, &head_key)?)?;
        let (prefix, mut actions) = (head_key.and("/"), String::new());
        for (key, value) in starting_with(rows, &prefix) {
            match GameRow::named(&key[prefix.len()..]) {
                GameRow::Block(number) if number * BLOCK_STEPS < head.length => actions += value,
                GameRow::Clock => head.marks.clock_ms = head.marks.clock_ms.max(value.parse().unwrap_or(0)),
                GameRow::Reviewed => head.marks.reviewed = true,
                GameRow::Block(_) | GameRow::Unknown => {}
            }
        }
        let record = head.opening.clone().with_actions(actions);
        Some((head, record))
    }

    pub async fn load(storage: &Storage, id: &GameId) -> Result<Option<Head>, NotRead> {
        Ok(storage.read_one(&Key::game(id)).await?.and_then(|row| Head::parse(&row)))
    }
}

#[derive(Clone)]
pub struct SavedGame {
    pub(crate) id: GameId,
    pub(crate) marks: Marks,
    setup: SetupKey,
    session: Session,
    /// The highest score that the player reached without help. An undo does not lower it.
    peak: u64,
    /// How many steps storage holds, and how many of those are still the session's.
    stored: usize,
    unchanged: usize,
    /// Spares a long game most of its replay when it is opened.
    shortcut: Option<String>,
    pub(crate) runs: String,
}

impl SavedGame {
    /// A game that storage does not hold yet.
    pub(crate) fn new(id: GameId, session: Session, marks: Marks) -> Self {
        Self::with_peak(id, session, marks, None)
    }

    fn with_peak(id: GameId, session: Session, marks: Marks, peak: Option<u64>) -> Self {
        let peak = peak.unwrap_or_else(|| peak_of(&session, if marks.assisted { marks.helped_at } else { usize::MAX }));
        let setup = SetupKey::of(&session);
        SavedGame { id, marks, setup, session, peak, stored: 0, unchanged: 0, shortcut: None, runs: String::new() }
    }

    /// `None` if there is no such game, or its rows are damaged.
    pub async fn load(storage: &Storage, id: &GameId) -> Result<Option<Self>, NotRead> {
        Ok(Self::from_rows(id, &storage.read(&Key::game(id)).await?))
    }

    /// `None` if the rows are damaged, a block is missing, or the rules refuse the game.
    pub fn from_rows(id: &GameId, rows: &[(String, String)]) -> Option<Self> {
        let (Head { length, cursor, marks, peak, shortcut, runs, .. }, record) = Head::with_record(id, rows)?;
        let mut session = Session::resume(&record, shortcut.as_deref().unwrap_or("")).ok()?;
        if session.cursor() != length || cursor > length {
            return None;
        }
        session.seek(cursor);
        Some(SavedGame {
            stored: length,
            unchanged: length,
            shortcut,
            runs,
            ..Self::with_peak(id.clone(), session, marks, peak)
        })
    }

    pub fn id(&self) -> &GameId {
        &self.id
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn setup_key(&self) -> &SetupKey {
        &self.setup
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What was last [noted](crate::ActiveGame::note_runs) on this device.
    pub fn runs(&self) -> &str {
        &self.runs
    }

    pub(crate) fn peak(&self) -> u64 {
        self.peak
    }

    /// Whether it has no move.
    pub fn is_blank(&self) -> bool {
        self.session.steps().is_empty()
    }

    /// Whether the player has made no move in it. A copy begins with the moves of its original.
    pub fn is_untouched(&self) -> bool {
        self.session.steps().len() <= self.marks.copied_at
    }

    pub fn has_ended(&self) -> bool {
        self.marks.stopped || self.session.game().status() != Status::Playing
    }

    /// The date of a daily.
    pub fn day(&self) -> Option<Date> {
        let opening = Some(self.session.opening()).filter(|_| self.marks.daily)?;
        if is_puzzle(opening.kind()) {
            Date::from_digits(&Json::parse(opening.meta()?).ok()?.get_string("day")?)
        } else {
            Date::from_number(opening.seed())
        }
    }

    /// The slot in which it is played.
    pub(crate) fn home(&self) -> SlotName {
        let daily = || Some(SlotName::daily(self.session.kind(), self.day()?));
        self.marks.home.clone().or_else(daily).unwrap_or_else(|| SlotName::own(&self.setup))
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

    pub(crate) fn play(&mut self, action: Action) -> Result<Effect, Illegal> {
        if self.marks.stopped {
            return Err(Illegal::Ended);
        }
        let (effect, before) = (self.session.play(action)?, self.session.cursor() - 1);
        if self.marks.reviewed {
            self.assist_from(before);
        }
        if !self.marks.assisted {
            self.peak = self.peak.max(self.session.game().score());
        }
        self.marks.copied_at = self.marks.copied_at.min(before);
        self.unchanged = self.unchanged.min(before);
        Ok(effect)
    }

    /// The player has had help with what follows so many actions.
    pub(crate) fn assist_from(&mut self, cursor: usize) {
        if !std::mem::replace(&mut self.marks.assisted, true) {
            (self.marks.helped_at, self.marks.coached) = (cursor, Some(String::new()));
        }
    }

    pub(crate) fn seek(&mut self, cursor: usize) {
        self.session.seek(cursor);
    }

    /// Goes on under another id, leaving what is stored as it is.
    pub(crate) fn fork(&mut self, id: GameId) {
        (self.id, self.marks.parted_from, self.stored, self.unchanged) = (id, None, 0, 0);
    }

    /// The writes that bring storage up to date. They hold the last block in any case, so that they are enough to keep the
    /// game by if another tab has gone another way.
    pub(crate) fn take_changes(&mut self) -> Vec<Write> {
        let length = self.session.steps().len();
        if length >= SHORTCUT_STEPS
            && (self.shortcut.is_none() || length / SHORTCUT_STEPS != self.stored / SHORTCUT_STEPS)
        {
            self.shortcut = self.session.shortcut();
        }
        let head = (self.shortcut.iter().fold(Object::new(), |head, shortcut| head.string("shortcut", shortcut)))
            .number("format", FORMAT)
            .raw("record", &self.session.opening().to_json())
            .number("length", length as u64)
            .number("cursor", self.session.cursor() as u64)
            .bool("ended", self.has_ended())
            .number("peak", self.peak);
        let head = if self.runs.is_empty() { head } else { head.string("runs", &self.runs) };
        let mut writes = vec![Write::put(Key::game(&self.id), self.marks.write(head).finish())];
        let first = self.unchanged.min(length.saturating_sub(1));
        for block in first / BLOCK_STEPS..length.max(self.stored).div_ceil(BLOCK_STEPS) {
            let actions = self.session.write_actions(block * BLOCK_STEPS..(block + 1) * BLOCK_STEPS);
            let value = Some(actions).filter(|actions| !actions.is_empty());
            writes.push(Write { key: Key::block(&self.id, block), line: None, value });
        }
        (self.stored, self.unchanged) = (length, length);
        writes
    }
}

/// The highest score after any of a session's first `fair_steps` steps.
fn peak_of(session: &Session, fair_steps: usize) -> u64 {
    let steps = &session.steps()[..fair_steps.min(session.steps().len())];
    if steps.is_empty() || is_puzzle(session.kind()) {
        return 0;
    }
    // Only an undo or a hammer lowers a score, so most games need no second replay.
    if steps.len() == session.cursor() && steps.iter().all(|step| matches!(step.action, Action::Go(_))) {
        return session.game().score();
    }
    let mut again = session.restarted();
    steps.iter().map(|step| again.play(step.action).map_or(0, |_| again.game().score())).fold(0, u64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rows::{Batch, Rows};
    use gezi_rules::{Direction, sokoban};

    fn id() -> GameId {
        GameId::derived_from("")
    }

    #[test]
    fn a_long_game_opens_by_its_shortcut_as_by_a_replay_and_by_a_replay_if_either_is_damaged() {
        let record = Record::new(&gezi_rules::twenty48::KIND, r#"{"rows":8,"cols":8,"hammers":2}"#, 7).unwrap();
        let (mut game, mut rows) =
            (SavedGame::new(id(), Session::replay(&record).unwrap(), Marks::default()), Rows::new());
        let mut ways = Direction::ALL.into_iter().cycle();
        while game.session.cursor() < 2 * SHORTCUT_STEPS + 100 {
            let _ = game.play(Action::Go(ways.next().unwrap()));
            if game.session.cursor().is_multiple_of(100) {
                let _ = game.play(Action::Hammer(gezi_rules::Cell(63)));
                Batch::of(game.take_changes()).overlay("", &mut rows);
            }
        }
        Batch::of(game.take_changes()).overlay("", &mut rows);
        let open = |rows: &Rows| SavedGame::from_rows(&id(), rows).unwrap().session;
        let has_skipped = |opened: &Session| opened.steps()[..SHORTCUT_STEPS] != game.session.steps()[..SHORTCUT_STEPS];
        let (mut opened, mut played) = (open(&rows), game.session.clone());
        assert!(has_skipped(&opened));
        for cursor in [usize::MAX, 5, SHORTCUT_STEPS + 5] {
            opened.seek(cursor);
            played.seek(cursor);
            assert_eq!(opened.report(), played.report());
        }

        let mut damaged = rows.clone();
        damaged[0].1 = damaged[0].1.replacen(" 2 ", " 4 ", 1);
        assert!(!has_skipped(&open(&damaged)) && open(&damaged).report() == game.session.report());
        rows[2].1 = rows[2].1.replacen('U', "Z", 1);
        assert!(SavedGame::from_rows(&id(), &rows).is_none());
    }

    fn walker() -> SavedGame {
        let record = Record::new(&sokoban::KIND, &sokoban::setup("######\n#  $.#\n#@   #\n######"), 0).unwrap();
        SavedGame::new(id(), Session::replay(&record).unwrap(), Marks::default())
    }

    fn pace(game: &mut SavedGame, there: Direction, steps: usize) {
        for direction in [there, there.opposite()].into_iter().cycle().take(steps) {
            game.play(Action::Go(direction)).unwrap();
        }
    }

    fn save(game: &mut SavedGame, rows: &mut Rows) -> usize {
        let writes = game.take_changes();
        let bytes = writes.iter().flat_map(|write| &write.value).map(String::len).sum();
        Batch::of(writes).overlay("", rows);
        bytes
    }

    #[test]
    fn a_move_writes_no_more_in_a_long_game() {
        let (mut game, mut rows) = (walker(), Rows::new());
        pace(&mut game, Direction::Up, 50_000);
        assert!(save(&mut game, &mut rows) > 50_000);
        pace(&mut game, Direction::Up, 1);
        assert!(save(&mut game, &mut rows) < BLOCK_STEPS + 300);
        assert_eq!(SavedGame::from_rows(&id(), &rows).unwrap().record(), game.record());
    }

    #[test]
    fn redo_survives_and_a_new_move_drops_the_blocks_after_it() {
        let (mut game, mut rows) = (walker(), Rows::new());
        pace(&mut game, Direction::Up, 2000);
        game.seek(BLOCK_STEPS);
        save(&mut game, &mut rows);
        let mut game = SavedGame::from_rows(&id(), &rows).unwrap();
        assert_eq!((game.session().cursor(), game.session().steps().len()), (BLOCK_STEPS, 2000));
        pace(&mut game, Direction::Right, 1);
        save(&mut game, &mut rows);
        assert_eq!(rows.len(), 3);
        assert_eq!(SavedGame::from_rows(&id(), &rows).unwrap().session().steps(), game.session().steps());
    }

    #[test]
    fn a_records_marks_are_the_games_own_and_not_those_that_it_came_with() {
        let record = Record::from_json(r#"{"v":1,"game":"snake","meta":{"assisted":true,"clock_ms":5}}"#).unwrap();
        let game = SavedGame::new(id(), Session::replay(&record).unwrap(), Marks::default());
        assert_eq!(game.record().meta(), Some("{}"));
    }

    #[test]
    fn a_missing_block_or_a_newer_format_does_not_load() {
        let (mut game, mut rows) = (walker(), Rows::new());
        pace(&mut game, Direction::Up, 2000);
        save(&mut game, &mut rows);
        let mut newer = rows.clone();
        newer[0].1 = newer[0].1.replace("\"format\":1", "\"format\":2");
        assert!(SavedGame::from_rows(&id(), &newer).is_none());
        rows.remove(2);
        assert!(SavedGame::from_rows(&id(), &rows).is_none());
    }

    #[test]
    fn an_unknown_row_under_a_game_and_a_key_that_only_starts_like_its_own_hold_no_moves() {
        let (mut game, mut rows) = (walker(), Rows::new());
        pace(&mut game, Direction::Up, 2);
        save(&mut game, &mut rows);
        for ending in ["/00000", "/bookmark", "x/0000", "x/clock"] {
            Batch::of(vec![Write::put(Key::game(&id()).and(ending), "2u".into())]).overlay("", &mut rows);
        }
        assert_eq!(SavedGame::from_rows(&id(), &rows).unwrap().record(), game.record());
    }
}

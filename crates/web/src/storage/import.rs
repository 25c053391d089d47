//! Merges an export into what is stored. The whole file is checked and becomes one batch, so an
//! import is all or nothing. Nothing that is here already is lost, and importing twice adds nothing.

use super::export::VERSION;
use super::outcome::{self, Outcome};
use super::saved_game::{self, Marks, SavedGame, is_id};
use super::slot::{self, ASIDE_PREFIX};
use super::{Batch, CURRENT_PREFIX, DOCUMENT_PREFIX, Rows, Write, starting_with, value_of};
use gezi_json::Json;
use gezi_rules::{Record, Session, fingerprint};
use std::collections::{BTreeMap, BTreeSet};

pub const MAX_BYTES: usize = 256 << 20;
/// A few bytes can stand for a million actions, so the file's size alone does not bound the work.
const MAX_TOTAL_ACTIONS: usize = 200_000_000;

#[derive(Debug, PartialEq)]
pub enum ImportError {
    Newer,
    /// Where and how.
    Damaged(String),
}

pub struct Merged {
    pub batch: Batch,
    pub settings: Vec<(String, String)>,
    /// How many games were new, or went further than here.
    pub games: u64,
}

pub struct Merge<'a> {
    file: Json<'a>,
    games: Box<dyn Iterator<Item = Json<'a>> + 'a>,
    local: Rows,
    seen: BTreeSet<String>,
    actions: usize,
    added: u64,
    batch: Batch,
    /// Rows that several games change, as they will be.
    shared_rows: BTreeMap<String, String>,
}

impl<'a> Merge<'a> {
    /// `local` is all of storage.
    pub fn new(file: Json<'a>, local: Rows) -> Result<Self, ImportError> {
        match file.get_u64("version") {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(ImportError::Newer),
            _ => return Err(damaged("version")),
        }
        let games = Box::new(file.get("games").and_then(Json::items).ok_or_else(|| damaged("games"))?);
        let (seen, batch, shared_rows) = Default::default();
        Ok(Merge { file, games, local, seen, actions: 0, added: 0, batch, shared_rows })
    }

    /// Says whether there was one.
    pub fn add_next_game(&mut self) -> Result<bool, ImportError> {
        let Some(entry) = self.games.next() else { return Ok(false) };
        let place = format!("games[{}]", self.seen.len());
        self.add_game(entry).map_err(|problem| damaged(&[&place, ".", &problem].concat()))?;
        Ok(true)
    }

    pub fn finish(mut self) -> Result<Merged, ImportError> {
        let strings = |name| self.file.get(name).map_or(Some(Vec::new()), Json::strings).ok_or_else(|| damaged(name));
        let (settings, set_aside, documents) = (strings("settings")?, strings("set_aside")?, strings("documents")?);
        documents.iter().for_each(|(name, lines)| self.add_lines([DOCUMENT_PREFIX, name].concat(), lines));
        for (key, value) in set_aside {
            self.add_if_absent([ASIDE_PREFIX, &key].concat(), value);
        }
        for record in self.file.get("current").and_then(Json::items).into_iter().flatten() {
            let record = Record::from_json(record.text()).map_err(|_| damaged("current"))?;
            self.add_if_absent([CURRENT_PREFIX, record.kind().id()].concat(), record.to_json());
        }
        for (key, row) in self.shared_rows {
            self.batch.guards.push((key.clone(), value_of(&self.local, &key).map(String::from)));
            self.batch.writes.push(Write::row(key, Some(row)));
        }
        Ok(Merged { batch: self.batch, settings, games: self.added })
    }

    fn add_game(&mut self, entry: Json) -> Result<(), String> {
        let id = entry.get_string("id").filter(|id| is_id(id) && self.seen.insert(id.clone())).ok_or("id")?;
        let replayed =
            Record::from_json(entry.get("record").ok_or("record")?.text()).and_then(|record| Session::replay(&record));
        let mut session = replayed.map_err(|error| format!("record: {error}"))?;
        self.actions += session.steps().len();
        if self.actions > MAX_TOTAL_ACTIONS {
            return Err("record: the file has more than 200,000,000 actions".into());
        }
        session
            .seek(entry.get_u64("cursor").filter(|&cursor| cursor <= session.steps().len() as u64).ok_or("cursor")?
                as usize);
        let slot = entry.get_string("slot");
        if slot.as_ref().is_some_and(|slot| slot.len() > slot::MAX_NAME_BYTES) {
            return Err("slot".into());
        }
        let mut game = SavedGame::new(id, session, Marks::read(entry));
        if (game.is_blank() && slot.is_none()) || !self.find_id(&mut game) {
            return Ok(());
        }
        let previous = entry.get_string("previous").filter(|id| is_id(id));
        let in_progress =
            slot.is_some_and(|slot| self.seat(&game, &slot, previous.as_deref())) | self.renew_slots_of(&game.id);
        if game.is_blank() && !in_progress {
            return Ok(());
        }
        if !game.is_blank() && (game.has_ended() || !in_progress) {
            self.list(&game);
        }
        self.added += u64::from(!game.is_blank());
        self.batch.writes.append(&mut game.take_changes());
        Ok(())
    }

    /// Says whether the game adds anything. Where it and the one here went different ways, it gets an id of its own.
    fn find_id(&self, game: &mut SavedGame) -> bool {
        loop {
            let rows = starting_with(&self.local, &saved_game::key(&game.id));
            if rows.is_empty() {
                return true;
            }
            if let Some(here) =
                SavedGame::from_rows(&game.id, rows).filter(|here| here.session().opening() == game.session().opening())
            {
                let (ours, theirs) = (here.session().steps(), game.session().steps());
                if ours.starts_with(theirs) {
                    return ours == theirs && game.has_ended() && !here.has_ended();
                }
                if theirs.starts_with(ours) && !here.marks.stopped {
                    game.marks.assisted |= here.marks.assisted;
                    return true;
                }
            }
            game.fork(fingerprint(&[game.id.as_str(), &game.session().write_actions(0..usize::MAX)].concat()));
        }
    }

    /// Puts a game in its slot, unless one is under way there: then it can be brought back instead.
    fn seat(&mut self, game: &SavedGame, name: &str, previous: Option<&str>) -> bool {
        let key = [slot::PREFIX, name].concat();
        let row = self.shared_rows.get(&key).map(String::as_str).or(value_of(&self.local, &key));
        let occupant = row.map(slot::game_id).filter(|&id| id != game.id);
        // Only a game with actions has rows besides its head.
        let rows_of = |id| starting_with(&self.local, &saved_game::key(id));
        let busy = occupant.filter(|&id| game.is_blank() || rows_of(id).len() != 1);
        let has_ended = |id| SavedGame::from_rows(id, rows_of(id)).is_some_and(|here| here.has_ended());
        let seated = match busy {
            Some(_) if game.is_blank() => return false,
            Some(id) if !game.has_ended() && has_ended(id) => slot::row(&game.id, Some(id)),
            Some(id) => slot::row(id, Some(&game.id)),
            None => {
                self.batch.writes.extend(occupant.map(|blank| Write::row(saved_game::key(blank), None)));
                slot::row(&game.id, row.and_then(slot::previous_id).or(previous))
            }
        };
        let is_seated = slot::game_id(&seated) == game.id;
        self.shared_rows.insert(key, seated);
        is_seated
    }

    /// Gives a new revision to any slot here that holds the game, so that open tabs catch up.
    fn renew_slots_of(&mut self, id: &str) -> bool {
        let holder = starting_with(&self.local, slot::PREFIX).iter().find(|(_, row)| slot::game_id(row) == id);
        holder
            .map(|(key, row)| {
                self.shared_rows.entry(key.clone()).or_insert_with(|| slot::row(id, slot::previous_id(row)))
            })
            .is_some()
    }

    fn list(&mut self, game: &SavedGame) {
        let key = outcome::key(&game.setup_key);
        let [setup_line, own_line] = outcome::list(game);
        let row = self
            .shared_rows
            .entry(key.clone())
            .or_insert_with(|| setup_line.applied_to(value_of(&self.local, &key)).unwrap_or_default());
        // Appending keeps ten thousand new games linear.
        if starting_with(&self.local, &saved_game::key(&game.id)).is_empty() {
            row.extend([&game.id, " ", &Outcome::of(game).to_line(), "\n"]);
        } else {
            *row = own_line.applied_to(Some(row)).unwrap_or_default();
        }
    }

    /// Adds to a document the lines whose names it lacks.
    fn add_lines(&mut self, key: String, lines: &str) {
        let here = self.shared_rows.get(&key).map(String::as_str).or(value_of(&self.local, &key)).unwrap_or("");
        let name = |line: &str| line.split(' ').next().map(String::from);
        let known: BTreeSet<_> = here.split('\n').map(name).collect();
        let mut row = here.to_owned();
        lines
            .split('\n')
            .filter(|line| !line.is_empty() && !known.contains(&name(line)))
            .for_each(|line| row.extend([line, "\n"]));
        if row != here {
            self.shared_rows.insert(key, row);
        }
    }

    fn add_if_absent(&mut self, key: String, value: String) {
        if value_of(&self.local, &key).is_none() {
            self.batch.writes.push(Write::row(key, Some(value)));
        }
    }
}

/// A whole import into rows in memory, for the tests and the fuzz target. Gives the number of games added.
#[cfg_attr(not(test), allow(dead_code))]
pub fn import(rows: &mut Rows, file: &str) -> Result<u64, ImportError> {
    let mut merge = Merge::new(Json::parse_around_records(file).map_err(|_| damaged("JSON"))?, rows.clone())?;
    while merge.add_next_game()? {}
    let merged = merge.finish()?;
    merged.batch.overlay("", rows);
    Ok(merged.games)
}

fn damaged(place: &str) -> ImportError {
    ImportError::Damaged(place.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::export;
    use crate::storage::outcome::Results;

    const A: &str = "aaaaaaaaaaaaaaaa";
    const B: &str = "bbbbbbbbbbbbbbbb";

    fn file(games: &[(&str, &str, Option<&str>)]) -> String {
        let game = |&(id, actions, slot): &(&str, &str, Option<&str>)| {
            let slot = slot.map_or(String::new(), |slot| format!(r#","slot":"{slot}""#));
            format!(
                r#"{{"id":"{id}","record":{{"v":1,"game":"snake","actions":"{actions}"}},"cursor":{}{slot}}}"#,
                actions.len()
            )
        };
        format!(r#"{{"version":1,"games":[{}]}}"#, games.iter().map(game).collect::<Vec<_>>().join(","))
    }

    fn actions(rows: &Rows, id: &str) -> String {
        SavedGame::from_rows(id, starting_with(rows, &saved_game::key(id))).unwrap().record().actions().into()
    }

    fn listed(rows: &Rows) -> Vec<String> {
        let results =
            starting_with(rows, outcome::PREFIX).iter().flat_map(|(key, row)| Results::from_row(key, row).outcomes);
        results.map(|outcome| actions(rows, &outcome.id)).collect()
    }

    fn in_slot(rows: &Rows) -> String {
        actions(rows, slot::game_id(value_of(rows, "slot/s").unwrap()))
    }

    #[test]
    fn an_export_comes_back_whole_and_only_once() {
        let (mut here, mut there) = (Rows::new(), Rows::new());
        assert_eq!(import(&mut here, &file(&[(A, "UL", None), (B, "DR", Some("s"))])), Ok(2));
        let exported = export::write(&here, "{}");
        assert_eq!([import(&mut there, &exported), import(&mut there, &exported)], [Ok(2), Ok(0)]);
        assert_eq!(export::write(&there, "{}"), exported);
        assert_eq!((listed(&there), in_slot(&there)), (vec!["UL".into()], "DR".into()));
    }

    #[test]
    fn the_longer_of_one_game_wins_and_two_that_part_are_both_kept() {
        let mut rows = Rows::new();
        for (played, added) in [("UR", 1), ("U", 0), ("URD", 1), ("ULD", 1), ("ULD", 0)] {
            assert_eq!(import(&mut rows, &file(&[(A, played, Some("s"))])), Ok(added), "{played}");
        }
        assert_eq!((listed(&rows), in_slot(&rows)), (vec!["ULD".into()], "URD".into()));
        assert_eq!(actions(&rows, slot::previous_id(value_of(&rows, "slot/s").unwrap()).unwrap()), "ULD");
    }

    #[test]
    fn a_game_under_way_takes_the_place_of_one_that_has_ended() {
        let mut rows = Rows::new();
        import(&mut rows, &file(&[(A, "UUUUUUUU", Some("s"))])).unwrap();
        import(&mut rows, &file(&[(B, "DR", Some("s"))])).unwrap();
        assert_eq!((listed(&rows), in_slot(&rows)), (vec!["8U".into()], "DR".into()));
    }

    #[test]
    fn a_bad_game_is_named_and_a_newer_file_is_refused() {
        let error = import(&mut Rows::new(), &file(&[(A, "U", None), (B, "L", None)])).unwrap_err();
        assert_eq!(error, damaged("games[1].record: action 0 is not allowed: the snake cannot turn back on itself"));
        assert_eq!(import(&mut Rows::new(), r#"{"version":2}"#), Err(ImportError::Newer));
    }

    #[test]
    fn documents_merge_line_by_line() {
        let mut rows = vec![("doc/levels/mine".to_string(), "a here\n".to_string())];
        import(&mut rows, &export::write(&[("doc/levels/mine".into(), "a there\nb there\n".into())], "{}")).unwrap();
        assert_eq!(rows[0].1, "a here\nb there\n");
    }

    #[test]
    fn a_damaged_game_is_exported_as_set_aside() {
        let mut rows = Rows::new();
        import(&mut rows, &export::write(&[(saved_game::key(A), "{oops".into())], "{}")).unwrap();
        assert_eq!(rows, [(format!("aside/game/{A}"), "{oops".into())]);
    }

    #[test]
    fn a_document_that_stands_twice_keeps_the_lines_of_both() {
        let mut rows = Rows::new();
        import(&mut rows, r#"{"version":1,"games":[],"documents":{"d":"a 1","d":"b 2"}}"#).unwrap();
        assert_eq!(rows[0].1, "a 1\nb 2\n");
    }

    #[test]
    fn a_damaged_key_does_not_spoil_an_export() {
        let mut whole = Rows::new();
        import(&mut whole, &file(&[(A, "UL", Some("s")), (B, "DR", None)])).unwrap();
        for (key, damaged, games) in [(B, "b?", 1), ("slot/s", &format!("slot/{}", "s".repeat(200)), 2)] {
            let rows: Rows = whole.iter().map(|row| (row.0.replace(key, damaged), row.1.clone())).collect();
            assert_eq!(import(&mut Rows::new(), &export::write(&rows, "{}")), Ok(games), "{damaged}");
        }
    }

    #[test]
    fn a_record_that_nests_as_deep_as_it_may_is_saved_and_exported_whole() {
        let record = [r#"{"v":1,"game":"snake","actions":"U","meta":{"a":"#, &"[".repeat(126), &"]".repeat(126), "}}"];
        let session = Session::replay(&Record::from_json(&record.concat()).unwrap()).unwrap();
        let writes = SavedGame::new(A.into(), session, Marks::default()).take_changes();
        let (mut here, mut there) = (Rows::new(), Rows::new());
        Batch { guards: Vec::new(), writes }.overlay("", &mut here);
        assert_eq!(import(&mut there, &export::write(&here, "{}")), Ok(1));
        assert_eq!(starting_with(&there, saved_game::PREFIX), here);
    }
}

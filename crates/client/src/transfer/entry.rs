//! One game as an export and the sync write it.

use crate::game::{Marks, SavedGame};
use crate::key::{GameId, SlotName};
use gezi_json::{Json, Object};
use gezi_rules::{Record, RecordError, Session};

/// The slot in which a game is, with the game before it there.
pub type Place = (SlotName, Option<GameId>);

/// `record` has the steps that can be redone too.
pub fn describe(id: &GameId, record: &Record, cursor: usize, marks: &Marks, place: Option<&Place>) -> Object {
    let mut json = Object::new().string("id", id).raw("record", &record.to_json()).number("cursor", cursor as u64);
    if let Some((slot, previous)) = place {
        json = previous.iter().fold(json.string("slot", slot), |json, previous| json.string("previous", previous));
    }
    marks.write(json)
}

/// The field, with the rules' objection if that is the record.
type Damage = (&'static str, Option<RecordError>);

/// Replays the game.
pub fn read_game(entry: Json) -> Result<(SavedGame, Option<Place>), Damage> {
    let id = entry.get_string("id").and_then(|id| GameId::parse(&id)).ok_or(("id", None))?;
    let record = Record::from_json(entry.get("record").ok_or(("record", None))?.text());
    let mut session = record.and_then(|record| Session::replay(&record)).map_err(|error| ("record", Some(error)))?;
    let cursor = entry.get_u64("cursor").filter(|&cursor| cursor <= session.steps().len() as u64);
    session.seek(cursor.ok_or(("cursor", None))? as usize);
    let slot = entry.get_string("slot").map(|name| SlotName::parse(&name).ok_or(("slot", None))).transpose()?;
    let previous = entry.get_string("previous").and_then(|id| GameId::parse(&id));
    let mut marks = Marks::read(entry);
    marks.copied_at = marks.copied_at.min(session.steps().len());
    marks.home = slot.clone().or(marks.home).filter(|home| home.link_name().is_some());
    Ok((SavedGame::new(id, session, marks), slot.map(|slot| (slot, previous))))
}

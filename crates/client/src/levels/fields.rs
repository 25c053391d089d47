//! The JSON object of a heading, a level or a draft. Fields that this version does not know are kept.

use gezi_json::{Json, Object, array};
use std::collections::BTreeMap;

/// When the player last changed the object. Version 0.1.0 did not say, and nor does a level as its file gave it.
const CHANGED: &str = "changed";
pub const SOLUTIONS: &str = "solutions";

/// Names, and values as JSON.
type Fields = BTreeMap<String, String>;

pub fn text(json: &str, name: &str) -> String {
    Json::parse(json).ok().and_then(|json| json.get_string(name)).unwrap_or_default()
}

/// The same object with one field set to this JSON.
pub fn with(json: &str, name: &str, value: &str) -> String {
    let mut fields = read(json).unwrap_or_default();
    fields.insert(name.into(), value.into());
    write(&fields)
}

pub fn changed(json: &str) -> u64 {
    Json::parse(json).ok().and_then(|json| json.get_u64(CHANGED)).unwrap_or(0)
}

/// Marks an object as changed now, and later than before even if the clock was put back.
pub fn touched(json: &str, now: u64) -> String {
    with(json, CHANGED, &now.max(changed(json).saturating_add(1)).to_string())
}

/// Each solution as JSON.
pub fn solutions(json: &str) -> Vec<String> {
    let solutions = Json::parse(json).ok().and_then(|json| json.get(SOLUTIONS)?.items());
    solutions.into_iter().flatten().map(|solution| solution.text().into()).collect()
}

/// The same level with those of these solutions whose moves it lacks.
pub fn with_solutions(json: &str, more: Vec<String>) -> String {
    let mut all = solutions(json);
    let (mut known, before): (Fields, _) =
        (all.iter().map(|one| (text(one, "moves"), String::new())).collect(), all.len());
    all.extend(more.into_iter().filter(|one| known.insert(text(one, "moves"), String::new()).is_none()));
    if all.len() == before { json.into() } else { with(json, SOLUTIONS, &array(&mut all.into_iter())) }
}

/// What is known once the player has brought `new` in over `old`: the new words where there are any, and every solution.
pub fn updated(old: &str, new: &str, now: u64) -> String {
    if old == new {
        return old.into();
    }
    let Some((before, given)) = read(old).zip(read(new)) else { return new.into() };
    let mut after = before.clone();
    after.extend(given.into_iter().filter(|(name, value)| name != SOLUTIONS && value != "\"\""));
    with_solutions(&if after == before { old.into() } else { touched(&write(&after), now) }, solutions(new))
}

/// The words of the one that was changed later, or else the fuller words of each, and the solutions of both.
pub fn merge(ours: &str, theirs: &str) -> String {
    if ours == theirs {
        return ours.into();
    }
    let (our_fields, their_fields) = match (read(ours), read(theirs)) {
        (Some(our_fields), Some(their_fields)) => (our_fields, their_fields),
        (Some(_), None) => return ours.into(),
        (None, Some(_)) => return theirs.into(),
        (None, None) => return (ours.starts_with('{'), ours).max((theirs.starts_with('{'), theirs)).1.into(),
    };
    let (latest, mut fields, mut by_moves) = (changed(ours).max(changed(theirs)), Fields::new(), Fields::new());
    for (json, own) in [(ours, our_fields), (theirs, their_fields)] {
        if changed(json) == latest {
            own.into_iter().for_each(|(name, value)| keep_fuller(&mut fields, name, value));
        }
        solutions(json).into_iter().for_each(|solution| keep_fuller(&mut by_moves, text(&solution, "moves"), solution));
    }
    fields.remove(SOLUTIONS);
    if !by_moves.is_empty() {
        fields.insert(SOLUTIONS.into(), array(&mut by_moves.into_values()));
    }
    write(&fields)
}

fn keep_fuller(fields: &mut Fields, name: String, value: String) {
    let kept = fields.entry(name).or_default();
    if (value.len(), &value) > (kept.len(), kept) {
        *kept = value;
    }
}

fn read(json: &str) -> Option<Fields> {
    let fields = Json::parse(json).ok().filter(|_| json.starts_with('{'))?.fields()?;
    Some(fields.map(|(name, value)| (name, value.text().into())).collect())
}

fn write(fields: &Fields) -> String {
    fields.iter().fold(Object::new(), |object, (name, value)| object.raw(name, value)).finish()
}

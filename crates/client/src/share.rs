//! What of a game goes into a link.

use gezi_json::{Json, Object};
use gezi_protocol::is_puzzle;
use gezi_rules::Record;

/// The same start, for somebody else. A level's name and par are no part of its setup, so they travel beside it. Its
/// solution does not.
pub fn challenge(record: &Record, title: &str) -> Option<Record> {
    let challenge = Record::new(record.kind(), record.setup(), record.seed()).ok()?;
    if !is_puzzle(record.kind()) {
        return Some(challenge);
    }
    let par = record.meta().and_then(|meta| Json::parse(meta).ok()?.get_u64("par"));
    let meta = par.into_iter().fold(Object::new().string("title", title), |meta, par| meta.number("par", par));
    Some(challenge.clone().with_meta(&meta.finish()).unwrap_or(challenge))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generated_levels_challenge_has_its_par_and_not_its_solution() {
        let level = r#"{"v":1,"game":"sokoban","setup":{"board":"x"},"actions":"r","meta":{"par":7,"solution":"rR"}}"#;
        let challenge = challenge(&Record::from_json(level).unwrap(), "Easy").unwrap();
        assert_eq!((challenge.meta(), challenge.actions()), (Some(r#"{"title":"Easy","par":7}"#), ""));
    }
}

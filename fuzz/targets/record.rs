//! A record's JSON: it is refused with a place, or it replays and comes back the same.
#![no_main]

use gezi_json::Json;
use gezi_rules::{MAX_ACTIONS, Record, RecordError, Session};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if serde_json::from_str::<Value>(text).is_ok() {
        assert!(Json::parse(text).is_ok(), "serde_json reads it");
    }
    let record = match Record::from_json(text) {
        Ok(record) => record,
        Err(error) => return check_refusal(&error),
    };
    let json = record.to_json();
    assert!(!json.contains('\n'));
    assert_eq!(Record::from_json(&json).as_ref(), Ok(&record));
    match Session::replay(&record) {
        Ok(session) => check_session(session, &record),
        Err(RecordError::Action { at, .. }) => assert!(at < record.action_count().unwrap()),
        Err(RecordError::Notation(character)) => assert!((1..=record.actions().chars().count()).contains(&character)),
        Err(error) => check_refusal(&error),
    }
});

fn check_refusal(error: &RecordError) {
    let message = error.to_string();
    let has_place = match error {
        RecordError::Syntax(_) => message.contains(" at line "),
        RecordError::Field { field, .. } => message.starts_with(field.as_str()),
        _ => message.starts_with("v: ") || message.starts_with("actions: "),
    };
    assert!(has_place && message.chars().count() < 300, "{message}");
    assert_eq!(serde_json::from_str::<Value>(&error.report()).unwrap()["error"], message);
}

fn check_session(mut session: Session, record: &Record) {
    let (length, report) = (session.cursor(), session.report());
    assert!(length <= MAX_ACTIONS && record.action_count() == Ok(length));
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["score"], session.game().score());

    let spelt_out = Record::new(record.kind(), &session.game().canonical_setup(), record.seed()).unwrap();
    let again = Session::replay(&spelt_out.with_actions(session.record().actions())).unwrap();
    assert_eq!((again.report(), again.game().canonical_setup()), (report.clone(), session.game().canonical_setup()));

    session.seek(length / 2);
    assert_eq!(Session::replay(&session.record()).unwrap().report(), session.report());
    session.seek(length);
    assert_eq!(session.report(), report);
}

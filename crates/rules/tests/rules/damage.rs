//! Records with one character of their JSON damaged.

use crate::support::{open, seeded};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

fn tricky_char() -> impl Strategy<Value = char> {
    select("\"\\/{}[],: \n\t\r\u{0}\u{8}\u{c}\u{7f}01-+.eunt格😀".chars().collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_record_still_gets_a_result(
        line: Index,
        place: Index,
        removed: bool,
        inserted in proptest::option::of(tricky_char()),
    ) {
        let lines: Vec<_> = include_str!("../golden-records.jsonl").lines().collect();
        let case: Value = serde_json::from_str(lines[line.index(lines.len())]).unwrap();
        let mut chars: Vec<char> = case["record"].to_string().chars().collect();
        let at = place.index(chars.len());
        chars.splice(at..at + usize::from(removed), inserted);
        let session = open(&String::from_iter(chars));
        let report = session.as_ref().map_or_else(|error| error.report(), |session| session.report());
        assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["ok"], session.is_ok());
    }
}

//! The reader and writer, against `serde_json`.

use gezi_json::{Json, quote};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn tricky_char() -> impl Strategy<Value = char> {
    select("\"\\/{}[],: \n\t\r\u{0}\u{8}\u{c}\u{7f}01-+.eunt格😀".chars().collect::<Vec<_>>())
}

fn text() -> impl Strategy<Value = String> {
    vec(tricky_char(), 0..6).prop_map(String::from_iter)
}

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<u64>().prop_map(Value::from),
        (-99..99).prop_map(|quarters| Value::from(f64::from(quarters) / 4.0)),
        text().prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 20, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::from),
            vec((text(), inner), 0..4).prop_map(Value::from_iter)
        ]
    })
}

/// Builds the tree through the reader's own accessors.
fn tree(json: Json) -> Value {
    let value = json.items().map(|items| items.map(tree).collect());
    let value = value.or_else(|| json.fields().map(|fields| fields.map(|(name, value)| (name, tree(value))).collect()));
    let value = value.or(json.as_string().map(Value::from)).or(json.as_u64().map(Value::from));
    let value = value.or(json.as_bool().map(Value::from)).or(json.is_null().then_some(Value::Null));
    value.unwrap_or_else(|| Value::Number(json.text().parse().unwrap()))
}

fn agrees(text: &str) {
    match (Json::parse(text), serde_json::from_str::<Value>(text)) {
        (Ok(ours), Ok(theirs)) => {
            assert_eq!(tree(ours), theirs, "{text}");
            assert_eq!(serde_json::from_str::<Value>(&ours.compact()).unwrap(), theirs, "{text}");
        }
        // The grammar allows numbers that no float can hold.
        (Ok(_), Err(error)) => assert!(error.to_string().contains("number out of range"), "{text}: {error}"),
        (Err(error), theirs) => assert!(theirs.is_err(), "{text}: {error}"),
    }
}

/// Deletes, inserts or replaces one character.
fn mutated(text: &str, (place, removed, inserted): (Index, bool, Option<char>)) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    let at = place.index(chars.len());
    chars.splice(at..at + usize::from(removed), inserted);
    chars.into_iter().collect()
}

fn mutation() -> impl Strategy<Value = (Index, bool, Option<char>)> {
    (any::<Index>(), any::<bool>(), proptest::option::of(tricky_char()))
}

#[test]
fn agrees_on_corners_of_the_grammar() {
    let corners = ["", " ", "[ ]", "{ }", "[,]", "[1,]", "01", "-", "-0", "1.", "1E+2", "nul", r#"{"a":1,}"#, "\u{c}1"];
    corners.into_iter().chain([r#""\ud83d\ude00\u683c\/""#, r#""\u12""#, r#"["\\",":"]"#]).for_each(agrees);
    assert_eq!(Json::parse(r#""\ud83d!""#).unwrap().as_string().unwrap(), "\u{fffd}!");
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Config::default() })]

    #[test]
    fn agrees_on_valid_and_mutated_text(value in value(), mutations in vec(mutation(), 4)) {
        for text in [value.to_string(), format!("{value:#}")] {
            agrees(&text);
            mutations.iter().for_each(|&mutation| agrees(&mutated(&text, mutation)));
        }
    }

    #[test]
    fn quoted_text_reads_back(text in text()) {
        assert_eq!(serde_json::from_str::<String>(&quote(&text)).unwrap(), text);
    }
}

use super::*;
use gezi_levels::files::FileError;
use gezi_levels::{MAX_FILE_BYTES, MovesError, read_moves};

#[test]
fn each_limit_has_its_refusal() {
    let refusal = |file: &str| files::read(file.as_bytes()).unwrap_err();
    assert_eq!(files::read(&vec![b' '; MAX_FILE_BYTES + 1]).unwrap_err(), FileError::TooLarge);
    assert_eq!(refusal(&"\n".repeat(2_000_001)), FileError::TooManyLines);
    assert_eq!(refusal(&"#@\nx\n".repeat(100_001)), FileError::TooManyLevels(200_001));
    assert!(matches!(refusal(&"255(255#|)\nx\n".repeat(2000)), FileError::TooMuch(_)));
    assert_eq!(refusal(&format!("<SokobanLevels>\n{}", "<a>".repeat(100_000))), FileError::TooDeep(2));
}

#[test]
fn run_lengths_are_checked_before_they_are_expanded() {
    assert_eq!(read_moves("1000(1000r)").map(|moves| moves.len()), Ok(1_000_000));
    for text in ["1000(1000r)l", "9999(9999(9999(9999r)))", "99999999999999999999999999r"] {
        assert_eq!(read_moves(text), Err(MovesError::TooLong), "{text}");
    }
    for text in ["2(r", "r)", "r2", "0r", "9999999999()", "rx", &format!("{}r{}", "(".repeat(99), ")".repeat(99))] {
        assert_eq!(read_moves(text), Err(MovesError::Malformed), "{text}");
    }
}

#[test]
fn an_entity_of_a_doctype_is_not_expanded() {
    let xml = "<!DOCTYPE a [<!ENTITY e 'many'>]><SokobanLevels><Title>&e;</Title></SokobanLevels>";
    assert_eq!(reading(xml).about.title, "&e;");
}

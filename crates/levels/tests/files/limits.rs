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
    let ragged_map = format!("{}\n{}\n", "3".repeat(255), "333\n".repeat(254));
    assert!(matches!(refusal(&ragged_map.repeat(1000)), FileError::TooMuch(_)));
    assert_eq!(refusal(&format!("<SokobanLevels>\n{}", "<a>".repeat(100_000))), FileError::TooDeep(2));
}

#[test]
fn a_cell_counts_once_however_it_is_written() {
    let rows = ["255#", "#@$.250-#", "252(#253-#|)", "255#"];
    let text = format!("{}\n\n", rows.join("\n")).repeat(500);
    let xml = format!("<Level>{}</Level>", rows.map(|row| format!("<L>{row}</L>")).concat()).repeat(500);
    for file in [text, xml] {
        assert_eq!(reading(file).entries.iter().flatten().count(), 500);
    }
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
fn what_only_starts_like_a_long_run_is_a_note_and_is_never_expanded() {
    for line in ["99999#x", "999999r)", "9999999 x", "999999r999999l"] {
        let level = collection(&format!("A\n\n{}", format!("{line}\n\n").repeat(20_000))).levels.remove(0);
        assert_eq!((level.about.notes.matches(line).count(), level.solutions.len()), (20_000, 0), "{line}");
    }
    let xml = format!("<Level><L>5#|#@$.#|5#</L>{}</Level>", "<Solution>none</Solution>".repeat(20_000));
    assert_eq!(reading(xml).into_collection().levels[0].about.notes.lines().count(), 20_000);
}

#[test]
fn an_entity_of_a_doctype_is_not_expanded() {
    let xml = "<!DOCTYPE a [<!ENTITY e 'many'>]><SokobanLevels><Title>&e;</Title></SokobanLevels>";
    assert_eq!(reading(xml).about.title, "&e;");
}

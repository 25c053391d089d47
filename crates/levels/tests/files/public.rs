//! Other people's collections, which are not part of this project. Without them these tests skip.

use super::*;
use gezi_rules::sokoban::{Deadlocks, Sokoban};
use gezi_rules::{Action, Session};
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs, thread};

/// A file in the folder that `GEZI_TEST_DATA` names. Without it the test skips, and says so. Under `GEZI_SKIP_NOTHING`,
/// a folder that is there must have the file.
fn data_file(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os("GEZI_TEST_DATA").unwrap_or_default());
    let file = folder.join(name);
    if folder.is_dir() && file.is_file() {
        return Some(file);
    }
    assert!(!folder.is_dir() || env::var_os("GEZI_SKIP_NOTHING").is_none(), "{} is missing", file.display());
    let test = thread::current();
    // Unlike `eprintln!`, this shows for a test that passes.
    let _ = writeln!(io::stderr(), "skipped: {} needs {name} in GEZI_TEST_DATA", test.name().unwrap_or("a test"));
    None
}

/// Each file's name, its counts of levels and boxes, and what is read from it.
fn collections() -> Vec<(String, [usize; 2], Reading)> {
    let Some(manifest) = data_file("sokoban/manifest.tsv") else { return Vec::new() };
    let entry = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        (
            fields[0].into(),
            [1, 2].map(|field| fields[field].parse().unwrap()),
            reading(fs::read(manifest.with_file_name(fields[0])).unwrap()),
        )
    };
    let collections: Vec<_> = fs::read_to_string(&manifest).unwrap().lines().skip(1).map(entry).collect();
    assert!(!collections.is_empty(), "{} lists no file", manifest.display());
    collections
}

#[test]
fn each_file_gives_its_counts_and_survives_each_format() {
    for (name, counts, reading) in collections() {
        assert_eq!(reading.entries.iter().find_map(|entry| entry.as_ref().err()), None, "{name}");
        let collection = reading.into_collection();
        let boxes = collection.levels.iter().map(|level| level.board.matches(['$', '*']).count()).sum();
        assert_eq!([collection.levels.len(), boxes], counts, "{name}");
        assert_round_trip(&collection);
    }
}

#[test]
fn titles_and_authors_are_not_shifted() {
    for (name, _, reading) in collections() {
        let (first, last, author) = match name.as_str() {
            "microban1.txt" => ("1", "155", "David W Skinner"),
            "microban1_dashes.xsb" => ("Microban 1", "Microban 155", "David W. Skinner"),
            "xsokoban.xsb" => ("screen.01", "screen.90", ""),
            "boxoban_hard.txt" => ("0", "999", ""),
            "original_extra.sok" => ("Level 1", "Extra 40", "Thinking Rabbit"),
            "novoban_solutions.xsb" => ("1", "50", ""),
            "sokevo.sok" => ("Level 1", "Level 107", "Lee Haywood"),
            "jsoko_titles.sok" => ("Title 1", "#50 (3)", ""),
            "rle.txt" => ("Level 1", "Level 3", ""),
            "sjis.txt" | "crlf_semicolons.txt" => ("", "", ""),
            _ => continue,
        };
        let Collection { about, levels, .. } = reading.into_collection();
        assert_eq!(
            [&levels[0].about.title, &levels[levels.len() - 1].about.title, &about.author],
            [first, last, author],
            "{name}"
        );
    }
}

#[test]
fn stored_solutions_replay_with_no_deadlock_warning_or_are_reported() {
    for (name, _, reading) in collections() {
        let (mut right, mut wrong) = (0, Vec::new());
        for (number, level) in (1..).zip(reading.into_collection().levels) {
            for solution in &level.solutions {
                if level.check(&solution.moves).is_err() {
                    wrong.push(number);
                    continue;
                }
                right += 1;
                let mut session = Session::replay(&level.record().unwrap()).unwrap();
                let deadlocks = Deadlocks::new(session.game_as::<Sokoban>().unwrap().board());
                for step in gezi_levels::read_moves(&solution.moves).unwrap() {
                    if session.play(Action::Go(step)) == Ok(gezi_rules::Effect::Pushed) {
                        assert_eq!(
                            deadlocks.stuck_box(session.game_as::<Sokoban>().unwrap().board()),
                            None,
                            "{name} {number}"
                        );
                    }
                }
            }
        }
        let expected = match name.as_str() {
            "original_extra.sok" => (193, vec![16, 18, 19]),
            "novoban_solutions.xsb" => (13, vec![]),
            "jsoko_email.sok" => (2, vec![]),
            "jsoko_titles.sok" => (1, vec![]),
            _ => (0, vec![]),
        };
        assert_eq!((right, wrong), expected, "{name}");
    }
}

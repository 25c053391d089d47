use crate::{assert_round_trip, collection};
use gezi_levels::files::{Format, Solution};

const HALL: &str = "#######\n#     #\n#@ $ .#\n#######";

fn lists(text: &str) -> Vec<(String, String, Option<usize>)> {
    let level = collection(&format!("{HALL}\n\n{text}\n")).levels.remove(0);
    level.solutions.into_iter().map(|list| (list.title, list.moves, list.position)).collect()
}

#[test]
fn a_star_marks_how_many_moves_are_made() {
    for (text, title, moves, position) in [
        ("Saved game\nr*RR", "Saved game", "rRR", Some(1)),
        ("Snapshot 2/0\n2(ud) * 2r", "Snapshot 2/0", "ududrR", Some(4)),
        ("By the wall\n*ur", "By the wall", "ur", Some(0)),
        ("Solution: ur*", "", "ur", Some(2)),
        ("Solution: 2(u*d)", "", "udud", None),
        ("Solution: r*R*R", "", "rRR", None),
    ] {
        assert_eq!(lists(text), [(title.into(), moves.into(), position)], "{text}");
    }
}

#[test]
fn a_word_with_a_star_stays_a_note() {
    for note in ["Dull*", "*rd*", "* ur"] {
        assert_eq!(lists(note), [], "{note}");
    }
}

#[test]
fn saved_games_are_written_under_their_titles_and_read_back_wherever_the_star_falls() {
    let titles = ["", "By the wall", "12", "角落", "a: b", "Dull", "Move 3"];
    let lines = ["u".into(), "ur".into(), "lll".into(), "ud".repeat(35), "ud".repeat(35) + "r"];
    for (title, moves) in titles.iter().flat_map(|title| lines.iter().map(move |moves| (title, moves))) {
        for position in [0, 1, moves.len() - 1, moves.len()] {
            for levels in [format!("{HALL}\n\nA"), format!("One\n\n{HALL}\n\nTwo\n\nA"), HALL.into()] {
                let (mut file, mut list) = (collection(&levels), Solution::default());
                (list.title, list.moves, list.position) = ((*title).into(), moves.clone(), Some(position));
                file.levels[0].solutions = vec![list; 2];
                assert_round_trip(&file);
            }
        }
    }
    assert!(collection(&format!("{HALL}\n\nBy the wall\nu*r")).write(Format::Sok).ends_with("\n\nBy the wall\nu*r\n"));
}

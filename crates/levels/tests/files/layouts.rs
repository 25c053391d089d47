//! Whose the lines between two boards are.

use super::*;
use gezi_levels::files::Doubt;
use gezi_levels::{pasted_moves, read_moves};

const WIDE: &str = "########\n#@$   .#\n########";
const LEVELS: [[&str; 4]; 3] = [["North", "Ada", TINY, "R"], ["East", "Bo", WIDE, "RRRR"], ["South", "Cai", BENT, "R"]];

fn file(header: &str, entry: &str, between: &str, count: usize) -> String {
    let entry = |[title, author, board, moves]: &[&str; 4]| {
        entry.replace("{t}", title).replace("{a}", author).replace("{b}", board).replace("{m}", moves)
    };
    header.to_owned() + &LEVELS[..count].iter().map(entry).collect::<Vec<_>>().join(between)
}

#[test]
fn words_stay_with_their_board_in_every_layout() {
    let entries = [
        "{t}\n{b}",
        "{t}\n\n{b}",
        "; {t}\n{b}",
        "{t}\n-----\n{b}",
        "=====\n{t}\n=====\n{b}",
        "{t}\nby someone\n{b}",
        "{t}\nAuthor: {a}\n{b}",
        "{t}\nAuthor: {a}\n\n{b}",
        "{t}\n\nAuthor: {a}\n\n{b}",
        "; {t}\n; Author: {a}\n{b}",
        "Author: {a}\nTitle: {t}\n{b}",
        "Title: {t}\nAuthor: {a}\n\n{b}",
        "Author: {a}\n{t}\n{b}",
        "{t}\n作者：{a}\n{b}",
        "Title: {t}\n{b}\nAuthor: {a}",
        "{t}\n{b}\nCopyright: {a}",
        "{b}\nTitle: {t}\nAuthor: {a}",
        "{b}\n\nTitle: {t}\nAuthor: {a}",
        "{b}\n; {t}\n; Copyright: {a}",
        "{t}\nAuthor: {a}\nComment: easy\n{b}",
        "{t}\nAuthor: {a}\n{b}\nSolution: {m}",
        "{t}\nAuthor: {a}\nSolution: {m}\n{b}",
        "{t}\nAuthor: {a}\n{b}\nDate: 2020",
    ];
    let separators = [
        "\n",
        "\n\n",
        "\n~\n",
        "\n\n=====\n\n",
        "\n------\n",
        "\n************\n",
        "\n\n* * *\n\n",
        "\n;-----\n",
        "\n############\n",
    ];
    let mut wrong = Vec::new();
    for (entry, between) in entries.iter().flat_map(|entry| separators.map(|between| (entry, between))) {
        for (header, count) in [("", 3), ("", 2), ("Set: Compass\nCopyright: All\n\n", 3)] {
            let text = file(header, entry, between, count);
            let read = reading(&text);
            // Words that touch only the board before are as likely its own, so a warning will do.
            if between == "\n" && entry.ends_with("\n\n{b}") && matches!(read.doubts[..], [Doubt::Words(_)]) {
                continue;
            }
            let read = read.into_collection();
            let found: Vec<_> = read
                .levels
                .iter()
                .map(|level| {
                    let moves = level.solutions.first().map_or("", |solution| &solution.moves);
                    [level.about.title.as_str(), &level.about.author, &level.board, moves]
                })
                .collect();
            let own = |part, mark| if entry.contains(mark) { part } else { "" };
            let expected =
                LEVELS.map(|[title, author, board, moves]| [title, own(author, "{a}"), board, own(moves, "{m}")]);
            let about = if header.is_empty() { ["", ""] } else { ["Compass", "All"] };
            if found != expected[..count] || [&read.about.title, &read.about.author] != about {
                wrong.push(format!("{header:?} {entry:?} {between:?} {count}"));
            }
            assert_round_trip(&read);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn titles_may_follow_their_boards_and_a_lone_level_has_its_words() {
    for entry in ["{b}\n{t}", "{b}\n\n{t}", "{b}\n\n; {t}"] {
        let titles: Vec<_> =
            collection(&file("", entry, "\n\n", 3)).levels.into_iter().map(|level| level.about.title).collect();
        assert_eq!(titles, LEVELS.map(|level| level[0]), "{entry}");
    }
    let about = collection("North\nAuthor: Ada\nA").levels.remove(0).about;
    assert_eq!([about.title, about.author], ["North", "Ada"]);
    assert_eq!(collection("A\nSet: Compass\n\nB\nSet: Compass").about.title, "Compass");
    assert_eq!(collection("A\nSet: Compass\n\nB\nSet: Map").about.title, "");
}

#[test]
fn a_rule_right_between_boards_parts_them_and_decoration_stays() {
    let boards = |text: &str| -> Vec<_> { collection(text).levels.into_iter().map(|level| level.board).collect() };
    for rule in ["*****", "**********", "##########"] {
        assert_eq!(boards(&file("", "{b}", &format!("\n{rule}\n"), 3)), [TINY, WIDE, BENT], "{rule}");
    }
    for decorated in [
        [format!("{TINY}\n*****"), format!("{WIDE}\n********"), BENT.into()],
        [format!(" ***\n{TINY}"), format!(" ***\n{WIDE}"), format!(" ***\n{BENT}")],
        [format!("#####\n{TINY}"), format!("#####\n{TINY}"), format!("{BENT}\n#####")],
    ] {
        let text = decorated.join("\n\n");
        assert_eq!(boards(&text), decorated);
        assert_round_trip(&collection(&text));
    }
    assert_round_trip(&collection("A\n**********-\n\nB\n**********-"));
}

#[test]
fn dashes_under_a_board_are_a_note_unless_they_part_the_levels() {
    assert_eq!(collection("A\n\nB\n----").levels[1].about.notes, "----");
    assert_eq!(collection("A\n----\nB\n----").levels[1].about.notes, "");
}

#[test]
fn a_guess_is_reported_with_its_line() {
    for (text, doubt) in [
        (format!("{TINY}\n\nAuthor: Ada\n\n{BENT}"), Doubt::Words(5)),
        (format!("{TINY}\n*********"), Doubt::TakenAsRow(4)),
        (format!("{TINY}\n*********\n\n{BENT}"), Doubt::TakenAsRule(4)),
    ] {
        assert_eq!(reading(&text).doubts, [doubt], "{text}");
    }
    assert_eq!(reading(file("", "{t}\nAuthor: {a}\n{b}", "\n*********\n", 3)).doubts, []);
}

#[test]
fn moves_are_found_under_any_label_in_a_file_or_pasted() {
    for text in [
        "Solution: RRRR",
        "Solution (Moves: 4, Pushs: 4, DateTime: 2020-01-02 03:04:05): RRRR",
        "Best Solution = 4r",
        "Solution(pushes 4, moves 4):\nRR\nRR",
        "; LURD: rrrr",
        "Moves: RRRR (4 pushes)",
        "答案：RRRR",
        "最优解法（4步）：RR\nRR",
        "答案\nRRRR",
        "Solution/Moves 4/4\nRRRR",
        "Solution (4/4) RRRR",
    ] {
        let read = collection(&format!("{WIDE}\n{text}"));
        let moves: Vec<_> = read.levels[0].solutions.iter().map(|solution| &solution.moves).collect();
        assert_eq!(moves, ["RRRR"], "{text}");
        assert_round_trip(&read);
        assert_eq!(pasted_moves(text), read_moves("4r").ok(), "{text}");
        assert_eq!(pasted_moves(&format!("{WIDE}\n{text}")), None);
    }
    for (line, solutions) in [("Ratkaisu: R", 1), ("Mood: dull", 0), ("Title: R", 0), ("Moves: 12", 0), ("答案：l", 1)]
    {
        assert_eq!(collection(&format!("A\n{line}")).levels[0].solutions.len(), solutions, "{line}");
    }
}

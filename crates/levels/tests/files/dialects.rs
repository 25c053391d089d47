use super::*;

#[test]
fn a_board_reads_the_same_however_it_was_written_or_pasted() {
    let each_row = |change: fn(&str) -> String| BENT.split('\n').map(change).collect::<Vec<_>>().join("\n");
    for text in [
        BENT.replace(' ', "-"),
        BENT.replace(' ', "_"),
        BENT.replace(' ', "\u{a0}"),
        BENT.replace('@', "p").replace('$', "b"),
        BENT.replace('\n', "\r\n"),
        BENT.replace('\n', "\r"),
        BENT.replace('\n', "\n\n"),
        each_row(|row| format!("\t{row}   ")),
        each_row(|row| format!("> > {row}")),
        format!("\u{feff}{BENT}"),
        format!("Try this:\n```text\n{BENT}\n```\nThanks"),
        format!("[code]{BENT}[/code]"),
        format!("**********\n\n{BENT}\n----\n"),
        " 4#|2#2-#|#@$.#|5#".into(),
        "-2(2#)|\n##  #\n#@$.#|5#".into(),
        format!(
            "<?xml version='1.0'?><!DOCTYPE a><SokobanLevels><Level Width='1'>{}</Level></SokobanLevels>",
            each_row(|row| format!("<L>{row}</L>"))
        ),
    ] {
        let boards: Vec<_> = collection(&text).levels.into_iter().map(|level| level.board).collect();
        assert_eq!(boards, [BENT], "{text:?}");
    }
}

#[test]
fn each_title_goes_to_its_own_board() {
    for text in [
        "one\n\nA\n\ntwo\n\nB",
        "one\nA\ntwo\nB",
        "; one\nA\n\n; two\nB",
        "; one\nA\n; two\nB",
        "A\n; one\n\nB\n; two",
        "A\n; one\nB\n; two",
        "; Set\n\nA\n; one\n\nB\n; two",
        "Title: Set\n\n;Level 1\nA\nTitle: one\n\n;Level 2\nB\ntitle:two",
        "Title: one\nAuthor: me\nA\n\nTitle: two\nAuthor: me\nB",
        "one\nA\nAuthor: me\ntwo\nB\nAuthor: me",
        ":: ####\n:: #@$.#\n\none\n\nA\nSome note\n\nSolution\nR\n\ntwo\n\nB",
    ] {
        let titles: Vec<_> = collection(text).levels.into_iter().map(|level| level.about.title).collect();
        assert_eq!(titles, ["one", "two"], "{text:?}");
    }
    for title in ["#50 (3)", "Dull", "rud", "12", "Part: one #1"] {
        let levels = collection(&format!("A\n\n{title}\n\nB")).levels;
        assert_eq!((levels[0].solutions.len(), levels[1].about.title.as_str()), (0, title));
    }
}

#[test]
fn a_framed_number_is_a_title_and_no_row() {
    for title in ["### 12 ###", "# 3 #", "##12##", "*** 12 ***", "--- 12 ---", "### 1-2 ###", "### #12. ###"] {
        for text in [format!("{title}\nA\n{title}\nB"), format!("{title}\n\nA\n\n{title}\n\nB")] {
            let read = collection(&text);
            let levels: Vec<_> = read.levels.iter().map(|level| [&level.about.title, &level.board]).collect();
            assert_eq!(levels, [[title, TINY], [title, BENT]], "{text:?}");
            assert_round_trip(&read);
        }
    }
    let run_lengths = collection("9#\n#7 #\n# 2$3 .#\n# 2$ 2. #\n#@5 .#\n9#").levels.remove(0);
    assert_eq!(run_lengths.board.split('\n').count(), 6);
}

#[test]
fn boards_may_be_parted_by_next_to_nothing_and_hold_empty_rows() {
    for text in ["A\n;\nB", "A\n-----\nB", "A\n# two #\nB"] {
        assert_eq!(collection(text).levels.len(), 2, "{text:?}");
    }
    assert_eq!(collection(" #\n-\nA\n-").levels[0].board, format!(" #\n\n{TINY}"));
}

#[test]
fn notes_comments_and_solutions_stay_with_their_level() {
    let text = "Collection: Set\nAuthor: all\nHello\n\nA\nComment: short\n\nB\nAuthor: me\nComment:\nA\nrrr\nComment_end:\n\
                Solution: 2-1d1\nSolution: r\n\nSolution 3/1\n1(\nr)*\nSolver: x";
    let Collection { about, levels, .. } = collection(text);
    assert_eq!([&about.title, &about.author, &about.notes], ["Set", "all", "Hello"]);
    assert_eq!([&levels[0].about.notes, &levels[1].about.author], ["short", "me"]);
    assert_eq!(levels[1].about.notes, format!("{TINY}\nrrr\nSolution: 2-1d1"));
    let solutions: Vec<_> =
        levels[1].solutions.iter().map(|solution| [&solution.title, &solution.moves, &solution.notes]).collect();
    assert_eq!(solutions, [["", "R", ""], ["Solution 3/1", "R", "Solver: x"]]);
}

#[test]
fn a_wrapped_list_with_jumps_or_several_players_is_a_note() {
    for list in ["[rr]lLrrllrrll\nrrllrrllrrll", "rlrlrlrlrlrl\nr{ll}rlrlrlrl"] {
        let level = collection(&format!("A\n\n{list}\n\nSolution\nR")).levels.remove(0);
        assert_eq!((level.about.notes.as_str(), level.solutions.len()), (list, 1));
    }
    assert_eq!(collection("Game: Sokoban\n\nA").levels[0].about.title, "");
}

#[test]
fn a_wrong_solution_is_kept_and_says_why() {
    let level = &collection("A\nSolution: u").levels[0];
    assert_eq!(
        level.check(&level.solutions[0].moves).unwrap_err().to_string(),
        "action 0 is not allowed: a wall is in the way"
    );
}

#[test]
fn one_broken_level_has_its_line_and_cause_and_the_others_stay() {
    for (broken, line, cause) in [
        ("#####\n @$.#\n#####", 6, "open"),
        ("######\n#@$$.#\n######", 5, "goals"),
        ("#####\n# $.#\n#####", 5, "player"),
        ("######\n#@$x.#\n######", 6, "column 4"),
        ("999999999#|#@$.#", 5, "255"),
    ] {
        let entries = reading(format!("{TINY}\n\n{broken}\n\n{BENT}")).entries;
        let [Ok(_), Err(fault), Ok(_)] = &entries[..] else { panic!("{broken}: {entries:?}") };
        assert!(fault.line == line && fault.error.contains(cause), "{fault:?}");
    }
    let cut_short =
        collection("A\n\nB").write(Format::Slc).replace("<L>##  #", "\0").split('\0').next().unwrap().to_owned();
    assert!(matches!(&reading(cut_short).entries[..], [Ok(_), Err(_)]));
}

#[test]
fn words_come_through_in_each_encoding() {
    for (encoding, words) in [
        (encoding_rs::GBK, "这是一个简单的推箱子关卡"),
        (encoding_rs::BIG5, "這是一個簡單的推箱子關卡"),
        (encoding_rs::SHIFT_JIS, "倉庫番のやさしい問題です"),
        (encoding_rs::WINDOWS_1252, "Leçon élémentaire de François"),
    ] {
        let text = format!("{TINY}\r\nTitle: {words}\r\n");
        let utf_16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        for file in [
            encoding.encode(&text).0.into(),
            utf_16(u16::to_le_bytes, "\u{feff}"),
            utf_16(u16::to_be_bytes, "\u{feff}"),
            utf_16(u16::to_le_bytes, ""),
        ] {
            assert_eq!(reading(file).into_collection().levels[0].about.title, words);
        }
    }
}

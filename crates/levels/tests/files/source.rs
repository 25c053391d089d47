//! Boards in the strings of programs.

use super::*;
use gezi_levels::files::Doubt;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Both boards, each row and each board put into a pattern at its `%`.
fn program(whole: &str, board: &str, row: &str, between_rows: &str) -> String {
    let board = |rows: &str| {
        board.replace('%', &rows.split('\n').map(|own| row.replace('%', own)).collect::<Vec<_>>().join(between_rows))
    };
    whole.replace('%', &[TINY, BENT].map(board).concat())
}

#[test]
fn each_way_of_quoting_gives_the_boards_and_no_code() {
    let symbols = "// Don't edit\nconst wall = '#', all = \"#@$.*+\", color = '#2b2b2b';\n%\nif (c == '#' || c == '@') draw('$', '#');";
    for (board, row, between) in [
        ("[%],", "\"%\"", ","),
        ("{\n%\n},\n", "  '%'", ", // it's a row\n"),
        ("`%`,\n", "%", "\n"),
        ("let a = `%`;\n", "%", "\n        "),
        ("maps.append(\"\"\"\n%\n    \"\"\")\n", "    %", "\n"),
        ("\"%\",\n", "%", "\\n"),
        ("\"%\",\n", "%", "|"),
        ("\"%\",\n", "%", ","),
        ("%,\n", "\"%\\r\\n\"", "\n"),
        ("String s = %;\n", "\"%\"", " + \"\\n\"\n + "),
        ("%\n", "rows.add(\"%\");", "\n"),
        ("[%],\n", "list('%')", ",\n"),
        ("r#\"\n%\"#,\n", "%", "\n"),
        ("R\"(\n%\n)\",\n", "%", "\n"),
        ("\"\\\n%\",\n", "%", "\\n\\\n"),
        ("[[\n%\n]],\n", "%", "\n"),
        ("a = <<~MAP\n%\nMAP\n", "  %", "\n"),
        ("- map: |\n%\n", "    %", "\n"),
        ("\"\"\"\n%\"\"\".trimMargin()\n", "  |%", "\n"),
    ] {
        for whole in ["%", symbols] {
            let text = program(whole, board, row, between);
            let read = reading(&text);
            let found: Vec<_> =
                read.entries.iter().map(|entry| entry.as_ref().map(|level| level.board.as_str())).collect();
            assert_eq!(found, [Ok(TINY), Ok(BENT)], "{text}");
            let read = read.into_collection();
            assert!(
                read.levels
                    .iter()
                    .map(|level| &level.about)
                    .chain([&read.about])
                    .all(|about| *about == Default::default()),
                "{text}"
            );
        }
    }
    let cells = "{{'#','#','#','#','#'},\n{'#','@','$','.','#'},\n{'#','#','#','#','#'}}";
    assert_eq!(collection(cells).levels[0].board, TINY);
}

#[test]
fn fields_keys_and_the_lines_of_a_string_give_the_words() {
    let [tiny, bent] = [TINY, BENT].map(|board| format!("{:?}", board.split('\n').collect::<Vec<_>>()));
    let json = format!(
        r#"{{"name":"Pair","levels":[{{"title":"\u4e00","rows":{tiny},"solution":"r"}},{{"rows":{bent},"title":"two","author":"Bo"}}]}}"#
    );
    for text in
        [&json, &format!(r#"{{"一":{tiny},"two":{bent}}}"#), &format!("const all = `\n; 一\n{TINY}\n\n; two\n{BENT}`;")]
    {
        let titles: Vec<_> = collection(text).levels.into_iter().map(|level| level.about.title).collect();
        assert_eq!(titles, ["一", "two"], "{text}");
    }
    let Collection { about, levels, .. } = collection(&json);
    assert_eq!([&about.title, &levels[0].solutions[0].moves, &levels[1].about.author], ["Pair", "R", "Bo"]);
}

#[test]
fn a_broken_board_has_its_line_and_a_level_file_may_have_quotes() {
    let entries = reading("x = [\n'#####',\n' @$.#',\n'#####']").entries;
    assert!(matches!(&entries[..], [Err(broken)] if broken.line == 3), "{entries:?}");
    assert_eq!(collection("`one'\nA\n\n\"two\nB\n\n`three'\nA").levels.len(), 3);
    let read = reading(format!("{TINY}\n\n{}", program("%", "[%],", "'%'", ",")));
    assert_eq!((read.entries.len(), read.doubts), (2, vec![Doubt::OutsideStrings(1)]));
}

const PIECES: [&str; 30] = [
    TINY,
    BENT,
    "\n",
    "\n",
    "\n\n",
    "\"",
    "'",
    "`",
    "\"\"\"",
    "[[",
    "]]",
    "(",
    ")",
    ",",
    "\\",
    "\\u",
    "/*",
    "*/",
    ": |\n ",
    "<<MAP\n",
    "MAP",
    "关",
    "\n*****\n",
    "\n#####\n",
    "\n~\n",
    "\n---\n",
    "title:",
    "\nAuthor: a\n",
    "\nSolution: r\n",
    "; 1",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_of_code_and_boards_can_be_written_once_read(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..20)) {
        if let Ok(Content::Levels(reading)) = files::read(pieces.concat().as_bytes()) && reading.entries.iter().any(Result::is_ok) {
            assert_round_trip(&reading.into_collection());
        }
    }
}

use super::*;
use gezi_levels::files::{About, Level, Solution};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Words that could be taken for something else.
fn line() -> impl Strategy<Value = String> {
    let words = [
        "Plain words",
        "12",
        "; 3",
        "Dull",
        "rrr",
        "#####",
        "#@$.#",
        "-",
        "Title: x",
        "Author: y",
        "Comment:",
        "Comment-End:",
        "\\Comment: z",
        "Solution: r",
        "Solution 1/1",
        "Evolution",
        ":: c",
        "> quoted",
        "```",
        "<b>&amp;\"'</b>",
        "]]>",
        "<L>",
        "推箱子：一",
        "Level 2",
        "[code]x[/code]",
    ];
    prop::sample::select(words.to_vec()).prop_map(String::from)
}

fn words() -> impl Strategy<Value = (String, String, String)> {
    let maybe = || prop::option::of(line()).prop_map(Option::unwrap_or_default);
    (maybe(), maybe(), prop::collection::vec(line(), 0..3).prop_map(|lines| lines.join("\n\n  ")))
}

fn about() -> impl Strategy<Value = About> {
    words().prop_map(|words| {
        let mut about = About::default();
        (about.title, about.author, about.notes) = words;
        about
    })
}

fn level() -> impl Strategy<Value = Level> {
    let solution = (words(), prop::sample::select(vec!["R".into(), "l".into(), "l".repeat(150)])).prop_map(
        |((title, _, notes), moves)| {
            let mut solution = Solution::default();
            (solution.title, solution.notes, solution.moves) = (title, notes, moves);
            solution
        },
    );
    let board =
        prop::sample::select(vec![TINY.into(), BENT.into(), format!("$ #\n\n  .\n{TINY}"), format!("{TINY}\n\n *")]);
    (about(), board, prop::collection::vec(solution, 0..3)).prop_map(|parts| {
        let mut level = Level::default();
        (level.about, level.board, level.solutions) = parts;
        level
    })
}

#[test]
fn a_few_wrong_moves_stay_a_solution_under_any_title() {
    for title in ["Evolution", "SOLUTION 2", "Mine"] {
        let file = format!("{TINY}\n\nSolution:\nl\nSolution title: {title}\n");
        let Ok(Content::Levels(reading)) = files::read(file.as_bytes()) else { panic!("{file}") };
        let collection = reading.into_collection();
        assert_eq!(collection.levels[0].solutions[0].title, title);
        assert_round_trip(&collection);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn writing_and_reading_back_changes_nothing(about in about(), levels in prop::collection::vec(level(), 1..4)) {
        let mut collection = Collection::default();
        (collection.about, collection.levels) = (about, levels);
        assert_round_trip(&collection);
    }

    #[test]
    fn whatever_is_read_can_be_written(lines in prop::collection::vec(prop_oneof![line(), Just(String::new()), Just(TINY.into())], 0..14)) {
        if let Ok(Content::Levels(reading)) = files::read(lines.join("\n").as_bytes()) && reading.entries.iter().any(Result::is_ok) {
            assert_round_trip(&reading.into_collection());
        }
    }
}

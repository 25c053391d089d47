//! `gezi autoplay --bot` plays the manual's bots, and outlasts bad ones.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{finish, gezi, objects, reading};

const MANUAL: &str = include_str!("../../../../docs/bots.md");
/// Defines `play`, which reads a position into `$line` and leaves its first legal move in `$move`.
const PLAY: &str = r#"play() { read -r line || exit; move=${line#*'"legal":"'}; move=${move%"${move#?}"}; }; "#;
const FIRST_LEGAL: &str = "while play; do echo $move; done";
const SMALL: &str = r#"2048 --setup {"rows":3,"cols":3} --seed 1"#;

fn command(folder: &TempDir, bot: &str, flags: &str) -> Command {
    let mut command = gezi(&["autoplay", "--bot", &[PLAY, bot].concat()]);
    command.args(flags.split(' ')).current_dir(folder.path());
    command
}

/// A bot's processes share the standard error of `gezi`, so this returns only when the last of them has ended.
fn run(bot: &str, flags: &str) -> (i32, String, String) {
    finish(&mut command(&TempDir::new().unwrap(), bot, flags))
}

fn verified(record: &str) -> Value {
    objects(&finish(&mut reading("verify", record, &[])).1).remove(0)
}

#[test]
fn the_manuals_bots_play_and_link_to_their_best_game() {
    for (language, interpreter, file, game, least) in
        [("python", "python3", "bot.py", "2048", 500), ("js", "node", "bot.js", "snake", 5)]
    {
        let source = MANUAL.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
        let bot = format!("{interpreter} {file}");
        assert!(source.lines().count() <= 20 && MANUAL.contains(&format!("autoplay {game} --bot \"{bot}\"")));
        if !Command::new(interpreter).arg("--version").output().is_ok_and(|it| it.status.success()) {
            eprintln!("skipped: the example in {language} needs {interpreter}");
            continue;
        }
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(file), source).unwrap();
        let (status, summary, errors) = finish(&mut command(&folder, &bot, &format!("{game} --games 2 --seed 1")));
        assert_eq!((status, errors.as_str()), (0, ""));
        let best = verified(summary.lines().last().unwrap());
        assert!(best["status"] == "over" && best["score"].as_u64().unwrap() >= least, "{best}");
        assert!(summary.contains(&format!("best     score {} ", best["score"])), "{summary}");
    }
}

#[test]
fn a_bot_is_told_the_result_the_legal_moves_and_the_whole_setup_but_no_seed() {
    let snake = r#"{"rows":4,"cols":6,"stones":true}"#;
    for (game, setup, legal, off, fields) in [
        ("2048", r#"{"board":[[2,0],[0,0]]}"#, "DR", ("stop_at_target", json!(false)), 11),
        ("2048", r#"{"start_tiles":15}"#, "", ("board", Value::Null), 11),
        ("snake", snake, "UDR", ("portals", json!(false)), 12),
    ] {
        let told = run(r#"play; echo "$line" >&2"#, &format!("{game} --setup {setup} --seed 987654321")).2;
        let line = told.lines().next().unwrap();
        assert!(!line.contains("seed") && !line.contains("987654321"));
        let mut line = objects(line).remove(0);
        let [said, whole] = ["legal", "setup"].map(|name| line.as_object_mut().unwrap().remove(name).unwrap());
        assert!(said == legal || legal.is_empty(), "{said}");
        assert_eq!((whole.get(off.0), whole.as_object().unwrap().len()), (Some(&off.1), fields));
        assert_eq!(line, verified(&format!(r#"{{"v":1,"game":"{game}","setup":{whole},"seed":"987654321"}}"#)));
    }
}

#[test]
fn spaces_windows_line_ends_and_chatter_on_standard_error_are_fine() {
    let untidy = r"trap 'echo bye; echo saved >&2' EXIT; while play; do echo hm >&2; printf ' %s \r\n' $move; done";
    let flags = format!("{SMALL} --json");
    let ((status, games, errors), tidy) = (run(untidy, &flags), objects(&run(FIRST_LEGAL, &flags).1));
    assert!(status == 0 && errors.starts_with("hm\n") && errors.ends_with("saved\n"), "{errors}");
    let game = objects(&games).remove(0);
    assert_eq!((&game["record"], &game["record"]["meta"]["assisted"]), (&tidy[0]["record"], &json!(true)));
    assert_eq!((&game["status"], &game["score"]), (&json!("over"), &verified(&game["record"].to_string())["score"]));
}

#[test]
fn a_fault_ends_that_game_and_all_its_processes_and_the_others_go_on() {
    let faults = [
        ("exit 3", "ended without an answer (exit status: 3)"),
        ("no-such-program-here", "127"),
        ("exec >&-; sleep 9999", "closed its output"),
        ("sleep 9999 & sleep 9999", "within 5 s"),
        ("sleep 9999 & exit 4", "exit status: 4"),
        ("sleep 9999 & echo left", r#"answered "left", not U, D, L or R"#),
        (r"printf '\377\033[2J\n'", r#"answered "�\u{1b}[2J""#),
        ("echo", r#"answered """#),
        ("cat /dev/zero", "over 1024 bytes"),
        ("yes U", "answered U, which is illegal here: the legal moves are "),
    ];
    std::thread::scope(|scope| {
        for (fault, words) in faults {
            scope.spawn(move || {
                let bot = format!("if mkdir first 2>/dev/null; then play; echo $move; {fault}; else {FIRST_LEGAL}; fi");
                let (status, games, errors) = run(&bot, &format!("{SMALL} --games 2 --threads 1 --json"));
                assert!(status == 1 && errors.contains("seed 1, move ") && errors.contains(words), "{fault}: {errors}");
                assert!(errors.ends_with("the bot failed in 1 of 2 games\n"), "{errors}");
                let games = objects(&games);
                assert!(games[0]["error"].as_str().unwrap().contains(words) && games[0]["moves"] != 0);
                assert_eq!((&games[1]["status"], games[1].get("error")), (&json!("over"), None));
            });
        }
    });
}

#[test]
fn a_bot_that_never_reads_is_not_waited_for() {
    let (status, _, errors) = run("yes R", r#"snake --setup {"wrap":true,"rows":64,"cols":64} --seed 1"#);
    assert!(status == 1 && errors.contains("must read one line"), "{errors}");
}

#[test]
fn a_snake_that_circles_is_stopped() {
    let flags = r#"snake --setup {"wrap":true,"rows":8,"cols":8} --seed 1"#;
    let (status, summary, errors) = run("while read -r line; do echo R; done", flags);
    assert!(status == 0 && errors.contains("not eaten for 1920 moves") && summary.contains("1 stopped"), "{errors}");
}

#[test]
fn ending_gezi_ends_its_bots() {
    let folder = TempDir::new().unwrap();
    let mut child = command(&folder, "sleep 9999 & echo up >&2; wait", SMALL).stderr(Stdio::piped()).spawn().unwrap();
    let (mut errors, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    errors.read_line(&mut said).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
    errors.read_to_string(&mut said).unwrap();
    assert!(said.starts_with("up\n") && child.wait().unwrap().code().is_none(), "{said}");
}

#[test]
fn compare_adds_the_engines_games_on_the_same_seeds() {
    let flags = format!("{SMALL} --games 3 --nodes 100");
    let alone = objects(&finish(gezi(&["autoplay", "--json"]).args(flags.split(' '))).1);
    let games = objects(&run(FIRST_LEGAL, &format!("{flags} --compare --json")).1);
    let mut lead = 0.0;
    for (game, alone) in games.iter().zip(&alone) {
        assert_eq!((&game["engine"]["record"], &game["record"]["seed"]), (&alone["record"], &alone["record"]["seed"]));
        lead += game["score"].as_f64().unwrap() - alone["score"].as_f64().unwrap();
    }
    let summary = run(FIRST_LEGAL, &format!("{flags} --compare")).1;
    assert_eq!(summary.matches("games    3 from seed 1").count(), 2, "{summary}");
    assert!(summary.contains(&format!("lead     mean {:.1},", lead / 3.0)), "{summary}");
}

#[test]
fn the_best_game_is_saved_but_not_over_another_file() {
    let folder = TempDir::new().unwrap();
    let save = |name| finish(&mut command(&folder, FIRST_LEGAL, &format!("{SMALL} --games 4 --json --best {name}")));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for _ in 0..2 {
        let (status, games, _) = save("best.json");
        let best = objects(&games).iter().map(|game| game["score"].as_u64()).max().unwrap();
        assert_eq!((status, verified(&read("best.json"))["score"].as_u64()), (0, best));
    }
    fs::write(folder.path().join("bot.py"), "pass").unwrap();
    let (status, games, errors) = save("bot.py");
    assert!(status == 1 && games.is_empty() && errors.contains("bot.py is in the way") && read("bot.py") == "pass");
}

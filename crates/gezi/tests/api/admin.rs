//! `gezi admin`, beside a running server.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::sokoban::campaign;
use crate::support::client::{column, text};
use crate::support::database::Database;
use crate::support::games::{self, CLASSIC, LARGE};
use crate::support::server::Server;

on_both_databases!(
    a_hidden_score_gives_way_to_the_next_best,
    a_banned_player_is_off_every_board,
    a_reset_empties_one_board,
    days_are_the_servers_wherever_an_order_is_given,
    an_export_opens_in_a_spreadsheet_as_text,
    verify_finds_a_score_that_its_record_does_not_give,
    a_backup_under_load_restores_into_either_kind,
    a_mistake_is_named_and_changes_nothing,
);

fn a_hidden_score_gives_way_to_the_next_best(database: &Database) {
    let server = Server::start(database);
    let (mut ann, mut bo) = (server.player("Ann"), server.player("Bo"));
    let ticket = ann.ticket(LARGE);
    let (modest, best) = (ann.play(LARGE, 10), ann.submit(&ticket, &games::play(&ticket, 400)).is(201));
    bo.play(LARGE, 100);
    database.admin(&["hide", &text(&best["id"])]);
    assert_eq!(bo.names(LARGE), ["Bo", "Ann"]);
    assert_eq!(ann.page(LARGE)["me"]["id"], modest["id"]);
    bo.watch(&best).refused(404, "no_such_score");
    database.admin(&["hide", &text(&best["id"]), "--undo"]);
    assert_eq!(bo.names(LARGE), ["Ann", "Bo"]);

    // Neither sending it again nor playing on brings it back.
    database.admin(&["hide", &text(&best["id"])]);
    ann.submit(&ticket, &games::play(&ticket, 400)).is(200);
    ann.submit(&ticket, &games::play(&ticket, 401));
    assert_eq!(bo.names(LARGE), ["Bo", "Ann"]);
}

fn a_banned_player_is_off_every_board(database: &Database) {
    let server = Server::start(database);
    let (mut ann, mut bo) = (server.player("Ann"), server.player("Bo"));
    let (level_board, level, solution) = campaign(0);
    let (score, ticket) = (ann.play(CLASSIC, 0), ann.ticket(CLASSIC));
    ann.solve(&level_board, level, solution).is(201);
    bo.play(CLASSIC, 0);
    let boards = [CLASSIC, &format!("{CLASSIC}?period=week"), &level_board, "sokoban-solved"];
    let before = boards.map(|board| bo.page(board));
    let id = text(&ann.get("players/me").is(200)["id"]);

    database.admin(&["ban", &id]);
    assert_eq!(boards.map(|board| bo.names(board).concat()), ["Bo", "Bo", "", ""]);
    bo.watch(&score).refused(404, "no_such_score");
    assert_eq!(ann.get("players/me").is(200)["banned"], true);
    ann.post("tickets", json!({"board": CLASSIC})).refused(403, "banned");
    ann.submit(&ticket, &games::play(&ticket, 9)).refused(403, "banned");
    ann.solve(&level_board, level, solution).refused(403, "banned");

    database.admin(&["ban", &id, "--undo"]);
    assert_eq!(boards.map(|board| bo.page(board)), before);
    database.admin(&["ban", &id]);
    ann.delete("players/me").is(204);
}

fn a_reset_empties_one_board(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let ticket = ann.ticket(CLASSIC);
    let record = games::play(&ticket, 60);
    ann.submit(&ticket, &record).is(201);
    ann.play(LARGE, 10);
    let listed = database.admin(&["boards"]);
    assert!(listed.contains(CLASSIC) && listed.contains(LARGE), "{listed}");
    let (status, _, message) = database.try_admin(&["reset", CLASSIC]);
    assert!(status == 2 && message.contains("--yes"), "{message}");
    assert_eq!(ann.names(CLASSIC), ["Ann"]);

    database.admin(&["reset", CLASSIC, "--yes"]);
    // An old game cannot be sent in again.
    assert_ne!(ann.submit(&ticket, &record).status, 201);
    for period in ["all", "week", "today"] {
        assert_eq!(ann.page(&format!("{CLASSIC}?period={period}"))["total"], 0);
    }
    assert_eq!(ann.names(LARGE), ["Ann"]);
    let fresh = ann.play(CLASSIC, 1);
    assert_eq!(column(&ann.page(CLASSIC)["entries"], "id"), [fresh["id"].clone()]);

    let (board, level, solution) = campaign(0);
    ann.solve(&board, level, solution).is(201);
    database.admin(&["reset", &board, "--yes"]);
    assert_eq!(ann.page(&board)["total"], 0);
    ann.solve(&board, level, solution).is(201);
    assert_eq!(ann.names(&board), ["Ann"]);
}

/// The two zones are 26 hours apart, so they never have the same date.
fn days_are_the_servers_wherever_an_order_is_given(database: &Database) {
    for (server_zone, own_zone) in [("Etc/GMT-14", "Etc/GMT+12"), ("Etc/GMT+12", "Etc/GMT-14")] {
        let server = Server::with(database, &format!("[leaderboards]\ntime_zone = '{server_zone}'"), &[]);
        let admin = |args: &[&str]| {
            let output = database.gezi(&["admin"]).args(args).env("TZ", own_zone).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        let mut ann = server.player(server_zone);
        let (score, today) = (text(&ann.play(CLASSIC, 10)["id"]), format!("{CLASSIC}?period=today"));
        assert!(admin(&["export", CLASSIC, "--period", "today"]).contains(server_zone));
        admin(&["hide", &score]);
        assert_eq!(ann.page(&today)["total"], 0);
        admin(&["hide", &score, "--undo"]);
        assert_eq!(ann.names(&today), [server_zone]);
    }
}

/// The cells of one line of CSV.
fn cells(line: &str) -> Vec<String> {
    let (mut cells, mut quoted, mut previous) = (vec![String::new()], false, ' ');
    for character in line.chars() {
        quoted ^= character == '"';
        match character {
            ',' if !quoted => cells.push(String::new()),
            '"' if !(quoted && previous == '"') => {}
            _ => cells.last_mut().unwrap().push(character),
        }
        previous = character;
    }
    cells
}

fn an_export_opens_in_a_spreadsheet_as_text(database: &Database) {
    let server = Server::start(database);
    let (plain, formulas) = (["小明", "Lee, \"Ann\""], ["=1+1", "+1", "-1", "@SUM(A1)"]);
    let scores: Vec<_> = plain.iter().chain(&formulas).map(|name| server.player(name).play(CLASSIC, 0)).collect();
    let csv = database.admin(&["export", CLASSIC]);
    let rows: Vec<_> = csv.strip_prefix('\u{feff}').expect("a BOM").split_terminator("\r\n").map(cells).collect();
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{csv}");
    let under = |heading: &str| -> Vec<_> {
        let at = rows[0].iter().position(|cell| cell.eq_ignore_ascii_case(heading)).unwrap();
        rows[1..].iter().map(|row| row[at].clone()).collect()
    };
    assert_eq!(under("rank"), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(under("name")[..2], plain);
    assert_eq!(under("name")[2..], formulas.map(|name| format!("'{name}")));

    database.backdate(&scores[0], jiff::Timestamp::now() - jiff::SignedDuration::from_hours(8 * 24));
    let week = database.admin(&["export", CLASSIC, "--period", "week"]);
    assert!(!week.contains("小明") && week.contains("=1+1"), "{week}");
}

fn verify_finds_a_score_that_its_record_does_not_give(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let scores = [10, 20, 30].map(|moves| ann.play(CLASSIC, moves));
    let (board, level, solution) = campaign(0);
    ann.solve(&board, level, solution).is(201);
    database.admin(&["verify"]);
    let id = text(&scores[1]["id"]);
    database.sql(&format!("UPDATE scores SET score = score + 4 WHERE id = {id}"));
    let (status, results, message) = database.try_admin(&["verify"]);
    assert!(status == 1 && results.lines().count() == 1 && results.contains(&id), "{results}{message}");
}

fn a_backup_under_load_restores_into_either_kind(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("小明");
    let (score, ticket) = (ann.play(CLASSIC, 40), ann.ticket(CLASSIC));
    ann.claim(&ticket, "phone-1").is(204);
    let ticket = games::with(&ticket, "game", "phone-1".into());
    let (board, level, solution) = campaign(0);
    ann.solve(&board, level, solution).is(201);
    let boards = [CLASSIC, &board, "sokoban-solved"];
    let (pages, replay) = (boards.map(|board| ann.page(board)), ann.watch(&score).is(200));
    let (file, done) = (database.path("backup.db"), AtomicBool::new(false));
    let file = file.to_str().unwrap();
    server.player("Busy").play(LARGE, 5);
    let backup = thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                server.player("Busy").play(LARGE, 5);
            }
        });
        let backup = database.try_admin(&["backup", file]);
        done.store(true, Ordering::Relaxed);
        backup
    });
    assert_eq!(backup.0, 0, "{}", backup.2);
    assert!(fs::read(file).unwrap().starts_with(b"SQLite format 3\0"));

    for target in [Some(Database::sqlite()), Database::postgres()].iter().flatten() {
        target.admin(&["restore", file]);
        target.admin(&["verify"]);
        let restored = Server::start(target);
        let mut ann = ann.at(&restored.address);
        assert_eq!(boards.map(|board| ann.page(board)), pages);
        assert_eq!(ann.watch(&score).is(200), replay);
        assert_eq!(ann.get("tickets").is(200), json!({"tickets": [ticket]}));
        let counted: Value =
            target.sql(&format!("SELECT count(*) FROM scores WHERE contest = '{LARGE}'"))[0][0].parse().unwrap();
        assert_eq!(ann.page(LARGE)["total"], counted);
        // New rows take numbers that no restored one has.
        ann.submit(&ticket, &games::play(&ticket, 5)).is(201);
        restored.player("Bo").play(CLASSIC, 5);
        assert_eq!(ann.page(CLASSIC)["total"], 2);
    }
}

fn a_mistake_is_named_and_changes_nothing(database: &Database) {
    Server::start(database).player("Ann").play(CLASSIC, 10);
    database.admin(&["backup", "backup.db"]);
    fs::write(database.path("notes.txt"), "Mine").unwrap();
    let before = database.dump();
    for (args, named) in [
        (&["hide", "987654"][..], "987654"),
        (&["ban", "987654"], "987654"),
        (&["reset", "chess", "--yes"], "chess"),
        (&["export", "chess"], "chess"),
        (&["backup", "notes.txt"], "notes.txt"),
        (&["restore", "missing.db"], "missing.db"),
        (&["restore", "notes.txt"], "notes.txt"),
        (&["restore", "backup.db"], "has players"),
        (&["--db", "mistyped.db", "boards"], "mistyped.db"),
    ] {
        let (status, _, message) = database.try_admin(args);
        assert!(status != 0 && message.contains(named), "{args:?}: {message}");
    }
    assert_eq!(database.dump(), before);
    assert_eq!(fs::read_to_string(database.path("notes.txt")).unwrap(), "Mine");
    assert!(!database.path("missing.db").exists() && !database.path("mistyped.db").exists());
}

//! Nothing that a host has is damaged or taken for something else, whatever is mistyped and whatever fails.

use std::process::Command;
use std::{fs, thread};

use serde_json::json;

use crate::support::database::Database;
use crate::support::games::{self, CLASSIC};
use crate::support::server::{Server, can_serve};

on_both_databases!(
    an_export_replaces_only_an_earlier_one,
    a_restore_gives_no_id_twice,
    a_damaged_row_is_an_error,
    a_write_that_fails_takes_no_other_with_it
);

fn names_in_folder(database: &Database) -> Vec<String> {
    let entries = fs::read_dir(database.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn an_export_replaces_only_an_earlier_one(database: &Database) {
    let server = Server::start(database);
    server.player("Ann").play(CLASSIC, 10);
    database.admin(&["backup", "backup.db"]);
    fs::write(database.path("marks.csv"), "name,mark\r\nAnn,5\r\n").unwrap();
    fs::write(database.path("tiny"), "x").unwrap();
    let contents =
        || (database.dump(), ["backup.db", "marks.csv", "tiny"].map(|it| fs::read(database.path(it)).unwrap()));
    let before = contents();
    let live = if database.is_postgres() { &[][..] } else { &["gezi.db", "gezi.db-wal", "gezi.db-journal"] };
    for name in ["backup.db", "backup.db-wal", "marks.csv"].iter().chain(live) {
        for order in [&["export", CLASSIC, "--output", name][..], &["backup", name]] {
            let (status, _, message) = database.try_admin(order);
            assert!(status != 0 && message.contains(name), "{order:?}: {message}");
        }
    }
    assert_eq!(database.try_admin(&["restore", "backup.db", "--db", "tiny"]).0, 2);
    assert!(contents() == before);

    database.admin(&["export", CLASSIC, "--output", "board.csv"]);
    server.player("007").play(CLASSIC, 20);
    database.admin(&["export", CLASSIC, "--output", "board.csv"]);
    let csv = fs::read_to_string(database.path("board.csv")).unwrap();
    assert!(csv.contains(",'007,") && csv == database.admin(&["export", CLASSIC]), "{csv}");
    #[cfg(unix)]
    {
        assert_eq!(database.admin(&["export", CLASSIC, "--output", "/dev/stdout"]), csv);
        std::os::unix::fs::symlink("backup.db", database.path("link.csv")).unwrap();
        assert_eq!(database.try_admin(&["export", CLASSIC, "--output", "link.csv"]).0, 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_written_leaves_the_folder_as_it_was() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    Server::start(&database).player("Ann").play(CLASSIC, 10);
    let exports =
        [&["admin", "export", CLASSIC, "--output", "board.csv"][..], &["export", "--single-file", "gezi.html"]];
    assert!(exports.iter().all(|args| database.gezi(args).output().unwrap().status.success()));
    let contents =
        || (names_in_folder(&database), ["board.csv", "gezi.html"].map(|it| fs::read(database.path(it)).unwrap()));
    let before = contents();
    for args in exports.into_iter().chain([&["admin", "backup", "backup.db"][..]]) {
        let mut limited = Command::new("prlimit");
        limited.arg("--fsize=20").arg(database.gezi(&[]).get_program()).args(args);
        let output = limited.env("GEZI_DB", &database.location).current_dir(database.path("")).output().unwrap();
        assert!(output.status.code() == Some(2) && output.stderr.starts_with(b"gezi: cannot write"), "{output:?}");
    }
    assert!(contents() == before);
}

#[cfg(target_os = "linux")]
#[test]
fn the_health_check_fails_while_sqlite_cannot_be_written() {
    let Some(database) = can_serve().then(Database::sqlite) else { return };
    let server = Server::start(&database);
    let limit = |bytes: &str| {
        let flags = [format!("--pid={}", server.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(flags).status().unwrap().success());
    };
    let mut ann = server.player("Ann");
    let ticket = ann.ticket(CLASSIC);
    limit("4096");
    assert_eq!(ann.get("/healthz").status, 503);
    ann.submit(&ticket, &games::play(&ticket, 10)).refused(503, "unavailable");
    ann.get(&format!("boards/{CLASSIC}")).is(200);
    limit("unlimited");
    ann.get("/healthz").is(200);
    ann.submit(&ticket, &games::play(&ticket, 10)).is(201);
    // A check that has just passed does not hide a write that fails.
    limit("4096");
    server.visitor().post("players", json!({"name": "Bo"})).refused(503, "unavailable");
    assert_eq!(ann.get("/healthz").status, 503);
}

#[test]
fn an_address_never_becomes_a_file() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let (port, name) = (database.cluster().port, database.location.rsplit('/').next().unwrap());
    let address = format!("host=127.0.0.1 port={port} user=gezi password=sesame dbname={name}");
    Server::with(&database, "", &["--db", &address]).player("Ann");
    assert_eq!(database.sql("SELECT name FROM players"), [["Ann"]]);
    assert_eq!(names_in_folder(&database), ["log"]);
}

fn a_restore_gives_no_id_twice(database: &Database) {
    let server = Server::start(database);
    server.player("Ann").play(CLASSIC, 10);
    let mut bo = server.player("Bo");
    let (gone, player) = (bo.play(CLASSIC, 10), bo.get("players/me").is(200));
    bo.delete("players/me").is(204);
    database.admin(&["backup", "backup.db"]);
    let later = server.player("Di").play(CLASSIC, 10);
    let served_before = Database::sqlite();
    Server::start(&served_before);
    for target in [Some(Database::sqlite()), Some(served_before), Database::postgres()].iter().flatten() {
        target.admin(&["restore", database.path("backup.db").to_str().unwrap()]);
        let restored = Server::start(target);
        let mut cy = restored.player("Cy");
        assert!(cy.play(CLASSIC, 10)["id"].as_i64() > gone["id"].as_i64());
        assert!(cy.get("players/me").is(200)["id"].as_i64() > player["id"].as_i64());
        [&gone, &later].into_iter().for_each(|lost| _ = cy.watch(lost).refused(404, "no_such_score"));
    }
}

fn a_write_that_fails_takes_no_other_with_it(database: &Database) {
    let server = Server::start(database);
    database.sql("CREATE UNIQUE INDEX one_twin ON players (name) WHERE name = 'Twin'");
    server.player("Twin");
    thread::scope(|scope| {
        for (name, status) in [("Ann", 201), ("Twin", 503)].repeat(8) {
            let mut visitor = server.visitor();
            scope.spawn(move || (0..10).for_each(|_| drop(visitor.post("players", json!({"name": name})).is(status))));
        }
    });
    assert_eq!(database.sql("SELECT COUNT(*) FROM players"), [["81"]]);
}

fn a_damaged_row_is_an_error(database: &Database) {
    Server::start(database).player("Ann").play(CLASSIC, 10);
    if database.is_postgres() {
        database.sql("ALTER TABLE scores ALTER COLUMN moves TYPE TEXT");
    }
    database.sql("UPDATE scores SET moves = 'ten'");
    let server = Server::start(database);
    server.visitor().get(&format!("boards/{CLASSIC}")).refused(503, "unavailable");
    server.player("Bo").get("/healthz").is(200);
    let (status, _, message) = database.try_admin(&["verify"]);
    assert!(status == 2 && message.contains("a damaged row: column 6"), "{message}");
}

//! Daily challenges: one ticket each, and replays that wait for the day's end.

use jiff::civil::Date;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::support::client::{column, text};
use crate::support::database::Database;
use crate::support::games;
use crate::support::server::Server;

on_both_databases!(
    a_daily_has_one_ticket_a_player,
    a_daily_is_open_while_it_is_that_date_somewhere,
    a_dailys_replays_open_once_its_date_has_ended_everywhere,
    a_daily_level_is_ranked_but_not_counted_as_solved,
);

/// A time zone whose midnight is hours away.
pub fn zone_at_noon() -> String {
    format!("Etc/GMT{:+}", Timestamp::now().to_zoned_datetime(TimeZone::UTC).hour() - 12)
}

/// The date at so many hours east of Greenwich.
pub fn date_at(hours: i8) -> Date {
    Offset::constant(hours).to_datetime(Timestamp::now()).date()
}

pub fn daily(game: &str, date: Date) -> String {
    format!("{game}-daily-{}", date.strftime("%Y%m%d"))
}

fn a_daily_has_one_ticket_a_player(database: &Database) {
    let server = Server::start(database);
    let (mut ann, mut bo) = (server.player("Ann"), server.player("Bo"));
    for game in ["2048", "snake"] {
        let board = daily(game, date_at(0));
        assert!(crate::boards::list(&mut ann, game).iter().any(|it| it["id"] == board && !it["date"].is_null()));
        let ticket = ann.ticket(&board);
        assert!(board.ends_with(&format!("-{}", text(&ticket["record"]["seed"]))));
        assert_eq!(games::hash(&ticket["record"]), games::hash(&json!({"v": 1, "game": game})));
        assert_eq!(ann.post("tickets", json!({"board": board})).is(200), ticket);
        assert_ne!(bo.ticket(&board)["ticket"], ticket["ticket"]);
        ann.submit(&ticket, &games::play(&ticket, 10)).is(201);
        ann.delete(&format!("tickets/{}", text(&ticket["ticket"]))).refused(409, "ticket_used");
        assert_eq!(ann.post("tickets", json!({"board": board})).is(200), games::with(&ticket, "used", true.into()));
        ann.submit(&ticket, &games::play_otherwise(&ticket, 20)).refused(409, "ticket_used");
        for period in ["all", "week", "today"] {
            assert_eq!(bo.names(&format!("{board}?period={period}")), ["Ann"]);
        }
    }
}

fn a_daily_is_open_while_it_is_that_date_somewhere(database: &Database) {
    let server = Server::start(database);
    let mut ann = server.player("Ann");
    let (first, last) = (date_at(-12), date_at(14));
    let answers = [first - 1.day(), first, last, last + 1.day()];
    let [ended, west, east, unborn] = answers.map(|date| ann.post("tickets", json!({"board": daily("2048", date)})));
    // If a midnight has passed meanwhile, either answer is right.
    if (first, last) == (date_at(-12), date_at(14)) {
        ended.refused(409, "daily_closed");
        west.is(201);
        east.is(201);
        unborn.refused(404, "no_such_board");
    }
}

fn a_dailys_replays_open_once_its_date_has_ended_everywhere(database: &Database) {
    let server = Server::start(database);
    let (mut ann, mut bo) = (server.player("Ann"), server.player("Bo"));
    let (today, past) = (daily("2048", date_at(0)), daily("2048", date_at(-12) - 1.day()));
    let score = ann.play(&today, 30);
    bo.play(&today, 0);
    ann.watch(&score).is(200);
    bo.watch(&score).refused(403, "replay_hidden");
    server.visitor().watch(&score).refused(403, "replay_hidden");
    assert_eq!(column(&bo.page(&today)["entries"], "replay"), [false, true]);

    // A ticket does not expire, so a game that began on the day may arrive after it.
    let mut cy = server.player("Cy");
    let mut ticket = cy.ticket(&today);
    let seed = past.rsplit('-').next().unwrap();
    ticket["record"]["seed"] = Value::from(seed);
    let (opening, name) = (&ticket["record"], text(&ticket["ticket"]));
    database.sql(&format!("UPDATE tickets SET board = '{past}', opening = '{opening}' WHERE name = '{name}'"));
    let late = cy.submit(&ticket, &games::play(&ticket, 30)).is(201);
    assert_eq!(column(&bo.page(&past)["entries"], "replay"), [true]);
    assert_eq!(server.visitor().watch(&late).is(200)["name"], "Cy");
}

fn a_daily_level_is_ranked_but_not_counted_as_solved(database: &Database) {
    let server = Server::start(database);
    let (mut ann, mut bo) = (server.player("Ann"), server.player("Bo"));
    let today = date_at(0);
    let board = daily("sokoban", today);
    let day = today.day_of_year() as usize;
    let (level, solution) = (gezi_levels::daily(day).board, gezi_levels::daily_solution(day));
    ann.solve(&format!("{board}-moves"), level, solution).refused(422, "needs_ticket");
    let [score, _] = [&mut ann, &mut bo].map(|player| {
        let ticket = player.ticket(&format!("{board}-moves"));
        assert_eq!(player.post("tickets", json!({"board": format!("{board}-pushes")})).is(200), ticket);
        player.submit(&ticket, &games::sokoban(level, solution)).is(201)
    });
    assert_eq!(bo.names(&format!("{board}-pushes")), ["Ann", "Bo"]);
    bo.watch(&score).refused(403, "replay_hidden");
    assert_eq!(bo.page("sokoban-solved")["total"], 0);
}

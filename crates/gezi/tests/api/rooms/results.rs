//! Standings, totals, the winner and the spreadsheet.

use serde_json::{Value, json};

use super::{DETOUR, sokoban_round};
use crate::support::client::text;
use crate::support::database::Database;
use crate::support::games;
use crate::support::room::{Member, endless_round};
use crate::support::server::Server;

on_both_databases!(a_tournament_is_ranked_and_exported);

fn a_tournament_is_ranked_and_exported(database: &Database) {
    let server = Server::start(database);
    let mut host = Member::host(&server);
    let [mut ann, mut bo, mut cy, mut di] = ["Ann", "=1+1", "小明, Jr", "Di"].map(|name| host.admit(name));
    host.get("/rounds/1/winner").refused(404, "no_winner");

    host.begin(database, endless_round());
    let (low, high) = (ann.play(0, 40), cy.play(1, 300));
    bo.play(0, 40);
    cy.play(2, 5);
    let places = json!([[1, "小明, Jr", high], [2, "Ann", low], [2, "=1+1", low], [4, "Di", 0]]);
    assert_eq!(host.table("standings", &["rank", "name", "score"]), places);
    assert!(host.get("").is(200)["totals"].is_null());
    host.get("/rounds/1/winner").refused(409, "round_running");
    host.settle(database);
    let winner = host.stranger().get("/rounds/1/winner").is(200);
    assert_eq!((&winner["id"], &winner["score"]), (&cy.id, &high));
    assert_eq!(json!(games::replay(&winner["record"]).game().score()), high);
    // Who comes after a round was not beaten in it.
    let ed = host.admit("Ed");
    assert_eq!(host.table("totals", &["rank", "points"]), json!([[1, 4], [2, 2], [2, 2], [4, 0], [4, 0]]));

    host.begin(database, sokoban_round());
    let solve = |player: &mut Member, level, actions| {
        let game = player.level(level);
        player.line(&game, 1, 0, actions).is(200);
        host.pass_time(database, 1000);
    };
    solve(&mut ann, 1, DETOUR);
    solve(&mut cy, 1, "RR");
    solve(&mut bo, 1, "RR");
    solve(&mut di, 1, DETOUR);
    solve(&mut di, 0, "R");
    host.settle(database);
    let places = json!([[1, di.id, 2, 5], [2, cy.id, 1, 2], [3, bo.id, 1, 2], [4, ann.id, 1, 4], [5, ed.id, 0, 0]]);
    assert_eq!(host.table("standings", &["rank", "id", "score", "pushes"]), places);
    assert_eq!(host.get("/rounds/2/winner").is(200)["record"]["actions"], "R");
    let me = bo.get("/me").is(200);
    assert_eq!(
        (&me["rank"], &me["total"], &me["settled"]),
        (&json!(3), &json!({"rank": 2, "points": 5}), &json!(true))
    );
    assert!(me["standings"].is_null() && me["leaders"].as_array().unwrap().len() == 3);

    let answer = host.get("/results.csv");
    assert_eq!(answer.header("content-type"), Some("text/csv; charset=utf-8"));
    let csv = text(&answer.is(200));
    let lines: Vec<_> = csv.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n").collect();
    assert_eq!(lines.len(), 11);
    assert_eq!(lines[0], "round,game,rank,name,score,pushes,ms,points,total_points,total_rank,player_id");
    assert_eq!(lines[1], format!("1,2048,1,\"小明, Jr\",{high},,,4,8,1,{}", cy.id));
    assert_eq!(lines[8], format!("2,sokoban,3,'=1+1,1,2,{},3,5,2,{}", me["ms"], bo.id));

    // A round that is ended in its countdown was never played.
    host.post("/rounds", endless_round()).is(201);
    host.settle(database);
    host.post("/end", Value::Null).is(204);
    host.get("/rounds/3/winner").refused(404, "no_winner");
}

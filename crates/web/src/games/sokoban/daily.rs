//! The daily level, which has a pack of its own.

use super::{catalogue, text};
use crate::language::count;
use gezi_client::levels::stars;
use gezi_json::Object;
use gezi_protocol::Date;
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Game, Record, Session, Status};

pub fn start(date: Date) -> Option<Session> {
    let level = gezi_levels::daily(date.day_of_year());
    let meta = Object::new().string("day", &date.digits().to_string()).number("par", level.par.into()).finish();
    Session::replay(&Record::new(&KIND, &setup(level.board), 0).ok()?.with_meta(&meta).ok()?).ok()
}

pub fn result(session: &Session, assisted: bool) -> Option<String> {
    let (game, par) = (super::game(session), catalogue::par(session)?);
    let figures = count(text::daily_result(), &[game.pushes().into(), par, game.moves().into()]);
    let earned = usize::from(stars(par, game.pushes().into(), assisted));
    let lead = match game.status() {
        Status::Won => "★".repeat(earned) + &"☆".repeat(3 - earned),
        _ => text::not_solved_yet().into(),
    };
    Some([&lead, " · ", &figures].concat())
}

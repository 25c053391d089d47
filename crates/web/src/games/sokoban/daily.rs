//! The daily level, which has a pack of its own.

use gezi_json::Object;
use gezi_protocol::Date;
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Record, Session};

pub fn start(date: Date) -> Option<Session> {
    let level = gezi_levels::daily(date.day_of_year());
    let meta = Object::new().string("day", &date.digits().to_string()).number("par", level.par.into()).finish();
    Session::replay(&Record::new(&KIND, &setup(level.board), 0).ok()?.with_meta(&meta).ok()?).ok()
}

//! The autopilot of Snake.

use crate::Outcome;
use gezi_engines::snake::{Pilot, Position};
use gezi_protocol::worker::{Route, Ticks};
use gezi_rules::snake::{KIND, Snake};
use std::cell::RefCell;

thread_local! {
    static PILOT: RefCell<Pilot> = RefCell::new(Pilot::new());
}

pub fn route(Route { setup, fruits }: Route) -> Outcome<Route> {
    let session = crate::set_up(&KIND, &setup)?;
    let setup = session.game_as::<Snake>().ok_or("not Snake")?.setup();
    let position = Position::new(setup, &setup.body, &fruits).ok_or("not a position")?;
    let route = PILOT.with_borrow_mut(|pilot| pilot.route(&position));
    if route.is_empty() { Err("there is no route".into()) } else { Ok(Ticks(route)) }
}

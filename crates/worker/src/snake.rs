//! The autopilot of Snake.

use gezi_engines::snake::{Pilot, Position};
use gezi_json::{Json, Object, numbers};
use gezi_rules::Cell;
use gezi_rules::snake::{KIND, Snake};
use std::cell::RefCell;

thread_local! {
    static PILOT: RefCell<Pilot> = RefCell::new(Pilot::new());
}

/// Takes a `setup` with the present body, and `fruits`. Answers with a `route` of directions, by number.
pub fn route(arguments: Json) -> Result<String, String> {
    let session = crate::set_up(&KIND, arguments.get("setup").ok_or("no setup")?.text())?;
    let setup = session.game_as::<Snake>().ok_or("not Snake")?.setup();
    let cell = |cell: Json| Some(Cell(cell.as_u64()?.try_into().ok()?));
    let fruits: Option<Vec<_>> = arguments.get("fruits").and_then(|fruits| fruits.items()?.map(cell).collect());
    let position = Position::new(setup, &setup.body, &fruits.ok_or("no fruits")?).ok_or("not a position")?;
    let route = PILOT.with_borrow_mut(|pilot| pilot.route(&position));
    Ok(Object::new().raw("route", &numbers(&mut route.iter().map(|&tick| tick as u64))).finish())
}

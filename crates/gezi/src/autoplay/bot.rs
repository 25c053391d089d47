//! The user's own program as a player: what it is told, and what it may answer.

use std::sync::atomic::AtomicBool;

use gezi_rules::snake::Snake;
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{Direction, Record, RecordError, Session};
use serde_json::{Map, Value};

use super::played::{Cut, Played};
use super::program::{Program, Programs};
use crate::outcome::Failure;

const MAX_QUOTED: usize = 60;

pub struct Bot {
    command: String,
    programs: Programs,
}

impl Bot {
    pub fn new(command: &str) -> Result<Self, Failure> {
        let programs =
            Programs::new().map_err(|error| Failure::CannotRun(format!("cannot watch for signals: {error}")))?;
        Ok(Bot { command: command.into(), programs })
    }

    pub fn play(&self, opening: &Record, stop: &AtomicBool) -> Result<Played, RecordError> {
        let setup = full_setup(&Session::replay(opening)?);
        let mut program = self.programs.start(&self.command);
        let choose = |session: &Session| match &mut program {
            Ok(program) => ask(program, session, &setup).map_err(Cut::Fault),
            Err(error) => Err(Cut::Fault(format!("the bot could not be started: {error}"))),
        };
        let played = Played::by(choose, opening, stop)?;
        if let (Ok(program), false) = (program, played.has_fault()) {
            program.dismiss();
        }
        Ok(played)
    }
}

fn ask(program: &mut Program, session: &Session, setup: &str) -> Result<Direction, String> {
    let (report, legal) = (session.report(), legal(session));
    let fields = report.strip_suffix('}').unwrap_or(&report);
    let line = program.ask(format!("{fields},\"legal\":\"{legal}\",\"setup\":{setup}}}\n"))?;
    let answer = line.trim_start_matches('\u{feff}').trim();
    match answer.parse().ok().and_then(Direction::from_letter) {
        Some(direction) if legal.contains(answer) => Ok(direction),
        Some(_) => Err(format!("the bot answered {answer}, which is illegal here: the legal moves are {legal}")),
        None => {
            let quoted: String = answer.chars().take(MAX_QUOTED).collect();
            Err(format!("the bot answered {quoted:?}, not U, D, L or R. Anything else belongs on standard error"))
        }
    }
}

fn legal(session: &Session) -> String {
    let slides = |way| session.game_as::<Twenty48>().is_some_and(|game| game.board().slid(way).is_some());
    let turns = |way: Direction| session.game_as::<Snake>().is_some_and(|game| way != game.heading().opposite());
    Direction::ALL.into_iter().filter(|&way| slides(way) || turns(way)).map(Direction::letter).collect()
}

/// The canonical setup, with the fields that it leaves out while they are off.
fn full_setup(session: &Session) -> String {
    let mut setup: Map<String, Value> = serde_json::from_str(&session.game().canonical_setup()).unwrap_or_default();
    let (names, off): (&[_], _) = match session.game_as::<Snake>() {
        Some(_) => (&["stones", "portals", "flip"], Value::Bool(false)),
        None => (&["board"], Value::Null),
    };
    for &name in names {
        setup.entry(name).or_insert(off.clone());
    }
    Value::Object(setup).to_string()
}

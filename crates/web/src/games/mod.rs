//! The games of the page, and what the shell asks of each.

mod layout;
mod podium;
pub mod snake;
pub mod sokoban;
pub mod twenty48;

pub use layout::Layout;
pub use podium::Podium;

use crate::app::Opened;
use crate::browser::element::El;
use crate::date::Date;
use crate::play::{Command, Controls, Table};
use crate::storage::outcome::Outcome;
use crate::{host, text};
use gezi_json::Json;
use gezi_rules::{Cell, GameKind, Record, Session, contest};
use std::pin::Pin;
use wasm_bindgen::UnwrapThrowExt;

static ALL: &[&dyn GameUi] = &[&twenty48::Ui, &snake::Ui, &sokoban::Ui];

/// The games of this site, in the host's order. Never empty.
pub fn offered() -> Vec<&'static dyn GameUi> {
    let ids = host::get(&["games"]).and_then(Json::items).into_iter().flatten();
    let chosen: Vec<_> = ids.filter_map(|id| Some(of(GameKind::find(&id.as_string()?)?))).collect();
    if chosen.is_empty() { ALL.to_vec() } else { chosen }
}

/// One of the games that are offered.
pub fn find(id: &str) -> Option<&'static dyn GameUi> {
    offered().into_iter().find(|game| game.kind().id() == id)
}

pub fn of(kind: &GameKind) -> &'static dyn GameUi {
    ALL.iter().copied().find(|game| game.kind() == kind).unwrap_throw()
}

/// A session from one of the page's own setups.
pub fn built_in(kind: &'static GameKind, setup: &str, seed: u64) -> Session {
    Record::new(kind, setup, seed).and_then(|record| Session::replay(&record)).ok().unwrap_throw()
}

/// A result that needs a part, and so is `None` if that cannot be fetched.
pub type Fetched<T> = Pin<Box<dyn Future<Output = Option<T>>>>;

pub trait GameUi: Sync {
    fn kind(&self) -> &'static GameKind;
    fn name(&self) -> &'static str;
    /// One line on how to play.
    fn how_to(&self) -> &'static str;
    /// A small position for the home page.
    fn showcase(&self) -> Session;
    fn board(&self) -> Box<dyn BoardView>;
    fn controls(&self, table: &mut Table) -> Box<dyn Controls>;
    /// What the player calls a session's setup.
    fn setup_name(&self, session: &Session) -> String;
    /// Opens the dialog for picking another setup.
    fn choose(&self, session: &Session);
    /// The game's own figure for the history, and whether the player has won.
    fn achievement(&self, session: &Session) -> (u64, bool);
    /// What that figure is called.
    fn achievement_name(&self) -> &'static str;

    fn score_name(&self) -> &'static str {
        text::score()
    }
    fn default_start(&self) -> Session {
        let hosts = host::presets(self.kind()).first().and_then(|(_, record)| Session::replay(record).ok());
        hosts.unwrap_or_else(|| built_in(self.kind(), "{}", 0))
    }
    /// Its own commands that have keys, for the list of keys.
    fn commands(&self) -> &'static [Command] {
        &[]
    }
    /// Starts to listen for whatever is the game's own business.
    fn listen(&self) {}
    /// The names of the game's own screens, which follow its id in the address.
    fn pages(&self) -> &'static [&'static str] {
        &[]
    }
    fn open_page(&self, _name: &'static str) -> Fetched<Opened> {
        Box::pin(async { None })
    }
    /// Opens the screen on which a coach goes through a game's moves.
    fn reviewer(&self) -> Option<fn(Session) -> Fetched<Opened>> {
        None
    }
    /// Adds the game's own entries to the menu of the play screen.
    fn add_to_menu(&self, _menu: &El, _table: &Table) {}
    /// Adds the game's own part of the settings dialog.
    fn add_settings(&self, _dialog: &El) {}
    /// The game that everyone plays on a date.
    fn daily(&self, date: Date) -> Fetched<Session> {
        let opening = contest::daily_opening(self.kind(), date.digits());
        Box::pin(std::future::ready(opening.and_then(|opening| Session::replay(&opening)).ok()))
    }
    /// A line for a chat, in place of the one with the score.
    fn daily_result(&self, _session: &Session, _assisted: bool) -> Option<String> {
        None
    }
    /// What games of one setup are compared by.
    fn measure(&self) -> Measure {
        Measure { name: text::score(), of: |outcome| Some(outcome.score), lower_is_better: false }
    }
    /// Whether the seed matters.
    fn has_chance(&self) -> bool {
        true
    }
    fn has_clock(&self) -> bool {
        false
    }
    /// Whether the direction buttons show. Screen readers always get them.
    fn has_pad(&self) -> bool {
        true
    }
    /// Whether there is time to read the board between moves.
    fn waits_for_player(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
pub struct Measure {
    pub name: &'static str,
    /// `None` for a game that does not count.
    pub of: fn(&Outcome) -> Option<u64>,
    pub lower_is_better: bool,
}

/// Draws a game, for playing and for replays alike. It knows no rules and holds up no input.
pub trait BoardView: std::any::Any {
    fn element(&self) -> &El;
    fn layout(&self, session: &Session) -> Layout;
    /// Takes the largest size that fits, and paints everything.
    fn fit(&mut self, session: &Session, width: f64, height: f64);
    /// Shows the session after `played` steps forward, or with 0 after a jump. Gives words for a screen reader.
    fn show(&mut self, session: &Session, played: usize) -> String;
    /// What a cell holds, in words.
    fn describe(&self, session: &Session, cell: Cell) -> String;

    /// Draws an animation frame, and says whether another is needed.
    fn frame(&mut self, _session: &Session, _now: f64) -> bool {
        false
    }
    /// Where reading the board starts.
    fn anchor(&self, _session: &Session) -> Cell {
        Cell(0)
    }
    fn can_zoom(&self) -> bool {
        false
    }
    /// How long a step lasts in a replay.
    fn step_ms(&self, _session: &Session) -> f64 {
        200.0
    }
}

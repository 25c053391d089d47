//! What the shell asks of each game.

use super::command::GameCommand;
use super::{AddEntries, Context, Controls, PlayArea};
use crate::browser::element::El;
use crate::host;
use crate::language::Text;
use crate::settings::Choice;
use crate::ui::layout::Layout;
use crate::ui::screen::{Fetched, Opened};
use gezi_client::SavedGame;
use gezi_protocol::Date;
use gezi_rules::{Cell, GameKind, Record, Session};
use wasm_bindgen::UnwrapThrowExt;

pub struct GameUi {
    pub kind: &'static GameKind,
    pub name: Text,
    /// One line on how to play.
    pub how_to: Text,
    pub score_name: Text,
    /// What the history calls the game's own [figure](gezi_client::achievement).
    pub achievement_name: Text,
    /// Whether the direction buttons show. Screen readers always get them.
    pub has_pad: bool,
    /// Whether there is time to read the board between moves.
    pub waits_for_player: bool,
    /// From [`commands!`].
    pub commands: &'static [GameCommand],
    pub view: &'static dyn GameView,
    pub extras: Extras,
}

/// What it takes to play a game.
pub struct Kit {
    pub board: Box<dyn BoardView>,
    /// Called again for each game that comes to the play screen.
    pub make_controls: fn(&mut PlayArea) -> Box<dyn Controls>,
}

pub trait GameView {
    /// A small position for the home page.
    fn showcase(&self) -> Session;
    /// Fetches the part `board_ID`, for a screen that only shows the game.
    fn board(&self) -> Fetched<Box<dyn BoardView>>;
    /// Fetches the part `game_ID`, so that a player downloads only the game that they open.
    fn kit(&self) -> Fetched<Kit>;
    /// Fetches the part `menu`, for the game's own entries in the menu of the play screen.
    fn menu(&self) -> Fetched<AddEntries> {
        Box::pin(async { Some((|_, _, _| {}) as AddEntries) })
    }
    /// What the player calls a session's setup.
    fn setup_name(&self, session: &Session) -> String;
    /// Opens the dialog for picking another setup.
    fn choose(&self, cx: Context, session: &Session);
}

/// What few games have. Start from [`Extras::NONE`].
pub struct Extras {
    /// Starts to listen for whatever is the game's own business.
    pub listen: fn(Context),
    pub pages: &'static [Page],
    /// Opens the screen on which a coach goes through a game's moves.
    pub review: Option<OpenReview>,
    /// The game's own rows of the settings dialog.
    pub choices: &'static [&'static Choice],
    /// Adds whatever else the game has there.
    pub add_settings: fn(&El),
    /// What a new player gets, in place of the default setup.
    pub first_level: Option<fn() -> Session>,
    /// What a new player gets on an upright phone, in place of the default setup.
    pub upright_setup: Option<&'static str>,
    /// What everyone plays on a date, in place of the default setup with the date's seed.
    pub daily_level: Option<fn(Date) -> Fetched<Session>>,
    /// Whether a link's game is the player's own work, being tried.
    pub is_draft: fn(&Session) -> bool,
    /// Whether a setup of the player's choice has a leaderboard to lead to.
    pub has_board: fn(&Session) -> bool,
    /// The figure that earns a level three stars.
    pub par: fn(&Session) -> Option<u64>,
}

type OpenReview = fn(Context, Box<Reviewed>) -> Fetched<Opened>;

/// A game for a coach to go through. It is boxed, so that the core handles only a pointer.
pub struct Reviewed {
    pub session: Session,
    /// `None` for a link, which may be anybody's game.
    pub own: Option<SavedGame>,
}

/// One of a game's own screens.
pub struct Page {
    /// It follows the game's id in the address. Whatever comes after it is the screen's own.
    pub name: &'static str,
    pub open: fn(Context) -> Fetched<Opened>,
}

impl Extras {
    pub const NONE: Extras = Extras {
        listen: |_| {},
        pages: &[],
        review: None,
        choices: &[],
        add_settings: |_| {},
        first_level: None,
        upright_setup: None,
        daily_level: None,
        is_draft: |_| false,
        has_board: |_| true,
        par: |_| None,
    };
}

impl GameUi {
    pub fn name(&self) -> &'static str {
        (self.name)()
    }

    pub fn default_start(&self) -> Session {
        let hosts = || Session::replay(&host::presets(self.kind).first()?.1).ok();
        self.extras.first_level.map(|level| level()).or_else(hosts).unwrap_or_else(|| built_in(self.kind, "{}", 0))
    }

    /// The game that everyone plays on a date. `None` if its level cannot be fetched.
    pub async fn daily(&self, date: Date) -> Option<Session> {
        match self.extras.daily_level {
            Some(level) => level(date).await,
            None => Session::replay(&gezi_protocol::daily_opening(self.kind, date).ok()?).ok(),
        }
    }
}

/// A session from one of the page's own setups.
pub fn built_in(kind: &'static GameKind, setup: &str, seed: u64) -> Session {
    Record::new(kind, setup, seed).and_then(|record| Session::replay(&record)).ok().unwrap_throw()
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

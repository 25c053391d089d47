//! Which game the play screen holds, and where that is saved.

use super::{Command, Tool};
use crate::browser::random;
use crate::date::Date;
use crate::games::{self, GameUi};
use crate::storage::{self, Batch, saved_game};
use crate::{app, route, text};
use gezi_rules::{Record, Session};
use std::cell::Cell;

const DAILY_SLOTS: &str = "daily/";
const LINK_SLOTS: &str = "link/";

thread_local! {
    /// An address cannot carry this, or a reload would repeat it.
    static JUST_CHOSEN: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A setup that the player chose. Each new game has a new seed.
    Own,
    Daily(Date),
    /// A shared game, which starts the same each time.
    Link,
}

#[derive(Clone)]
pub struct Place {
    pub game: &'static dyn GameUi,
    pub origin: Origin,
    pub slot: String,
    /// A game of this place before its first move.
    start: Session,
}

impl Place {
    /// The setup that was last chosen for a game.
    pub async fn current(game: &'static dyn GameUi) -> Place {
        let chosen = storage::read_one(&current_key(game)).await;
        let chosen = chosen.and_then(|json| Session::replay(&Record::from_json(&json).ok()?).ok());
        let start = chosen.filter(|start| start.kind() == game.kind()).unwrap_or_else(|| game.default_start());
        Place { game, origin: Origin::Own, slot: saved_game::setup_key(&start), start }
    }

    /// `None` if its level cannot be fetched.
    pub async fn daily(game: &'static dyn GameUi, date: Date) -> Option<Place> {
        let slot = format!("{DAILY_SLOTS}{}/{}", game.kind().id(), date.digits());
        Some(Place { game, origin: Origin::Daily(date), slot, start: game.daily(date).await? })
    }

    pub fn date(&self) -> Option<Date> {
        if let Origin::Daily(date) = self.origin { Some(date) } else { None }
    }

    /// The place of a shared game, with a save of its own.
    pub fn of_link(name: &str, session: &Session) -> Place {
        let start = session.restarted();
        Place { game: games::of(session.kind()), origin: Origin::Link, slot: link_slot(name), start }
    }

    pub fn start(&self) -> &Session {
        &self.start
    }

    pub fn new_session(&self) -> Session {
        let opening = self.start.opening();
        let reseeded = || {
            let record = Record::new(opening.kind(), opening.setup(), random()).ok()?;
            Session::replay(&record.with_meta(opening.meta().unwrap_or("{}")).ok()?).ok()
        };
        self.deals_anew().then(reseeded).flatten().unwrap_or_else(|| self.start.clone())
    }

    /// "New game" where the next game differs from this one, else "Restart".
    pub fn again(&self) -> Tool {
        if self.deals_anew() {
            Tool::new(Command::NewGame, text::new_game())
        } else {
            Tool::new(Command::Restart, text::restart())
        }
    }

    pub fn name(&self) -> String {
        let session = &self.start;
        match self.origin {
            Origin::Own => self.game.setup_name(session),
            Origin::Daily(date) => format!("{} {date}", text::daily_short()),
            Origin::Link => [text::shared(), " · ", &self.game.setup_name(session)].concat(),
        }
    }

    fn deals_anew(&self) -> bool {
        self.origin == Origin::Own && self.game.has_chance()
    }
}

pub fn link_slot(name: &str) -> String {
    [LINK_SLOTS, name].concat()
}

/// Makes a record's setup the current one of its game, and shows it.
pub fn choose(record: &Record) {
    storage::commit(Batch::put(current_key(games::of(record.kind())), record.to_json()));
    JUST_CHOSEN.set(true);
    app::go(&route::to(&[record.kind().id()]));
}

/// Shows the game that a slot holds. `start` has its setup.
pub(super) fn go_to_slot(slot: &str, start: &Record) {
    let date = slot.strip_prefix(DAILY_SLOTS).and_then(|rest| Date::from_digits(rest.split_once('/')?.1));
    match (date, slot.strip_prefix(LINK_SLOTS)) {
        (Some(date), _) => app::go(&route::daily(games::of(start.kind()), date)),
        (_, Some(name)) => app::go(&route::to(&["branch", name])),
        _ => choose(start),
    }
}

/// Whether the screen that is opening comes from [`choose`]. It says so only once.
pub(super) fn was_just_chosen() -> bool {
    JUST_CHOSEN.take()
}

fn current_key(game: &dyn GameUi) -> String {
    [storage::CURRENT_PREFIX, game.kind().id()].concat()
}

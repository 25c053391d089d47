//! Which game the play screen holds, and where that is saved.

use super::{Command, Context, GameUi, Tool};
use crate::browser::random;
use crate::storage::{self, Batch, saved_game};
use crate::{route, text};
use gezi_protocol::Date;
use gezi_rules::{Record, Session};

const DAILY_SLOTS: &str = "daily/";
const LINK_SLOTS: &str = "link/";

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
    pub game: &'static GameUi,
    pub origin: Origin,
    pub slot: String,
    /// A game of this place before its first move.
    start: Session,
}

impl Place {
    /// The setup that was last chosen for a game.
    pub async fn current(game: &'static GameUi) -> Place {
        let chosen = storage::read_one(&current_key(game)).await;
        let chosen = chosen.and_then(|json| Session::replay(&Record::from_json(&json).ok()?).ok());
        let start = chosen.filter(|start| start.kind() == game.kind).unwrap_or_else(|| game.default_start());
        Place { game, origin: Origin::Own, slot: saved_game::setup_key(&start), start }
    }

    /// `None` if its level cannot be fetched.
    pub async fn daily(game: &'static GameUi, date: Date) -> Option<Place> {
        let slot = format!("{DAILY_SLOTS}{}/{}", game.kind.id(), date.digits());
        Some(Place { game, origin: Origin::Daily(date), slot, start: game.daily(date).await? })
    }

    pub fn date(&self) -> Option<Date> {
        if let Origin::Daily(date) = self.origin { Some(date) } else { None }
    }

    /// The place of a shared game, with a save of its own.
    pub fn of_link(cx: Context, name: &str, session: &Session) -> Place {
        let start = session.restarted();
        Place { game: cx.game_of(session.kind()), origin: Origin::Link, slot: link_slot(name), start }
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
            Origin::Own => self.game.view.setup_name(session),
            Origin::Daily(date) => format!("{} {date}", text::daily_short()),
            Origin::Link => [text::shared(), " · ", &self.game.view.setup_name(session)].concat(),
        }
    }

    fn deals_anew(&self) -> bool {
        self.origin == Origin::Own && self.game.has_chance
    }
}

pub fn link_slot(name: &str) -> String {
    [LINK_SLOTS, name].concat()
}

/// Makes a record's setup the current one of its game, and shows it.
pub fn choose(cx: Context, record: &Record) {
    storage::commit(Batch::put(current_key(cx.game_of(record.kind())), record.to_json()));
    cx.trail.just_chosen.set(true);
    cx.go(&route::to(&[record.kind().id()]));
}

/// Shows the game that a slot holds. `start` has its setup.
pub(super) fn go_to_slot(cx: Context, slot: &str, start: &Record) {
    let date = slot.strip_prefix(DAILY_SLOTS).and_then(|rest| Date::from_digits(rest.split_once('/')?.1));
    match (date, slot.strip_prefix(LINK_SLOTS)) {
        (Some(date), _) => cx.go(&route::daily(start.kind(), date)),
        (_, Some(name)) => cx.go(&route::to(&["branch", name])),
        _ => choose(cx, start),
    }
}

fn current_key(game: &GameUi) -> String {
    [storage::CURRENT_PREFIX, game.kind.id()].concat()
}

//! Where a game on the play screen comes from.

use crate::game::{Head, Marks, Results, SavedGame};
use crate::key::{Key, SetupKey, SlotName};
use crate::slot::Seating;
use crate::storage::{NotRead, Storage};
use gezi_protocol::{Date, is_puzzle};
use gezi_rules::{GameKind, Record, Session, fingerprint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A setup that the player chose. Each new game has a new seed.
    Own,
    Daily(Date),
    /// A shared game, which starts the same each time.
    Link,
    /// "Play on from here". It is always assisted, and restarts where it was copied.
    Copy,
}

/// How the games of one slot begin.
#[derive(Clone)]
pub struct StartingPoint {
    pub origin: Origin,
    pub slot: SlotName,
    /// Such a game before its first move.
    session: Session,
}

impl StartingPoint {
    pub fn own(session: Session) -> Self {
        StartingPoint { origin: Origin::Own, slot: SlotName::own(&SetupKey::of(&session)), session }
    }

    /// The setup that was last chosen for a game, if any was.
    pub async fn chosen(storage: &Storage, kind: &GameKind) -> Result<Option<Self>, NotRead> {
        let chosen = storage.read_one(&Key::current(kind)).await?;
        let chosen = chosen.and_then(|json| Session::replay(&Record::from_json(&json).ok()?).ok());
        Ok(chosen.filter(|session| session.kind() == kind).map(StartingPoint::own))
    }

    /// Whether the player has made a move in a game of this setup, dailies aside.
    pub async fn has_been_played(&self, storage: &Storage) -> Result<bool, NotRead> {
        let outcomes = Results::of_setup(storage, self.kind(), &SetupKey::of(&self.session)).await?;
        if outcomes.iter().any(|outcome| !outcome.daily) {
            return Ok(true);
        }
        // Version 0.1.0 left games under way out of the index.
        let seating = storage.read_one(&Key::slot(&self.slot)).await?.and_then(|row| Seating::parse(&row));
        let Some(Seating { game, .. }) = seating else { return Ok(false) };
        Ok(Head::load(storage, &game).await?.is_some_and(|head| head.length > 0))
    }

    /// `session` is the date's game. A puzzle's has the date's digits as `day` in its `meta`.
    pub fn daily(session: Session, date: Date) -> Self {
        StartingPoint { origin: Origin::Daily(date), slot: SlotName::daily(session.kind(), date), session }
    }

    /// A shared game without moves.
    pub fn link(session: Session) -> Self {
        StartingPoint { origin: Origin::Link, slot: SlotName::link(&link_name(&session)), session }
    }

    /// The link or copy whose slot has this [name](SlotName::link_name).
    pub async fn branch(storage: &Storage, name: &str) -> Result<Option<Self>, NotRead> {
        let slot = SlotName::link(name);
        let seating = storage.read_one(&Key::slot(&slot)).await?.and_then(|row| Seating::parse(&row));
        let Some(Seating { game, .. }) = seating else { return Ok(None) };
        let session = Head::load(storage, &game).await?.and_then(|head| Session::replay(&head.opening).ok());
        Ok(session.map(|session| StartingPoint::in_slot(slot, session)))
    }

    /// `session` is a game of that slot before its first move.
    pub(crate) fn in_slot(slot: SlotName, session: Session) -> Self {
        let origin = match (slot.date(), slot.link_name()) {
            (Some(date), _) => Origin::Daily(date),
            (_, Some(name)) if name == link_name(&session) => Origin::Link,
            (_, Some(_)) => Origin::Copy,
            _ => Origin::Own,
        };
        StartingPoint { origin, slot, session }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn kind(&self) -> &'static GameKind {
        self.session.kind()
    }

    pub fn date(&self) -> Option<Date> {
        if let Origin::Daily(date) = self.origin { Some(date) } else { None }
    }

    /// Whether the next game differs from the last, so that it is a "New game" and not a "Restart".
    pub fn deals_anew(&self) -> bool {
        self.origin == Origin::Own && !is_puzzle(self.kind())
    }

    /// A game that starts here, after `last`. `dealt` stands in for a start of this slot's own making.
    pub(crate) fn new_game(&self, storage: &Storage, last: Option<&SavedGame>, dealt: Option<Session>) -> SavedGame {
        let session = dealt.or_else(|| match last {
            Some(copy) if self.origin == Origin::Copy => {
                let taken_over = copy.session().write_actions(0..copy.marks.copied_at);
                Session::replay(&self.session.opening().clone().with_actions(taken_over)).ok()
            }
            _ => self.deals_anew().then(|| self.reseeded(storage.clock().random()))?,
        });
        let (session, time) = (session.unwrap_or_else(|| self.session.clone()), storage.clock().timestamp());
        let marks = Marks {
            time,
            started: last.map_or(time, |last| time.max(last.marks.started.saturating_add(1))),
            daily: self.date().is_some(),
            assisted: self.origin == Origin::Copy,
            coached: (self.origin == Origin::Copy).then(String::new),
            copied_at: session.cursor(),
            // A win from before the copy was made is no news.
            kept_going: session.cursor() > 0 && crate::game::achievement(&session).1,
            home: self.slot.link_name().map(|_| self.slot.clone()),
            ..Marks::default()
        };
        SavedGame::new(storage.new_id(), session, marks)
    }

    fn reseeded(&self, seed: u64) -> Option<Session> {
        let opening = self.session.opening();
        let record = Record::new(opening.kind(), opening.setup(), seed).ok()?;
        Session::replay(&record.with_meta(opening.meta().unwrap_or("{}")).ok()?).ok()
    }
}

fn link_name(session: &Session) -> String {
    fingerprint(&session.record().to_json())
}

//! Which board a game counts on.

use crate::key::{SetupKey, SlotName};
use crate::start::{Origin, StartingPoint};
use gezi_json::Json;
use gezi_protocol::{BoardId, is_puzzle};
use gezi_rules::{GameKind, Record, Session, fingerprint, sokoban};
use std::cell::RefCell;

/// The ids of the host's collections start with this.
pub const HOST_PREFIX: &str = "host-";

pub struct Boards {
    host_presets: Vec<Record>,
    /// Every frame asks for the board of the same slot.
    last: RefCell<Option<(SlotName, Option<BoardId>)>>,
}

impl Boards {
    pub fn new(host_presets: Vec<Record>) -> Self {
        Boards { host_presets, last: RefCell::default() }
    }

    /// The board of the games that start there, if they have one. For a level, the one by moves.
    pub fn of(&self, start: &StartingPoint) -> Option<BoardId> {
        if let Some((_, board)) = self.last.borrow().as_ref().filter(|(slot, _)| *slot == start.slot) {
            return board.clone();
        }
        let board = self.find(start);
        // Whether a level is the host's depends on the collection that it was picked from, and not on its slot alone.
        self.last.replace((board.is_some() || !is_puzzle(start.kind())).then(|| (start.slot.clone(), board.clone())));
        board
    }

    fn find(&self, start: &StartingPoint) -> Option<BoardId> {
        let session = start.session();
        match start.origin {
            Origin::Daily(date) => Some(BoardId::daily(start.kind(), date)),
            Origin::Copy => None,
            // A link can claim to be from any collection, so only its content counts.
            origin if is_puzzle(start.kind()) => (is_in_campaign(session)
                || (origin == Origin::Own && is_hosts(session)))
            .then(|| BoardId::level(&fingerprint(&session.game().canonical_setup()))),
            Origin::Own => {
                let setup = SetupKey::of(session);
                self.modes(start.kind()).into_iter().find(|(_, mode)| SetupKey::of(mode) == setup).map(|(id, _)| id)
            }
            Origin::Link => None,
        }
    }

    /// The ranked setups of a game: the built-in ones, then those that only the host has.
    pub fn modes(&self, kind: &'static GameKind) -> Vec<(BoardId, Session)> {
        let built_in = kind.presets().into_iter().filter_map(|preset| {
            Some((BoardId::preset(kind, &preset), Session::replay(&Record::new(kind, &preset.setup, 0).ok()?).ok()?))
        });
        let hosts = self.host_presets.iter().filter(|record| record.kind() == kind).filter_map(|record| {
            let start = Session::replay(record).ok()?;
            Some((BoardId::host_preset(kind, &fingerprint(&start.game().canonical_setup())), start))
        });
        let mut modes: Vec<(BoardId, Session)> = Vec::new();
        for (id, start) in built_in.chain(hosts) {
            let setup = start.game().canonical_setup();
            if start.game().is_rankable() && modes.iter().all(|(_, known)| known.game().canonical_setup() != setup) {
                modes.push((id, start));
            }
        }
        modes
    }
}

fn is_in_campaign(session: &Session) -> bool {
    let rows = session.game_as::<sokoban::Sokoban>().map(|game| game.level().rows());
    gezi_levels::campaign().any(|level| Some(level.board) == rows.as_deref())
}

fn is_hosts(session: &Session) -> bool {
    let collection = session.opening().meta().and_then(|meta| Json::parse(meta).ok()?.get_string("collection"));
    collection.is_some_and(|id| id.starts_with(HOST_PREFIX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presets_with_unlimited_undo_have_no_board() {
        let modes = Boards::new(Vec::new()).modes(&gezi_rules::twenty48::KIND);
        let ids: Vec<_> = modes.iter().map(|(id, _)| id.as_str()).collect();
        assert_eq!(ids[5..], ["2048-classic-8x8", "2048-toolbox", "2048-8192", "2048-sum"]);
    }
}

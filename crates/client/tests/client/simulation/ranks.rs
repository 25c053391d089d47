//! Invariant 4: what a game said while it was played, against what the server has.

use gezi_client::fake::{Score, Server};
use gezi_client::{ActiveGame, GameId, RankStatus};
use gezi_protocol::is_puzzle;
use gezi_rules::Record;

/// A game with a move, and what the screen said of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Said {
    pub tab: usize,
    pub id: GameId,
    pub record: Record,
    pub score: u64,
    pub status: RankStatus,
    pub is_helped: bool,
    pub has_ended: bool,
}

impl Said {
    pub fn of(tab: usize, active: &ActiveGame) -> Said {
        Said {
            tab,
            id: active.game().id().clone(),
            record: active.session().record(),
            score: active.session().game().score(),
            status: active.rank_status(),
            is_helped: active.game().marks().assisted,
            has_ended: active.game().has_ended(),
        }
    }

    pub fn is_ranked(&self) -> bool {
        matches!(self.status, RankStatus::Ranked | RankStatus::Waiting { .. } | RankStatus::Accepted(_))
    }

    /// A game that is left before it scores is not sent, and nor is a puzzle before it is solved.
    pub fn is_owed_if_left(&self) -> bool {
        let counts = self.has_ended || (self.score > 0 && !is_puzzle(self.record.kind()));
        self.is_ranked() && counts && !self.record.actions().is_empty()
    }

    fn starts_like(&self, other: &Record) -> bool {
        let level = |record: &Record| is_puzzle(record.kind()).then(|| record.setup().to_owned());
        (self.record.kind(), self.record.seed(), level(&self.record)) == (other.kind(), other.seed(), level(other))
    }

    /// After an undo, the server keeps the higher score from before it.
    pub fn has_arrived(&self, server: &Server) -> bool {
        let stands_for_it = |sent: &Score| {
            sent.record.extends(self.record.actions())
                || (self.record.extends(sent.record.actions()) && sent.score >= self.score)
        };
        server.scores.borrow().values().any(|sent| self.starts_like(&sent.record) && stands_for_it(sent))
    }

    /// Whether another tab or device, before it knew of this game, made something else of its ticket. Only one can count.
    pub fn is_contested(&self, tries: &[Said]) -> bool {
        let is_rival = |other: &Said| match other.id == self.id {
            true if other.is_helped => true,
            true => other.record != self.record && (other.has_ended || !self.record.extends(other.record.actions())),
            false => !is_puzzle(self.record.kind()) && (other.is_helped || other.is_ranked()),
        };
        tries.iter().any(|other| other.tab != self.tab && self.starts_like(&other.record) && is_rival(other))
    }
}

/// `fair` has every position that was played without help.
pub fn assert_only_fair_games_were_sent(server: &Server, fair: &[Record]) {
    let scores = server.scores.borrow();
    for sent in scores.values() {
        let is_it = |record: &Record| {
            (record.kind(), record.seed()) == (sent.record.kind(), sent.record.seed())
                && record.extends(sent.record.actions())
        };
        assert!(fair.iter().any(is_it), "4: a game that had help was sent: {sent:?}");
        let is_twin =
            |other: &&Score| (other.player, &other.board, &other.record) == (sent.player, &sent.board, &sent.record);
        assert_eq!(scores.values().filter(is_twin).count(), 1, "4: a game counts twice: {sent:?}");
    }
}

//! Follows the game on the play screen: deals it a ticket, enters it for its board, and says how it stands.

use super::boards::Boards;
use super::chores::{Chore, Chores};
use super::ledger::{Entry, Folder, Ledger, Ticket};
use crate::game::SavedGame;
use crate::key::GameId;
use crate::rank::{InPlay, RankStatus, Ranker, WhyUnranked};
use crate::start::StartingPoint;
use gezi_protocol::BoardId;
use gezi_rules::Session;
use std::cell::RefCell;
use std::rc::Rc;

pub struct Referee {
    pub boards: Boards,
    pub chores: Rc<Chores>,
    /// The solution that was entered last. A tab that is behind may still show it when its entry has been forgotten.
    pub last_solution: RefCell<Option<GameId>>,
}

/// By what a game that has no entry yet would count.
enum Admission {
    /// It plays the seed of this ticket.
    Ticket(Ticket),
    /// It is a daily's first try, or in a puzzle it would be the first solution.
    FirstTry,
    /// Every solution of a level counts.
    Solution,
}

impl Referee {
    fn admission(&self, ledger: &Ledger, board: &BoardId, playing: &InPlay) -> Result<Admission, WhyUnranked> {
        let game = playing.game;
        // What lay on the screen may be the work of whoever sat here before.
        let is_own_work = if board.is_puzzle() { !game.has_ended() || playing.has_moved } else { playing.began_here };
        let Some(date) = board.date() else {
            let admission = if board.is_level() {
                (is_own_work && self.last_solution.borrow().as_ref() != Some(game.id())).then_some(Admission::Solution)
            } else {
                free_ticket(ledger, board, game).map(Admission::Ticket)
            };
            return admission.ok_or(WhyUnranked::NoTicket);
        };
        let has_ticket = ledger.get(Folder::DailyTickets, board.as_str()).is_some();
        match self.chores.closed.borrow().as_ref() {
            _ if ledger.get(Folder::DailyGames, board.as_str()).is_some() => Err(WhyUnranked::DailySpent),
            Some((closed, code)) if closed == board => Err(WhyUnranked::Refused(code.clone())),
            // The server keeps a day open until it has ended everywhere, but for this player it is over.
            _ if date < playing.opened_on => Err(WhyUnranked::Refused("daily_closed".into())),
            _ if is_own_work && (has_ticket || date == self.chores.member.storage.clock().today()) => {
                Ok(Admission::FirstTry)
            }
            _ => Err(WhyUnranked::NoTicket),
        }
    }

    /// Makes the entry of a game that has just been touched, or of a puzzle that has just been solved.
    pub fn admit(&self, ledger: &Ledger, board: BoardId, playing: &InPlay) {
        let (game, id) = (playing.game, &**playing.game.id());
        let is_due = if board.is_puzzle() {
            game.has_ended() && !game.marks.assisted
        } else {
            !game.is_blank() || game.marks.assisted
        };
        if !is_due || ledger.entry(id).is_some() {
            return;
        }
        let time = self.chores.member.storage.clock().timestamp();
        let entry = |ticket| Some(Entry::new(board.clone(), ticket, time).json().finish());
        match self.admission(ledger, &board, playing) {
            Ok(Admission::Solution) => {
                self.last_solution.replace(Some(game.id().clone()));
                ledger.change(&[(Folder::Games, id, entry(None))]);
            }
            Ok(Admission::FirstTry) => {
                let first_try =
                    [(Folder::DailyGames, board.as_str(), Some(id.into())), (Folder::Games, id, entry(None))];
                let claim = (!board.is_puzzle()).then(|| (Folder::Outbox, id, entry(None)));
                ledger.change(&first_try.into_iter().chain(claim).collect::<Vec<_>>());
                self.chores.start(Chore::Send);
            }
            Ok(Admission::Ticket(ticket)) => {
                let claimed = Ticket { game: Some(game.id().clone()), ..ticket.clone() }.to_json();
                ledger.change(&[
                    (Folder::Tickets, &ticket.id, Some(claimed)),
                    (Folder::Games, id, entry(Some(ticket.id.clone()))),
                ]);
                self.chores.start(Chore::Stock);
            }
            Err(_) => return,
        }
        // The game may have ended before the ledger was read.
        if game.has_ended() || game.marks.assisted {
            self.settle();
        }
    }
}

fn free_ticket(ledger: &Ledger, board: &BoardId, game: &SavedGame) -> Option<Ticket> {
    let seed = game.session().opening().seed();
    ledger.tickets().into_iter().find(|ticket| ticket.is_free_for(board) && ticket.record.seed() == seed)
}

impl Ranker for Referee {
    fn attend(&self, start: &StartingPoint) {
        self.chores.board.replace(self.boards.of(start));
        self.chores.start(Chore::Stock);
        self.chores.stand_by();
    }

    fn deal(&self, playing: &InPlay, is_leaving: bool) -> Option<Session> {
        let (ledger, board) = (self.chores.member.ledger()?, self.boards.of(playing.start)?);
        let own = free_ticket(&ledger, &board, playing.game);
        if !is_leaving && (own.is_some() || ledger.entry(playing.game.id()).is_some()) {
            return None;
        }
        let is_another =
            |ticket: &Ticket| ticket.is_free_for(&board) && own.as_ref().is_none_or(|own| own.id != ticket.id);
        Session::replay(&ledger.tickets().into_iter().find(is_another).or(own)?.record).ok()
    }

    fn follow(&self, playing: &InPlay, has_changed: bool) {
        if has_changed {
            self.note_change();
        }
        if let Some((ledger, board)) = self.chores.member.ledger().zip(self.boards.of(playing.start)) {
            self.admit(&ledger, board, playing);
        }
    }

    fn settle(&self) {
        self.chores.start(Chore::Sweep);
        self.note_change();
    }

    fn note_change(&self) {
        super::syncer::after_change(&self.chores.member);
    }

    fn hear(&self) {
        self.chores.start(Chore::Reload);
    }

    fn status(&self, playing: &InPlay) -> RankStatus {
        let (member, game) = (&self.chores.member, playing.game);
        let (ledger, board) = match (member.ledger(), self.boards.of(playing.start)) {
            (Some(ledger), Some(board)) => (ledger, board),
            (Some(_), None) => return RankStatus::Unranked(WhyUnranked::NoBoard),
            (None, Some(_)) if member.has_lapsed.get() => return RankStatus::SignedOut,
            (None, _) => return RankStatus::Unknown,
        };
        let waiting = RankStatus::Waiting { is_stalled: self.chores.is_stalled() };
        match ledger.entry(game.id()) {
            _ if game.marks.assisted => RankStatus::Unranked(WhyUnranked::Assisted),
            // It was stopped before its first move.
            _ if game.is_blank() && game.has_ended() => RankStatus::Unranked(WhyUnranked::NoTicket),
            None => match self.admission(&ledger, &board, playing) {
                Ok(_) if game.has_ended() => waiting,
                Ok(_) => RankStatus::Ranked,
                Err(why) => RankStatus::Unranked(why),
            },
            Some(Entry { refusal: Some(code), .. }) if code == "ticket_used" && board.date().is_some() => {
                RankStatus::Unranked(WhyUnranked::DailySpent)
            }
            Some(Entry { refusal: Some(code), .. }) => RankStatus::Unranked(WhyUnranked::Refused(code)),
            Some(_) if !game.has_ended() => RankStatus::Ranked,
            Some(entry) if entry.queued < game.session().cursor() as u64 => waiting,
            // Another tab has gone further on the same ticket.
            Some(entry) if entry.queued > game.session().cursor() as u64 => {
                RankStatus::Unranked(WhyUnranked::Refused("ticket_used".into()))
            }
            Some(_) if ledger.get(Folder::Outbox, game.id()).is_some() => waiting,
            Some(entry) => RankStatus::Accepted(entry.rank),
        }
    }
}

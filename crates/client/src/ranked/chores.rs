//! The background work of the ranked flow: keeping the ledger fresh, stocking tickets, and sending. Each chore runs once at
//! a time, and again if it was asked for meanwhile.

use super::ledger::{Folder, Ledger};
use super::member::Member;
use super::{outbox, sweep, syncer, tickets};
use crate::api::Failure;
use crate::event::Event;
use crate::platform::Task;
use gezi_protocol::BoardId;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const CHECK_EVERY_MS: u64 = 60_000;
const READ_AGAIN_MS: u32 = 5000;

#[derive(Clone, Copy, PartialEq)]
pub enum Chore {
    /// Reads the ledger again.
    Reload,
    /// Queues the games that are due.
    Sweep,
    /// Checks and fetches the tickets of the board in play.
    Stock,
    Send,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    Running,
    WantedAgain,
}

pub struct Chores {
    pub member: Rc<Member>,
    states: [Cell<State>; 4],
    /// The board in play.
    pub board: RefCell<Option<BoardId>>,
    /// A daily for which the server hands out no ticket, and its code for why.
    pub closed: RefCell<Option<(BoardId, String)>>,
    next_check: Cell<u64>,
    /// Attempts to send, in a row, that got no verdict.
    failures: Cell<u32>,
    /// The server has said not to come back before this.
    not_before: Cell<u64>,
}

impl Chores {
    pub fn new(member: Member) -> Rc<Chores> {
        let (states, board, closed, next_check, failures, not_before) = Default::default();
        Rc::new(Chores { member: Rc::new(member), states, board, closed, next_check, failures, not_before })
    }

    pub fn is_stalled(&self) -> bool {
        self.failures.get() > 0
    }

    pub fn start(self: &Rc<Self>, chore: Chore) {
        let state = &self.states[chore as usize];
        if state.replace(State::WantedAgain) != State::Idle {
            return;
        }
        let this = self.clone();
        self.spawn(Box::pin(async move {
            let state = &this.states[chore as usize];
            while state.replace(State::Running) == State::WantedAgain {
                this.run(chore).await;
                this.changed();
            }
            state.set(State::Idle);
        }));
    }

    /// A ledger has just been read for the first time.
    pub fn begin_with_ledger(self: &Rc<Self>) {
        self.next_check.set(0);
        [Chore::Sweep, Chore::Stock, Chore::Send].into_iter().for_each(|chore| self.start(chore));
        syncer::nudge(&self.member);
    }

    /// The tab that ends a game sends it. In case that tab has been closed, this one looks a little later.
    pub fn stand_by(self: &Rc<Self>) {
        self.start_in(READ_AGAIN_MS, Chore::Sweep);
    }

    async fn run(self: &Rc<Self>, chore: Chore) {
        match (chore, self.member.ledger()) {
            (Chore::Reload, before) => {
                if self.member.reload().await.is_err() {
                    self.start_in(READ_AGAIN_MS, Chore::Reload);
                }
                if self.member.ledger().is_some_and(|ledger| before.is_none_or(|before| !Rc::ptr_eq(&before, &ledger)))
                {
                    self.begin_with_ledger();
                }
                self.stand_by();
            }
            (_, None) => {}
            // This tab has not heard of a sign-out, perhaps because it was frozen.
            (_, Some(ledger)) if !self.member.is_current(&ledger.account) => self.start(Chore::Reload),
            (Chore::Sweep, Some(ledger)) => {
                let before = ledger.revision.get();
                if sweep::sweep(&self.member.storage, &ledger).await.is_err() {
                    self.start_in(READ_AGAIN_MS, Chore::Sweep);
                }
                self.send_if_due(&ledger, before);
            }
            (Chore::Stock, Some(ledger)) => {
                let before = ledger.revision.get();
                // If this fails, the next game asks again.
                let _ = self.stock(&ledger).await;
                self.send_if_due(&ledger, before);
            }
            (Chore::Send, Some(ledger)) => self.send_all(&ledger).await,
        }
    }

    async fn stock(&self, ledger: &Ledger) -> Result<(), Failure> {
        let Some(board) = self.board.borrow().clone().filter(|board| !board.is_level()) else { return Ok(()) };
        let is_unspent_daily = board.date().is_some() && ledger.get(Folder::DailyGames, board.as_str()).is_none();
        // Fetched now, a daily's ticket lets a game be sent even after its day.
        if is_unspent_daily {
            if let Err(Failure::Refused(code)) = tickets::ask_for_daily(&self.member, ledger, &board).await {
                self.closed.replace(Some((board, code)));
            }
            return Ok(());
        }
        let now = self.member.storage.clock().now();
        if now >= self.next_check.get() && (board.date().is_some() || !ledger.tickets().is_empty()) {
            tickets::drop_void(&self.member, ledger).await?;
            self.next_check.set(now + CHECK_EVERY_MS);
            self.changed();
        }
        while board.date().is_none()
            && !ledger.is_closed.get()
            && tickets::add_one(&self.member, ledger, &board).await?
        {
            self.changed();
        }
        Ok(())
    }

    async fn send_all(self: &Rc<Self>, ledger: &Ledger) {
        let clock = self.member.storage.clock();
        while clock.now() >= self.not_before.get() && !ledger.is_closed.get() {
            let waiting = ledger.all(Folder::Outbox);
            // After a failure another goes first, so that one game cannot hold up the rest.
            let Some((game, row)) = waiting.get(self.failures.get() as usize % waiting.len().max(1)) else {
                return self.failures.set(0);
            };
            match outbox::send(&self.member, ledger, game, row).await {
                Ok(()) => self.failures.set(0),
                Err(Failure::Away(seconds)) => {
                    let delay =
                        outbox::delay_ms(self.failures.replace(self.failures.get() + 1), seconds, clock.random());
                    self.not_before.set(if seconds > 0 { clock.now() + u64::from(delay) } else { 0 });
                    return self.retry_in(delay);
                }
                Err(_) => return,
            }
            self.changed();
            syncer::after_change(&self.member);
            // A verdict frees a ticket, and lets an old game be forgotten.
            [Chore::Stock, Chore::Sweep].into_iter().for_each(|chore| self.start(chore));
        }
    }

    fn send_if_due(self: &Rc<Self>, ledger: &Ledger, revision: u32) {
        if ledger.revision.get() != revision || !(self.is_stalled() || ledger.all(Folder::Outbox).is_empty()) {
            self.start(Chore::Send);
        }
    }

    /// Of several timers, only that of the latest failure counts.
    fn retry_in(self: &Rc<Self>, ms: u32) {
        let (this, failures) = (self.clone(), self.failures.get());
        self.spawn(Box::pin(async move {
            this.member.storage.clock().sleep(ms).await;
            if this.failures.get() == failures {
                this.not_before.set(0);
                this.start(Chore::Send);
            }
        }));
    }

    fn start_in(self: &Rc<Self>, ms: u32, chore: Chore) {
        let this = self.clone();
        self.spawn(Box::pin(async move {
            this.member.storage.clock().sleep(ms).await;
            this.start(chore);
        }));
    }

    fn spawn(&self, task: Task<()>) {
        self.member.storage.clock().spawn(task);
    }

    fn changed(&self) {
        self.member.storage.emit(Event::RanksChanged);
    }
}

//! When a device syncs, and what it says about that. It never polls: it syncs after a change here, and when the player
//! turns to the page.

use super::member::Member;
use super::outbox::delay_ms;
use super::syncing::{self, Round, Stop, SyncState, SyncStatus};
use crate::api::Failure;
use crate::event::Event;
use crate::platform::Task;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A change is sent once the player has been still for so long, or else when it is so old.
const QUIET_MS: u64 = 2000;
const LONGEST_MS: u64 = 20_000;
/// Turning to the page again so soon asks nothing.
const FRESH_MS: u64 = 3000;
/// How often a round starts afresh at once, if saves keep getting in first.
const ATTEMPTS: usize = 3;
const LOOK_MS: u32 = 50;

#[derive(Default)]
pub struct Syncer {
    /// The page has said that its server offers sync.
    pub is_offered: Cell<bool>,
    /// With the player whose it is.
    status: RefCell<(u64, SyncStatus)>,
    /// When the next round is due, and the latest that more changes may put it off to.
    due: Cell<Option<(u64, u64)>>,
    /// Counts the timers, of which only the latest rings.
    timers: Cell<u32>,
    is_running: Cell<bool>,
    last_round: Cell<Option<u64>>,
    failures: Cell<u32>,
}

pub fn status(member: &Member) -> SyncStatus {
    let (player, status) = member.syncer.status.borrow().clone();
    match member.account() {
        _ if !member.syncer.is_offered.get() => SyncStatus { state: SyncState::NotOffered, ..SyncStatus::default() },
        Some(account) if account.id == player => status,
        _ => SyncStatus::default(),
    }
}

/// Something has changed here.
pub fn after_change(member: &Rc<Member>) {
    let (syncer, now) = (&member.syncer, member.storage.clock().now());
    match syncer.due.get() {
        // After a failure, the next attempt has its time.
        Some(_) if syncer.failures.get() > 0 => {}
        Some((due, latest)) => syncer.due.set(Some((due.max(now + QUIET_MS).min(latest), latest))),
        None if syncer.status.borrow().1.is_on || syncer.is_running.get() => {
            plan(member, now + QUIET_MS, now + LONGEST_MS)
        }
        None => {}
    }
}

/// The player has turned to the page or away from it, or the network is back.
pub fn nudge(member: &Rc<Member>) {
    let (syncer, now) = (&member.syncer, member.storage.clock().now());
    let soonest =
        syncer.last_round.get().filter(|_| syncer.due.get().is_none()).map_or(now, |last| now.max(last + FRESH_MS));
    plan(member, soonest, soonest);
}

fn plan(member: &Rc<Member>, due: u64, latest: u64) {
    let (this, syncer) = (member.clone(), &member.syncer);
    if !syncer.is_offered.get() {
        return;
    }
    syncer.due.set(Some((due, latest)));
    syncer.timers.update(|timers| timers.wrapping_add(1));
    let timer = syncer.timers.get();
    member.storage.clock().spawn(Box::pin(async move {
        while let Some((due, _)) = this.syncer.due.get().filter(|_| this.syncer.timers.get() == timer) {
            match due.saturating_sub(this.storage.clock().now()) {
                0 => return now(this).await,
                ms => this.storage.clock().sleep(ms as u32).await,
            }
        }
    }));
}

/// Runs a round, after any that is under way.
pub fn now(member: Rc<Member>) -> Task<()> {
    Box::pin(async move {
        let (syncer, clock) = (&member.syncer, member.storage.clock());
        if !syncer.is_offered.get() {
            return;
        }
        while syncer.is_running.replace(true) {
            clock.sleep(LOOK_MS).await;
        }
        syncer.due.set(None);
        let mut retry_after = None;
        for _ in 0..ATTEMPTS {
            retry_after = attempt(&member).await;
            if !matches!(retry_after, Some(Stop::Overtaken)) {
                break;
            }
        }
        syncer.is_running.set(false);
        syncer.last_round.set(Some(clock.now()));
        member.storage.emit(Event::RanksChanged);
        let seconds = match retry_after {
            None => return syncer.failures.set(0),
            Some(Stop::Failed(Failure::Away(seconds))) => seconds,
            Some(_) => 0,
        };
        let due = clock.now()
            + u64::from(delay_ms(syncer.failures.replace(syncer.failures.get() + 1), seconds, clock.random()));
        plan(&member, due, due);
    })
}

/// Gives why it should be tried again, if it should.
async fn attempt(member: &Member) -> Option<Stop> {
    let account = member.account()?;
    let update = |change: &dyn Fn(&mut SyncStatus)| {
        let (before, mut now) = (status(member), status(member));
        change(&mut now);
        if now != before {
            member.storage.emit(Event::RanksChanged);
        }
        member.syncer.status.replace((account.id, now));
    };
    let (Ok(()), Ok(book), Some(ledger)) =
        (member.reload().await, syncing::read_book(member, &account).await, member.ledger())
    else {
        update(&|status| status.state = SyncState::NotStored);
        return Some(Stop::At(SyncState::NotStored));
    };
    if ledger.account.token != account.token {
        return Some(Stop::Overtaken);
    }
    update(&|status| (status.is_on, status.last_synced) = (book.choice.1, book.last_synced));
    let report =
        |waiting| update(&|status| (status.state, status.is_on, status.waiting) = (SyncState::Working, true, waiting));
    let mut round = Round { member, ledger: &ledger, book, report: &report, too_large: 0 };
    let stop = round.run().await.err();
    let state = match &stop {
        None => SyncState::Done,
        Some(Stop::At(state)) => state.clone(),
        Some(Stop::Overtaken) => return stop,
        Some(Stop::Failed(Failure::SignedOut)) => return None,
        Some(Stop::Failed(_)) => SyncState::Offline,
    };
    let is_on = round.book.choice.1;
    let is_stuck = is_on
        && matches!(state, SyncState::Offline | SyncState::OwnQuota | SyncState::ServerQuota | SyncState::NotStored);
    let waiting = if is_stuck { round.plan().await.map_or(0, |plan| plan.len()) } else { 0 };
    let (last_synced, too_large) = (round.book.last_synced, round.too_large);
    update(&|status| *status = SyncStatus { state: state.clone(), is_on, last_synced, waiting, too_large });
    // A first sync that breaks off has not yet learnt that it is on.
    stop.filter(|_| matches!(state, SyncState::Offline | SyncState::NotStored) && (is_on || round.book.choice.0 == 0))
}

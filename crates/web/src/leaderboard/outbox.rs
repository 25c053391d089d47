//! Games, and tickets to give back, that wait in storage until the server has given its verdict.

use super::account::Account;
use super::api::{self, Failure};
use super::ledger::{self, Entry, GAMES, OUTBOX, TICKETS};
use super::{boards, referee, tickets};
use crate::browser::time::Timer;
use crate::browser::{events, random, spawn, window};
use crate::storage::saved_game::SavedGame;
use crate::storage::{self, Write};
use gezi_json::{Json, Object};
use std::cell::Cell;

const FIRST_RETRY_MS: u32 = 2000;
const SLOWEST_RETRY_MS: u32 = 300_000;
const LONGEST_WAIT_SECONDS: u32 = 3600;

thread_local! {
static LISTENING: Cell<bool> = const { Cell::new(false) };
static SENDING: Cell<bool> = const { Cell::new(false) };
/// Attempts in a row that got no verdict.
static FAILURES: Cell<u32> = const { Cell::new(0) };
/// The server has said when to come back, and that is yet to come.
static TOLD_TO_WAIT: Cell<bool> = const { Cell::new(false) };
static RETRY: Timer = Timer::default(); }

/// Sends what waits, now and whenever the network returns.
pub fn resume() {
    if !LISTENING.replace(true) {
        events::listen(&window(), "online", |_| {
            flush();
            referee::refresh(true);
        });
    }
    flush();
}

pub fn is_stalled() -> bool {
    FAILURES.get() > 0
}

/// Queues a game as it stands, in place of an earlier state of it.
pub fn add(account: &Account, entry: &mut Entry, game: &SavedGame) {
    (entry.queued, entry.rank, entry.refusal) = (game.session().cursor() as u64, None, None);
    let opening = game.session().opening();
    // The `meta` has titles and times that are no business of the server's.
    let Ok(bare) = gezi_rules::Record::new(opening.kind(), opening.setup(), opening.seed()) else { return };
    let record = bare.with_actions(game.session().record().actions()).to_json();
    let parcel = entry.json().raw("record", &record).finish();
    let key = ledger::key(account, OUTBOX, &game.id);
    ledger::commit(None, vec![entry.write(account, &game.id), Write::row(key, Some(parcel))]);
    resume();
}

/// Takes a game out of the ranking before anything of it was sent, and gives its ticket back.
pub fn withdraw(account: &Account, entry: &Entry, game: &str) {
    let parcel = entry.ticket.is_some().then(|| entry.json().finish());
    let rows = [(GAMES, None), (OUTBOX, parcel)];
    ledger::commit(None, rows.map(|(shelf, row)| Write::row(ledger::key(account, shelf, game), row)).into());
    resume();
}

pub async fn games_waiting(account: &Account) -> usize {
    let has_record = |parcel: &str| Json::parse(parcel).is_ok_and(|parcel| parcel.get("record").is_some());
    storage::read(&ledger::key(account, OUTBOX, "")).await.iter().filter(|(_, parcel)| has_record(parcel)).count()
}

pub async fn has_game_for(account: &Account, board: &str) -> bool {
    let board_of = |parcel: &str| Json::parse(parcel).ok()?.get_string("board");
    let waiting = storage::read(&ledger::key(account, OUTBOX, "")).await;
    waiting.iter().any(|(_, parcel)| board_of(parcel).as_deref() == Some(board))
}

fn flush() {
    spawn(send_all());
}

/// Returns at once if it is under way already.
async fn send_all() {
    if TOLD_TO_WAIT.get() || SENDING.replace(true) {
        return;
    }
    while let Some(account) = Account::current() {
        let (revision, prefix) = (ledger::revision(), ledger::key(&account, OUTBOX, ""));
        let waiting = storage::read(&prefix).await;
        // After a failure another goes first, so that one game cannot hold up the rest.
        let Some((key, parcel)) = waiting.get(FAILURES.get() as usize % waiting.len().max(1)) else {
            if revision == ledger::revision() {
                break;
            }
            continue;
        };
        let sent = send(&account, &key[prefix.len()..], parcel).await;
        referee::refresh(sent.is_ok());
        if let Err(Failure::Away(seconds)) = sent {
            let failures = FAILURES.replace(FAILURES.get() + 1);
            TOLD_TO_WAIT.set(seconds > 0);
            RETRY.with(|retry| {
                retry.set(delay_ms(failures, seconds, random()), || {
                    TOLD_TO_WAIT.set(false);
                    flush();
                })
            });
            break;
        }
        FAILURES.set(0);
    }
    SENDING.set(false);
}

/// Doubles with each failure. The spread keeps a class from coming back all at once.
fn delay_ms(failures: u32, retry_after: u32, chance: u64) -> u32 {
    let backoff = (FIRST_RETRY_MS << failures.min(10)).min(SLOWEST_RETRY_MS);
    backoff.max(retry_after.min(LONGEST_WAIT_SECONDS) * 1000) + chance as u32 % (backoff / 2)
}

/// With `Ok`, the parcel has had its verdict and is gone.
async fn send(account: &Account, game: &str, parcel: &str) -> Result<(), Failure> {
    let key = ledger::key(account, OUTBOX, game);
    let mut writes = vec![Write::row(key.clone(), None)];
    let json = Json::parse(parcel).ok();
    if let Some(mut entry) = json.and_then(Entry::from_json) {
        let record = json.and_then(|json| json.get("record"));
        let outcome = match (record, &entry.ticket) {
            (Some(record), _) => submit(account, &entry, record).await,
            (None, Some(ticket)) => tickets::give_back(account, ticket).await.map(|()| None),
            (None, None) => Ok(None),
        };
        match outcome {
            Ok(rank) => entry.rank = rank,
            Err(Failure::Refused(code)) => entry.refusal = Some(code),
            Err(failure) => return Err(failure),
        }
        writes.extend(record.map(|_| entry.write(account, game)));
        writes.extend(entry.ticket.iter().map(|ticket| Write::row(ledger::key(account, TICKETS, ticket), None)));
    }
    // Meanwhile the game may have gone on and ended again.
    if storage::read_one(&key).await.as_deref() == Some(parcel) {
        ledger::commit(Some((key, Some(parcel.into()))), writes);
    }
    Ok(())
}

/// Gives the player's rank.
async fn submit(account: &Account, entry: &Entry, record: Json<'_>) -> Result<Option<u64>, Failure> {
    let body = match &entry.ticket {
        Some(ticket) => Object::new().string("ticket", ticket),
        None if boards::date(&entry.board).is_none() => Object::new().string("board", &entry.board),
        None => Object::new().string("ticket", &tickets::daily(account, &entry.board).await?),
    };
    Ok(api::post(Some(account), "scores", body.raw("record", record.text())).await?.json().get_u64("rank"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_slow_down_and_never_come_before_the_server_asked() {
        assert_eq!([0, 1, 2, 8, 99].map(|failures| delay_ms(failures, 0, 0)), [2000, 4000, 8000, 300_000, 300_000]);
        assert_eq!(delay_ms(0, 60, 1999), 60_999);
        assert_eq!(delay_ms(0, u32::MAX, 0), 3_600_000);
    }
}

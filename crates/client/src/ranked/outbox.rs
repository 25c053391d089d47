//! Sends what waits in the ledger's outbox, and notes the server's verdicts.

use super::ledger::{Entry, Folder, Ledger, Submission};
use super::member::Member;
use super::tickets;
use crate::api::Failure;
use gezi_json::Object;
use gezi_protocol::BoardId;
use std::rc::Rc;

const FIRST_RETRY_MS: u32 = 2000;
const SLOWEST_RETRY_MS: u32 = 300_000;
const LONGEST_WAIT_SECONDS: u32 = 3600;

/// Doubles with each failure. The spread keeps a class from coming back all at once.
pub fn delay_ms(failures: u32, retry_after: u32, chance: u64) -> u32 {
    let backoff = (FIRST_RETRY_MS << failures.min(10)).min(SLOWEST_RETRY_MS);
    backoff.max(retry_after.min(LONGEST_WAIT_SECONDS) * 1000) + chance as u32 % (backoff / 2)
}

/// With `Ok`, the row has had its verdict.
pub async fn send(member: &Rc<Member>, ledger: &Ledger, game: &str, row: &str) -> Result<(), Failure> {
    let (verdict, ticket) = match Submission::parse(row) {
        Some(Submission::Score(entry, record)) => (submit(member, ledger, game, &entry, &record).await, entry.ticket),
        Some(Submission::GiveBack(ticket)) => {
            (tickets::give_back(member, ledger, &ticket).await.map(|()| None), Some(ticket))
        }
        Some(Submission::Claim(board)) => (claim(member, ledger, game, &board).await.map(|()| None), None),
        None => (Ok(None), None),
    };
    let (rank, refusal) = match verdict {
        Ok(rank) => (rank, None),
        Err(Failure::Refused(code)) => (None, Some(code)),
        Err(failure) => return Err(failure),
    };
    // Meanwhile the game may have gone on and ended again.
    if ledger.get(Folder::Outbox, game).as_deref() == Some(row) {
        let mut changes = vec![(Folder::Outbox, game, None)];
        let entry = ledger.entry(game).filter(|_| rank.is_some() || refusal.is_some());
        changes
            .extend(entry.map(|entry| (Folder::Games, game, Some(Entry { rank, refusal, ..entry }.json().finish()))));
        changes.extend(ticket.as_deref().map(|ticket| (Folder::Tickets, ticket, None)));
        ledger.change(&changes);
    }
    Ok(())
}

/// Gives the player's rank.
async fn submit(
    member: &Rc<Member>,
    ledger: &Ledger,
    game: &str,
    entry: &Entry,
    record: &str,
) -> Result<Option<u64>, Failure> {
    let body = match &entry.ticket {
        Some(ticket) => Object::new().string("ticket", ticket),
        None if entry.board.is_level() => Object::new().string("board", entry.board.as_str()),
        None => Object::new()
            .string("ticket", &daily_ticket(member, ledger, &entry.board).await?)
            .string("game", entry.played_as.as_deref().unwrap_or(game)),
    };
    let answer = member.request(Some(&ledger.account), ("POST", "scores"), Some(body.raw("record", record))).await?;
    Ok(answer.json().get_u64("rank"))
}

async fn claim(member: &Rc<Member>, ledger: &Ledger, game: &str, board: &BoardId) -> Result<(), Failure> {
    let path = ["tickets/", &daily_ticket(member, ledger, board).await?, "/game"].concat();
    member.request(Some(&ledger.account), ("PUT", &path), Some(Object::new().string("game", game))).await.map(drop)
}

async fn daily_ticket(member: &Rc<Member>, ledger: &Ledger, board: &BoardId) -> Result<String, Failure> {
    match ledger.get(Folder::DailyTickets, board.as_str()) {
        Some(ticket) => Ok(ticket),
        None => tickets::ask_for_daily(member, ledger, board).await,
    }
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

//! Keeps tickets at hand, within the server's limit on unused ones.

use super::ledger::{Folder, Ledger, Submission, Ticket};
use super::member::Member;
use super::syncer;
use super::syncing::SyncState;
use crate::api::{Answer, Failure};
use crate::game::SavedGame;
use gezi_json::{Json, Object};
use gezi_protocol::BoardId;
use std::rc::Rc;

/// For the board in play: the untouched game's, and the next one's.
const FREE: usize = 2;
/// Short of the server's ten, to leave some for dailies and another device.
const MOST_HELD: usize = 8;
/// Stands for the id of a daily's try that was made on another device.
pub const ELSEWHERE: &str = "elsewhere";

/// Fetches one ticket if the board lacks any, and says whether it did.
pub async fn add_one(member: &Rc<Member>, ledger: &Ledger, board: &BoardId) -> Result<bool, Failure> {
    let held = ledger.tickets();
    if held.iter().filter(|ticket| ticket.is_free_for(board)).count() >= FREE
        || (held.len() >= MOST_HELD && !release_one(member, ledger, board).await?)
    {
        return Ok(false);
    }
    keep(ledger, &request(member, ledger, board).await?).map(|()| true)
}

/// Fetches a ticket for a board that has no free one and is not in play yet, which is worth giving up no other for.
pub async fn add_ahead(member: &Rc<Member>, ledger: &Ledger, board: &BoardId) -> Result<(), Failure> {
    let held = ledger.tickets();
    if held.len() >= MOST_HELD || held.iter().any(|ticket| ticket.is_free_for(board)) {
        return Ok(());
    }
    keep(ledger, &ask(member, ledger, board).await?)
}

fn keep(ledger: &Ledger, answer: &Answer) -> Result<(), Failure> {
    let ticket = Ticket::from_json(answer.json()).ok_or(Failure::Away(0))?;
    ledger.change(&[(Folder::Tickets, &ticket.id, Some(ticket.to_json()))]);
    Ok(())
}

/// Asks for a daily's one ticket, and so learns whether another device has made the day's try.
pub async fn ask_for_daily(member: &Rc<Member>, ledger: &Ledger, board: &BoardId) -> Result<String, Failure> {
    let answer = request(member, ledger, board).await?;
    let ticket = Ticket::from_json(answer.json()).ok_or(Failure::Away(0))?;
    if ledger.get(Folder::DailyTickets, board.as_str()).as_ref() != Some(&ticket.id) {
        ledger.change(&[(Folder::DailyTickets, board.as_str(), Some(ticket.id.clone()))]);
    }
    let is_spent = ticket.game.is_some() || answer.json().get_bool("used") == Some(true);
    if is_spent && ledger.get(Folder::DailyGames, board.as_str()).is_none() {
        ledger.change(&[(Folder::DailyGames, board.as_str(), Some(ELSEWHERE.into()))]);
    }
    Ok(ticket.id)
}

pub async fn give_back(member: &Rc<Member>, ledger: &Ledger, ticket: &str) -> Result<(), Failure> {
    member.request(Some(&ledger.account), ("DELETE", &["tickets/", ticket].concat()), None).await.map(drop)
}

/// Finds the tickets that another device has given back. A free one is forgotten before a game is spent on it, and a
/// game that is on one learns that it is no longer ranked.
pub async fn drop_void(member: &Rc<Member>, ledger: &Ledger) -> Result<(), Failure> {
    let mut void = ledger.tickets();
    let unused = unused(member, ledger).await?;
    void.retain(|ticket| unused.iter().all(|valid| valid.id != ticket.id));
    for ticket in ledger.tickets().into_iter().filter(|ticket| void.iter().any(|void| void.id == ticket.id)) {
        let forget = (Folder::Tickets, &*ticket.id, None);
        match ticket.game.as_ref().and_then(|game| Some((game, ledger.entry(game)?))) {
            // It has been sent meanwhile.
            Some((_, entry)) if entry.queued > 0 => {}
            Some((game, mut entry)) => {
                entry.refusal = Some("no_such_ticket".into());
                ledger.change(&[(Folder::Games, game, Some(entry.json().finish())), forget]);
                syncer::after_change(member);
            }
            None => ledger.change(&[forget]),
        }
    }
    Ok(())
}

async fn ask(member: &Rc<Member>, ledger: &Ledger, board: &BoardId) -> Result<Answer, Failure> {
    let body = Object::new().string("board", board.as_str());
    member.request(Some(&ledger.account), ("POST", "tickets"), Some(body)).await
}

/// Asks again after making room, if the player has too many.
async fn request(member: &Rc<Member>, ledger: &Ledger, board: &BoardId) -> Result<Answer, Failure> {
    let answer = match ask(member, ledger, board).await {
        Err(failure) if failure.is("too_many_tickets") && make_room(member, ledger, board).await? => {
            ask(member, ledger, board).await
        }
        answer => answer,
    };
    // Sent games free their tickets, so this refusal passes.
    answer.map_err(|failure| if failure.is("too_many_tickets") { Failure::Away(0) } else { failure })
}

/// The tickets that the server counts against the player, oldest first.
async fn unused(member: &Rc<Member>, ledger: &Ledger) -> Result<Vec<Ticket>, Failure> {
    let answer = member.request(Some(&ledger.account), ("GET", "tickets"), None).await?;
    let tickets = answer.json().get("tickets").and_then(Json::items).ok_or(Failure::Away(0))?;
    Ok(tickets.filter_map(Ticket::from_json).collect())
}

/// Gives back the ticket that will be missed least, and says whether there is room by now.
async fn make_room(member: &Rc<Member>, ledger: &Ledger, board: &BoardId) -> Result<bool, Failure> {
    // A ticket that looks lost may be on its way here, with its game.
    syncer::now(member.clone()).await;
    if matches!(
        syncer::status(member).state,
        SyncState::Working | SyncState::Offline | SyncState::NotStored | SyncState::OtherPlayer(_)
    ) {
        return Ok(false);
    }
    let (unused, today) = (unused(member, ledger).await?, member.storage.clock().today());
    let is_old = |ticket: &&Ticket| ticket.board.date().is_some_and(|day| day < today);
    let old_dailies = || unused.iter().filter(is_old).filter(|ticket| !is_needed(ledger, &ticket.board));
    let held = ledger.tickets();
    let has_spare = held.iter().any(|ticket| ticket.game.is_none() && ticket.board != *board);
    // Lost with an answer or with a browser's storage, or else another device's, perhaps with a game on it.
    let is_stray = |ticket: &&Ticket| ticket.board.date().is_none() && held.iter().all(|own| own.id != ticket.id);
    let missed_least = match old_dailies().find(|ticket| ticket.game.is_none()) {
        None if has_spare => None,
        // A ticket in reserve is not worth anybody's game.
        None if held.iter().any(|ticket| ticket.is_free_for(board)) => return Ok(false),
        // The newest stray is the likeliest to be another device's reserve.
        None => unused.iter().rfind(is_stray).or(old_dailies().next()),
        never_begun => never_begun,
    };
    let Some(ticket) = missed_least else { return release_one(member, ledger, board).await };
    if ticket.board.date().is_some() {
        ledger.change(&[(Folder::DailyTickets, ticket.board.as_str(), None)]);
    }
    give_back(member, ledger, &ticket.id).await.map(|()| true)
}

/// Whether a daily's try is under way here, or waits to be sent.
fn is_needed(ledger: &Ledger, board: &BoardId) -> bool {
    let Some(game) = ledger.get(Folder::DailyGames, board.as_str()) else { return false };
    let waits = ledger.get(Folder::Outbox, &game).and_then(|row| Submission::parse(&row));
    matches!(waits, Some(Submission::Score(..))) || ledger.entry(&game).is_some_and(|entry| entry.refusal.is_none())
}

/// Frees a ticket of another board, and says whether that is done by now.
async fn release_one(member: &Rc<Member>, ledger: &Ledger, board: &BoardId) -> Result<bool, Failure> {
    let mut others = ledger.tickets();
    others.retain(|ticket| ticket.board != *board);
    if let Some(free) = others.iter().find(|ticket| ticket.game.is_none()) {
        ledger.change(&[(Folder::Tickets, &free.id, None)]);
        // Another tab may have begun a game on it, and then that change is refused.
        member.storage.settled().await;
        member.reload().await.map_err(|_| Failure::Away(0))?;
        if ledger.get(Folder::Tickets, &free.id).is_some() {
            return Ok(false);
        }
        return match give_back(member, ledger, &free.id).await {
            Ok(()) | Err(Failure::Refused(_)) => Ok(true),
            Err(failure) => Err(failure),
        };
    }
    // Each has a game under way. Sent as it stands, one frees its ticket and can still go on.
    let Some(id) = others.into_iter().find_map(|ticket| ticket.game) else { return Ok(false) };
    member.storage.settled().await;
    let game = SavedGame::load(&member.storage, &id).await.ok().flatten();
    if let Some((game, entry)) = game.zip(ledger.entry(&id))
        && !(game.marks.assisted || game.is_blank() || entry.queued > 0)
    {
        ledger.queue(entry, &game);
    }
    Ok(false)
}

//! Keeps tickets at hand, within the server's limit on unused ones.

use super::account::Account;
use super::api::{self, Failure};
use super::ledger::{self, DAILY_TICKETS, Entry, TICKETS, Ticket};
use super::{boards, outbox, referee};
use crate::browser::time;
use crate::storage::saved_game::SavedGame;
use crate::storage::{self, Write};
use gezi_json::{Json, Object};
use std::cell::{Cell, RefCell};

/// For the board in play: the untouched game's, and the next one's.
const FREE: usize = 2;
/// Short of the server's ten, to leave some for dailies and another device.
const MOST_HELD: usize = 8;
const CHECK_EVERY_MS: f64 = 60_000.0;

thread_local! {
    static WANTED: RefCell<Option<String>> = const { RefCell::new(None) };
    static STOCKING: Cell<bool> = const { Cell::new(false) };
    static NEXT_CHECK: Cell<f64> = const { Cell::new(0.0) };
}

/// Fetches what a board lacks. If that fails, the next game asks again.
pub async fn stock(board: String) {
    WANTED.set(Some(board));
    if STOCKING.replace(true) {
        return;
    }
    while let (Some(board), Some(account)) = (WANTED.take(), Account::current()) {
        drop_void(&account).await;
        for _ in 0..FREE {
            if add_one(&account, &board).await.is_none() {
                break;
            }
        }
    }
    STOCKING.set(false);
}

async fn add_one(account: &Account, board: &str) -> Option<()> {
    let held = Ticket::all(account).await;
    if held.iter().filter(|ticket| ticket.is_free_for(board)).count() >= FREE
        || (held.len() >= MOST_HELD && !release_one(account, board).await)
    {
        return None;
    }
    let ticket = request(account, board).await;
    if let Ok(ticket) = ticket.as_ref().map(|ticket| ticket.write(account)) {
        account.is_current().then(|| ledger::commit(Some((ticket.key.clone(), None)), vec![ticket]))?;
    }
    referee::refresh(false);
    ticket.ok().map(drop)
}

/// The one ticket of a daily.
pub async fn daily(account: &Account, board: &str) -> Result<String, Failure> {
    let key = ledger::key(account, DAILY_TICKETS, board);
    if let Some(ticket) = storage::read_one(&key).await {
        return Ok(ticket);
    }
    let ticket = request(account, board).await?.id;
    if account.is_current() {
        ledger::commit(None, vec![Write::row(key, Some(ticket.clone()))]);
    }
    Ok(ticket)
}

pub async fn give_back(account: &Account, ticket: &str) -> Result<(), Failure> {
    api::delete(account, &["tickets/", ticket].concat()).await.map(drop)
}

async fn request(account: &Account, board: &str) -> Result<Ticket, Failure> {
    let ask = || api::post(Some(account), "tickets", Object::new().string("board", board));
    let answer = match ask().await {
        Err(failure) if failure.is("too_many_tickets") && make_room(account, board).await? => ask().await,
        answer => answer,
    };
    match answer {
        // Sent games free their tickets, so this refusal passes.
        Err(failure) if failure.is("too_many_tickets") => Err(Failure::Away(0)),
        answer => Ticket::from_json(answer?.json()).ok_or(Failure::Away(0)),
    }
}

/// The tickets that the server counts against the player, oldest first.
async fn unused(account: &Account) -> Result<Vec<Ticket>, Failure> {
    let answer = api::get(Some(account), "tickets").await?;
    let tickets = answer.json().get("tickets").and_then(Json::items).ok_or(Failure::Away(0))?;
    Ok(tickets.filter_map(Ticket::from_json).collect())
}

/// Forgets free tickets that another device has given back, before a game is spent on one.
async fn drop_void(account: &Account) {
    let mut free = Ticket::all(account).await;
    free.retain(|ticket| ticket.game.is_none());
    if free.is_empty() || time::now() < NEXT_CHECK.get() {
        return;
    }
    NEXT_CHECK.set(time::now() + CHECK_EVERY_MS);
    let Ok(unused) = unused(account).await else { return };
    free.retain(|ticket| unused.iter().all(|valid| valid.id != ticket.id));
    free.iter().for_each(|void| forget(account, void));
    referee::refresh(false);
}

fn forget(account: &Account, ticket: &Ticket) {
    ledger::commit(ticket.guard(account), vec![Write::row(ledger::key(account, TICKETS, &ticket.id), None)]);
}

/// Gives back the ticket that will be missed least, and says whether there is room by now.
async fn make_room(account: &Account, board: &str) -> Result<bool, Failure> {
    let (unused, held) = (unused(account).await?, Ticket::all(account).await);
    for ticket in unused.iter().filter(|ticket| boards::date(&ticket.board).is_some_and(|day| day != time::today())) {
        if !outbox::has_game_for(account, &ticket.board).await {
            ledger::commit(None, vec![Write::row(ledger::key(account, DAILY_TICKETS, &ticket.board), None)]);
            return give_back(account, &ticket.id).await.map(|()| true);
        }
    }
    // Lost with an answer or with a browser's storage, or else another device's, perhaps with a game on it.
    let is_stray =
        |ticket: &&Ticket| boards::date(&ticket.board).is_none() && held.iter().all(|own| own.id != ticket.id);
    let has_spare = held.iter().any(|ticket| ticket.game.is_none() && ticket.board != board);
    if !has_spare && held.iter().any(|ticket| ticket.is_free_for(board)) {
        // A ticket in reserve is not worth anybody's game.
        return Ok(false);
    }
    // The newest is the likeliest to be another device's reserve.
    match unused.iter().rfind(is_stray).filter(|_| !has_spare) {
        Some(stray) => give_back(account, &stray.id).await.map(|()| true),
        None => Ok(release_one(account, board).await),
    }
}

/// Frees a ticket of another board, and says whether that is done by now.
async fn release_one(account: &Account, board: &str) -> bool {
    let mut others = Ticket::all(account).await;
    others.retain(|ticket| ticket.board != board);
    if let Some(free) = others.iter().find(|ticket| ticket.game.is_none()) {
        forget(account, free);
        return !matches!(give_back(account, &free.id).await, Err(Failure::Away(_) | Failure::SignedOut));
    }
    // Each has a game under way. Sent as it stands, one frees its ticket and can still go on.
    if let Some(Ticket { id, board, game: Some(game), .. }) = others.into_iter().next() {
        let mut entry = Entry { board, ticket: Some(id), ..Entry::default() };
        match SavedGame::load(&game).await.filter(|saved| !saved.marks.assisted) {
            Some(saved) => outbox::add(account, &mut entry, &saved),
            None => outbox::withdraw(account, &entry, &game),
        }
    }
    false
}

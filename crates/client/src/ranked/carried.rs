//! How a ranked game stays ranked when it is synced to another device: its entry and its ticket travel with it.

use super::ledger::{Entry, Folder, Ledger, Submission, Ticket};
use super::tickets::ELSEWHERE;
use crate::key::GameId;
use crate::sync::{Arrival, Ranks};
use gezi_json::Json;

/// The entries of the games that are played on this device.
pub fn ranks(ledger: &Ledger) -> Ranks {
    let entries = ledger
        .games()
        .into_iter()
        .filter_map(|id| Some((portable(ledger, &id).filter(|entry| !entry.is_elsewhere)?, id)));
    entries.map(|(entry, id)| (id, entry.json().finish())).collect()
}

/// A score that waits in this device's outbox counts as unsent, so whoever has the game may send it.
fn portable(ledger: &Ledger, id: &GameId) -> Option<Entry> {
    let (entry, waiting) = (ledger.entry(id)?, ledger.get(Folder::Outbox, id).and_then(|row| Submission::parse(&row)));
    Some(if matches!(waiting, Some(Submission::Score(..))) {
        Entry { queued: 0, is_final: false, ..entry }
    } else {
        entry
    })
}

pub fn adopt(ledger: &Ledger, arrival: &Arrival) {
    let id = &arrival.id;
    if let Some((own, entry)) = arrival.parted.as_ref().zip(portable(ledger, id)) {
        let played_as = entry.played_as.clone().or_else(|| Some(String::from(&**id)));
        hold(ledger, own, &Entry { played_as, ..entry }, arrival, Some(id));
    }
    if arrival.is_same && ledger.entry(id).is_some() {
        return;
    }
    let entry = arrival.rank.as_ref().and_then(|rank| Entry::from_json(Json::parse(rank).ok()?));
    // The other device may not have heard what this one has sent, or may have lost its entries by signing out.
    let knows_more = |own: &Entry| match &entry {
        Some(theirs) => arrival.parted.is_none() && own.queued > theirs.queued && own.refusal.is_none(),
        None => !arrival.has_moved && arrival.is_seated_here,
    };
    let entry = ledger.entry(id).filter(knows_more).or(entry);
    if let Some(sent) = entry.as_ref().filter(|entry| entry.queued > 0 && entry.refusal.is_none()) {
        outrun_rivals(ledger, id, sent);
    }
    let Some(entry) = entry.filter(|_| arrival.is_seated_there) else {
        // The device that replaced it sends it.
        let held = ledger.tickets().into_iter().filter(|ticket| ticket.game.as_ref() == Some(id));
        held.for_each(|ticket| ledger.change(&[(Folder::Tickets, &ticket.id, None)]));
        return ledger.change(&[(Folder::Games, id, None)]);
    };
    hold(ledger, id, &Entry { is_elsewhere: !arrival.is_seated_here, ..entry }, arrival, None);
}

/// Enters a game with what it plays on, which it may take over from its `former` id.
fn hold(ledger: &Ledger, id: &GameId, entry: &Entry, arrival: &Arrival, former: Option<&GameId>) {
    ledger.set_entry(id, entry);
    let is_free = |holder: Option<&str>| {
        holder.is_none_or(|holder| {
            [&**id, ELSEWHERE].contains(&holder) || former.is_some_and(|former| **former == *holder)
        })
    };
    if let Some(ticket) = &entry.ticket {
        let holder = ledger.tickets().into_iter().find(|held| held.id == *ticket).and_then(|held| held.game);
        let unused = Ticket {
            id: ticket.clone(),
            board: entry.board.clone(),
            record: arrival.opening.clone(),
            game: Some(id.clone()),
        };
        if is_free(holder.as_deref()) {
            ledger.change(&[(
                Folder::Tickets,
                ticket,
                (entry.queued == 0 && entry.refusal.is_none()).then(|| unused.to_json()),
            )]);
        }
    } else if entry.board.date().is_some() && is_free(ledger.get(Folder::DailyGames, entry.board.as_str()).as_deref()) {
        ledger.change(&[(Folder::DailyGames, entry.board.as_str(), Some(String::from(&**id)))]);
    }
}

/// A game has been sent, so another way of it that goes on here can no longer count.
fn outrun_rivals(ledger: &Ledger, sent: &GameId, entry: &Entry) {
    for id in ledger.games().iter().filter(|&id| id != sent && !entry.board.is_level()) {
        let is_rival =
            |rival: &Entry| (&rival.board, &rival.ticket) == (&entry.board, &entry.ticket) && rival.queued == 0;
        if let Some(rival) = ledger.entry(id).filter(is_rival) {
            hold_refusal(ledger, id, rival);
        }
    }
}

fn hold_refusal(ledger: &Ledger, id: &GameId, entry: Entry) {
    entry.ticket.iter().for_each(|ticket| ledger.change(&[(Folder::Tickets, ticket, None)]));
    ledger.set_entry(id, &Entry { refusal: Some("ticket_used".into()), ..entry });
}

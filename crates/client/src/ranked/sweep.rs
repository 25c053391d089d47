//! Works out from the stored games which of the ranked ones are due. So it does not matter by which route, in which tab or
//! in which visit a game ended or left its slot.

use super::ledger::{Entry, Folder, Ledger};
use crate::game::{Head, SavedGame};
use crate::key::{GameId, Table};
use crate::slot::Seating;
use crate::storage::{NotRead, Storage};

/// After so long, a game that storage has never had is given up.
const UNSAVED_MS: u64 = 86_400_000;

/// Queues the games that have ended or been replaced, withdraws those that had help, and forgets those out of reach.
pub async fn sweep(storage: &Storage, ledger: &Ledger) -> Result<(), NotRead> {
    // Taken before the slots are read, so that no entry is newer than they are.
    let games = ledger.games();
    if games.is_empty() {
        return Ok(());
    }
    // A save that another tab's has overtaken must not be taken for the game.
    storage.settled().await;
    if !storage.read(&Table::Unmerged.key("")).await?.is_empty() {
        // Their merge asks for another sweep.
        return Ok(());
    }
    let slots: Vec<Seating> = Seating::all(&storage.read(&Table::Slot.key("")).await?).map(|slot| slot.1).collect();
    for id in games {
        let is_seated = slots.iter().any(|slot| slot.game == id);
        match ledger.entry(&id).filter(|entry| entry.is_elsewhere) {
            Some(entry) if is_seated => ledger.set_entry(&id, &Entry { is_elsewhere: false, ..entry }),
            // No move can count any more, so nothing is to be kept for its return.
            Some(entry) if entry.is_final || entry.refusal.is_some() => {}
            Some(_) => continue,
            None => {}
        }
        if let Some(entry) = ledger.entry(&id).filter(|entry| !entry.is_final && entry.refusal.is_none()) {
            let head = Head::load(storage, &id).await?;
            // The entry is stored apart from the game, whose first move may still wait in another tab.
            let is_unsaved = head.as_ref().is_none_or(|head| head.length == 0 && !head.marks.assisted);
            if is_unsaved && storage.clock().timestamp().saturating_sub(entry.time) < UNSAVED_MS {
                continue;
            }
            conclude(storage, ledger, &id, head, is_seated).await?;
        }
        // Once a game cannot be brought back its seed is free to share, so no more of it may be sent.
        let is_within_reach = is_seated || slots.iter().any(|slot| slot.previous.as_ref() == Some(&id));
        if !is_within_reach && ledger.get(Folder::Outbox, &id).is_none() && ledger.entry(&id).is_some() {
            ledger.change(&[(Folder::Games, &id, None)]);
        }
    }
    Ok(())
}

async fn conclude(
    storage: &Storage,
    ledger: &Ledger,
    id: &GameId,
    head: Option<Head>,
    is_seated: bool,
) -> Result<(), NotRead> {
    let queued = ledger.entry(id).map_or(0, |entry| entry.queued);
    // The head settles most cases without a replay.
    let has_nothing_new = |head: &Head| head.marks.assisted || head.cursor as u64 <= queued;
    let goes_on = |head: &Head| is_seated && head.has_ended == Some(false) && !head.marks.assisted;
    if head.is_some_and(|head| goes_on(&head) || (queued > 0 && has_nothing_new(&head))) {
        return Ok(());
    }
    let game = SavedGame::load(storage, id).await?.filter(|game| !game.marks.assisted);
    let Some(entry) = ledger.entry(id).filter(|entry| entry.refusal.is_none()) else { return Ok(()) };
    match game {
        Some(game) if is_seated && !game.has_ended() => {}
        Some(game) if entry.queued > 0 && entry.queued >= game.session().cursor() as u64 => {}
        Some(game) if is_worth_sending(&entry, &game) => ledger.queue(entry, &game),
        _ if entry.queued == 0 => ledger.withdraw(&entry, id),
        _ => {}
    }
    Ok(())
}

/// A game that was replaced before it scored gives its ticket back instead. A daily's try is spent in any case.
fn is_worth_sending(entry: &Entry, game: &SavedGame) -> bool {
    let scored = game.session().game().score() > 0 || entry.queued > 0 || entry.ticket.is_none();
    !game.is_blank() && (game.has_ended() || (scored && !entry.board.is_puzzle()))
}

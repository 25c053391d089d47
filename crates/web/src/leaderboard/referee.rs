//! Follows the game on the play screen: deals it a ticket, sends it when it ends, and shows how it stands.
//!
//! Storage has the truth, which tabs share. The referee holds a copy so that it can answer at once, and is made
//! anew whenever that copy may be out of date.

use super::account::Account;
use super::api::Failure;
use super::ledger::{self, DAILY_GAMES, Entry, Ticket};
use super::{boards, outbox, text, tickets};
use crate::browser::spawn;
use crate::language::count;
use crate::play::{self, Origin, Place, Referee, Standing};
use crate::storage::saved_game::SavedGame;
use crate::storage::{self, Write};
use crate::ui::toast;
use gezi_rules::Session;
use std::cell::RefCell;

thread_local! {
    /// A daily for which the server hands out no ticket.
    static CLOSED: RefCell<String> = const { RefCell::new(String::new()) };
}

enum Admission {
    /// A game counts if it plays the seed of one of these.
    Tickets(Vec<Ticket>),
    /// Only the first game of a daily counts, or of a daily level the first solution. Says whether that is to come.
    FirstGame(bool),
    /// Every solution of a level counts.
    Solution,
}

struct Judge {
    account: Account,
    board: String,
    admission: Admission,
    /// The game to which `entry` belongs.
    game: String,
    entry: Option<Entry>,
}

pub fn refresh(restock: bool) {
    spawn(async move {
        while let Some((place, game)) = play::with_table(|table| (table.place.clone(), table.saved.id.clone())) {
            let revision = ledger::revision();
            let judge = Judge::read(&place, &game).await;
            let is_current = play::with_table(|table| table.saved.id.clone()) == Some(game);
            if is_current && revision == ledger::revision() {
                return install(&place, judge, restock);
            }
        }
    });
}

fn install(place: &Place, judge: Option<Judge>, restock: bool) {
    if let Some(judge) = judge.as_ref().filter(|_| restock) {
        judge.restock();
    }
    let ticketed = judge.as_ref().and_then(|judge| {
        let untouched = play::with_table(|table| {
            (table.saved.is_blank() && !table.saved.marks.assisted).then(|| table.session().clone())
        })
        .flatten()
        .map(|session| judge.free_ticket(&SavedGame::new(String::new(), session, Default::default())).is_none());
        judge.deal(None).filter(|_| untouched == Some(true))
    });
    let has_chance = place.game.has_chance;
    play::with_table(move |table| {
        if judge.is_none() {
            table.standing.show_words(crate::text::leaderboard());
            let unranked = Account::current().is_some() && has_chance;
            show_badge(&table.standing, unranked.then_some(false));
        }
        table.standing.appoint(judge.map(|judge| Box::new(judge) as _), &table.saved);
    });
    ticketed.into_iter().for_each(play::swap_untouched);
}

impl Judge {
    /// `None` if nobody has joined, or the place has no board.
    async fn read(place: &Place, game: &str) -> Option<Judge> {
        let (account, board) = (Account::current()?, boards::of(place)?);
        let admission = match place.origin {
            Origin::Daily(_) => {
                let first = storage::read_one(&ledger::key(&account, DAILY_GAMES, &board)).await;
                Admission::FirstGame(first.is_none() && CLOSED.with_borrow(|closed| *closed != board))
            }
            _ if boards::has_levels(place.game) => Admission::Solution,
            _ => {
                let mut tickets = Ticket::all(&account).await;
                tickets.retain(|ticket| ticket.is_free_for(&board));
                Admission::Tickets(tickets)
            }
        };
        Some(Judge { entry: Entry::load(&account, game).await, game: game.into(), account, board, admission })
    }

    fn restock(&self) {
        let (account, board) = (self.account.clone(), self.board.clone());
        match self.admission {
            Admission::Tickets(_) => spawn(tickets::stock(board)),
            // Fetched now, the ticket lets a game be sent even after its day.
            Admission::FirstGame(true) => spawn(async move {
                if let Err(Failure::Refused(_)) = tickets::daily(&account, &board).await {
                    CLOSED.set(board);
                }
                refresh(false);
            }),
            _ => {}
        }
    }

    fn is_level(&self) -> bool {
        boards::stem(&self.board).is_some()
    }

    fn free_ticket(&self, game: &SavedGame) -> Option<usize> {
        let Admission::Tickets(free) = &self.admission else { return None };
        free.iter().position(|ticket| ticket.record.seed() == game.session().opening().seed())
    }

    /// Whether the game is ranked, or will be with its first move.
    fn counts(&self, game: &SavedGame) -> bool {
        let to_come = matches!(self.admission, Admission::FirstGame(true)) || self.free_ticket(game).is_some();
        let in_time = game.is_blank() || (self.is_level() && !game.has_ended());
        let admitted = self.entry.as_ref().map_or(to_come && in_time, |entry| entry.refusal.is_none());
        admitted && !game.marks.assisted
    }

    /// Makes an entry for a game that has just been touched, or for a level that has just been solved.
    fn admit(&mut self, game: &SavedGame, standing: &Standing) -> Option<Entry> {
        let (account, free) = (&self.account, self.free_ticket(game));
        let mut entry = Entry { board: self.board.clone(), ..Entry::default() };
        // What lay on the table may be the work of whoever sat here before.
        let is_due = if self.is_level() {
            game.has_ended() && !game.marks.assisted && standing.has_moved(game)
        } else {
            standing.began_here()
        };
        match &mut self.admission {
            Admission::Solution => is_due.then_some(())?,
            Admission::FirstGame(to_come) => {
                (*to_come && is_due).then(|| *to_come = false)?;
                let key = ledger::key(account, DAILY_GAMES, &self.board);
                let writes = vec![Write::row(key.clone(), Some(game.id.clone())), entry.write(account, &game.id)];
                ledger::commit(Some((key, None)), writes);
            }
            Admission::Tickets(tickets) => {
                let mut ticket = tickets.remove(free?);
                let guard = ticket.guard(account);
                (ticket.game, entry.ticket) = (Some(game.id.clone()), Some(ticket.id.clone()));
                ledger::commit(guard, vec![ticket.write(account), entry.write(account, &game.id)]);
                self.restock();
            }
        }
        Some(entry)
    }

    /// Sends what the server has not had. A game that does not count gives its ticket back instead.
    fn conclude(&mut self, game: &SavedGame, counts: bool) {
        let Some(entry) = &mut self.entry else { return };
        if counts && entry.queued < game.session().cursor() as u64 {
            outbox::add(&self.account, entry, game);
        } else if !counts && entry.queued == 0 {
            outbox::withdraw(&self.account, entry, &game.id);
            self.entry = None;
        }
    }

    fn show(&self, game: &SavedGame, standing: &Standing) {
        show_badge(standing, (!matches!(self.admission, Admission::Solution)).then(|| self.counts(game)));
        let words = match self.entry.as_ref().filter(|_| game.has_ended() && !game.marks.assisted) {
            Some(Entry { rank: Some(rank), .. }) => count(text::your_rank(), &[*rank]),
            Some(Entry { refusal: Some(code), .. }) => text::refusal(code),
            Some(_) if outbox::is_stalled() => text::not_sent_yet().into(),
            _ => crate::text::leaderboard().into(),
        };
        if standing.show_words(&words) && self.entry.as_ref().is_some_and(|entry| entry.rank.is_some()) {
            toast::announce(&words);
        }
        standing.lead_to(&crate::route::to(&["leaderboard", &self.board]));
    }
}

impl Referee for Judge {
    fn deal(&self, replaced: Option<&SavedGame>) -> Option<Session> {
        let Admission::Tickets(free) = &self.admission else { return None };
        let seed = replaced.map(|game| game.session().opening().seed());
        let ticket = free.iter().find(|ticket| Some(ticket.record.seed()) != seed).or(free.first())?;
        Session::replay(&ticket.record).ok()
    }

    fn follow(&mut self, game: &SavedGame, standing: &Standing) {
        if self.game != game.id {
            (self.game, self.entry) = (game.id.clone(), None);
            // A game that was brought back may have an entry.
            refresh(true);
            if !game.is_blank() {
                return;
            }
        }
        let unchanged = self.entry.as_ref().is_some_and(|_| !game.has_ended() && !game.marks.assisted);
        if !unchanged && (!game.is_blank() || game.marks.assisted) {
            self.entry = self.entry.take().or_else(|| self.admit(game, standing));
            if game.has_ended() || game.marks.assisted {
                self.conclude(game, !game.marks.assisted);
            }
        }
        self.show(game, standing);
    }

    fn abandon(&mut self, game: &SavedGame) {
        if self.game == game.id && !game.has_ended() && !game.marks.assisted {
            self.conclude(game, game.session().game().score() > 0);
        }
    }

    fn withholds_links(&self, game: &SavedGame) -> bool {
        // A daily's start is no secret.
        self.counts(game) && !game.has_ended() && (!game.is_blank() || self.free_ticket(game).is_some())
    }
}

fn show_badge(standing: &Standing, ranked: Option<bool>) {
    let words = ranked.map(|ranked| if ranked { text::ranked() } else { text::unranked() });
    standing.show_badge(words, ranked == Some(true));
}

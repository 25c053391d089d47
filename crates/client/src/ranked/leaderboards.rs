//! What the page can ask of the leaderboards: joining, the account, boards and replays.

use super::account::Account;
use super::boards::Boards;
use super::chores::{Chore, Chores};
use super::ledger::{Folder, Ledger, Submission};
use super::member::Member;
use super::progress::Progress;
use super::referee::Referee;
use super::{earlier, tickets};
use crate::api::{Answer, Failure};
use crate::client::Client;
use crate::game::SavedGame;
use crate::platform::Http;
use crate::rank::{InPlay, RankStatus, Ranker};
use crate::slot::Slot;
use crate::start::StartingPoint;
use crate::storage::NotRead;
use gezi_json::Object;
use gezi_protocol::BoardId;
use gezi_rules::{GameKind, Record, Session};
use std::any::Any;
use std::rc::Rc;

/// What the page knows of the server that served it.
pub struct Site {
    pub http: Box<dyn Http>,
    /// The name of the note that holds the account. Sites that share an origin share their notes, but not their servers.
    pub account_note: String,
    pub host_presets: Vec<Record>,
}

/// A handle, which is cheap to clone.
#[derive(Clone)]
pub struct Leaderboards(Rc<Referee>);

impl Leaderboards {
    /// The client's leaderboards. The first call sets them up, and sends what waits from an earlier visit.
    pub fn of(client: &Client, site: impl FnOnce() -> Site) -> Leaderboards {
        if let Some(referee) = client.ranker().and_then(|ranker| (ranker.clone() as Rc<dyn Any>).downcast().ok()) {
            return Leaderboards(referee);
        }
        let Site { http, account_note, host_presets } = site();
        let chores = Chores::new(Member::new(client.storage(), http, account_note));
        let referee = Rc::new(Referee { boards: Boards::new(host_presets), chores, last_solution: Default::default() });
        client.set_ranker(referee.clone());
        referee.hear();
        Leaderboards(referee)
    }

    pub(super) fn member(&self) -> &Rc<Member> {
        &self.0.chores.member
    }

    pub fn account(&self) -> Option<Account> {
        self.member().account()
    }

    pub fn progress(&self) -> Progress {
        Progress(self.member().clone())
    }

    /// The network is back, or may be.
    pub fn try_again(&self) {
        [Chore::Send, Chore::Stock].into_iter().for_each(|chore| self.0.chores.start(chore));
    }

    /// The board of the games that start there, if they have one. For a level, the one by moves.
    pub fn board_of(&self, start: &StartingPoint) -> Option<BoardId> {
        self.0.boards.of(start)
    }

    /// The ranked setups of a game: the built-in ones, then those that only the host has.
    pub fn modes(&self, kind: &'static GameKind) -> Vec<(BoardId, Session)> {
        self.0.boards.modes(kind)
    }

    /// Reads a board or a replay, as the player if they are signed in.
    pub async fn get(&self, path: &str) -> Result<Answer, Failure> {
        match self.member().request(self.account().as_ref(), ("GET", path), None).await {
            Err(Failure::SignedOut) => self.member().request(None, ("GET", path), None).await,
            answer => answer,
        }
    }

    /// Gives the recovery code.
    pub async fn join(&self, name: &str) -> Result<String, Failure> {
        let answer = self.enter("players", Object::new().string("name", name)).await?;
        if let Some(ledger) = self.ledger().await.ok().flatten() {
            let referee = self.0.clone();
            // A failed read has been logged, and leaves those solutions unsent.
            let enter = async move { earlier::enter_solutions(&referee, &ledger).await.unwrap_or(()) };
            self.member().storage.clock().spawn(Box::pin(enter));
        }
        Ok(answer.json().get_string("recovery_code").unwrap_or_default())
    }

    pub async fn sign_in(&self, recovery_code: &str) -> Result<(), Failure> {
        self.enter("sessions", Object::new().string("recovery_code", recovery_code)).await.map(drop)
    }

    /// Fetches a ticket for each starting point that needs one, so that a game there is ranked however soon it begins.
    /// If that fails, the game asks again when it is opened.
    pub async fn get_ready_for(&self, starts: &[StartingPoint]) {
        let Ok(Some(ledger)) = self.ledger().await else { return };
        let boards = starts.iter().filter_map(|start| self.board_of(start));
        for board in boards.filter(|board| !board.is_level() && board.date().is_none()) {
            if tickets::add_ahead(self.member(), &ledger, &board).await.is_err() {
                return;
            }
        }
    }

    pub(super) async fn enter(&self, path: &str, body: Object) -> Result<Answer, Failure> {
        let (member, notes) = (self.member(), self.member().storage.notes());
        let has_room = notes.set("probe", &" ".repeat(1000));
        notes.remove("probe");
        has_room.then_some(()).ok_or(Failure::CannotStore)?;
        let body = member.device.borrow().iter().fold(body, |body, device| body.string("device", device));
        let answer = member.request(None, ("POST", path), Some(body)).await?;
        let account = Account::from_json(answer.json()).ok_or(Failure::Away(0))?;
        // If storage fails, what the lapsed token left stays for the next sign-in.
        member.take_over(&account).await.unwrap_or(());
        member.store(&account);
        self.0.hear();
        Ok(answer)
    }

    /// Picks up a new name from another device, and says whether the host has banned the player.
    pub async fn is_banned(&self) -> Result<bool, Failure> {
        Ok(self.update_name("GET", None).await?.json().get_bool("banned") == Some(true))
    }

    pub async fn rename(&self, name: &str) -> Result<(), Failure> {
        self.update_name("PATCH", Some(Object::new().string("name", name))).await.map(drop)
    }

    async fn update_name(&self, method: &'static str, body: Option<Object>) -> Result<Answer, Failure> {
        let account = self.account().ok_or(Failure::SignedOut)?;
        let me = self.member().request(Some(&account), (method, "players/me"), body).await?;
        if let Some(name) = me.json().get_string("name").filter(|name| *name != account.name)
            && self.member().is_current(&account)
        {
            self.member().store(&Account { name, ..account });
        }
        Ok(me)
    }

    pub async fn renew_recovery_code(&self) -> Result<String, Failure> {
        let account = self.account().ok_or(Failure::SignedOut)?;
        let answer = self.member().request(Some(&account), ("POST", "players/me/recovery-code"), None).await?;
        Ok(answer.json().get_string("recovery_code").unwrap_or_default())
    }

    /// How many games wait to be sent. Signing out would drop them.
    pub async fn games_waiting(&self) -> Result<usize, NotRead> {
        let waiting = self.ledger().await?.map(|ledger| ledger.all(Folder::Outbox)).unwrap_or_default();
        Ok(waiting.iter().filter(|(_, row)| matches!(Submission::parse(row), Some(Submission::Score(..)))).count())
    }

    /// This browser forgets first, since the next person must be safe whether or not the server answers.
    pub async fn sign_out(&self) {
        let Some(account) = self.account() else { return };
        let (this, ledger) = (self.clone(), self.member().ledger());
        let is_synced = self.progress().status().is_on;
        self.member().forget(&account).await;
        self.member().storage.clock().spawn(Box::pin(async move {
            for (ledger, ticket) in ledger.iter().flat_map(|ledger| std::iter::repeat(ledger).zip(ledger.tickets())) {
                // A synced game can go on elsewhere.
                if is_synced && ticket.game.is_some() {
                    continue;
                }
                if let Err(Failure::Away(_)) = tickets::give_back(this.member(), ledger, &ticket.id).await {
                    break;
                }
            }
            drop(this.member().request(Some(&account), ("DELETE", "sessions/current"), None).await);
        }));
    }

    pub async fn delete_account(&self) -> Result<(), Failure> {
        let account = self.account().ok_or(Failure::SignedOut)?;
        self.member().request(Some(&account), ("DELETE", "players/me"), None).await?;
        self.member().forget(&account).await;
        Ok(())
    }

    /// How the game in a slot stands, if it has a move.
    pub async fn status_in(&self, start: &StartingPoint) -> Result<Option<RankStatus>, NotRead> {
        self.ledger().await?;
        let game = Slot::open(&self.member().storage, &start.slot).await?.1.filter(|game| !game.is_blank());
        let opened_on = self.member().storage.clock().today();
        Ok(game
            .map(|game| self.0.status(&InPlay { start, game: &game, began_here: false, has_moved: false, opened_on })))
    }

    /// Whether a stored game is ranked and can still be played, so that its seed and moves must not get out.
    pub async fn is_sealed(&self, game: &SavedGame) -> bool {
        can_still_count(game)
            && self.ledger().await.map_or(true, |ledger| ledger.is_some_and(|ledger| is_open(&ledger, game.id())))
    }

    /// Whether a replay from the server is the beginning of a game that is sealed here.
    pub async fn begins_a_sealed_game(&self, replay: &Session) -> bool {
        let search = async {
            let Some(ledger) = self.ledger().await? else { return Ok::<_, NotRead>(false) };
            let is_of_its_kind = |id: &str| ledger.entry(id).is_some_and(|entry| entry.board.game() == replay.kind());
            for id in ledger.games().iter().filter(|id| is_open(&ledger, id) && is_of_its_kind(id)) {
                let game = SavedGame::load(&self.member().storage, id).await?;
                if game.is_some_and(|game| can_still_count(&game) && continues(game.session(), replay)) {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        search.await.unwrap_or(true)
    }

    /// The ledger, once it has been read.
    async fn ledger(&self) -> Result<Option<Rc<Ledger>>, NotRead> {
        if self.member().ledger().is_none() {
            self.member().reload().await?;
            self.0.chores.begin_with_ledger();
        }
        Ok(self.member().ledger())
    }
}

fn is_open(ledger: &Ledger, game: &str) -> bool {
    ledger.entry(game).is_some_and(|entry| !entry.is_final && entry.refusal.is_none())
}

fn can_still_count(game: &SavedGame) -> bool {
    !game.has_ended() && !game.marks.assisted
}

fn continues(game: &Session, beginning: &Session) -> bool {
    game.opening().seed() == beginning.opening().seed() && game.steps().starts_with(beginning.steps())
}

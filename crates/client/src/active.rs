//! The game on the play screen, and everything that the player can do to it.

use crate::client::{Client, Wish};
use crate::game::{Marks, Outcome, Podium, Results, SavedGame};
use crate::key::{GameId, Key, SetupKey, Table};
use crate::rank::{InPlay, RankStatus};
use crate::rows::{Batch, Write};
use crate::slot::Slot;
use crate::start::{Origin, StartingPoint};
use crate::storage::NotRead;
use gezi_protocol::is_puzzle;
use gezi_rules::{Action, Effect, Illegal, Session, twenty48};

/// For how many moves of a new game the old one is offered back beside the board. The menu always offers it.
const TAKE_BACK_MOVES: usize = 3;

/// A move changes the game at once. [`save`](Self::save) follows with the next frame, so that input is never held up.
pub struct ActiveGame {
    client: Client,
    start: StartingPoint,
    slot: Slot,
    game: SavedGame,
    /// The best of the setup's other games. `None` while storage has not given them.
    others: Option<Podium>,
    is_unsaved: bool,
    /// The solution that storage holds, while the player goes [back and forth](Self::seek) in it, in a game that is not stored yet.
    browsed: Option<SavedGame>,
    /// The game took the place of one that can be brought back.
    just_replaced: bool,
    began_here: bool,
    has_moved: bool,
    opened_on: gezi_protocol::Date,
    is_watched: bool,
    /// Since when the clock has run, if it does.
    clock_since: Option<u64>,
}

/// What storage holds by now, for [`ActiveGame::catch_up`].
pub struct News {
    asked_at: Option<String>,
    slot_row: Option<String>,
    reviewed: Option<GameId>,
    outcomes: Vec<Outcome>,
}

impl ActiveGame {
    /// Opens the game in a slot, or deals one.
    pub async fn open(client: &Client, start: StartingPoint) -> Result<ActiveGame, NotRead> {
        let (slot, game) = Slot::open(client.storage(), &start.slot).await?;
        let game = game.filter(|game| game.session().kind() == start.kind());
        let setup = game.as_ref().map_or_else(|| SetupKey::of(start.session()), |game| game.setup_key().clone());
        let outcomes = Results::of_setup(client.storage(), start.kind(), &setup).await?;
        let is_new = game.is_none();
        let mut active = ActiveGame::new(client, start, slot, game);
        active.learn_of(&outcomes);
        if is_new {
            active.slot.save(&mut active.game);
        }
        match client.take_wish() {
            Wish::Playable if active.game.has_ended() => active.start_again(),
            Wish::NewGame if !active.game.is_blank() => active.start_again(),
            _ => {}
        }
        active.attend();
        active.follow_ranks();
        Ok(active)
    }

    /// Deals a game although storage does not answer. If the slot turns out to hold one, this one goes to the history.
    pub fn open_unread(client: &Client, start: StartingPoint) -> ActiveGame {
        let slot = Slot::unread(client.storage(), &start.slot);
        ActiveGame::new(client, start, slot, None)
    }

    fn new(client: &Client, start: StartingPoint, slot: Slot, game: Option<SavedGame>) -> ActiveGame {
        let game = game.unwrap_or_else(|| start.new_game(client.storage(), None, None));
        ActiveGame {
            client: client.clone(),
            others: None,
            is_unsaved: false,
            browsed: None,
            just_replaced: slot.previous.is_some() && game.is_untouched(),
            began_here: game.is_blank(),
            has_moved: false,
            opened_on: client.storage().clock().today(),
            is_watched: false,
            clock_since: None,
            start,
            slot,
            game,
        }
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub fn start(&self) -> &StartingPoint {
        &self.start
    }

    pub fn game(&self) -> &SavedGame {
        &self.game
    }

    pub fn session(&self) -> &Session {
        self.game.session()
    }

    /// Plays an action, if the rules allow it.
    pub fn play(&mut self, action: Action) -> Result<Effect, Illegal> {
        let effect = self.game.play(action)?;
        let place = self.session().cursor() - 1;
        self.browsed.take_if(|solution| solution.session().steps().get(place).is_none_or(|step| step.action != action));
        self.has_moved = true;
        self.note_step();
        Ok(effect)
    }

    /// Moves back or forth through a puzzle's steps. A solution stays in the history as it is, and going back in it begins no
    /// other game until there is a different move or help.
    pub fn seek(&mut self, cursor: usize) {
        if cursor.min(self.session().steps().len()) == self.session().cursor() {
            return;
        }
        if self.game.has_ended() {
            self.save();
            self.browsed = Some(self.game.clone());
            self.game.fork(self.client.storage().new_id());
        }
        self.game.seek(cursor);
        self.note_step();
    }

    fn note_step(&mut self) {
        if self.browsed.is_none() {
            (self.is_unsaved, self.has_moved) = (true, true);
        } else if self.game.has_ended() {
            self.stop_browsing();
            // A solution that was somebody else's counts for the player who has now played it to its end.
            self.follow_ranks();
        }
    }

    fn stop_browsing(&mut self) {
        if let Some(solution) = self.browsed.take() {
            self.game = solution;
        }
    }

    /// The player has had help. What they had reached by then stands, and the rest sets no record.
    pub fn assist(&mut self) {
        if !self.game.marks.assisted && !self.game.has_ended() {
            self.game.assist_from(self.session().cursor());
            self.save_now();
        }
    }

    /// A change goes with the next save.
    pub(crate) fn marks_to_change(&mut self) -> &mut Marks {
        self.is_unsaved = true;
        &mut self.game.marks
    }

    /// Ends the game as it stands.
    pub fn stop(&mut self) {
        self.game.marks.stopped = true;
        self.save_now();
    }

    /// Plays on past a win.
    pub fn keep_going(&mut self) {
        self.game.marks.kept_going = true;
        self.save_now();
    }

    /// Saves what has been played since the last time.
    pub fn save(&mut self) {
        if self.is_unsaved {
            self.save_now();
        }
    }

    fn save_now(&mut self) {
        (self.is_unsaved, self.browsed) = (false, None);
        self.wind_clock();
        self.game.marks.time = self.game.marks.time.max(self.client.storage().clock().timestamp());
        self.client.ranker().inspect(|ranker| ranker.follow(&self.in_play(), true));
        self.slot.save(&mut self.game);
        if self.game.has_ended() {
            self.enter_among_others();
        }
        if self.game.has_ended() || self.game.marks.assisted {
            self.client.settle_ranks();
        }
    }

    /// "New game" or "Restart". Ask first if [`restart_spends_the_day`](Self::restart_spends_the_day).
    pub fn start_again(&mut self) {
        // The last move may yet have to claim its ticket.
        self.save();
        let dealt = self.client.ranker().and_then(|ranker| ranker.deal(&self.in_play(), true));
        self.replace(self.start.new_game(self.client.storage(), Some(&self.game), dealt));
        self.just_replaced = self.slot.previous.is_some();
        self.attend();
    }

    /// Puts another line of moves in this game's place. It is assisted if this game is.
    pub(crate) fn branch_off(&mut self, line: Session, is_assisted: bool) {
        self.save();
        let shared = line.steps().iter().zip(self.session().steps()).take_while(|(new, old)| new == old).count();
        let mut next = self.start.new_game(self.client.storage(), Some(&self.game), Some(line));
        next.marks.copied_at = self.game.marks.copied_at.min(shared);
        next.marks.assisted |= is_assisted || self.game.marks.assisted;
        self.replace(next);
        self.just_replaced = false;
    }

    /// Keeps the controls' text of which steps are undone as one. It is saved with those steps.
    pub fn note_runs(&mut self, runs: String) {
        self.game.runs = runs;
    }

    /// The game that this one replaced. Load it, and give it to [`bring_back`](Self::bring_back).
    pub fn previous(&self) -> Option<&GameId> {
        self.slot.previous.as_ref()
    }

    /// Says whether that game was still the previous one.
    pub fn bring_back(&mut self, game: SavedGame) -> bool {
        let is_previous = self.previous() == Some(game.id());
        if is_previous {
            self.replace(game);
            self.just_replaced = false;
        }
        is_previous
    }

    /// Whether the previous game was replaced so recently that it is offered beside the board.
    pub fn offers_take_back(&self) -> bool {
        self.just_replaced && self.session().steps().len() < self.game.marks.copied_at + TAKE_BACK_MOVES
    }

    fn replace(&mut self, next: SavedGame) {
        self.save();
        self.stop_browsing();
        self.stop_clock();
        self.enter_among_others();
        self.slot.replace(&mut self.game, next);
        (self.began_here, self.has_moved) = (self.game.is_blank(), false);
        self.wind_clock();
        self.client.settle_ranks();
    }

    /// The best value of this setup, with this game's. `None` if there is none, or storage has not said.
    pub fn best(&self) -> Option<u64> {
        self.podium_with(true)?.best()
    }

    /// Whether storage has given the setup's other games.
    pub fn knows_other_games(&self) -> bool {
        self.others.is_some()
    }

    /// The top three of this setup, with this game once it has ended.
    pub fn podium(&self) -> Podium {
        self.podium_with(self.game.has_ended()).unwrap_or_default()
    }

    /// Whether this game has ended on a score that no other game of the setup reaches.
    pub fn has_set_record(&self) -> bool {
        let own = Outcome::of(&self.game);
        let is_beaten = |other: &Outcome| other.id == own.id || other.merit() < own.merit();
        own.ended
            && own.score > 0
            && own.earned().is_some_and(|earned| !own.assisted && own.value() == Some(earned))
            && self.others.as_ref().is_some_and(|others| others.places.iter().all(is_beaten))
    }

    fn podium_with(&self, this_game: bool) -> Option<Podium> {
        let mut podium = self.others.clone()?;
        if this_game && !self.game.is_blank() {
            podium.enter(&Outcome::of(&self.game));
        }
        Some(podium)
    }

    fn enter_among_others(&mut self) {
        self.others = self.podium_with(true);
    }

    fn learn_of(&mut self, outcomes: &[Outcome]) {
        let others = self.others.get_or_insert_default();
        outcomes.iter().for_each(|outcome| others.enter(outcome));
    }

    pub fn clock_ms(&self) -> u64 {
        let running = |since| self.client.storage().clock().now().saturating_sub(since);
        self.game.marks.clock_ms.saturating_add(self.clock_since.map_or(0, running))
    }

    pub fn clock_runs(&self) -> bool {
        self.clock_since.is_some()
    }

    /// The clock of 2048 runs from the first move to the end, while the player is watching.
    pub fn watch(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
        if is_watched { self.wind_clock() } else { self.stop_clock() }
    }

    fn wind_clock(&mut self) {
        self.game.marks.clock_ms = self.clock_ms();
        let is_under_way = !self.game.is_untouched() && !self.game.has_ended();
        let runs = self.is_watched && is_under_way && self.start.kind() == &twenty48::KIND;
        self.clock_since = runs.then(|| self.client.storage().clock().now());
    }

    /// Saves the clock alone, without a new revision, so leaving a tab never makes another one stale.
    fn stop_clock(&mut self) {
        self.game.marks.clock_ms = self.clock_ms();
        if self.clock_since.take().is_some() {
            let clock = Write::put(Key::clock(self.game.id()), self.game.marks.clock_ms.to_string());
            self.client.storage().commit(Batch::of(vec![clock]));
        }
    }

    /// Whether a changed row is worth a look for [`news`](Self::news).
    pub fn is_affected_by(&self, key: &Key) -> bool {
        *key == self.slot.key || *key == Key::reviewed(self.game.id()) || key.is_in(Table::Results)
    }

    /// Reads what other tabs have done. Give the answer to [`catch_up`](Self::catch_up).
    pub fn news(&self) -> impl Future<Output = Result<News, NotRead>> + use<> {
        let (storage, key, asked_at) = (self.client.storage().clone(), self.slot.key.clone(), self.slot.row.clone());
        let (id, kind, setup) = (self.game.id.clone(), self.start.kind(), self.game.setup_key().clone());
        async move {
            let slot_row = storage.read_one(&key).await?;
            let reviewed = storage.read_one(&Key::reviewed(&id)).await?.map(|_| id);
            Ok(News { asked_at, slot_row, reviewed, outcomes: Results::of_setup(&storage, kind, &setup).await? })
        }
    }

    /// Says whether another tab has gone further, in which case the game must be opened afresh.
    #[must_use]
    pub fn catch_up(&mut self, news: News) -> bool {
        self.game.marks.reviewed |= news.reviewed.as_ref() == Some(self.game.id());
        self.learn_of(&news.outcomes);
        // After a save since, the guard of that save decides.
        let is_stale = news.asked_at == self.slot.row && news.slot_row != self.slot.row;
        if is_stale {
            self.save();
        }
        is_stale
    }

    fn in_play(&self) -> InPlay<'_> {
        InPlay {
            start: &self.start,
            game: &self.game,
            began_here: self.began_here,
            has_moved: self.has_moved,
            opened_on: self.opened_on,
        }
    }

    /// The player has turned to this game, so its tickets are fetched and checked.
    pub fn attend(&self) {
        self.client.ranker().inspect(|ranker| ranker.attend(&self.start));
    }

    /// Call it after [`Event::RanksChanged`](crate::Event::RanksChanged). Says whether an untouched game has made way for
    /// a ranked one.
    pub fn follow_ranks(&mut self) -> bool {
        let Some(ranker) = self.client.ranker() else { return false };
        ranker.follow(&self.in_play(), false);
        let is_free = self.game.is_blank() && !self.game.marks.assisted && self.slot.row.is_some();
        let Some(dealt) = is_free.then(|| ranker.deal(&self.in_play(), false)).flatten() else { return false };
        self.replace(self.start.new_game(self.client.storage(), Some(&self.game), Some(dealt)));
        true
    }

    pub fn rank_status(&self) -> RankStatus {
        self.client.ranker().map_or(RankStatus::Unknown, |ranker| ranker.status(&self.in_play()))
    }

    /// Whether the game says "Ranked" or "Unranked" beside its name. A level says neither, since any solution of it counts.
    pub fn rank_badge(&self) -> Option<bool> {
        match self.rank_status() {
            _ if is_puzzle(self.start.kind()) && self.start.date().is_none() => None,
            RankStatus::Unknown | RankStatus::SignedOut => None,
            status => Some(!matches!(status, RankStatus::Unranked(_))),
        }
    }

    fn is_at_stake(&self) -> bool {
        !self.game.has_ended() && self.rank_badge() == Some(true)
    }

    fn is_days_only_try(&self) -> bool {
        self.start.date().is_some() && !is_puzzle(self.start.kind())
    }

    /// Whether a hint or an engine would cost a ranked game, so that the player must be asked first.
    pub fn help_needs_consent(&self) -> bool {
        self.is_at_stake() && (!self.game.is_blank() || self.is_days_only_try())
    }

    /// Whether a restart would end the day's one ranked try, so that the player must be asked first.
    pub fn restart_spends_the_day(&self) -> bool {
        self.is_at_stake() && !self.game.is_blank() && self.is_days_only_try()
    }

    /// Whether the seed and the moves must not get out yet. A daily's start is no secret.
    pub fn withholds_links(&self) -> bool {
        self.is_at_stake() && (!self.game.is_blank() || self.start.origin == Origin::Own)
    }
}

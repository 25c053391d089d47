//! The game on the play screen. Every change to it passes through here. The game changes at once;
//! showing and saving follow with the next frame, so input is never held up.

use super::place::{Origin, Place};
use super::stage::Stage;
use super::{Context, Podium, Standing};
use crate::browser::time;
use crate::language::count;
use crate::storage::new_id;
use crate::storage::outcome::{Outcome, Results};
use crate::storage::saved_game::{Marks, SavedGame};
use crate::storage::slot::{self, Slot};
use crate::storage::trouble::{self, Trouble};
use crate::text;
use crate::ui::layout::Layout;
use crate::ui::{screen, toast};
use gezi_rules::{Action, Cell, Direction, Effect, Game, Illegal, Session};
use std::rc::Rc;
use wasm_bindgen::UnwrapThrowExt;

/// For how many moves of a new game the old one is offered back beside the board. The menu always offers it.
const TAKE_BACK_MOVES: usize = 3;

pub struct Table {
    pub cx: Context,
    pub place: Place,
    pub saved: SavedGame,
    pub stage: Stage,
    /// The best earlier games of this setup.
    pub podium: Podium,
    pub standing: Standing,
    /// Whatever the game's helpers keep from one game on this screen to the next.
    pub memory: Option<Rc<dyn std::any::Any>>,
    /// The panel is out of date.
    pub changed: bool,
    /// The game took the place of one that can be brought back.
    just_replaced: bool,
    /// What is not yet shown and saved: so many steps forward, or with 0 a jump.
    behind: Option<usize>,
    /// An action was refused, and a screen reader has not yet said so.
    blocked: bool,
    slot: Slot,
    cursor: Option<Cell>,
    /// Since when the clock has run, if it does.
    clock_since: Option<f64>,
}

impl Table {
    pub(super) async fn open(cx: Context, place: Place) -> Table {
        let (mut slot, saved) = Slot::open(&place.slot).await;
        let saved = saved.filter(|saved| saved.session().kind() == place.game.kind).unwrap_or_else(|| {
            let mut fresh = new_game(&place, None);
            slot.save(&mut fresh);
            fresh
        });
        let past = Results::load(&saved.setup_key).await.pop().unwrap_or_default();
        let mut table = Table {
            cx,
            memory: None,
            stage: Stage::new(place.game, saved.session()),
            podium: Podium::of(place.game.measure, &past.outcomes),
            standing: Standing::new(&place, &saved),
            just_replaced: slot.previous.is_some() && saved.is_blank(),
            changed: false,
            behind: None,
            blocked: false,
            cursor: None,
            clock_since: None,
            place,
            saved,
            slot,
        };
        // Whoever picks a setup wants to play it, not to see how the last game ended.
        if cx.trail.just_chosen.take() && table.saved.has_ended() {
            table.start_again();
        }
        table.watch(!crate::browser::document().hidden());
        table
    }

    pub fn session(&self) -> &Session {
        self.saved.session()
    }

    /// The game as its own type, which its controls know.
    pub fn game<G: Game>(&self) -> &G {
        self.session().game_as().unwrap_throw()
    }

    pub fn layout(&self) -> Layout {
        self.stage.board.layout(self.session())
    }

    /// Plays an action, if the rules allow it.
    pub fn play(&mut self, action: Action) -> Option<Effect> {
        self.play_all(&[action])
    }

    /// Plays actions for as long as the rules allow them, and gives the effect of the last.
    pub fn play_all(&mut self, actions: &[Action]) -> Option<Effect> {
        let (mut played, mut last, was_assisted) = (0, None, self.saved.marks.assisted);
        for &action in actions {
            match self.saved.play(action) {
                Ok(effect) => {
                    (played, last) = (played + 1, Some(effect));
                    continue;
                }
                Err(Illegal::LimitReached) => toast::warn(text::limit_reached()),
                Err(_) => self.blocked = true,
            }
            break;
        }
        let effect = last?;
        if self.saved.marks.assisted != was_assisted {
            self.keep_earned_place();
        }
        self.fall_behind(played);
        if effect != Effect::Moved || self.place.game.waits_for_player {
            self.cx.feedback.give(effect, self.session().game());
        }
        last
    }

    /// Moves back or forth through the actions.
    pub fn seek(&mut self, cursor: usize) {
        let from = self.session().cursor();
        if self.saved.has_ended() {
            // The finished game stays in the history as it is.
            self.settle();
            self.saved.fork(new_id());
        }
        self.saved.seek(cursor);
        self.fall_behind(self.session().cursor().saturating_sub(from));
    }

    /// Changes what is kept beside the record.
    pub fn mark(&mut self, change: fn(&mut Marks)) {
        change(&mut self.saved.marks);
        self.save();
    }

    /// The player has had help, so the game sets no record.
    pub fn assist(&mut self) {
        if !self.saved.marks.assisted {
            self.keep_earned_place();
            self.mark(|marks| marks.assisted = true);
        }
    }

    /// A game that reached the top three unassisted keeps that result, and goes on as another.
    fn keep_earned_place(&mut self) {
        if self.podium.places.iter().any(|place| place.id == self.saved.id && place.ended) {
            self.saved.fork(new_id());
        }
    }

    pub(super) fn start_again(&mut self) {
        // The last move may yet have to claim its ticket.
        self.settle();
        let ticketed = self.standing.referee.as_ref().and_then(|referee| referee.deal(Some(&self.saved)));
        self.start(ticketed);
    }

    /// Starts this game, or else a new one of the place.
    pub(super) fn start(&mut self, session: Option<Session>) {
        self.replace(new_game(&self.place, session));
        self.just_replaced = self.slot.previous.is_some();
    }

    pub fn offers_take_back(&self) -> bool {
        self.just_replaced && self.session().steps().len() < TAKE_BACK_MOVES
    }

    pub(super) fn previous_id(&self) -> Option<String> {
        self.slot.previous.clone()
    }

    pub(super) fn bring_back(&mut self, id: &str, loaded: Option<SavedGame>) {
        match loaded {
            _ if self.slot.previous.as_deref() != Some(id) => return,
            Some(saved) => {
                self.replace(saved);
                toast::announce(crate::text::brought_back());
            }
            None => trouble::report(Trouble::Unreadable),
        }
        self.just_replaced = false;
    }

    /// The slot's key, and its row as this tab knows it.
    pub(super) fn revision(&self) -> (String, Option<String>) {
        (self.slot.key.clone(), self.slot.row.clone())
    }

    /// The best score of this setup, this game's included unless it was assisted.
    pub fn best_score(&self) -> u64 {
        let current = if self.saved.marks.assisted { 0 } else { self.session().game().score() };
        self.podium.best().map_or(0, |best| best.score).max(current)
    }

    pub fn has_set_record(&self) -> bool {
        self.saved.has_ended() && self.podium.is_record(&self.saved.id)
    }

    /// The score in words, for a card.
    pub fn score_line(&self) -> String {
        let words = if self.has_set_record() { text::new_record_of() } else { text::score_of() };
        let mut line = count(words, &[self.session().game().score()]);
        if self.saved.marks.assisted {
            line.extend([" · ", text::assisted()]);
        }
        line
    }

    pub fn clock_ms(&self) -> u64 {
        self.saved.marks.clock_ms + self.clock_since.map_or(0, |since| (time::now() - since) as u64)
    }

    pub(super) fn clock_runs(&self) -> bool {
        self.clock_since.is_some()
    }

    /// The clock runs from the first move to the end, while the player is watching.
    pub(super) fn watch(&mut self, watching: bool) {
        let ran = self.clock_runs();
        self.saved.marks.clock_ms = self.clock_ms();
        let runs = watching && self.place.game.has_clock && !self.saved.is_blank() && !self.saved.has_ended();
        self.clock_since = runs.then(time::now);
        if ran && !watching {
            slot::save_clock(&self.saved);
        }
    }

    /// A daily or shared game may never be opened again, so it is in the history from when it is first left.
    pub(super) fn note_leaving(&self) {
        if self.place.origin != Origin::Own && !self.saved.is_blank() && !self.saved.has_ended() {
            self.slot.list(&self.saved);
        }
    }

    /// The cell that the keyboard points at.
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor
    }

    pub fn set_cursor(&mut self, cursor: Option<Cell>) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.stage.viewport.point_at(self.layout(), cursor);
        }
        if let Some(cell) = cursor {
            toast::announce(&self.layout().located(&self.stage.board.describe(self.session(), cell), cell));
        }
    }

    /// The first move only brings the cursor up.
    pub fn move_cursor(&mut self, direction: Direction) {
        let layout = self.layout();
        let moved = |cell| layout.grid.step(cell, layout.on_board(direction)).unwrap_or(cell);
        self.set_cursor(Some(self.cursor.map_or(self.stage.board.anchor(self.session()), moved)));
    }

    fn replace(&mut self, next: SavedGame) {
        self.settle();
        self.watch(false);
        if !self.saved.is_blank() {
            self.podium.enter(&Outcome::of(&self.saved));
        }
        self.standing.referee.iter_mut().for_each(|referee| referee.abandon(&self.saved));
        self.slot.replace(&mut self.saved, next);
        self.standing.welcome(&self.saved);
        self.watch(true);
        self.set_cursor(None);
        self.stage.show(self.saved.session(), 0);
    }

    fn fall_behind(&mut self, played: usize) {
        self.set_cursor(None);
        self.behind = Some(match self.behind {
            Some(earlier) if earlier == 0 || played == 0 => 0,
            earlier => earlier.unwrap_or(0) + played,
        });
        screen::request_frame();
    }

    /// Shows and saves what has been played since the last time.
    pub fn settle(&mut self) {
        if std::mem::take(&mut self.blocked) {
            toast::announce(text::blocked());
        }
        let Some(played) = self.behind else { return };
        let narration = self.stage.show(self.saved.session(), played);
        if !narration.is_empty() {
            toast::announce(&narration);
        }
        self.save_if_behind();
    }

    /// Saves what has been played since the last time, whether or not it could be shown.
    pub(super) fn save_if_behind(&mut self) {
        if self.behind.take().is_some() {
            self.save();
        }
    }

    fn save(&mut self) {
        self.watch(true);
        self.saved.marks.time = time::timestamp();
        self.slot.save(&mut self.saved);
        self.standing.follow(&self.saved);
        if self.saved.has_ended() {
            self.podium.enter(&Outcome::of(&self.saved));
        }
        self.changed = true;
    }
}

fn new_game(place: &Place, session: Option<Session>) -> SavedGame {
    SavedGame::new(
        new_id(),
        session.unwrap_or_else(|| place.new_session()),
        Marks { time: time::timestamp(), daily: place.date().is_some(), ..Marks::default() },
    )
}

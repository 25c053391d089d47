//! The active game on its board. A move changes the game at once. Showing and saving follow with the next frame, so
//! input is never held up.

use super::badges::Badges;
use super::stage::Stage;
use super::{BoardView, Command, Context, Cue, GameUi, Tool};
use crate::language::count;
use crate::text;
use crate::ui::layout::Layout;
use crate::ui::{screen, toast};
use gezi_client::{ActiveGame, GameId, SavedGame};
use gezi_rules::{Action, Cell, Direction, Effect, Game, Illegal, Session};
use std::rc::Rc;
use wasm_bindgen::UnwrapThrowExt;

/// In one frame. More would be noise.
const MAX_CUES: usize = 6;
/// Painting a board of more cells takes a good share of a slow phone's frame.
const LARGE_BOARD: usize = 1024;

type Watcher = Box<dyn Fn(&PlayArea)>;

pub struct PlayArea {
    pub cx: Context,
    pub ui: &'static GameUi,
    pub active: ActiveGame,
    pub stage: Stage,
    pub(super) badges: Badges,
    /// Whatever the game's helpers keep from one game on this screen to the next.
    pub memory: Option<Rc<dyn std::any::Any>>,
    /// Is told whenever the panel is brought up to date. It outlasts a restart.
    pub watcher: Option<Watcher>,
    /// A room runs the game.
    pub is_overseen: bool,
    /// The panel is out of date.
    pub changed: bool,
    /// The game whose rank the player has agreed to give up for help.
    pub(super) given_up: Option<GameId>,
    /// What is not yet shown: so many steps forward, or with 0 a jump.
    behind: Option<usize>,
    /// The words for a move that is shown, and not yet announced or saved.
    unsaid: Option<String>,
    /// An action was refused, and a screen reader has not yet said so.
    blocked: bool,
    cursor: Option<Cell>,
    cues: Vec<Cue>,
}

impl PlayArea {
    pub(super) fn new(cx: Context, active: ActiveGame, board: Box<dyn BoardView>) -> PlayArea {
        let ui = cx.game_of(active.start().kind());
        PlayArea {
            stage: Stage::new(ui, board, active.session()),
            badges: Badges::new(ui, active.start()),
            memory: None,
            watcher: None,
            is_overseen: false,
            changed: false,
            given_up: None,
            behind: None,
            unsaid: None,
            blocked: false,
            cursor: None,
            cues: Vec::new(),
            cx,
            ui,
            active,
        }
    }

    pub fn saved(&self) -> &SavedGame {
        self.active.game()
    }

    pub fn session(&self) -> &Session {
        self.active.session()
    }

    /// The setup or level as it was picked, before any move.
    pub fn opening(&self) -> &Session {
        self.active.start().session()
    }

    pub fn has_ended(&self) -> bool {
        self.saved().has_ended()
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
        let (mut played, mut last) = (0, None);
        for &action in actions {
            match self.active.play(action) {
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
        self.fall_behind(played);
        Some(effect)
    }

    /// Plays an event's sound and vibration, with the next frame.
    pub fn cue(&mut self, cue: Cue) {
        if !self.cues.contains(&cue) && self.cues.len() < MAX_CUES {
            self.cues.push(cue);
        }
        screen::request_frame();
    }

    pub(super) fn give_cues(&mut self) {
        self.cues.drain(..).for_each(|cue| self.cx.feedback.give(cue));
    }

    /// Moves back or forth through the actions.
    pub fn seek(&mut self, cursor: usize) {
        let from = self.session().cursor();
        self.active.seek(cursor);
        self.fall_behind(self.session().cursor().saturating_sub(from));
    }

    /// Does something to the game that leaves its board as it is, such as [`ActiveGame::stop`].
    pub fn change(&mut self, change: fn(&mut ActiveGame)) {
        change(&mut self.active);
        self.changed = true;
    }

    /// The player has had help, so the game sets no record.
    pub fn assist(&mut self) {
        if !self.saved().marks().assisted {
            self.change(ActiveGame::assist);
        }
    }

    /// "New game" where the next game differs from this one, else "Restart".
    pub fn again(&self) -> Tool {
        if self.active.start().deals_anew() {
            Tool::new(Command::NewGame, text::new_game())
        } else {
            Tool::new(Command::Restart, text::restart())
        }
    }

    /// The best score of this setup, for a figure. It is a dash until storage has given the other games.
    pub fn best_score(&self) -> String {
        if self.active.knows_other_games() { self.active.best().unwrap_or(0).to_string() } else { "–".into() }
    }

    /// The score in words, for a card.
    pub fn score_line(&self) -> String {
        let words = if self.active.has_set_record() { text::new_record_of() } else { text::score_of() };
        let mut line = count(words, &[self.session().game().score()]);
        if self.saved().marks().assisted {
            line.extend([" · ", text::assisted()]);
        }
        line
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

    /// Another game has taken the place of the one on the board.
    pub(super) fn show_afresh(&mut self) {
        (self.behind, self.given_up) = (None, None);
        self.set_cursor(None);
        self.stage.show(self.active.session(), 0);
    }

    fn fall_behind(&mut self, played: usize) {
        self.set_cursor(None);
        self.behind = Some(match self.behind {
            Some(earlier) if earlier == 0 || played == 0 => 0,
            earlier => earlier.unwrap_or(0) + played,
        });
        screen::request_frame();
    }

    fn show_moves(&mut self) -> bool {
        let Some(played) = self.behind.take() else { return false };
        self.unsaid = Some(self.stage.show(self.active.session(), played));
        true
    }

    /// Gives a move on a large board this frame to itself, and says so. All else follows with the next, come what may.
    pub(super) fn shows_move_first(&mut self) -> bool {
        self.unsaid.is_none()
            && self.ui.waits_for_player
            && self.layout().grid.area() > LARGE_BOARD
            && self.show_moves()
    }

    /// Shows and saves what has been played since the last time.
    pub fn settle(&mut self) {
        if std::mem::take(&mut self.blocked) {
            toast::announce(text::blocked());
        }
        self.show_moves();
        let Some(narration) = self.unsaid.take() else { return };
        if !narration.is_empty() {
            toast::announce(&narration);
        }
        self.change(ActiveGame::save);
    }
}

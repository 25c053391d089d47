//! Takes the game on the play screen along another line of moves. The game under way is never lost, and nor is its help.

use super::reverse::Reverse;
use crate::active::ActiveGame;
use crate::game::SavedGame;
use crate::levels::bookmarks::Bookmark;
use gezi_rules::{Action, Direction, Session};

/// The steps of a puzzle, with those that can be redone.
pub fn directions(session: &Session) -> Vec<Direction> {
    let direction = |action| if let Action::Go(direction) = action { Some(direction) } else { None };
    session.steps().iter().filter_map(|step| direction(step.action)).collect()
}

impl ActiveGame {
    /// Whether the moves to redo are those of the [previous](Self::previous) game, as they are after a restart.
    pub fn can_redo_previous(&self) -> bool {
        self.previous().is_some()
            && self.game().is_untouched()
            && self.session().cursor() == self.session().steps().len()
    }

    /// Brings that game back with all its marks, at the move where this one stands. Says whether it still could.
    pub fn rewind_previous(&mut self, previous: SavedGame) -> bool {
        let (cursor, is_helped) = (self.session().cursor(), self.game().marks().assisted);
        let is_back = self.can_redo_previous() && self.bring_back(previous);
        if is_back {
            self.seek(cursor);
            if is_helped {
                self.assist();
            }
            self.save();
        }
        is_back
    }

    /// Says whether the rules allow its moves. If this game has them all, it only moves its cursor.
    pub fn go_to(&mut self, bookmark: &Bookmark) -> bool {
        let Some(line) = bookmark.replay(self.session().opening()) else { return false };
        if self.session().steps().starts_with(line.steps()) {
            self.seek(line.cursor());
            self.save();
        } else {
            self.branch_off(line, bookmark.is_assisted());
        }
        true
    }

    /// Gets ready for the solution that a reverse game makes with this one, and gives the steps that are left to play.
    pub fn meet(&mut self, reverse: &Reverse) -> Option<Vec<Direction>> {
        let mut solution = reverse.join(self.session())?;
        if !solution.starts_with(&directions(self.session())) {
            self.branch_off(self.session().restarted(), false);
        }
        self.seek(usize::MAX);
        self.save();
        Some(solution.split_off(self.session().cursor()))
    }
}

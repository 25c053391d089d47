//! How the board answers a move: points that rise from a merge, a nudge, and a burst for a new highest tile.

use crate::browser::element::{El, decimal, el};
use crate::play::{Cue, PlayArea};
use crate::ui::appearance;
use gezi_rules::twenty48::{Board, Tile, Twenty48};
use gezi_rules::{Action, Cell, Direction, Game, Status};

/// More numbers at once would hide the tiles.
const MAX_POINTS: usize = 3;
/// From 128 on, a new highest tile throws sparks.
const SPARKS_FROM: u8 = 7;
const SPARKS: [(f64, f64); 8] =
    [(1.0, 0.0), (0.7, 0.7), (0.0, 1.0), (-0.7, 0.7), (-1.0, 0.0), (-0.7, -0.7), (0.0, -1.0), (0.7, -0.7)];
/// Tiles meet after this long.
const SLIDE_MS: f64 = 80.0;

/// Compares the game with how it was at the last frame, so the coach's moves are answered like the player's.
pub struct Feel {
    board: Board,
    cursor: usize,
    /// It never falls, so a tile that is made again after an undo is no news.
    highest: Option<Tile>,
    had_won: bool,
    refused: Option<Direction>,
    /// Elements that are out of sight until they are animated, and are used in turn.
    pieces: Vec<El>,
    next_piece: usize,
}

impl Feel {
    pub fn new(area: &PlayArea) -> Self {
        let game: &Twenty48 = area.game();
        Feel {
            board: game.board().clone(),
            cursor: area.session().cursor(),
            highest: game.board().max_tile(),
            had_won: game.made_target(),
            refused: None,
            pieces: Vec::new(),
            next_piece: 0,
        }
    }

    /// A slide did nothing.
    pub fn refuse(&mut self, direction: Direction) {
        self.refused = Some(direction);
    }

    pub fn frame(&mut self, area: &mut PlayArea) {
        if let Some(direction) = self.refused.take() {
            area.cue(Cue::Blocked);
            let (down, right) = direction.offset();
            let nudged =
                format!(r#"{{"translate":["0 0","{}px {}px","0 0"],"offset":[0,0.35,1]}}"#, right * 7, down * 7);
            animate(area.stage.board.element(), &nudged, 0.0, 170.0);
        }
        let (cursor, game) = (area.session().cursor(), area.game::<Twenty48>());
        let played = cursor.wrapping_sub(std::mem::replace(&mut self.cursor, cursor));
        if played == 0 {
            return;
        }
        let (before, highest) = (std::mem::replace(&mut self.board, game.board().clone()), game.board().max_tile());
        let (has_won, is_over) = (game.made_target(), game.status() == Status::Over);
        let cue = match area.session().steps()[cursor - 1].action {
            Action::Undo => Cue::Undo,
            Action::Hammer(cell) => {
                self.ring(area, cell, 0.0);
                Cue::Hammer
            }
            Action::Go(direction) if played == 1 => self.answer_slide(area, &before, direction),
            _ => Cue::Slide,
        };
        self.highest = self.highest.max(highest);
        area.cue(cue);
        if has_won && !std::mem::replace(&mut self.had_won, true) {
            area.cue(Cue::Won);
        } else if is_over {
            area.cue(Cue::Lost);
        }
    }

    fn answer_slide(&mut self, area: &PlayArea, before: &Board, direction: Direction) -> Cue {
        let mut merges = merges(before, direction);
        let Some(&(best, cell)) = merges.iter().max_by_key(|merge| merge.0) else { return Cue::Slide };
        merges.retain(|merge| merge.1 != cell);
        for (tile, cell) in [(best, cell)].into_iter().chain(merges).take(MAX_POINTS) {
            let points = self.piece(area, cell, "points").text(&format!("+{}", tile.value()));
            let rising =
                r#"{"opacity":[0,1,1,0],"translate":["0 8%","0 -8%","0 -20%","0 -30%"],"offset":[0,0.15,0.6,1]}"#;
            animate(&points, rising, SLIDE_MS, 700.0);
        }
        if Some(best) <= self.highest || best.exponent() < 3 {
            return Cue::Merge(best.exponent());
        }
        self.ring(area, cell, SLIDE_MS);
        for (x, y) in SPARKS.into_iter().filter(|_| best.exponent() >= SPARKS_FROM) {
            let at = |distance: f64| format!(r#""{}% {}%""#, decimal(x * distance), decimal(y * distance));
            let flying = format!(r#"{{"opacity":[1,1,0],"scale":[1,1,0.4],"translate":[{},{}]}}"#, at(45.0), at(115.0));
            animate(&self.piece(area, cell, "spark"), &flying, SLIDE_MS, 620.0);
        }
        Cue::NewHighest(best.exponent())
    }

    fn ring(&mut self, area: &PlayArea, cell: Cell, delay_ms: f64) {
        animate(&self.piece(area, cell, "ring"), r#"{"opacity":[1,0],"scale":[0.9,1.55]}"#, delay_ms, 520.0);
    }

    /// One of the pieces, laid over a cell.
    fn piece(&mut self, area: &PlayArea, cell: Cell, kind: &str) -> El {
        self.next_piece = (self.next_piece + 1) % (2 * MAX_POINTS + 1 + SPARKS.len());
        while self.pieces.len() <= self.next_piece {
            self.pieces.push(el("i.effect"));
            area.stage.board.element().add(&self.pieces[self.pieces.len() - 1]);
        }
        let ((row, col), piece) = (self.board.grid().locate(cell), self.pieces[self.next_piece].clone());
        piece.style_number("--row", row as f64);
        piece.style_number("--column", col as f64);
        piece.attr("data-kind", kind).text("")
    }
}

impl Drop for Feel {
    fn drop(&mut self) {
        self.pieces.iter().for_each(El::remove);
    }
}

/// The tiles that a slide makes, and where.
fn merges(board: &Board, direction: Direction) -> Vec<(Tile, Cell)> {
    let Some((slid, _)) = board.slid(direction) else { return Vec::new() };
    let travels = board.travels(direction);
    let met = travels.windows(2).filter(|pair| pair[0].to == pair[1].to);
    met.filter_map(|pair| Some((slid.tile(pair[0].to)?, pair[0].to))).collect()
}

fn animate(element: &El, keyframes: &str, delay_ms: f64, ms: f64) {
    let motion = appearance::motion();
    if motion > 0.0 {
        element.animate(keyframes, delay_ms * motion, ms * motion);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_merge_is_found_where_it_ends() {
        let session = crate::play::built_in(&gezi_rules::twenty48::KIND, r#"{"board":[[2,2,4,4],[8,0,8,8]]}"#, 0);
        let found = merges(super::super::game(&session).board(), Direction::Right);
        let found: Vec<_> = found.into_iter().map(|(tile, cell)| (tile.value(), cell.0)).collect();
        assert_eq!(found, [(8, 3), (4, 2), (16, 7)]);
    }
}

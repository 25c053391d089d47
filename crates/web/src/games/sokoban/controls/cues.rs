//! The sound of a move.

use super::SokobanControls;
use crate::play::{Cue, PlayArea};
use gezi_client::levels::stars;
use gezi_rules::Direction;
use gezi_rules::sokoban::{Board, Sokoban};

impl SokobanControls {
    /// Answers a step or a whole walk, which ended with a step in `last`.
    pub(super) fn cue_move(&self, area: &mut PlayArea, pushed: bool, last: Direction) {
        area.cue(cue_of(area.game::<Sokoban>().board(), pushed, last));
        if area.has_ended() {
            (0..self.stars(area).unwrap_or(0)).for_each(|star| area.cue(Cue::Star(star)));
        }
    }

    pub(super) fn stars(&self, area: &PlayArea) -> Option<u8> {
        self.par.map(|par| stars(par, area.game::<Sokoban>().pushes().into(), area.saved().marks().assisted))
    }
}

fn cue_of(board: &Board, pushed: bool, last: Direction) -> Cue {
    let is_home = board.floor_beyond(board.player(), last).is_some_and(|cell| board.square(cell).goal);
    match (pushed, is_home) {
        _ if board.boxes_home() == board.box_count() => Cue::Won,
        (true, true) => Cue::Home(board.boxes_home() as u32),
        (true, false) => Cue::Push,
        (false, _) => Cue::Step,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_sounds_like_what_it_did_to_the_crate_ahead() {
        let cue =
            |row: &str, pushed| cue_of(&format!("#######\n{row}\n#######").parse().unwrap(), pushed, Direction::Right);
        assert!(cue("#@*$. #", false) == Cue::Step);
        assert!(cue("#@$.* #", true) == Cue::Push);
        assert!(cue("#@*$. #", true) == Cue::Home(1));
        assert!(cue("#@**  #", true) == Cue::Won);
    }
}

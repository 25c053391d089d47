//! A finger shows a newcomer how to walk and push by tapping. It points only in levels of one crate, which hold no secret.

use super::{Teacher, text};
use crate::browser::element::{El, el};
use crate::browser::{local, media_matches};
use crate::play::PlayArea;
use gezi_rules::sokoban::{Board, Reach, Sokoban};
use gezi_rules::{Cell, Direction, Game};

/// Of the campaign.
const FIRST_LEVELS: usize = 4;
const WALK_LEARNT: &str = "learnt.sokoban.walk";
const PUSH_LEARNT: &str = "learnt.sokoban.push";
const HAND: &str = "<svg viewBox='0 0 40 48'><path d='M10 27V6a4 4 0 0 1 8 0v11q6-2 7 3q6-1 6 4q6 0 6 5v6q0 11-12 11h-4\
    q-6 0-10-6L3 29q1-6 7 1z'/></svg>";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lesson {
    Walk,
    PickCrate,
    PickGoal,
}

#[derive(Clone, Copy, Default)]
struct Learnt {
    walk: bool,
    push: bool,
}

pub struct Lessons {
    learnt: Learnt,
    /// In any other level the player can still show what they know.
    teaches: bool,
    /// The moves and pushes after the last input.
    counts: (u32, u32),
    shown: Option<(Lesson, Cell)>,
    finger: Option<El>,
}

impl Lessons {
    /// `index` is the level's, if it is of the campaign.
    pub fn new(area: &PlayArea, index: Option<usize>) -> Self {
        let game: &Sokoban = area.game();
        let mut lessons = Lessons {
            learnt: Learnt { walk: local::get(WALK_LEARNT).is_some(), push: local::get(PUSH_LEARNT).is_some() },
            teaches: index.is_some_and(|index| index < FIRST_LEVELS) && game.board().box_count() == 1,
            counts: (game.moves(), game.pushes()),
            shown: None,
            finger: None,
        };
        lessons.follow(area, None, false);
        lessons
    }

    fn point(&mut self, area: &PlayArea, lesson: Option<(Lesson, Cell)>) {
        if std::mem::replace(&mut self.shown, lesson) == lesson {
            return;
        }
        self.finger.take().iter().for_each(El::remove);
        let (Some((lesson, cell)), Some(board)) = (lesson, area.stage.viewport.element.find(".board")) else { return };
        let by_lesson = if media_matches("(hover:none)") {
            [text::tap_to_walk, text::tap_crate, text::tap_goal]
        } else {
            [text::click_to_walk, text::click_crate, text::click_goal]
        };
        let words = by_lesson[lesson as usize]();
        let finger = el("div.finger").attr("aria-hidden", "true").markup(HAND).child(&el("span").text(words));
        let ((x, y), (across, down)) = (area.layout().place(cell), area.layout().size());
        finger.style_number("--x", (x as f64 + 0.5) / across as f64);
        finger.style_number("--y", (y as f64 + 0.5) / down as f64);
        board.add(&finger);
        self.finger = Some(finger);
    }
}

impl Teacher for Lessons {
    fn follow(&mut self, area: &PlayArea, chosen: Option<&Reach>, by_tap: bool) {
        let game: &Sokoban = area.game();
        let (moves, pushes) = std::mem::replace(&mut self.counts, (game.moves(), game.pushes()));
        if by_tap && game.moves() > moves {
            let (learnt, note) = if game.pushes() > pushes {
                (&mut self.learnt.push, PUSH_LEARNT)
            } else {
                (&mut self.learnt.walk, WALK_LEARNT)
            };
            if !std::mem::replace(learnt, true) {
                local::set(note, "1");
            }
        }
        // Whoever has set off by keys or swipes is left in peace.
        let is_wanted = self.teaches && (by_tap || game.moves() == 0) && !area.saved().marks().assisted;
        self.point(area, is_wanted.then(|| next_lesson(game.board(), chosen, self.learnt)).flatten());
    }
}

impl Drop for Lessons {
    fn drop(&mut self) {
        self.finger.iter().for_each(El::remove);
    }
}

fn next_lesson(board: &Board, chosen: Option<&Reach>, learnt: Learnt) -> Option<(Lesson, Cell)> {
    let goal_within = |reach: &Reach| reach.cells().find(|&cell| board.square(cell).goal);
    if let Some(reach) = chosen {
        return goal_within(reach).filter(|_| !learnt.push).map(|goal| (Lesson::PickGoal, goal));
    }
    let stray = board.grid().cells().find(|&cell| board.square(cell).has_box && !board.square(cell).goal)?;
    let beside = Direction::ALL.into_iter().filter_map(|direction| board.floor_beyond(stray, direction));
    let walks = beside.filter_map(|cell| Some((board.walk_to(cell)?.len(), cell))).filter(|&(steps, _)| steps > 0);
    match walks.min_by_key(|&(steps, _)| steps) {
        Some((_, cell)) if !learnt.walk => Some((Lesson::Walk, cell)),
        _ => goal_within(&board.reach_of(stray)?).filter(|_| !learnt.push).map(|_| (Lesson::PickCrate, stray)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walking_comes_first_and_each_lesson_ends_once_it_is_learnt() {
        let board: Board = gezi_levels::campaign().next().unwrap().board.parse().unwrap();
        let at = |col| board.grid().cell(2, col).unwrap();
        let (reach, lesson) =
            (board.reach_of(at(3)), |chosen, walk, push| next_lesson(&board, chosen, Learnt { walk, push }));
        assert_eq!(lesson(None, false, false), Some((Lesson::Walk, at(2))));
        assert_eq!(lesson(None, true, false), Some((Lesson::PickCrate, at(3))));
        assert_eq!(lesson(reach.as_ref(), true, false), Some((Lesson::PickGoal, at(5))));
        assert_eq!([lesson(None, true, true), lesson(reach.as_ref(), false, true)], [None; 2]);
    }

    #[test]
    fn a_crate_that_can_reach_no_goal_is_not_pointed_at() {
        let board: Board = "#####\n#$ .#\n# @ #\n#####".parse().unwrap();
        assert_eq!(next_lesson(&board, None, Learnt { walk: true, push: false }), None);
    }
}

//! A grade for each move of the player's, as it is played.

use super::adviser::{self, Adviser};
use super::{advice, text};
use crate::language::fill;
use crate::play::{Notice, PlayArea};
use crate::ui::toast;
use gezi_protocol::worker::{Advice, Advise};
use gezi_rules::{Action, Direction};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// By the share of the best move's outlook that the move keeps, which is the figure that the player sees.
    fn of(advice: &Advice, played: Direction) -> Grade {
        let [best, own] = [advice.best, played].map(|way| advice.outlook[way as usize].unwrap_or(0));
        match (own * 1000).checked_div(best).unwrap_or(1000) {
            1000.. => Grade::Best,
            990.. => Grade::Good,
            970.. => Grade::Inaccuracy,
            900.. => Grade::Mistake,
            _ => Grade::Blunder,
        }
    }
}

fn in_words(advice: &Advice, played: Direction) -> String {
    let grade = match Grade::of(advice, played) {
        Grade::Best => text::graded_best(),
        Grade::Good => text::graded_good(),
        Grade::Inaccuracy => text::graded_inaccurate(),
        Grade::Mistake => text::graded_mistake(),
        Grade::Blunder => text::graded_blunder(),
    };
    fill(text::graded(), &[advice::word(played), &fill(grade, &[advice::word(advice.best)])])
}

pub struct Grader {
    adviser: Adviser,
    /// The session's cursor when the grader last looked.
    cursor: usize,
    /// The position there, if the player was about to move in it.
    before: Option<Advise>,
    /// The move that led there, if it was the player's.
    played: Option<Direction>,
    advice: Option<Advice>,
    /// The line is needed for the offer to take back a new game.
    gives_way: bool,
}

impl Grader {
    pub fn new(area: &PlayArea) -> Grader {
        let (adviser, before, played, advice) = Default::default();
        let (cursor, gives_way) = (area.session().cursor(), area.active.offers_take_back());
        Grader { adviser, cursor, before, played, advice, gives_way }
    }

    pub fn expect_move(&mut self, area: &mut PlayArea) {
        self.catch_up(area);
        self.before = Some(adviser::question(area.game()));
    }

    /// Whatever happens next is no move of the player's.
    pub fn expect_nothing(&mut self, area: &mut PlayArea) {
        self.catch_up(area);
        self.before = None;
    }

    fn catch_up(&mut self, area: &mut PlayArea) {
        let (was, is) = (self.cursor, area.session().cursor());
        if was == is {
            return;
        }
        (self.cursor, self.played, self.advice, area.changed) = (is, None, None, true);
        self.gives_way = area.active.offers_take_back();
        let before = self.before.take().filter(|_| is == was + 1);
        if let Some(Action::Go(played)) = before.as_ref().map(|_| area.session().steps()[was].action) {
            area.assist();
            // A game that this move has ended cannot be marked, and an undo would go on in it with the coach's help.
            self.played = area.saved().marks().assisted.then_some(played);
        }
        self.adviser.want(self.played.and(before));
    }

    pub fn frame(&mut self, area: &mut PlayArea) {
        self.catch_up(area);
        let Some((answer, played)) = self.adviser.answer().zip(self.played) else { return };
        match &answer {
            Some(advice) => toast::announce(&in_words(advice, played)),
            None => self.played = None,
        }
        (self.advice, area.changed) = (answer, true);
    }

    pub fn notice(&self) -> Option<Notice> {
        match (self.played, &self.advice) {
            (None, _) => (!self.gives_way).then(|| Notice::new(text::grading())),
            (Some(played), None) => Some(Notice::new(&fill(text::graded(), &[advice::word(played), "…"]))),
            (Some(played), Some(advice)) => {
                Some(Notice { progress: advice::in_short(advice), ..Notice::new(&in_words(advice, played)) })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice(up: u64, down: u64) -> Advice {
        Advice { best: Direction::Up, outlook: [Some(up), Some(down), None, None], weights_failed: false }
    }

    #[test]
    fn a_grade_follows_the_share_that_the_move_keeps() {
        use Grade::*;
        let kept = [500_000, 499_999, 495_000, 494_999, 485_000, 484_999, 450_000, 449_999, 0];
        assert_eq!(
            kept.map(|own| Grade::of(&advice(500_000, own), Direction::Down)),
            [Best, Good, Good, Inaccuracy, Inaccuracy, Mistake, Mistake, Blunder, Blunder]
        );
    }

    #[test]
    fn a_lost_position_blames_no_move_and_a_bad_move_names_the_better() {
        assert_eq!(in_words(&advice(0, 0), Direction::Down), "You went down: the best move.");
        assert_eq!(in_words(&advice(9, 1), Direction::Down), "You went down: a blunder. Better: up.");
    }
}

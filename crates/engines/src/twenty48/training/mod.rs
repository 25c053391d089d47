//! Learns the weights by self-play. There is one thread, one seed and only IEEE arithmetic, so every run gives the same file.

mod lesson;
mod network;
mod order;
mod rounding;
mod stages;

use super::bitboard::{Bitboard, Slider};
pub use lesson::ROUNDS;
use lesson::{Lesson, QUICK_ROUNDS};
use network::{Network, Seen};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use stages::Stages;

const MOVES_A_ROUND: usize = 15_000_000;
/// One try in so many begins with random moves, so that the coach also knows the boards of beginners and of mistakes.
const STRAYING: usize = 8;
const BEGINNERS_STAGES: usize = 8;

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// The board with a new tile, and that tile's value.
    fn spawn(&mut self, board: Bitboard) -> (Bitboard, u32) {
        let mut gaps = board.gaps();
        let gap = gaps.nth(self.below(gaps.len())).unwrap_or(0);
        let is_four = u32::from(self.below(10) == 0);
        (Bitboard(board.0 | gap << is_four), 2 << is_four)
    }
}

/// A run of training.
pub struct Trainer {
    network: Network,
    stages: Stages,
    slider: Slider,
    seed: u64,
    dice: Dice,
    lesson: Lesson,
    /// The boards of the latest try.
    boards: Vec<Seen>,
}

impl Trainer {
    /// A run that has learnt nothing yet.
    pub fn new(seed: u64) -> Self {
        let (network, stages, dice) = (Network::new(), Stages::new(), Dice(Pcg32::new(seed, 0)));
        Trainer { network, stages, slider: Slider::new(), seed, dice, lesson: Lesson::of_round(0), boards: Vec::new() }
    }

    /// Plays and learns one of the [`ROUNDS`], which are counted from 0 and taken in order.
    pub fn round(&mut self, round: u32) {
        if round == QUICK_ROUNDS {
            self.network.tell_top_tiles_apart();
            (self.stages, self.dice) = (Stages::new(), Dice(Pcg32::new(self.seed, 1)));
        }
        self.lesson = Lesson::of_round(round);
        self.network.fade(self.lesson.errors_kept);
        let mut played = 0;
        while played < MOVES_A_ROUND {
            let is_lost = if self.dice.below(STRAYING) == 0 { self.try_from_mistakes() } else { self.try_a_stage() };
            self.network.learn(&self.boards, is_lost, self.lesson.horizon, self.lesson.rate);
            played += self.boards.len();
        }
    }

    /// How often a player that looks one move ahead now makes this tile, if each stage has a good start.
    pub fn chance_of(&self, tile: u32) -> f32 {
        self.stages.chance_of(tile)
    }

    /// The file of weights.
    pub fn file(&self) -> Vec<u8> {
        rounding::file(&self.network)
    }

    fn try_a_stage(&mut self) -> bool {
        let stage = self.stages.choose(usize::MAX, &mut self.dice);
        let mut best: Option<(f32, Bitboard)> = None;
        for _ in 0..self.lesson.starts_compared {
            let start = self.stages.start_of(stage, &mut self.dice);
            let rating = self.network.sum(&self.lesson.terms(start));
            best = best.filter(|best| best.0 >= rating).or(Some((rating, start)));
        }
        let start = best.map_or_else(Bitboard::default, |best| best.1);
        let end = self.play(start, Stages::end_of(stage));
        self.stages.tried(stage, end, &mut self.dice);
        end.is_none()
    }

    fn try_from_mistakes(&mut self) -> bool {
        let among = [BEGINNERS_STAGES, usize::MAX][self.dice.below(2)];
        let stage = self.stages.choose(among, &mut self.dice);
        let mut board = self.stages.start_of(stage, &mut self.dice);
        let most = if stage < BEGINNERS_STAGES { 120 } else { 12 };
        for _ in 0..=self.dice.below(most) {
            let slides = self.slider.slides(self.dice.spawn(board).0);
            let mut slides = slides.into_iter().flatten();
            let Some(slid) = slides.nth(self.dice.below(slides.clone().count())) else { break };
            board = slid;
        }
        self.play(board, Stages::end_of(stage)).is_none()
    }

    /// Looks one move ahead until the tiles add up to `end`, and gives the board then, unless the game is lost.
    fn play(&mut self, mut board: Bitboard, end: u32) -> Option<Bitboard> {
        self.boards.clear();
        self.boards.push(Seen { terms: self.lesson.terms(board), danger: self.lesson.danger_of(board) });
        let mut sum = board.sum_of_tiles();
        while sum < end {
            let (spawned, tile) = self.dice.spawn(board);
            let slides = self.slider.slides(spawned);
            let (mut all, mut best) = ([[0; _]; 4], None);
            for (slid, its_terms) in slides.iter().zip(&mut all) {
                slid.inspect(|&slid| *its_terms = self.lesson.terms(slid));
            }
            for (direction, slid) in slides.into_iter().enumerate() {
                let Some(slid) = slid else { continue };
                let rating = self.network.sum(&all[direction]);
                if best.is_none_or(|(top, _)| rating > top) {
                    (best, board) = (Some((rating, direction)), slid);
                }
            }
            self.boards.push(Seen { terms: all[best?.1], danger: self.lesson.danger_of(board) });
            sum += tile;
        }
        Some(board)
    }
}

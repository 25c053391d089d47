//! The level generator. It shares no search with the solver, so that tuning the solver never changes a level.

mod cells;
mod finish;
mod greedy;
mod pulls;
mod room;

use gezi_rules::Direction;
use gezi_rules::sokoban::Board;
use pulls::{Puzzle, Search};
use room::{Dice, Room};

/// What a room costs besides its positions, so that rooms with none use up the budget too.
const NODES_PER_ROOM: u32 = 20;
/// Rooms that are tried before the best of them is varied.
const FIRST_ROOMS: u32 = 12;
/// How far below the best score so far a variation may fall and still be followed up.
const SLACK: u32 = 6;

/// A new level, with its solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The start position, of at most 12 columns and 9 rows.
    pub board: Board,
    /// Every step of a solution with the fewest pushes.
    pub steps: Vec<Direction>,
    /// How many of the steps push.
    pub pushes: usize,
}

/// What a difficulty asks for. A pair is the least and the most.
struct Recipe {
    boxes: (u32, u32),
    box_changes: (u32, u32),
    min_pushes: usize,
    /// Cells of floor for each box, beyond those that any room has.
    area_per_box: u32,
    /// The most positions to find in one room.
    room_nodes: u32,
    /// The most positions to find before a room's variations are given up.
    budget: u32,
}

const RECIPES: [Recipe; 5] = [
    Recipe { boxes: (2, 2), box_changes: (2, 3), min_pushes: 6, area_per_box: 3, room_nodes: 500, budget: 10_000 },
    Recipe { boxes: (2, 3), box_changes: (4, 6), min_pushes: 10, area_per_box: 4, room_nodes: 2_000, budget: 60_000 },
    Recipe { boxes: (3, 4), box_changes: (7, 10), min_pushes: 16, area_per_box: 4, room_nodes: 5_000, budget: 250_000 },
    Recipe {
        boxes: (4, 5),
        box_changes: (11, 16),
        min_pushes: 26,
        area_per_box: 4,
        room_nodes: 20_000,
        budget: 2_500_000,
    },
    Recipe {
        boxes: (5, 6),
        box_changes: (17, 99),
        min_pushes: 30,
        area_per_box: 4,
        room_nodes: 60_000,
        budget: 5_000_000,
    },
];

/// Makes a level of a difficulty from 1 to 5; others count as the nearest of those.
/// A difficulty and a seed give the same level on every platform.
///
/// ```
/// let level = gezi_engines::sokoban::generate(1, 2048);
/// assert_eq!(level.board.box_count(), 2);
/// ```
pub fn generate(difficulty: u8, seed: u64) -> Generated {
    let difficulty = difficulty.clamp(1, 5);
    let recipe = &RECIPES[usize::from(difficulty - 1)];
    let (mut dice, mut search) = (Dice::new(seed, difficulty.into()), Search::default());
    let is_hard_enough = |puzzle: &Puzzle| {
        puzzle.box_changes >= recipe.box_changes.0
            && puzzle.pushes.len() >= recipe.min_pushes
            && (difficulty == 1 || !greedy::solves(puzzle.room.floor, puzzle.room.goals, puzzle.boxes, puzzle.region))
    };
    loop {
        if let Some(puzzle) = climb(recipe, &mut dice, &mut search, &is_hard_enough) {
            let off_goals = puzzle.region & !puzzle.room.goals;
            return finish::finish(&puzzle, dice.pick(if off_goals == 0 { puzzle.region } else { off_goals }));
        }
    }
}

/// Varies a room for as long as the budget lasts, following the variations that hold harder puzzles.
fn climb(
    recipe: &Recipe,
    dice: &mut Dice,
    search: &mut Search,
    is_hard_enough: &dyn Fn(&Puzzle) -> bool,
) -> Option<Puzzle> {
    let boxes = recipe.boxes.0 + dice.below(recipe.boxes.1 - recipe.boxes.0 + 1);
    let area = 9 + boxes * recipe.area_per_box + dice.below(4);
    let (mut followed, mut best_score, mut found) = (None::<Room>, 0, None::<Puzzle>);
    let (mut spent, mut rooms) = (0, 0);
    while spent < recipe.budget {
        let room = match followed {
            Some(room) if rooms >= FIRST_ROOMS => room.varied(dice, area + 6),
            _ => Room::random(dice, area, boxes),
        };
        let puzzle = search.hardest(room, recipe.box_changes.1, recipe.room_nodes);
        (spent, rooms) = (spent + search.size() + NODES_PER_ROOM, rooms + 1);
        let Some(puzzle) = puzzle.filter(|puzzle| puzzle.score + SLACK >= best_score) else { continue };
        (followed, best_score) = (Some(room), best_score.max(puzzle.score));
        if found.as_ref().is_none_or(|found| puzzle.score > found.score) && is_hard_enough(&puzzle) {
            // With the most box changes allowed, going on would only make the level longer.
            if puzzle.box_changes == recipe.box_changes.1 {
                return Some(puzzle);
            }
            found = Some(puzzle);
        }
    }
    found
}

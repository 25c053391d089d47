//! 2048: slide the tiles, and equal neighbours merge.

mod board;
mod setup;

pub use board::{Board, Tile, Travel};
pub use setup::{Scoring, Setup};

use crate::chance::Chance;
use crate::game::Rules;
use crate::notation::Notation;
use crate::{Action, Cell, Direction, Effect, Game, GameKind, Illegal, Status, Step};
use board::Slide;
use gezi_json::Object;
use std::collections::VecDeque;

/// 2048, for making records.
pub static KIND: GameKind = GameKind {
    id: "2048",
    notation: Notation::Tools,
    start: |setup, seed| Ok(Box::new(Twenty48::new(Setup::read(setup)?, seed))),
    presets: setup::presets,
};

/// One draw for the cell, one for the value.
const DRAWS_PER_SPAWN: u64 = 2;

/// The slides that no undo took back, each with its place among the steps.
pub fn lasting_slides(steps: &[Step]) -> Vec<(usize, Direction)> {
    let mut lasting = Vec::new();
    for (place, step) in steps.iter().enumerate() {
        match step.action {
            Action::Undo => drop(lasting.pop()),
            Action::Go(direction) => lasting.push(Some((place, direction))),
            Action::Hammer(_) => lasting.push(None),
        }
    }
    lasting.into_iter().flatten().collect()
}

/// A game of 2048.
#[derive(Clone, Debug)]
pub struct Twenty48 {
    setup: Setup,
    board: Board,
    chance: Chance,
    merged_sum: u64,
    moves: u32,
    undos_left: Option<u32>,
    hammers_left: u32,
    /// The latest changes, as many as can still be undone.
    undoable: VecDeque<Change>,
    /// What each undo took back. Playing it again reverses the undo.
    undone: Vec<Action>,
}

#[derive(Clone, Debug)]
enum Change {
    Slide { slide: Slide, spawned: u8 },
    Hammer { cell: Cell, tile: Tile },
}

impl Twenty48 {
    fn new(setup: Setup, seed: u64) -> Self {
        let mut game = Twenty48 {
            board: setup.board.clone().unwrap_or_else(|| Board::empty(setup.grid)),
            chance: Chance::new(seed),
            merged_sum: 0,
            moves: 0,
            undos_left: setup.undos,
            hammers_left: setup.hammers,
            undoable: VecDeque::new(),
            undone: Vec::new(),
            setup,
        };
        if game.setup.board.is_none() {
            game.spawn(game.setup.start_tiles);
        }
        game
    }

    /// The rules that this game follows.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many undos are left; `None` for no limit.
    pub fn undos_left(&self) -> Option<u32> {
        self.undos_left
    }

    /// How many hammers are left.
    pub fn hammers_left(&self) -> u32 {
        self.hammers_left
    }

    /// Whether an undo is allowed now.
    pub fn can_undo(&self) -> bool {
        !self.has_won() && self.undos_left != Some(0) && !self.undoable.is_empty()
    }

    /// Whether a hammer is allowed now, on any tile.
    pub fn can_hammer(&self) -> bool {
        !self.has_won() && self.hammers_left > 0 && self.board.tiles().count() > 1
    }

    /// Whether a tile is at least the target. That ends the game only with `stop_at_target`.
    pub fn reached_target(&self) -> bool {
        self.board.tiles().any(|tile| tile.value() >= self.setup.target)
    }

    /// Whether that is a win: a start position that already holds such a tile is none.
    #[doc(hidden)]
    pub fn made_target(&self) -> bool {
        let given = self.setup.board.as_ref().and_then(Board::max_tile);
        self.reached_target() && given.is_none_or(|tile| tile.value() < self.setup.target)
    }

    fn has_won(&self) -> bool {
        self.setup.stop_at_target && self.reached_target()
    }

    fn slide(&mut self, direction: Direction) -> Result<Effect, Illegal> {
        let (slide, gained) = self.board.slide(direction).ok_or(Illegal::NothingSlides)?;
        let spawned = self.spawn(self.setup.tiles_per_move);
        self.merged_sum += gained;
        self.moves += 1;
        self.remember(Change::Slide { slide, spawned });
        Ok(if gained > 0 { Effect::Scored } else { Effect::Moved })
    }

    /// Spawns as many of `count` tiles as there is room for, and says how many that was.
    fn spawn(&mut self, count: u32) -> u8 {
        let total_weight = self.setup.spawn.iter().map(|&(_, weight)| weight).sum();
        for spawned in 0..count {
            let Some(cell) = self.chance.pick(self.board.cells(), |tile| tile.map_or(0, Tile::exponent)) else {
                return spawned as u8;
            };
            let draw = self.chance.below(total_weight);
            let mut passed = 0;
            let drawn = self.setup.spawn.iter().find(|&&(_, weight)| {
                passed += weight;
                draw < passed
            });
            self.board.set(cell, drawn.map(|&(tile, _)| tile));
        }
        count as u8
    }

    fn hammer(&mut self, cell: Cell) -> Result<Effect, Illegal> {
        if self.hammers_left == 0 {
            return Err(Illegal::NoHammerLeft);
        }
        let tile = self.board.tile(cell).ok_or(Illegal::NoTile)?;
        if !self.can_hammer() {
            return Err(Illegal::OnlyTile);
        }
        self.board.set(cell, None);
        self.hammers_left -= 1;
        self.remember(Change::Hammer { cell, tile });
        Ok(Effect::Hammered)
    }

    fn undo(&mut self) -> Result<Effect, Illegal> {
        if self.undos_left == Some(0) {
            return Err(Illegal::NoUndoLeft);
        }
        let action = match self.undoable.pop_back().ok_or(Illegal::NothingToUndo)? {
            Change::Slide { slide, spawned } => {
                self.merged_sum -= self.board.unslide(&slide);
                self.chance.rewind(u64::from(spawned) * DRAWS_PER_SPAWN);
                self.moves -= 1;
                Action::Go(slide.direction)
            }
            Change::Hammer { cell, tile } => {
                self.board.set(cell, Some(tile));
                self.hammers_left += 1;
                Action::Hammer(cell)
            }
        };
        self.undone.push(action);
        self.undos_left = self.undos_left.map(|left| left - 1);
        Ok(Effect::Undone)
    }

    fn remember(&mut self, change: Change) {
        if self.undos_left == Some(0) {
            return;
        }
        if self.undos_left == Some(self.undoable.len() as u32) {
            self.undoable.pop_front();
        }
        self.undoable.push_back(change);
    }
}

impl Game for Twenty48 {
    fn status(&self) -> Status {
        if self.has_won() {
            Status::Won
        } else if Direction::ALL.iter().any(|&direction| self.board.slid(direction).is_some()) {
            Status::Playing
        } else {
            Status::Over
        }
    }

    fn score(&self) -> u64 {
        match self.setup.scoring {
            Scoring::Merges => self.merged_sum,
            Scoring::BoardSum => self.board.tiles().map(Tile::value).sum(),
        }
    }

    fn moves(&self) -> u32 {
        self.moves
    }

    fn is_rankable(&self) -> bool {
        self.setup.undos.is_some()
    }

    fn canonical_setup(&self) -> String {
        self.setup.to_json()
    }
}

impl Rules for Twenty48 {
    fn play(&mut self, action: Action) -> Result<Effect, Illegal> {
        match action {
            _ if self.has_won() => Err(Illegal::Ended),
            Action::Go(direction) => self.slide(direction),
            Action::Hammer(cell) => self.hammer(cell),
            Action::Undo => self.undo(),
        }
    }

    /// With unlimited undo a game holds its whole past, so copies of it would be large.
    fn takes_back(&self) -> bool {
        self.undos_left.is_none()
    }

    fn take_back(&mut self, step: Step) {
        let reversed = if step.action == Action::Undo {
            self.undone.pop().is_some_and(|action| self.play(action).is_ok())
        } else {
            self.undo().is_ok() && self.undone.pop().is_some()
        };
        debug_assert!(reversed, "this step was the last");
    }

    fn report(&self, result: Object) -> Object {
        result
            .raw("board", &self.board.to_json())
            .number("max_tile", self.board.max_tile().map_or(0, Tile::value))
            .raw("undos_left", &setup::count_or_null(self.undos_left))
            .number("hammers_left", self.hammers_left.into())
    }

    fn snapshot(&self) -> Option<Vec<u64>> {
        let mut snapshot = vec![self.chance.drawn(), self.merged_sum, self.moves.into(), self.hammers_left.into()];
        snapshot.extend(self.board.cells().iter().map(|tile| tile.map_or(0, Tile::value)));
        (self.setup.undos == Some(0)).then_some(snapshot)
    }

    fn restore(&mut self, snapshot: &[u64]) -> Option<()> {
        let &[drawn, merged_sum, moves, hammers_left, ref tiles @ ..] = snapshot else { return None };
        self.chance.go_to(drawn);
        (self.merged_sum, self.moves, self.hammers_left) = (merged_sum, moves as u32, hammers_left as u32);
        for cell in self.setup.grid.cells() {
            self.board.set(cell, Tile::from_value(*tiles.get(cell.index())?));
        }
        Some(())
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

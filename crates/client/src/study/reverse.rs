//! A Sokoban level played backwards: the keeper pulls the crates off the goals, until they stand as in the forward game.

use gezi_rules::sokoban::{Board, Sokoban};
use gezi_rules::{Action, Cell, Direction, Effect, Session, Status};
use std::collections::VecDeque;

/// The most steps of one reverse game, with those that can be redone.
pub const MAX_REVERSE_STEPS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stride {
    pub direction: Direction,
    /// The crate behind the keeper comes along.
    pub pulls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Blocked,
    LimitReached,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reverse {
    level: Board,
    /// Where the keeper was placed.
    pub(super) placed: Cell,
    /// Each is one action of the player's, and so one step to undo.
    pub(super) turns: Vec<Vec<Stride>>,
    pub(super) done: usize,
    keeper: Cell,
    crates: Vec<bool>,
}

impl Reverse {
    /// Every crate is on a goal. `None` if that leaves the keeper no room.
    pub fn new(level: &Board) -> Option<Reverse> {
        let is_free = |&cell: &Cell| level.square(cell).inside && !level.square(cell).goal;
        let keeper = [level.player()].into_iter().chain(level.grid().cells()).find(is_free)?;
        let crates = level.grid().cells().map(|cell| level.square(cell).goal).collect();
        Some(Reverse { level: level.clone(), placed: keeper, turns: Vec::new(), done: 0, keeper, crates })
    }

    pub fn level(&self) -> &Board {
        &self.level
    }

    pub fn keeper(&self) -> Cell {
        self.keeper
    }

    pub fn has_crate(&self, cell: Cell) -> bool {
        self.crates.get(cell.index()) == Some(&true)
    }

    pub fn pulls(&self) -> usize {
        self.strides().filter(|stride| stride.pulls).count()
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.turns.len()
    }

    /// Takes the keeper to a cell without a pull. Until the first pull that may be any free cell, since a solution may end
    /// anywhere.
    pub fn go_to(&mut self, cell: Cell) -> Result<(), Refusal> {
        if cell == self.keeper {
            return Ok(());
        }
        if self.pulls() > 0 {
            return self.play(self.walk(&self.ways(), cell).ok_or(Refusal::Blocked)?);
        }
        if !self.is_free(cell) {
            return Err(Refusal::Blocked);
        }
        (self.placed, self.keeper, self.turns, self.done) = (cell, cell, Vec::new(), 0);
        Ok(())
    }

    /// One step, which takes along a crate behind the keeper if it `may_pull`.
    pub fn step(&mut self, direction: Direction, may_pull: bool) -> Result<(), Refusal> {
        self.play(vec![Stride { direction, pulls: may_pull && self.crate_behind(direction).is_some() }])
    }

    /// The cells to which a crate can be pulled in a straight line.
    pub fn reach_of(&self, cell: Cell) -> Vec<Cell> {
        let ways = self.ways();
        Direction::ALL.into_iter().flat_map(|direction| self.line(&ways, cell, direction)).collect()
    }

    /// Walks up to a crate, and pulls it to one of the cells in its [reach](Self::reach_of).
    pub fn pull_to(&mut self, cell: Cell, target: Cell) -> Result<(), Refusal> {
        let ways = self.ways();
        let turn = Direction::ALL.into_iter().find_map(|direction| {
            let line = self.line(&ways, cell, direction);
            let pulls = line.iter().position(|&cell| cell == target)? + 1;
            Some([self.walk(&ways, line[0])?, vec![Stride { direction, pulls: true }; pulls]].concat())
        });
        self.play(turn.ok_or(Refusal::Blocked)?)
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            self.done -= 1;
            self.turns[self.done].clone().into_iter().rev().for_each(|stride| self.take_back(stride));
        }
    }

    pub fn redo(&mut self) {
        if self.can_redo() {
            self.turns[self.done].clone().into_iter().for_each(|stride| _ = self.take(stride));
            self.done += 1;
        }
    }

    /// Puts the crates back on the goals, and keeps the pulls to redo.
    pub fn restart(&mut self) {
        (0..self.done).for_each(|_| self.undo());
    }

    /// A whole solution, if the crates stand as they do anywhere in a game of this level, and a walk connects the keepers.
    /// The game's steps that can be redone count too.
    pub fn join(&self, forward: &Session) -> Option<Vec<Direction>> {
        let first_pull = self.strides().position(|stride| stride.pulls)?;
        let mut at_last_pull = self.clone();
        let mut strides: Vec<Stride> = self.strides().skip(first_pull).collect();
        while let Some(stride) = strides.pop_if(|stride| !stride.pulls) {
            at_last_pull.take_back(stride);
        }
        let (mut solution, walk) = at_last_pull.meeting(forward)?;
        for stride in strides.into_iter().chain(walk).rev() {
            // The pulls may have passed through a solved position.
            if solution.game().status() != Status::Won {
                solution.play(Action::Go(stride.direction.opposite())).ok()?;
            }
        }
        (solution.game().status() == Status::Won).then(|| super::directions(&solution))
    }

    /// The position as a level's rows, with goals where `target` has its crates.
    pub fn rows_toward(&self, target: &Board) -> String {
        let (grid, mut rows) = (self.level.grid(), String::new());
        for cell in grid.cells() {
            if cell.0 > 0 && grid.locate(cell).1 == 0 {
                rows.push('\n');
            }
            let symbols = match self.level.square(cell).wall {
                true => ['#', '#'],
                _ if self.has_crate(cell) => ['$', '*'],
                _ if cell == self.keeper => ['@', '+'],
                _ => [' ', '.'],
            };
            rows.push(symbols[usize::from(target.square(cell).has_box)]);
        }
        rows
    }

    /// The forward game where it first has these crates within a walk, and that walk from this keeper to its own.
    fn meeting(&self, forward: &Session) -> Option<(Session, Vec<Stride>)> {
        let (ways, mut game) = (self.ways(), forward.restarted());
        let start = game.game_as::<Sokoban>()?.board();
        let is_astray = |&cell: &Cell| start.square(cell).has_box && !self.has_crate(cell);
        let (mut astray, mut steps) =
            (start.grid().cells().filter(is_astray).count(), super::directions(forward).into_iter());
        let mut keeper = (*start == self.level).then(|| start.player())?;
        loop {
            if let Some(walk) = (astray == 0).then(|| self.walk(&ways, keeper)).flatten() {
                return Some((game, walk));
            }
            let direction = steps.next()?;
            keeper = self.level.floor_beyond(keeper, direction)?;
            if game.play(Action::Go(direction)).ok()? == Effect::Pushed {
                astray += usize::from(!self.has_crate(self.level.floor_beyond(keeper, direction)?));
                astray -= usize::from(!self.has_crate(keeper));
            }
        }
    }

    /// Plays a turn in place of any that could be redone. A refusal changes nothing.
    pub(super) fn play(&mut self, turn: Vec<Stride>) -> Result<(), Refusal> {
        if self.turns[..self.done].iter().map(Vec::len).sum::<usize>() + turn.len() > MAX_REVERSE_STEPS {
            return Err(Refusal::LimitReached);
        }
        let taken = turn.iter().take_while(|&&stride| self.take(stride).is_some()).count();
        if taken < turn.len() || turn.is_empty() {
            turn[..taken].iter().rev().for_each(|&stride| self.take_back(stride));
            return Err(Refusal::Blocked);
        }
        self.turns.truncate(self.done);
        self.turns.push(turn);
        self.done += 1;
        Ok(())
    }

    fn take(&mut self, Stride { direction, pulls }: Stride) -> Option<()> {
        let ahead = self.free_beyond(self.keeper, direction)?;
        if pulls {
            let behind = self.crate_behind(direction)?;
            self.crates.swap(behind.index(), self.keeper.index());
        }
        self.keeper = ahead;
        Some(())
    }

    fn take_back(&mut self, Stride { direction, pulls }: Stride) {
        let back = |cell| self.level.grid().step_wrapping(cell, direction.opposite());
        self.keeper = back(self.keeper);
        if pulls {
            self.crates.swap(self.keeper.index(), back(self.keeper).index());
        }
    }

    fn strides(&self) -> impl Iterator<Item = Stride> {
        self.turns[..self.done].iter().flatten().copied()
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.level.square(cell).inside && !self.has_crate(cell)
    }

    fn free_beyond(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.level.grid().step(cell, direction).filter(|&next| self.is_free(next))
    }

    fn crate_behind(&self, direction: Direction) -> Option<Cell> {
        self.level.floor_beyond(self.keeper, direction.opposite()).filter(|&cell| self.has_crate(cell))
    }

    /// The cells through which a crate can be pulled in one direction. The keeper needs one more.
    fn line(&self, ways: &[Option<Direction>], cell: Cell, direction: Direction) -> Vec<Cell> {
        let is_near = |&next: &Cell| self.has_crate(cell) && (next == self.keeper || ways[next.index()].is_some());
        let first = self.free_beyond(cell, direction).filter(is_near);
        let mut line: Vec<Cell> = std::iter::successors(first, |&cell| self.free_beyond(cell, direction)).collect();
        line.pop();
        line
    }

    /// For each cell that the keeper can walk to, the last step of a shortest way there.
    fn ways(&self) -> Vec<Option<Direction>> {
        let (mut ways, mut frontier) = (vec![None; self.crates.len()], VecDeque::from([self.keeper]));
        while let Some(cell) = frontier.pop_front() {
            for direction in Direction::ALL {
                let is_new = |&next: &Cell| next != self.keeper && ways[next.index()].is_none();
                if let Some(next) = self.free_beyond(cell, direction).filter(is_new) {
                    ways[next.index()] = Some(direction);
                    frontier.push_back(next);
                }
            }
        }
        ways
    }

    fn walk(&self, ways: &[Option<Direction>], mut cell: Cell) -> Option<Vec<Stride>> {
        let mut walk = Vec::new();
        while cell != self.keeper {
            let direction = (*ways.get(cell.index())?)?;
            walk.push(Stride { direction, pulls: false });
            cell = self.level.grid().step_wrapping(cell, direction.opposite());
        }
        walk.reverse();
        Some(walk)
    }
}

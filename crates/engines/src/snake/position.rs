//! What the pilot is allowed to see.

use gezi_rules::snake::{Setup, Snake};
use gezi_rules::{Cell, Grid};

/// A moment in a game of Snake. It holds nothing that tells where the next fruit will grow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) terrain: Terrain,
    /// Head first.
    pub(super) body: Vec<Cell>,
    /// In cell order.
    pub(super) fruits: Vec<Cell>,
}

/// The part of a position that stays the same for a whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Terrain {
    pub grid: Grid,
    pub wrap: bool,
    pub obstacles: Vec<Cell>,
}

impl Position {
    /// The position of a game. The pilot's promises hold only if its setup [is plain](Setup::is_plain).
    pub fn of(snake: &Snake) -> Self {
        Position { terrain: Terrain::of(snake.setup()), body: snake.body().collect(), fruits: snake.fruits().collect() }
    }

    /// A position from its parts, with the body head first.
    ///
    /// `None` unless the setup is plain, the body is a chain of at least two cells, there are no more fruits than the
    /// setup allows, and each of them has an open cell of the board to itself.
    pub fn new(setup: &Setup, body: &[Cell], fruits: &[Cell]) -> Option<Self> {
        let mut taken = vec![false; setup.grid.area()];
        let mut take = |cell: &Cell| taken.get_mut(cell.index()).is_some_and(|taken| !std::mem::replace(taken, true));
        let sound = setup.is_plain()
            && body.len() >= 2
            && fruits.len() <= setup.fruits as usize
            && setup.obstacles.iter().chain(body).chain(fruits).all(&mut take)
            && body.windows(2).all(|pair| setup.direction(pair[1], pair[0]).is_some());
        sound.then(|| {
            let mut fruits = fruits.to_vec();
            fruits.sort_unstable();
            Position { terrain: Terrain::of(setup), body: body.to_vec(), fruits }
        })
    }
}

impl Terrain {
    fn of(setup: &Setup) -> Self {
        Terrain { grid: setup.grid, wrap: setup.wrap, obstacles: setup.obstacles.clone() }
    }
}

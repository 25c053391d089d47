//! Everywhere that one box can be pushed while the others stay, in time linear in the board.

use super::Board;
use super::walk::shortest_walk;
use crate::{Cell, Direction};
use std::collections::VecDeque;

/// Where a box can go, and how.
///
/// ```
/// use gezi_rules::{Cell, Direction::Right, sokoban::Board};
///
/// let board: Board = "######\n#@$ .#\n######".parse()?;
/// let reach = board.reach_of(Cell(8)).unwrap();
/// assert_eq!(reach.cells().collect::<Vec<_>>(), [Cell(9), Cell(10)]);
/// assert_eq!(reach.steps_to(Cell(10)), Some(vec![Right, Right]));
/// # Ok::<(), gezi_rules::sokoban::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reach {
    board: Board,
    start: Cell,
    /// For each cell, and each direction in which a push can bring the box there.
    arrivals: Vec<[Option<Arrival>; 4]>,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    /// Pushes, then turns, which stand in for the walking between them.
    cost: (u32, u32),
    /// The push before this one.
    after: Option<Direction>,
}

impl Board {
    /// Where the box in a cell can be pushed. `None` if there is no box.
    pub fn reach_of(&self, start: Cell) -> Option<Reach> {
        self.square(start).has_box.then(|| {
            let mut reach = Reach { board: self.clone(), start, arrivals: vec![[None; 4]; self.grid().area()] };
            reach.search();
            reach
        })
    }
}

impl Reach {
    /// Where the box stands.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The other cells that it can reach, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.board
            .grid()
            .cells()
            .filter(|&cell| cell != self.start && self.arrivals[cell.index()].iter().any(Option::is_some))
    }

    /// The player's steps, pushes included, that bring the box to a cell with the fewest pushes.
    pub fn steps_to(&self, target: Cell) -> Option<Vec<Direction>> {
        let grid = self.board.grid();
        let (mut cell, mut next, mut pushes) = (target, Some(self.last_push_to(target)?), Vec::new());
        while let Some(push) = next {
            next = self.arrivals[cell.index()][push as usize]?.after;
            cell = grid.step_wrapping(cell, push.opposite());
            pushes.push((cell, push));
        }
        let (mut player, mut steps) = (self.board.player(), Vec::new());
        for (from, push) in pushes.into_iter().rev() {
            let behind = grid.step_wrapping(from, push.opposite());
            steps.extend(shortest_walk(&self.board, player, behind, &|cell| cell == from || self.has_other_box(cell))?);
            steps.push(push);
            player = from;
        }
        Some(steps)
    }

    fn last_push_to(&self, cell: Cell) -> Option<Direction> {
        let arrivals = self.arrivals.get(cell.index()).filter(|_| cell != self.start)?;
        let costs = Direction::ALL.into_iter().filter_map(|push| Some((arrivals[push as usize]?.cost, push)));
        costs.min_by_key(|&(cost, _)| cost).map(|(_, push)| push)
    }

    fn has_other_box(&self, cell: Cell) -> bool {
        cell != self.start && self.board.square(cell).has_box
    }

    fn free_beyond(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.board.floor_beyond(cell, direction).filter(|&next| !self.has_other_box(next))
    }

    fn search(&mut self) {
        let tree = Tree::of(self);
        let mut frontier = VecDeque::from([(self.start, self.board.player(), (0, 0), None)]);
        while let Some((cell, player, mut cost, last)) = frontier.pop_front() {
            // A way with fewer turns may have been found since this one was queued.
            if let Some(arrival) = last.and_then(|push: Direction| self.arrivals[cell.index()][push as usize]) {
                cost = arrival.cost;
            }
            let node = &tree.0[cell.index()];
            for push in Direction::ALL {
                let (Some(behind), Some(ahead)) = (node.free[push.opposite() as usize], node.free[push as usize])
                else {
                    continue;
                };
                if node.parts_floor && tree.side(cell, behind) != tree.side(cell, player) {
                    continue;
                }
                let cost = (cost.0 + 1, cost.1 + u32::from(last != Some(push)));
                let known = &mut self.arrivals[ahead.index()][push as usize];
                if known.is_none() {
                    frontier.push_back((ahead, cell, cost, Some(push)));
                }
                if known.is_none_or(|known| cost < known.cost) {
                    *known = Some(Arrival { cost, after: last });
                }
            }
        }
    }
}

/// A depth-first tree of the free floor. It tells at once whether the player can get around the
/// box in any cell, as in Hopcroft and Tarjan's search for cut vertices.
struct Tree(Vec<Node>);

#[derive(Clone, Copy, Default)]
struct Node {
    parent: Option<Cell>,
    /// The order in which cells were entered, from 1: this one's, the last of its subtree, and the
    /// earliest that its subtree touches.
    entered: u32,
    last: u32,
    low: u32,
    /// The free cells beside it, by direction. There are none for a cell that the player cannot reach.
    free: [Option<Cell>; 4],
    /// Whether a box here may cut a subtree off.
    parts_floor: bool,
}

impl Tree {
    fn of(reach: &Reach) -> Tree {
        let (root, mut count) = (reach.board.player(), 1);
        let mut nodes = vec![Node::default(); reach.board.grid().area()];
        nodes[root.index()] = Node { entered: 1, last: 1, low: 1, ..Node::default() };
        let mut path = vec![(root, Direction::ALL.into_iter())];
        while let Some((cell, directions)) = path.last_mut() {
            let cell = *cell;
            let Some(direction) = directions.next() else {
                nodes[cell.index()].last = count;
                if let Some(parent) = nodes[cell.index()].parent {
                    let (low, parent) = (nodes[cell.index()].low, &mut nodes[parent.index()]);
                    parent.low = parent.low.min(low);
                    parent.parts_floor |= low >= parent.entered;
                }
                path.pop();
                continue;
            };
            let next = reach.free_beyond(cell, direction);
            nodes[cell.index()].free[direction as usize] = next;
            match next.map(|next| (next, nodes[next.index()].entered)) {
                Some((next, 0)) => {
                    count += 1;
                    nodes[next.index()] =
                        Node { parent: Some(cell), entered: count, last: count, low: count, ..Node::default() };
                    path.push((next, Direction::ALL.into_iter()));
                }
                Some((_, entered)) => nodes[cell.index()].low = nodes[cell.index()].low.min(entered),
                None => {}
            }
        }
        Tree(nodes)
    }

    /// Names the piece of floor that `cell` is in, once a box in `cut` has parted it.
    fn side(&self, cut: Cell, cell: Cell) -> Option<Cell> {
        let entered = self.0[cell.index()].entered;
        self.0[cut.index()].free.into_iter().flatten().find(|child| {
            let child = &self.0[child.index()];
            child.parent == Some(cut)
                && child.low >= self.0[cut.index()].entered
                && (child.entered..=child.last).contains(&entered)
        })
    }
}

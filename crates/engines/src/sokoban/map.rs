//! A level's floor, numbered densely, and sets of its cells.

use gezi_rules::sokoban::Board;
use gezi_rules::{Cell, Direction};
use std::collections::VecDeque;

/// A floor cell's number, from 1. Directions are numbered as in [`Direction::ALL`], so `way ^ 1` is the opposite.
pub(super) type Spot = u16;
/// Stands for every wall. It is its own neighbour, and always blocked.
pub(super) const WALL: Spot = 0;

#[derive(Clone)]
pub(super) struct Map {
    next: Vec<[Spot; 4]>,
    /// The floor as bits, in stretches of up to 64 columns, with an empty row above and below.
    pub lanes: Vec<u64>,
    pub lanes_a_row: usize,
    /// For each spot, 64 times its lane plus its bit; and the reverse.
    pub bit_of: Vec<u32>,
    pub spot_of: Vec<Spot>,
    pub goals: Vec<Spot>,
    pub boxes: Vec<Spot>,
    pub player: Spot,
    /// Where the player has to be able to walk to at the end, if that matters.
    pub last_player: Option<Spot>,
}

impl Map {
    /// `None` if a box or a goal that is out of reach is not paired with the other.
    pub fn new(board: &Board) -> Option<Map> {
        let grid = board.grid();
        if grid.cells().map(|cell| board.square(cell)).any(|square| !square.inside && square.goal != square.has_box) {
            return None;
        }
        let cells: Vec<Cell> = grid.cells().filter(|&cell| board.square(cell).inside).collect();
        let mut spots = vec![WALL; grid.area()];
        (1..).zip(&cells).for_each(|(spot, cell)| spots[cell.index()] = spot);
        let neighbours = |&cell: &Cell| {
            Direction::ALL.map(|way| board.floor_beyond(cell, way).map_or(WALL, |next| spots[next.index()]))
        };
        let having = |has: fn(&Board, Cell) -> bool| {
            cells.iter().filter(|&&cell| has(board, cell)).map(|cell| spots[cell.index()]).collect()
        };
        let lanes_a_row = grid.cols().div_ceil(64);
        let bits =
            cells.iter().map(|&cell| grid.locate(cell)).map(|(row, col)| ((row + 1) * lanes_a_row * 64 + col) as u32);
        let bit_of: Vec<u32> = std::iter::once(0).chain(bits).collect();
        let mut lanes = vec![0; (grid.rows() + 2) * lanes_a_row];
        let mut spot_of = vec![WALL; lanes.len() * 64];
        for (spot, &bit) in (0..).zip(&bit_of).skip(1) {
            lanes[bit as usize / 64] |= 1 << (bit % 64);
            spot_of[bit as usize] = spot;
        }
        Some(Map {
            lanes,
            lanes_a_row,
            bit_of,
            spot_of,
            next: std::iter::once([WALL; 4]).chain(cells.iter().map(neighbours)).collect(),
            goals: having(|board, cell| board.square(cell).goal),
            boxes: having(|board, cell| board.square(cell).has_box),
            player: spots[board.player().index()],
            last_player: None,
        })
    }

    /// The same floor, with another start or end.
    pub fn between(&self, start: Option<&(Vec<u64>, Spot)>, end: Option<&(Vec<u64>, Spot)>) -> Map {
        let mut map = self.clone();
        if let Some((boxes, player)) = start {
            (map.boxes, map.player) = (members(boxes.iter().copied()).collect(), *player);
        }
        if let Some((boxes, player)) = end {
            (map.goals, map.last_player) = (members(boxes.iter().copied()).collect(), Some(*player));
        }
        map
    }

    /// The length of a table with an entry for each spot and for [`WALL`].
    pub fn len(&self) -> usize {
        self.next.len()
    }

    pub fn spots(&self) -> std::ops::Range<Spot> {
        1..self.len() as Spot
    }

    #[inline]
    pub fn around(&self, spot: Spot) -> [Spot; 4] {
        self.next[spot as usize]
    }

    #[inline]
    pub fn step(&self, spot: Spot, way: usize) -> Spot {
        self.next[spot as usize][way & 3]
    }

    /// Every spot that the bare floor joins to one, the nearest first, with its steps from there.
    pub fn outward_from(&self, start: Spot) -> impl Iterator<Item = (Spot, u16)> {
        let (mut seen, mut frontier) = (self.blocked_by([start]), VecDeque::from([(start, 0)]));
        std::iter::from_fn(move || {
            let (spot, steps) = frontier.pop_front()?;
            let unseen =
                self.around(spot).into_iter().filter(|&next| !std::mem::replace(&mut seen[next as usize], true));
            frontier.extend(unseen.map(|next| (next, steps + 1)));
            Some((spot, steps))
        })
    }

    /// The length of a set of spots, a bit each.
    pub fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    pub fn set_of(&self, spots: &[Spot]) -> Vec<u64> {
        let mut set = vec![0; self.words()];
        spots.iter().for_each(|&spot| toggle(&mut set, spot));
        set
    }

    /// A table that is true for the walls and these spots.
    pub fn blocked_by(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<bool> {
        let mut blocked = vec![false; self.len()];
        spots.into_iter().chain([WALL]).for_each(|spot| blocked[spot as usize] = true);
        blocked
    }
}

#[inline]
pub(super) fn has(set: &[u64], spot: Spot) -> bool {
    set[spot as usize / 64] >> (spot % 64) & 1 == 1
}

#[inline]
pub(super) fn toggle(set: &mut [u64], spot: Spot) {
    set[spot as usize / 64] ^= 1 << (spot % 64);
}

pub(super) fn members(set: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Spot> {
    set.into_iter().enumerate().flat_map(|(index, word)| ones(word).map(move |bit| (index * 64 + bit) as Spot))
}

#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// A well-mixed number for each number (SplitMix64's finaliser).
#[inline]
pub(super) fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

//! Giving each box a target of its own: at the least cost, which bounds the pushes from below, or at all.

use super::course::{Course, FAR};
use super::map::{Spot, ones};

/// More than any sum of real distances.
const UNREACHABLE: i32 = 1 << 23;

/// The Hungarian method. After one box has moved, one augmenting path repairs the assignment.
#[derive(Default)]
pub(super) struct Assignment {
    /// Each box's spot and the player's side of it.
    rows: Vec<(Spot, usize)>,
    settled: Duals,
    trial: Duals,
    slack: Vec<i32>,
    came_from: Vec<usize>,
    nearest_sum: u32,
}

#[derive(Default)]
struct Duals {
    row: Vec<i32>,
    column: Vec<i32>,
    /// The box of each target.
    owner: Vec<usize>,
}

const NOBODY: usize = usize::MAX;

impl Assignment {
    /// The least cost for these boxes, or `None` if they cannot all be placed.
    pub fn settle(&mut self, course: &Course, boxes: &[Spot], player: Spot) -> Option<u32> {
        self.rows.clear();
        self.rows.extend(boxes.iter().map(|&spot| (spot, course.side_of(spot, player))));
        if !course.can_match() {
            self.nearest_sum = self
                .rows
                .iter()
                .map(|&(spot, side)| Some(course.nearest(spot, side)).filter(|&steps| steps != FAR).map(u32::from))
                .sum::<Option<_>>()?;
            return Some(self.nearest_sum);
        }
        for (table, value) in [(&mut self.trial.row, 0), (&mut self.trial.column, 0)] {
            table.clear();
            table.resize(boxes.len(), value);
        }
        self.trial.owner.clear();
        self.trial.owner.resize(boxes.len(), NOBODY);
        (0..boxes.len()).for_each(|row| self.augment(course, row));
        let cost = self.cost();
        std::mem::swap(&mut self.settled, &mut self.trial);
        cost
    }

    /// The least cost if one of the settled boxes were elsewhere.
    pub fn with_moved(&mut self, course: &Course, row: usize, spot: Spot, side: usize) -> Option<u32> {
        let before = self.rows[row];
        if !course.can_match() {
            return Some(
                self.nearest_sum + u32::from(course.nearest(spot, side))
                    - u32::from(course.nearest(before.0, before.1)),
            );
        }
        self.trial.row.clone_from(&self.settled.row);
        self.trial.column.clone_from(&self.settled.column);
        self.trial.owner.clear();
        self.trial.owner.extend(self.settled.owner.iter().map(|&owner| if owner == row { NOBODY } else { owner }));
        self.rows[row] = (spot, side);
        self.augment(course, row);
        self.rows[row] = before;
        self.cost()
    }

    /// The index of the target that a settled box was given, where the course [can match](Course::can_match).
    pub fn target_of(&self, spot: Spot) -> Option<usize> {
        self.settled.owner.iter().position(|&row| self.rows[row].0 == spot)
    }

    fn cost(&self) -> Option<u32> {
        let cost: i32 = self.trial.row.iter().chain(&self.trial.column).fold(0, |sum, &dual| sum.wrapping_add(dual));
        (cost < UNREACHABLE).then_some(cost as u32)
    }

    /// Gives a box without a target one, along the cheapest path of exchanges.
    fn augment(&mut self, course: &Course, start: usize) {
        let (duals, count) = (&mut self.trial, self.rows.len());
        self.slack.clear();
        self.slack.resize(count, i32::MAX);
        self.came_from.resize(count, NOBODY);
        duals.row[start] = 0;
        let all = u64::MAX >> (64 - count);
        let (mut open, mut row, mut column, mut reached) = (all, start, NOBODY, 0);
        while row != NOBODY {
            let (distances, offset) = (course.distances(self.rows[row].0, self.rows[row].1), reached - duals.row[row]);
            let mut best = (i32::MAX, 0);
            for next in ones(open) {
                let through = offset + if distances[next] == FAR { UNREACHABLE } else { distances[next].into() }
                    - duals.column[next];
                if through < self.slack[next] {
                    (self.slack[next], self.came_from[next]) = (through, column);
                }
                best = best.min((self.slack[next], next));
            }
            (reached, column) = best;
            open ^= 1 << column;
            row = duals.owner[column];
        }
        duals.row[start] = reached;
        for passed in ones(all ^ open).filter(|&passed| passed != column) {
            duals.row[duals.owner[passed]] += reached - self.slack[passed];
            duals.column[passed] -= reached - self.slack[passed];
        }
        while column != NOBODY {
            let before = self.came_from[column];
            duals.owner[column] = if before == NOBODY { start } else { duals.owner[before] };
            column = before;
        }
    }
}

/// Whether each box can have a target of its own, given a bit for each target that it can reach.
pub(super) fn is_perfect(choices: &[u64]) -> bool {
    fn place(row: usize, choices: &[u64], owner: &mut [u8; 64], taken: &mut u64, tried: &mut u64) -> bool {
        let free = ones(choices[row] & !*taken).next();
        let target = free.or_else(|| {
            let candidates = choices[row] & !*tried;
            *tried |= candidates;
            ones(candidates).find(|&target| place(owner[target].into(), choices, owner, taken, tried))
        });
        target.inspect(|&target| (owner[target], *taken) = (row as u8, *taken | 1 << target)).is_some()
    }
    let (mut owner, mut taken) = ([0; 64], 0);
    (0..choices.len()).all(|row| place(row, choices, &mut owner, &mut taken, &mut 0))
}

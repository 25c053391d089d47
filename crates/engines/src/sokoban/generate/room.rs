//! Random floors with goals, and small changes to them.

use super::cells::{Cells, at, each, flood, lowest, spread, surround};
use rand_core::RngCore;
use rand_pcg::Pcg32;

pub(super) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        Dice(Pcg32::new(seed, stream))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// One of the cells, or nothing if there is none.
    pub fn pick(&mut self, cells: Cells) -> Cells {
        each(cells).nth(self.below(cells.count_ones()) as usize).unwrap_or(0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Room {
    /// Where floor may be.
    frame: Cells,
    pub floor: Cells,
    pub goals: Cells,
    /// Goals are kept together, as in a store, rather than strewn about.
    clustered: bool,
}

impl Room {
    /// A room of about `area` cells, carved from overlapping rectangles.
    pub fn random(dice: &mut Dice, area: u32, goals: u32) -> Room {
        let frame_area = area * 3 / 2;
        let rows = (frame_area.isqrt() + 1 - dice.below(3)).clamp(4, 7);
        let cols = frame_area.div_ceil(rows).min(10);
        let frame = rectangle(1, 1, rows, cols);
        let mut floor: Cells = 0;
        while floor.count_ones() < area {
            let (height, width) = [(2, 2), (2, 3), (3, 2), (1, 3), (3, 1), (1, 4)][dice.below(6) as usize];
            let patch = rectangle(1 + dice.below(rows - height + 1), 1 + dice.below(cols - width + 1), height, width);
            if floor == 0 || patch & spread(floor) != 0 {
                floor |= patch;
            }
        }
        let mut room = Room { frame, floor, goals: 0, clustered: dice.below(3) > 0 };
        (0..goals).for_each(|_| room.add_goal(dice));
        room
    }

    /// The room with a wall or two changed or a goal moved, and at most `max_area` cells of floor.
    pub fn varied(&self, dice: &mut Dice, max_area: u32) -> Room {
        loop {
            let mut room = *self;
            let change = dice.below(8);
            if change < 2 {
                room.goals ^= dice.pick(room.goals);
                room.add_goal(dice);
            }
            if (2..6).contains(&change) {
                room.floor ^= dice.pick(room.floor & !room.goals);
            }
            if change >= 4 {
                room.floor |= dice.pick(spread(room.floor) & room.frame & !room.floor);
            }
            room.floor = flood(lowest(room.goals), room.floor);
            let area = room.floor.count_ones();
            if room != *self && room.goals & !room.floor == 0 && area <= max_area && area > 2 * room.goals.count_ones()
            {
                return room;
            }
        }
    }

    fn add_goal(&mut self, dice: &mut Dice) {
        let free = self.floor & !self.goals;
        let near = free & if dice.below(4) == 0 { surround(self.goals) } else { spread(self.goals) };
        self.goals |= dice.pick(if self.clustered && near != 0 { near } else { free });
    }
}

fn rectangle(top: u32, left: u32, height: u32, width: u32) -> Cells {
    (top..top + height).fold(0, |cells, row| cells | (at(row, left + width) - at(row, left)))
}

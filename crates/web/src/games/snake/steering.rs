//! Turns that wait for their tick, and when the ticks fall.

use gezi_rules::Direction;

const MAX_QUEUED: usize = 3;

/// Quick turns are kept in order, one for each tick, so that none is lost or makes a reversal.
#[derive(Default)]
pub struct Turns(Vec<Direction>);

impl Turns {
    pub fn add(&mut self, heading: Direction, turn: Direction) {
        let last = self.0.last().copied().unwrap_or(heading);
        if turn != last && turn != last.opposite() && self.0.len() < MAX_QUEUED {
            self.0.push(turn);
        }
    }

    pub fn next(&mut self, heading: Direction) -> Direction {
        if self.0.is_empty() { heading } else { self.0.remove(0) }
    }
}

/// When the next tick is due, after one that was due at `due` has been played at `now`. Ticks
/// keep their beat, but time lost in a stall is not made up.
pub fn next_due(due: f64, now: f64, tick_ms: f64) -> f64 {
    if now - due > tick_ms * 0.6 { now + tick_ms } else { due + tick_ms }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Direction::*;

    #[test]
    fn two_quick_turns_make_a_u_turn_and_a_reversal_is_ignored() {
        let mut turns = Turns::default();
        [Left, Right, Up, Down, Left].into_iter().for_each(|turn| turns.add(Right, turn));
        assert_eq!([turns.next(Right), turns.next(Up), turns.next(Left)], [Up, Left, Left]);
    }

    #[test]
    fn ticks_keep_time_at_any_refresh_rate() {
        for (hertz, tick_ms) in [(30.0, 135.0), (60.0, 30.0), (60.0, 90.0), (144.0, 135.0)] {
            let (mut due, mut ticks) = (0.0, 0.0);
            for now in (0..(hertz as u32 * 27)).map(|frame| f64::from(frame) * 1000.0 / hertz) {
                if now >= due {
                    (due, ticks) = (next_due(due, now, tick_ms), ticks + 1.0);
                }
            }
            assert_eq!(ticks, 27_000.0 / tick_ms, "{hertz} Hz");
        }
    }

    #[test]
    fn a_stall_is_followed_by_a_whole_tick() {
        assert_eq!(next_due(100.0, 5000.0, 135.0), 5135.0);
    }
}

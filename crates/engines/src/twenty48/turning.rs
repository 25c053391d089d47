//! Finds where a game turned.

use super::review::Verdict;

/// Below this outlook a position has gone wrong already.
const SOUND: f32 = 0.5;
/// A smaller loss turns no game.
const LEAST_LOSS: f32 = 0.003;
/// An earlier mistake began the trouble only if it was a clear one, and not long before. Over more moves the outlook sinks
/// anyway, as the tiles grow.
const CLEAR_LOSS: f32 = 0.03;
const REACH: usize = 60;
/// The outlook swings with each new tile, so a position has recovered only once it has stayed up for so many moves.
const STEADY_MOVES: usize = 3;

/// The costliest mistake in a sound position, or the earliest clear one before it from which the game had not recovered.
pub fn turning_point(moves: &[Verdict]) -> Option<usize> {
    let spoils = |place: usize, least: f32| moves[place].outlook >= SOUND && moves[place].loss >= least;
    let mistakes = (0..moves.len()).filter(|&place| spoils(place, LEAST_LOSS));
    let costliest = mistakes.max_by(|&a, &b| moves[a].loss.total_cmp(&moves[b].loss))?;
    let began_it =
        |&place: &usize| spoils(place, CLEAR_LOSS) && !recovers(&moves[place], &moves[place + 1..=costliest]);
    Some((costliest.saturating_sub(REACH)..costliest).find(began_it).unwrap_or(costliest))
}

/// Whether the game wins back half of a mistake's loss, and holds it.
fn recovers(mistake: &Verdict, later: &[Verdict]) -> bool {
    let level = mistake.outlook - mistake.loss / 2.0;
    later.windows(STEADY_MOVES).any(|stretch| stretch.iter().all(|verdict| verdict.outlook >= level))
}

#[cfg(test)]
mod tests {
    use super::*;
    use gezi_rules::Direction;

    /// Each stretch is a count of moves, with their outlook and their loss.
    fn turning(stretches: &[(usize, f32, f32)]) -> Option<usize> {
        let moves = |&(count, outlook, loss)| vec![Verdict { best: Direction::Up, outlook, loss }; count];
        turning_point(&stretches.iter().flat_map(moves).collect::<Vec<_>>())
    }

    #[test]
    fn it_is_the_mistake_that_led_to_the_last_one_unless_the_game_recovered_in_between() {
        assert_eq!(turning(&[(5, 0.9, 0.0), (1, 0.9, 0.1), (20, 0.8, 0.0), (1, 0.8, 0.8)]), Some(5));
        assert_eq!(turning(&[(5, 0.9, 0.0), (1, 0.9, 0.1), (20, 0.9, 0.0), (1, 0.8, 0.8)]), Some(26));
        assert_eq!(turning(&[(5, 0.9, 0.0), (1, 0.9, 0.1), (2, 0.9, 0.0), (1, 0.8, 0.8)]), Some(5));
        assert_eq!(turning(&[(1, 0.9, 0.1), (200, 0.8, 0.0), (1, 0.8, 0.8)]), Some(201));
    }

    #[test]
    fn bad_luck_a_trifle_and_a_mistake_in_a_hopeless_position_turn_nothing() {
        assert_eq!(turning(&[(5, 0.9, 0.001), (5, 0.3, 0.0), (1, 0.3, 0.3)]), None);
        assert_eq!(turning(&[]), None);
    }
}

//! Places in a round, and points over all rounds.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::store::rooms::games::Tally;
use crate::store::rooms::rounds::Round;
use crate::store::rooms::seats::Seat;

#[derive(Clone, Serialize, ToSchema)]
#[schema(as = RoomStanding)]
pub struct Standing {
    /// Equal results share a rank.
    pub rank: usize,
    pub id: i64,
    pub name: String,
    /// Of the best try. In Sokoban, the levels solved.
    pub score: i64,
    /// In Sokoban, of the solved levels' best solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<i64>,
    /// In Sokoban, when in the round the last of those arrived.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<i64>,
    /// What it adds to the player's total.
    #[serde(skip)]
    pub points: usize,
    /// The player arrived before the round ended.
    #[serde(skip)]
    took_part: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = RoomTotal)]
pub struct Total {
    pub rank: usize,
    pub id: i64,
    name: String,
    /// A round gives a player who scored one point, and one more for each player below them.
    pub points: usize,
}

/// Every player, the best first and equals in order of arrival. `round` is `None` in the lobby.
pub fn of_round(seats: &[Seat], round: Option<&Round>, tallies: &[Tally]) -> Vec<Standing> {
    let (number, has_levels) = round.map_or((0, false), |round| (round.number, round.has_levels()));
    let tallies: HashMap<_, _> =
        tallies.iter().filter(|tally| tally.round == number).map(|tally| (tally.player, tally)).collect();
    let standing = |seat: &Seat| {
        let figure = |read: fn(&Tally) -> i64| tallies.get(&seat.id).map_or(0, |tally| read(tally));
        Standing {
            rank: 0,
            id: seat.id,
            name: seat.name.clone(),
            score: if has_levels { figure(|tally| tally.solved) } else { figure(|tally| tally.best_score) },
            pushes: has_levels.then(|| figure(|tally| tally.pushes)),
            ms: has_levels.then(|| figure(|tally| tally.ms)),
            points: 0,
            took_part: seat.first_round <= number || tallies.contains_key(&seat.id),
        }
    };
    let mut standings: Vec<_> = seats.iter().map(standing).collect();
    let mut below = standings.iter().filter(|standing| standing.took_part).count();
    let order = |standing: &Standing| (Reverse(standing.score), standing.pushes, standing.ms);
    for_each_rank(&mut standings, order, |rank, equals| {
        below -= equals.iter().filter(|standing| standing.took_part).count();
        for standing in equals {
            (standing.rank, standing.points) = (rank, if standing.score > 0 { 1 + below } else { 0 });
        }
    });
    standings
}

pub fn totals(seats: &[Seat], rounds: &[Vec<Standing>]) -> Vec<Total> {
    let mut points = HashMap::<i64, usize>::new();
    rounds.iter().flatten().for_each(|standing| *points.entry(standing.id).or_default() += standing.points);
    let total = |seat: &Seat| Total {
        rank: 0,
        id: seat.id,
        name: seat.name.clone(),
        points: points.get(&seat.id).copied().unwrap_or(0),
    };
    let mut totals: Vec<_> = seats.iter().map(total).collect();
    let order = |total: &Total| Reverse(total.points);
    for_each_rank(&mut totals, order, |rank, equals| equals.iter_mut().for_each(|total| total.rank = rank));
    totals
}

/// Sorts, and visits each group of equals with its rank.
fn for_each_rank<T, K: Ord>(items: &mut [T], order: impl Fn(&T) -> K, mut visit: impl FnMut(usize, &mut [T])) {
    items.sort_by_key(&order);
    let mut rank = 1;
    for equals in items.chunk_by_mut(|a, b| order(a) == order(b)) {
        visit(rank, equals);
        rank += equals.len();
    }
}

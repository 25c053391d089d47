//! The best games of one setup.

use super::Measure;
use crate::storage::outcome::Outcome;

const PLACES: usize = 3;

pub struct Podium {
    measure: Measure,
    /// Best first. Of two equal games, the earlier leads.
    pub places: Vec<Outcome>,
}

impl Podium {
    pub fn of(measure: Measure, outcomes: &[Outcome]) -> Podium {
        let mut podium = Podium { measure, places: Vec::new() };
        outcomes.iter().for_each(|outcome| podium.enter(outcome));
        podium
    }

    /// Adds a game, or updates it. An assisted game sets no record.
    pub fn enter(&mut self, outcome: &Outcome) {
        let Measure { of, lower_is_better, .. } = self.measure;
        let known = self.places.iter().position(|place| place.id == outcome.id);
        if let Some(at) = known.filter(|&at| !outcome.assisted && of(&self.places[at]) == of(outcome)) {
            self.places[at] = outcome.clone();
            return;
        }
        known.map(|at| self.places.remove(at));
        let Some(value) = of(outcome).filter(|_| !outcome.assisted) else { return };
        let at = self
            .places
            .partition_point(|place| if lower_is_better { of(place) <= Some(value) } else { of(place) >= Some(value) });
        if at < PLACES {
            self.places.insert(at, outcome.clone());
            self.places.truncate(PLACES);
        }
    }

    pub fn best(&self) -> Option<&Outcome> {
        self.places.first()
    }

    /// Whether a game is the best, and scored at all.
    pub fn is_record(&self, id: &str) -> bool {
        self.best().is_some_and(|best| best.id == id && best.score > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    const MOVES: Measure = Measure { of: |outcome| Some(outcome.moves), lower_is_better: true, ..Measure::SCORE };

    fn ids(measure: Measure, games: &[(&str, u64, bool)]) -> String {
        let outcome = |&(id, figure, fair): &(&str, u64, bool)| Outcome {
            id: id.into(),
            score: figure,
            moves: figure,
            won: true,
            assisted: !fair,
            ..Outcome::default()
        };
        Podium::of(measure, &games.iter().map(outcome).collect::<Vec<_>>())
            .places
            .iter()
            .map(|place| place.id.as_str())
            .collect()
    }

    #[test]
    fn the_top_three_are_unassisted_and_a_tie_goes_to_the_earlier() {
        let games = [("a", 5, true), ("b", 9, true), ("c", 9, true), ("d", 99, false), ("e", 1, true), ("b", 9, true)];
        assert_eq!(ids(Measure::SCORE, &games), "bca");
        assert_eq!(ids(MOVES, &games), "eab");
        assert_eq!(ids(Measure::SCORE, &[("a", 5, true), ("b", 9, true), ("b", 9, false)]), "a");
    }
}

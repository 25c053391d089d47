//! The best games of one setup.

use super::outcome::Outcome;

const PLACES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Podium {
    /// Best first, by what each [earned](Outcome::earned). Of two equal games, the earlier leads.
    pub places: Vec<Outcome>,
}

impl Podium {
    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Podium {
        let mut podium = Podium::default();
        outcomes.into_iter().for_each(|outcome| podium.enter(outcome));
        podium
    }

    /// Adds a game, or updates it. What a game has earned never falls, so a lower figure is out of date.
    pub(crate) fn enter(&mut self, outcome: &Outcome) {
        if self.places.iter().any(|place| place.id == outcome.id && place.merit() > outcome.merit()) {
            return;
        }
        self.places.retain(|place| place.id != outcome.id);
        let leads =
            |place: &Outcome| (outcome.merit(), place.time, &place.id) < (place.merit(), outcome.time, &outcome.id);
        let at = self.places.partition_point(leads);
        if at < PLACES && outcome.earned().is_some() {
            self.places.insert(at, outcome.clone());
            self.places.truncate(PLACES);
        }
    }

    pub fn best(&self) -> Option<u64> {
        self.places.first()?.earned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each game is its id's digit, its figure, and whether it was fair. Its place in the list is its time.
    fn ids(is_puzzle: bool, games: &[(char, u64, bool)]) -> String {
        let outcome = |(time, &(id, figure, fair)): (usize, &(char, u64, bool))| {
            let line = format!("{} {time} {figure} {figure} 0 {}", id.to_string().repeat(16), if fair { 3 } else { 7 });
            Outcome::from_line(&line, is_puzzle).unwrap()
        };
        let outcomes: Vec<_> = games.iter().enumerate().map(outcome).collect();
        let podium = Podium::of(&outcomes);
        assert_eq!(podium, Podium::of(outcomes.iter().rev()));
        podium.places.iter().map(|place| &place.id[..1]).collect()
    }

    #[test]
    fn the_top_three_are_unassisted_and_a_tie_goes_to_the_earlier_in_any_order() {
        let games = [('a', 5, true), ('c', 9, true), ('b', 9, true), ('d', 99, false), ('e', 1, true)];
        assert_eq!(ids(false, &games), "cba");
        assert_eq!(ids(true, &games), "eac");
    }
}

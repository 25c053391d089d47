//! The figures of many games.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use gezi_rules::Status;

use super::played::Played;

pub struct Summary {
    first_seed: u64,
    scores: Vec<f64>,
    moves: Vec<f64>,
    covers: Vec<f64>,
    /// How many games ended with each highest tile.
    max_tiles: BTreeMap<u64, usize>,
    statuses: Vec<Status>,
    time: Duration,
}

impl Summary {
    pub fn new(first_seed: u64) -> Self {
        let (scores, moves, covers, max_tiles, statuses, time) = Default::default();
        Summary { first_seed, scores, moves, covers, max_tiles, statuses, time }
    }

    pub fn games(&self) -> u64 {
        self.scores.len() as u64
    }

    pub fn add(&mut self, played: &Played) {
        let game = played.session.game();
        self.scores.push(game.score() as f64);
        self.moves.push(game.moves().into());
        self.statuses.push(game.status());
        self.covers.extend(played.cover().map(|cover| cover * 100.0));
        if let Some(tile) = played.max_tile() {
            *self.max_tiles.entry(tile).or_default() += 1;
        }
        self.time += played.time;
    }

    /// How these games stand against the engine's, seed by seed.
    pub fn against(&self, engine: &Summary) -> String {
        let leads: Vec<_> = self.scores.iter().zip(&engine.scores).map(|(own, other)| own - other).collect();
        let [ahead, behind] = [1.0, -1.0].map(|sign| leads.iter().filter(|&lead| lead * sign > 0.0).count());
        let level = leads.len() - ahead - behind;
        format!("games    {ahead} ahead, {level} level, {behind} behind\nlead     {}", mean_and_error(&leads))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let count = |status| self.statuses.iter().filter(|&&ended| ended == status).count();
        let (won, lost, stopped) = (count(Status::Won), count(Status::Over), count(Status::Playing));
        writeln!(
            out,
            "games    {} from seed {}: {won} won, {lost} over, {stopped} stopped",
            self.games(),
            self.first_seed
        )?;
        writeln!(out, "score    {}", mean_and_error(&self.scores))?;
        writeln!(out, "moves    {}", mean_and_error(&self.moves))?;
        if !self.covers.is_empty() {
            writeln!(out, "% filled {}", mean_and_error(&self.covers))?;
        }
        let mut reached = 0;
        for (tile, games) in self.max_tiles.iter().rev() {
            reached += games;
            writeln!(out, "{tile:<8} reached in {:.1}%", 100.0 * reached as f64 / self.games() as f64)?;
        }
        let moves: f64 = self.moves.iter().sum();
        write!(out, "time     {:.3} ms a move", self.time.as_secs_f64() * 1000.0 / moves.max(1.0))
    }
}

fn mean_and_error(values: &[f64]) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    if values.len() < 2 {
        return format!("mean {mean:.1}");
    }
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("mean {mean:.1}, standard error {:.1}", (variance / count).sqrt())
}

#[cfg(test)]
mod tests {
    use super::mean_and_error;

    #[test]
    fn the_error_is_that_of_a_sample() {
        assert_eq!(mean_and_error(&[10.0, 20.0, 60.0]), "mean 30.0, standard error 15.3");
        assert_eq!(mean_and_error(&[7.0]), "mean 7.0");
    }
}

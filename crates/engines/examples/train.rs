//! Makes the 2048 coach's weights: `cargo run --release -p gezi-engines --example train -- FILE [ROUNDS [SEED]]`.

use gezi_engines::twenty48::{ROUNDS, Trainer};
use std::error::Error;

const SEED: u64 = 2048;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or("name the file to write")?;
    let rounds = arguments.next().map_or(Ok(ROUNDS), |rounds| rounds.parse())?.min(ROUNDS);
    let mut trainer = Trainer::new(arguments.next().map_or(Ok(SEED), |seed| seed.parse())?);
    for round in 0..rounds {
        trainer.round(round);
        let [half, whole] = [16384, 32768].map(|tile| 100.0 * trainer.chance_of(tile));
        eprintln!("round {} of {rounds}: 16384 in {half:.0}%, 32768 in {whole:.1}%", round + 1);
    }
    Ok(std::fs::write(&file, trainer.file())?)
}

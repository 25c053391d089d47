//! A seeded simulation of one player with several devices, in all weathers. `intent` picks what happens next, `run` does it
//! and notes in `promises` what the player was shown, and `checks` and `ranks` hold the client to that.
//!
//! `GEZI_SIM_SEED=17` runs one seed, and `GEZI_SIM_SEEDS=50000` so many.

mod checks;
mod intent;
mod promises;
mod ranks;
mod run;

use run::Run;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

const SEEDS: u64 = 1000;
const STEPS: usize = 50;

struct Failure {
    seed: u64,
    cause: String,
    steps: Vec<String>,
}

fn simulate(seed: u64) -> Option<Failure> {
    let mut run = Run::new(seed);
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        (0..STEPS).for_each(|_| run.step());
        run.conclude();
    }));
    let panic = outcome.err()?;
    let cause = panic.downcast_ref::<String>().cloned().or(panic.downcast_ref::<&str>().map(|&cause| cause.into()));
    Some(Failure { seed, cause: cause.unwrap_or_default(), steps: std::mem::take(&mut run.steps) })
}

#[test]
fn the_six_invariants_hold() {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let seeds = number("GEZI_SIM_SEED").map_or(0..number("GEZI_SIM_SEEDS").unwrap_or(SEEDS), |seed| seed..seed + 1);
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let mut failures: Vec<Failure> = thread::scope(|scope| {
        let share = |first| seeds.clone().skip(first).step_by(threads).filter_map(simulate).collect::<Vec<_>>();
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    failures.sort_by_key(|failure| failure.seed);
    if let Some(Failure { seed, cause, steps }) = failures.iter().min_by_key(|failure| failure.steps.len()) {
        let brief = |failure: &Failure| format!("seed {}: {:.110}\n", failure.seed, failure.cause.replace('\n', " "));
        let listed: String = failures.iter().take(30).map(brief).collect();
        let (count, steps) = (failures.len(), steps.join("\n"));
        panic!("Failing seeds: {count}.\n{listed}\nThe shortest is GEZI_SIM_SEED={seed}:\n{steps}\n{cause}");
    }
}

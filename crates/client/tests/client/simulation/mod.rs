//! A seeded simulation of one player with several devices, in all weathers. `intent` picks what happens next, `run` does it
//! and notes in `promises` what the player was shown, and `checks` and `ranks` hold the client to that.
//! With sync, `shelf` is the model of the levels.
//!
//! `GEZI_SIM_SEED=17` runs one seed, and `GEZI_SIM_SEEDS=50000` so many.

mod checks;
mod intent;
mod promises;
mod ranks;
mod run;
mod shelf;

use run::Run;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

/// What a test simulates.
#[derive(Clone, Copy)]
struct Scale {
    has_sync: bool,
    seeds: u64,
    steps: usize,
}

struct Failure {
    seed: u64,
    cause: String,
    steps: Vec<String>,
}

fn simulate(seed: u64, scale: Scale) -> Option<Failure> {
    let mut run = Run::new(seed, scale.has_sync);
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        (0..scale.steps).for_each(|_| run.step());
        run.conclude();
    }));
    let panic = outcome.err()?;
    let cause = panic.downcast_ref::<String>().cloned().or(panic.downcast_ref::<&str>().map(|&cause| cause.into()));
    Some(Failure { seed, cause: cause.unwrap_or_default(), steps: std::mem::take(&mut run.steps) })
}

#[test]
fn the_six_invariants_hold() {
    simulate_all(Scale { has_sync: false, seeds: 1000, steps: 50 });
}

#[test]
fn three_synced_devices_end_alike_and_lose_nothing() {
    simulate_all(Scale { has_sync: true, seeds: 300, steps: 70 });
}

fn simulate_all(scale: Scale) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let seeds =
        number("GEZI_SIM_SEED").map_or(0..number("GEZI_SIM_SEEDS").unwrap_or(scale.seeds), |seed| seed..seed + 1);
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let mut failures: Vec<Failure> = thread::scope(|scope| {
        let share = |first| {
            seeds.clone().skip(first).step_by(threads).filter_map(|seed| simulate(seed, scale)).collect::<Vec<_>>()
        };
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

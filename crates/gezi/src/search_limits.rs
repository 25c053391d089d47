//! The flags that `gezi solve` and `gezi optimize` share: which levels, and what each may take.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::outcome::Failure;

const MAX_SECONDS: f64 = 1e7;
/// What the program and a level's tables take besides the search, and the least that a thread is worth having.
const OVERHEAD_MIB: u32 = 12;
const MIB_A_THREAD: u32 = 32;

#[derive(clap::Args)]
pub struct SearchLimits {
    /// One level, or a range such as 3-5, counting from 1 [default: all]
    #[arg(long, value_name = "N|A-B", value_parser = level_range)]
    level: Option<RangeInclusive<usize>>,
    /// The most time for each level
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub time: Duration,
    /// How many searches work on a level side by side, at most one for each core [default: that many]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    threads: Option<u32>,
    /// The most memory, for all threads together
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(16..=1 << 20))]
    memory: u32,
}

impl SearchLimits {
    /// The levels to work on, counted from 1, of a file with this many.
    pub fn levels(&self, count: usize, file: &str) -> Result<RangeInclusive<usize>, Failure> {
        match self.level.clone().unwrap_or(1..=count) {
            range if *range.end() <= count => Ok(range),
            range => {
                Err(Failure::CannotRun(format!("--level {} is past the end: {file} has {count} levels", range.end())))
            }
        }
    }

    /// The memory is in bytes.
    pub fn threads_and_memory_each(&self) -> (u32, usize) {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let mebibytes = self.memory - OVERHEAD_MIB;
        let threads = thread_count(self.threads, cores, mebibytes);
        (threads, usize::try_from(u64::from(mebibytes / threads) << 20).unwrap_or(usize::MAX))
    }
}

/// A search looks at the clock only between its steps. Threads that shared a core would each finish one after the time
/// is up, and their first steps are long.
fn thread_count(wanted: Option<u32>, cores: u32, mebibytes: u32) -> u32 {
    wanted.unwrap_or(cores).min(cores).min(mebibytes / MIB_A_THREAD).max(1)
}

fn level_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range =
        first.trim().parse().ok().zip(last.trim().parse().ok()).filter(|&(first, last)| 1 <= first && first <= last);
    range.map(|(first, last)| first..=last).ok_or("expected a level from 1, or a rising range such as 3-5")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MAX_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, above 0 and at most 10000000")
}

#[cfg(test)]
mod tests {
    use super::thread_count;

    #[test]
    fn each_thread_has_a_core_and_enough_memory() {
        assert_eq!(thread_count(Some(1024), 2, 32_768), 2);
        assert_eq!(thread_count(Some(3), 8, 2048), 3);
        assert_eq!([2048, 100, 4].map(|mebibytes| thread_count(None, 8, mebibytes)), [8, 3, 1]);
    }
}

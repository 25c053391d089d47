//! `cargo bench -p gezi-levels --features files`: how long reading takes, and whether that is linear.

use gezi_levels::files::{self, Content, Format};
use std::process::ExitCode;
use std::time::Instant;

fn main() -> ExitCode {
    let mut met = true;
    for format in [Format::Sok, Format::Xsb, Format::Slc] {
        let [small, large] = [10_000, 100_000].map(|count| seconds(&file(count, format), count));
        println!(
            "{format:?}: 10,000 levels in {:.0} ms; ten times as many take {:.1}× as long",
            small * 1e3,
            large / small
        );
        met &= small < 0.5 && large / small < 13.0;
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn file(count: usize, format: Format) -> String {
    let boards: Vec<_> = gezi_levels::campaign().map(|level| level.board).collect();
    let text: String = (0..count)
        .map(|index| format!("Level {index}\n\n{}\nAuthor: Gezi\n\n", boards[index % boards.len()]))
        .collect();
    let Ok(Content::Levels(reading)) = files::read(text.as_bytes()) else { panic!("the levels are not read") };
    reading.into_collection().write(format)
}

fn seconds(file: &str, count: usize) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let Ok(Content::Levels(reading)) = files::read(file.as_bytes()) else { panic!("the levels are not read") };
        assert_eq!(reading.entries.iter().flatten().count(), count);
        start.elapsed().as_secs_f64()
    };
    (0..5).map(once).fold(f64::MAX, f64::min)
}

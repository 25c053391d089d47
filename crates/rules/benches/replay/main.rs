//! Measures replay's speed, growth, steps back and memory, and fails if a target is missed.

mod records;

use gezi_rules::{MAX_ACTIONS, Record, Session};
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const MIN_MILLIONS_A_SECOND: f64 = 5.0;
const MAX_GROWTH: f64 = 12.0;
const MAX_STEP_BACK_GROWTH: f64 = 2.0;
const MAX_MEGABYTES: f64 = 128.0;
const ROUNDS: usize = 25;
const MEMORY_FLAG: &str = "--memory-of-stdin";

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == MEMORY_FLAG) {
        replay(&std::io::read_to_string(std::io::stdin()).unwrap());
        print!("{}", std::fs::read_to_string("/proc/self/status").unwrap_or_default());
        return ExitCode::SUCCESS;
    }
    let history = records::longest_history();
    let met = [
        speed("2048 4×4, whole games", |actions| records::random_2048("{}", actions)),
        speed("2048 4×4, one game with undos", |actions| records::random_2048(r#"{"undos":null}"#, actions)),
        speed("Snake 17×15, whole games", records::greedy_snake),
        speed("Snake 64×64, one game", records::sweeping_snake),
        speed("Sokoban 255×255, one game", records::pacing_sokoban),
        step_back("2048 12×12", |actions| records::random_2048(r#"{"rows":12,"cols":12}"#, actions)),
        step_back("2048 4×4, unlimited undo", |actions| records::random_2048(r#"{"undos":null}"#, actions)),
        step_back("Snake 64×64", records::sweeping_snake),
        memory("2048 12×12, unlimited undo", &history),
        memory("the same, with meta up to 8 MiB", &records::with_largest_meta(&history)),
        memory(
            "Snake 64×64, with meta up to 8 MiB",
            &records::with_largest_meta(&records::sweeping_snake(MAX_ACTIONS)[0]),
        ),
    ];
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn replay(json: &str) {
    black_box(Session::replay(&Record::from_json(json).unwrap()).unwrap().report());
}

fn seconds(records: &[String]) -> f64 {
    let start = Instant::now();
    records.iter().for_each(|json| replay(json));
    start.elapsed().as_secs_f64()
}

fn speed(name: &str, make: fn(usize) -> Vec<String>) -> bool {
    let (short, long) = (make(MAX_ACTIONS / 10), make(MAX_ACTIONS));
    let (mut short_best, mut long_best) = (f64::MAX, f64::MAX);
    // The short run is repeated until it lasts as long, so that other work on the machine disturbs both alike.
    for _ in 0..ROUNDS {
        short_best = short_best.min((0..10).map(|_| seconds(&short)).sum::<f64>() / 10.0);
        long_best = long_best.min(seconds(&long));
    }
    let (millions, growth) = (MAX_ACTIONS as f64 / long_best / 1e6, long_best / short_best);
    let figures = format!("{millions:.1} million actions a second; 10× the actions take {growth:.1}× the time");
    verdict(name, &figures, millions >= MIN_MILLIONS_A_SECOND && growth <= MAX_GROWTH)
}

/// The mean of samples from the end of one game. They span the distance between two of a session's checkpoints.
fn step_back(name: &str, make: fn(usize) -> Vec<String>) -> bool {
    const SAMPLES: usize = 64;
    let [short, long] = [MAX_ACTIONS / 100, MAX_ACTIONS].map(|actions| {
        let mut session = Session::replay(&Record::from_json(&make(actions)[0]).unwrap()).unwrap();
        assert_eq!(session.cursor(), actions);
        let mut microseconds = |from: usize| {
            session.seek(from);
            let start = Instant::now();
            session.seek(from - 1);
            start.elapsed().as_secs_f64() * 1e6
        };
        let best = |sample| (0..5).map(|_| microseconds(actions - sample * 64)).fold(f64::MAX, f64::min);
        (0..SAMPLES).map(best).sum::<f64>() / SAMPLES as f64
    });
    let figures = format!("a step back takes {short:.2} µs after 10,000 actions, and {long:.2} µs after 1,000,000");
    verdict(name, &figures, long <= short * MAX_STEP_BACK_GROWTH)
}

/// The peak resident memory of a fresh process that reads and replays the record.
fn memory(name: &str, json: &str) -> bool {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut child = command.arg(MEMORY_FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(json.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    let status = String::from_utf8(output.stdout).unwrap();
    let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) else {
        println!("{name}: skipped, since memory is measured only on Linux");
        return true;
    };
    let megabytes = peak.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6;
    verdict(name, &format!("{megabytes:.0} MB at the peak"), megabytes < MAX_MEGABYTES)
}

fn verdict(name: &str, figures: &str, met: bool) -> bool {
    println!("{name}: {figures}{}", if met { "" } else { "  MISSES THE TARGET" });
    met
}

//! The 2048 coach's strength on the classic board: `cargo bench -p gezi-engines --bench twenty48 [-- CASE…]`.
//!
//! The cases are `1ms`, `10ms` and `accuracy`. If `GEZI_PEER_2048` is the path of ziap/2048-ai's program, it plays
//! beside ours in the `1ms` case, on a thread of its own, with a budget that gives it the same time a move. All times
//! are processor time. The peer needs Linux.

use cpu_time::ThreadTime;
use gezi_engines::twenty48::{Coach, Pace, Position, Review, WEIGHTS_FILE, Weights};
use gezi_rules::twenty48::{KIND, Twenty48};
use gezi_rules::{Action, Direction, Record, Session};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

const MEAN_TARGET: f64 = 450_000.0;
const TILE_TARGET: u64 = 32768;
/// The least share of games that make that tile, in percent.
const AT_1_MS: f64 = 30.0;
const AT_10_MS: f64 = 50.0;

struct Game {
    score: f64,
    max_tile: u64,
    moves: u32,
    nodes: u64,
    time: Duration,
}

fn main() -> ExitCode {
    let cases: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let weights = Weights::from_bytes(WEIGHTS_FILE).expect("the weights");
    let all = [("accuracy", accuracy as fn(&Weights) -> bool), ("1ms", one_ms), ("10ms", ten_ms)];
    let chosen = all.iter().filter(|(name, _)| cases.is_empty() || cases.iter().any(|case| case == name));
    let missed = chosen.filter(|(_, run)| !run(&weights)).inspect(|(name, _)| println!("{name}: MISSED")).count();
    ExitCode::from(u8::from(missed > 0))
}

fn start(setup: &str, seed: u64) -> Session {
    Session::replay(&Record::new(&KIND, setup, seed).expect("a setup")).expect("a start")
}

fn game(session: &Session) -> &Twenty48 {
    session.game_as().expect("2048")
}

fn play(weights: &Weights, setup: &str, seed: u64, ms: u64) -> Game {
    let (mut session, mut coach) = (start(setup, seed), Coach::new(Some(weights)));
    let (mut pace, mut nodes, began) = (Pace::new(Duration::from_millis(ms)), 0, ThreadTime::now());
    let mut last_move = began;
    while let Some(advice) = coach.advise(&Position::of(game(&session)), pace.nodes(), &|| true) {
        if session.play(Action::Go(advice.best)).is_err() {
            break;
        }
        let before = std::mem::replace(&mut last_move, ThreadTime::now());
        pace.spent(advice.nodes, last_move.duration_since(before));
        nodes += advice.nodes;
    }
    let max_tile = game(&session).board().max_tile().map_or(0, |tile| tile.value());
    eprintln!("seed {seed} at {ms} ms: {} points and {max_tile}, in {:.0?}", session.game().score(), began.elapsed());
    Game { score: session.game().score() as f64, max_tile, moves: session.game().moves(), nodes, time: began.elapsed() }
}

/// Plays the seeds from 1 to `count`, each on one thread. `peer` has the other core first.
fn play_all<T: Send>(count: u64, play: impl Fn(u64) -> Game + Sync, peer: impl FnOnce() -> T + Send) -> (Vec<Game>, T) {
    let next = AtomicU64::new(1);
    let share = || {
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        seeds.take_while(|&seed| seed <= count).map(&play).collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        let other = scope.spawn(|| (peer(), share()));
        let mut games = share();
        let (peer, more) = other.join().expect("the other thread");
        games.extend(more);
        (games, peer)
    })
}

fn reached(games: &[Game], tile: u64) -> f64 {
    100.0 * games.iter().filter(|game| game.max_tile >= tile).count() as f64 / games.len() as f64
}

fn speed(games: &[Game]) -> String {
    let ms = games.iter().map(|game| game.time.as_secs_f64() * 1000.0).sum::<f64>();
    let (moves, nodes) = games.iter().fold((0, 0), |sums, game| (sums.0 + game.moves, sums.1 + game.nodes));
    format!("{:.2} ms a move, {:.0} nodes a ms", ms / f64::from(moves), nodes as f64 / ms)
}

fn one_ms(weights: &Weights) -> bool {
    let peer = || std::env::var_os("GEZI_PEER_2048").map(|program| peer_at_one_ms(&program));
    let (games, peer) = play_all(100, |seed| play(weights, "{}", seed, 1), peer);
    let count = games.len() as f64;
    let mean = games.iter().map(|game| game.score).sum::<f64>() / count;
    let error = (games.iter().map(|game| (game.score - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
    let rates = [8192, 16384, 32768].map(|tile| format!("{tile} in {:.0}%", reached(&games, tile))).join(", ");
    println!("1ms: mean {mean:.0} ± {error:.0} (target {MEAN_TARGET}), {rates}, {}", speed(&games));
    mean >= MEAN_TARGET && reached(&games, TILE_TARGET) >= AT_1_MS && peer.is_none_or(|peer| mean > peer)
}

/// The peer's mean score over 100 games.
fn peer_at_one_ms(program: &std::ffi::OsStr) -> f64 {
    let run = |games: u32, budget: f64| {
        let flags = format!("--iter {games} --budget {budget:.0} --threads 1 --seed benchmark");
        let before = seconds_of_children();
        let output = Command::new(program).args(flags.split(' ')).output().expect("GEZI_PEER_2048 to run");
        let report = String::from_utf8_lossy(&output.stdout).rsplit("STATISTICS").next().unwrap_or("").to_string();
        let moves = number_after(&report, "Performance  :") * number_after(&report, "moves/s |");
        assert!(moves > 0.0, "the peer printed no figures: {report}");
        (report, 1000.0 * (seconds_of_children() - before) / moves)
    };
    let budget = (1..=2).fold(32768.0, |budget, games| budget / run(games, budget).1);
    let (report, ms) = run(100, budget);
    let rate = |tile: u64| format!("{tile} in {}%", number_after(&report, &format!("{tile:<5}:")));
    let (mean, rates) = (number_after(&report, "Avg"), [8192, 16384, 32768].map(rate).join(", "));
    println!("1ms, peer: mean {mean:.0}, {rates}, {ms:.2} ms a move with a budget of {budget:.0}");
    mean
}

fn number_after(report: &str, label: &str) -> f64 {
    let rest = report.split(label).nth(1).unwrap_or("").trim_start();
    rest.split(|c: char| !c.is_ascii_digit() && c != '.').next().and_then(|number| number.parse().ok()).unwrap_or(0.0)
}

fn seconds_of_children() -> f64 {
    let figures = std::fs::read_to_string("/proc/self/stat").expect("Linux reports processor time");
    let after_name = figures.rsplit(") ").next().unwrap_or("");
    after_name.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}

fn ten_ms(weights: &Weights) -> bool {
    let setup = format!(r#"{{"target":{TILE_TARGET},"stop_at_target":true}}"#);
    let (games, ()) = play_all(20, |seed| play(weights, &setup, seed, 10), || ());
    println!("10ms: {TILE_TARGET} in {:.0}% (target {AT_10_MS}%), {}", reached(&games, TILE_TARGET), speed(&games));
    reached(&games, TILE_TARGET) >= AT_10_MS
}

/// The mean accuracy of three kinds of player, over the first 500 moves of 30 games.
fn accuracy(weights: &Weights) -> bool {
    let mut coach = Coach::new(Some(weights));
    let accuracies = ["random", "greedy", "engine"].map(|style| {
        let accuracy = |seed| {
            let (mut session, mut review, mut dice) = (start("{}", seed), Review::new(), Pcg32::new(seed, 1));
            for _ in 0..500 {
                let position = Position::of(game(&session));
                let Some(advice) = coach.advise(&position, 10_000, &|| true) else { break };
                let gain = |way| Some((game(&session).board().slid(way)?.1, dice.next_u32(), way));
                let gains = Direction::ALL.into_iter().filter_map(gain);
                let played = match style {
                    "random" => gains.max_by_key(|gain| gain.1).map(|gain| gain.2),
                    "greedy" => gains.max_by_key(|gain| (gain.0, gain.1)).map(|gain| gain.2),
                    _ => coach.advise(&position, 300, &|| true).map(|quick| quick.best),
                };
                let played = played.expect("a move");
                review.push(&advice, played);
                session.play(Action::Go(played)).expect("a legal move");
            }
            review.accuracy().unwrap_or(1.0)
        };
        let mean = (1..=30).map(accuracy).sum::<f32>() / 30.0;
        println!("accuracy, {style}: {:.1}%", mean * 100.0);
        mean
    });
    accuracies.is_sorted_by(|a, b| a < b)
}

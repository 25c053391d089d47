//! Live rooms on loopback, on SQLite and on PostgreSQL. Arguments pick a database or a case by its name.
//! `GEZI_BENCH_SECONDS` sets how long each round is played.

#[allow(dead_code, reason = "the API's tests use the rest")]
#[path = "../tests/api/support/mod.rs"]
mod support;

use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::{Arc, Barrier, OnceLock};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::{Value, json};
use support::client::text;
use support::cluster::Cluster;
use support::database::Database;
use support::events::Events;
use support::games;
use support::room::{self, Member, endless_round};
use support::server::Server;

const CLASS: usize = 40;
const MAX_MEGABYTES: f64 = 200.0;
/// A quick player's moves in a second, at the least.
const MOVES_A_REQUEST: usize = 4;
/// The default limits stay on, and all players have one address.
const CONFIG: &str = "";

/// Says whether every target was met.
type Case = fn(&Database) -> bool;

const CASES: [(&str, Case); 5] = [
    ("class", |database| play(database, 1, 1, 500.0)),
    ("instances", |database| play(database, 1, 2, 500.0)),
    ("school", |database| play(database, 25, 1, 1500.0)),
    ("growth", growth),
    ("kills", kills),
];

fn report(figure: String, target: &str, met: bool) -> bool {
    println!("  {figure} (target: {target}){}", if met { "" } else { "  MISSED" });
    met
}

fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * percent / 100]
}

fn peak_megabytes(server: &Server) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// One request's moves. They raise the score, by which the projector is known to show them.
struct Batch {
    from: usize,
    actions: String,
    score: u64,
}

/// The players of a room have the same seed, so they can all play the same moves.
fn batches(game: &Value, count: usize) -> Vec<Batch> {
    let mut session = games::replay(&games::play(game, count * MOVES_A_REQUEST * 4 + 100));
    session.seek(0);
    let next = |_| {
        let (from, score) = (session.cursor(), session.game().score());
        session.seek(from + MOVES_A_REQUEST);
        while session.game().score() == score {
            assert!(session.cursor() < session.steps().len(), "the game is long enough");
            session.seek(session.cursor() + 1);
        }
        Batch { from, actions: session.write_actions(from..session.cursor()), score: session.game().score() }
    };
    (0..count).map(next).collect()
}

/// Sends a batch and polls, once a second from `first` on. Gives the number of errors.
fn phone(player: &mut Member, game: &Value, batches: &[Batch], first: Instant) -> usize {
    let mut errors = 0;
    for (second, batch) in (0..).zip(batches) {
        let moves = json!({"game": game["game"], "from": batch.from, "actions": batch.actions});
        for (ms, method, route, body) in [(0, "POST", "/moves", moves), (500, "GET", "/me", Value::Null)] {
            thread::sleep(
                (first + Duration::from_millis(second * 1000 + ms)).saturating_duration_since(Instant::now()),
            );
            let answer = player.try_send(method, route, body);
            errors +=
                usize::from(!answer.is_ok_and(|answer| answer.status == 200 && answer.body["score"] == batch.score));
        }
    }
    errors
}

/// When each player's batches were first shown, until all have been or the stream ends.
fn projector(mut events: Events, batches: &[Batch]) -> HashMap<String, Vec<Instant>> {
    let mut shown = HashMap::<_, Vec<_>>::new();
    while shown.values().map(Vec::len).sum::<usize>() < CLASS * batches.len()
        && let Ok(Some(room)) = events.read()
    {
        for standing in room["standings"].as_array().unwrap() {
            let reached = batches.partition_point(|batch| Some(batch.score) <= standing["score"].as_u64());
            shown.entry(text(&standing["id"])).or_default().resize(reached, Instant::now());
        }
    }
    shown
}

/// With two instances, the players use one and the projectors the other. A delay counts from when its move was due to
/// be sent, so a server that falls behind cannot slow the players down and look quick.
fn play(database: &Database, rooms: usize, instances: usize, target_ms: f64) -> bool {
    let seconds = env::var("GEZI_BENCH_SECONDS").map_or(30, |seconds| seconds.parse().expect("a number of seconds"));
    let servers: Vec<_> = (0..instances).map(|_| Server::with(database, CONFIG, &[])).collect();
    let prepare = |_| {
        let mut host = Member::host(&servers[0]);
        let players: Vec<_> = (0..CLASS).map(|number| host.admit(&format!("Player {number}"))).collect();
        host.begin(database, endless_round());
        // Each gets a new connection for the round, since a server closes those that are quiet for long.
        let with_game = |mut player: Member| {
            (1..=5).for_each(|ahead| _ = player.game(ahead));
            let game = player.game(0);
            (player.at(&servers[0].address), game)
        };
        let players: Vec<_> = players.into_iter().map(with_game).collect();
        (host, batches(&players[0].1, seconds), players)
    };
    let mut classes: Vec<_> = (0..rooms).map(prepare).collect();
    let (ready, start) = (Barrier::new(rooms * CLASS), OnceLock::new());
    let (mut delays, mut errors) = (Vec::new(), 0);
    thread::scope(|scope| {
        let mut running = Vec::new();
        for (room, (host, batches, players)) in classes.iter_mut().enumerate() {
            let (events, batches) = (host.at(&servers[instances - 1].address).watch("?boards=4"), &*batches);
            let (ready, start) = (&ready, &start);
            let phones = players.iter_mut().enumerate().map(|(number, (player, game))| {
                scope.spawn(move || {
                    ready.wait();
                    let offset = Duration::from_secs(1) * (number * rooms + room) as u32 / (rooms * CLASS) as u32;
                    let first = *start.get_or_init(|| Instant::now() + Duration::from_secs(1)) + offset;
                    (text(&player.id), first, phone(player, game, batches, first))
                })
            });
            running.push((phones.collect::<Vec<_>>(), scope.spawn(move || projector(events, batches))));
        }
        for (phones, projector) in running {
            let shown = projector.join().unwrap();
            for (id, first, failed) in phones.into_iter().map(|phone| phone.join().unwrap()) {
                let shown = shown.get(&id).map_or(&[][..], Vec::as_slice);
                errors += failed + seconds - shown.len();
                let delay = |(second, time): (u64, &Instant)| *time - (first + Duration::from_secs(second));
                delays.extend((0..).zip(shown).map(delay).map(|delay| delay.as_secs_f64() * 1e3));
            }
        }
    });
    println!("  {} players in {rooms} room(s) on {instances} instance(s), for {seconds} s", rooms * CLASS);
    let mut met = report(format!("{errors} failed requests and moves never shown"), "0", errors == 0);
    if !delays.is_empty() {
        let [median, slow] = [50, 99].map(|percent| percentile(&mut delays, percent));
        let figure =
            format!("from a move to the projector: median {median:.0} ms, p99 {slow:.0} ms, of {}", delays.len());
        met &= report(figure, &format!("p99 within {target_ms} ms"), slow <= target_ms);
    }
    let Some(peak) = servers.iter().filter_map(peak_megabytes).reduce(f64::max) else {
        println!("  peak memory: skipped, since it is measured only on Linux");
        return met;
    };
    report(format!("peak memory: {peak:.0} MB"), &format!("under {MAX_MEGABYTES}"), peak < MAX_MEGABYTES) && met
}

/// A move of a new game and one of a long game take turns, so that both meet the same noise.
fn growth(database: &Database) -> bool {
    const LONG: usize = 150_000;
    const SAMPLES: usize = 300;
    let server = Server::start(database);
    let mut host = Member::host(&server);
    host.begin(database, json!({"game": "2048", "setup": {"rows": 12, "cols": 12}, "seconds": 3600}));
    let mut players = [0, LONG].map(|length| {
        let mut player = host.admit(&format!("After {length}"));
        let game = player.game(0);
        let actions = text(&games::play(&game, length + SAMPLES)["actions"]);
        (0..length).step_by(50).for_each(|from| _ = player.moves(&game, from, &actions[from..from + 50]).is(200));
        (player.at(&server.address), game, actions, length, Vec::new())
    });
    for sample in 0..SAMPLES {
        for (player, game, actions, length, times) in &mut players {
            let (at, start) = (*length + sample, Instant::now());
            player.moves(game, at, &actions[at..=at]).is(200);
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    let [new, long] = players.map(|(.., mut times)| percentile(&mut times, 50));
    let figure = format!("a move, median: {new:.2} ms in a new game, {long:.2} ms after {LONG} moves");
    report(figure, "at most 1.5× as long", long <= new * 1.5)
}

fn kills(database: &Database) -> bool {
    let toll = room::kills_in_mid_round(database, 20, CLASS);
    report(format!("20 kills lost {} of {} acknowledged moves", toll.lost, toll.acknowledged), "0", toll.lost == 0)
}

fn main() -> ExitCode {
    let words: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut met = Vec::new();
    for kind in ["sqlite", "postgres"] {
        let mut cluster = None;
        for (name, case) in CASES.into_iter().filter(|(name, _)| words.iter().all(|word| word == kind || word == name))
        {
            println!("{kind}: {name}");
            met.push(case(&match kind {
                "sqlite" => Database::sqlite(),
                _ => Database::within(
                    cluster.get_or_insert_with(|| Arc::new(Cluster::new(true).expect("PostgreSQL"))).clone(),
                ),
            }));
        }
    }
    assert!(!met.is_empty(), "give sqlite or postgres, or one of {:?}", CASES.map(|(name, _)| name));
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

//! The optimiser beside YASS 2.153, one thread each, in processor time. YASS needs Linux.
//!
//! `GEZI_LEVEL_FILES=DIR GEZI_YASS=PROGRAM cargo bench -p gezi-engines --bench optimize [-- XSokoban|Microban]`
//!
//! The folder holds `xsokoban.xsb`, `microban1.txt` and `original_extra.sok`, which has solutions of most of XSokoban.
//! Without YASS, only our figures are printed. `GEZI_EVERY=5` takes every fifth level of XSokoban, and
//! `GEZI_YASS_CACHE` names a folder in which YASS's results are kept for the next run.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, fs};

use gezi_engines::sokoban::{Aim, OptimizeOptions, Options, Solution, Verdict, optimize, solve};
use gezi_levels::files::{self, Content, Level};
use gezi_rules::sokoban::{Board, Sokoban};
use gezi_rules::{Action, Direction, Session, Status};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

/// Our total is noted after each of so many seconds a level. YASS gets the last.
const MARKS: [f64; 4] = [0.05, 0.5, 2.0, 10.0];
const MEMORY_MIB: usize = 1024;
const PADDED_SECONDS: f64 = 0.25;
const PROOF_SECONDS: f64 = 2.0;
const SOLVER_SECONDS: f64 = 5.0;

fn main() -> ExitCode {
    let Some(folder) = env::var_os("GEZI_LEVEL_FILES").map(PathBuf::from) else {
        eprintln!("skipped: GEZI_LEVEL_FILES does not name the folder with the public collections");
        return ExitCode::SUCCESS;
    };
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let skips = |set: &str| !wanted.is_empty() && !wanted.iter().any(|word| set.contains(word));
    let met = [
        skips("XSokoban")
            || beside_yass(&levels(&folder.join("xsokoban.xsb")), &levels(&folder.join("original_extra.sok"))),
        skips("Microban I") || from_padded(&levels(&folder.join("microban1.txt"))),
    ];
    if met == [true; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn levels(file: &Path) -> Vec<Level> {
    let bytes = fs::read(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let Ok(Content::Levels(reading)) = files::read(&bytes) else { panic!("{} holds no levels", file.display()) };
    reading.into_collection().levels
}

/// The shortest of the solutions stored with any of those levels that solves this one.
fn shortest_stored(level: &Level, stored: &[Level]) -> Option<Vec<Direction>> {
    let lists = stored.iter().flat_map(|other| &other.solutions).map(|solution| &solution.moves);
    let moves = lists.filter(|moves| level.check(moves).is_ok()).min_by_key(|moves| moves.len())?;
    moves.to_ascii_uppercase().chars().map(Direction::from_letter).collect()
}

fn solved(board: &Board, aim: Aim, seconds: f64) -> Option<Solution> {
    let (mut options, start) = (Options::default(), processor_seconds());
    (options.aim, options.memory) = (aim, MEMORY_MIB << 20);
    let verdict = solve(board, &options, &mut |_| processor_seconds() - start < seconds);
    if let Verdict::Solved(solution) = verdict { Some(solution) } else { None }
}

fn replay(level: &Level, steps: &[Direction]) -> Session {
    Session::replay(&level.record().unwrap().with_actions(Direction::letters(steps))).unwrap()
}

fn beside_yass(levels: &[Level], stored: &[Level]) -> bool {
    let every = env::var("GEZI_EVERY").map_or(1, |every| every.parse().expect("GEZI_EVERY is a number"));
    let yass = env::var_os("GEZI_YASS").map(PathBuf::from);
    let (mut given, mut ours, mut theirs, mut their_seconds) = (0, [0; MARKS.len()], 0, 0.0);
    for (number, level) in (1..).zip(levels).filter(|(number, _)| number % every == 0) {
        let found = || Some(solved(&level.board.parse().unwrap(), Aim::Any, SOLVER_SECONDS)?.steps);
        let stored = shortest_stored(level, stored);
        let source = if stored.is_some() { "stored" } else { "the solver's" };
        let Some(steps) = stored.or_else(found) else {
            println!("{number}: left out, for want of a solution");
            continue;
        };
        let (counts, moves) = (shorten(level, &steps, MARKS), replay(level, &steps).record().actions().to_owned());
        given += moves.len();
        ours.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        print!("{number}: from {} ({source}) to {counts:?}", moves.len());
        if let Some((count, seconds)) = yass.as_ref().map(|yass| cached_yass(yass, number, level, &moves)) {
            (theirs, their_seconds) = (theirs + count, their_seconds + seconds);
            print!(", YASS {count} in {seconds:.1} s");
        }
        println!();
    }
    println!("XSokoban, gezi: from {given} moves to {ours:?} after {MARKS:?} s a level");
    yass.is_none() || {
        println!("XSokoban, YASS: {theirs} moves, in {their_seconds:.0} s in all (target: no fewer than our last)");
        ours[MARKS.len() - 1] <= theirs
    }
}

/// The moves of the best solution that was at hand at each of the times.
fn shorten<const N: usize>(level: &Level, steps: &[Direction], marks: [f64; N]) -> [usize; N] {
    let mut options = OptimizeOptions::default();
    options.memory = MEMORY_MIB << 20;
    let (start, mut counts) = (processor_seconds(), [steps.len(); N]);
    let mut note = |count: usize| {
        let seconds = processor_seconds() - start;
        counts.iter_mut().zip(marks).filter(|(_, mark)| seconds <= *mark).for_each(|(noted, _)| *noted = count);
        seconds < marks[N - 1]
    };
    let best = optimize(&level.board.parse().unwrap(), steps, &options, &mut |best| note(best.steps.len())).unwrap();
    note(best.steps.len());
    level.check(&Direction::letters(&best.steps)).unwrap();
    counts[N - 1] = best.steps.len();
    counts
}

/// The number of moves in its solution, which the rules have replayed, and the processor time that it took.
fn cached_yass(program: &Path, number: usize, level: &Level, moves: &str) -> (usize, f64) {
    let file =
        env::var_os("GEZI_YASS_CACHE").map(|folder| Path::new(&folder).join(format!("{number}-{}", moves.len())));
    let kept = file.as_ref().and_then(|file| {
        let text = fs::read_to_string(file).ok()?;
        let (seconds, found) = text.split_once(' ')?;
        Some((found.to_owned(), seconds.parse().ok()?))
    });
    let (found, seconds) = kept.unwrap_or_else(|| run_yass(program, level, moves));
    level.check(&found).expect("YASS's moves solve the level");
    if let Some(file) = file {
        fs::write(file, format!("{seconds} {found}")).expect("GEZI_YASS_CACHE is a folder");
    }
    (found.len(), seconds)
}

fn run_yass(program: &Path, level: &Level, moves: &str) -> (String, f64) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.sok"), format!("Level\n\n{}\n\nSolution\n{moves}\n", level.board)).unwrap();
    let mut command = Command::new(program);
    command.args(["level.sok", "-search", "optimize", "-optimize", "moves", "-prompt", "no"]);
    command.args(["-maxtime", &MARKS[MARKS.len() - 1].to_string(), "-memory", &MEMORY_MIB.to_string()]);
    command.current_dir(&folder).stdin(Stdio::null()).stdout(Stdio::null());
    let mut child = command.spawn().expect("GEZI_YASS is a program");
    let seconds = loop {
        std::thread::sleep(Duration::from_millis(50));
        let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let fields: Vec<_> = status.rsplit_once(") ").unwrap().1.split(' ').collect();
        if fields[0] == "Z" {
            break fields[11..13].iter().map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum();
        }
    };
    assert!(child.wait().unwrap().success(), "YASS failed on\n{}", level.board);
    let mut written = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let result = written.find(|file| file.to_string_lossy().ends_with("Solutions.sok")).expect("YASS's result");
    // It writes only a solution that it has improved.
    let has_solution = fs::read_to_string(&result).unwrap().contains("\nSolution");
    let found = has_solution.then(|| shortest_stored(level, &levels(&result)).expect("a solution"));
    (found.map_or(moves.into(), |steps| Direction::letters(&steps)), seconds)
}

fn from_padded(levels: &[Level]) -> bool {
    let (mut fewest, mut given, mut ours, mut unproven, mut longer) = (0, 0, 0, Vec::new(), Vec::new());
    for (number, level) in (1..).zip(levels) {
        let best = match solved(&level.board.parse().unwrap(), Aim::FewestMoves, PROOF_SECONDS) {
            Some(best) if best.optimal => best.steps,
            _ => {
                unproven.push(number);
                continue;
            }
        };
        let (steps, pushes) = padded(level, &mut Pcg32::seed_from_u64(number));
        let [count] = shorten(level, &steps, [PADDED_SECONDS]);
        assert!(count >= best.len(), "level {number} has fewer moves than were proven fewest");
        (fewest, given, ours) = (fewest + best.len(), given + steps.len(), ours + count);
        longer
            .extend((count > best.len()).then(|| format!("{number}: {count} for {} from {pushes} pushes", best.len())));
    }
    println!("Microban I: padded to {given} moves, back to {ours}; the fewest are {fewest} (target: within 1%)");
    println!(
        "  longer than the fewest: {longer:?}\n  left out, since the fewest were not proven in time: {unproven:?}"
    );
    ours * 100 <= fewest * 101
}

/// A solution with detours that are not simply taken back, and its pushes. A few times over, the player blunders about,
/// walking and pushing at random. If the solver can go on from there, its solution follows.
fn padded(level: &Level, random: &mut Pcg32) -> (Vec<Direction>, u32) {
    const DETOURS: usize = 6;
    const STEPS_A_DETOUR: usize = 30;
    let finish = |session: &Session, seconds| {
        Some(solved(session.game_as::<Sokoban>().unwrap().board(), Aim::Any, seconds)?.steps)
    };
    let mut steps = finish(&replay(level, &[]), SOLVER_SECONDS).expect("a solution");
    let (mut kept, mut detours) = (0, 0);
    for _ in 0..5 * DETOURS {
        let fork = kept + random.next_u32() as usize % (steps.len() - kept).div_ceil(DETOURS - detours);
        let mut session = replay(level, &steps[..fork]);
        let tries = (0..STEPS_A_DETOUR).map(|_| Direction::ALL[random.next_u32() as usize % 4]);
        let detour: Vec<_> = tries.filter(|&step| session.play(Action::Go(step)).is_ok()).collect();
        if session.game().status() == Status::Playing
            && let Some(rest) = finish(&session, 0.01)
        {
            (kept, detours) = (fork + detour.len(), detours + 1);
            steps = [&steps[..fork], &detour, &rest].concat();
        }
        if detours == DETOURS {
            break;
        }
    }
    let pushes = replay(level, &steps).game_as::<Sokoban>().unwrap().pushes();
    (steps, pushes)
}

fn processor_seconds() -> f64 {
    cpu_time::ThreadTime::now().as_duration().as_secs_f64()
}

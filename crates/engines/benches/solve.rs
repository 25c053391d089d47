//! The solver beside Festival 3.1, one thread each, in processor time. Festival needs Linux.
//!
//! `GEZI_LEVEL_FILES=DIR GEZI_FESTIVAL=PROGRAM cargo bench -p gezi-engines --bench solve [-- SET]`
//!
//! The folder holds the public collections named below. Without Festival, only our figures are printed.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, fs};

use gezi_engines::sokoban::{Aim, Options, Verdict, solve, tidy, time_to_tidy};
use gezi_levels::files::{self, Content};

/// Name, file, how many of its levels, seconds a level, aim.
const SETS: [(&str, &str, usize, f64, Aim); 7] = [
    ("Microban I", "microban1.txt", 155, 1.0, Aim::Any),
    ("Microban I, optimal pushes", "microban1.txt", 155, 1.0, Aim::FewestPushes),
    ("Boxoban hard", "boxoban_hard.txt", 100, 1.0, Aim::Any),
    ("XSokoban", "xsokoban.xsb", 90, 10.0, Aim::Any),
    ("Sasquatch I", "sasquatch1.txt", 50, 10.0, Aim::Any),
    ("Kokoban", "kokoban.slc", 41, 1.0, Aim::Any),
    ("SokEvo", "sokevo.sok", 107, 1.0, Aim::Any),
];

fn main() {
    let Some(folder) = env::var_os("GEZI_LEVEL_FILES").map(PathBuf::from) else {
        return eprintln!("skipped: GEZI_LEVEL_FILES does not name the folder with the public collections");
    };
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let festival = env::var_os("GEZI_FESTIVAL").map(|program| Festival::new(program.into()));
    for (name, file, count, limit, aim) in
        SETS.into_iter().filter(|set| wanted.is_empty() || wanted.iter().any(|word| set.0.contains(word)))
    {
        let Ok(Content::Levels(reading)) = files::read(&fs::read(folder.join(file)).expect(file)) else {
            panic!("{file} holds no levels")
        };
        let boards: Vec<String> =
            reading.into_collection().levels.into_iter().take(count).map(|level| level.board).collect();
        let mut moves = [0, 0];
        let ours: Vec<_> = boards.iter().map(|board| run(board, limit, aim, &mut moves)).collect();
        summarise(name, "gezi", &ours.iter().map(|(pushes, seconds)| (pushes.is_some(), *seconds)).collect::<Vec<_>>());
        if aim == Aim::Any {
            println!("  tidying, which is not timed, cuts {} moves to {}", moves[0], moves[1]);
        }
        compare_threads(&boards, &ours, limit);
        if file.starts_with("microban") {
            compare_with_optimal(&folder.join("microban1_push_optimal.tsv"), &ours, aim);
        }
        if let Some(festival) = festival.as_ref().filter(|_| aim == Aim::Any) {
            summarise(name, "Festival", &boards.iter().map(|board| festival.run(board, limit)).collect::<Vec<_>>());
        }
    }
}

/// The pushes if it is solved, and the seconds. It adds to the `moves` before and after tidying.
fn run(board: &str, limit: f64, aim: Aim, moves: &mut [usize; 2]) -> (Option<usize>, f64) {
    let mut options = Options::default();
    (options.aim, options.memory) = (aim, 2 << 30);
    let (start, mut turns, mut in_time) = (processor_seconds(), 0_u64, true);
    let verdict = solve(&board.parse().unwrap(), &options, &mut |_| {
        in_time &= turns % 16 != 15 || processor_seconds() - start < limit;
        turns += 1;
        in_time
    });
    assert_ne!(verdict, Verdict::Unsolvable, "every level of these sets has a solution:\n{board}");
    let seconds = processor_seconds() - start;
    let Verdict::Solved(found) = verdict else { return (None, seconds) };
    let pushes = (found.optimal || aim == Aim::Any).then_some(found.pushes);
    if aim == Aim::Any {
        let end = start + time_to_tidy(Duration::from_secs_f64(seconds), Duration::MAX).as_secs_f64();
        moves[0] += found.steps.len();
        moves[1] += tidy(&board.parse().unwrap(), found, options.memory, &mut || processor_seconds() < end).steps.len();
    }
    (pushes, seconds)
}

/// On the levels that one thread took over a second to solve.
fn compare_threads(boards: &[String], alone: &[(Option<usize>, f64)], limit: f64) {
    let slow = || boards.iter().zip(alone).filter(|(_, (pushes, seconds))| pushes.is_some() && *seconds > 1.0);
    if slow().count() > 0 {
        let one: f64 = slow().map(|(_, result)| result.1).sum();
        let two: f64 = slow().map(|(board, _)| race(board, limit)).sum();
        println!("  {} slow levels take {one:.1} s with one thread, and {two:.1} s with two", slow().count());
    }
}

/// The processor time of the thread that solves the level.
fn race(board: &str, limit: f64) -> f64 {
    let is_solved = AtomicBool::new(false);
    let search = |variant| {
        let mut options = Options::default();
        (options.variant, options.memory) = (variant, 1 << 30);
        let mut go_on = |_| !is_solved.load(Ordering::Relaxed) && processor_seconds() < limit;
        let verdict = solve(&board.parse().unwrap(), &options, &mut go_on);
        let has_won = matches!(verdict, Verdict::Solved(_)) && !is_solved.swap(true, Ordering::Relaxed);
        if has_won { processor_seconds() } else { limit }
    };
    std::thread::scope(|scope| {
        let threads = [0, 1].map(|variant| scope.spawn(move || search(variant)));
        threads.into_iter().map(|thread| thread.join().unwrap()).fold(limit, f64::min)
    })
}

fn summarise(set: &str, solver: &str, results: &[(bool, f64)]) {
    let unsolved: Vec<_> = (1..).zip(results).filter(|(_, result)| !result.0).map(|(number, _)| number).collect();
    let seconds: f64 = results.iter().map(|result| result.1).sum();
    println!(
        "{set}, {solver}: {} of {} in {seconds:.2} s; not {unsolved:?}",
        results.len() - unsolved.len(),
        results.len()
    );
}

fn compare_with_optimal(table: &Path, results: &[(Option<usize>, f64)], aim: Aim) {
    let row = |line: &str| {
        let (level, pushes) = line.split_once('\t')?;
        Some(results.get(level.parse::<usize>().ok()? - 1)?.0? as f64 / pushes.parse::<f64>().ok()?)
    };
    let ratios: Vec<f64> = fs::read_to_string(table).unwrap().lines().filter_map(row).collect();
    println!(
        "  pushes against the optimum, over {} levels: {:.4}",
        ratios.len(),
        ratios.iter().sum::<f64>() / ratios.len() as f64
    );
    assert!(aim == Aim::Any || ratios.iter().all(|&ratio| ratio == 1.0), "a proven count differs from the table");
}

fn processor_seconds() -> f64 {
    cpu_time::ThreadTime::now().as_duration().as_secs_f64()
}

struct Festival {
    program: PathBuf,
    folder: tempfile::TempDir,
    /// The seconds that it takes for a level of one push.
    start_up: f64,
}

impl Festival {
    fn new(program: PathBuf) -> Self {
        let mut festival = Festival { program, folder: tempfile::tempdir().unwrap(), start_up: 0.0 };
        let mut times: Vec<f64> = (0..5).map(|_| festival.run("#####\n#@$.#\n#####", 60.0).1).collect();
        times.sort_by(f64::total_cmp);
        festival.start_up = times[2];
        println!("Festival's start-up, which is not counted: {:.2} s", festival.start_up);
        festival
    }

    /// Whether it solved the level, and its seconds in user mode: its time in the kernel is nearly all for
    /// getting its memory at the start. It refuses a short time limit, so it is stopped from outside.
    fn run(&self, board: &str, limit: f64) -> (bool, f64) {
        let (level, solution) = (self.folder.path().join("level.xsb"), self.folder.path().join("solution.txt"));
        fs::write(&level, format!("{board}\n")).unwrap();
        let _ = fs::remove_file(&solution);
        let mut command = Command::new(&self.program);
        command.arg(&level).args(["-time", "600", "-cores", "1", "-out_file"]).arg(&solution);
        let mut child =
            command.current_dir(&self.folder).stdout(Stdio::null()).spawn().expect("GEZI_FESTIVAL is a program");
        let seconds = loop {
            std::thread::sleep(Duration::from_millis(10));
            let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            let fields: Vec<_> = status.rsplit_once(") ").unwrap().1.split(' ').collect();
            let seconds = fields[11].parse::<f64>().unwrap() / 100.0 - self.start_up;
            if fields[0] == "Z" || seconds > limit {
                break seconds;
            }
        };
        let _ = child.kill();
        child.wait().unwrap();
        (fs::read_to_string(&solution).is_ok_and(|text| text.contains("\nSolution")), seconds.clamp(0.0, limit))
    }
}

//! The Sokoban solver.
//!
//! ```
//! use gezi_engines::sokoban::{Options, Verdict, solve};
//!
//! let board = "######\n#@$ .#\n######".parse()?;
//! let Verdict::Solved(solution) = solve(&board, &Options::default(), &mut |_positions| true) else { panic!() };
//! assert_eq!(solution.pushes, 2);
//! # Ok::<(), gezi_rules::sokoban::BoardError>(())
//! ```

mod agenda;
mod best_first;
mod corral;
mod course;
mod cuts;
mod deadlock;
mod features;
mod fess;
mod generate;
mod map;
mod matching;
mod moves;
mod path;
mod plan;
mod portfolio;
mod position;
mod shorten;
mod solve;
mod tree;

pub use generate::{Generated, generate};
pub use solve::{Aim, Options, Solution, Verdict, solve};

pub(crate) fn tune(index: usize) -> i64 {
    static T: std::sync::OnceLock<Vec<i64>> = std::sync::OnceLock::new();
    T.get_or_init(|| {
        (0..26u8).map(|i| std::env::var(format!("T{}", (b'A' + i) as char)).map_or(0, |v| v.parse().unwrap())).collect()
    })[index]
}

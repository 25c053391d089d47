//! The Sokoban solver, optimiser and level generator.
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
mod bridges;
mod corral;
mod course;
mod cuts;
mod deadlock;
mod features;
mod fess;
mod from_home;
mod generate;
mod loops;
mod map;
mod matching;
mod member;
mod moves;
mod optimize;
mod packing;
mod path;
mod plan;
mod portfolio;
mod position;
mod proof;
mod ranking;
mod replay;
mod shorten;
mod solve;
mod style;
mod tight;
mod traps;
mod tree;
mod wear;

pub use generate::{Generated, generate};
pub use optimize::{Metric, OptimizeOptions, optimize, tidy, time_to_tidy};
pub use solve::{Aim, Options, Solution, Verdict, solve};

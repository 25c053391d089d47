//! The screens and dialogs around the games.

mod data;
mod errors;
pub mod history;
pub mod home;
pub mod leaderboard;
pub mod replay;
pub mod review;
pub mod settings;
pub mod shared;

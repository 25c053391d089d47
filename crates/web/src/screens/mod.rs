//! The screens and dialogs around the games.

mod accuracy;
mod admin;
pub mod around;
mod data;
mod errors;
pub mod history;
pub mod home;
pub mod leaderboard;
pub mod replay;
pub mod review;
mod room;
pub mod settings;
pub mod shared;
pub mod together;

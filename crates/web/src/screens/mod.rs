//! The screens and dialogs around the games.

pub mod history;
pub mod home;
pub mod replay;
pub mod settings;
pub mod shared;
mod statistics;

//! The screens and dialogs around the games.

mod data;
pub mod failure;
pub mod history;
pub mod home;
pub mod keys;
pub mod replay;
pub mod review;
pub mod settings;
pub mod share;
pub mod shared;
mod statistics;

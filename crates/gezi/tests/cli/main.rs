//! The `gezi` program, run as a user runs it.

mod config;
mod export;
mod serve;
mod support;
mod verify;

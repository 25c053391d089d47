//! The `gezi` program, run as a user runs it.

mod autoplay;
#[cfg(unix)]
mod bots;
mod completions;
mod config;
mod export;
mod generate;
mod host_levels;
mod levels;
mod optimize;
mod samples;
mod serve;
mod solve;
mod support;
mod verify;

//! What the API's tests and its benchmarks share.

pub mod bouncer;
pub mod client;
pub mod cluster;
pub mod database;
mod edits;
pub mod events;
pub mod games;
pub mod kills;
pub mod nginx;
mod ports;
pub mod relay;
pub mod room;
pub mod server;
pub mod syncing;

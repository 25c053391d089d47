//! What the API's tests and its benchmark share.

pub mod bouncer;
pub mod client;
pub mod cluster;
pub mod database;
mod edits;
pub mod games;
pub mod kills;
pub mod relay;
pub mod server;

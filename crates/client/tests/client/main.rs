//! The client as a page would drive it, in a browser and against a server that are in memory.

mod admin;
mod attendee;
mod games;
mod hosting;
mod overview;
mod page;
mod player;
mod ranked;
mod records;
mod samples;
mod simulation;
mod storage;
mod sync;
mod transfer;

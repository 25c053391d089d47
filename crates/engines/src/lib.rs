//! Gezi's engines. Each takes a position and a budget, and can be stopped. None has a clock of its
//! own, so the same work gives the same answer on every platform.
//!
//! A later release may give other advice, routes, solutions and generated levels.

#![warn(missing_docs)]

pub mod snake;
pub mod sokoban;
pub mod twenty48;

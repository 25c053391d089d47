//! Tests of the rules through their public interface, in one binary so that they link once.

mod conformance;
mod damage;
mod errors;
mod faults;
mod golden;
mod limits;
mod mazes;
mod properties;
mod seeking;
mod snake_modes;
mod sokoban_aids;
mod support;

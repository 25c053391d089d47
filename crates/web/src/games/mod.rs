//! The games of the page, a folder each.

pub mod snake;
pub mod sokoban;
pub mod twenty48;

use crate::play::GameUi;

pub const ALL: &[&GameUi] = &[twenty48::UI, snake::UI, sokoban::UI];

//! The games of the page, a folder each.

pub mod onlooker;
pub mod snake;
pub mod sokoban;
pub mod twenty48;

use crate::play::GameUi;

pub const ALL: &[&GameUi] = &[twenty48::UI, snake::UI, sokoban::UI];

/// A board whose code comes with the caller's part. One part with all three is smaller than their own parts together.
pub fn board_at_hand(game: &crate::play::GameUi) -> Option<Box<dyn crate::play::BoardView>> {
    match game.kind.id() {
        "2048" => Some(twenty48::new_board()),
        "snake" => Some(snake::new_board()),
        "sokoban" => Some(sokoban::new_board()),
        _ => None,
    }
}

//! Whole games played by the engines, or by the user's own program.

mod best;
mod bot;
mod played;
mod player;
mod program;
mod summary;

pub use best::Best;
pub use bot::Bot;
pub use played::Played;
pub use player::{Budget, Player};
pub use summary::Summary;

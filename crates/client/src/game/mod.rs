//! One game of the player's, and what it counts for.

mod marks;
mod outcome;
mod podium;
mod results;
mod saved;

pub use marks::Marks;
pub use outcome::{Outcome, achievement};
pub use podium::Podium;
pub use results::Results;
pub(crate) use results::{list_as_past, list_as_seated};
pub(crate) use saved::Head;
pub use saved::SavedGame;

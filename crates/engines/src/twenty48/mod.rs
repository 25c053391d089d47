//! The 2048 coach: an expectimax search that compares the four moves, and the review of a game.
//!
//! ```
//! use gezi_engines::twenty48::{Coach, Position};
//! use gezi_rules::{Direction, Record, Session, twenty48};
//!
//! let session = Session::replay(&Record::new(&twenty48::KIND, r#"{"board":[[2,4],[2,8]]}"#, 0)?)?;
//! let position = Position::of(session.game_as().unwrap());
//! let advice = Coach::new(None).advise(&position, 10_000, &|| true).unwrap();
//! assert_eq!(advice.outlook[Direction::Left as usize], None);
//! # Ok::<(), gezi_rules::RecordError>(())
//! ```

mod bitboard;
mod coach;
mod deepening;
mod general;
mod line;
mod pace;
mod position;
mod reason;
mod review;
mod search;
mod sketch;
mod training;
mod tuned;
mod tuples;
mod turning;
mod weights;

pub use coach::{Advice, Coach};
pub use pace::Pace;
pub use position::Position;
pub use reason::Reason;
pub use review::{Review, Verdict};
#[doc(hidden)]
pub use training::{ROUNDS, Trainer};
pub use weights::{WEIGHTS_FILE, Weights, WeightsError};

//! Live rooms, in which a group plays the same seeds against the clock.

mod attendee;
mod keyring;
mod view;

pub use attendee::{Attendee, Outlook, Stage, Trouble, Watch};
pub use keyring::{Keyring, Seat};
pub use view::{Phase, RoomView, Round, Standing};

/// Whether a text is a room's code as the server gives it.
pub fn is_code(text: &str) -> bool {
    text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_digit())
}

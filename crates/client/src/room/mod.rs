//! Live rooms, in which a group plays the same seeds against the clock.

mod attendee;
mod audience;
mod framing;
mod hosting;
mod keyring;
mod typed;
mod view;

pub use attendee::{Attendee, Outlook, Stage, Trouble, Watch};
pub(crate) use audience::is_loopback;
pub use audience::{Audience, OpenStream, Sighting, Stream};
pub use hosting::{Host, Material, Plan};
pub use keyring::{Keyring, Seat};
pub use typed::{MAX_LEVELS, NotACode, NotLevels, levels_as_text, typed_code, typed_levels};
pub use view::{Phase, RoomView, Round, Standing};

/// Whether a text is a room's code as the server gives it.
pub fn is_code(text: &str) -> bool {
    text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_digit())
}

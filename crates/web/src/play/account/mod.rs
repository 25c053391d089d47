//! The part `account`: joining, signing in and out, sync and a player's devices.

mod consent;
mod devices;
mod entering;
mod forms;
mod leaving;
mod menu;
mod pair;
mod recovery;
mod status;
mod text;

pub use consent::pose_question;
pub use entering::{ask_for_code, ask_for_name};
pub use pair::open as open_pairing;

use super::Context;
use crate::{host, parts};

/// The element after which a question about sync may stand.
pub const QUESTIONS_FOLLOW: &str = ":is(main.home, main.boards) > header";

/// The account's dialog or, for a player who is not signed in, the ways to one.
pub fn open(cx: Context) {
    parts::start(lazy!(account, menu::open, cx));
}

/// What a button that opens it says, away from the leaderboards.
pub fn label() -> &'static str {
    if host::has_sync() { text::other_devices() } else { super::ranked::text::account() }
}

//! Tells the player of each kind of storage trouble, once a visit.

use crate::browser::spawn;
use crate::text;
use crate::ui::toast;
use std::cell::Cell;

#[derive(Clone, Copy)]
pub enum Trouble {
    NotSaved = 1,
    /// Rows are damaged.
    Unreadable = 2,
    /// The database does not answer.
    NotRead = 4,
}

thread_local! {
    static REPORTED: Cell<u8> = const { Cell::new(0) };
}

pub fn was_reported(trouble: Trouble) -> bool {
    REPORTED.get() & trouble as u8 != 0
}

pub fn report(trouble: Trouble) {
    if !was_reported(trouble) {
        REPORTED.set(REPORTED.get() | trouble as u8);
        // A moment later, since the language may not be known yet.
        spawn(async move {
            toast::warn(match trouble {
                Trouble::NotSaved => text::not_saved(),
                Trouble::NotRead => text::not_read(),
                Trouble::Unreadable => text::set_aside(),
            });
        });
    }
}

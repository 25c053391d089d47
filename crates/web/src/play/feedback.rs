//! Sound and vibration, where the player has switched them on. The part `sound` makes them.

use super::sound;
use crate::browser::{events, spawn, window};
use crate::parts;
use crate::settings::{SOUND, VIBRATION};
use std::cell::{Cell, OnceCell};
use web_sys::{AudioContext, AudioContextState};

/// Something that has happened in a game, and is worth a sound.
#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    Blocked,
    Undo,
    Won,
    Lost,
    /// A countdown's number, and its end.
    Count(u8),
    Go,

    Slide,
    /// With the exponent of the highest tile that the slide made.
    Merge(u8),
    NewHighest(u8),
    Hammer,

    Turn,
    /// With the number of fruits so far.
    Eat(u32),
    Crash,
    Stone,
    Portal,
    Flip,

    Step,
    Push,
    /// With the number of crates that are home.
    Home(u32),
    /// A star of the card, from 0. It sounds when that star lands.
    Star(u8),
}

type Performer = fn(Cue, Option<&AudioContext>);

#[derive(Default)]
pub struct Feedback {
    /// A browser allows a page only a few of these.
    audio: OnceCell<Option<AudioContext>>,
    performer: Cell<Option<Performer>>,
}

impl Feedback {
    /// WebKit starts sound only inside one of these events, and a swipe makes its move before any of them.
    pub fn listen(&'static self) {
        for gesture in ["touchend", "click", "keydown"] {
            events::listen(&window(), gesture, |_| {
                if let Some(audio) = self.audio().filter(|audio| audio.state() != AudioContextState::Running) {
                    let _ = audio.resume();
                }
            });
        }
    }

    /// Opening the sound device takes a slow phone several frames, which the first move should not wait for.
    pub(super) fn prepare(&self) {
        self.audio();
    }

    fn audio(&self) -> Option<&AudioContext> {
        SOUND.is_on().then(|| self.audio.get_or_init(|| AudioContext::new().ok()).as_ref())?
    }

    pub fn give(&'static self, cue: Cue) {
        match self.performer.get() {
            _ if !SOUND.is_on() && !VIBRATION.is_on() => {}
            Some(perform) => perform(cue, self.audio()),
            None => spawn(async move {
                if parts::fetch("sound").await {
                    // Of the cues that came while the part did, only the first is made up for.
                    let performer = lazy!(sound, sound::performer).await;
                    performer.filter(|_| self.performer.replace(performer).is_none()).inspect(|_| self.give(cue));
                }
            }),
        }
    }
}

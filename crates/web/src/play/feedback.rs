//! Sound and vibration, where the player has switched them on. The sounds are a few plucked notes
//! of the pentatonic scale, made on the spot.

use crate::browser::{events, supports, window};
use crate::settings::{SOUND, VIBRATION};
use gezi_rules::{Effect, Game, Status};
use std::cell::OnceCell;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState, OscillatorType};

const NOTE_SECONDS: f64 = 0.22;
const BEAT_SECONDS: f64 = 0.075;

#[derive(Default)]
pub struct Feedback {
    /// A browser allows a page only a few of these.
    audio: OnceCell<Option<AudioContext>>,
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

    fn audio(&self) -> Option<&AudioContext> {
        SOUND.is_on().then(|| self.audio.get_or_init(|| AudioContext::new().ok()).as_ref())?
    }

    /// Marks an action, and how the game stands after it.
    pub fn give(&self, effect: Effect, game: &dyn Game) {
        if !SOUND.is_on() && !VIBRATION.is_on() {
            return;
        }
        let (hertz, volume, vibration_ms): (&[f32], _, _) = match (game.status(), effect) {
            (Status::Won, _) => (&[523.0, 587.0, 659.0, 784.0, 1047.0], 0.16, 60),
            (Status::Over, _) => (&[330.0, 262.0, 196.0], 0.2, 120),
            (_, Effect::Scored) => (&[587.0, 880.0], 0.12, 12),
            (_, Effect::Pushed) => (&[196.0], 0.22, 8),
            (_, Effect::Hammered) => (&[147.0, 110.0], 0.3, 30),
            (_, Effect::Undone) => (&[440.0, 330.0], 0.08, 0),
            _ => (&[294.0], 0.05, 0),
        };
        self.audio().map(|audio| play(audio, hertz, volume));
        let navigator = window().navigator();
        if vibration_ms > 0 && VIBRATION.is_on() && supports(&navigator, "vibrate") {
            navigator.vibrate_with_duration(vibration_ms);
        }
    }
}

fn play(audio: &AudioContext, notes: &[f32], volume: f32) -> Result<(), JsValue> {
    for (beat, &hertz) in notes.iter().enumerate() {
        let (tone, envelope) = (audio.create_oscillator()?, audio.create_gain()?);
        let start = audio.current_time() + beat as f64 * BEAT_SECONDS;
        tone.set_type(OscillatorType::Triangle);
        tone.frequency().set_value(hertz);
        envelope
            .gain()
            .set_value_at_time(volume, start)?
            .exponential_ramp_to_value_at_time(0.001, start + NOTE_SECONDS)?;
        tone.connect_with_audio_node(&envelope)?.connect_with_audio_node(&audio.destination())?;
        tone.start_with_when(start)?;
        tone.stop_with_when(start + NOTE_SECONDS)?;
    }
    Ok(())
}

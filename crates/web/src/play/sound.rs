//! How each cue sounds and feels. Nothing is recorded: the notes are plucked and knocked on the spot, all on one pentatonic
//! scale, so that any two of them go together.

use super::Cue;
use crate::browser::{supports, window};
use crate::settings::VIBRATION;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

/// Middle C, which is degree 0.
const ROOT_HERTZ: f32 = 261.63;
const PENTATONIC: [f32; 5] = [1.0, 9.0 / 8.0, 5.0 / 4.0, 3.0 / 2.0, 5.0 / 3.0];
/// Higher notes would be shrill on a phone.
const HIGHEST_DEGREE: i32 = 15;
/// A note that starts at full volume clicks.
const ATTACK_SECONDS: f64 = 0.006;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Note {
    hertz: f32,
    /// What the pitch has been multiplied by when the note ends.
    bend: f32,
    delay: f64,
    seconds: f64,
    volume: f32,
}

fn pluck(degree: i32, volume: f32) -> Note {
    let degree = degree.min(HIGHEST_DEGREE);
    let octave = (1 << (degree.div_euclid(5) + 2)) as f32 / 4.0;
    let hertz = ROOT_HERTZ * octave * PENTATONIC[degree.rem_euclid(5) as usize];
    Note { hertz, bend: 1.0, delay: 0.0, seconds: 0.38, volume }
}

/// Wood on wood: short, and falling.
fn knock(degree: i32, volume: f32) -> Note {
    Note { bend: 0.6, seconds: 0.09, ..pluck(degree, volume) }
}

/// Notes one after the other, of which the last rings on.
fn phrase(degrees: &[i32], beat: f64, volume: f32) -> Vec<Note> {
    let note = |(place, &degree)| Note { delay: place as f64 * beat, ..pluck(degree, volume) };
    let mut notes: Vec<_> = degrees.iter().enumerate().map(note).collect();
    notes.last_mut().into_iter().for_each(|last| last.seconds *= 2.0);
    notes
}

fn after(delay: f64, notes: Vec<Note>) -> Vec<Note> {
    notes.into_iter().map(|note| Note { delay: note.delay + delay, ..note }).collect()
}

/// A cue's notes, and for how many milliseconds it vibrates.
fn score(cue: Cue) -> (Vec<Note>, u32) {
    let swoop = |degree, bend| vec![Note { bend, seconds: 0.24, ..pluck(degree, 0.09) }];
    match cue {
        Cue::Blocked => (vec![knock(-2, 0.14), Note { delay: 0.07, ..knock(-3, 0.09) }], 6),
        Cue::Undo => (swoop(4, 0.67), 0),
        Cue::Won => (after(0.1, phrase(&[5, 7, 8, 10], 0.09, 0.13)), 60),
        Cue::Lost => (after(0.2, phrase(&[4, 2, 1, -1], 0.16, 0.13)), 90),
        Cue::Count(_) => (vec![pluck(3, 0.1)], 0),
        Cue::Go => (vec![pluck(8, 0.12)], 10),

        Cue::Slide => (vec![knock(1, 0.06)], 0),
        Cue::Merge(exponent) => (vec![knock(0, 0.05), pluck(i32::from(exponent) - 1, 0.14)], 4 + u32::from(exponent)),
        Cue::NewHighest(exponent) => {
            let degree = i32::from(exponent) - 1;
            (phrase(&[degree, degree + 2, degree + 5][..if exponent < 7 { 2 } else { 3 }], 0.08, 0.13), 30)
        }
        Cue::Hammer => (vec![Note { seconds: 0.2, ..knock(-3, 0.3) }, knock(9, 0.08)], 30),

        Cue::Turn => (vec![knock(5, 0.035)], 0),
        // The scale climbs with each fruit, and starts again before it gets shrill.
        Cue::Eat(fruits) => (vec![Note { bend: 1.5, ..knock(2, 0.08) }, pluck(3 + (fruits % 10) as i32, 0.13)], 12),
        Cue::Crash => (vec![Note { bend: 0.4, seconds: 0.3, ..knock(-1, 0.3) }, knock(3, 0.12)], 110),
        Cue::Stone => (after(0.1, vec![knock(-2, 0.16)]), 0),
        Cue::Portal => (swoop(3, 3.0), 16),
        Cue::Flip => ([swoop(7, 0.5), after(0.1, swoop(2, 2.0))].concat(), 16),

        Cue::Step => (vec![knock(3, 0.03)], 0),
        Cue::Push => (vec![Note { bend: 0.85, seconds: 0.16, ..knock(-3, 0.2) }], 8),
        Cue::Home(crates) => (vec![knock(-2, 0.14), Note { delay: 0.09, ..pluck(4 + (crates % 8) as i32, 0.14) }], 18),
        Cue::Star(star) => {
            (after(0.5 + 0.28 * f64::from(star), phrase(&[[8, 10, 12][usize::from(star) % 3]], 0.0, 0.12)), 0)
        }
    }
}

pub fn performer() -> fn(Cue, Option<&AudioContext>) {
    |cue, audio| {
        let ((notes, vibration_ms), navigator) = (score(cue), window().navigator());
        if let Some(audio) = audio {
            // A sound that fails is not worth a word.
            let _ = notes.iter().try_for_each(|&note| play(audio, note));
        }
        if vibration_ms > 0 && VIBRATION.is_on() && supports(&navigator, "vibrate") {
            navigator.vibrate_with_duration(vibration_ms);
        }
    }
}

/// A round tone, and two octaves above it a faint one that dies first, as on a marimba.
fn play(audio: &AudioContext, Note { hertz, bend, delay, seconds, volume }: Note) -> Result<(), JsValue> {
    let start = audio.current_time() + delay;
    for (wave, hertz, volume, seconds) in [
        (OscillatorType::Triangle, hertz, volume, seconds),
        (OscillatorType::Sine, hertz * 4.0, volume / 6.0, seconds / 4.0),
    ] {
        let (tone, envelope) = (audio.create_oscillator()?, audio.create_gain()?);
        tone.set_type(wave);
        tone.frequency()
            .set_value_at_time(hertz, start)?
            .exponential_ramp_to_value_at_time(hertz * bend, start + seconds)?;
        envelope
            .gain()
            .set_value_at_time(0.0, start)?
            .linear_ramp_to_value_at_time(volume, start + ATTACK_SECONDS)?
            .exponential_ramp_to_value_at_time(0.0005, start + seconds)?;
        tone.connect_with_audio_node(&envelope)?.connect_with_audio_node(&audio.destination())?;
        tone.start_with_when(start)?;
        tone.stop_with_when(start + seconds)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pitch_climbs_with_the_tile_and_never_gets_shrill() {
        let pitch = |exponent| score(Cue::Merge(exponent)).0[1].hertz;
        assert!((2..16).all(|exponent| pitch(exponent) < pitch(exponent + 1)));
        assert_eq!((pitch(6), pitch(60)), (2.0 * ROOT_HERTZ, 8.0 * ROOT_HERTZ));
    }
}

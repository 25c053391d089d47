//! Plays moves that come as text.

use super::super::controls::SokobanControls;
use super::super::text;
use crate::language::count;
use crate::play;
use gezi_rules::{Action, Direction, Session, Status};

/// Plays a text of moves: from here if they fit, else from the start. The error is for the player.
pub fn enter(pasted: &str) -> Result<(), String> {
    let steps = gezi_levels::pasted_moves(pasted).ok_or(text::not_moves())?;
    let Some(here) = play::session() else { return Ok(()) };
    let start = here.restarted();
    let ((from_here, fit_here), (from_start, fit_start)) = (played(&here, &steps), played(&start, &steps));
    let solves = |session: &Session| session.game().status() == Status::Won;
    let stay = fit_here == steps.len() && (solves(&from_here) || !solves(&from_start));
    if !stay && fit_start < steps.len() && !solves(&from_start) {
        return Err(count(text::move_not_allowed(), &[fit_here.max(fit_start) as u64 + 1]));
    }
    if !stay && here.cursor() > 0 {
        play::run(play::Command::Restart);
    }
    play::with_controls(move |controls: &mut SokobanControls, area| {
        // Nothing says whose moves these are.
        area.assist();
        controls.go(area, &steps);
    });
    Ok(())
}

/// A session after as many of the steps as the rules allow, and how many that was.
pub fn played(from: &Session, steps: &[Direction]) -> (Session, usize) {
    let mut session = from.clone();
    let allowed = steps.iter().take_while(|&&step| session.play(Action::Go(step)).is_ok()).count();
    (session, allowed)
}

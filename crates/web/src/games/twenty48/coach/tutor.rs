//! Shows a lesson on a desk. The lesson itself decides what a move or a button does.

use super::advice::word;
use super::desk::Desk;
use super::{reasons, text};
use crate::browser::element::{El, el};
use crate::input::Key;
use crate::language::fill;
use crate::text as shell;
use gezi_client::study::lesson::{Input, Lesson, State};
use gezi_rules::{Action, Session};

/// The buttons of a lesson.
pub struct Tutor {
    pub element: El,
    buttons: [(Input, El); 3],
}

impl Tutor {
    /// `next` names the button that leaves a drill.
    pub fn new(next: &str, take: fn(Input)) -> Tutor {
        let element = el("div.actions");
        let buttons = [(Input::Undo, shell::undo()), (Input::Reveal, text::reveal()), (Input::Next, next)];
        let buttons = buttons.map(|(input, label)| {
            let button = el("button").text(label).on_click(move || take(input));
            element.add(&button);
            (input, button)
        });
        Tutor { element, buttons }
    }

    /// Draws a lesson that has just changed, and gives the words on it. `position` is its drill's.
    pub fn draw(&self, lesson: &Lesson, mut position: Session, desk: &mut Desk) -> String {
        let (state, drill) = (lesson.state(), lesson.drill());
        let (verdict, best) = (&drill.verdict, drill.verdict.best);
        let tried = if let State::Wrong(way) | State::Right(way) = state { Some(way) } else { None };
        desk.show(&position, 0);
        if tried.is_some_and(|way| position.play(Action::Go(way)).is_ok()) {
            desk.show(&position, 1);
        }
        desk.offer(text::your_move(), Some(verdict), matches!(state, State::Right(_) | State::Revealed), tried);
        let leading = match state {
            State::Wrong(_) => Some(Input::Undo),
            State::Right(_) | State::Revealed => Some(Input::Next),
            State::Finding | State::Finished => None,
        };
        for (input, button) in &self.buttons {
            button.set("class", if leading == Some(*input) { "primary" } else { "chip" });
            button.set_bool("aria-disabled", !lesson.allows(*input));
        }
        match state {
            State::Finding | State::Finished => {
                desk.point(drill.played, "played");
                desk.say(text::find_better(), &fill(text::in_the_game(), &[word(drill.played)]))
            }
            State::Revealed => {
                desk.point(best, "best");
                desk.point(drill.played, "played");
                desk.say(&fill(text::best_move(), &[word(best)]), &reasons::against(verdict, drill.played))
            }
            State::Wrong(way) => {
                desk.say(&fill(text::not_good(), &[word(way)]), &reasons::without_the_answer(verdict, way))
            }
            State::Right(way) => {
                let words = if verdict.loss(way) == 0 { text::found_best() } else { text::found_good() };
                let mistake =
                    [fill(text::in_the_game(), &[word(drill.played)]), reasons::against(verdict, drill.played)];
                desk.say(&fill(words, &[word(way), word(best)]), &mistake.join(" "))
            }
        }
    }
}

pub fn input_of(key: &Key) -> Option<Input> {
    match key.name.as_str() {
        "z" | "u" | "backspace" => Some(Input::Undo),
        "t" => Some(Input::Reveal),
        "n" | "enter" if !key.repeated => Some(Input::Next),
        _ => None,
    }
}

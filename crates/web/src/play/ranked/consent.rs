//! The question before help, or a restart, costs a ranked game.

use super::text;
use crate::browser::element::el;
use crate::play::{self, Command};
use crate::ui::dialog;
use gezi_client::GameId;

pub fn ask(command: Command, game: GameId) {
    let is_help = matches!(command, Command::Game(_));
    let [title, about, action] = if is_help {
        [text::help_title(), text::about_help(), text::take_help()]
    } else {
        [text::restart_title(), text::about_restart(), crate::text::restart()]
    };
    let agree = move || {
        dialog::close();
        let game = game.clone();
        play::with_area(|area| area.given_up = Some(game));
        play::run(command);
    };
    let choices = el("div.choices")
        .child(&el("button.primary").attr("data-autofocus", "").text(text::stay_ranked()).on_click(dialog::close))
        .child(&el("button.chip").text(action).on_click(agree));
    dialog::open(title, &el("div.stack").child(&el("p").text(about)).child(&choices));
}

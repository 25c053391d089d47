//! What is around the board in reverse play.

use super::super::super::{game, text as sokoban};
use super::super::text;
use super::ReversePlay;
use crate::browser::element::{El, el};
use crate::language::count;
use crate::play::{self, header};
use crate::text as shared;
use crate::ui::icons::{self, Icon};
use crate::ui::{screen, widgets};
use gezi_client::study::reverse::Reverse;
use wasm_bindgen::JsCast;
use web_sys::MouseEvent;

const PULL: Icon = "M13 8h8v8h-8zM13 12H3M7 8l-4 4 4 4";

pub struct Panel {
    figures: El,
    line: El,
    join: El,
    undo: El,
    redo: El,
    restart: El,
    pull: El,
}

impl Panel {
    /// With the whole screen's element.
    pub fn around(board: &El, level_name: &str) -> (Panel, El) {
        let panel = Panel {
            figures: el("dl.figures"),
            line: el("p").attr("id", "hint"),
            join: tool(icons::CHECK, text::join(), |play| play.leave(true)),
            undo: tool(icons::UNDO, shared::undo(), |play| play.retrace(Reverse::undo)),
            redo: tool(icons::REDO, shared::redo(), |play| play.retrace(Reverse::redo)),
            restart: tool(icons::RESTART, shared::restart(), |play| play.retrace(Reverse::restart)),
            pull: tool(PULL, text::pull(), ReversePlay::toggle_pulling),
        };
        let header = header::below_home(&widgets::titles(sokoban::reverse(), level_name));
        let back =
            on_press(widgets::icon_only("button", icons::BACK, shared::back_to_game()), |play| play.leave(false));
        header.find("a").iter().for_each(|home| home.replace_with(&back));
        let tools = el("div.tools").child(&panel.undo).child(&panel.redo).child(&panel.restart).child(&panel.pull);
        let element = el("main.play.reverse.swipes")
            .attr("data-game", "sokoban")
            .child(&header)
            .child(&panel.figures)
            .child(board)
            .child(&el("div.hint").child(&panel.line).child(&panel.join))
            .child(&el("div.controls").child(&tools).child(&widgets::pad()));
        (panel, element)
    }

    pub fn show(&self, play: &ReversePlay, line: &str) {
        let board = game(&play.picture).board();
        let in_place = count("{0}/{1}", &[board.boxes_home() as u64, board.box_count() as u64]);
        self.figures.clear();
        self.figures.add(&widgets::figure(text::pulls(), &play.reverse.pulls().to_string()));
        self.figures.add(&widgets::figure(text::in_place(), &in_place));
        self.line.set_text(line);
        self.join.flag("hidden", !play.can_join || play.chosen.is_some());
        self.undo.set_bool("aria-disabled", !play.reverse.can_undo());
        self.restart.set_bool("aria-disabled", !play.reverse.can_undo());
        self.redo.set_bool("aria-disabled", !play.reverse.can_redo());
        self.pull.set_bool("aria-pressed", play.is_pulling);
    }
}

fn tool(icon: Icon, label: &str, work: fn(&mut ReversePlay)) -> El {
    on_press(el("button.tool").child(&widgets::labelled("span.face", icon, label)), work)
}

fn on_press(button: El, work: fn(&mut ReversePlay)) -> El {
    button.on("click", move |event| {
        // After a press by pointer, Enter should go to the board.
        if event.unchecked_ref::<MouseEvent>().detail() > 0 {
            play::focus_board();
        }
        screen::with(work);
    })
}

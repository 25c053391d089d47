//! The dialog that lists the keys of the game on screen.

use super::{Command, Context, GameCommand};
use crate::browser::element::{El, el};
use crate::ui::dialog;
use crate::{parts, play, text};

pub fn open(cx: Context) {
    parts::start(lazy!(settings, show, cx));
}

fn show(cx: Context) {
    let on_screen = play::with_area(|area| (area.ui.commands, area.again().command, area.stage.board.can_zoom()));
    let list = el("dl.keys");
    add(&list, &["↑ ↓ ← →", "W A S D"], text::move_keys());
    match on_screen {
        Some((own, again, _)) => {
            add_own(&list, own);
            add_commands(&list, &[again]);
        }
        None => add_commands(&list, &[Command::NewGame, Command::Restart]),
    }
    add_commands(&list, &[Command::TakeBack, Command::Cancel]);
    add(&list, &["shift", "↑ ↓ ← →"], text::read_keys());
    if on_screen.is_none_or(|(.., can_zoom)| can_zoom) {
        add(&list, &["+"], text::zoom_in());
        add(&list, &["-"], text::zoom_out());
    }
    add(&list, &["enter"], text::enter_key());
    add(&list, &["?"], text::keys());
    let content = el("div.stack").attr("tabindex", "0").child(&list);
    // Away from the play screen, it has every game's keys.
    for game in cx.games.iter().filter(|game| on_screen.is_none() && !game.commands.is_empty()) {
        let list = el("dl.keys");
        add_own(&list, game.commands);
        content.add(&el("div").child(&el("h3").text(game.name())).child(&list));
    }
    dialog::open(text::keys(), &content);
}

fn add_commands(list: &El, commands: &[Command]) {
    commands.iter().for_each(|command| add(list, command.keys(), command.label()));
}

/// Commands that take turns on one key share a line.
fn add_own(list: &El, commands: &[GameCommand]) {
    for own in commands.chunk_by(|a, b| a.keys == b.keys).map(|same| &same[0]).filter(|own| !own.keys.is_empty()) {
        add(list, own.keys, (own.label)());
    }
}

fn add(list: &El, keys: &[&str], meaning: &str) {
    let term = el("dt");
    for &key in keys {
        term.add(&el("kbd").text(match key {
            " " => text::space_key(),
            "escape" => "esc",
            "backspace" => "⌫",
            _ => key,
        }));
    }
    list.add(&term);
    list.add(&el("dd").text(meaning));
}

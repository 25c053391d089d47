//! The dialog that lists the keys of the game on screen.

use crate::browser::element::{El, el};
use crate::language::Text;
use crate::play::{self, Command};
use crate::ui::dialog;
use crate::{games, text};

pub fn open() {
    crate::parts::start(lazy!(settings, show));
}

const MEANINGS: [(Command, Text); 16] = [
    (Command::Undo, text::undo),
    (Command::Redo, text::redo),
    (Command::UndoPush, text::undo_push),
    (Command::Rewind, text::rewind),
    (Command::Hammer, text::hammer),
    (Command::Hint, text::hint),
    (Command::Advise, text::hint),
    (Command::Autoplay, text::autoplay),
    (Command::Speed, text::speed),
    (Command::Review, text::review),
    (Command::Pause, text::start_or_pause),
    (Command::Stop, text::stop),
    (Command::NewGame, text::new_game),
    (Command::Restart, text::restart),
    (Command::TakeBack, text::bring_back),
    (Command::Cancel, text::cancel),
];

fn show() {
    let on_table = play::with_table(|table| {
        (table.place.game.commands(), table.place.again().command, table.stage.board.can_zoom())
    });
    let list = el("dl.keys");
    add(&list, &["↑ ↓ ← →", "W A S D"], text::move_keys());
    match on_table {
        Some((own, again, _)) => add_commands(&list, &[own, &[again]].concat()),
        None => add_commands(&list, &[Command::NewGame, Command::Restart]),
    }
    add_commands(&list, &[Command::TakeBack, Command::Cancel]);
    add(&list, &["shift", "↑ ↓ ← →"], text::read_keys());
    if on_table.is_none_or(|(.., can_zoom)| can_zoom) {
        add(&list, &["+"], text::zoom_in());
        add(&list, &["-"], text::zoom_out());
    }
    add(&list, &["enter"], text::enter_key());
    add(&list, &["?"], text::keys());
    let content = el("div.stack").attr("tabindex", "0").child(&list);
    // Away from the play screen, it has every game's keys.
    for game in games::offered().into_iter().filter(|game| on_table.is_none() && !game.commands().is_empty()) {
        let list = el("dl.keys");
        add_commands(&list, game.commands());
        content.add(&el("div").child(&el("h3").text(game.name())).child(&list));
    }
    dialog::open(text::keys(), &content);
}

fn add_commands(list: &El, commands: &[Command]) {
    let meanings = MEANINGS.iter().filter(|(command, _)| commands.contains(command));
    meanings.for_each(|(command, meaning)| add(list, command.keys(), meaning()));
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

//! Everything that is one tap away from the play screen.

use super::{Command, Table, run};
use crate::browser::element::{El, el};
use crate::ui::widgets::labelled;
use crate::ui::{dialog, icons};
use crate::{host, leaderboard, route, text};

pub fn add_command(menu: &El, command: impl Into<Command>, label: &str) {
    let command = command.into();
    menu.add(&labelled("button", command.icon(), label).on_click(move || {
        dialog::close();
        run(command);
    }));
}

pub fn open(table: &Table) {
    let menu = el("div.menu");
    if table.previous_id().is_some() {
        add_command(&menu, Command::TakeBack, text::bring_back());
    }
    if !table.standing.withholds_links(&table.saved) {
        menu.add(&labelled("button", icons::SHARE, text::share()).on_click(|| run(Command::Share)));
    }
    if table.saved.has_ended() && !table.saved.is_blank() {
        menu.add(
            &labelled("a", icons::PLAY, text::watch_replay()).attr("href", &route::to(&["replay", &table.saved.id])),
        );
    }
    let (cx, game) = (table.cx, table.place.game);
    game.view.add_to_menu(&menu, table);
    if table.place.date().is_none() {
        menu.add(&labelled("a", icons::DAY, text::daily()).attr("href", &route::to(&[game.kind.id(), "daily"])));
    }
    if host::has_leaderboards() {
        menu.add(&labelled("a", icons::TROPHY, text::leaderboard()).attr("href", &leaderboard::address(&table.place)));
    }
    menu.add(
        &labelled("a", icons::CHART, text::history()).attr("href", &route::to(&["history", &table.saved.setup_key])),
    );
    menu.add(&labelled("button", icons::SETTINGS, text::settings()).on_click(|| cx.open_settings()));
    menu.add(&labelled("button", icons::KEYS, text::keys()).on_click(|| super::keys::open(cx)));
    dialog::open(text::menu(), &menu);
}

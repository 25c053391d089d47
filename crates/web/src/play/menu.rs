//! Everything that is one tap away from the play screen.

use super::{Command, Controls, PlayArea, run};
use crate::browser::element::{El, el};
use crate::ui::widgets::labelled;
use crate::ui::{dialog, icons};
use crate::{route, text};

pub fn add_command(menu: &El, command: impl Into<Command>, label: &str) {
    let command = command.into();
    menu.add(&labelled("button", command.icon(), label).on_click(move || {
        dialog::close();
        run(command);
    }));
}

pub fn open(area: &PlayArea, controls: &dyn Controls) {
    let menu = el("div.menu");
    if area.active.previous().is_some() {
        add_command(&menu, Command::TakeBack, text::bring_back());
    }
    if !area.active.withholds_links() {
        menu.add(&labelled("button", icons::SHARE, text::share()).on_click(|| run(Command::Share)));
    }
    if area.has_ended() && !area.saved().is_blank() {
        menu.add(
            &labelled("a", icons::PLAY, text::watch_replay()).attr("href", &route::to(&["replay", area.saved().id()])),
        );
    }
    let (cx, game) = (area.cx, area.ui);
    controls.add_to_menu(&menu, area);
    if area.active.start().date().is_none() {
        menu.add(&labelled("a", icons::DAY, text::daily()).attr("href", &route::to(&[game.kind.id(), "daily"])));
    }
    if !area.badges.link.hidden() {
        menu.add(
            &labelled("a", icons::TROPHY, text::leaderboard())
                .attr("href", &area.badges.link.get_attribute("href").unwrap_or_default()),
        );
    }
    menu.add(
        &labelled("a", icons::CHART, text::history()).attr("href", &route::to(&["history", area.saved().setup_key()])),
    );
    menu.add(&labelled("button", icons::SETTINGS, text::settings()).on_click(|| cx.open_settings()));
    menu.add(&labelled("button.for-keyboards", icons::KEYS, text::keys()).on_click(|| super::keys::open(cx)));
    dialog::open(text::menu(), &menu);
}

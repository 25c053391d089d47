//! Everything that is one tap away from the play screen.

use super::{Command, Context, Controls, GameUi, Play, PlayArea, change_game, run, with_area};
use crate::browser::element::{El, el};
use crate::ui::widgets::labelled;
use crate::ui::{dialog, icons, screen, toast};
use crate::{route, text};
use gezi_client::{NotRead, SavedGame};

/// Adds a game's own entries to the menu.
pub type AddEntries = fn(&El, &PlayArea, &dyn Controls);

pub fn add_command(menu: &El, command: impl Into<Command>, label: &str) {
    let command = command.into();
    menu.add(&labelled("button", command.icon(), label).on_click(move || {
        dialog::close();
        run(command);
    }));
}

pub async fn open(game: &'static GameUi) {
    let Some(add_entries) = game.view.menu().await else { return };
    screen::with(move |play: &mut Play| {
        if play.area.ui.kind.id() == game.kind.id() {
            play.area.settle();
            show(&play.area, &*play.controls, add_entries);
        }
    });
}

/// Brings back the game that the one on the board replaced.
pub async fn take_back(cx: Context) {
    let Some(id) = with_area(|area| area.active.previous().cloned()).flatten() else { return };
    match SavedGame::load(cx.client.storage(), &id).await {
        Ok(Some(game)) => {
            if change_game(|active| active.bring_back(game).then_some(())).is_some() {
                toast::announce(text::brought_back());
            }
        }
        Ok(None) => toast::warn(text::set_aside()),
        Err(NotRead) => toast::warn(text::not_read()),
    }
}

fn show(area: &PlayArea, controls: &dyn Controls, add_entries: AddEntries) {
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
    add_entries(&menu, area, controls);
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

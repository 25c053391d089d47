//! The first view, with a secret and without one.

use super::{actions, text};
use crate::browser::element::{El, el};
use crate::browser::window;
use crate::play::Context;
use crate::ui::icons::{self, icon};
use crate::ui::{copy, widgets};
use crate::{host, route};
use gezi_client::admin::{Download, Place, Shut};

pub fn add_to(sheet: &El, cx: Context) {
    let places = [
        (Place::Players, icons::PENCIL, text::players(), text::about_players()),
        (Place::Scores, icons::CHART, text::scores(), text::about_scores()),
        (Place::Boards, icons::TROPHY, text::boards(), text::about_boards()),
        (Place::Rooms, icons::GRID, text::rooms(), text::about_rooms()),
    ];
    let list = el("ol.games.admin-places");
    for (place, symbol, name, about) in places {
        if place != Place::Rooms || host::get(&["rooms"]).is_some() {
            let words = el("span.admin-what").child(&el("b").text(name)).child(&el("span.note").text(about));
            list.add(&el("li").child(&el("a").attr("href", &place.address()).child(&icon(symbol)).child(&words)));
        }
    }
    sheet.add(&list);
    let back_up = widgets::labelled("button.chip", icons::DOWNLOAD, text::download_backup());
    let forget = widgets::labelled("button.chip", icons::LOCK, text::forget()).on_click(move || actions::forget(cx));
    for (title, about, button) in [
        (text::backup(), text::about_backup(), actions::downloading(back_up, cx, Download::Backup)),
        (text::this_browser(), text::about_secret(), forget),
    ] {
        sheet.add(&el("section").child(&el("h2").text(title)).child(&el("p.note").text(about)).child(&button));
    }
}

/// Says how to get a link.
pub fn way_in(why: Shut) -> El {
    let site = window().location().href().unwrap_or_default();
    let origin = site.match_indices('/').nth(2).map_or("", |(end, _)| &site[..end]);
    let command = ["gezi admin link --url ", origin, &route::site()].concat();
    el("div.stack.admin-card")
        .child(&el("h2").text(text::why_shut(why).trim_ascii_end()))
        .child(&el("p").text(text::how_to_get_a_link()))
        .child(&el("code").text(&command))
        .child(&copy::button(text::copy_command(), &command))
        .child(&el("p.note").text(text::same_database()))
}

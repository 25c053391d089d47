//! The dialogs in which the host renames or removes a player.

use super::controls::{request, requesting};
use super::{Projector, text, with};
use crate::browser::element::el;
use crate::ui::{dialog, form, icons, widgets};

pub fn open_all(projector: &Projector) {
    let Some((_, room)) = projector.hosted() else { return };
    let list = el("div.menu.roll");
    for player in &room.standings {
        let (id, button) = (player.id.clone(), el("button").child(&icons::icon(icons::PENCIL)));
        list.add(&button.child(&el("bdi").text(&player.name)).on_click(move || open_one(id.clone())));
    }
    let note = el("p.note").text(if room.standings.is_empty() { text::waiting() } else { text::pick_player() });
    dialog::open(text::players(), &el("div").child(&note).child(&list));
}

pub fn open_one(id: String) {
    with(move |projector| {
        let Some((host, room)) = projector.hosted() else { return };
        let Some(player) = room.standings.iter().find(|player| player.id == id) else { return open_all(projector) };
        let remove = widgets::labelled("button.tool", icons::BIN, text::remove());
        let removed = id.clone();
        let remove = requesting(remove, &host, async move |host| host.remove(&removed).await);
        let rename = form::one_line(text::name(), &player.name, text::rename(), move |name| {
            let (host, id) = (host.clone(), id.clone());
            request(async move { host.rename(&id, &name).await });
        });
        let removal = el("div.stack").child(&remove).child(&el("p.note").text(text::remove_why()));
        dialog::open(text::player(), &el("div").child(&rename).child(&removal));
    });
}

//! Turning to another draft, and the list of those that have unsaved work.

use super::super::library::collection::if_read;
use super::super::library::{manage, thumbnail::pictured};
use super::super::scene::Scene;
use super::super::{catalogue, game, text};
use super::{Draft, address, menu};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::{count, fill};
use crate::play::Context;
use crate::ui::{dialog, icons, toast, widgets};
use gezi_client::levels::StoredDraft;
use gezi_rules::Session;

const PICTURE_PX: f64 = 48.0;

/// Opens the editor with a copy of a level.
pub async fn edit_copy(cx: Context, level: Session) {
    let title = catalogue::meta(&level).and_then(|meta| meta.get_string("title")).unwrap_or_default();
    turn_to(cx, StoredDraft::new(&game(&level).level().to_string(), &title)).await;
}

pub async fn turn_to(cx: Context, mut draft: StoredDraft) {
    let Some(others_stay) = if_read(draft.bring_forward(&cx.client).await) else { return };
    dialog::close();
    cx.go(&address());
    if others_stay {
        toast::tell(text::draft_kept());
    }
}

pub fn list(cx: Context, drafts: &[StoredDraft]) -> El {
    let list = el("div.pictured");
    for stored in drafts.iter().cloned() {
        let (draft, mut scene) = (Draft::from_rows(&stored.rows, 0), Scene::new());
        draft.fit_in(&mut scene, PICTURE_PX, PICTURE_PX);
        let name = if stored.title.is_empty() { text::untitled().into() } else { stored.title.clone() };
        let size = count(text::draft_size(), &[draft.grid().rows() as u64, draft.grid().cols() as u64]);
        let (picture, opened) = (el("span.thumbnail").child(&scene.canvas.element), stored.clone());
        let entry = pictured("button", &picture, &name, &size).on_click(move || spawn(turn_to(cx, opened.clone())));
        let discard = widgets::icon_only("button", icons::BIN, &fill(text::remove_named(), &[&name]));
        list.add(&el("div").child(&entry).child(&discard.on_click(move || confirm_discard(cx, stored.clone(), &name))));
    }
    el("div.group.drafts").child(&el("h3").text(text::other_drafts())).child(&list)
}

fn confirm_discard(cx: Context, draft: StoredDraft, name: &str) {
    let discard = move || {
        draft.discard(&cx.client);
        menu::show(cx);
    };
    let answers = [
        el("button.primary").text(text::remove()).on_click(discard),
        el("button.chip").text(crate::text::cancel()).on_click(move || menu::show(cx)),
    ];
    manage::ask(text::remove_draft(), &fill(text::remove_draft_question(), &[name]), &answers);
}

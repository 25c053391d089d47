//! The dialog of a level's bookmarks.

use super::super::game;
use super::super::library::thumbnail::{pictured, thumbnail};
use super::super::text as sokoban;
use super::text;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::{count, fill};
use crate::play::{self, Context};
use crate::text as shared;
use crate::ui::icons::{self, Icon};
use crate::ui::{dialog, form, toast, widgets};
use gezi_client::levels::bookmarks::{Bookmark, Bookmarks, MAX_BOOKMARK_MOVES, MAX_BOOKMARKS, NotAdded};
use gezi_client::levels::content_key;
use gezi_rules::Session;
use std::rc::Rc;

pub const ICON: Icon = "M6 4h12v17l-6-5-6 5z";

/// The level on the play screen.
struct Level {
    cx: Context,
    content_key: String,
    start: Session,
}

impl Level {
    fn bookmarks(&self) -> Bookmarks<'_> {
        Bookmarks::of(&self.cx.client, &self.content_key)
    }
}

pub async fn open() {
    let Some((cx, here)) = play::with_area(|area| (area.cx, area.session().clone())) else { return };
    let level = Rc::new(Level { cx, content_key: content_key(&game(&here).level().rows()), start: here.restarted() });
    let Ok(all) = level.bookmarks().all().await else { return toast::warn(shared::not_read()) };
    let (added_to, error) = (level.clone(), el("p.error").attr("role", "alert"));
    let shown = error.clone();
    let form = form::one_line(text::name_position(), &untitled(&here), text::add(), move |title| {
        spawn(add(added_to.clone(), title, shown.clone()))
    });
    let list = el("div.pictured.bookmarks");
    all.iter().filter_map(|bookmark| row(&level, bookmark)).for_each(|row| list.add(&row));
    if all.is_empty() {
        list.add(&el("p.note").text(text::no_bookmarks()));
    }
    dialog::open(text::bookmarks(), &el("div").child(&form).child(&error).child(&list));
}

fn untitled(position: &Session) -> String {
    count(text::move_number(), &[position.cursor() as u64])
}

fn row(level: &Rc<Level>, bookmark: &Bookmark) -> Option<El> {
    let position = bookmark.replay(level.start.opening())?;
    let title = if bookmark.title.is_empty() { untitled(&position) } else { bookmark.title.clone() };
    let mut note = count(sokoban::solved_in(), &[position.cursor() as u64, game(&position).pushes().into()]);
    if bookmark.is_assisted() {
        note.extend([" · ", shared::assisted_badge()]);
    }
    let (wanted, edited, level) = (bookmark.clone(), bookmark.clone(), level.clone());
    let entry = pictured("button", &thumbnail(&game(&position).board().rows()), &title, &note);
    let change = widgets::icon_only("button", icons::PENCIL, &fill(text::edit_named(), &[&title]));
    let change = change.on_click(move || edit(&level, &edited, &title));
    Some(el("div").child(&entry.on_click(move || go_to(wanted.clone()))).child(&change))
}

async fn add(level: Rc<Level>, title: String, error: El) {
    let Some(bookmark) = play::with_area(move |area| Bookmark::of(area.saved(), &title)) else { return };
    error.set_text(&match level.bookmarks().add(&bookmark).await {
        Ok(()) => return open().await,
        Err(NotAdded::NoMoves) => text::move_first().into(),
        Err(NotAdded::TooLong) => count(text::too_long(), &[MAX_BOOKMARK_MOVES as u64]),
        Err(NotAdded::TooMany) => count(text::too_many(), &[MAX_BOOKMARKS as u64]),
        Err(NotAdded::NotRead) => shared::not_read().into(),
    });
}

fn go_to(bookmark: Bookmark) {
    dialog::close();
    let is_another_game = play::change_game(move |active| {
        let left = Some(active.game().id().clone()).filter(|_| !active.game().is_untouched());
        active.go_to(&bookmark).then(|| left.is_some() && active.previous() == left.as_ref())
    });
    if is_another_game == Some(true) {
        toast::tell(text::game_kept());
    }
}

fn edit(level: &Rc<Level>, bookmark: &Bookmark, title: &str) {
    let (renamed, removed) = ((level.clone(), bookmark.clone()), (level.clone(), bookmark.clone()));
    let form = form::one_line(text::name(), title, sokoban::rename(), move |title| {
        renamed.0.bookmarks().rename(&renamed.1, &title);
        spawn(open());
    });
    let remove = widgets::labelled("button", icons::BIN, text::remove()).on_click(move || {
        removed.0.bookmarks().remove(&removed.1);
        spawn(open());
    });
    dialog::open(text::bookmark(), &el("div").child(&form).child(&el("div.menu").child(&remove)));
}

//! The dialog for a level's notes and solutions: the moves so far, the player's best, those in
//! its file, and moves to paste.

use super::super::catalogue::Position;
use super::super::{game, text};
use super::collection::{self, if_read};
use super::{import, manage, moves};
use crate::browser::element::{El, el};
use crate::language::{count, fill};
use crate::play::Context;
use crate::route;
use crate::ui::{copy, dialog, icons, widgets};
use gezi_client::NotRead;
use gezi_client::levels::{Level, Progress, Solution, content_key};
use gezi_rules::{Session, Status};

/// `start` is the level as it was picked, and `current` the game on the play screen.
pub async fn open(cx: Context, start: Session, current: Session) {
    if_read(show(cx, start, current).await);
}

async fn show(cx: Context, start: Session, current: Session) -> Result<(), NotRead> {
    let (content, key) = (el("div"), content_key(&game(&start).level().rows()));
    let mut level = None;
    if let Some(position) = Position::of(&start)
        && let Some(mut found) = collection::load(cx, &position.collection).await?
    {
        level = found.find(&key, position.index).map(|index| found.levels.swap_remove(index));
    }
    level.iter().for_each(|level| content.add(&manage::about(&|name| level.text(name))));
    if current.cursor() > 0 {
        content.add(&copy::section(text::moves_so_far(), current.record().actions()));
    }
    let list = el("div.menu.solutions");
    let progress = Progress::load(&cx.client).await?;
    for (name, best) in
        [text::best_by_moves(), text::best_by_pushes()].into_iter().zip(progress.best(&key).into_iter().flatten())
    {
        list.add(&entry("a", name, best.moves, best.detail).attr("href", &route::to(&["replay", &best.id])));
    }
    let stored = level.iter().flat_map(Level::solutions);
    stored.filter_map(|solution| stored_entry(cx, &start, solution)).for_each(|entry| list.add(&entry));
    dialog::open(text::solutions(), &content.child(&list).child(&paste_form()));
    Ok(())
}

fn entry(tag: &str, name: &str, moves: u64, pushes: u64) -> El {
    let words = el("span.two-lines")
        .child(&el("span").text(name))
        .child(&el("span.note").text(&count(text::solved_in(), &[moves, pushes])));
    el(tag).child(&icons::icon(icons::PLAY)).child(&words)
}

fn stored_entry(cx: Context, start: &Session, solution: Solution) -> Option<El> {
    let title = Some(solution.title)
        .filter(|title| !title.is_empty() && !title.eq_ignore_ascii_case("solution"))
        .unwrap_or_else(|| text::stored_solution().into());
    let (session, _) = moves::played(start, &gezi_levels::read_moves(&solution.moves).ok()?);
    let name = if session.game().status() == Status::Won { title } else { fill(text::does_not_solve(), &[&title]) };
    let entry = entry("button", &name, session.game().moves().into(), game(&session).pushes().into());
    Some(entry.on_click(move || cx.go(&session.record().to_link())))
}

fn paste_form() -> El {
    let field = import::paste_field(text::paste_moves(), "2");
    let (typed, error) = (field.clone(), el("p.error").attr("role", "alert"));
    let shown = error.clone();
    let play = widgets::labelled("button.chip", icons::NEXT, text::play_moves()).on_click(move || {
        match moves::enter(&typed.value()) {
            Ok(()) => dialog::close(),
            Err(reason) => shown.set_text(&reason),
        }
    });
    el("div.stack").child(&field).child(&error).child(&play).child(&el("p.note").text(text::pasted_is_assisted()))
}

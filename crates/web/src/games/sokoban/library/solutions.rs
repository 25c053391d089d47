//! The dialog for a level's notes and solutions: the moves so far, the player's best, the shortened ones, those in
//! its file, and moves to paste.

use super::super::{game, text};
use super::collection::if_read;
use super::stored::Stored;
use super::{import, manage, moves, shorten, words};
use crate::browser::element::{El, el};
use crate::language::{count, fill};
use crate::play::Context;
use crate::route;
use crate::ui::{copy, dialog, icons, widgets};
use gezi_client::levels::lurd::Lurd;
use gezi_client::levels::shortened;
use gezi_client::levels::{Level, Solution};
use gezi_json::{Json, Object};
use gezi_rules::{Record, Session, Status};

/// `start` is the level as it was picked, and `current` the game on the play screen.
pub async fn open(cx: Context, start: Session, current: Session) {
    let Some(stored) = if_read(Stored::load(cx, start).await) else { return };
    let (content, start) = (el("div"), &stored.start);
    stored.level.iter().for_each(|level| content.add(&manage::about(&|name| level.text(name))));
    if current.cursor() > 0 {
        content.add(&copy::section(text::moves_so_far(), current.record().actions()));
    }
    let list = el("div.menu.solutions");
    let bests = stored.progress.best(&stored.content_key).into_iter().flatten();
    for (name, best) in [text::best_by_moves(), text::best_by_pushes()].into_iter().zip(bests) {
        list.add(&entry("a", name, best.moves, best.detail).attr("href", &route::to(&["replay", &best.id])));
    }
    stored.imported.iter().for_each(|own| list.add(&watchable(cx, start, words::imported(), own, false)));
    stored.shortened.iter().for_each(|short| list.add(&watchable(cx, start, words::shortened(), short, true)));
    let is_listed = |solution: &Solution| {
        stored.imported.iter().chain(&stored.shortened).any(|listed| listed.letters() == solution.moves)
    };
    let in_file = stored.level.iter().flat_map(Level::solutions).filter(|solution| !is_listed(solution));
    let in_file: Vec<_> = in_file.filter_map(|solution| file_entry(cx, start, solution)).collect();
    // Above the file's, of which there may be dozens.
    if let Some(title) = shorten::title(&stored) {
        let shorten = move || shorten::show(cx, &stored);
        list.add(&widgets::labelled("button", super::SCISSORS, title).on_click(shorten));
    }
    in_file.iter().for_each(|entry| list.add(entry));
    dialog::open(text::solutions(), &content.child(&list).child(&paste_form()));
}

fn entry(tag: &str, name: &str, moves: u64, pushes: u64) -> El {
    let words = el("span.two-lines")
        .child(&el("span").text(name))
        .child(&el("span.note").text(&count(text::solved_in(), &[moves, pushes])));
    el(tag).child(&icons::icon(icons::PLAY)).child(&words)
}

fn watchable(cx: Context, start: &Session, name: &str, solution: &Lurd, is_assisted: bool) -> El {
    let record = to_watch(start, solution.letters(), is_assisted);
    entry("button", name, solution.moves(), solution.pushes()).on_click(move || cx.go(&record.to_link()))
}

fn file_entry(cx: Context, start: &Session, solution: Solution) -> Option<El> {
    let (session, _) = moves::played(start, &gezi_levels::read_moves(&solution.moves).ok()?);
    let record = to_watch(start, session.record().actions(), shortened::is_marked(&solution));
    let title = Some(solution.title)
        .filter(|title| !title.is_empty() && !title.eq_ignore_ascii_case("solution"))
        .unwrap_or_else(|| text::stored_solution().into());
    let name = if session.game().status() == Status::Won { title } else { fill(text::does_not_solve(), &[&title]) };
    let entry = entry("button", &name, session.game().moves().into(), game(&session).pushes().into());
    Some(entry.on_click(move || cx.go(&record.to_link())))
}

/// A record whose replay opens at its first move.
pub fn to_watch(start: &Session, moves: &str, is_assisted: bool) -> Record {
    let record = start.opening().clone().with_actions(moves);
    let fields = record.meta().and_then(|meta| Json::parse(meta).ok()?.fields()).into_iter().flatten();
    let others = fields.filter(|(name, _)| name != "from_start" && name != "assisted");
    let meta = others.fold(Object::new(), |meta, (name, value)| meta.raw(&name, value.text())).bool("from_start", true);
    let meta = if is_assisted { meta.bool("assisted", true) } else { meta };
    record.clone().with_meta(&meta.finish()).unwrap_or(record)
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

//! The dialog that shares a game: as a picture with a link and, out of the way, as a replay, a challenge or a file.

mod picture;
mod send;
mod snapshot;
mod text;

pub(super) use snapshot::write;

use super::{Banner, Command, Context, GameUi, PlayArea, Tool};
use crate::browser::element::{El, el};
use crate::browser::window;
use crate::ui::{copy, dialog, icons, save, toast, widgets};
use crate::{host, parts, route, text as shell};
use gezi_client::share::{self, Summary};
use gezi_protocol::Date;
use gezi_rules::{Record, Session};
use picture::Caption;

/// Chats and mail programs cut longer links.
const MAX_LINK_BYTES: usize = 8000;

/// Adds the button to a card that shows a result. After a daily it comes first, as there is nothing more to play for.
pub(super) fn offer_on(banner: &mut Banner, area: &PlayArea) {
    if !matches!(banner.mood, "won" | "lost") || area.active.withholds_links() || area.saved().is_blank() {
        return;
    }
    if area.active.start().date().is_some() && area.has_ended() {
        banner.tools.insert(0, Tool::new(Command::Share, shell::share_result()));
    } else if area.session().game().score() > 0 && !(area.ui.extras.is_draft)(area.session()) {
        banner.tools.push(Tool::new(Command::Share, shell::share()));
    }
}

/// `day` is the date of a daily game.
pub fn open(cx: Context, record: Record, day: Option<Date>) {
    parts::start(lazy!(share, async show, cx, record, day));
}

async fn show(cx: Context, record: Record, day: Option<Date>) {
    let Ok(session) = Session::replay(&record) else { return };
    let game = cx.game_of(record.kind());
    let mode = day.map_or_else(|| game.view.setup_name(&session), |date| format!("{} {date}", shell::daily_short()));
    let replay = (!session.steps().is_empty()).then(|| link_to(&record));
    let challenge = share::challenge(&record, &game.view.setup_name(&session)).map(|start| link_to(&start));
    let link = match day {
        Some(date) => site_address() + &route::daily(game.kind, date),
        None => replay.iter().chain(&challenge).flatten().next().cloned().unwrap_or_else(site_address),
    };

    let first = match day {
        Some(date) => gezi_client::days::days_result(&cx.client, game.kind, date).await,
        None => Ok(None),
    };
    let is_unread = first.is_err();
    let earlier = first.unwrap_or_default().filter(|first| first.record().actions() != record.actions());
    let (result, assisted) = match &earlier {
        Some(first) => (first.session(), first.marks().assisted),
        None => (&session, record.is_assisted()),
    };
    let summary = Summary::of(result, (game.extras.par)(result), assisted, day.is_some());
    let notes = [Some(&*mode), earlier.is_some().then(text::first_try), assisted.then(shell::assisted)];
    let caption = caption(game, &summary, notes.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    let Some(board) = game.view.board().await else { return };
    let canvas = picture::draw(&caption, board, &summary.position);

    let more = el("details").child(&el("summary").text(text::more_ways()));
    more.flag("open", replay.iter().chain(&challenge).any(Option::is_none));
    for (name, link) in [(text::replay_link(), replay), (text::challenge_link(), challenge)] {
        link.into_iter().for_each(|link| more.add(&link_section(name, link)));
    }
    more.add(&el("div.menu").child(&file_button(&record)));
    let offer = send::offer(&canvas, &caption.in_words(), &link).await;
    dialog::open(shell::share(), &offer.child(&more));
    // The picture is then of the game on screen, which may not be the day's first.
    if is_unread {
        toast::warn(shell::not_read());
    }
}

fn caption(game: &GameUi, summary: &Summary, subtitle: String) -> Caption {
    let figures = [
        (shell::score(), summary.score),
        ((game.achievement_name)(), summary.achievement),
        (text::par(), summary.par),
        (shell::moves(), summary.moves),
    ];
    let address = site_address();
    Caption {
        site: host::title(),
        title: game.name(),
        subtitle,
        stars: summary.stars,
        figures: figures.into_iter().filter_map(|(name, value)| Some((name, value?.to_string()))).collect(),
        address: address.split_once("//").map_or("", |(_, rest)| rest.trim_end_matches('/')).into(),
    }
}

/// `None` if it would be too long.
fn link_to(record: &Record) -> Option<String> {
    Some(site_address() + &record.to_link()).filter(|link| link.len() <= MAX_LINK_BYTES)
}

fn link_section(name: &str, link: Option<String>) -> El {
    match link {
        Some(link) => copy::section(name, &link),
        None => el("div.group").child(&el("h3").text(name)).child(&el("p").text(text::too_long_for_link())),
    }
}

fn file_button(record: &Record) -> El {
    let (name, json) = (["gezi-", record.kind().id(), ".json"].concat(), record.to_json());
    widgets::labelled("button", icons::DOWNLOAD, shell::save_as_file()).on_click(move || save::text_file(&name, &json))
}

/// Without the query, since the sharer's language and frame are not the receiver's.
pub fn site_address() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or("").into()
}

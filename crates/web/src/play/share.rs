//! The dialog that shares a game: as a replay, as a challenge and, for a daily game, as a result.

use super::{Context, GameUi};
use crate::browser::element::{El, el};
use crate::browser::window;
use crate::language::fill;
use crate::ui::{copy, dialog, icons, save, widgets};
use crate::{parts, route, text};
use gezi_client::{achievement, history, share};
use gezi_protocol::Date;
use gezi_rules::{Record, Session};

/// Chats and mail programs cut longer links.
const MAX_LINK_BYTES: usize = 8000;

/// `day` is the date of a daily game.
pub fn open(cx: Context, record: Record, day: Option<Date>) {
    parts::start(lazy!(share, async show, cx, record, day));
}

async fn show(cx: Context, record: Record, day: Option<Date>) {
    let Ok(session) = Session::replay(&record) else { return };
    let (game, content) = (cx.game_of(record.kind()), el("div"));
    let played = !session.steps().is_empty();
    if let Some(date) = day
        && let Ok(first) = history::days_result(&cx.client, game.kind, date).await
        && let Some(result) = first.map(|first| first.record()).or(played.then(|| record.clone()))
        && let Ok(counted) = Session::replay(&result)
    {
        let name = if result.actions() == record.actions() { text::result() } else { text::first_result() };
        content.add(&copy::section(name, &daily_result(game, &counted, date, result.is_assisted())));
    }
    if played {
        content.add(&link_section(text::replay_link(), &record));
    }
    if let Some(challenge) = share::challenge(&record, &game.view.setup_name(&session)) {
        content.add(&link_section(text::challenge_link(), &challenge));
    }
    dialog::open(text::share(), &content.child(&el("div.menu").child(&file_button(&record))));
}

fn link_section(name: &str, record: &Record) -> El {
    let link = site_address() + &record.to_link();
    if link.len() <= MAX_LINK_BYTES {
        return copy::section(name, &link);
    }
    el("div.group").child(&el("h3").text(name)).child(&el("p").text(text::too_long_for_link()))
}

fn file_button(record: &Record) -> El {
    let (name, json) = (["gezi-", record.kind().id(), ".json"].concat(), record.to_json());
    widgets::labelled("button", icons::DOWNLOAD, text::save_as_file()).on_click(move || save::text_file(&name, &json))
}

fn daily_result(game: &GameUi, session: &Session, date: Date, assisted: bool) -> String {
    let (score, moves) = (session.game().score().to_string(), session.game().moves().to_string());
    let mut figures = (game.extras.daily_result)(session, assisted).unwrap_or_else(|| {
        fill(text::daily_result(), &[&score, (game.achievement_name)(), &achievement(session).0.to_string(), &moves])
    });
    if assisted {
        figures.extend([" · ", text::assisted()]);
    }
    let link = site_address() + &route::daily(game.kind, date);
    [&[&crate::host::title(), " ", game.name(), " · ", &date.to_string()].concat(), &figures, &link]
        .map(String::as_str)
        .join("\n")
}

/// Without the query, since the sharer's language and frame are not the receiver's.
fn site_address() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or("").into()
}

//! A board's entries, and their replays.

use crate::browser::element::{El, el};
use crate::browser::time;
use crate::language::count;
use crate::play::ranked::{leaderboards, text};
use crate::play::{Context, failure};
use crate::screens::errors;
use crate::screens::replay::{self, Provenance};
use crate::ui::screen::Opened;
use crate::ui::{icons, toast};
use crate::{route, text as shell};
use gezi_client::ranked::{Failure, id_in};
use gezi_json::Json;
use gezi_protocol::{BoardId, Measure, is_plain_id};
use gezi_rules::{Record, Session};

/// In an address, in place of a board, and followed by an entry's id.
pub const REPLAY: &str = "replay";

/// A player's name, whose direction cannot spill into the text around it.
pub fn name(name: &str) -> El {
    el("bdi").text(name)
}

pub fn add_list(page: &El, board: &BoardId, entries: &[Json]) {
    let why_hidden = if board.date().is_some() { text::hidden_daily() } else { text::hidden_solution() };
    let list = el("ol.games.entries");
    entries.iter().filter_map(|&entry| row(board, entry, why_hidden)).for_each(|row| list.add(&row));
    page.add(&list);
    if entries.iter().any(|entry| entry.get_bool("replay") == Some(false)) {
        page.add(&el("p.note").text(why_hidden));
    }
}

fn row(board: &BoardId, entry: Json, why_hidden: &'static str) -> Option<El> {
    let figure = |field| entry.get_u64(field).unwrap_or(0);
    let moves = Some(count(text::moves_of(), &[figure("moves")]));
    let (unit, other) = match board.measure() {
        Measure::Solved => (text::levels(), None),
        Measure::Moves => (shell::moves(), Some(count(text::pushes_of(), &[figure("pushes")]))),
        Measure::Pushes => (text::pushes(), moves),
        Measure::Score => (shell::score(), moves),
    };
    let details = el("span.parts.note");
    other.into_iter().chain(moment(entry)).for_each(|part| details.add(&el("span").text(&part)));
    let who = el("b").child(&name(&entry.get_string("name")?));
    let is_mine = entry.get_bool("mine") == Some(true);
    if is_mine {
        who.add(&el("span.unseen").text(text::you()));
    }
    let (opener, symbol) = if entry.get_bool("replay")? {
        (el("a").attr("href", &route::to(&["leaderboard", REPLAY, &id_in(entry, "id")?])), icons::PLAY)
    } else {
        (el("button").attr("aria-description", why_hidden).on_click(move || toast::tell(why_hidden)), icons::LOCK)
    };
    let rank = figure("rank").to_string();
    let value =
        el("span.headline").child(&el("b").text(&figure("value").to_string())).child(&el("span.note").text(unit));
    opener.flag("data-mine", is_mine);
    opener.add(&el("span.place").attr("data-rank", &rank).text(&rank));
    Some(
        el("li").child(
            &opener.child(&el("span.who").child(&who).child(&details)).child(&value).child(&icons::icon(symbol)),
        ),
    )
}

/// The day of an entry, by the viewer's clock.
fn moment(entry: Json) -> Option<String> {
    Some(time::date_of(&js_sys::Date::new(&entry.get_string("time")?.into())).to_string())
}

pub async fn open_replay(cx: Context, id: &str) -> Opened {
    let answer = if is_plain_id(id) {
        leaderboards(cx).get(&["scores/", id].concat()).await
    } else {
        Err(Failure::Refused("no_such_score".into()))
    };
    let answer = match answer {
        Ok(answer) => answer,
        Err(cause) => return failure::open(shell::replay(), &text::failure(&cause), ""),
    };
    let record = Record::from_json(answer.json().get("record").map_or("", Json::text));
    let session = match record.and_then(|record| Session::replay(&record)) {
        Ok(session) if cx.find_game(session.kind().id()).is_some() => session,
        Ok(_) => return failure::open(shell::replay(), shell::not_offered(), ""),
        Err(error) => return failure::open(shell::replay(), shell::link_invalid(), &errors::of_record(&error)),
    };
    let board_address =
        cx.trail.board.borrow().clone().unwrap_or_else(|| route::to(&["leaderboard", session.kind().id()]));
    let player = answer.json().get_string("name").unwrap_or_default();
    let (provenance, is_sealed) =
        (Provenance::Leaderboard { player, board_address }, leaderboards(cx).begins_a_sealed_game(&session).await);
    lazy!(replay, async replay::open, cx, session, provenance, is_sealed)
        .await
        .unwrap_or_else(|| failure::not_loaded(cx))
}

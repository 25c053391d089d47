//! The rows of the lists, and the cards above a player's and a board's scores.

use super::{actions, board_name, text};
use crate::browser::element::{El, el};
use crate::browser::time;
use crate::language::{count, fill};
use crate::play::Context;
use crate::route;
use crate::ui::icons::{self, icon};
use gezi_client::admin::{Board, Item, Order, Place, Player, Room, Score};
use gezi_protocol::Measure;

pub fn of(cx: Context, item: &Item, place: &Place) -> El {
    match item {
        Item::Player(player) => {
            let name = link(&Place::Player(player.id.clone()).address(), &player.name);
            el("div").child(&what(&name, &standing(player))).child(&player_buttons(cx, player))
        }
        Item::Score(listed) => score(cx, listed, place),
        Item::Board(board, entries) => {
            let details = board_name::ranked_by(&board.id).map(String::from).into_iter();
            let details: Vec<_> = details.chain([count(text::entries_of(), &[*entries])]).collect();
            let words = what(&el("b").text(&board_name::of(cx, board)), &details);
            el("a").attr("href", &Place::Board(board.id.clone()).address()).child(&words).child(&icon(icons::FORWARD))
        }
        Item::Room(listed) => room(cx, listed),
    }
}

pub fn about_player(cx: Context, player: &Player) -> El {
    let name = el("h2").child(&el("bdi").text(&player.name));
    el("div.admin-subject").child(&what(&name, &standing(player))).child(&player_buttons(cx, player))
}

pub fn about_board(cx: Context, board: &Board) -> El {
    let (name, id) = (board_name::of(cx, board), board.id.clone());
    let details = [board_name::ranked_by(&id).unwrap_or(text::best_of_each()).into()];
    let words = what(&el("h2").text(&name), &details);
    let exported = id.clone();
    let export = button(text::export(), "export", &name).on_click(move || actions::export(cx, &exported));
    let buttons = el("div.chips").child(&export);
    // The board of levels solved has no scores of its own.
    if id.contest().is_some() {
        buttons.add(&button(text::reset(), "reset", &name).on_click(move || actions::reset(cx, &id, &name)));
    }
    el("div.admin-subject").child(&words).child(&buttons)
}

fn standing(player: &Player) -> Vec<String> {
    [fill(text::player_number(), &[&player.id])]
        .into_iter()
        .chain(player.banned.then(|| text::banned().into()))
        .collect()
}

fn player_buttons(cx: Context, player: &Player) -> El {
    let (Player { id, name, banned }, renamed) = (player, player.clone());
    let rename = button(text::rename(), &["rename", id].concat(), name).on_click(move || actions::rename(cx, &renamed));
    let (label, done) = if *banned { (text::unban(), text::is_back()) } else { (text::ban(), text::is_banned()) };
    let ban = button(label, &["ban", id].concat(), name);
    let ban = actions::ordering(ban, cx, Order::Ban(id.clone(), !banned), fill(done, &[name]));
    el("div.chips").child(&rename).child(&ban)
}

fn score(cx: Context, score: &Score, place: &Place) -> El {
    let unit = match score.board.id.measure() {
        Measure::Score => crate::text::score_of(),
        Measure::Moves => text::moves_of(),
        Measure::Pushes => text::pushes_of(),
        Measure::Solved => text::levels_of(),
    };
    let (board, value) = (board_name::of(cx, &score.board), count(unit, &[score.value]));
    let (mut details, subject) = (vec![value.clone()], [&score.name, ", ", &value].concat());
    let headline = match place {
        Place::Player(_) => el("b").text(&board),
        _ => link(&Place::Player(score.player.clone()).address(), &score.name),
    };
    details.extend(matches!(place, Place::Scores | Place::HiddenScores).then_some(board));
    details.push(moment(&score.time));
    details.extend(score.hidden.then(|| text::hidden().into()));
    let (label, done) = if score.hidden { (text::show(), text::is_shown()) } else { (text::hide(), text::is_hidden()) };
    let hide = button(label, &["hide", &score.id].concat(), &subject);
    let row = el("div");
    row.flag("data-off", score.hidden);
    if let Some(rank) = score.rank {
        row.add(&el("span.place").text(&rank.to_string()));
    }
    row.child(&what(&headline, &details)).child(&actions::ordering(
        hide,
        cx,
        Order::Hide(score.id.clone(), !score.hidden),
        done.into(),
    ))
}

fn room(cx: Context, room: &Room) -> El {
    let (name, code) = (fill(text::room_code(), &[&room.code]), room.code.clone());
    let title = (!room.title.is_empty()).then(|| room.title.clone());
    let details: Vec<_> = title.into_iter().chain([count(text::players_of(), &[room.players])]).collect();
    let close = button(text::close_room(), &["close", &code].concat(), &name);
    el("div")
        .child(&what(&link(&route::to(&["room", &code, "screen"]), &name), &details))
        .child(&close.on_click(move || actions::close_room(cx, &code)))
}

fn what(headline: &El, details: &[String]) -> El {
    let parts = el("div.admin-details.note");
    details.iter().for_each(|detail| parts.add(&el("bdi").text(detail)));
    el("div.admin-what").child(headline).child(&parts)
}

fn link(address: &str, name: &str) -> El {
    el("a").attr("href", address).child(&el("bdi").text(name))
}

/// `key` finds it again in a list that has been drawn anew.
fn button(label: &str, key: &str, subject: &str) -> El {
    el("button.chip").text(label).attr("data-key", key).attr("aria-label", &[label, ": ", subject].concat())
}

fn moment(time: &str) -> String {
    let date = js_sys::Date::new(&time.into());
    format!("{} {:02}:{:02}", time::date_of(&date), date.get_hours(), date.get_minutes())
}

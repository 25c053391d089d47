//! What the home page says of a player who has been here before.

use super::{Card, Home, text};
use crate::browser::element::{El, el};
use crate::browser::{by_id, time};
use crate::language::count;
use crate::play::{self, Context, GameUi};
use crate::ui::{icons, screen, widgets};
use gezi_client::days::{self, Day};
use gezi_client::overview::{Goal, Overview};
use gezi_client::{NotRead, StartingPoint};
use gezi_protocol::is_puzzle;

const FLAG: icons::Icon = "M6 21V4h12l-3 4.5 3 4.5H6";
const FLAME: icons::Icon = "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2-5l2 2c1-3 1-6 2-9z";

pub async fn show(cx: Context) -> Result<(), NotRead> {
    let mut known = Vec::new();
    for &game in &cx.games {
        let start = play::start::current(cx, game).await?;
        let slot = start.slot.clone();
        screen::with(move |_: &mut Home| offer_to_set_aside(&slot));
        let overview = Overview::load(&cx.client, &start).await;
        screen::with(|_: &mut Home| offer_to_set_aside(""));
        known.push((start, overview?, super::board(game).await));
    }
    screen::with(move |home: &mut Home| {
        let all_days: Vec<_> = known.iter().map(|(_, overview, _)| &overview.days).collect();
        let streak =
            days::streak(&all_days, time::today(), |at| time::date_of(&js_sys::Date::new(&(at as f64).into())));
        home.streak.clear();
        if streak > 0 {
            home.streak.add(&widgets::labelled("span", FLAME, &count(text::streak(), &[streak as u64])));
        }
        for (card, (start, overview, board)) in home.cards.iter_mut().zip(known) {
            mark_daily(&card.daily, card.game, overview.days.on(time::today()));
            if !overview.has_played {
                continue;
            }
            offer_to_set_aside(&start.slot);
            describe(card, &start, &overview);
            // Until its first move, a game of chance makes a poor picture.
            let own = overview.game.filter(|game| !game.is_blank()).map(|game| game.session().clone());
            let unplayed = || if is_puzzle(start.kind()) { start.session().clone() } else { card.game.view.showcase() };
            let session = own.unwrap_or_else(unplayed);
            card.show(board, session);
            card.fit();
        }
        offer_to_set_aside("");
    });
    Ok(())
}

/// A game that stops the page when it is loaded or drawn must not lock the player out of home.
fn offer_to_set_aside(slot: &str) {
    by_id(play::SET_ASIDE).iter().for_each(|button| button.set("value", slot));
}

fn describe(card: &Card, start: &StartingPoint, overview: &Overview) {
    let facts = el("p.facts");
    let add = |icon, words, numbers: &[u64]| facts.add(&widgets::labelled("span", icon, &count(words, numbers)));
    overview.best.into_iter().for_each(|best| add(icons::STAR, text::best(), &[best]));
    match overview.goal {
        Some(Goal::Tile(tile)) => add(FLAG, text::make_tile(), &[tile]),
        Some(Goal::Length(length)) => add(FLAG, text::grow_to(), &[length]),
        Some(Goal::Levels { solved, of, stars }) => {
            if stars > 0 {
                add(icons::STAR, text::stars(), &[stars]);
            }
            add(FLAG, text::levels_solved(), &[solved, of]);
        }
        None => {}
    }
    // Levels go on where one of them ends.
    let goes_on =
        is_puzzle(start.kind()) || overview.game.as_ref().is_some_and(|game| !game.is_blank() && !game.has_ended());
    card.about.clear();
    card.about.add(&el("p.mode").text(&card.game.view.setup_name(start.session())));
    card.about.add(&facts);
    card.about.add(&if goes_on { el("span.primary").text(text::go_on()) } else { el("span.chip").text(text::play()) });
}

/// Says on the link to a daily how it went.
pub fn mark_daily(link: &El, game: &GameUi, day: Option<Day>) {
    link.find("small").iter().for_each(El::remove);
    link.flag("data-done", matches!(day, Some(Day::Done(_))));
    match day {
        Some(Day::Done(value)) => {
            let figure = count(if is_puzzle(game.kind) { text::solved_in() } else { text::scored() }, &[value]);
            link.add(&widgets::labelled("small", icons::CHECK, &figure).child(&el("span.unseen").text(text::done())));
        }
        Some(Day::Begun) => link.add(&el("small").text(text::begun())),
        None => {}
    }
}

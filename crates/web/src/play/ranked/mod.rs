//! The page's side of the leaderboards, where the host's server has them. The part `ranked` has the client's ranked flow
//! and its words, and is fetched only for a player who has joined.

mod companion;
mod consent;
mod status;
pub mod text;

pub use companion::{ARRIVED, STATUS};

use super::{Command, Context, PlayArea};
use crate::browser::{events, local, spawn, window};
use crate::platform::Fetch;
use crate::{host, parts, route};
use gezi_client::ranked::{Leaderboards, Site};
use gezi_client::{Event, SavedGame, StartingPoint};
use gezi_protocol::ContestId;

/// What the ranked flow hears of the page, whichever screen is showing.
pub trait Follower {
    /// Hears each event first, and says whether it will pass this one on later, with others.
    fn holds_back(&'static self, event: &Event) -> bool;
    /// Another screen is showing.
    fn meet_screen(&self);
}

pub fn has_joined() -> bool {
    host::has_leaderboards() && local::get(&account_note()).is_some()
}

fn account_note() -> String {
    ["player", &route::site()].concat()
}

/// The address of the board for the games that start there.
pub fn address(start: &StartingPoint) -> String {
    let game = start.kind();
    let daily = start.date().map(|date| ContestId::daily(game, date));
    route::to(&["leaderboard", daily.as_ref().map_or(game.id(), ContestId::as_str)])
}

/// Starts the ranked flow for a player who has joined, unless it runs already.
pub fn connect(cx: Context) {
    if cx.show_rank.get().is_none() && has_joined() {
        spawn(async move {
            if parts::fetch("ranked").await {
                lazy!(ranked, attend, cx).await;
            }
        });
    }
}

fn attend(cx: Context) {
    leaderboards(cx);
    super::with_area(|area| area.active.attend());
}

/// The first call starts the ranked flow. Call it only from a part.
pub fn leaderboards(cx: Context) -> Leaderboards {
    let boards = Leaderboards::of(&cx.client, || {
        cx.show_rank.set(Some(status::show));
        events::listen(&window(), "online", move |_| leaderboards(cx).try_again());
        let presets = cx.games.iter().flat_map(|game| host::presets(game.kind));
        Site {
            http: Box::new(Fetch),
            account_note: account_note(),
            host_presets: presets.map(|(_, record)| record).collect(),
        }
    });
    if cx.follower.get().is_none() {
        boards.describe_device(&window().navigator().user_agent().unwrap_or_default());
        cx.follower.set(Some(companion::start(cx, boards.progress())));
    }
    boards
}

/// Asks the player first if a command would cost a ranked game, and then says so.
pub(super) fn holds_back(area: &PlayArea, command: Command) -> bool {
    let is_costly = match command {
        Command::NewGame | Command::Restart => area.active.restart_spends_the_day(),
        Command::Game(own) => own.helps && area.active.help_needs_consent(),
        _ => false,
    };
    let must_ask = is_costly && area.given_up.as_ref() != Some(area.saved().id());
    if must_ask {
        parts::start(lazy!(ranked, consent::ask, command, area.saved().id().clone()));
    }
    must_ask
}

/// Whether a stored game is ranked and can still be played, so that its seed and moves must not get out.
pub async fn is_sealed(cx: Context, game: &SavedGame) -> bool {
    async fn ask(cx: Context, game: &SavedGame) -> bool {
        leaderboards(cx).is_sealed(game).await
    }
    has_joined() && lazy!(ranked, async ask, cx, game).await != Some(false)
}

//! The three games and today's dailies. The page is laid out at once, and filled in when storage has answered. What it
//! then says of the player is the part `progress`, which a newcomer does not fetch.

mod calendar;
mod progress;
mod text;

use crate::browser::element::{El, el};
use crate::browser::time::{self, Timer};
use crate::browser::{document, spawn};
use crate::play::{BoardView, Context, GameUi, header};
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{icons, widgets};
use crate::{host, parts, route, text as shell};
use gezi_client::overview::is_newcomer;
use gezi_client::{Event, Health, NotRead};
use gezi_rules::Session;

/// What fits beside the buttons on a phone. Bytes count a Chinese character as wider than a letter.
const SHORT_TITLE_BYTES: usize = 9;
/// A game in another tab saves with every move.
const REREAD_MS: u32 = 400;

struct Home {
    cx: Context,
    element: El,
    cards: Vec<Card>,
    streak: El,
    /// Says why nothing is known of the player.
    trouble: El,
    is_reading: bool,
    /// Storage may have changed since the last reading began.
    is_stale: bool,
    next_reading: Timer,
}

struct Card {
    game: &'static GameUi,
    picture: El,
    /// What follows the game's name.
    about: El,
    daily: El,
    shown: Option<(Box<dyn BoardView>, Session)>,
}

pub async fn open(cx: Context) -> Opened {
    let (links, dailies) = (el("nav.cards").attr("aria-label", shell::games()), el("div.dailies"));
    let mut cards = Vec::new();
    for &game in &cx.games {
        let picture = el("div.picture").attr("aria-hidden", "true");
        let about = el("div.details").child(&el("p").text((game.how_to)()));
        let words = el("div.words").child(&el("h2").text(game.name())).child(&about);
        links.add(&el("a.card").attr("href", &route::to(&[game.kind.id()])).child(&picture).child(&words));
        let daily = daily_link(game, &route::to(&[game.kind.id(), "daily"]));
        dailies.add(&daily);
        let mut card = Card { game, picture, about, daily, shown: None };
        card.show(board(game).await, game.view.showcase());
        cards.push(card);
    }
    let (streak, trouble) = (el("p.streak"), el("div.trouble").attr("role", "status"));
    let element = el("main.home")
        .attr("data-unknown", "")
        .child(&top(cx))
        .child(&el("p.tagline").text(if cx.games.len() == 3 { text::tagline() } else { "" }))
        .child(&trouble)
        .child(&links);
    if host::rooms().is_some() {
        let room = cx.trail.game.borrow().clone().filter(|address| address.starts_with("#/room/"));
        let words = if room.is_some() { text::back_to_room() } else { text::play_together() };
        element.add(&el("a.chip.together").attr("href", room.as_deref().unwrap_or("#/room")).text(words));
    }
    element.add(&el("section.today").child(&above_dailies(cx, &streak)).child(&dailies));
    let home = Home {
        cx,
        element: element.clone(),
        cards,
        streak,
        trouble,
        is_reading: true,
        is_stale: false,
        next_reading: Timer::default(),
    };
    spawn(read(cx));
    Opened { element, title: String::new(), screen: Box::new(home) }
}

async fn board(game: &'static GameUi) -> Option<Box<dyn BoardView>> {
    match lazy!(home, crate::games::board_at_hand, game).await? {
        None => game.view.board().await,
        board => board,
    }
}

fn top(cx: Context) -> El {
    let title = host::title();
    el(if title.len() > SHORT_TITLE_BYTES { "header.bar.long" } else { "header.bar" })
        .child(&el("span.logo").attr("aria-hidden", "true").markup("<i></i><i></i><i></i><i></i>"))
        .child(&widgets::heading(&title))
        .child(&header::language_switch(cx))
        .child(&widgets::icon_only("a", icons::CHART, shell::history()).attr("href", &route::to(&["history"])))
        .child(&widgets::icon_only("button", icons::SETTINGS, shell::settings()).on_click(|| cx.open_settings()))
}

fn above_dailies(cx: Context, streak: &El) -> El {
    let open_calendar = move || parts::start(lazy!(progress, async calendar::open, cx));
    let row = el("div.bar")
        .child(&el("div").child(&el("h2").text(shell::daily())).child(streak))
        .child(&widgets::icon_only("button", icons::DAY, text::past_days()).on_click(open_calendar));
    if host::has_leaderboards() {
        let board = gezi_protocol::ContestId::daily(cx.games[0].kind, time::today());
        let address = route::to(&["leaderboard", board.as_str()]);
        row.add(&widgets::icon_only("a", icons::TROPHY, shell::leaderboard()).attr("href", &address));
    }
    row
}

fn daily_link(game: &GameUi, address: &str) -> El {
    let name = el("span").child(&el("span.unseen").text(shell::daily_short())).child(&el("span").text(game.name()));
    el("a.chip").attr("href", address).child(&name)
}

/// Asks storage about the player, and shows the answer.
async fn read(cx: Context) {
    let trouble = match is_newcomer(&cx.client).await {
        Ok(true) => None,
        Ok(false) if !parts::fetch("progress").await => Some(shell::part_failed()),
        Ok(false) => lazy!(progress, async progress::show, cx).await.and_then(Result::err).map(|_| shell::not_read()),
        Err(NotRead) => Some(shell::not_read()),
    };
    screen::with(move |home: &mut Home| home.finish_reading(trouble));
}

impl Home {
    fn read_again(&mut self) {
        self.is_stale = self.is_reading;
        if !std::mem::replace(&mut self.is_reading, true) {
            let cx = self.cx;
            self.next_reading.set(REREAD_MS, move || spawn(read(cx)));
        }
    }

    fn finish_reading(&mut self, trouble: Option<&str>) {
        self.trouble.clear();
        if let Some(words) = trouble {
            let retry = || _ = screen::with(Home::read_again);
            self.trouble.add(&el("p").text(words));
            self.trouble.add(&el("button.chip").text(shell::load_again()).on_click(retry));
        } else {
            self.element.flag("data-unknown", false);
        }
        self.is_reading = false;
        if self.is_stale {
            self.read_again();
        }
    }
}

impl Card {
    /// A board keeps the size of its first session, so each session gets a new one.
    fn show(&mut self, board: Option<Box<dyn BoardView>>, session: Session) {
        let Some(mut board) = board else { return };
        board.show(&session, 0);
        self.picture.clear();
        self.picture.add(board.element());
        self.shown = Some((board, session));
    }

    fn fit(&mut self) {
        let room = self.picture.get_bounding_client_rect();
        self.shown.iter_mut().for_each(|(board, session)| board.fit(session, room.width(), room.height()));
    }
}

impl Screen for Home {
    fn fit(&mut self) {
        self.cards.iter_mut().for_each(Card::fit);
    }

    /// An import, a hidden spell or midnight may lie behind.
    fn attention(&mut self, present: bool) {
        if present {
            self.read_again();
        }
    }

    fn hear(&mut self, event: &Event) {
        if matches!(event, Event::Changed(_) | Event::Health(Health::Fine)) && !document().hidden() {
            self.read_again();
        }
    }
}

//! The three games, each with a small live picture of its board.

use crate::browser::element::{El, el};
use crate::language::fill;
use crate::play::{BoardView, Context, header};
use crate::ui::screen::{Opened, Screen};
use crate::ui::{icons, widgets};
use crate::{route, text};
use gezi_rules::Session;

/// What fits beside the buttons on a phone. Bytes count a Chinese character as wider than a letter.
const SHORT_TITLE_BYTES: usize = 9;

struct Home {
    pictures: Vec<(El, Box<dyn BoardView>, Session)>,
}

pub async fn open(cx: Context) -> Opened {
    let brand = el("span.logo").attr("aria-hidden", "true").markup("<i></i><i></i><i></i><i></i>");
    let title = crate::host::title();
    let header = el(if title.len() > SHORT_TITLE_BYTES { "header.bar.long" } else { "header.bar" })
        .child(&brand)
        .child(&widgets::heading(&title))
        .child(&header::language_switch(cx))
        .child(&widgets::icon_only("a", icons::CHART, text::history()).attr("href", &route::to(&["history"])))
        .child(&widgets::icon_only("button", icons::SETTINGS, text::settings()).on_click(|| cx.open_settings()));
    let (cards, mut pictures) = (el("nav.cards").attr("aria-label", text::games()), Vec::new());
    for game in &cx.games {
        let picture = el("div.picture").attr("aria-hidden", "true");
        let words = el("div").child(&el("h2").text(game.name())).child(&el("p").text((game.how_to)()));
        cards.add(&el("a.card").attr("href", &route::to(&[game.kind.id()])).child(&picture).child(&words));
        if let Some(mut board) = game.view.board().await {
            let session = game.view.showcase();
            board.show(&session, 0);
            pictures.push((picture.child(board.element()), board, session));
        }
    }
    let more = el("div.more");
    for game in &cx.games {
        let link = widgets::labelled("a.chip", icons::DAY, &fill(text::daily_game(), &[game.name()]));
        more.add(&link.attr("href", &route::to(&[game.kind.id(), "daily"])));
    }

    let element = el("main.home")
        .child(&header)
        .child(&el("p.tagline").text(if cx.games.len() == 3 { text::tagline() } else { "" }))
        .child(&cards)
        .child(&more);
    Opened { element, title: String::new(), screen: Box::new(Home { pictures }) }
}

impl Screen for Home {
    fn fit(&mut self) {
        for (frame, board, session) in &mut self.pictures {
            let room = frame.get_bounding_client_rect();
            board.fit(session, room.width(), room.height());
        }
    }
}

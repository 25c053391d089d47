//! The administrator's page. After `#/admin/` comes a [`Place`], or the secret of a link.

mod actions;
mod board_name;
mod overview;
mod rows;
mod text;

use super::together::keyring;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::platform::Fetch;
use crate::play::{Context, header};
use crate::ui::screen::{self, Opened, Plain, Screen};
use crate::ui::{dialog, form, icons, toast, widgets};
use crate::{route, text as shell};
use gezi_client::admin::{Administration, Item, PAGE, Page, Place, Shut};
use gezi_client::ranked::Failure;
use std::rc::Rc;

struct Listing {
    cx: Context,
    place: Place,
    search: String,
    offset: u64,
    /// Counts the requests, so that a slow answer does not replace a later one.
    asked: u32,
    heading: El,
    results: El,
}

impl Screen for Listing {}

fn administration(cx: Context) -> Administration {
    Administration::new(&cx.client, keyring(cx), Rc::new(Fetch))
}

pub async fn open(cx: Context, path: &str) -> Opened {
    let place = match Place::parse(path) {
        Some(place) => place,
        None => match follow_link(cx, path).await {
            Ok(()) => Place::Overview,
            Err(why) => return shut(cx, why),
        },
    };
    if !administration(cx).has_secret() {
        return shut(cx, Shut::NoSecret);
    }
    let (title, above) = match place {
        Place::Overview => (text::title(), None),
        Place::Players => (text::players(), Some(Place::Overview)),
        Place::Player(_) => (text::players(), Some(Place::Players)),
        Place::Scores | Place::HiddenScores => (text::scores(), Some(Place::Overview)),
        Place::Boards => (text::boards(), Some(Place::Overview)),
        Place::Board(_) => (text::boards(), Some(Place::Boards)),
        Place::Rooms => (text::rooms(), Some(Place::Overview)),
    };
    let (heading, results) = (widgets::heading(title), el("div.stack"));
    let element = sheet(cx, &heading, above);
    match place {
        Place::Players => element.add(&form::one_line(text::name(), "", text::search(), search)),
        Place::Scores | Place::HiddenScores => element.add(&score_tabs(cx, &place)),
        _ => {}
    }
    element.add(&results);
    if place == Place::Overview {
        overview::add_to(&element, cx);
    } else {
        results.add(&el("p.note").text(text::loading()));
    }
    // By then the screen is showing.
    spawn(async { refresh() });
    let screen = Listing { cx, place, search: String::new(), offset: 0, asked: 0, heading, results };
    Opened { element, title: title.into(), screen: Box::new(screen) }
}

/// Takes the secret out of the address first, since the screen may be a projector's.
async fn follow_link(cx: Context, path: &str) -> Result<(), Shut> {
    let (secret, next) = path.split_once('/').unwrap_or((path, ""));
    let (admin, here) = (administration(cx), Place::Overview.address());
    route::rewrite(&here);
    match admin.accept(secret).await {
        Err(why) if admin.has_secret() => toast::warn(&[text::why_shut(why), text::earlier_link()].concat()),
        accepted => accepted?,
    }
    if next == "room" && route::fragment() == here {
        cx.replace(&route::to(&["room"]));
    }
    Ok(())
}

fn sheet(cx: Context, heading: &El, above: Option<Place>) -> El {
    let bar = match above {
        Some(above) => header::below(&above.address(), text::back(), heading),
        None => header::below_home(heading),
    };
    el("main.sheet.admin").child(&bar.child(&header::language_switch(cx)))
}

fn shut(cx: Context, why: Shut) -> Opened {
    let element = sheet(cx, &widgets::heading(text::title()), None).child(&overview::way_in(why));
    Opened { element, title: text::title().into(), screen: Box::new(Plain) }
}

fn show_shut(cx: Context, why: Shut) {
    dialog::close();
    screen::show(shut(cx, why));
}

fn score_tabs(cx: Context, current: &Place) -> El {
    let tabs = el("div.chips.tabs").attr("role", "group").attr("aria-label", text::scores());
    for (place, label) in [(Place::Scores, text::latest()), (Place::HiddenScores, text::hidden())] {
        tabs.add(&widgets::chip(label, place == *current).on_click(move || cx.replace(&place.address())));
    }
    tabs
}

fn search(name: String) {
    screen::with(|listing: &mut Listing| (listing.search, listing.offset) = (name, 0));
    refresh();
}

fn turn_to(offset: u64) {
    screen::with(move |listing: &mut Listing| listing.offset = offset);
    refresh();
}

/// Reads the list again, if one is showing.
fn refresh() {
    spawn(async {
        let Some((cx, place, search, offset, asked)) = screen::with(|listing: &mut Listing| {
            listing.asked += 1;
            (listing.cx, listing.place.clone(), listing.search.clone(), listing.offset, listing.asked)
        }) else {
            return;
        };
        let answer = administration(cx).list(&place, &search, offset).await;
        if screen::with(move |listing: &mut Listing| listing.place == place && listing.asked == asked) != Some(true) {
            return;
        }
        match answer {
            Err(Failure::SignedOut) => show_shut(cx, Shut::Revoked),
            Ok(page) if page.items.is_empty() && offset > 0 => turn_to(offset - PAGE),
            answer => _ = screen::with(move |listing: &mut Listing| listing.show(&answer)),
        }
    });
}

impl Listing {
    fn show(&self, answer: &Result<Page, Failure>) {
        let focused = self.results.find(":focus").map(|focused| focused.get_attribute("data-key").unwrap_or_default());
        self.results.clear();
        match answer {
            Ok(_) if self.place == Place::Overview => {}
            Ok(page) => self.add_page(page),
            Err(failure) => {
                let again = el("button.chip").text(shell::load_again()).on_click(refresh);
                let error = el("p.error").attr("role", "alert").text(&text::failure(failure));
                self.results.add(&el("div.row").child(&error).child(&again));
            }
        }
        if let Some(key) = focused {
            let same = self.results.find(&["[data-key='", &key, "']:enabled"].concat());
            same.as_ref().unwrap_or(&self.heading).take_focus();
        }
    }

    fn add_page(&self, page: &Page) {
        match (&self.place, &page.player, page.items.first()) {
            (_, Some(player), _) => self.results.add(&rows::about_player(self.cx, player)),
            (Place::Board(_), _, Some(Item::Score(best))) => self.results.add(&rows::about_board(self.cx, &best.board)),
            _ => {}
        }
        if page.items.is_empty() {
            return self.results.add(&el("p.vacant").text(text::nothing_in(&self.place)));
        }
        let list = el("ol.games");
        page.items.iter().for_each(|item| list.add(&el("li").child(&rows::of(self.cx, item, &self.place))));
        self.results.add(&list);
        if self.offset > 0 || page.more {
            let turn = |key, symbol, label, offset: Option<u64>| {
                let button = widgets::icon_only("button", symbol, label).attr("data-key", key);
                button.flag("disabled", offset.is_none());
                button.on_click(move || offset.into_iter().for_each(turn_to))
            };
            let range = crate::language::count("{0}–{1}", &[self.offset + 1, self.offset + page.items.len() as u64]);
            let pager = el("div.row.pager")
                .child(&turn("previous", icons::BACK, text::previous_page(), self.offset.checked_sub(PAGE)))
                .child(&el("p.note").text(&range))
                .child(&turn("next", icons::FORWARD, text::next_page(), page.more.then_some(self.offset + PAGE)));
            self.results.add(&pager);
        }
    }
}

//! The dialog from which past dailies are played: a month, and the games of the day that is picked.

use super::{daily_link, progress, text};
use crate::browser::element::{El, el};
use crate::browser::time;
use crate::language::fill;
use crate::play::Context;
use crate::route;
use crate::ui::{dialog, icons, toast, widgets};
use gezi_client::days::{Day, Days};
use gezi_protocol::Date;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

struct Calendar {
    cx: Context,
    today: Date,
    /// Its month is the one that shows.
    picked: Cell<Date>,
    /// Of each game, once storage has answered.
    days: OnceCell<Vec<Days>>,
    title: El,
    later: El,
    grid: El,
    games: El,
}

pub async fn open(cx: Context) {
    let today = time::today();
    let calendar = Rc::new(Calendar {
        cx,
        today,
        picked: Cell::new(today),
        days: OnceCell::new(),
        title: el("h3").attr("aria-live", "polite"),
        later: widgets::icon_only("button", icons::FORWARD, text::later_month()),
        grid: el("div.month"),
        games: el("div.picked"),
    });
    let turn = |button: El, to: fn(Date) -> Option<Date>| {
        let calendar = calendar.clone();
        button.on_click(move || {
            if let Some(date) = to(calendar.picked.get()).filter(|&date| date <= today) {
                calendar.picked.set(date);
                calendar.show_month();
            }
        })
    };
    let earlier = widgets::icon_only("button", icons::BACK, text::earlier_month());
    let top = el("div.bar")
        .child(&turn(earlier, |date| date.month().next()?.day_before()))
        .child(&calendar.title)
        .child(&turn(calendar.later.clone(), Date::next_month));
    calendar.show_month();
    dialog::open(text::past_days(), &el("div.calendar").child(&top).child(&calendar.grid).child(&calendar.games));

    let mut days = Vec::new();
    for game in &cx.games {
        let Ok(own) = Days::load(&cx.client, game.kind).await else { return toast::warn(crate::text::not_read()) };
        days.push(own);
    }
    if calendar.days.set(days).is_ok() && calendar.grid.is_connected() {
        calendar.show_month();
    }
}

impl Calendar {
    fn show_month(self: &Rc<Self>) {
        let picked = self.picked.get();
        self.title.set_text(&fill(text::month_of_year(), &[month_name(picked), &picked.parts().0.to_string()]));
        self.later.set_bool("aria-disabled", picked.next_month().is_none_or(|first| first > self.today));
        self.grid.clear();
        text::weekdays().split(' ').for_each(|name| self.grid.add(&el("span").attr("aria-hidden", "true").text(name)));
        picked.month().for_each(|date| self.grid.add(&self.button(date)));
        self.show_picked();
    }

    fn button(self: &Rc<Self>, date: Date) -> El {
        let (marks, mut done) = (el("span"), 0);
        for days in self.days.get().into_iter().flatten().filter(|_| date <= self.today) {
            let (mark, is_done) = (el("i"), matches!(days.on(date), Some(Day::Done(_))));
            mark.flag("data-done", is_done);
            marks.add(&mark);
            done += usize::from(is_done);
        }
        let label = match done {
            0 => day_name(date),
            _ => fill(text::day_with_done(), &[&day_name(date), &done.to_string(), &self.cx.games.len().to_string()]),
        };
        let button = el("button").attr("aria-label", &label).text(&date.parts().2.to_string()).child(&marks);
        button.style_number("grid-column", date.weekday() as f64 + 1.0);
        button.flag("disabled", date > self.today);
        button.set_bool("aria-pressed", date == self.picked.get());
        if date == self.today {
            button.set("aria-current", "date");
        }
        let (calendar, this) = (self.clone(), button.clone());
        button.on_click(move || {
            calendar.grid.find("[aria-pressed=true]").iter().for_each(|other| other.set_bool("aria-pressed", false));
            this.set_bool("aria-pressed", true);
            calendar.picked.set(date);
            calendar.show_picked();
        })
    }

    fn show_picked(&self) {
        let (date, links) = (self.picked.get(), el("div.dailies"));
        for (index, game) in self.cx.games.iter().enumerate() {
            let link = daily_link(game, &route::daily(game.kind, date));
            progress::mark_daily(&link, game, self.days.get().and_then(|days| days[index].on(date)));
            links.add(&link);
        }
        self.games.clear();
        self.games.add(&el("h3").text(&day_name(date)));
        self.games.add(&links);
        // It keeps its room, so that the dialog keeps its height.
        let note = el("p.note").text(text::about_past_days());
        note.style("visibility", if date < crate::browser::time::today() { "visible" } else { "hidden" });
        self.games.add(&note);
    }
}

fn month_name(date: Date) -> &'static str {
    text::months().split(' ').nth(date.parts().1 as usize - 1).unwrap_or_default()
}

fn day_name(date: Date) -> String {
    fill(text::day_of_month(), &[month_name(date), &date.parts().2.to_string()])
}

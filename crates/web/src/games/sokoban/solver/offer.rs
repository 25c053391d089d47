//! The dialog that offers a known solution, when the search has given up on a position off its way.

use super::text;
use crate::browser::element::el;
use crate::language::count;
use crate::ui::{dialog, icons, widgets};

/// `from_left` comes with the number of pushes that it undoes.
pub fn open(from_left: Option<(u64, impl Fn() + 'static)>, from_start: Option<impl Fn() + 'static>) {
    let list = el("div.menu");
    if let Some((undone, take_up)) = from_left {
        let words = el("span.two-lines")
            .child(&el("span").text(text::from_where_left()))
            .child(&el("span.note").text(&count(text::pushes_to_undo(), &[undone])));
        list.add(&el("button").child(&icons::icon(icons::REWIND)).child(&words).on_click(closing(take_up)));
    }
    if let Some(take_up) = from_start {
        list.add(&widgets::labelled("button", icons::RESTART, text::from_the_start()).on_click(closing(take_up)));
    }
    list.find("button").iter().for_each(|first| first.flag("data-autofocus", true));
    dialog::open(text::known_solution(), &el("div.stack").child(&el("p").text(text::left_the_way())).child(&list));
}

fn closing(then: impl Fn()) -> impl Fn() {
    move || {
        dialog::close();
        then();
    }
}

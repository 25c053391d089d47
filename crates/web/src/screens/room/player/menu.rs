//! A player's dialogs in a room.

use super::text;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::play::{Context, keys};
use crate::screens::together;
use crate::ui::widgets::{self, labelled};
use crate::ui::{dialog, icons, toast};
use crate::{route, text as shared};
use gezi_client::room::{Attendee, Stage};

pub fn open(cx: Context, attendee: &Attendee) {
    let (menu, own) = (el("div.menu"), attendee.clone());
    way_to_host(cx, attendee, "a").iter().for_each(|link| menu.add(link));
    if let Some(round) =
        attendee.outlook().and_then(|outlook| outlook.round).filter(|_| attendee.stage() == Stage::Results)
    {
        menu.add(
            &labelled("a", icons::CHART, shared::history()).attr("href", &route::to(&["history", round.kind.id()])),
        );
    }
    menu.add(&labelled("button", icons::SETTINGS, shared::settings()).on_click(|| cx.open_settings()));
    menu.add(&labelled("button.for-keyboards", icons::KEYS, shared::keys()).on_click(move || keys::open(cx)));
    menu.add(&labelled("button", icons::CLOSE, text::leave()).on_click(move || confirm_leaving(cx, own.clone())));
    dialog::open(shared::menu(), &menu);
}

/// For a host who plays too.
pub fn way_to_host(cx: Context, attendee: &Attendee, selector: &str) -> Option<El> {
    together::keyring(cx).host_token(attendee.code())?;
    Some(
        labelled(selector, icons::TROPHY, text::hosts_controls())
            .attr("href", &route::to(&["room", attendee.code(), "screen"])),
    )
}

fn confirm_leaving(cx: Context, attendee: Attendee) {
    let leave = move || {
        let attendee = attendee.clone();
        spawn(async move {
            match attendee.leave().await {
                Ok(()) => {
                    cx.trail.game.take();
                    cx.go(&route::to(&[]));
                }
                Err(failure) => toast::warn(&text::failure(&failure)),
            }
        });
    };
    let choices = el("div.choices")
        .child(&el("button.chip").text(text::leave()).on_click(leave))
        .child(&el("button.chip").attr("data-autofocus", "").text(shared::cancel()).on_click(dialog::close));
    dialog::open(text::leave(), &el("div.stack").child(&el("p").text(text::about_leaving())).child(&choices));
}

/// A round's levels may be played in any order.
pub fn choose_level(cx: Context, attendee: &Attendee, current: u64) {
    let (group, chips) = widgets::group(text::any_order());
    for (index, is_solved) in (0_u64..).zip(attendee.levels()) {
        let (attendee, number) = (attendee.clone(), (index + 1).to_string());
        let chip = widgets::chip(&number, index == current).on_click(move || {
            dialog::close();
            attendee.turn_to(index);
            cx.reload();
        });
        if is_solved {
            chip.add(&icons::icon(icons::CHECK));
            chip.set("aria-label", &[&number, " ", text::solved()].concat());
        }
        chips.add(&chip);
    }
    dialog::open(text::levels(), &group);
}

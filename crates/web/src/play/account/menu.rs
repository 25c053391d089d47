//! The account's dialog.

use super::status::Panel;
use super::{consent, devices, entering, forms, leaving, recovery, text};
use crate::browser::element::el;
use crate::host;
use crate::play::Context;
use crate::play::ranked::{STATUS, leaderboards, text as ranked};
use crate::ui::widgets::labelled;
use crate::ui::{dialog, icons};

pub fn open(cx: Context) {
    let Some(account) = leaderboards(cx).account() else { return offer_ways_in(cx) };
    let entry = |icon, label, act: fn(Context)| labelled("button", icon, label).on_click(move || act(cx));
    let (panel, progress) = (Panel::new(cx), leaderboards(cx).progress());
    let turn_off = entry(icons::STOP, text::turn_off(), consent::turn_off);
    turn_off.flag("hidden", !progress.status().is_on);
    let menu = el("div.menu")
        .child(&entry(icons::PLUS, text::add_device(), devices::add))
        .child(&entry(icons::DEVICES, text::devices(), devices::list))
        .child(&entry(icons::PENCIL, ranked::rename(), rename))
        .child(&entry(icons::LOCK, ranked::new_code(), recovery::renew))
        .child(&turn_off)
        .child(&leaving::sign_out_button(cx, "button"))
        .child(&entry(icons::BIN, ranked::delete(), leaving::ask_to_delete));
    let who = el("p.who")
        .child(&el("span.note").text(ranked::playing_as()))
        .child(&el("b").child(&el("bdi").text(&account.name)));
    dialog::open(ranked::account(), &el("div.stack.account").child(&who).child(&panel.element).child(&menu));
    panel.sync_now();
    dialog::on(STATUS, move || {
        if leaderboards(cx).account().is_none() {
            return offer_ways_in(cx);
        }
        panel.update();
        turn_off.flag("hidden", !leaderboards(cx).progress().status().is_on);
    });
}

fn offer_ways_in(cx: Context) {
    let content = el("div.stack.account")
        .child(&el("p").text(if host::has_sync() { text::about_accounts() } else { ranked::invitation() }))
        .child(&el("button.primary").text(ranked::join()).on_click(move || entering::ask_to_join(cx, true)))
        .child(&el("p").text(text::joined_elsewhere()))
        .child(&el("button.chip").text(ranked::sign_in()).on_click(move || entering::ask_for_code(cx)));
    dialog::open(super::label(), &content);
}

fn rename(cx: Context) {
    let name = leaderboards(cx).account().map(|account| account.name).unwrap_or_default();
    forms::ask(
        [ranked::rename(), ranked::about_renaming(), ranked::name(), ranked::save()],
        &name,
        None,
        move |name| {
            let close = dialog::closer();
            Box::pin(async move { leaderboards(cx).rename(&name).await.map(|()| close()) })
        },
    );
}

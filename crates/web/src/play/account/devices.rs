//! Adding a device, and the list of those that are signed in.

use super::forms::{self, Errand};
use super::text;
use crate::browser::element::{El, el};
use crate::browser::{spawn, time};
use crate::language::fill;
use crate::play::Context;
use crate::play::ranked::{leaderboards, text as ranked};
use crate::ui::{dialog, qr};
use crate::{host, route};
use gezi_client::ranked::{Device, Pairing};

const LOOK_FOR_NEWCOMER_MS: u32 = 2000;

pub fn add(cx: Context) {
    let (place, error) = (el("div.pairing").child(&el("p.note").text(ranked::loading())), forms::error_line());
    let content = el("div.stack.account").child(&place);
    if host::has_sync() && !leaderboards(cx).progress().status().is_on {
        content.add(&el("p.note").text(text::pairs_without_sync()));
    }
    let fetch = move || -> Errand {
        let place = place.clone();
        Box::pin(async move {
            let site = leaderboards(cx).address_for_others(&route::own_address()).await;
            let (known, pairing) = (leaderboards(cx).devices().await, leaderboards(cx).new_pairing().await);
            place.clear();
            show_pairing(&place, &pairing?, site);
            known.into_iter().for_each(|known| spawn(await_newcomer(cx, place.clone(), known)));
            Ok(())
        })
    };
    forms::run(&error, fetch());
    dialog::open(text::add_device(), &content.child(&error).child(&forms::button(text::new_pairing(), &error, fetch)));
}

fn show_pairing(place: &El, Pairing { code, lasts_seconds }: &Pairing, site: Option<String>) {
    let link = site.as_ref().map(|site| [site, &*route::to(&["pair", code])].concat());
    link.and_then(|link| qr::code(&link, &fill(text::qr_label(), &[&link]))).inspect(|picture| place.add(picture));
    let expiry = el("p.note");
    let code = el("p.pairing-code").attr("translate", "no").text(code);
    let how = el("p").text(if site.is_some() { text::how_to_pair() } else { text::unreachable() });
    let words = el("div.stack").child(&code).child(&expiry).child(&how);
    site.inspect(|site| words.add(&el("p.pairing-address").text(site.trim_end_matches('/'))));
    place.add(&words);
    spawn(count_down(place.clone(), expiry, time::timestamp() + lasts_seconds * 1000));
}

/// Until the code expires, or another has taken its place.
async fn count_down(place: El, expiry: El, end: u64) {
    while expiry.is_connected() {
        let Some(left) = end.checked_sub(time::timestamp()) else {
            place.clear();
            return place.add(&el("p").attr("role", "status").text(text::expired()));
        };
        expiry.set_text(&fill(text::expires_in(), &[&time::stopwatch(left)]));
        time::sleep((left % 1000) as u32 + 1).await;
    }
}

/// Takes the code away once it is spent, and says by whom.
async fn await_newcomer(cx: Context, place: El, known: Vec<Device>) {
    let Some(code) = place.find(".pairing-code") else { return };
    loop {
        time::sleep(LOOK_FOR_NEWCOMER_MS).await;
        let devices = if code.is_connected() { leaderboards(cx).devices().await.unwrap_or_default() } else { return };
        let newcomer = devices.into_iter().find(|device| known.iter().all(|known| known.id != device.id));
        if let Some(Device { label, .. }) = newcomer.filter(|_| code.is_connected()) {
            let words = forms::naming(text::device_added(), label.as_deref().unwrap_or(text::unnamed_device()));
            place.clear();
            return place.add(&el("p").attr("role", "status").text(&words));
        }
    }
}

pub fn list(cx: Context) {
    let (list, error) = (el("ol.devices"), forms::error_line());
    let about = el("p.note").text(text::about_devices());
    dialog::open(text::devices(), &el("div.stack.account").child(&list).child(&error).child(&about));
    let fill_in = async move {
        leaderboards(cx).devices().await?.into_iter().for_each(|device| list.add(&row(cx, device)));
        Ok(())
    };
    forms::run(&error, Box::pin(fill_in));
}

fn row(cx: Context, Device { id, label, last_seen, is_this_one }: Device) -> El {
    let label = label.unwrap_or_else(|| text::unnamed_device().into());
    let seen =
        if is_this_one { text::this_device().into() } else { fill(text::last_seen(), &[&time::local(last_seen)]) };
    let words = el("p.two-lines").child(&el("b").child(&el("bdi").text(&label))).child(&el("span.note").text(&seen));
    let row = el("li.row").child(&words);
    if !is_this_one {
        let name = [ranked::sign_out(), ": ", &label].concat();
        let button = el("button.chip").text(ranked::sign_out()).attr("aria-label", &name);
        row.add(&button.on_click(move || ask_to_sign_out(cx, id.clone(), &label)));
    }
    row
}

fn ask_to_sign_out(cx: Context, id: String, label: &str) {
    let about = forms::naming(text::about_signing_out_device(), label);
    forms::confirm([text::sign_out_device(), &about, ranked::sign_out()], move || {
        let id = id.clone();
        Box::pin(async move { leaderboards(cx).sign_out_device(&id).await.map(|()| list(cx)) })
    });
}

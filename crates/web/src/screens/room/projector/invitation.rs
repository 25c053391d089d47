//! How to join: in full in the lobby, and in brief for late arrivals.

use super::text;
use crate::browser::element::{El, el};
use crate::language::fill;
use crate::route;
use crate::ui::{icons, qr, widgets};

pub struct Invitation {
    pub full: El,
    pub brief: El,
    code: String,
    /// What depends on the address, in the full form and the brief one.
    ways: [El; 2],
    locks: [El; 2],
    /// Where other devices reach the site.
    site: Option<String>,
}

impl Invitation {
    pub fn new(code: &str) -> Invitation {
        let ways = [el("div.way"), el("p.address")];
        let locks = [text::locked_why(), text::locked()].map(|words| widgets::labelled("p.lock", icons::LOCK, words));
        locks.iter().for_each(|lock| lock.flag("hidden", true));
        let digits = || el("p.room-code").child(&el("span").text(&code[..3])).child(&el("span").text(&code[3..]));
        let full = el("div.invitation").child(&ways[0]).child(&el("p").text(text::then_code()));
        Invitation {
            full: full.child(&digits()).child(&locks[0]),
            brief: el("div.late").child(&ways[1]).child(&el("div").child(&locks[1]).child(&digits())),
            code: code.into(),
            ways,
            locks,
            site: None,
        }
    }

    pub fn show_address(&mut self, site: Option<String>) {
        self.site = site;
        let [full, brief] = &self.ways;
        full.clear();
        let Some((site, link)) = self.site.as_ref().zip(self.link()) else {
            brief.set_text(text::unreachable());
            let warning = el("div.unreachable").attr("role", "alert").child(&el("h2").text(text::unreachable()));
            let command = el("code").text("gezi serve --classroom");
            return full.add(&warning.child(&el("p").text(text::unreachable_why())).child(&command));
        };
        let to_type = site.split_once("://").map_or(site.as_str(), |(_, rest)| rest).trim_end_matches('/');
        qr::code(&link, &fill(text::qr_label(), &[&link])).inspect(|picture| full.add(picture));
        let address = el("p.address").text(to_type);
        address.style_number("--letters", to_type.len() as f64);
        full.add(&el("p").text(text::scan()));
        full.add(&address);
        brief.set_text(to_type);
    }

    pub fn show_lock(&self, locked: bool) {
        self.locks.iter().for_each(|lock| lock.flag("hidden", !locked));
    }

    /// What a player opens. `None` while no other device could.
    pub fn link(&self) -> Option<String> {
        Some([self.site.as_deref()?, &route::to(&["room", &self.code])].concat())
    }
}

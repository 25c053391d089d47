//! The screen that a pairing link opens. It says whose account the code is for, and signs in only once that is confirmed.

use super::forms::{self, naming};
use super::status::Panel;
use super::{entering, leaving, text};
use crate::browser::element::{El, el};
use crate::play::ranked::{leaderboards, text as ranked};
use crate::play::{Context, header};
use crate::ui::screen::{Fetched, Opened, Screen};
use crate::ui::widgets;
use crate::{route, text as shell};
use gezi_client::Event;
use gezi_client::ranked::{Account, Failure};

struct Pair {
    cx: Context,
    /// Empty once it is spent.
    code: String,
    /// The name of the code's player.
    owner: Result<String, Failure>,
    body: El,
    /// Who is signed in, as `body` has it.
    account: Option<Account>,
    sync: Option<Panel>,
}

pub async fn open(cx: Context, code: &str) -> Opened {
    // The code signs anybody in, so it stays out of the address bar and the browser's history.
    if route::fragment().starts_with("#/pair/") {
        route::rewrite(&route::to(&["pair"]));
    }
    let owner = if code.is_empty() { Ok(String::new()) } else { leaderboards(cx).preview_pairing(code).await };
    let body = el("div.stack.account.pair");
    let element = el("main.sheet").child(&header::below_home(&widgets::heading(text::add_device()))).child(&body);
    let mut screen = Pair { cx, code: code.into(), owner, body, account: leaderboards(cx).account(), sync: None };
    screen.show();
    Opened { element, title: text::add_device().into(), screen: Box::new(screen) }
}

impl Pair {
    fn show(&mut self) {
        let (cx, body) = (self.cx, &self.body);
        let home = |selector, label| el(selector).attr("href", &route::to(&[])).text(label);
        let say = |tag, words: &str| body.add(&el(tag).text(words));
        body.clear();
        self.sync = None;
        match (&self.owner, &self.account) {
            (_, Some(account)) if self.code.is_empty() => {
                say("h2", &naming(text::signed_in_as(), &account.name));
                body.add(&self.sync.insert(Panel::new(cx)).element);
                body.add(&home("a.primary", text::to_the_games()));
            }
            (Ok(_), None) if self.code.is_empty() => {
                say("p", text::about_signing_in());
                body.add(&el("button.primary").text(ranked::sign_in()).on_click(move || entering::ask_for_code(cx)));
            }
            (Err(failure), _) => {
                body.add(&forms::error_line().text(&ranked::failure(failure)));
                if matches!(failure, Failure::Away(_)) {
                    body.add(&el("button.primary").text(shell::load_again()).on_click(|| cx.reload()));
                } else if self.account.is_none() {
                    body.add(
                        &el("button.primary").text(text::type_code()).on_click(move || entering::ask_for_code(cx)),
                    );
                }
                body.add(&home("a.chip", shell::home()));
            }
            // Two players may have one name, so the way to switch is there in either case.
            (Ok(owner), Some(account)) => {
                say("h2", &naming(text::already_signed_in(), &account.name));
                say(
                    "p",
                    &naming(if *owner == account.name { text::same_name() } else { text::sign_out_first() }, owner),
                );
                body.add(&leaving::sign_out_button(cx, "button.chip"));
                body.add(&home("a.chip", text::to_the_games()));
            }
            (Ok(owner), None) => {
                let (error, code) = (forms::error_line(), self.code.clone());
                say("h2", &naming(text::sign_in_as(), owner));
                say("p", text::about_pairing());
                let confirm = forms::button(ranked::sign_in(), &error, move || entering::pair(cx, code.clone()));
                body.add(&error);
                body.add(&el("div.choices").child(&confirm).child(&home("a.chip", shell::cancel())));
            }
        }
    }
}

impl Screen for Pair {
    fn hear(&mut self, event: &Event) {
        if !matches!(event, Event::RanksChanged | Event::SignedOut) {
            return;
        }
        let account = leaderboards(self.cx).account();
        if account == self.account {
            return self.sync.iter().for_each(Panel::update);
        }
        if self.account.is_none() {
            (self.code, self.owner) = (String::new(), Ok(String::new()));
        }
        self.account = account;
        self.show();
        self.body.find("a.primary").iter().for_each(El::take_focus);
    }

    fn reopen(&self) -> Option<Fetched<Opened>> {
        let (cx, code) = (self.cx, self.code.clone());
        Some(Box::pin(async move { Some(open(cx, &code).await) }))
    }
}

//! Keeps the page and the sync in step: says when to sync, passes on what arrives, and has the player told what they must know.

use super::{Follower, text};
use crate::browser::time::Timer;
use crate::browser::{document, events, local, root, spawn, window};
use crate::play::{self, Context, account};
use crate::ui::{dialog, screen, toast};
use crate::{host, parts, route};
use gezi_client::ranked::{Progress, SyncState};
use gezi_client::{Event, Key, Table};
use std::cell::Cell;

/// The open dialog gets this event when games or levels have arrived.
pub const ARRIVED: &str = "arrived";
/// And this one when the account or the status of its sync may have changed.
pub const STATUS: &str = "status";

/// A first sync comes in many pages. The screen hears of them at the end, or else this often.
const LONGEST_HOLD_MS: u32 = 4000;
/// Rows that change together are told of within this time.
const BURST_MS: u32 = 100;

struct Companion {
    cx: Context,
    progress: Progress,
    has_news: Cell<bool>,
    next_release: Timer,
}

pub fn start(cx: Context, progress: Progress) -> &'static dyn Follower {
    let this: &Companion =
        Box::leak(Box::new(Companion { cx, progress, has_news: Cell::new(false), next_release: Timer::default() }));
    if host::has_sync() {
        this.progress.start();
        for event in ["focus", "online"] {
            events::listen(&window(), event, |_| this.progress.nudge());
        }
        events::listen(&document(), "visibilitychange", |_| this.progress.nudge());
    }
    this
}

impl Follower for Companion {
    fn holds_back(&'static self, event: &Event) -> bool {
        match event {
            Event::Changed(key) => return self.note_change(key),
            Event::SignedOut => toast::warn(text::signed_out()),
            Event::RanksChanged => {}
            _ => return false,
        }
        if self.has_news.get() && !self.is_syncing() {
            self.release();
        }
        self.tell_of_quota();
        self.keep_question();
        dialog::notify(STATUS);
        false
    }

    fn meet_screen(&self) {
        self.progress.nudge();
        self.keep_question();
    }
}

impl Companion {
    fn is_syncing(&self) -> bool {
        self.progress.status().state == SyncState::Working
    }

    /// Says whether the screen will hear of it later.
    fn note_change(&'static self, key: &Key) -> bool {
        // A move in a game that has gone on elsewhere would part it in two.
        let is_urgent = key.is_in(Table::Slot) && play::with_area(|_| ()).is_some();
        let is_held = self.is_syncing() && !is_urgent && !key.is_in(Table::Sync);
        if (is_held || key.is_in(Table::Results) || key.is_in(Table::Document)) && !self.has_news.replace(true) {
            self.next_release.set(if is_held { LONGEST_HOLD_MS } else { BURST_MS }, || self.release());
        }
        is_held
    }

    fn release(&self) {
        self.has_news.set(false);
        self.next_release.cancel();
        screen::with_any(|screen| screen.hear(&Event::Changed(Table::Results.key(""))));
        dialog::notify(ARRIVED);
    }

    /// Once, until everything has fitted again.
    fn tell_of_quota(&self) {
        let note = ["quota-told", &route::site()].concat();
        let words = match self.progress.status().state {
            SyncState::OwnQuota => text::own_quota(),
            SyncState::ServerQuota => text::server_quota(),
            SyncState::Done | SyncState::Off => return local::remove(&note),
            _ => return,
        };
        if local::get(&note).is_none() && !document().hidden() {
            local::set(&note, "1");
            toast::warn(words);
        }
    }

    /// A question waits on the home page and the leaderboards, where it interrupts no game.
    fn keep_question(&self) {
        let (cx, card) = (self.cx, root().find(".sync-question"));
        if !matches!(self.progress.status().state, SyncState::Unasked | SyncState::OtherPlayer(_)) {
            card.inspect(|card| card.remove());
        } else if card.is_none() && root().find(account::QUESTIONS_FOLLOW).is_some() {
            spawn(async move {
                if parts::fetch("account").await {
                    lazy!(account, account::pose_question, cx).await;
                }
            });
        }
    }
}

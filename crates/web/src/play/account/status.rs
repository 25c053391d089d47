//! How the sync stands, in words, with the one button that helps.

use super::{consent, text};
use crate::browser::element::{El, el};
use crate::browser::{spawn, time};
use crate::language::{count, fill};
use crate::play::Context;
use crate::play::ranked::{leaderboards, text as ranked};
use gezi_client::ranked::{SyncState, SyncStatus};
use std::cell::Cell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Panel {
    pub element: El,
    cx: Context,
    headline: El,
    details: El,
    action: El,
    /// How many rounds that were asked for here have yet to end. Until then, the status may be that of an earlier one.
    rounds: Rc<Cell<u32>>,
}

impl Panel {
    pub fn new(cx: Context) -> Panel {
        let (headline, details) = (el("p").attr("role", "status"), el("p.note"));
        let action = el("button.chip");
        let element = el("div.panel.sync").child(&el("div").child(&headline).child(&details)).child(&action);
        let panel = Panel { element, cx, headline, details, action: action.clone(), rounds: Rc::default() };
        let pressed = panel.clone();
        action.on_click(move || pressed.act());
        panel.update();
        panel
    }

    pub fn update(&self) {
        let status = leaderboards(self.cx).progress().status();
        self.element.flag("hidden", status.state == SyncState::NotOffered);
        let is_outdated = self.rounds.get() > 0 && matches!(status.state, SyncState::Done | SyncState::Offline);
        self.say(if is_outdated { text::syncing() } else { headline(&status.state) });
        self.details.set_text(&details(&status));
        self.action.set_text(match status.state {
            SyncState::Unasked | SyncState::Off => text::turn_on(),
            SyncState::OtherPlayer(_) => text::decide(),
            _ => text::sync_now(),
        });
    }

    /// A screen reader would repeat words that are set again.
    fn say(&self, words: &str) {
        if self.headline.text_content().is_none_or(|shown| shown != words) {
            self.headline.set_text(words);
        }
    }

    fn act(&self) {
        match leaderboards(self.cx).progress().status().state {
            SyncState::Unasked | SyncState::Off => consent::turn_on(self.cx),
            SyncState::OtherPlayer(_) => consent::ask_whose_games(self.cx),
            _ => self.sync_now(),
        }
    }

    pub fn sync_now(&self) {
        let this = self.clone();
        self.rounds.update(|rounds| rounds + 1);
        self.update();
        spawn(async move {
            leaderboards(this.cx).progress().sync_now().await;
            this.rounds.update(|rounds| rounds - 1);
            this.update();
        });
    }
}

fn headline(state: &SyncState) -> &'static str {
    match state {
        SyncState::Unknown | SyncState::NotOffered => text::asking(),
        SyncState::Unasked | SyncState::Off => text::is_off(),
        SyncState::OtherPlayer(_) => text::waits_for_answer(),
        SyncState::Working => text::syncing(),
        SyncState::Done => text::synced(),
        SyncState::Offline => text::offline(),
        SyncState::OwnQuota => ranked::own_quota(),
        SyncState::ServerQuota => ranked::server_quota(),
        SyncState::NotStored => text::not_stored(),
    }
}

fn details(status: &SyncStatus) -> String {
    if matches!(status.state, SyncState::Unasked | SyncState::Off) {
        return text::only_here().into();
    }
    let counted = |words, number: usize| (number > 0).then(|| count(words, &[number as u64]));
    let last = status.last_synced.map(|moment| fill(text::last_synced(), &[&time::local(moment)]));
    let lines = [last, counted(text::waiting(), status.waiting), counted(text::too_large(), status.too_large)];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

//! What the page can ask of the sync of a player's games and levels.

use super::member::Member;
use super::syncer;
use super::syncing::{SyncStatus, owners_key, read_book};
use crate::api::Failure;
use crate::event::Event;
use crate::key::Table;
use crate::storage::NotStored;
use crate::sync::owners;
use gezi_json::Object;
use std::rc::Rc;

/// A handle, which is cheap to clone. [`Event::RanksChanged`] follows each change of its status.
#[derive(Clone)]
pub struct Progress(pub(super) Rc<Member>);

impl Progress {
    /// The server offers sync. Until this is called, nothing is asked of it.
    pub fn start(&self) {
        self.0.syncer.is_offered.set(true);
        self.nudge();
    }

    pub fn status(&self) -> SyncStatus {
        syncer::status(&self.0)
    }

    /// The player has turned to the page or away from it, or the network is back.
    pub fn nudge(&self) {
        syncer::nudge(&self.0);
    }

    /// Waits for a whole round, which a first sync may take some seconds for.
    pub async fn sync_now(&self) -> SyncStatus {
        syncer::now(self.0.clone()).await;
        self.status()
    }

    /// For all of the account's devices. Turning it off removes the games from the server. The status follows a moment later.
    pub async fn choose(&self, enabled: bool) -> Result<(), Failure> {
        let account = self.0.account().ok_or(Failure::SignedOut)?;
        let put = |body: Object| self.0.request(Some(&account), ("PUT", "sync"), Some(body.bool("enabled", enabled)));
        let counted = put(Object::new()).await?.json().get_u64("choices");
        // A restored server has forgotten earlier choices, which must not outrank this one.
        let known = read_book(&self.0, &account).await.map_or(0, |book| book.choice.0);
        if counted.is_some_and(|counted| counted < known) {
            put(Object::new().number("choices", known + 1)).await?;
        }
        self.sync_soon();
        Ok(())
    }

    /// Answers [`OtherPlayer`](super::SyncState::OtherPlayer): the games here join this account.
    pub fn claim_games_here(&self) {
        if let Some(account) = self.0.account() {
            owners::make_sole(&self.0.storage, &owners_key(&self.0), (&account.id.to_string(), &account.name));
        }
        self.sync_soon();
    }

    /// Removes every game and level from this browser, and nothing from the server. If a player is signed in, theirs then arrive.
    pub async fn clear_browser(&self) -> Result<(), NotStored> {
        let mut cleared = owners::clear(&self.0.storage).await;
        if cleared == Err(NotStored::Outdated) {
            cleared = owners::clear(&self.0.storage).await;
        }
        cleared?;
        self.0.forget_sign_outs();
        self.0.storage.emit(Event::Changed(Table::Results.key("")));
        self.sync_soon();
        Ok(())
    }

    fn sync_soon(&self) {
        self.0.storage.clock().spawn(syncer::now(self.0.clone()));
    }
}

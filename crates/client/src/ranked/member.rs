//! Who is signed in, their ledger, and requests in their name.

use super::account::Account;
use super::ledger::Ledger;
use super::syncer::Syncer;
use crate::api::{self, Answer, Failure};
use crate::event::Event;
use crate::key::{Key, Table};
use crate::platform::Http;
use crate::rows::{Batch, Write};
use crate::storage::{NotRead, Storage};
use gezi_json::{Json, Object};
use gezi_rules::fingerprint;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Member {
    pub storage: Storage,
    http: Box<dyn Http>,
    /// The name of the note with the account.
    note: String,
    /// `None` while nobody is signed in, and until storage has answered.
    ledger: RefCell<Option<Rc<Ledger>>>,
    /// The sign-in ended without the player's asking for it in this tab.
    pub has_lapsed: Cell<bool>,
    /// What the list of the player's devices calls this one.
    pub device: RefCell<Option<String>>,
    pub syncer: Syncer,
}

impl Member {
    pub fn new(storage: &Storage, http: Box<dyn Http>, note: String) -> Member {
        Member {
            storage: storage.clone(),
            http,
            note,
            ledger: RefCell::default(),
            has_lapsed: Cell::new(false),
            device: RefCell::default(),
            syncer: Syncer::default(),
        }
    }

    pub fn account(&self) -> Option<Account> {
        Account::from_json(Json::parse(&self.storage.notes().get(&self.note)?).ok()?)
    }

    /// Whether nobody has signed out since, in this tab or another.
    pub fn is_current(&self, account: &Account) -> bool {
        self.account().is_some_and(|current| current.token == account.token)
    }

    pub fn store(&self, account: &Account) {
        self.storage.notes().set(&self.note, &account.to_json());
        self.has_lapsed.set(false);
        self.announce(Vec::new());
    }

    pub fn ledger(&self) -> Option<Rc<Ledger>> {
        self.ledger.borrow().clone()
    }

    /// Reads the account and its ledger afresh.
    pub async fn reload(&self) -> Result<(), NotRead> {
        loop {
            if self.ledger().is_some_and(|ledger| !self.is_current(&ledger.account)) {
                self.close_ledger();
                self.note_lapse();
            }
            let Some(account) = self.account() else { return Ok(()) };
            let revision = || self.ledger().map(|ledger| ledger.revision.get());
            let (before, rows) = (revision(), self.storage.read(&Ledger::prefix_of(&account)).await?);
            if before == revision() && self.is_current(&account) {
                self.has_lapsed.set(false);
                let mut ledger = self.ledger.borrow_mut();
                ledger.get_or_insert_with(|| Rc::new(Ledger::new(&self.storage, account))).replace_rows(rows);
                return Ok(());
            }
        }
    }

    /// A token that the server no longer knows is forgotten. What waits is kept, for when the player signs in again.
    pub async fn request(
        &self,
        account: Option<&Account>,
        route: (&'static str, &str),
        body: Option<Object>,
    ) -> Result<Answer, Failure> {
        let outcome =
            api::send(&*self.http, &self.storage, account.map(|account| account.token.clone()), route, body).await;
        if let Some(account) = account.filter(|account| outcome == Err(Failure::SignedOut) && self.is_current(account))
        {
            self.drop_token();
            self.announce(vec![Write::put(self.lapsed_key(account), String::from(&*Ledger::prefix_of(account)))]);
            self.note_lapse();
        }
        outcome
    }

    /// Forgets the token, with its tickets and whatever waits to be sent.
    pub async fn forget(&self, account: &Account) {
        if self.is_current(account) {
            self.drop_token();
        }
        let rows = self.storage.read(&Ledger::prefix_of(account)).await.unwrap_or_default();
        self.announce(rows.iter().map(|(key, _)| Write::remove(Key::stored(key))).collect());
    }

    /// Gives a player who has signed in again what their lapsed token left.
    pub async fn take_over(&self, account: &Account) -> Result<(), NotRead> {
        let Some(old) = self.storage.read_one(&self.lapsed_key(account)).await? else { return Ok(()) };
        let (prefix, mut writes) = (Ledger::prefix_of(account), vec![Write::remove(self.lapsed_key(account))]);
        for (key, row) in self.storage.read(&Key::stored(&old)).await? {
            writes.extend([Write::put(prefix.and(&key[old.len()..]), row), Write::remove(Key::stored(&key))]);
        }
        self.storage.commit(Batch::of(writes));
        Ok(())
    }

    /// When somebody last signed out here. What was played before then is theirs.
    pub fn last_sign_out(&self) -> u64 {
        self.storage.notes().get(&self.sign_out_note()).and_then(|time| time.parse().ok()).unwrap_or(0)
    }

    /// Nothing of an earlier player's is left here.
    pub fn forget_sign_outs(&self) {
        self.storage.notes().remove(&self.sign_out_note());
    }

    /// Tells this site's rows from those of others that share its origin.
    pub fn site(&self) -> String {
        fingerprint(&self.note)
    }

    fn sign_out_note(&self) -> String {
        ["signed-out.", &self.note].concat()
    }

    fn drop_token(&self) {
        self.storage.notes().remove(&self.note);
        self.storage.notes().set(&self.sign_out_note(), &self.storage.clock().timestamp().to_string());
        self.close_ledger();
    }

    fn close_ledger(&self) {
        self.ledger.take().inspect(|ledger| ledger.is_closed.set(true));
    }

    fn note_lapse(&self) {
        if self.account().is_none() {
            self.has_lapsed.set(true);
            self.storage.emit(Event::SignedOut);
        }
    }

    /// Holds the start of the keys of a player whose token stopped working.
    fn lapsed_key(&self, account: &Account) -> Key {
        Table::Ranked.key(&["lapsed/", &self.site(), "/", &account.id.to_string(), "/"].concat())
    }

    /// Writes under a guard that always holds, so that other tabs hear of it.
    fn announce(&self, writes: Vec<Write>) {
        self.storage.commit(Batch::guarded((Table::Ranked.key(""), None), writes));
        self.storage.emit(Event::RanksChanged);
    }
}

//! One round of [sync](crate::sync): it takes in all that the server has, and then sends what has changed here.

use super::account::Account;
use super::carried;
use super::ledger::Ledger;
use super::member::Member;
use crate::api::{Answer, Failure};
use crate::event::{Event, Health};
use crate::key::{Key, Table};
use crate::rows::Batch;
use crate::storage::{NotRead, NotStored};
use crate::sync::{self, Book, Plan, owners};
use gezi_json::{Json, Object};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum SyncState {
    /// The server has not said yet.
    #[default]
    Unknown,
    /// The host has turned sync off.
    NotOffered,
    /// The player has neither agreed nor declined.
    Unasked,
    Off,
    /// This browser may hold games of the player with this name, which can be empty. Nothing moves until that is settled.
    OtherPlayer(String),
    Working,
    Done,
    Offline,
    /// The player's share of the server is used up. Other devices' games still arrive.
    OwnQuota,
    /// The room for all players is used up.
    ServerQuota,
    /// This browser's storage is full or fails.
    NotStored,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SyncStatus {
    pub state: SyncState,
    /// Whether the player has sync on, as far as this browser knows.
    pub is_on: bool,
    /// When this browser last had all that the server had, and the other way round.
    pub last_synced: Option<u64>,
    /// How many games and levels have changes that the server lacks.
    pub waiting: usize,
    /// How many are too large to travel.
    pub too_large: usize,
}

/// Why a round ended early.
pub enum Stop {
    At(SyncState),
    Failed(Failure),
    /// A game was saved, or another tab synced, in the middle of a merge.
    Overtaken,
}

impl From<NotRead> for Stop {
    fn from(_: NotRead) -> Stop {
        Stop::At(SyncState::NotStored)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        match failure {
            _ if failure.is("sync_not_offered") => Stop::At(SyncState::NotOffered),
            _ if failure.is("own_quota") => Stop::At(SyncState::OwnQuota),
            _ if failure.is("server_quota") => Stop::At(SyncState::ServerQuota),
            _ => Stop::Failed(failure),
        }
    }
}

pub fn owners_key(member: &Member) -> Key {
    Table::Sync.key(&member.site()).and("/owners")
}

/// It goes by the player and not by the token, so a deletion is still known after signing in again.
pub async fn read_book(member: &Member, account: &Account) -> Result<Book, NotRead> {
    member.storage.settled().await;
    Book::read(&member.storage, Table::Sync.key(&[&member.site(), "/", &account.id.to_string(), "/"].concat())).await
}

pub struct Round<'a> {
    pub member: &'a Member,
    pub ledger: &'a Ledger,
    pub book: Book,
    /// Gets how many changes still wait, whenever the round is under way.
    pub report: &'a dyn Fn(usize),
    pub too_large: usize,
}

impl Round<'_> {
    pub async fn run(&mut self) -> Result<(), Stop> {
        let (storage, account) = (&self.member.storage, &self.ledger.account);
        let player = (&*account.id.to_string(), &*account.name);
        let other =
            owners::other_than(storage, &owners_key(self.member), player, self.member.last_sign_out() > 0).await?;
        let mut answer = self.ask(None).await?;
        if let Some(name) = other {
            return Err(Stop::At(SyncState::OtherPlayer(name)));
        }
        'merging: loop {
            (self.report)(0);
            if self.take_in(&answer).await? {
                answer = self.ask(None).await?;
                continue;
            }
            let mut plan = self.plan().await?;
            while let Some(parcel) = plan.next(storage).await? {
                (self.report)(plan.len() + parcel.len());
                if parcel.offer_in(&mut self.book) {
                    self.commit(Batch::default()).await?;
                }
                // In a browser that has just been cleared, everything would look deleted.
                self.book.is_current(storage).await?.then_some(()).ok_or(Stop::Overtaken)?;
                answer = self.ask(Some(parcel.to_json())).await?;
                if answer.json().get_bool("stored") != Some(true) {
                    continue 'merging;
                }
                // What was sent may be only in the queue of writes. If that is lost, the next round must bring it back.
                storage.settled().await;
                (storage.health() != Health::NotSaving).then_some(()).ok_or(Stop::At(SyncState::NotStored))?;
                parcel.enter_in(&mut self.book);
                self.book.cursor = answer.json().get_string("cursor");
                self.commit(Batch::default()).await?;
            }
            (self.too_large, self.book.last_synced) = (plan.too_large, Some(storage.clock().timestamp()));
            return self.commit(Batch::default()).await;
        }
    }

    pub async fn plan(&mut self) -> Result<Plan, NotRead> {
        Plan::make(&self.member.storage, &mut self.book, carried::ranks(self.ledger)).await
    }

    /// Gives an answer only while sync is on.
    async fn ask(&mut self, items: Option<String>) -> Result<Answer, Stop> {
        let body = self.book.cursor.iter().fold(Object::new(), |body, cursor| body.string("cursor", cursor));
        let body = items.iter().fold(body, |body, items| body.raw("items", items));
        let answer = self.member.request(Some(&self.ledger.account), ("POST", "sync"), Some(body)).await?;
        let json = answer.json();
        let (choices, state) = json.get_u64("choices").zip(json.get_string("state")).ok_or(Failure::Away(0))?;
        if choices < self.book.choice.0 {
            // The server has been restored to before the player's last choice.
            let body = Object::new().bool("enabled", self.book.choice.1).number("choices", self.book.choice.0);
            self.member.request(Some(&self.ledger.account), ("PUT", "sync"), Some(body)).await?;
            return Err(Stop::Overtaken);
        }
        let choice = (choices, state == "on");
        if std::mem::replace(&mut self.book.choice, choice) != choice {
            self.commit(Batch::default()).await?;
        }
        match state.as_str() {
            "on" => Ok(answer),
            "off" => Err(Stop::At(SyncState::Off)),
            _ => Err(Stop::At(SyncState::Unasked)),
        }
    }

    /// Says whether more pages follow.
    async fn take_in(&mut self, answer: &Answer) -> Result<bool, Stop> {
        sync::breathe(&self.member.storage).await;
        let page = answer.json();
        let item = |item: Json<'_>| item.get_string("name");
        let items = page.get("items").and_then(Json::items).ok_or(Failure::Away(0))?;
        let items: Vec<_> = items.filter_map(|json| item(json).zip(json.get("value"))).collect();
        if page.get_bool("reset") == Some(true) {
            self.book.doubt();
        }
        let (cursor, has_more) = (page.get_string("cursor"), page.get_bool("more") == Some(true));
        if items.is_empty() && self.book.cursor == cursor {
            return Ok(has_more);
        }
        self.book.cursor = cursor;
        sync::breathe(&self.member.storage).await;
        let (mut batch, arrivals) = sync::receive(&self.member.storage, &mut self.book, &items).await?;
        self.ledger.draft(&mut batch, &|draft| arrivals.iter().for_each(|arrival| carried::adopt(draft, arrival)));
        let mut changed: Vec<Key> =
            batch.guards.iter().map(|(key, _)| key.clone()).filter(|key| !key.is_in(Table::Ranked)).collect();
        self.commit(batch).await?;
        if !arrivals.is_empty() {
            // The screens must find a game's rank when they find the game.
            self.member.reload().await?;
            changed.extend([Table::Results.key(""), Table::Ranked.key("")]);
        }
        changed.into_iter().for_each(|key| self.member.storage.emit(Event::Changed(key)));
        Ok(has_more)
    }

    async fn commit(&mut self, mut batch: Batch) -> Result<(), Stop> {
        self.member.is_current(&self.ledger.account).then_some(()).ok_or(Failure::SignedOut)?;
        self.book.write_to(&mut batch, &self.member.storage);
        self.member.storage.commit_now(batch).await.map_err(|cause| match cause {
            NotStored::NoRoom => Stop::At(SyncState::NotStored),
            NotStored::Outdated => Stop::Overtaken,
        })
    }
}

//! Keeps a player's items for their other devices. A ban changes nothing here, since nobody else sees them.

mod messages;
mod quota;

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::{Extension, Json};

use super::extract::{self, SignedIn, Small, bad_token};
use super::limits::{Client, Cost};
use super::problem::{Answer, Code};
use super::{Api, Shared};
use crate::db::{self, DatabaseError, Lock, Sql};
use crate::store::players;
use crate::store::sync::cursor::Cursor;
use crate::store::sync::items::{self, Parcel};
use crate::store::sync::{self, Account};
use messages::{Choice, Consent, Exchange, Exchanged, News};
pub use quota::Quota;
use quota::Space;

const MAX_BODY: usize = 2 << 20;
/// Reading so many bytes takes about as long as replaying one action.
const BYTES_AN_ACTION: usize = 20;

fn offered(api: &Api) -> Answer<&Quota> {
    api.sync.as_ref().ok_or_else(|| Code::SyncNotOffered.because("The host has turned sync off."))
}

/// Turn sync on or off, for all my devices
#[utoipa::path(put, path = "/sync", request_body = Choice, security(("token" = [])), responses(
    (status = 200, description = "How it is now. Once it is off, every item is gone", body = Consent),
    (status = 404, description = "sync_not_offered")))]
pub async fn choose(State(api): State<Shared>, me: SignedIn, Small(choice): Small<Choice>) -> Answer<Json<Consent>> {
    offered(&api)?;
    let (player, choices) = (me.player.id, choice.checked_choices()?);
    let account = api.pool.write(Lock::Player(player), move |sql| {
        players::by_id(sql, player)?.map(|_| sync::choose(sql, player, choice.enabled, choices)).transpose()
    });
    Ok(Json(account.await?.ok_or_else(bad_token)?.into()))
}

/// Fetch what is new, or store items
#[utoipa::path(post, path = "/sync", request_body = Exchange, security(("token" = [])), responses(
    (status = 200, description = "Only `state` and `choices`, unless sync is on", body = Exchanged),
    (status = 404, description = "sync_not_offered"),
    (status = 409, description = "own_quota, server_quota")))]
pub async fn exchange(
    State(api): State<Shared>,
    Extension(client): Extension<Client>,
    me: SignedIn,
    body: Body,
) -> Answer<Json<Exchanged>> {
    let (quota, player) = (offered(&api)?, me.player.id);
    let body = extract::read_body(body, MAX_BODY).await?;
    api.limits.charge(client, Cost::Work(body.len()))?;
    let request = api.lanes.run(body.len() / BYTES_AN_ACTION, move || {
        let Exchange { cursor, items } = Exchange::read(&body)?;
        Ok(Arc::new(Request { player, cursor, parcel: items.as_deref().map(Parcel::new) }))
    });
    let request = request.await?;
    if request.parcel.as_ref().is_none_or(Parcel::is_empty) {
        return Ok(Json(api.pool.read(move |sql| request.fetch(sql)).await?));
    }
    let space = quota.space(&api.pool).await?;
    let (answer, growth) = api.pool.write(Lock::Player(player), move |sql| request.store(sql, space)).await??;
    quota.count(growth).await;
    Ok(Json(answer))
}

struct Request {
    player: i64,
    cursor: Option<String>,
    parcel: Option<Parcel>,
}

impl Request {
    /// Answers without changing anything.
    fn fetch(&self, sql: &mut dyn Sql) -> db::Result<Exchanged> {
        let account = sync::account(sql, self.player)?;
        let news = account.enabled.then(|| self.news(sql, &account)).transpose()?;
        Ok(Exchanged { consent: account.into(), news })
    }

    fn news(&self, sql: &mut dyn Sql, account: &Account) -> db::Result<News> {
        let end = Cursor::at(sql, self.player, account.revision)?
            .ok_or_else(|| DatabaseError(format!("sync_marks lacks the latest change of player {}", self.player)))?;
        let position = self.position(sql)?;
        if position == Some(end.position) {
            return Ok(News::none_after(end, self.parcel.is_some()));
        }
        let (items, last) = items::page(sql, self.player, position.unwrap_or(0))?;
        let more = !items.is_empty() && last < end.position;
        Ok(News {
            cursor: if more { end.back_at(last) } else { end }.to_string(),
            items: items.into_iter().map(TryInto::try_into).collect::<db::Result<_>>()?,
            more,
            stored: false,
            reset: self.cursor.is_some() && position.is_none(),
        })
    }

    /// Gives the answer, and by how many bytes the items have grown.
    fn store(&self, sql: &mut dyn Sql, space: Space) -> db::Result<Answer<(Exchanged, i64)>> {
        let account = sync::account(sql, self.player)?;
        let has_everything = self.position(sql)? == Some(account.revision);
        let Some(parcel) = self.parcel.as_ref().filter(|_| account.enabled && has_everything) else {
            return Ok(Ok((self.fetch(sql)?, 0)));
        };
        let growth = parcel.growth(sql, self.player)?;
        if let Err(refusal) = space.admit(account.bytes, growth) {
            return Ok(Err(refusal));
        }
        let news = News::none_after(parcel.store(sql, self.player, &account, growth)?, true);
        Ok(Ok((Exchanged { consent: account.into(), news: Some(news) }, growth)))
    }

    /// How far the device has read, if that was in this database's past.
    fn position(&self, sql: &mut dyn Sql) -> db::Result<Option<i64>> {
        let Some(cursor) = self.cursor.as_deref().and_then(Cursor::parse) else { return Ok(None) };
        Ok(cursor.is_known(sql, self.player)?.then_some(cursor.position))
    }
}

//! Takes a record, replays it, and stores what came of it.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use gezi_rules::{Record, Session, Status};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::{self, SignedIn};
use super::limits::{Client, Cost};
use super::players::{may_play, not_banned};
use super::problem::{Answer, Code};
use super::record::RecordJson;
use super::tickets::{checked_name, name_for, owned};
use super::{Api, Shared};
use crate::board::{Board, Contest};
use crate::calendar::Now;
use crate::db::{self, Sql};
use crate::store::ranking::Ranking;
use crate::store::scores::{self, Figures, Verified};
use crate::store::tickets::{self, Ticket};

/// A million actions fit, with room for the largest setup.
const MAX_BODY: usize = 2 << 20;

/// A record with its ticket or, for a Sokoban level, with its board.
#[derive(Deserialize, ToSchema)]
pub struct Submission {
    ticket: Option<String>,
    board: Option<String>,
    record: RecordJson,
}

#[derive(Serialize, ToSchema)]
pub struct Accepted {
    /// For `/scores/{id}`.
    id: i64,
    board: String,
    /// As replayed.
    score: i64,
    moves: i64,
    status: String,
    /// Of the player's best of all time on this board. Null if the host has hidden it.
    #[schema(required)]
    rank: Option<i64>,
}

type Reply = (StatusCode, Json<Accepted>);

/// What a record claims to be a game of.
struct Claim {
    /// `None` for a level.
    ticket: Option<String>,
    board: String,
    contest: Contest,
    opening: Record,
}

/// The record that a ticket had when it was last read.
struct Earlier {
    length: usize,
    actions: String,
}

impl Earlier {
    fn check_is_extended_by(&self, record: &Record) -> Answer<()> {
        let refusal = || Code::TicketUsed.because("This ticket has a game, and this record does not extend it.");
        record.extends(&self.actions).then_some(()).ok_or_else(refusal)
    }
}

/// Send a game
#[utoipa::path(post, path = "/scores", request_body = Submission, security(("token" = [])), responses(
    (status = 201, description = "Replayed and stored", body = Accepted),
    (status = 200, description = "The same record again", body = Accepted),
    (status = 403, description = "banned, not_your_ticket"),
    (status = 404, description = "no_such_ticket, no_such_board"),
    (status = 409, description = "ticket_used, not_playable"),
    (status = 422, description = "bad_record, wrong_game, assisted, not_solved, needs_ticket")))]
pub async fn submit(
    State(api): State<Shared>,
    Extension(client): Extension<Client>,
    me: SignedIn,
    body: Body,
) -> Answer<Reply> {
    not_banned(&me.player)?;
    let (player, body) = (me.player.id, extract::read_body(body, MAX_BODY).await?);
    api.limits.charge(client, Cost::Work(body.len()))?;
    let (ticket, board, record, actions) = api.lanes.run(body.len(), move || read(&body)).await?;
    let (claim, mut earlier) = claim(&api, player, ticket, board).await?;
    api.limits.charge(client, Cost::Work(actions))?;
    let (size, claim, record) = (actions + record.setup().len(), Arc::new(claim), Arc::new(record));
    let (for_replay, replayed) = (claim.clone(), record.clone());
    let verified = Arc::new(api.lanes.run(size, move || verify(&for_replay, &replayed)).await?);
    // It goes round again only if another request's record for this ticket was accepted meanwhile.
    loop {
        let seen = earlier.as_ref().map(|earlier| earlier.length);
        if let Some(earlier) = earlier {
            let record = record.clone();
            api.lanes.run(actions.max(earlier.length), move || earlier.check_is_extended_by(&record)).await?;
        }
        let (claim, verified, now) = (claim.clone(), verified.clone(), api.now());
        match api.pool.write(move |sql| store(sql, player, &claim, seen, &verified, &now)).await?? {
            Stored::Done(reply) => return Ok(reply),
            Stored::Overtaken(by) => earlier = by,
        }
    }
}

fn read(body: &[u8]) -> Answer<(Option<String>, Option<String>, Record, usize)> {
    let Submission { ticket, board, record } = extract::parse(body)?;
    let record = Record::from_json(record.text())?;
    if record.is_assisted() {
        return Err(Code::Assisted.because("An assisted game is not ranked."));
    }
    let actions = record.action_count()?;
    Ok((ticket, board, record, actions))
}

async fn claim(
    api: &Api,
    player: i64,
    ticket: Option<String>,
    board: Option<String>,
) -> Answer<(Claim, Option<Earlier>)> {
    let needs_ticket = || Code::NeedsTicket.because("Only a Sokoban level that is no daily goes without a ticket.");
    let Some(name) = ticket.map(checked_name).transpose()? else {
        let (board, offer) = api.playable(&board.ok_or_else(needs_ticket)?, &api.now())?;
        let claim = Claim { ticket: None, board: board.id, contest: offer.contest, opening: offer.opening };
        return if claim.contest.is_level() { Ok((claim, None)) } else { Err(needs_ticket()) };
    };
    let found = api.pool.read(move |sql| {
        let ticket = tickets::find(sql, &name)?;
        let earlier = ticket.as_ref().map(|ticket| earlier(sql, ticket)).transpose()?.flatten();
        Ok((ticket, earlier))
    });
    let (ticket, earlier) = found.await?;
    let Ticket { name, board, opening, .. } = owned(ticket, player)?;
    let contest = Board::parse(&board).and_then(|board| board.contest());
    let contest = contest.ok_or_else(|| Code::NoSuchBoard.because("This ticket's board is unknown."))?;
    Ok((Claim { ticket: Some(name), board, contest, opening: Record::from_json(&opening)? }, earlier))
}

fn earlier(sql: &mut dyn Sql, ticket: &Ticket) -> db::Result<Option<Earlier>> {
    let Some(length) = ticket.accepted else { return Ok(None) };
    Ok(Some(Earlier { length, actions: scores::actions_of_ticket(sql, ticket)?.unwrap_or_default() }))
}

fn verify(claim: &Claim, record: &Record) -> Answer<Verified> {
    let Claim { opening, contest, .. } = claim;
    let differs =
        |what| Err(Code::WrongGame.because(format!("The record's {what} is not the one that was handed out.")));
    let setup =
        |record: &Record| Session::replay(&record.clone().with_actions("")).map(|start| start.game().canonical_setup());
    if record.kind() != opening.kind() {
        return differs("game");
    } else if record.seed() != opening.seed() && !contest.is_puzzle() {
        return differs("seed");
    } else if record.setup() != opening.setup() && setup(record)? != setup(opening)? {
        return differs("setup");
    }
    let session = Session::replay(record)?;
    if contest.is_puzzle() && session.game().status() != Status::Won {
        return Err(Code::NotSolved.because("The record does not solve the level."));
    }
    let length = session.cursor();
    Ok(Verified {
        contest: contest.clone(),
        figures: Figures::of(&session),
        actions: session.write_actions(0..length),
        length,
    })
}

enum Stored {
    Done(Reply),
    Overtaken(Option<Earlier>),
}

/// `seen` is the length of the accepted record that this one was compared with.
fn store(
    sql: &mut dyn Sql,
    player: i64,
    claim: &Claim,
    seen: Option<usize>,
    new: &Verified,
    now: &Now,
) -> db::Result<Answer<Stored>> {
    let done = |sql: &mut dyn Sql, status, id| {
        let rank = Ranking { period: 0, board: &claim.board }.rank_of(sql, player)?;
        let Figures { score, moves, status: ended, .. } = new.figures.clone();
        Ok(Ok(Stored::Done((
            status,
            Json(Accepted { id, board: claim.board.clone(), score, moves, status: ended, rank }),
        ))))
    };
    // Nearly every game is the first on its ticket, and needs none of the questions below.
    if let Some(name) = &claim.ticket
        && let Some(ticket) = tickets::accept_if_unused(sql, name, player, new.length)?
    {
        let id = scores::accept(sql, &ticket, new, now)?;
        return done(sql, StatusCode::CREATED, id);
    }
    if let Err(problem) = may_play(sql, player)? {
        return Ok(Err(problem));
    }
    // A level's solution is its own ticket, so sending it twice counts once.
    let name = claim.ticket.clone().unwrap_or_else(|| name_for(player, &[&claim.contest.0, &new.actions]));
    let ticket = match tickets::find(sql, &name)? {
        None if claim.ticket.is_none() => {
            tickets::create(sql, name, player, claim.board.clone(), claim.opening.to_json())?
        }
        found => match owned(found, player) {
            Ok(ticket) => ticket,
            Err(problem) => return Ok(Err(problem)),
        },
    };
    if claim.ticket.is_some() && ticket.accepted != seen {
        return Ok(Ok(Stored::Overtaken(earlier(sql, &ticket)?)));
    }
    let (status, id) = if ticket.accepted == Some(new.length) {
        (StatusCode::OK, scores::of_ticket(sql, &ticket)?.map_or(0, |score| score.id))
    } else {
        tickets::accept(sql, ticket.id, new.length)?;
        (StatusCode::CREATED, scores::accept(sql, &ticket, new, now)?)
    };
    done(sql, status, id)
}

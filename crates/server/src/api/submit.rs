//! Takes a record, replays it, and stores what came of it.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use gezi_protocol::{BoardId, ContestId};
use gezi_rules::{Record, Session, Status};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::{self, SignedIn};
use super::limits::{Client, Cost};
use super::players::{may_play, not_banned};
use super::problem::{Answer, Code};
use super::record::RecordJson;
use super::tickets::{GameId, checked_name, claimed_by_another, name_for, owned};
use super::{Api, Shared};
use crate::calendar::Now;
use crate::db::{self, Sql};
use crate::store::locks;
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
    /// With it, the record is refused if another game has claimed the ticket.
    game: Option<GameId>,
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

/// A submission without its record.
struct Label {
    ticket: Option<String>,
    board: Option<String>,
    game: Option<GameId>,
}

/// What a record is said to be a game of.
struct Entry {
    /// `None` for a level.
    ticket: Option<String>,
    game: Option<GameId>,
    board: String,
    contest: ContestId,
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
    let (label, record, actions) = api.lanes.run(body.len(), move || read(&body)).await?;
    let (entry, mut earlier) = look_up(&api, player, label).await?;
    api.limits.charge(client, Cost::Work(actions))?;
    let (size, entry, record) = (actions + record.setup().len(), Arc::new(entry), Arc::new(record));
    let (for_replay, replayed) = (entry.clone(), record.clone());
    let verified = Arc::new(api.lanes.run(size, move || verify(&for_replay, &replayed)).await?);
    // It goes round again only if another request's record for this ticket was accepted meanwhile.
    loop {
        let seen = earlier.as_ref().map(|earlier| earlier.length);
        if let Some(earlier) = earlier {
            let record = record.clone();
            api.lanes.run(actions.max(earlier.length), move || earlier.check_is_extended_by(&record)).await?;
        }
        let (entry, verified, now) = (entry.clone(), verified.clone(), api.now());
        let locks = locks::of_entry(player, &entry.contest);
        match api.pool.write(locks, move |sql| store(sql, player, &entry, seen, &verified, &now)).await?? {
            Stored::Done(reply) => return Ok(reply),
            Stored::Overtaken(by) => earlier = by,
        }
    }
}

fn read(body: &[u8]) -> Answer<(Label, Record, usize)> {
    let Submission { ticket, board, game, record } = extract::parse(body)?;
    let record = Record::from_json(record.text())?;
    if record.is_assisted() {
        return Err(Code::Assisted.because("An assisted game is not ranked."));
    }
    let actions = record.action_count()?;
    Ok((Label { ticket, board, game }, record, actions))
}

async fn look_up(api: &Api, player: i64, Label { ticket, board, game }: Label) -> Answer<(Entry, Option<Earlier>)> {
    let needs_ticket = || Code::NeedsTicket.because("Only a Sokoban level that is no daily goes without a ticket.");
    let Some(name) = ticket.map(checked_name).transpose()? else {
        let (board, offer) = api.playable(&board.ok_or_else(needs_ticket)?, &api.now())?;
        let entry = Entry {
            ticket: None,
            game: None,
            board: board.to_string(),
            contest: offer.contest,
            opening: offer.opening,
        };
        return if entry.contest.is_level() { Ok((entry, None)) } else { Err(needs_ticket()) };
    };
    let found = api.pool.read(move |sql| {
        let ticket = tickets::find(sql, &name)?;
        let earlier = ticket.as_ref().map(|ticket| earlier(sql, ticket)).transpose()?.flatten();
        Ok((ticket, earlier))
    });
    let (ticket, earlier) = found.await?;
    let Ticket { name, board, opening, .. } = owned(ticket, player)?;
    let contest = BoardId::parse(&board).and_then(|board| board.contest());
    let contest = contest.ok_or_else(|| Code::NoSuchBoard.because("This ticket's board is unknown."))?;
    Ok((Entry { ticket: Some(name), game, board, contest, opening: Record::from_json(&opening)? }, earlier))
}

fn earlier(sql: &mut dyn Sql, ticket: &Ticket) -> db::Result<Option<Earlier>> {
    let Some(length) = ticket.accepted else { return Ok(None) };
    Ok(Some(Earlier { length, actions: scores::actions_of_ticket(sql, ticket)?.unwrap_or_default() }))
}

fn verify(entry: &Entry, record: &Record) -> Answer<Verified> {
    let Entry { opening, contest, .. } = entry;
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
    entry: &Entry,
    seen: Option<usize>,
    new: &Verified,
    now: &Now,
) -> db::Result<Answer<Stored>> {
    let done = |sql: &mut dyn Sql, status, id| {
        let rank = Ranking { period: 0, board: &entry.board }.rank_of(sql, player)?;
        let Figures { score, moves, status: ended, .. } = new.figures.clone();
        Ok(Ok(Stored::Done((
            status,
            Json(Accepted { id, board: entry.board.clone(), score, moves, status: ended, rank }),
        ))))
    };
    let game = entry.game.as_ref().map(GameId::as_str);
    // Nearly every game is the first on its ticket, and needs none of the questions below.
    if let Some(name) = &entry.ticket
        && let Some(ticket) = tickets::accept_if_unused(sql, name, player, game, new.length)?
    {
        let id = scores::accept(sql, &ticket, new, now)?;
        return done(sql, StatusCode::CREATED, id);
    }
    if let Err(problem) = may_play(sql, player)? {
        return Ok(Err(problem));
    }
    // A level's solution is its own ticket, so sending it twice counts once.
    let name = entry.ticket.clone().unwrap_or_else(|| name_for(player, &[entry.contest.as_str(), &new.actions]));
    let ticket = match tickets::find(sql, &name)? {
        None if entry.ticket.is_none() => {
            tickets::create(sql, name, player, entry.board.clone(), entry.opening.to_json())?
        }
        found => match owned(found, player) {
            Ok(ticket) => ticket,
            Err(problem) => return Ok(Err(problem)),
        },
    };
    if game.is_some_and(|game| ticket.is_claimed_by_other_than(game)) {
        return Ok(Err(claimed_by_another()));
    }
    if entry.ticket.is_some() && ticket.accepted != seen {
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

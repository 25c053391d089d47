//! Handing out tickets.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use gezi_protocol::{BoardId, is_plain_id};
use gezi_rules::Record;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Shared;
use super::extract::{Path, SignedIn, Small};
use super::players::may_play;
use super::problem::{Answer, Code, Problem};
use super::record::RecordJson;
use crate::calendar::Now;
use crate::db::Lock;
use crate::secret;
use crate::store::tickets::{self, Ticket};

const MAX_UNUSED: usize = 10;

#[derive(Deserialize, ToSchema)]
pub struct TicketRequest {
    #[schema(example = "2048-classic-4x4")]
    board: String,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedTicket {
    ticket: String,
    board: String,
    /// The setup and seed to play.
    record: RecordJson,
    /// Whether a game has been accepted on it.
    used: bool,
    /// The game that has claimed it.
    #[schema(required)]
    game: Option<String>,
}

/// The id that a player's device has for one of its games.
#[derive(Clone, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(pattern = "^[A-Za-z0-9-]{1,64}$")]
pub struct GameId(String);

impl GameId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for GameId {
    type Error = &'static str;

    fn try_from(id: String) -> Result<Self, Self::Error> {
        if !id.is_empty() && is_plain_id(&id) {
            Ok(GameId(id))
        } else {
            Err("game must be 1 to 64 ASCII letters, digits and hyphens")
        }
    }
}

#[derive(Deserialize, ToSchema)]
pub struct ClaimRequest {
    game: GameId,
}

#[derive(Serialize, ToSchema)]
pub struct TicketList {
    tickets: Vec<IssuedTicket>,
}

impl TryFrom<Ticket> for IssuedTicket {
    type Error = Problem;

    fn try_from(ticket: Ticket) -> Answer<Self> {
        let Ticket { name, board, opening, accepted, game, .. } = ticket;
        Ok(IssuedTicket { ticket: name, board, record: RecordJson::new(opening)?, used: accepted.is_some(), game })
    }
}

/// The name of a ticket that a player can have only once. Knowing it is of no use to anybody else.
pub fn name_for(player: i64, words: &[&str]) -> String {
    secret::hash(&format!("{player} {}", words.join(" ")))[..32].into()
}

pub fn owned(ticket: Option<Ticket>, player: i64) -> Answer<Ticket> {
    match ticket {
        Some(ticket) if ticket.player == player => Ok(ticket),
        Some(_) => Err(Code::NotYourTicket.because("This ticket is another player's.")),
        None => Err(no_such_ticket()),
    }
}

pub fn checked_name(name: String) -> Answer<String> {
    if is_plain_id(&name) { Ok(name) } else { Err(no_such_ticket()) }
}

pub fn claimed_by_another() -> Problem {
    Code::TicketUsed.because("Another game has claimed this ticket.")
}

fn has_a_game() -> Problem {
    Code::TicketUsed.because("This ticket has a game.")
}

fn no_such_ticket() -> Problem {
    Code::NoSuchTicket.because("There is no such ticket.")
}

/// Get a ticket
#[utoipa::path(post, path = "/tickets", request_body = TicketRequest, security(("token" = [])), responses(
    (status = 201, description = "A ticket for one game", body = IssuedTicket),
    (status = 200, description = "The player's one ticket for this daily, again", body = IssuedTicket),
    (status = 403, description = "banned"),
    (status = 404, description = "no_such_board"),
    (status = 409, description = "too_many_tickets, daily_closed, not_playable")))]
pub async fn issue(
    State(api): State<Shared>,
    me: SignedIn,
    Small(request): Small<TicketRequest>,
) -> Answer<(StatusCode, Json<IssuedTicket>)> {
    let (player, now) = (me.player.id, api.now());
    let (board, offer) = api.playable(&request.board, &now)?;
    let date = offer.contest.date();
    let name = if date.is_some() { name_for(player, &[offer.contest.as_str()]) } else { secret::ticket_name() };
    let opening = if date.is_some() || offer.contest.is_puzzle() {
        offer.opening
    } else {
        Record::new(offer.opening.kind(), offer.opening.setup(), secret::seed())?
    };
    let issued = api.pool.write(Lock::Player(me.player.id), move |sql| {
        if let Err(problem) = may_play(sql, player)? {
            return Ok(Err(problem));
        }
        Ok(if let Some(ticket) = tickets::find(sql, &name)? {
            Ok((StatusCode::OK, ticket))
        } else if date.is_some_and(|date| date < now.dates().0) {
            Err(Code::DailyClosed.because("This daily's date has ended everywhere."))
        } else if tickets::unused(sql, player)?.len() >= MAX_UNUSED {
            Err(Code::TooManyTickets.because(format!("A player holds at most {MAX_UNUSED} unused tickets.")))
        } else {
            Ok((StatusCode::CREATED, tickets::create(sql, name, player, board.to_string(), opening.to_json())?))
        })
    });
    let (status, ticket) = issued.await??;
    Ok((status, Json(ticket.try_into()?)))
}

/// List my unused tickets
#[utoipa::path(get, path = "/tickets", security(("token" = [])), responses(
    (status = 200, description = "Oldest first", body = TicketList)))]
pub async fn list_tickets(State(api): State<Shared>, me: SignedIn) -> Answer<Json<TicketList>> {
    let unused = api.pool.read(move |sql| tickets::unused(sql, me.player.id)).await?;
    Ok(Json(TicketList { tickets: unused.into_iter().map(IssuedTicket::try_from).collect::<Answer<_>>()? }))
}

/// Give an unused ticket back
#[utoipa::path(delete, path = "/tickets/{ticket}", params(("ticket" = String, Path)), security(("token" = [])), responses(
    (status = 204, description = "It is gone"),
    (status = 403, description = "not_your_ticket"),
    (status = 404, description = "no_such_ticket"),
    (status = 409, description = "ticket_used")))]
pub async fn give_back(State(api): State<Shared>, me: SignedIn, Path(name): Path<String>) -> Answer<StatusCode> {
    let (name, now) = (checked_name(name)?, api.now());
    let deleted =
        api.pool.write(Lock::Player(me.player.id), move |sql| match owned(tickets::find(sql, &name)?, me.player.id) {
            Ok(ticket) if ticket.accepted.is_none() && !is_a_try_under_way(&ticket, &now) => {
                tickets::delete(sql, ticket.id).map(Ok)
            }
            Ok(_) => Ok(Err(has_a_game())),
            Err(problem) => Ok(Err(problem)),
        });
    deleted.await?.map(|()| StatusCode::NO_CONTENT)
}

/// Giving such a ticket back would void the try, and hand out a second one.
fn is_a_try_under_way(ticket: &Ticket, now: &Now) -> bool {
    let date = BoardId::parse(&ticket.board).and_then(|board| board.date());
    ticket.game.is_some() && date.is_some_and(|date| date >= now.dates().0)
}

/// Claim a ticket for one game
///
/// The player's other devices then see that it is taken, and their games are refused on it.
#[utoipa::path(put, path = "/tickets/{ticket}/game", params(("ticket" = String, Path)), request_body = ClaimRequest,
    security(("token" = [])), responses(
    (status = 204, description = "It is this game's"),
    (status = 403, description = "not_your_ticket"),
    (status = 404, description = "no_such_ticket"),
    (status = 409, description = "ticket_used")))]
pub async fn claim(
    State(api): State<Shared>,
    me: SignedIn,
    Path(name): Path<String>,
    Small(ClaimRequest { game }): Small<ClaimRequest>,
) -> Answer<StatusCode> {
    let name = checked_name(name)?;
    let claimed =
        api.pool.write(Lock::Player(me.player.id), move |sql| match owned(tickets::find(sql, &name)?, me.player.id) {
            Ok(ticket) if ticket.is_claimed_by_other_than(game.as_str()) => Ok(Err(claimed_by_another())),
            Ok(ticket) if ticket.game.is_some() => Ok(Ok(())),
            Ok(ticket) if ticket.accepted.is_some() => Ok(Err(has_a_game())),
            Ok(ticket) => tickets::claim(sql, ticket.id, game.as_str()).map(Ok),
            Err(problem) => Ok(Err(problem)),
        });
    claimed.await?.map(|()| StatusCode::NO_CONTENT)
}

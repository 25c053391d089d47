//! The routes of the leaderboards, sync and the rooms, under `/api/v1`.

mod address;
mod admin;
mod boards;
mod bucket;
mod document;
mod extract;
mod lanes;
mod limits;
mod pairing;
mod players;
mod problem;
mod record;
mod replays;
mod rooms;
mod sessions;
mod submit;
mod sync;
mod tickets;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use gezi_protocol::{BoardId, Measure};
use jiff::tz::TimeZone;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::calendar::Now;
use crate::catalogue::{Catalogue, Offer};
use crate::db::{Lock, Pool};
use crate::store::{locks, standings, zone};
use crate::{Database, Settings, secret};
use lanes::Lanes;
use limits::{Cost, Limits};
use problem::{Answer, Code};

const TIDY_EVERY: Duration = Duration::from_secs(60);

pub(crate) struct Api {
    pool: Pool,
    catalogue: Catalogue,
    zone: TimeZone,
    limits: Limits,
    lanes: Lanes,
    rooms: rooms::Rooms,
    guesses: pairing::Guesses,
    /// `None` if the host has turned sync off.
    sync: Option<sync::Quota>,
    desk: admin::Desk,
    pub find_address: address::FindAddress,
}

type Shared = Arc<Api>;

impl Api {
    pub fn new(database: &Database, pool: Pool, catalogue: Catalogue, settings: Settings) -> Self {
        let limits = Limits::new(settings.rate_limit, settings.trusted_proxies);
        let rooms = rooms::Rooms::new(settings.rooms, settings.rate_limit > 0);
        let (desk, find_address) = (admin::Desk::new(database.clone()), Box::new(|| None));
        let (guesses, sync) = (pairing::Guesses::new(settings.rate_limit > 0), settings.sync.map(sync::Quota::new));
        let (zone, lanes) = (settings.time_zone, Lanes::new());
        Api { desk, find_address, pool, catalogue, zone, limits, lanes, rooms, guesses, sync }
    }

    fn now(&self) -> Now {
        Now::in_zone(&self.zone)
    }

    /// A board of this server, with what its players play unless it is that of the levels solved.
    fn board(&self, id: &str, now: &Now) -> Answer<(BoardId, Option<Offer>)> {
        let found = BoardId::parse(id).and_then(|board| match self.catalogue.offer(&board, now) {
            None if board.measure() != Measure::Solved || !self.catalogue.has_levels() => None,
            offer => Some((board, offer)),
        });
        found.ok_or_else(|| Code::NoSuchBoard.because("There is no such board. /api/v1/boards lists them."))
    }

    fn playable(&self, id: &str, now: &Now) -> Answer<(BoardId, Offer)> {
        let (board, offer) = self.board(id, now)?;
        Ok((board, offer.ok_or_else(|| Code::NotPlayable.because("This board counts the levels of the others."))?))
    }

    /// Forgets quiet addresses, past periods and old rooms, and keeps the stored time zone true, for as long as the server runs.
    pub async fn keep_tidy(self: Shared) {
        loop {
            self.limits.tidy();
            self.guesses.tidy();
            let now = self.now();
            while matches!(self.pool.write(locks::PAST_PERIODS, move |sql| standings::prune(sql, &now)).await, Ok(true))
            {
            }
            self.tidy_rooms().await;
            tokio::time::sleep(TIDY_EVERY).await;
            let api = self.clone();
            // After a failure, the next round tries again.
            let _ = self.pool.write(Lock::Named("settings"), move |sql| zone::keep(sql, &api.zone)).await;
        }
    }

    /// A stream would otherwise keep a server from stopping.
    pub fn end_streams(&self) {
        self.rooms.watchers.stop();
    }

    pub fn router(self: Shared) -> Router {
        let routes = OpenApiRouter::new()
            .merge(admin::routes())
            .routes(routes!(address::address))
            .routes(routes!(players::join))
            .routes(routes!(players::who_am_i, players::rename, players::leave))
            .routes(routes!(players::new_recovery_code))
            .routes(routes!(sessions::sign_in, sessions::list_devices))
            .routes(routes!(sessions::sign_out))
            .routes(routes!(sessions::sign_out_device))
            .routes(routes!(pairing::new_pairing))
            .routes(routes!(pairing::preview))
            .routes(routes!(sync::choose, sync::exchange))
            .routes(routes!(boards::list_boards))
            .routes(routes!(boards::read_board))
            .routes(routes!(tickets::issue, tickets::list_tickets))
            .routes(routes!(tickets::give_back))
            .routes(routes!(tickets::claim))
            .routes(routes!(submit::submit))
            .routes(routes!(replays::replay))
            .merge(self.rooms.routes());
        let (routes, mut document) =
            OpenApiRouter::with_openapi(document::Outline::openapi()).nest("/api/v1", routes).split_for_parts();
        document::complete(&mut document);
        let document =
            ([(header::CONTENT_TYPE, "application/json")], Bytes::from(document.to_json().unwrap_or_default()));
        routes
            .route("/api/v1/openapi.json", get(async move || document))
            .method_not_allowed_fallback(async || {
                Code::WrongMethod.because("The Allow header has this route's methods.")
            })
            .route("/api/{*rest}", any(async || Code::NoSuchRoute.because("/api/v1/openapi.json has the routes.")))
            .layer(middleware::from_fn_with_state(self.clone(), admit))
            .route("/healthz", get(health))
            .with_state(self)
    }
}

/// The routes of a server without leaderboards.
pub(crate) fn switched_off() -> Router {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/api/{*rest}", any(async || Code::NoSuchRoute.because("This server has no leaderboards.")))
}

async fn health(State(api): State<Shared>) -> Answer<&'static str> {
    api.pool.check().await?;
    Ok("ok\n")
}

async fn admit(
    State(api): State<Shared>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let client = api.limits.client(peer.ip(), request.headers());
    request.extensions_mut().insert(client);
    // A class shares one address, so in a room each token has its own allowance.
    let token = extract::bearer(request.headers()).filter(|_| request.uri().path().starts_with("/api/v1/rooms/"));
    let by_token = token.and_then(|token| api.rooms.allowance.count_request(&secret::hash(token)));
    let mut response = match by_token.unwrap_or_else(|| api.limits.charge(client, Cost::Request)) {
        Ok(()) => next.run(request).await,
        Err(problem) => problem.into_response(),
    };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

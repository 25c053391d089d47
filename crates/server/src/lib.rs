//! Gezi's HTTP server: the site's files, and leaderboards that check every score by replay.
//!
//! This crate is internal to the `gezi` program, and any release may change its items. The HTTP API is stable.

#![warn(missing_docs)]

mod admin;
mod api;
mod board;
mod calendar;
mod catalogue;
mod connections;
mod db;
mod draft;
mod encoding;
mod files;
mod leaderboards;
mod listener;
mod name;
mod secret;
mod site_file;
mod store;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, Request};
use axum::http::{HeaderValue, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;

pub use admin::{Admin, AdminError};
pub use calendar::Period;
pub use catalogue::Catalogue;
pub use db::{Database, DatabaseError};
pub use draft::Draft;
pub use leaderboards::{Leaderboards, RoomOpeners, Settings, SyncQuotas};
pub use listener::listen;
pub use site_file::{SiteFile, digest};

/// Nothing from elsewhere, and nothing inline but the picture of a result.
/// It has no `frame-ancestors`, so any page may embed the games.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";
const OPEN_FILES: u64 = 65_536;
/// At the end, for the database's threads to close their connections.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// Serves `site` until the process gets Ctrl-C or SIGTERM. `ready` is called once both are handled.
pub fn serve(
    listener: TcpListener,
    site: &'static [SiteFile],
    leaderboards: Option<Leaderboards>,
    ready: impl FnOnce(),
) -> io::Result<()> {
    // Where the system refuses, its own limit does.
    let _ = rlimit::increase_nofile_limit(OPEN_FILES);
    listener.set_nonblocking(true)?;
    let (api, threads) = leaderboards.map(|leaderboards| (Arc::new(leaderboards.api), leaderboards.threads)).unzip();
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let (listener, stop) = (tokio::net::TcpListener::from_std(listener)?, connections::stop_signal()?);
        let api = api.inspect(|api| drop(tokio::spawn(api.clone().keep_tidy())));
        let streaming = api.clone();
        let stop = async move {
            stop.await;
            streaming.inspect(|api| api.end_streams());
        };
        let router = api
            .map_or_else(api::switched_off, api::Api::router)
            .fallback(get(async move |request: Request| files::respond(site, &request)))
            .layer(middleware::from_fn(secure_and_log));
        ready();
        connections::serve(listener, router, connections::PATIENCE, stop).await;
        Ok(())
    });
    runtime.shutdown_timeout(CLOSE_TIMEOUT);
    // A SQLite database that is closed is one file again, which a host can copy.
    let deadline = Instant::now() + CLOSE_TIMEOUT;
    while threads.iter().flatten().any(|thread| !thread.is_finished()) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
    }
    served
}

async fn secure_and_log(ConnectInfo(peer): ConnectInfo<SocketAddr>, request: Request, next: Next) -> Response {
    let (start, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let mut response = next.run(request).await;
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::REFERRER_POLICY, HeaderValue::from_static("no-referrer")),
    ]);
    tracing::info!(peer = %peer.ip(), %method, path = uri.path(), status = response.status().as_u16(), took = ?start.elapsed());
    response
}

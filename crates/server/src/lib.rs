//! Gezi's HTTP server: the site's files, and a health check.

mod connections;
mod encoding;
mod files;
mod site_file;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::Instant;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::http::{HeaderValue, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;

pub use site_file::{SiteFile, digest};

/// Nothing inline and nothing from elsewhere. It has no `frame-ancestors`, so any page may embed the games.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";
/// A whole school may open the page at the ring of one bell.
const BACKLOG: i32 = 4096;
const OPEN_FILES: u64 = 65_536;

/// Serves `site` until the process gets Ctrl-C or SIGTERM. `ready` is called once both are handled.
pub fn serve(listener: TcpListener, site: &'static [SiteFile], ready: impl FnOnce()) -> io::Result<()> {
    // Where the system refuses either, its own limit does.
    let _ = socket2::SockRef::from(&listener).listen(BACKLOG);
    let _ = rlimit::increase_nofile_limit(OPEN_FILES);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (listener, stop) = (tokio::net::TcpListener::from_std(listener)?, connections::stop_signal()?);
        ready();
        connections::serve(listener, router(site), stop).await;
        Ok(())
    })
}

fn router(site: &'static [SiteFile]) -> Router {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .fallback(get(async move |request: Request| files::respond(site, &request)))
        .layer(middleware::from_fn(secure_and_log))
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

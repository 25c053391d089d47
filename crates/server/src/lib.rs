//! Gezi's HTTP server: the site's files, and a health check.

mod encoding;
mod files;

use std::io;
use std::net::TcpListener;

use axum::Router;
use axum::extract::Request;
use axum::routing::get;

pub use files::SiteFile;

/// Serves `site` until the process ends.
pub fn serve(listener: TcpListener, site: &'static [SiteFile]) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router(site)).await })
}

fn router(site: &'static [SiteFile]) -> Router {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .fallback(get(async move |request: Request| files::respond(site, &request)))
}

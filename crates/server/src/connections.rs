//! Accepts connections until the process is told to stop, then lets the open ones finish.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tower_layer::Layer;

/// A connection that sends no whole request head for this long is closed, whether it is idle or slow.
const HEAD_TIMEOUT: Duration = Duration::from_secs(60);
/// The most that a request's head may take.
const MAX_HEAD_BYTES: usize = 64 << 10;
const STOP_TIMEOUT: Duration = Duration::from_secs(5);
/// After a failure to accept, which is usually a lack of file handles.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(crate) async fn serve(listener: TcpListener, router: Router, stop: impl Future<Output = ()>) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT).max_buf_size(MAX_HEAD_BYTES);
    let open = GracefulShutdown::new();
    tokio::pin!(stop);
    loop {
        match tokio::select! { accepted = listener.accept() => accepted, () = &mut stop => break } {
            Ok((stream, peer)) => {
                let _ = stream.set_nodelay(true);
                let service = Extension(ConnectInfo::<SocketAddr>(peer)).layer(router.clone());
                tokio::spawn(
                    open.watch(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(service))),
                );
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
    drop(listener);
    tracing::info!("stopping");
    if tokio::time::timeout(STOP_TIMEOUT, open.shutdown()).await.is_err() {
        tracing::warn!("closed the connections that had not finished");
    }
}

/// Ends at Ctrl-C or, as a service manager sends it, SIGTERM. It listens from the moment of the call.
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut first, mut second) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut first, mut second) = (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! { _ = first.recv() => {}, _ = second.recv() => {} }
    })
}

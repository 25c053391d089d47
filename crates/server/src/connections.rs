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
use tokio_io_timeout::TimeoutWriter;
use tower_layer::Layer;

/// A connection is closed once it has sent no whole request head for this long, or taken nothing of an answer.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);
/// The most that a request's head may take.
const MAX_HEAD_BYTES: usize = 64 << 10;
const STOP_TIMEOUT: Duration = Duration::from_secs(5);
/// After a failure to accept, which is usually a lack of file handles.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(crate) async fn serve(listener: TcpListener, router: Router, patience: Duration, stop: impl Future<Output = ()>) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    // The buffer's size alone is no limit on a head, since one read may overfill it.
    http.max_header_size(MAX_HEAD_BYTES).max_buf_size(MAX_HEAD_BYTES);
    let open = GracefulShutdown::new();
    tokio::pin!(stop);
    loop {
        match tokio::select! { accepted = listener.accept() => accepted, () = &mut stop => break } {
            Ok((stream, peer)) => {
                let _ = stream.set_nodelay(true);
                let mut stream = TimeoutWriter::new(stream);
                stream.set_timeout(Some(patience));
                let stream = Box::pin(stream);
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

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};

    use axum::body::Bytes;
    use tokio::runtime::Runtime;

    use super::*;

    /// More than the system's buffers hold.
    const LARGE: usize = 64 << 20;
    const SHORT_PATIENCE: Duration = Duration::from_secs(1);

    /// An answer whose channel closes when the server lets go of it.
    struct Watched {
        bytes: Vec<u8>,
        _held: Sender<()>,
    }

    impl AsRef<[u8]> for Watched {
        fn as_ref(&self) -> &[u8] {
            &self.bytes
        }
    }

    fn ask_for_a_large_file(runtime: &Runtime) -> (TcpStream, Receiver<()>) {
        let (held, released) = mpsc::channel();
        let answer = Bytes::from_owner(Watched { bytes: vec![0; LARGE], _held: held });
        let once = std::sync::Arc::new(std::sync::Mutex::new(Some(answer)));
        let router = Router::new().fallback(async move || once.lock().unwrap().take().unwrap());
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
        runtime.spawn(serve(listener, router, SHORT_PATIENCE, std::future::pending()));
        (client, released)
    }

    #[test]
    fn a_client_that_never_reads_loses_its_connection() {
        let runtime = Runtime::new().unwrap();
        let (mut client, released) = ask_for_a_large_file(&runtime);
        assert_eq!(released.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
        let mut answer = Vec::new();
        client.read_to_end(&mut answer).unwrap();
        assert!(answer.starts_with(b"HTTP/1.0 200") && answer.len() < LARGE);
    }

    #[test]
    fn a_client_that_reads_slowly_gets_everything() {
        let runtime = Runtime::new().unwrap();
        let (mut client, _) = ask_for_a_large_file(&runtime);
        let mut piece = vec![0; LARGE / 16];
        for _ in 0..16 {
            std::thread::sleep(SHORT_PATIENCE / 10);
            client.read_exact(&mut piece).unwrap();
        }
    }
}

//! `gezi serve`: serves the site that the build script embedded.

use std::io::{self, ErrorKind, Write};
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};

use clap::builder::FalseyValueParser;
use gezi_server::SiteFile;

use crate::greeting;
use crate::outcome::{Failure, Outcome, warn};

static SITE: &[SiteFile] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

/// Serve the games and print their address
#[derive(clap::Args)]
#[command(after_help = "Example, for phones on the same network:\n  gezi serve --listen 0.0.0.0:2048")]
pub struct Args {
    /// HOST:PORT, or a port on this computer alone; port 0 takes any free one
    #[arg(long, env = "GEZI_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:2048")]
    listen: String,
    /// Open the games in the default browser
    #[arg(long, env = "GEZI_OPEN", value_parser = FalseyValueParser::new())]
    open: bool,
}

pub fn run(args: &Args) -> Outcome {
    let wanted = resolve(&args.listen)?;
    let listener = TcpListener::bind(wanted).map_err(|error| cannot_listen(wanted, &error))?;
    if SITE.is_empty() {
        return Err(Failure::CannotRun(
            "this build has no page, because no WebAssembly toolchain was found.\n\
             Run `cargo run --release`, which fetches one."
                .into(),
        ));
    }
    let address = listener.local_addr().map_err(|error| cannot_listen(wanted, &error))?;
    // The games are served whether or not anybody reads this.
    let _ = io::stdout().write_all(greeting::text(address, &greeting::network_addresses()).as_bytes());
    if args.open {
        let url = greeting::local_url(address);
        // Some browsers' launchers return only when the browser closes.
        std::thread::spawn(move || {
            if let Err(error) = open::that(&url) {
                warn(&format!("no browser opened ({error}). Open {url} yourself."));
            }
        });
    }
    gezi_server::serve(listener, SITE).map_err(|error| Failure::CannotRun(format!("the server stopped: {error}")))
}

fn resolve(listen: &str) -> Result<SocketAddr, Failure> {
    if let Ok(port) = listen.strip_prefix(':').unwrap_or(listen).parse::<u16>() {
        return Ok(([127, 0, 0, 1], port).into());
    }
    // Of a name's addresses, the IPv4 one is the likeliest to work.
    let first = listen
        .to_socket_addrs()
        .and_then(|found| found.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::NotFound.into()));
    first.map_err(|error| {
        Failure::CannotRun(format!(
            "--listen (or GEZI_LISTEN) is {listen:?}: {error}. Give HOST:PORT, such as 127.0.0.1:2048."
        ))
    })
}

fn cannot_listen(wanted: SocketAddr, error: &io::Error) -> Failure {
    let port = wanted.port();
    let on_port = |port| SocketAddr::new(wanted.ip(), port);
    Failure::CannotRun(match error.kind() {
        ErrorKind::AddrInUse => format!(
            "port {port} is already in use. If Gezi is running, open {}\n\
             Otherwise stop the program that has the port, or choose another: gezi serve --listen {}",
            greeting::local_url(wanted),
            on_port(port.checked_add(1).unwrap_or(2048)),
        ),
        ErrorKind::PermissionDenied => {
            format!(
                "the system does not allow port {port}. Choose another, above 1023: gezi serve --listen {}",
                on_port(8048)
            )
        }
        ErrorKind::AddrNotAvailable => {
            format!(
                "{} is not an address of this computer. To listen on all that it has: gezi serve --listen 0.0.0.0:{port}",
                wanted.ip()
            )
        }
        _ => format!("cannot listen on {wanted}: {error}"),
    })
}

//! `gezi serve`: serves the site that the build script embedded.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{SocketAddr, ToSocketAddrs};

use clap::builder::FalseyValueParser;
use gezi_server::Leaderboards;
use tracing_subscriber::filter::LevelFilter;

use crate::outcome::{Failure, Outcome, warn};
use crate::site::{self, Site};
use crate::{database, greeting};

/// How many lines of the log may wait to be written.
const LOG_LINES: usize = 8192;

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
    /// How much to log on standard error: off, warn, or info for every request
    #[arg(long, env = "GEZI_LOG", value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
    #[command(flatten)]
    site: site::Args,
    #[command(flatten)]
    database: database::Args,
}

pub fn run(args: &Args) -> Outcome {
    let wanted = resolve(&args.listen)?;
    let mut site = Site::load(&args.site)?;
    let listener = gezi_server::listen(wanted).map_err(|error| cannot_listen(wanted, &error))?;
    let address = listener.local_addr().map_err(|error| cannot_listen(wanted, &error))?;
    let leaderboards = open_leaderboards(&mut site, &args.database)?;
    let files = site.files().leak();
    drop(site);
    // A log that nobody reads, or a terminal that is paused, must not hold up the games: lines are dropped instead.
    let (log, _flush_at_exit) = tracing_appender::non_blocking::NonBlockingBuilder::default()
        .buffered_lines_limit(LOG_LINES)
        .finish(io::stderr());
    tracing_subscriber::fmt()
        .with_max_level(args.log)
        .with_target(false)
        .with_ansi(io::stderr().is_terminal())
        .with_writer(log)
        .init();
    let served = gezi_server::serve(listener, files, leaderboards, || greet(address, args.open));
    served.map_err(|error| Failure::CannotRun(format!("the server stopped: {error}")))
}

fn open_leaderboards(site: &mut Site, database: &database::Args) -> Result<Option<Leaderboards>, Failure> {
    let Some((catalogue, settings)) = site.enable_leaderboards() else { return Ok(None) };
    Leaderboards::open(&database.locate()?, catalogue, settings).map(Some).map_err(|error| {
        Failure::CannotRun(format!(
            "{error}.\nName another with --db, or do without: `enabled = false` under [leaderboards] in gezi.toml."
        ))
    })
}

fn greet(address: SocketAddr, open_browser: bool) {
    // The games are served whether or not anybody reads this.
    let _ = io::stdout().write_all(greeting::text(address, &greeting::network_addresses()).as_bytes());
    if open_browser {
        let url = greeting::local_url(address);
        // Some browsers' launchers return only when the browser closes.
        std::thread::spawn(move || {
            if let Err(error) = open::that(&url) {
                warn(&format!("no browser opened ({error}). Open {url} yourself."));
            }
        });
    }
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

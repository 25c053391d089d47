//! `gezi serve`: serves the site that the build script embedded.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{SocketAddr, ToSocketAddrs};

use clap::builder::FalseyValueParser;
use gezi_server::{Admin, Leaderboards};
use tracing_subscriber::filter::LevelFilter;

use crate::outcome::{Failure, Outcome, warn};
use crate::site::{self, Site};
use crate::{admin_link, database, greeting};

/// How many lines of the log may wait to be written.
const LOG_LINES: usize = 8192;

/// Serve the games and print their address
#[derive(clap::Args)]
#[command(after_help = "Example, for a class that plays together on its phones:\n  gezi serve --classroom")]
pub struct Args {
    /// Listen on the network, and open the page on which you host a room
    #[arg(long)]
    classroom: bool,
    /// HOST:PORT, or a port on this computer alone; port 0 takes any free one
    #[arg(long, env = "GEZI_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:2048")]
    #[arg(default_value_if("classroom", "true", "0.0.0.0:2048"))]
    listen: String,
    /// Open the games in the default browser
    #[arg(long, env = "GEZI_OPEN", value_parser = FalseyValueParser::new())]
    #[arg(default_value_if("classroom", "true", "true"))]
    open: bool,
    /// How much to log on standard error: off, warn, or info for every request
    #[arg(long, env = "GEZI_LOG", value_name = "LEVEL", default_value = "info")]
    // A line for each request would scroll the addresses away.
    #[arg(default_value_if("classroom", "true", "warn"))]
    log: LevelFilter,
    #[command(flatten)]
    site: site::Args,
    #[command(flatten)]
    database: database::Args,
}

pub fn run(args: &Args) -> Outcome {
    let wanted = resolve(&args.listen, args.classroom)?;
    let mut site = Site::load(&args.site)?;
    let listener = gezi_server::listen(wanted).map_err(|error| cannot_listen(wanted, &error))?;
    let address = listener.local_addr().map_err(|error| cannot_listen(wanted, &error))?;
    let mut leaderboards = open_leaderboards(&mut site, &args.database)?;
    if let Some(leaderboards) = &mut leaderboards {
        leaderboards
            .find_address_by(move || greeting::phone_urls(address, &greeting::network_addresses()).into_iter().next());
    }
    let link = args.classroom.then(|| new_link(&site, &args.database, address)).transpose()?;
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
    let served = gezi_server::serve(listener, files, leaderboards, || greet(address, link, args.open));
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

/// The administrator's link for a classroom.
fn new_link(site: &Site, database: &database::Args, address: SocketAddr) -> Result<String, Failure> {
    if !site.has_rooms() {
        let advice = "remove `enabled = false` under [leaderboards] and [rooms] in gezi.toml";
        return Err(Failure::CannotRun(format!("--classroom needs rooms, which are turned off: {advice}.")));
    }
    Ok(admin_link::to_page(&greeting::local_url(address), &Admin::open(&database.locate()?)?.new_secret()?))
}

fn greet(address: SocketAddr, admin_link: Option<String>, open_browser: bool) {
    let mut text = greeting::text(address, &greeting::network_addresses());
    text.extend(admin_link.iter().map(|link| format!("To host a room (keep this link to yourself): {link}/room\n")));
    text.extend(admin_link.iter().map(|link| format!("To look after the site (this one too): {link}\n")));
    // The games are served whether or not anybody reads this.
    let _ = io::stdout().write_all(text.as_bytes());
    if open_browser {
        let url = admin_link.as_ref().map_or_else(|| greeting::local_url(address), |link| format!("{link}/room"));
        // Some browsers' launchers return only when the browser closes.
        std::thread::spawn(move || match open::that(&url) {
            Ok(()) => {}
            // The error may quote the link, whose secret must stay out of the log.
            Err(_) if admin_link.is_some() => warn("no browser opened. Open the link to host a room yourself."),
            Err(error) => warn(&format!("no browser opened ({error}). Open {url} yourself.")),
        });
    }
}

fn resolve(listen: &str, is_classroom: bool) -> Result<SocketAddr, Failure> {
    if let Ok(port) = listen.strip_prefix(':').unwrap_or(listen).parse::<u16>() {
        return Ok((if is_classroom { [0; 4] } else { [127, 0, 0, 1] }, port).into());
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

#[cfg(test)]
mod tests {
    use clap::{Args as _, Command, FromArgMatches};

    use super::*;

    fn parse(flags: &[&str]) -> (String, bool, LevelFilter) {
        let command = Args::augment_args(Command::new("serve").no_binary_name(true)).mut_args(|arg| arg.env(None));
        let args = Args::from_arg_matches(&command.get_matches_from(flags)).unwrap();
        (args.listen, args.open, args.log)
    }

    #[test]
    fn a_classroom_changes_only_the_defaults() {
        assert_eq!(parse(&[]), ("127.0.0.1:2048".into(), false, LevelFilter::INFO));
        assert_eq!(parse(&["--classroom"]), ("0.0.0.0:2048".into(), true, LevelFilter::WARN));
        let given = parse(&["--classroom", "--listen", "[::]:80", "--log", "info"]);
        assert_eq!(given, ("[::]:80".into(), true, LevelFilter::INFO));
    }
}

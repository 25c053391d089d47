//! A running `gezi serve`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::{env, fs, io};

use super::client::Client;
use super::database::Database;

/// The configuration of most cases.
pub const UNLIMITED: &str = "[leaderboards]\nrate_limit = 0\ntime_zone = 'UTC'\n";

/// Dropping it kills it, with SIGKILL.
pub struct Server {
    child: Child,
    pub address: String,
}

impl Server {
    pub fn start(database: &Database) -> Self {
        Self::with(database, UNLIMITED, &[])
    }

    pub fn with(database: &Database, config: &str, flags: &[&str]) -> Self {
        let mut file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
        file.write_all(config.as_bytes()).unwrap();
        let log = fs::File::options().create(true).append(true).open(database.path("log")).unwrap();
        let mut command = database.gezi(&["serve", "--listen", "127.0.0.1:0", "--config"]);
        command.arg(file.path()).args(flags).stdout(Stdio::piped()).stderr(log);
        let mut server = Server { child: command.spawn().unwrap(), address: String::new() };
        let mut greeting = BufReader::new(server.child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = greeting.find_map(|line| Some(line.split_once("http://")?.1.trim_end_matches('/').into()));
        server.address = address.unwrap_or_else(|| panic!("{}", fs::read_to_string(database.path("log")).unwrap()));
        server
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// For one that has been told to stop.
    pub fn wait(mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    pub fn visitor(&self) -> Client {
        Client::new(&self.address)
    }

    #[track_caller]
    pub fn player(&self, name: &str) -> Client {
        let mut client = self.visitor();
        client.join(name);
        client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A build without the page serves nothing.
pub fn can_serve() -> bool {
    static HAS_PAGE: LazyLock<bool> = LazyLock::new(|| {
        let output = Database::sqlite().gezi(&["export", "site"]).output().unwrap();
        let lacks = String::from_utf8_lossy(&output.stderr).contains("no page");
        if lacks {
            skip("this build has no page; `cargo xtask test` builds one");
        }
        !lacks
    });
    *HAS_PAGE
}

/// Says why cases pass without running, unless `GEZI_SKIP_NOTHING` makes that a failure.
pub fn skip(reason: &str) {
    assert!(env::var_os("GEZI_SKIP_NOTHING").is_none(), "{reason}");
    // Unlike `eprintln!`, this shows for a test that passes.
    let _ = writeln!(io::stderr(), "skipped: {reason}");
}

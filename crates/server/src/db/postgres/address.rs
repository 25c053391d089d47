//! What the keys of an address mean: the servers to try, and how.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use tokio_postgres::Config;
use tokio_postgres::config::SslMode;

use super::conninfo::{self, Keys};
use super::passfile;
use super::tls::Tls;
use crate::db::{DatabaseError, Result};

/// Unless `connect_timeout` is given: the seconds for one server, and for all of a list.
const SECONDS_EACH: u64 = 5;
const SECONDS_IN_ALL: u64 = 12;
const DEFAULT_PORT: &str = "5432";

#[derive(Clone)]
pub struct Address {
    servers: Vec<Server>,
    shuffled: bool,
    pub(super) tls: Tls,
    /// For each server.
    pub(super) connect_deadline: Duration,
    pub(super) application_name: Option<String>,
}

#[derive(Clone)]
pub(super) struct Server {
    name: String,
    pub config: Config,
    pub attempts: &'static [SslMode],
}

impl FromStr for Address {
    type Err = DatabaseError;

    fn from_str(text: &str) -> Result<Self> {
        let variable = |name: &str| std::env::var(name).ok();
        let own_file = |unix: &str, windows: &str| match cfg!(windows) {
            true => Some(Path::new(&variable("APPDATA")?).join("postgresql").join(windows)),
            false => Some(std::env::home_dir()?.join(unix)),
        };
        let mut keys = conninfo::read(text, variable)?;
        let passfile = keys.remove("passfile").map(PathBuf::from).or_else(|| own_file(".pgpass", "pgpass.conf"));
        let tls = Tls::take(&mut keys, |name| own_file(&format!(".postgresql/{name}"), name).filter(|it| it.exists()))?;
        Address::new(keys, tls, &passfile.map(|file| passfile::read(&file)).unwrap_or_default())
    }
}

impl Address {
    fn new(mut keys: Keys, tls: Tls, passwords: &str) -> Result<Self> {
        let application_name = keys.remove("application_name").or(keys.remove("fallback_application_name"));
        let seconds = keys.remove("connect_timeout").map_or(Ok(0), |seconds| seconds.parse::<i32>());
        let seconds = seconds.map_err(|_| DatabaseError("connect_timeout must be a number of seconds".into()))?;
        let shuffled = keys.get("load_balance_hosts").is_some_and(|order| order == "random");
        let [hosts, ips, ports] = ["host", "hostaddr", "port"].map(|key| {
            keys.remove(key).map_or(Vec::new(), |list| list.split(',').map(String::from).collect::<Vec<_>>())
        });
        let count = hosts.len().max(ips.len()).max(1);
        if [hosts.len(), ips.len()].iter().any(|&n| n != 0 && n != count) || ports.len() > 1 && ports.len() != count {
            return Err(DatabaseError("the lists in host, hostaddr and port differ in length".into()));
        }
        translate(&mut keys)?;
        let servers = (0..count).map(|at| {
            let entry = |list: &[String]| list.get(at).or(list.first()).filter(|entry| !entry.is_empty()).cloned();
            let mut keys = keys.clone();
            keys.extend(entry(&ips).map(|ip| ("hostaddr", ip)));
            keys.insert("host", entry(&hosts).or(entry(&ips)).unwrap_or(default_host().into()));
            keys.insert("port", entry(&ports).unwrap_or(DEFAULT_PORT.into()));
            Server::new(keys, &tls, passwords)
        });
        let share = (SECONDS_IN_ALL / count as u64).clamp(1, SECONDS_EACH);
        let connect_deadline = Duration::from_secs(if seconds > 0 { seconds as u64 } else { share });
        Ok(Address { servers: servers.collect::<Result<_>>()?, shuffled, tls, connect_deadline, application_name })
    }

    pub(super) fn servers_in_turn(&self) -> Vec<&Server> {
        let mut servers: Vec<_> = self.servers.iter().collect();
        if self.shuffled {
            servers.sort_by_cached_key(|_| getrandom::u32().ok());
        }
        servers
    }
}

impl Server {
    fn new(mut keys: Keys, tls: &Tls, passwords: &str) -> Result<Self> {
        let (host, port) = (keys["host"].clone(), keys["port"].clone());
        let user = match keys.get("user") {
            Some(user) => user.clone(),
            None => whoami::username().map_err(|_| DatabaseError("the address needs a user".into()))?,
        };
        let dbname = keys.entry("dbname").or_insert(user.clone()).clone();
        if !keys.contains_key("password") {
            let host = if host == default_host() { "localhost" } else { &host };
            keys.extend(passfile::find(passwords, [host, &port, &dbname, &user]).map(|found| ("password", found)));
        }
        keys.insert("user", user);
        let quoted =
            keys.iter().map(|(key, value)| format!("{key}='{}' ", value.replace('\\', r"\\").replace('\'', r"\'")));
        let is_socket = host.starts_with('/') && !keys.contains_key("hostaddr");
        let attempts = if is_socket { &[SslMode::Disable] } else { tls.attempts() };
        Ok(Server { name: format!("{host}:{port}"), config: quoted.collect::<String>().parse()?, attempts })
    }
}

/// Puts libpq's keys into the driver's words, and adds our defaults.
fn translate(keys: &mut Keys) -> Result<()> {
    let always_so: [(&str, &[&str]); 3] = [
        ("client_encoding", &["utf8", "utf-8", "unicode", "auto"]),
        ("gssencmode", &["disable", "prefer"]),
        ("sslcompression", &["0"]),
    ];
    for (key, values) in always_so {
        if keys.remove(key).is_some_and(|value| !values.contains(&value.to_lowercase().as_str())) {
            return Err(DatabaseError(format!("Gezi supports only {key}={}", values[0])));
        }
    }
    if let Some(count) = keys.remove("keepalives_count") {
        keys.insert("keepalives_retries", count);
    }
    if let Some(wanted) = keys.get_mut("target_session_attrs").filter(|wanted| *wanted == "primary") {
        *wanted = "read-write".into();
    }
    keys.entry("keepalives_idle").or_insert("5".into());
    keys.entry("tcp_user_timeout").or_insert("5000".into());
    Ok(())
}

/// Linux distributions move the socket from where PostgreSQL itself puts it.
fn default_host() -> &'static str {
    let sockets = ["/var/run/postgresql", "/tmp"].into_iter();
    sockets.filter(|_| cfg!(unix)).find(|folder| Path::new(folder).is_dir()).unwrap_or("localhost")
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.servers.iter().map(|server| server.name.as_str()).collect();
        write!(out, "postgres://{}/{}", names.join(","), self.servers[0].config.get_dbname().unwrap_or(""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Result<Address> {
        let mut keys = conninfo::read(text, |_| None)?;
        let tls = Tls::take(&mut keys, |_| None)?;
        Address::new(keys, tls, "b:*:*:ann:it's \\\\ mine")
    }

    #[test]
    fn each_server_has_its_port_password_and_share_of_the_time() {
        let address = address("postgres://ann@a:1,b,%2Frun?keepalives_count=3&gssencmode=disable").unwrap();
        assert_eq!(address.to_string(), "postgres://a:1,b:5432,/run:5432/ann");
        let passwords: Vec<_> = address.servers.iter().map(|server| server.config.get_password()).collect();
        assert_eq!(passwords, [None, Some(&br"it's \ mine"[..]), None]);
        assert_eq!(address.servers[2].attempts, [SslMode::Disable]);
        assert_eq!(address.connect_deadline.as_secs(), 4);
    }

    #[test]
    fn a_wrong_value_is_named_by_its_key() {
        for pair in
            ["port=x", "port=1,2", "sslmode=yes", "gssencmode=require", "connect_timeout=x", "sslmode=verify-ca"]
        {
            let error = address(&format!("host=a user=b {pair}")).err().unwrap().to_string();
            assert!(error.contains(pair.split('=').next().unwrap()), "{error}");
        }
    }
}

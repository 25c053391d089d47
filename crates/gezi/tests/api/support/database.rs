//! An empty database of either kind, with a folder for the files of the `gezi` that uses it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use postgres::{NoTls, SimpleQueryMessage};
use rusqlite::types::ValueRef;
use tempfile::TempDir;

use super::cluster::Cluster;

const FILE: &str = "gezi.db";

pub struct Database {
    folder: TempDir,
    /// What `--db` takes.
    pub location: String,
    cluster: Option<Arc<Cluster>>,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Database { location: folder.path().join(FILE).to_str().unwrap().into(), folder, cluster: None }
    }

    /// In a cluster that others share. `None` where PostgreSQL is not installed.
    pub fn postgres() -> Option<Self> {
        static SHARED: LazyLock<Option<Arc<Cluster>>> = LazyLock::new(|| Cluster::new(false).map(Arc::new));
        SHARED.clone().map(Self::within)
    }

    pub fn within(cluster: Arc<Cluster>) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("gezi{}", COUNT.fetch_add(1, Ordering::Relaxed));
        let mut client = postgres::Client::connect(&cluster.url("postgres"), NoTls).unwrap();
        client.batch_execute(&format!("CREATE DATABASE {name}")).unwrap();
        Database { folder: TempDir::new().unwrap(), location: cluster.url(&name), cluster: Some(cluster) }
    }

    pub fn is_postgres(&self) -> bool {
        self.cluster.is_some()
    }

    pub fn cluster(&self) -> &Cluster {
        self.cluster.as_ref().unwrap()
    }

    /// Its address by way of another port.
    pub fn through(&self, port: u16) -> String {
        self.location.replace(&format!(":{}/", self.cluster().port), &format!(":{port}/"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs in the folder, away from the user's own settings and data. `GEZI_BIN` names another build.
    pub fn gezi(&self, args: &[&str]) -> Command {
        let mut command = Command::new(std::env::var_os("GEZI_BIN").unwrap_or(env!("CARGO_BIN_EXE_gezi").into()));
        let is_setting = |name: &str| name.starts_with("GEZI_") || name.starts_with("PG");
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_setting(&name.to_string_lossy())) {
            command.env_remove(name);
        }
        command
            .args(args)
            .current_dir(self.folder.path())
            .env("GEZI_DB", &self.location)
            .env("HOME", self.folder.path());
        command
    }

    /// The exit status, the results and the messages.
    pub fn try_admin(&self, args: &[&str]) -> (i32, String, String) {
        let output = self.gezi(&["admin"]).args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    #[track_caller]
    pub fn admin(&self, args: &[&str]) -> String {
        let (status, results, messages) = self.try_admin(args);
        assert_eq!(status, 0, "{results}{messages}");
        results
    }

    /// The secret in a new administrator's link.
    #[track_caller]
    pub fn admin_secret(&self) -> String {
        self.admin(&["link"]).trim_end().split_once("#/admin/").unwrap().1.into()
    }

    /// Runs one statement behind the server's back, and gives its rows as text. Bytes come as PostgreSQL writes them.
    #[track_caller]
    pub fn sql(&self, statement: &str) -> Vec<Vec<String>> {
        if self.is_postgres() {
            let messages = postgres::Client::connect(&self.location, NoTls).unwrap().simple_query(statement).unwrap();
            let rows = messages.iter().filter_map(|message| match message {
                SimpleQueryMessage::Row(row) => Some((0..row.len()).map(|at| row.get(at).unwrap_or("").into())),
                _ => None,
            });
            return rows.map(Iterator::collect).collect();
        }
        let connection = rusqlite::Connection::open(&self.location).unwrap();
        let mut statement = connection.prepare(statement).unwrap();
        let width = statement.column_count();
        let cell = |value: ValueRef| match value {
            ValueRef::Null => String::new(),
            ValueRef::Integer(number) => number.to_string(),
            ValueRef::Real(number) => number.to_string(),
            ValueRef::Text(bytes) => String::from_utf8_lossy(bytes).into(),
            ValueRef::Blob(bytes) => format!("\\x{}", hex(bytes)),
        };
        let rows = statement.query_map([], |row| (0..width).map(|at| row.get_ref(at).map(cell)).collect());
        rows.unwrap().map(Result::unwrap).collect()
    }

    /// Every row of every table, in an order that both kinds share.
    pub fn dump(&self) -> Vec<String> {
        let tables = self.sql(match self.is_postgres() {
            true => "SELECT tablename FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')",
            false => "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        });
        let mut lines = Vec::new();
        for table in tables.concat() {
            let rows = self.sql(&format!("SELECT * FROM {table}"));
            lines.extend(rows.iter().map(|row| format!("{table}: {}", row.join("|"))));
        }
        lines.sort();
        lines
    }

    /// Takes the database away until `meanwhile` ends. A cluster stops whole, so it must not be the shared one.
    pub fn without(&self, meanwhile: impl FnOnce()) {
        let Some(cluster) = &self.cluster else {
            fs::rename(self.path(FILE), self.path("away")).unwrap();
            meanwhile();
            assert!(!self.path(FILE).exists(), "an empty database has taken its place");
            return fs::rename(self.path("away"), self.path(FILE)).unwrap();
        };
        cluster.stop();
        meanwhile();
        cluster.start();
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

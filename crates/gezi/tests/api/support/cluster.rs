//! A temporary PostgreSQL on loopback.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// Standard input ends when this process does, however that comes about, so no cluster outlives it.
const JANITOR: &str = r#"trap '' INT TERM; read -r _; "$0" stop -D "$1/data" -m immediate; rm -rf "$1""#;

pub struct Cluster {
    programs: PathBuf,
    folder: PathBuf,
    pub port: u16,
    durable: bool,
    janitor: Child,
}

impl Cluster {
    /// `None` where PostgreSQL is not installed. Only a `durable` one waits for the disk.
    pub fn new(durable: bool) -> Option<Self> {
        let Some(programs) = programs().filter(|_| cfg!(unix)) else {
            super::server::skip("PostgreSQL is not installed");
            return None;
        };
        let folder = as_owner("mktemp".into()).args(["-d", "/tmp/gezi-postgres.XXXXXX"]).output().unwrap().stdout;
        let folder = PathBuf::from(String::from_utf8(folder).unwrap().trim());
        assert!(folder.is_dir(), "mktemp made no folder");
        let mut janitor = as_owner("sh".into());
        janitor.args(["-c", JANITOR]).arg(programs.join("pg_ctl")).arg(&folder);
        let janitor = janitor.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let port = super::ports::spare_port();
        let cluster = Cluster { programs, folder, port, durable, janitor };
        cluster.run("initdb", &["--username=gezi", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]);
        cluster.start();
        Some(cluster)
    }

    pub fn url(&self, database: &str) -> String {
        format!("postgres://gezi@127.0.0.1:{}/{database}", self.port)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Runs commands in the cluster's folder, as its owner.
    pub fn shell(&self, script: &str) {
        let output = as_owner("sh".into()).args(["-ec", script]).current_dir(&self.folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    pub fn start(&self) {
        let (port, fsync) = (self.port, self.durable);
        let options = format!("-h 127.0.0.1 -p {port} -k '' -c max_connections=400 -c fsync={fsync}");
        self.run("pg_ctl", &["start", "-o", &options, "-l", self.folder.join("log").to_str().unwrap()]);
        let start = Instant::now();
        while let Err(error) = postgres::Client::connect(&self.url("postgres"), postgres::NoTls) {
            assert!(start.elapsed() < Duration::from_secs(30), "{error}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// As abruptly as a crash.
    pub fn stop(&self) {
        self.run("pg_ctl", &["stop", "-m", "immediate"]);
    }

    fn run(&self, program: &str, args: &[&str]) {
        let mut command = as_owner(self.programs.join(program));
        let output = command.args(args).env("PGDATA", self.folder.join("data")).output().unwrap();
        let log = fs::read_to_string(self.folder.join("log")).unwrap_or_default();
        assert!(output.status.success(), "{program}: {}{log}", String::from_utf8_lossy(&output.stderr));
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Waiting closes its standard input first.
        let _ = self.janitor.wait();
    }
}

/// On `PATH`, or where Debian keeps them.
fn programs() -> Option<PathBuf> {
    let debian = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten().map(|it| it.path().join("bin"));
    env::split_paths(&env::var_os("PATH")?).chain(debian).find(|folder| folder.join("initdb").is_file())
}

/// PostgreSQL refuses to run as root.
pub fn as_owner(program: PathBuf) -> Command {
    let mut command = Command::new(program);
    command.current_dir("/");
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        let id = |args: &[&str]| -> u32 {
            let printed = Command::new("id").args(args).output().unwrap().stdout;
            String::from_utf8_lossy(&printed).trim().parse().expect("root needs a user named postgres")
        };
        if id(&["-u"]) == 0 {
            command.uid(id(&["-u", "postgres"])).gid(id(&["-g", "postgres"]));
        }
    }
    command
}

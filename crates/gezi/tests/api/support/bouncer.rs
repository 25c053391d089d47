//! PgBouncer in transaction mode, in front of a cluster. Its sessions take turns, so no client keeps one.

use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::cluster::{Cluster, as_owner};

pub const SESSIONS: usize = 3;

pub struct Bouncer {
    child: Child,
    pub port: u16,
}

impl Bouncer {
    /// `None` where PgBouncer is not installed.
    pub fn before(cluster: &Cluster) -> Option<Self> {
        let path = env::var_os("PATH")?;
        let folders = env::split_paths(&path).chain([Path::new("/usr/sbin").into()]);
        let Some(program) = folders.map(|folder| folder.join("pgbouncer")).find(|file| file.is_file()) else {
            super::server::skip("PgBouncer is not installed");
            return None;
        };
        let port = super::ports::spare_port();
        // Tests that run side by side share the cluster's folder.
        let settings = format!("pgbouncer-{port}.ini");
        cluster.shell(&format!(
            "echo '[databases]\n* = host=127.0.0.1 port={} user=gezi\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
            listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\n\
            default_pool_size = {SESSIONS}\nserver_round_robin = 1' > {settings}",
            cluster.port
        ));
        let child = as_owner(program).arg(cluster.file(&settings)).stderr(Stdio::null()).spawn().unwrap();
        let (bouncer, start) = (Bouncer { child, port }, Instant::now());
        while let Err(error) = TcpStream::connect(("127.0.0.1", port)) {
            assert!(start.elapsed() < Duration::from_secs(30), "{error}");
            thread::sleep(Duration::from_millis(20));
        }
        Some(bouncer)
    }
}

impl Drop for Bouncer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

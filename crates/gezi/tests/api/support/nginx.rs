//! nginx in front of a server, with the `location` block that the manual gives.

use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

const MANUAL: &str = include_str!("../../../../../docs/hosting.md");

pub struct Nginx {
    child: Child,
    /// The games are under `/games/`.
    pub address: String,
    _folder: TempDir,
}

impl Nginx {
    /// `None` where nginx is not installed.
    pub fn before(upstream: &str) -> Option<Self> {
        let path = env::var_os("PATH")?;
        let folders = env::split_paths(&path).chain([Path::new("/usr/sbin").into()]);
        let Some(program) = folders.map(|folder| folder.join("nginx")).find(|file| file.is_file()) else {
            super::server::skip("nginx is not installed");
            return None;
        };
        let block = MANUAL.split_once("location /games/ {").unwrap().1.split_once('}').unwrap().0;
        let block = block.replace("127.0.0.1:2048", upstream);
        let address = format!("127.0.0.1:{}", super::ports::spare_port());
        let temporary =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};"));
        let config = format!(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
            http {{ access_log off; {} server {{ listen {address}; location /games/ {{ {block} }} }} }}",
            temporary.join(" ")
        );
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("nginx.conf"), config).unwrap();
        let child = Command::new(program).args(["-c", "nginx.conf", "-e", "stderr", "-p"]).arg(folder.path()).spawn();
        let (nginx, start) = (Nginx { child: child.unwrap(), address, _folder: folder }, Instant::now());
        while let Err(error) = TcpStream::connect(&nginx.address) {
            assert!(start.elapsed() < Duration::from_secs(30), "{error}");
            thread::sleep(Duration::from_millis(20));
        }
        Some(nginx)
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

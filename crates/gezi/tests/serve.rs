//! `gezi serve`, run as a user runs it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

fn gezi(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gezi"));
    command.args(args).env_remove("GEZI_LISTEN").env("GEZI_OPEN", "0");
    command
}

struct Server {
    child: Child,
    address: String,
}

impl Server {
    /// `None` in a build without the page, which must then say what to run.
    fn start(command: &mut Command) -> Option<Self> {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut server = Self { child, address: String::new() };
        let mut lines = BufReader::new(server.child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let Some(first) = lines.next() else {
            let message = std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap();
            assert!(message.contains("no page") && message.contains("cargo run --release"), "{message}");
            eprintln!("skipped: this build has no page; `cargo xtask test` builds one");
            return None;
        };
        server.address = first.split_once("http://").unwrap().1.trim_end_matches('/').into();
        assert!(lines.next().unwrap().contains("--listen 0.0.0.0:"));
        Some(server)
    }

    fn get(&self, path: &str, encoding: &str) -> Vec<u8> {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET /{path} HTTP/1.0\r\nAccept-Encoding: {encoding}\r\n\r\n").unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        assert!(answer.starts_with(b"HTTP/1.0 200"), "{path}");
        answer.split_off(answer.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn the_printed_address_serves_the_page_and_all_that_it_names() {
    let Some(server) = Server::start(&mut gezi(&["serve", "--listen", "127.0.0.1:0"])) else { return };
    let index = String::from_utf8(server.get("", "identity")).unwrap();
    let assets: Vec<_> = index.split('"').filter(|value| value.starts_with("assets/")).collect();
    for asset in &assets {
        assert!(!server.get(asset, "br").is_empty());
        assert!(server.get(asset, "gzip").starts_with(&[0x1f, 0x8b]));
    }
    let wasm = server.get(assets.iter().find(|asset| asset.ends_with(".wasm")).unwrap(), "identity");
    assert!(wasm.starts_with(b"\0asm"));
    for folder in [env!("CARGO_MANIFEST_DIR").trim_end_matches("gezi"), "registry/src"] {
        assert!(!String::from_utf8_lossy(&wasm).contains(folder), "the page names the builder's {folder}");
    }
}

#[test]
fn no_command_is_needed_and_a_variable_stands_for_the_flag() {
    for (args, variable) in [(&[][..], ":0"), (&["--listen", "localhost:0"], "nonsense")] {
        let Some(server) = Server::start(gezi(args).env("GEZI_LISTEN", variable)) else { return };
        assert!(server.address.starts_with("127.0.0.1:") && !server.address.ends_with(":2048"));
        assert_eq!(server.get("healthz", ""), b"ok\n");
    }
}

#[test]
fn a_busy_port_gets_advice() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let output = gezi(&["--listen", &address.to_string()]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(2), vec![]));
    assert!(message.contains(&format!("port {} is already in use", address.port())), "{message}");
    assert!(message.contains("gezi serve --listen 127.0.0.1:"), "{message}");
}

#[test]
fn a_bad_address_names_the_flag() {
    for address in ["127.0.0.1", "127.0.0.1:99999", ""] {
        let output = gezi(&["serve", "--listen", address]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains("--listen"));
    }
}

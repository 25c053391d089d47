//! `gezi serve`, run as a user runs it.

use std::net::TcpListener;

use crate::support::{Server, gezi};

#[test]
fn the_printed_address_serves_the_page_and_all_that_it_names() {
    let Some(server) = Server::start(&mut gezi(&["serve", "--listen", "127.0.0.1:0"])) else { return };
    let index = String::from_utf8(server.get("", "identity")).unwrap();
    let assets: Vec<_> = index.split('"').filter(|value| value.starts_with("assets/")).collect();
    for asset in &assets {
        assert!(!server.get(asset, "br").is_empty());
        let (packed, plain) = (server.get(asset, "gzip"), server.get(asset, "identity"));
        let is_packed_already = asset.ends_with(".png") || asset.ends_with(".bin");
        let is_smaller = packed.starts_with(&[0x1f, 0x8b]) && packed.len() < plain.len();
        assert!(is_smaller || (is_packed_already && packed == plain), "{asset}");
    }
    let wasm = server.get(assets.iter().find(|asset| asset.ends_with(".wasm")).unwrap(), "identity");
    assert!(wasm.starts_with(b"\0asm"));
    for folder in [env!("CARGO_MANIFEST_DIR").trim_end_matches("gezi"), "registry/src"] {
        assert!(!String::from_utf8_lossy(&wasm).contains(folder), "the page names the builder's {folder}");
    }
}

#[test]
fn the_program_holds_the_weights_once_and_serves_them() {
    let weights = gezi_engines::twenty48::WEIGHTS_FILE;
    let program = std::fs::read(env!("CARGO_BIN_EXE_gezi")).unwrap();
    // A short piece is also found in a packed copy, which stores such bytes as they are.
    assert_eq!(memchr::memmem::find_iter(&program, &weights[weights.len() / 2..][..32]).count(), 1);
    let Some(server) = Server::start(&mut gezi(&["serve", "--listen", "127.0.0.1:0"])) else { return };
    let index = String::from_utf8(server.get("", "identity")).unwrap();
    let path = index.split('"').find(|value| value.ends_with(".bin")).unwrap();
    assert!(server.get(path, "br, gzip") == weights);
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

#[cfg(unix)]
#[test]
fn a_stop_lets_answers_under_way_finish_and_the_log_has_them() {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::TcpStream;

    for signal in ["TERM", "INT"] {
        let Some(mut server) = Server::start(&mut gezi(&["serve", "--listen", "127.0.0.1:0"])) else { return };
        let mut log = BufReader::new(server.child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(b"GET /?secret HTTP/1.1\r\nHost: loc").unwrap();
        // Connections are taken in order, so once a later one is answered the server has begun on the first.
        server.get("healthz", "");
        server.get("healthz", "");
        let stop = format!("kill -s {signal} {}", server.child.id());
        assert!(std::process::Command::new("sh").args(["-c", &stop]).status().unwrap().success());
        assert!(log.any(|line| line.contains("stopping")));
        stream.write_all(b"alhost\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 200") && answer.trim_end().ends_with("</html>"), "{answer}");
        assert!(server.child.wait().unwrap().success());
        let rest: Vec<_> = log.collect();
        assert!(rest.len() == 1 && rest[0].contains("peer=127.0.0.1 method=GET path=\"/\" status=200"), "{rest:?}");
    }
}

//! The server, over a real connection.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use gezi_server::SiteFile;

const fn file(path: &'static str, immutable: bool) -> SiteFile {
    SiteFile { path, hash: "abc", immutable, plain: b"plain", brotli: b"as brotli", gzip: b"as gzip" }
}

static SITE: [SiteFile; 5] = [
    file("index.html", false),
    file("assets/page.abc.wasm", true),
    file("assets/page.abc.js", true),
    file("assets/page.abc.css", true),
    file("assets/icon.abc.svg", true),
];

struct Answer {
    head: String,
    body: String,
}

impl Answer {
    fn status(&self) -> &str {
        self.head.split(' ').nth(1).unwrap()
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

fn ask(request: &str, headers: &[&str]) -> Answer {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    std::thread::spawn(|| gezi_server::serve(listener, &SITE, None, || {}));
    let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
    write!(stream, "{request} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    Answer { head: head.into(), body: body.into() }
}

#[test]
fn the_index_is_at_the_root_and_is_always_checked() {
    for request in ["GET /", "GET /?lang=zh", "GET /index.html"] {
        let answer = ask(request, &[]);
        assert_eq!((answer.status(), answer.body.as_str()), ("200", "plain"));
        assert_eq!(answer.header("content-type"), Some("text/html; charset=utf-8"));
        assert_eq!(answer.header("cache-control"), Some("no-cache"));
        assert_eq!(answer.header("content-encoding"), None);
    }
}

#[test]
fn assets_have_their_types_and_are_kept() {
    let types = ["application/wasm", "text/javascript; charset=utf-8", "text/css; charset=utf-8", "image/svg+xml"];
    for (file, media_type) in SITE[1..].iter().zip(types) {
        let answer = ask(&format!("GET /{}", file.path), &[]);
        assert_eq!(answer.header("content-type"), Some(media_type));
        assert_eq!(answer.header("cache-control"), Some("public, max-age=31536000, immutable"));
    }
}

#[test]
fn the_form_follows_the_request() {
    for (accepted, name, body) in [("gzip, br", "br", "as brotli"), ("gzip, deflate", "gzip", "as gzip")] {
        let answer = ask("GET /", &[&format!("Accept-Encoding: {accepted}")]);
        assert_eq!((answer.header("content-encoding"), answer.body.as_str()), (Some(name), body));
        assert_eq!(answer.header("vary"), Some("Accept-Encoding"));
    }
}

#[test]
fn a_known_tag_saves_the_body_of_that_form_only() {
    let condition = format!("If-None-Match: \"old\", W/{}", ask("GET /", &[]).header("etag").unwrap());
    let answer = ask("GET /", &[&condition]);
    assert_eq!((answer.status(), answer.body.as_str()), ("304", ""));
    assert_eq!(ask("GET /", &[&condition, "Accept-Encoding: br"]).status(), "200");
}

#[test]
fn head_gives_the_length_alone() {
    let answer = ask("HEAD /", &[]);
    assert_eq!((answer.header("content-length"), answer.body.as_str()), (Some("5"), ""));
}

#[test]
fn other_requests_get_their_status() {
    for (request, status) in
        [("GET /healthz", "200"), ("GET /assets/", "404"), ("GET /../Cargo.toml", "404"), ("POST /", "405")]
    {
        assert_eq!(ask(request, &[]).status(), status, "{request}");
    }
}

#[test]
fn every_answer_has_a_strict_policy_that_allows_framing() {
    for request in ["GET /", "HEAD /", "GET /assets/page.abc.js", "GET /missing", "POST /"] {
        let answer = ask(request, &[]);
        let policy = answer.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none';"), "{request}");
        for loose in ["'unsafe-", "*", "data:", "frame-ancestors"] {
            assert!(!policy.replace("img-src 'self' data:;", "").contains(loose), "{policy}");
        }
        assert_eq!(answer.header("x-frame-options"), None);
        assert_eq!(answer.header("x-content-type-options"), Some("nosniff"));
    }
}

#[test]
fn a_head_may_have_64_kib_and_no_more() {
    for (size, status) in [(65_536, "200"), (65_537, "431"), (100_000, "431")] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        std::thread::spawn(|| gezi_server::serve(listener, &SITE, None, || {}));
        let (start, end) = ("GET / HTTP/1.1\r\nCookie: ", "\r\n\r\n");
        // The server may answer and close before it has been sent all of a head that is too large.
        let _ = stream.write_all([start, &"a".repeat(size - start.len() - end.len()), end].concat().as_bytes());
        let mut answer = [0; 12];
        stream.read_exact(&mut answer).unwrap();
        assert_eq!(str::from_utf8(&answer).unwrap(), format!("HTTP/1.1 {status}"), "{size} bytes");
    }
}

//! Reads a room's stream of events.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(40);

pub struct Events {
    pub status: u16,
    pub head: String,
    stream: BufReader<TcpStream>,
}

impl Events {
    /// It asks in HTTP/1.0, as nginx does, so the answer comes without chunks.
    pub fn open(address: &str, path: &str, token: Option<&str>) -> Self {
        let mut stream = BufReader::new(TcpStream::connect(address).unwrap());
        stream.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
        let authorization = token.map_or(String::new(), |token| format!("Authorization: Bearer {token}\r\n"));
        let request = format!("GET {path} HTTP/1.0\r\nHost: localhost\r\n{authorization}\r\n");
        stream.get_mut().write_all(request.as_bytes()).unwrap();
        let mut head = String::new();
        while stream.read_line(&mut head).unwrap() > "\r\n".len() {}
        Events { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, stream }
    }

    /// `None` at the stream's end.
    pub fn read(&mut self) -> io::Result<Option<Value>> {
        let start = Instant::now();
        for line in (&mut self.stream).lines() {
            if let Some(data) = line?.strip_prefix("data: ") {
                return Ok(Some(serde_json::from_str(data)?));
            } else if start.elapsed() > PATIENCE {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        Ok(None)
    }

    #[track_caller]
    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let event = self.read().unwrap().expect("the stream goes on");
            if is_wanted(&event) {
                return event;
            }
        }
    }

    #[track_caller]
    pub fn ends(mut self) {
        while self.read().unwrap().is_some() {}
    }
}

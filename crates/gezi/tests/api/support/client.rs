//! A small HTTP client that keeps its connection, and plays one player.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use super::games;

const PATIENCE: Duration = Duration::from_secs(90);

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    head: String,
    /// A string if it is not JSON.
    pub body: Value,
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut fields = self.head.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(field, _)| field.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    #[track_caller]
    pub fn is(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        self.body
    }

    /// Checks all that the API promises of an error.
    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Value {
        assert_eq!((self.status, self.body["code"].as_str()), (status, Some(code)), "{}", self.body);
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        assert_eq!(self.body["status"], status);
        assert!(["type", "title", "detail"].iter().all(|field| !text(&self.body[field]).is_empty()), "{}", self.body);
        assert!(!matches!(status, 429 | 503) || self.retry_after() > Duration::ZERO);
        self.body
    }

    #[track_caller]
    pub fn retry_after(&self) -> Duration {
        Duration::from_secs(self.header("retry-after").expect("Retry-After").parse().unwrap())
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.as_u64().expect("a string or a number").to_string(), str::to_owned)
}

/// One field of each of a list's objects.
#[track_caller]
pub fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().expect("a list").iter().map(|item| item[field].clone()).collect()
}

pub struct Client {
    address: String,
    stream: Option<BufReader<TcpStream>>,
    pub token: Option<String>,
    pub forwarded_for: Option<String>,
}

impl Client {
    pub fn new(address: &str) -> Self {
        Client { address: address.into(), stream: None, token: None, forwarded_for: None }
    }

    /// The same player, on a new connection.
    pub fn at(&self, address: &str) -> Self {
        Client { token: self.token.clone(), ..Client::new(address) }
    }

    /// `path` is under `/api/v1/`, unless it starts with a slash.
    pub fn try_send(&mut self, method: &str, path: &str, body: &str) -> io::Result<Answer> {
        let root = if path.starts_with('/') { "" } else { "/api/v1/" };
        let mut request = format!("{method} {root}{path} HTTP/1.1\r\nHost: localhost\r\n");
        request.extend(self.token.iter().map(|token| format!("Authorization: Bearer {token}\r\n")));
        request.extend(self.forwarded_for.iter().map(|hops| format!("X-Forwarded-For: {hops}\r\n")));
        if !body.is_empty() {
            request += &format!("Content-Type: application/json\r\nContent-Length: {}\r\n", body.len());
        }
        self.exchange(&(request + "\r\n" + body))
    }

    pub fn exchange(&mut self, request: &str) -> io::Result<Answer> {
        let mut stream = match self.stream.take() {
            Some(open) => open,
            None => BufReader::new(TcpStream::connect(&self.address)?),
        };
        stream.get_ref().set_read_timeout(Some(PATIENCE))?;
        // A server that refuses a request may answer and hang up before it has all been sent.
        let sent = stream.get_mut().write_all(request.as_bytes());
        let mut head = String::new();
        while stream.read_line(&mut head)? > "\r\n".len() {}
        let status = head.split(' ').nth(1).and_then(|status| status.parse().ok());
        let status = status.filter(|_| head.ends_with("\r\n\r\n")).ok_or(io::ErrorKind::UnexpectedEof)?;
        let mut answer = Answer { status, head, body: Value::Null };
        let mut body = vec![0; answer.header("content-length").map_or(0, |length| length.parse().unwrap())];
        stream.read_exact(&mut body)?;
        answer.body = serde_json::from_slice(&body).unwrap_or_else(|_| String::from_utf8_lossy(&body).into());
        // Likewise, a refusal may have left the body unread, which ends the connection.
        self.stream = (sent.is_ok() && status < 400).then_some(stream);
        Ok(answer)
    }

    #[track_caller]
    pub fn send(&mut self, method: &str, path: &str, body: &str) -> Answer {
        self.try_send(method, path, body).unwrap()
    }

    pub fn get(&mut self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn delete(&mut self, path: &str) -> Answer {
        self.send("DELETE", path, "")
    }

    pub fn post(&mut self, path: &str, body: Value) -> Answer {
        self.send("POST", path, &body.to_string())
    }

    /// Becomes a new player.
    #[track_caller]
    pub fn join(&mut self, name: &str) -> Value {
        let player = self.post("players", json!({"name": name})).is(201);
        self.token = Some(text(&player["token"]));
        player
    }

    #[track_caller]
    pub fn ticket(&mut self, board: &str) -> Value {
        self.post("tickets", json!({"board": board})).is(201)
    }

    pub fn claim(&mut self, ticket: &Value, game: &str) -> Answer {
        self.send("PUT", &format!("tickets/{}/game", text(&ticket["ticket"])), &json!({"game": game}).to_string())
    }

    pub fn submit(&mut self, ticket: &Value, record: &Value) -> Answer {
        self.post("scores", json!({"ticket": ticket["ticket"], "record": record}))
    }

    /// Sends a new game of at most so many moves, and gives its receipt.
    #[track_caller]
    pub fn play(&mut self, board: &str, moves: usize) -> Value {
        let ticket = self.ticket(board);
        self.submit(&ticket, &games::play(&ticket, moves)).is(201)
    }

    pub fn solve(&mut self, board: &str, level: &str, actions: &str) -> Answer {
        self.post("scores", json!({"board": board, "record": games::sokoban(level, actions)}))
    }

    /// A board's id, with any query.
    #[track_caller]
    pub fn page(&mut self, board: &str) -> Value {
        self.get(&format!("boards/{board}")).is(200)
    }

    #[track_caller]
    pub fn names(&mut self, board: &str) -> Vec<String> {
        column(&self.page(board)["entries"], "name").iter().map(text).collect()
    }

    /// The replay of an entry or a receipt.
    pub fn watch(&mut self, score: &Value) -> Answer {
        self.get(&format!("scores/{}", text(&score["id"])))
    }
}
